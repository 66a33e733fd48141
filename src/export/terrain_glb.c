// The file is laid out first and the vertices are then made in place, so that a large map is never in memory twice.
#include "export/terrain_glb.h"

#include "asset/terrain_mesh.h"
#include "base/version.h"
#include "formats/gltf_writer.h"

static int reserve(GltfWriter *writer, TileLayout layout, int width, GltfComponent component)
{
    return gltf_add_accessor(writer, (GltfArray){NULL, layout.vertex_count, width, component, GLTF_VERTICES,
                                                 .normalized = component == GLTF_U8});
}

static void add_tile(GltfWriter *writer, TileLayout layout, int tile, int indices)
{
    Box box = tile_box(layout, tile);
    int positions =
        gltf_add_accessor(writer, (GltfArray){NULL, layout.vertex_count, 3, GLTF_FLOAT, GLTF_VERTICES, .range = &box});
    int normals = reserve(writer, layout, 3, GLTF_FLOAT);
    int uvs = reserve(writer, layout, 2, GLTF_FLOAT), colors = reserve(writer, layout, 4, GLTF_U8);

    const char *name = str_format(writer->arena, "chunk_%d_%d", tile % layout.tiles_across, tile / layout.tiles_across);
    int mesh =
        gltf_add(writer, "meshes",
                 json_pack("{sss[{s{sisisisi}sisi}]}", "name", name, "primitives", "attributes", "POSITION", positions,
                           "NORMAL", normals, "TEXCOORD_0", uvs, "COLOR_0", colors, "indices", indices, "material", 0));
    Vec3 centre = tile_centre(layout, tile);
    int node = gltf_add(writer, "nodes",
                        json_pack("{sssiso}", "name", name, "mesh", mesh, "translation", json_floats(centre.axis, 3)));
    json_push(json_array_at(gltf_item(writer, "nodes", 0), "children"), json_integer(node));
}

// Takes the next `size` bytes.
static void *take(uint8_t **next, size_t size)
{
    *next += size;
    return *next - size;
}

Bytes terrain_glb_export(Arena *arena, const Asset *asset, int level)
{
    Arena scratch = {0};
    TileLayout layout = tile_layout(asset->terrain, level);
    GltfWriter writer = gltf_begin(&scratch, KILN_GENERATOR);
    json_object_set_new(writer.document, "scene", json_integer(0));
    gltf_add(&writer, "scenes", json_pack("{sss[i]}", "name", asset->name, "nodes", 0));
    gltf_add(&writer, "nodes", json_pack("{ss}", "name", asset->name));
    gltf_add(&writer, "materials",
             json_pack("{sss{sfsf}}", "name", "terrain", "pbrMetallicRoughness", "metallicFactor", 0.0,
                       "roughnessFactor", 1.0));
    int indices = gltf_add_accessor(&writer, (GltfArray){tile_indices(&scratch, layout), 3 * layout.triangle_count, 1,
                                                         GLTF_U16, .target = GLTF_INDICES});
    size_t before_tiles = writer.binary_size, count = (size_t)layout.vertex_count;
    for (int tile = 0; tile < layout.tile_count; tile++)
        add_tile(&writer, layout, tile, indices);
    Bytes file = gltf_finish(&writer, arena);

    uint8_t *next = (uint8_t *)file.data + file.size - (writer.binary_size - before_tiles);
    for (int tile = 0; tile < layout.tile_count; tile++) {
        TileVertices vertices;
        vertices.positions = take(&next, count * sizeof *vertices.positions);
        vertices.normals = take(&next, count * sizeof *vertices.normals);
        vertices.uvs = take(&next, count * sizeof *vertices.uvs);
        vertices.colors = take(&next, count * sizeof *vertices.colors);
        tile_vertices(layout, tile, vertices);
    }
    arena_release(&scratch);
    return file;
}
