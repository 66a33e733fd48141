// What is left when each separate part comes off.
#include "commands/preview/preview.h"

static bool reveals(const Asset *asset, int bone, const AssetBone *other)
{
    return str_list_find(other->revealed_by, asset->bones.items[bone].name) >= 0;
}

static IntList detachable_bones(const Preview *preview)
{
    const Asset *asset = preview->asset;
    IntList bones = {0};
    for (int b = 1; b < asset->bones.count; b++) {
        bool comes_off = asset->bones.items[b].separate && !asset_bone_is_hidden(asset, b, NULL);
        for (int other = 0; other < asset->bones.count; other++)
            comes_off |= reveals(asset, b, &asset->bones.items[other]);
        if (comes_off) LIST_PUSH(preview->arena, bones, b);
    }
    return bones;
}

static bool applies(const Preview *preview)
{
    return detachable_bones(preview).count > 0;
}

// All that hangs from the bone goes with it, and what those hid is shown.
static const bool *hidden_without(const Preview *preview, int bone)
{
    const Asset *asset = preview->asset;
    bool *gone = ARENA_ARRAY(preview->arena, bool, asset->bones.count);
    bool *hidden = ARENA_ARRAY(preview->arena, bool, asset->bones.count);
    for (int b = bone; b < asset->bones.count; b++)
        gone[b] = b == bone || gone[asset->bones.items[b].parent];
    for (int b = 0; b < asset->bones.count; b++) {
        hidden[b] = gone[b] || asset_bone_is_hidden(asset, b, NULL);
        for (int other = bone; !gone[b] && other < asset->bones.count; other++)
            if (gone[other] && reveals(asset, other, &asset->bones.items[b])) hidden[b] = false;
    }
    return hidden;
}

static void draw(Preview *preview)
{
    static const ViewDefaults VIEWS = {"0,60,180,300", "20"};
    IntList bones = detachable_bones(preview);
    Scene scene = preview_scene(preview);
    ViewGrid whole = preview_views(preview, VIEWS), close = preview_views(preview, VIEWS);
    preview_aim(preview, whole, preview_points(preview, &scene));
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, "parts taken off", 2 * whole.count, bones.count, 220), &sheet))
        return;
    for (int row = 0; row < bones.count; row++) {
        const AssetBone *bone = &preview->asset->bones.items[bones.items[row]];
        Box box = box_is_empty(bone->box) ? preview->asset->bounds : bone->box;
        PointList points = {0};
        points_add_box(preview->arena, &points, box_grow(box, 0.1f * vec3_most(box_size(box))));
        preview_aim(preview, close, points);
        for (int i = 0; i < close.count; i++)
            close.cameras[i].distance = vec3_length(box_size(preview->asset->bounds));
        scene.instances.items[0].hidden = hidden_without(preview, bones.items[row]);
        const char *note = str_format(preview->arena, "without %s", bone->name);
        preview_draw_views(preview, &sheet, 2 * whole.count * row, &scene, whole, note);
        preview_draw_views(preview, &sheet, 2 * whole.count * row + whole.count, &scene, close, note);
    }
    preview_save(preview, (SheetName){"detach", .key = "detach"}, sheet.image);
}

const PreviewSheet DETACH_SHEET = {"detach", .draw = draw, .applies = applies};
