#include "base/embedded.h"
#include "base/files.h"
#include "commands/schema.h"
#include "notation/style.h"

static const struct {
    const char *path, *source;
} STARTER_FILES[] = {
    {"BRIEF.md", "data/init/BRIEF.md"},
    {"STYLE.md", "data/init/STYLE.md"},
    {".gitignore", "data/init/gitignore"},
    {"kiln.toml", "data/init/kiln.toml"}, // last, so that an init that fails can be run again
};

// Inside a game, the output goes to its assets/kiln.
static const char *fill_in(Arena *arena, const char *text, const char *root, const char *style, const char *godot)
{
    const char *assets = godot ? path_join(arena, godot, "assets/kiln") : NULL;
    // The project's own folder is hidden from Godot, so the output cannot lie in it.
    if (godot && !str_equal(root, godot) && !str_starts_with(path_relative(arena, assets, root), ".."))
        assets = path_join(arena, godot, "kiln_assets");
    text = str_replace(arena, text, "@STYLE@", style);
    text = str_replace(arena, text, "@EXPORT@", godot ? "\"glb\", \"godot\"" : "\"glb\"");
    return str_replace(arena, text, "@OUTPUT@", godot ? path_relative(arena, assets, root) : "build");
}

// A retro style shows only its own few colours, so models start with those.
static bool write_palette(Call *call, const char *root, const char *style_name)
{
    Arena *arena = call->arena;
    const Style *style = style_load(arena, &call->findings, &(Project){.root = root}, style_name, (Location){0});
    const Post *post = style ? &style->look.post : NULL;
    const char *name = post && post->kind == POST_RETRO && post->palette_name ? post->palette_name : "main";
    const char *text = embedded_text(str_format(arena, "data/palettes/%s.pal.yaml", name));
    const char *path = path_join(arena, root, "palettes/main.pal.yaml");
    if (!text) text = embedded_text("data/palettes/main.pal.yaml");
    text = str_format(arena, "name: main%s", strchr(text, '\n'));
    return style && (file_exists(path) || call_write(call, path, str_bytes(text)));
}

static bool write_starters(Call *call, const char *root, const char *style, const char *godot)
{
    Arena *arena = call->arena;
    if (!write_palette(call, root, style)) return false;
    for (int i = 0; i < COUNT_OF(STARTER_FILES); i++) {
        const char *path = path_join(arena, root, STARTER_FILES[i].path);
        const char *text = fill_in(arena, embedded_text(STARTER_FILES[i].source), root, style, godot);
        if (!file_exists(path) && !call_write(call, path, str_bytes(text))) return false;
    }
    const char *folders[] = {"models", "decals", "imports", str_format(arena, "styles/%s/inspiration", style)};
    for (int i = 0; i < COUNT_OF(folders); i++)
        folder_create(path_join(arena, root, folders[i]));
    return call_write_schema(call, root);
}

// Godot would otherwise import the previews and the sources as game assets.
static void hide_from_godot(Call *call, const char *root, const char *godot)
{
    // In the game's own root, folders such as decals/ may be the game's too.
    const char *path = path_join(call->arena, root, str_equal(root, godot) ? "previews/.gdignore" : ".gdignore");
    if (!file_exists(path)) call_write(call, path, str_bytes(""));
}

static void run(Call *call)
{
    Arena *arena = call->arena;
    const char *root = path_absolute(arena, path_join(arena, call->folder, call_text(call, "dir", ".")));
    const char *style = call_text(call, "style", "soft_toy");
    StrList styles = style_built_in_names(arena);
    if (str_list_find(styles, style) < 0)
        call_fail(call, names_advice(arena, styles, style, NULL), "there is no built-in style '%s'", style);
    if (file_exists(path_join(arena, root, "kiln.toml")))
        call_fail(call, "choose another folder", "%s is a project already", call_path(call, root));
    const char *godot = path_find_upwards(arena, root, "project.godot");
    if (call->findings.errors_met || !write_starters(call, root, style, godot)) return;
    if (godot) hide_from_godot(call, root, godot);

    call_set(call, "project", json_text(call_path(call, root)));
    call_set(call, "style", json_text(style));
    call_set(call, "godot_project", json_text(godot ? call_path(call, godot) : NULL));
    buffer_print(&call->text, "Made a %s project in %s\nNext, in that folder: kiln new model hero --template bean\n",
                 style, call_path(call, root));
}

static const Argument ARGUMENTS[] = {
    {"dir", ARGUMENT_TEXT, "the project's folder (default: this one)", .positional = true},
    {"style", ARGUMENT_TEXT, "a built-in style (default: soft_toy)", .value_name = "NAME"},
    {0},
};

const Command INIT_COMMAND = {"init", "Start a project", ARGUMENTS, run};
