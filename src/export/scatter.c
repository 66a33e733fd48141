// <name>.scatter.json. Its two long arrays are streamed into what jansson makes of the rest.
#include "export/godot/scene.h"
#include "export/scenery.h"
#include "formats/decimals.h"

enum { DECIMALS = 4, USUAL_CHARACTERS = 120 }; // the second, for one instance

static json_t *number(float value)
{
    return json_rounded(as_written(value), DECIMALS);
}

// Appends an object without its closing brace, and releases it.
static void open_object(Buffer *text, json_t *object)
{
    const char *printed = json_print(text->arena, object, JSON_COMPACT | JSON_DECIMAL_DIGITS);
    buffer_append(text, printed, strlen(printed) - 1);
    json_decref(object);
}

static json_t *group_fields(Arena *arena, const Project *project, const ScatterGroup *group)
{
    json_t *fields =
        json_pack("{sssissss*sssiso}", "node", group->node, "place", group->entry, "model", group->model, "variant",
                  group->variant, "glb",
                  model_file_path(arena, group->model, project->variant_glbs ? group->variant : NULL, "glb"), "count",
                  group->count, "visible", number(group->visible));
    if (project->exports_godot)
        json_object_set_new(
            fields, "godot_scene",
            json_text(godot_res_path(arena, project, model_file_path(arena, group->model, group->variant, "tscn"))));
    json_t *distances = json_array_at(fields, "lod_distances");
    EACH_ITEM (lod, group->lods) {
        json_push(distances, number(lod->distance));
        json_push(json_array_at(fields, "lods"), json_text(scatter_level_path(arena, project, group, lod->number)));
    }
    EACH_ITEM (chunk, group->chunks)
        json_push(json_array_at(fields, "chunks"),
                  json_pack("{sosisi}", "node", json_sprintf("chunk_%d_%d", chunk->column, chunk->row), "first",
                            chunk->first, "count", chunk->count));
    return fields;
}

static void append_row(Buffer *text, int index, const float *numbers, int count)
{
    buffer_append(text, index ? "],[" : "[[", index ? 3 : 2);
    decimals_append(text, numbers, count, DECIMALS);
}

static void append_group(Buffer *text, const Project *project, const ScatterGroup *group)
{
    open_object(text, group_fields(text->arena, project, group));
    buffer_print(text, ",\"instances\":");
    for (int i = 0; i < group->count; i++) {
        Mat3 axes = mat3_transpose(group->transforms[i].linear);
        Vec3 instance[] = {group->transforms[i].move, axes.row[0], axes.row[1], axes.row[2]};
        append_row(text, i, (const float *)instance, 12);
    }
    if (group->colors) buffer_print(text, "]],\"colors\":");
    for (int i = 0; group->colors && i < group->count; i++)
        append_row(text, i, group->colors[i].axis, 3);
    buffer_print(text, "]]}");
}

void export_scatter(Arena *arena, const Model *model, const Asset *asset, Export *export)
{
    static const char *const KINDS[] = {[GROUND_FLAT] = "flat", [GROUND_TERRAIN] = "terrain", [GROUND_MODEL] = "model"};
    const AssetScatter *scatter = asset->scatter;
    Buffer text = {.arena = arena};
    buffer_reserve(&text, (size_t)scatter_instance_count(scatter) * USUAL_CHARACTERS);
    open_object(&text,
                json_pack("{sisis{ssss*}s{s[oo]s[oo]}soss}", "format", 1, "seed", scatter->seed, "onto", "kind",
                          KINDS[scatter->ground], "model", scatter->ground == GROUND_FLAT ? NULL : scatter->onto,
                          "area", "min", number(scatter->min.x), number(scatter->min.y), "max", number(scatter->max.x),
                          number(scatter->max.y), "chunk", number(scatter->chunk), "transform",
                          "An instance is 12 numbers: its origin o, then its axes a, b and c with the scale in them. "
                          "A point (x, y, z) of the model's glb goes to o + x*a + y*b + z*c."));
    buffer_print(&text, ",\"groups\":[");
    json_t *counts = json_object_at(export->entry, "instances");
    for (int i = 0; i < scatter->groups.count; i++) {
        const ScatterGroup *group = &scatter->groups.items[i];
        if (i) buffer_print(&text, ",");
        append_group(&text, model->project, group);
        json_object_set_new(counts, group->node, json_integer(group->count));
    }
    buffer_print(&text, "]}\n");

    const char *path = model_file_path(arena, asset->name, NULL, "scatter.json");
    LIST_PUSH(arena, export->files, {path, buffer_bytes(&text)});
    json_object_set_new(export->entry, "scatter", json_text(path));
    json_object_set_new(export->entry, "onto", json_text(scatter->onto));
}
