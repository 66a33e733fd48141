// A style's light changes every colour. This draws a ball of each in the palette, and tells what it comes out as.
#include "commands/editing.h"
#include "commands/preview/preview.h"
#include "compile/materials.h"

enum { COLUMNS = 8, TILE = 150, CHIP = 34, RINGS = 24, SECTORS = 48 };

static AssetSurface ball_surface(Arena *arena)
{
    AssetSurface ball = {.vertex_count = (RINGS + 1) * SECTORS, .triangle_count = 2 * RINGS * SECTORS};
    ball.positions = ball.normals = ARENA_RAW(arena, Vec3, ball.vertex_count);
    uint32_t *corners = ball.indices = ARENA_RAW(arena, uint32_t, 3 * ball.triangle_count);
    for (uint32_t v = 0; v < (uint32_t)ball.vertex_count; v++) {
        uint32_t ring = v / SECTORS, sector = v % SECTORS, next = v - sector + (sector + 1) % SECTORS;
        Mat3 turn = mat3_euler(vec3(180.f * (float)ring / RINGS, 360.f * (float)sector / SECTORS, 0));
        ball.positions[v] = mat3_apply(turn, vec3_axis(1));
        if (ring == RINGS) continue;
        const uint32_t quad[] = {v, v + SECTORS, next + SECTORS, v, next + SECTORS, next};
        corners = mempcpy(corners, quad, sizeof quad);
    }
    return ball;
}

static Picture draw_ball(Arena *arena, const Model *model, Color color, JobPool *pool)
{
    const Preset *preset = style_preset(model->style, "default");
    AssetLevel level = {0};
    LIST_PUSH(arena, level.surfaces, ball_surface(arena));
    level.triangle_count = level.surfaces.items[0].triangle_count;
    Asset ball = {.bounds = box_around(vec3_all(0), vec3_all(1))};
    LIST_PUSH(arena, ball.levels, level);
    LIST_PUSH(arena, ball.bones, {"root", .parent = -1});
    LIST_PUSH(arena, ball.materials, material_of_preset(preset, (Swatch){color, ""}));
    Scene scene = scene_of_model(arena, model, &ball);
    Camera camera = {.pitch = 20, .distance = 4, .height = 2.7f};
    return render(arena, stage_create(arena, &scene, pool), camera,
                  (RenderOptions){TILE, TILE, .backdrop = BACKDROP_LIGHT, .skips_post = true}, pool);
}

// Each channel's median over the ball, which neither the highlight nor the shadow can shift far.
static Color typical_color(Picture picture)
{
    Color color = 0;
    for (int channel = 0; channel < 3; channel++) {
        int counts[UINT8_MAX + 1] = {0}, total = 0, median = 0;
        for (int i = 0; i < TILE * TILE; i++) {
            bool is_ball = picture.coverage[i] == UINT8_MAX;
            counts[picture.image.pixels[4 * i + channel]] += is_ball;
            total += is_ball;
        }
        for (int seen = counts[0]; 2 * seen < total; seen += counts[median])
            median++;
        color = color << 8 | (Color)median;
    }
    return color;
}

static void draw_color(Call *call, const Sheet *sheet, const Model *model, int index)
{
    Arena scratch = {0};
    const PaletteColor *color = &model->palette->colors.items[index];
    Picture picture = draw_ball(&scratch, model, color->value, call->workers.pool);
    const char *name = color->name ? color->name : color->source.name, *hex = color_hex(&scratch, color->value);
    const char *lit = color_hex(&scratch, typical_color(picture));
    canvas_fill(picture.image, (Rect){0, TILE - CHIP, CHIP, CHIP}, color->value);
    sheet_put(sheet, index, picture.image);
    sheet_label(sheet, index, name, str_format(&scratch, "%s, lit %s", hex, lit));
    json_push(json_array_at(call->data, "colors"),
              json_pack("{sossss}", "name", json_text(name), "hex", hex, "lit", lit));
    buffer_print(&call->text, "  %-18s %s  lit %s\n", printable(&scratch, name), hex, lit);
    arena_release(&scratch);
}

// As much of a model as decides its light. False after an error.
static bool load_look(Call *call, const Project *project, Model *model)
{
    const char *style = call_text(call, "name", project->default_style);
    const char *palette = call_text(call, "palette", project->default_palette ? project->default_palette : "main");
    if (!call_expect_name(call, style) || !call_expect_name(call, palette)) return false;
    model->style = style_load(call->arena, &call->findings, project, style, (Location){0});
    model->palette = palette_load(call->arena, &call->findings, project, palette, (Location){0});
    if (!model->style || !model->palette) return false;
    Reader reader = {call->arena, &call->findings, RULE_E006, RULE_E006, .palette = model->palette};
    model_resolve_look(&reader, model);
    return !call->findings.errors_met;
}

static void run(Call *call)
{
    Arena *arena = call->arena;
    Model model = {.project = call_project_or_defaults(call, (StrList){0})};
    if (!model.project || !load_look(call, model.project, &model)) return;
    int count = model.palette->colors.count;
    SheetLayout layout = {str_format(arena, "%s in %s", model.palette->name, model.style->name), .columns = COLUMNS,
                          .rows = jobs_range_count(count, COLUMNS), .tile_width = TILE, .tile_height = TILE};
    LIST_PUSH(arena, layout.subtitles, "Each ball is lit by the style; the square is its colour as written");
    Sheet sheet = sheet_create(arena, layout);
    for (int i = 0; i < count; i++)
        draw_color(call, &sheet, &model, i);

    const char *path = preview_path(arena, model.project, str_format(arena, "style_%s.png", model.style->name));
    if (!call_write(call, path, png_encode(arena, sheet.image))) return;
    call_set(call, "style", json_text(model.style->name));
    call_set(call, "preview", json_text(call_path(call, path)));
    buffer_print(&call->text, "Wrote %s\n", call_path(call, path));
}

static const Argument ARGUMENTS[] = {
    {"name", ARGUMENT_TEXT, "the style (default: the project's)", .value_name = "STYLE", .positional = true},
    {"palette", ARGUMENT_TEXT, "the palette (default: the project's)", .value_name = "NAME"},
    {0},
};

const Command STYLE_CHECK_COMMAND = {"style check", "Show the palette's colours as a style lights them", ARGUMENTS,
                                     run};
