#include <stdlib.h>

#include "base/files.h"
#include "commands/editing.h"
#include "commands/pack.h"
#include "commands/preview/preview.h"
#include "compile/import/import.h"
#include "render/lineup.h"

enum { USUAL_LIMIT = 30, MOST_IN_LINEUP = 12 };

typedef struct Hit {
    const Mirror *mirror;
    const PackModel *model;
    int score;
} Hit;

typedef LIST(Hit) Hits;

static int compare_hits(const void *left, const void *right)
{
    const Hit *a = left, *b = right;
    if (a->score != b->score) return b->score - a->score;
    if (a->mirror != b->mirror) return a->mirror < b->mirror ? -1 : 1;
    return strcmp(a->model->path, b->model->path);
}

static Hits find_hits(Arena *arena, Mirrors mirrors, StrList terms)
{
    Hits hits = {0};
    EACH_ITEM (mirror, mirrors) {
        EACH_ITEM (model, mirror->models) {
            int score = pack_model_score(arena, model, terms);
            if (score >= 0) LIST_PUSH(arena, hits, {mirror, model, score});
        }
    }
    if (hits.count) qsort(hits.items, (size_t)hits.count, sizeof(Hit), compare_hits);
    return hits;
}

static void describe(Call *call, Hit hit)
{
    Arena *arena = call->arena;
    const PackModel *model = hit.model;
    const Recipe *recipe = &hit.mirror->recipe;
    json_t *entry = json_pack("{sososiso}", "pack", json_text(recipe->name), "version", json_text(recipe->version),
                              "score", hit.score, "file", json_text(path_join(arena, hit.mirror->files, model->path)));
    json_object_update_new(entry, pack_model_json(model));
    json_object_del(entry, "sha256");
    json_push(json_array_at(call->data, "hits"), entry);
    const char *facts = model->error ? str_format(arena, "unreadable: %s", model->error)
                                     : str_format(arena, "%6d triangles  %.2f x %.2f x %.2f m", model->triangles,
                                                  model->size.x, model->size.y, model->size.z);
    buffer_print(
        &call->text, "  %s\n",
        printable(arena, str_format(arena, "%-26s %-28s %s  %s", recipe->name, model->name, facts, model->path)));
}

typedef struct Showing {
    Hit hit;
    const Style *style;
    Arena arena;
    const Asset *asset; // NULL when it cannot be read
} Showing;

static void load_hit(void *context, int index)
{
    Showing *showing = (Showing *)context + index;
    Hit hit = showing->hit;
    Arena scratch = {0};
    Original original;
    if (!original_read(&scratch, path_join(&scratch, hit.mirror->files, hit.model->path), hit.mirror->textures,
                       &original) &&
        !original_place(&original, vec3_all(0), 0, 1, NULL))
        showing->asset = original_asset(&showing->arena, &original, hit.model->name, showing->style);
    arena_release(&scratch);
}

static void draw_lineup(Call *call, Hits hits)
{
    Arena *arena = call->arena;
    const Project *project = call_project_or_defaults(call, (StrList){0});
    if (!project) return;
    Model lighting = {.style = style_load(arena, &call->findings, project, project->default_style,
                                          source_of(project->source, "default_style"))};
    if (!lighting.style) return;
    LIST(Showing) shown = {0};
    for (int i = 0; i < hits.count && shown.count < MOST_IN_LINEUP; i++)
        if (!hits.items[i].model->error) LIST_PUSH(arena, shown, {hits.items[i], .style = lighting.style});
    jobs_run(call->workers.pool, shown.count, load_hit, shown.items);

    LIST(LineupEntry) entries = {0};
    EACH_ITEM (showing, shown) {
        arena_adopt(arena, &showing->arena);
        if (showing->asset)
            LIST_PUSH(arena, entries, {scene_of_model(arena, &lighting, showing->asset), showing->asset->name});
    }
    if (!entries.count) return;
    const char *terms = str_join(arena, call_texts(call, "terms"), " ");
    const char *title = str_format(arena, "pack search: %s", *terms ? terms : "everything");
    const char *path = preview_path(arena, project, "pack-search.png");
    Image image = lineup_draw(arena, title, entries.items, entries.count, LINEUP_PITCH, call->workers.pool);
    if (!call_write(call, path, png_encode(arena, image))) return;
    call_set(call, "lineup", json_text(call_path(call, path)));
    buffer_print(&call->text, "Wrote %s\n", call_path(call, path));
}

static void run(Call *call)
{
    double limit = call_number(call, "limit", USUAL_LIMIT);
    if (!(limit >= 1) || limit != floor(limit))
        call_fail(call, "give a whole number from 1", "--limit cannot be %g", limit);
    Mirrors mirrors = call_mirrors(call, call_text(call, "pack", NULL));
    if (call->findings.errors_met) return;
    Hits hits = find_hits(call->arena, mirrors, call_texts(call, "terms"));
    int total = hits.count;
    hits.count = (int)fmin(total, limit);
    call_set(call, "total", json_integer(total));
    json_array_at(call->data, "hits");
    for (int i = 0; i < hits.count; i++)
        describe(call, hits.items[i]);
    buffer_print(&call->text, "%d of %s\n", hits.count, counted(call->arena, total, "hit"));
    if (call_flag(call, "lineup")) draw_lineup(call, hits);
}

static const Argument ARGUMENTS[] = {
    {"terms", ARGUMENT_TEXTS, "words that must all be in a model's name or tags", .positional = true},
    {"pack", ARGUMENT_TEXT, "only this pack", .value_name = "NAME"},
    {"limit", ARGUMENT_NUMBER, "the most hits to list (default: 30)", .value_name = "N"},
    {"lineup", ARGUMENT_FLAG, .help = "draw the first 12 hits at one scale"},
    {0},
};

const Command PACK_SEARCH_COMMAND = {"pack search", "Find models in the mirrored packs", ARGUMENTS, run};
