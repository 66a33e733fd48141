#include "compile/place/instances.h"

#include "compile/collision.h"
#include "compile/materials.h"
#include "notation/scenery.h"

enum { MOST_SCENE_TRIANGLES = 5000000 };

static bool starts_hidden(const Asset *asset, const AssetSurface *surface)
{
    return surface->bone != SURFACE_SKINNED && asset_bone_is_hidden(asset, surface->bone, NULL);
}

void asset_add_corners(Arena *arena, const Asset *asset, Affine transform, Points3 *corners)
{
    const AssetLevel *level = &asset->levels.items[0];
    for (const AssetSurface *surface = level->surfaces.items; surface < level->surfaces.items + level->surfaces.count;
         surface++)
        for (int i = 0; !starts_hidden(asset, surface) && i < 3 * surface->triangle_count; i++)
            LIST_PUSH(arena, *corners, affine_apply(transform, surface->positions[surface->indices[i]]));
    for (int i = 0; i < asset->instances.count; i++) {
        const AssetInstance *instance = &asset->instances.items[i];
        if (instance->referenced)
            asset_add_corners(arena, instance->referenced, affine_multiply(transform, instance_space(instance)),
                              corners);
    }
}

bool instances_check(Findings *findings, const Compiled *scene)
{
    int errors = findings->errors_met;
    double triangles = 0;
    for (int i = 0; i < scene->model->instances.count; i++) {
        const Placed *placed = &scene->model->instances.items[i];
        const Compiled *need = compiled_need(scene, placed->label);
        if (model_is_scenery(need->model) || need->model->animations_only)
            source_report(findings, RULE_E011, placed->source, "model", "name a model with parts",
                          "'%s' has no mesh of its own to place", placed->model);
        else if (need->asset)
            triangles += asset_shown_triangles(need->asset);
    }
    if (triangles > MOST_SCENE_TRIANGLES)
        source_report(findings, RULE_E003, scene->model->source, "instances", "use a `scatter`, or lower their budgets",
                      "the instances have over %d triangles in all", MOST_SCENE_TRIANGLES);
    return findings->errors_met == errors;
}

static AssetInstance instance_from(const Placed *placed, const Asset *asset)
{
    return (AssetInstance){placed->model, placed->at, quat_euler(placed->rotate), placed->scale,
                           .origin = asset->origin};
}

void instances_widen(Arena *arena, const Compiled *scene, Geometry *geometry)
{
    Asset *own = &geometry->asset;
    if (!own->levels.count) {
        *own = (Asset){.bounds = box_empty(), .cell = scene->model->cell};
        LIST_PUSH(arena, own->levels, {.budget = scene->model->budget});
    }
    Arena scratch = {0};
    Points3 corners = {0};
    for (int i = 0; i < scene->model->instances.count; i++) {
        const Placed *placed = &scene->model->instances.items[i];
        const Asset *asset = compiled_need(scene, placed->label)->asset;
        AssetInstance instance = instance_from(placed, asset);
        corners.count = 0;
        asset_add_corners(&scratch, asset, instance_space(&instance), &corners);
        for (int c = 0; c < corners.count; c++)
            own->bounds = box_include(own->bounds, corners.items[c]);
    }
    arena_release(&scratch);
}

// What the part itself chose stays: its colour, its image and its own glow.
static AssetMaterial restyled(AssetMaterial own, const Preset *from, const Preset *to)
{
    AssetMaterial material = material_of_preset(to, (Swatch){own.color, own.color_name});
    if (own.emission != from->emission) material.emission = own.emission;
    material.decal = own.decal;
    material.two_sided = own.two_sided;
    material.repeats = own.repeats;
    material.is_cut_out = own.is_cut_out;
    material.is_recolored = own.is_recolored;
    material.triplanar_centre = own.triplanar_centre;
    material.triplanar_size = own.triplanar_size;
    return material;
}

// Gives the place of the first in the scene's list.
static int add_materials(Arena *arena, const Style *style, const Compiled *need, Asset *scene)
{
    int first = scene->materials.count, first_image = scene->images.count;
    for (int i = 0; i < need->asset->images.count; i++)
        LIST_PUSH(arena, scene->images, need->asset->images.items[i]);
    for (int m = 0; m < need->asset->materials.count; m++) {
        AssetMaterial material = need->asset->materials.items[m];
        const Preset *from = style_preset(need->model->style, material.preset);
        const Preset *to = style_preset(style, material.preset);
        if (material.decal != NO_IMAGE) material.decal += first_image;
        if (from && to && !str_equal(style->name, need->model->style->name)) material = restyled(material, from, to);
        material.triplanar_centre = vec3_sub(material.triplanar_centre, need->asset->origin);
        LIST_PUSH(arena, scene->materials, material);
    }
    return first;
}

// The level that was made for a `lod` entry, or the finest where that would have reduced nothing.
static const AssetLevel *level_numbered(const Asset *asset, int number)
{
    for (int i = 0; i < asset->levels.count; i++)
        if (asset->levels.items[i].number == number) return &asset->levels.items[i];
    return asset->levels.items;
}

