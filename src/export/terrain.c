#include "asset/terrain_mesh.h"
#include "export/godot/sidecar.h"
#include "export/manifest.h"
#include "export/scenery.h"
#include "export/terrain_glb.h"

static json_t *length(double metres)
{
    return json_rounded(metres, 5);
}

static json_t *layers_of(Arena *arena, const AssetTerrain *terrain)
{
    static const char *const CHANNELS[] = {"rest", "r", "g", "b"};
    json_t *layers = json_array();
    for (int k = 0; k < terrain->layers.count; k++) {
        const TerrainLayer *layer = &terrain->layers.items[k];
        json_push(layers, json_pack("{sosossss}", "name", json_text(layer->name), "color", json_text(layer->color_name),
                                    "hex", color_hex(arena, layer->color), "channel", CHANNELS[k]));
    }
    return layers;
}

// Places where a game can check that it has the ground right. Each is a collision sample, and no two mirror each other.
static json_t *probes_of(const AssetTerrain *terrain)
{
    static const Vec2 SHARES[] = {{0.5f, 0.5f}, {0.2f, 0.3f}, {0.85f, 0.25f}, {0.3f, 0.8f}, {0.75f, 0.65f}};
    int step = max_int(terrain->collision_step, 1), across = (terrain->columns - 1) / step,
        down = (terrain->rows - 1) / step;
    json_t *probes = json_array();
    for (int i = 0; i < COUNT_OF(SHARES); i++) {
        int column = step * (int)(SHARES[i].x * (float)across), row = step * (int)(SHARES[i].y * (float)down);
        json_push(probes, json_pack("[ooo]", length(terrain_x(terrain, column)), length(terrain_z(terrain, row)),
                                    length(terrain->heights[terrain_index(terrain, column, row)])));
    }
    return probes;
}

static json_t *grid_fields(Arena *arena, const Asset *asset, const char *splat)
{
    const AssetTerrain *terrain = asset->terrain;
    int x = terrain->columns - 1, z = terrain->rows - 1, chunk = terrain->chunk_cells, step = terrain->collision_step;
    json_t *fields = json_object(), *distances = json_array_at(fields, "lod_distances");
    for (int i = 0; i < terrain->lod_distances.count; i++)
        json_push(distances, length(as_written(terrain->lod_distances.items[i])));
    json_object_set_new(fields, "size", json_pack("[oo]", length(x * terrain->cell), length(z * terrain->cell)));
    json_object_set_new(fields, "cell", length(terrain->cell));
    json_object_set_new(fields, "samples", json_pack("[ii]", terrain->columns, terrain->rows));
    json_object_set_new(fields, "chunk", length(chunk * terrain->cell));
    json_object_set_new(fields, "chunks", json_pack("[ii]", x / chunk, z / chunk));
    json_object_set_new(fields, "skirt", length(terrain->skirt));
    json_object_set_new(fields, "height_range",
                        json_pack("[oo]", length(asset->bounds.min.y), length(asset->bounds.max.y)));
    json_object_set_new(fields, "splat", json_text(splat));
    json_object_set_new(fields, "layers", layers_of(arena, terrain));
    json_object_set_new(fields, "probes", probes_of(terrain));
    json_object_set_new(
        fields, "collision",
        step ? json_pack("{s[ii]so}", "samples", x / step + 1, z / step + 1, "spacing", length(step * terrain->cell))
             : json_null());
    return fields;
}

static void add_level(Arena *arena, const Project *project, const Asset *asset, int level, Export *export)
{
    const char *path = level_glb_path(arena, asset->name, level);
    LIST_PUSH(arena, export->files, {path, terrain_glb_export(arena, asset, level)});
    json_t *fields = json_pack("{sssi}", "glb", path, "triangles", terrain_triangle_count(asset->terrain, level));
    if (level)
        json_push(json_array_at(export->entry, "lods"), fields);
    else
        json_object_update_new(export->entry, fields);
    if (!project->godot_root) return;

    // Godot's own LODs would pull neighbouring tiles apart, and so would rounding each tile's vertices to its own box.
    Sidecar sidecar = sidecar_open(arena, project, path, IMPORT_SCENE);
    sidecar_set(&sidecar, "meshes/generate_lods", "false");
    sidecar_set(&sidecar, "meshes/force_disable_compression", "true");
    sidecar_set(&sidecar, "meshes/ensure_tangents", "false");
    sidecar_set(&sidecar, "nodes/use_name_suffixes", "false");
    sidecar_save(&sidecar, export);
}

void export_terrain(Arena *arena, const Model *model, const Asset *asset, Export *export)
{
    const AssetTerrain *terrain = asset->terrain;
    for (int level = 0; level <= terrain->lod_distances.count; level++)
        add_level(arena, model->project, asset, level, export);

    Arena scratch = {0};
    OutputFile splat = {model_file_path(arena, asset->name, NULL, "splat.png"),
                        png_encode(arena, terrain_splat_image(&scratch, terrain))};
    arena_release(&scratch);
    export_texture(arena, model->project, export, splat, false);

    NameTable colors = {0};
    for (int k = 0; k < terrain->layers.count; k++)
        name_table_add(arena, &colors, color_hex(arena, terrain->layers.items[k].color));
    str_list_sort(colors.names);
    json_object_set_new(export->entry, "colors", json_texts(colors.names));
    json_object_set_new(export->entry, "bounds", manifest_box(asset->bounds));
    json_object_set_new(export->entry, "size", manifest_vec3(box_size(asset->bounds)));
    json_object_set_new(export->entry, "terrain", grid_fields(arena, asset, splat.path));
}
