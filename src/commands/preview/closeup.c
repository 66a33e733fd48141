// One part from close by, with the rest of the model around it.
#include <stdlib.h>

#include "commands/preview/preview.h"

// The part's number in the file, from 1; or -1 when the name is an id.
static int number_in(const Preview *preview, const char *name)
{
    bool is_number = *name && !name[strspn(name, "0123456789")] && model_find_bone(preview->model, name) < 0;
    return is_number ? (int)min_float(strtof(name, NULL), 1e9f) : -1;
}

static bool is_named(const Preview *preview, const Part *part, const char *name)
{
    int number = number_in(preview, name);
    if (number >= 0) return part->number + 1 == number && !part->is_twin;
    return part->bone == model_find_bone(preview->model, name);
}

static void report_unknown(Preview *preview, const char *name)
{
    const Model *model = preview->model;
    int written = 0;
    for (int i = 0; i < model->parts.count; i++)
        written = max_int(written, model->parts.items[i].number + 1);
    const char *numbers = str_format(preview->arena, "give an id, or a number from 1 to %d", written);
    bool by_number = number_in(preview, name) >= 0 || model_find_bone(model, name) >= 0;
    call_fail(preview->call, by_number ? numbers : names_advice(preview->arena, model->ids.names, name, numbers),
              "'%s' has no part '%s'", model->name, name);
}

// For a model whose surfaces came from a file, and not from parts.
static bool add_bone_points(Preview *preview, const char *name, PointList *points)
{
    int bone = preview_find_bone(preview, name);
    if (bone < 0) return false;
    Box box = preview->asset->bones.items[bone].box;
    points_add_box(preview->arena, points, box_is_empty(box) ? preview->asset->bounds : box);
    return true;
}

bool preview_add_part_points(Preview *preview, const Instance *instance, const char *name, PointList *points)
{
    const Model *model = preview->model;
    if (!model->parts.count) return add_bone_points(preview, name, points);
    bool *chosen = ARENA_ARRAY(preview->arena, bool, max_int(model->parts.count, preview->asset->parts.count));
    Box written = box_empty();
    for (int i = 0; i < model->parts.count; i++) {
        chosen[i] = is_named(preview, &model->parts.items[i], name);
        if (chosen[i]) written = box_union(written, model->parts.items[i].box);
    }
    if (box_is_empty(written)) {
        report_unknown(preview, name);
        return false;
    }
    int before = points->count;
    instance_add_points(preview->arena, instance, chosen, points);

    // A long triangle may reach far beyond the part that owns it.
    Box reach = box_grow(written, 0.05f * vec3_most(box_size(written)));
    for (int i = before; i < points->count && !instance->skinning; i++)
        points->items[i] = vec3_min(vec3_max(points->items[i], reach.min), reach.max);
    if (points->count > before) return true;

    // A cut or a buried part has no surface of its own, so show where it is.
    Box inside = box_intersection(written, preview->asset->bounds);
    points_add_box(preview->arena, points, box_is_empty(inside) ? written : inside);
    return true;
}

static void draw_closeup(Preview *preview, const char *name)
{
    Scene scene = preview_scene(preview);
    PointList points = {0};
    if (!preview_add_part_points(preview, &scene.instances.items[0], name, &points)) return;
    ViewGrid grid = preview_views(preview, (ViewDefaults){"0,90,180,270,45,135", "-15,15,45"});
    grid.sun_follows = scene.is_seen_close = true;
    preview_aim(preview, grid, points);
    for (int i = 0; i < grid.count; i++) // as far away as the turntable, for the same fog
        grid.cameras[i].distance = vec3_length(box_size(preview->asset->bounds));

    const char *subject = str_format(preview->arena, "%s%s", number_in(preview, name) >= 0 ? "part " : "", name);
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, subject, grid.columns, grid.count / grid.columns, 260), &sheet))
        return;
    preview_draw_views(preview, &sheet, 0, &scene, grid, NULL);
    preview_save(preview, (SheetName){str_format(preview->arena, "closeup_%s", name), "closeup", name}, sheet.image);
}

static void draw(Preview *preview)
{
    StrList names = call_texts(preview->call, "closeup");
    for (int i = 0; i < names.count; i++)
        draw_closeup(preview, names.items[i]);
}

const PreviewSheet CLOSEUP_SHEET = {"closeup", .draw = draw};