// Its own levels, and one more for each `lod` that only the instances can follow.
static void open_levels(Arena *arena, const Model *model, const Asset *own, Asset *scene)
{
    scene->levels = (__typeof__(scene->levels)){0};
    for (int number = 0; number <= model->lods.count; number++) {
        AssetLevel level = *level_numbered(own, number);
        int budget = number ? model->lods.items[number - 1] : model->budget;
        if (level.number != number && (budget >= model->budget || asset_has_maps(own))) continue;
        level.number = number;
        level.budget = budget;
        level.surfaces.capacity = level.surfaces.count; // so that it is copied before it grows
        LIST_PUSH(arena, scene->levels, level);
    }
    if (!own->damaged.count) return;
    scene->damaged.items = ARENA_COPY(arena, own->damaged.items, 1);
    scene->damaged.items->surfaces.capacity = own->damaged.items->surfaces.count;
}

static void add_to_level(Arena *arena, const Asset *asset, int first_material, Asset *scene, AssetLevel *level)
{
    Affine space = instance_space(&scene->instances.items[scene->instances.count - 1]);
    AssetBone *bone = &scene->bones.items[scene->bones.count - 1];
    const AssetLevel *from = level_numbered(asset, level->number);
    for (int s = 0; s < from->surfaces.count; s++) {
        if (starts_hidden(asset, &from->surfaces.items[s])) continue;
        AssetSurface surface = surface_transformed(arena, &from->surfaces.items[s], space);
        surface.bone = scene->bones.count - 1;
        surface.material += first_material;
        surface.weights = NULL;
        surface.attributes = NULL;
        surface.parts = NULL;
        if (surface.fades) surface.fades = ARENA_COPY(arena, surface.fades, surface.vertex_count);
        for (int v = 0; surface.fades && v < surface.vertex_count; v++)
            surface.fades[v].material += first_material;
        for (int v = 0; !level->number && v < surface.vertex_count; v++)
            bone->box = box_include(bone->box, surface.positions[v]);
        level->triangle_count += surface.triangle_count;
        LIST_PUSH(arena, level->surfaces, surface);
    }
}

static void add_surfaces(Arena *arena, const Asset *asset, int first_material, Asset *scene)
{
    for (int i = 0; i < scene->levels.count; i++)
        add_to_level(arena, asset, first_material, scene, &scene->levels.items[i]);
    if (scene->damaged.count) add_to_level(arena, asset, first_material, scene, &scene->damaged.items[0]);
}

static void add_bone(Arena *arena, const Model *model, const Placed *placed, bool is_reference, Asset *scene)
{
    int parent = model->skin == SKIN_NONE ? 0 : model_find_bone(model, placed->id);
    const char *name =
        str_format(arena, "kiln_%s_%s_%d", is_reference ? "ref" : "instance", placed->model, scene->instances.count);
    LIST_PUSH(arena, scene->bones,
              {name, parent, placed->at, .box = box_empty(), .revealed_by = scene->bones.items[parent].revealed_by});
}

const Asset *asset_with_instances(Arena *arena, Findings *findings, const Compiled *compiled)
{
    const Model *model = compiled->model;
    Asset *scene = ARENA_COPY(arena, compiled->asset, 1);
    open_levels(arena, model, compiled->asset, scene);
    int *first_bones = ARENA_ARRAY(arena, int, compiled->needs.count);
    int *first_materials = ARENA_ARRAY(arena, int, compiled->needs.count);
    for (const Placed *placed = model->instances.items; placed < model->instances.items + model->instances.count;
         placed++) {
        const Compiled *need = compiled_need(compiled, placed->label);
        ptrdiff_t n = need - compiled->needs.items;
        AssetInstance instance = instance_from(placed, need->asset);
        instance.is_reference =
            asset_has_maps(scene) || asset_has_maps(need->asset) || asset_has_references(need->asset);
        if (instance.is_reference && placed->params) {
            source_report(findings, RULE_E003, placed->source, "params",
                          "make a model that extends a template with these `params`, and place that",
                          "where there are maps, a scene refers to the files of '%s', so it cannot change them",
                          placed->model);
            return NULL;
        }
        if (!first_bones[n]) {
            first_bones[n] = scene->bones.count;
            if (!instance.is_reference) first_materials[n] = add_materials(arena, model->style, need, scene);
        }
        instance.mesh_bone = first_bones[n];
        if (instance.is_reference) instance.referenced = need->asset;
        add_bone(arena, model, placed, instance.is_reference, scene);
        LIST_PUSH(arena, scene->instances, instance);
        if (!instance.is_reference) add_surfaces(arena, need->asset, first_materials[n], scene);
    }
    scene->colliders.count = 0;
    collision_build(arena, model, scene);
    return scene;
}

Affine mount_transform(const Asset *asset, Vec3 at, Vec3 rotate)
{
    Mat3 turn = mat3_euler(rotate);
    return (Affine){turn, vec3_sub(at, mat3_apply(turn, asset->origin))};
}

// Up the chain of mounts, as far as it stays among these models.
static Affine place_on_base(const Compiled *models, int count, int index)
{
    Affine place = {.linear = mat3_identity()};
    for (int step = 0; step < count; step++) {
        const Mount *mount = &models[index].model->mount;
        int base = 0;
        while (base < count && !str_equal(models[base].model->name, mount->to))
            base++;
        if (base == count) break;
        place = affine_multiply(mount_transform(models[index].asset, mount->at, mount->rotate), place);
        index = base;
    }
    return place;
}

const Affine *mounted_places(Arena *arena, const Compiled *models, int count)
{
    Affine *places = ARENA_RAW(arena, Affine, count), to_first = affine_invert_rigid(place_on_base(models, count, 0));
    for (int i = 0; i < count; i++)
        places[i] = affine_multiply(to_first, place_on_base(models, count, i));
    return places;
}
