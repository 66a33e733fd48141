// The layout of a flight simulator's content pack: aircraft/<id>/ and textures/.
#include "compile/vehicle/aircraft.h"
#include "export/glb.h"
#include "export/livery.h"
#include "export/vehicle.h"
#include "formats/ktx2.h"

typedef struct Pack {
    Arena *arena;
    const Model *model;
    const Asset *asset;
    Export *export;
    const char **textures; // per material, the stem of its files. The damaged materials follow the clean
} Pack;

static void add_file(const Pack *pack, const char *path, Bytes content)
{
    LIST_PUSH(pack->arena, pack->export->files, {path, content});
    json_push(json_array_at(pack->export->entry, "aircraft"), json_text(path));
}

static void add_surfaces(const Pack *pack, Asset *file, const AssetLevel *level, int bone, int node, bool is_damaged)
{
    for (int s = 0; s < level->surfaces.count; s++) {
        if (level->surfaces.items[s].bone != bone) continue;
        AssetSurface surface = livery_map(pack->arena, pack->asset, &level->surfaces.items[s]);
        surface.bone = node;
        if (is_damaged) surface.material += pack->asset->materials.count;
        LIST_PUSH(pack->arena, file->levels.items[0].surfaces, surface);
    }
}

// One level of `source`, under the layout's names, with markers for its sockets and only its channels' clips.
static Asset conforming(const Pack *pack, const Asset *source, const AssetLevel *level, bool is_damaged)
{
    Arena *arena = pack->arena;
    Asset file = {.name = source->name, .skin = ASSET_RIGID, .origin = source->origin};
    LIST_PUSH(arena, file.levels, {0});
    for (int m = 0; m < 2 * source->materials.count; m++)
        LIST_PUSH(arena, file.materials, source->materials.items[m % source->materials.count]);
    for (int b = 0; b < source->bones.count; b++) {
        AssetBone bone = source->bones.items[b];
        bone.name = aircraft_node_name(arena, source, b);
        LIST_PUSH(arena, file.bones, bone);
        add_surfaces(pack, &file, level, b, b, is_damaged);
    }
    for (const AssetSocket *socket = source->sockets.items; socket < source->sockets.items + source->sockets.count;
         socket++) {
        const char *name = aircraft_marker_name(arena, source, socket);
        LIST_PUSH(arena, file.bones, {name, .parent = socket->bone, .pivot = socket->position});
    }
    for (int i = 0; i < source->channels.count; i++)
        LIST_PUSH(arena, file.clips, source->clips.items[source->channels.items[i].clip]);
    return file;
}

// A twin stands beside its node, so the root's is a second root.
static void add_twins(const Pack *pack, Asset *file)
{
    const Asset *asset = pack->asset;
    for (int b = 0; b < asset->bones.count; b++) {
        if (!asset->bones.items[b].has_twin) continue;
        AssetBone twin = file->bones.items[b];
        twin.name = str_format(pack->arena, "%s_b", twin.name);
        add_surfaces(pack, file, &asset->damaged.items[0], b, file->bones.count, true);
        LIST_PUSH(pack->arena, file->bones, twin);
    }
}

static void add_glb(const Pack *pack, const char *suffix, Asset file)
{
    GlbOptions options = {.external_textures = pack->textures, .without_materials = str_equal(suffix, "_shadow")};
    add_file(pack, str_format(pack->arena, "aircraft/%s/%s%s.glb", file.name, file.name, suffix),
             glb_export(pack->arena, &file, options));
}

static void add_still(const Pack *pack, const char *suffix, Asset still)
{
    add_glb(pack, suffix, conforming(pack, &still, &still.levels.items[0], false));
}

// From the largest down. A level that is no smaller than the one before it is left out.
static void add_lods(const Pack *pack)
{
    const Asset *asset = pack->asset;
    for (int number = 0, above = asset->levels.items[0].triangle_count;; number++) {
        const AssetLevel *next = NULL;
        for (const AssetLevel *level = asset->levels.items; level < asset->levels.items + asset->levels.count; level++)
            if (level->triangle_count < above && (!next || level->triangle_count > next->triangle_count)) next = level;
        if (!next) return;
        add_glb(pack, str_format(pack->arena, "_lod%d", number), conforming(pack, asset, next, false));
        above = next->triangle_count;
    }
}

static void add_textures(const Pack *pack, const char *stem, bool is_damaged)
{
    Arena *arena = pack->arena, scratch = {0};
    Livery livery = livery_paint(&scratch, pack->asset, pack->model->texture_size, is_damaged);
    add_file(pack, str_format(arena, "textures/%s_diffuse.ktx2", stem),
             ktx2_encode(arena, &livery.diffuse, 1, (Ktx2Options){KTX2_BC1, .meaning = TEXELS_COLOR}, NULL));
    add_file(pack, str_format(arena, "textures/%s_orm.ktx2", stem),
             ktx2_encode(arena, &livery.orm, 1, (Ktx2Options){KTX2_BC1, .meaning = TEXELS_DATA}, NULL));
    arena_release(&scratch);
}

void export_aircraft(Arena *arena, const Model *model, const Asset *asset, Export *export)
{
    int materials = asset->materials.count;
    const char *damaged_stem = str_format(arena, "%s_dmg", asset->name);
    Pack pack = {arena, model, asset, export, ARENA_RAW(arena, const char *, 2 * materials)};
    for (int m = 0; m < 2 * materials; m++)
        pack.textures[m] = m < materials ? asset->name : damaged_stem;

    Asset base = conforming(&pack, asset, &asset->levels.items[0], false);
    add_twins(&pack, &base);
    add_glb(&pack, "", base);
    add_lods(&pack);
    add_still(&pack, "_shadow", shadow_hull_of(arena, asset));
    if (model->cockpit.ids.count) add_still(&pack, "_cockpit", cockpit_of(arena, model, asset));
    add_textures(&pack, asset->name, false);
    if (!asset->damaged.count) return;
    add_glb(&pack, "_dmg", conforming(&pack, asset, &asset->damaged.items[0], true));
    add_textures(&pack, damaged_stem, true);
}

const char *aircraft_file_owner(Arena *arena, const char *file)
{
    static const char *const ENDS[] = {"_dmg_diffuse.ktx2", "_dmg_orm.ktx2", "_diffuse.ktx2", "_orm.ktx2"};
    const char *name = file + strcspn(file, "/") + 1;
    if (str_starts_with(file, "aircraft/")) return str_slice(arena, name, strcspn(name, "/"));
    for (int i = 0; str_starts_with(file, "textures/") && i < COUNT_OF(ENDS); i++)
        if (str_ends_with(name, ENDS[i])) return str_slice(arena, name, strlen(name) - strlen(ENDS[i]));
    return "";
}
