#include "compile/outline.h"
#include "export/glb_parts.h"

const char *glb_attribute_name(Arena *arena, const char *attribute)
{
    return str_format(arena, "_%s", str_upper(arena, attribute));
}

int glb_part_uv_set(const Asset *asset, bool has_atlas)
{
    return asset_has_maps(asset) || asset->images.count > 0 || has_atlas;
}

static void add_attribute(GlbWork *work, json_t *attributes, const char *name, GltfArray array)
{
    array.target = GLTF_VERTICES;
    if (!array.component) array.component = GLTF_FLOAT;
    json_object_set_new(attributes, name, json_integer(gltf_add_accessor(&work->writer, array)));
}

static void add_uvs(GlbWork *work, json_t *attributes, const AssetSurface *surface)
{
    int count = surface->vertex_count, part_set = glb_part_uv_set(work->asset, work->options.atlas);
    // glTF allows no gap before the second set.
    const Vec2 *first =
        !surface->uvs && surface->part_uvs && part_set ? ARENA_ARRAY(work->arena, Vec2, count) : surface->uvs;
    if (first) add_attribute(work, attributes, "TEXCOORD_0", (GltfArray){first, count, .width = 2});
    if (surface->part_uvs)
        add_attribute(work, attributes, part_set ? "TEXCOORD_1" : "TEXCOORD_0",
                      (GltfArray){surface->part_uvs, count, .width = 2});
}

static void add_tangents(GlbWork *work, json_t *attributes, const AssetSurface *surface, const Vec3 *directions)
{
    float *tangents = ARENA_RAW(work->arena, float, 4 * surface->vertex_count);
    for (int i = 0; i < 4 * surface->vertex_count; i++)
        tangents[i] = i % 4 < 3 ? directions[i / 4].axis[i % 4] : 1;
    add_attribute(work, attributes, "TANGENT", (GltfArray){tangents, surface->vertex_count, .width = 4});
}

static void add_weights(GlbWork *work, json_t *attributes, const AssetSurface *surface)
{
    int count = surface->vertex_count;
    uint16_t *joints = ARENA_RAW(work->arena, uint16_t, JOINTS_PER_VERTEX * count);
    float *weights = ARENA_RAW(work->arena, float, JOINTS_PER_VERTEX *count);
    for (int v = 0; v < count; v++) {
        memcpy(&joints[JOINTS_PER_VERTEX * v], surface->weights[v].joints, sizeof surface->weights[v].joints);
        memcpy(&weights[JOINTS_PER_VERTEX * v], surface->weights[v].weights, sizeof surface->weights[v].weights);
    }
    add_attribute(work, attributes, "JOINTS_0", (GltfArray){joints, count, JOINTS_PER_VERTEX, .component = GLTF_U16});
    add_attribute(work, attributes, "WEIGHTS_0", (GltfArray){weights, count, .width = JOINTS_PER_VERTEX});
}

static void add_custom_attributes(GlbWork *work, json_t *attributes, const AssetSurface *surface)
{
    StrList names = work->asset->attribute_names;
    int count = surface->vertex_count;
    for (int a = 0; a < names.count; a++) {
        float *values = ARENA_RAW(work->arena, float, count);
        for (int v = 0; v < count; v++)
            values[v] = surface->attributes[v * names.count + a];
        add_attribute(work, attributes, glb_attribute_name(work->arena, names.items[a]),
                      (GltfArray){values, count, .width = 1});
    }
}

// Engines drop custom attributes, so the first also rides in the vertex colour's alpha.
static void add_colors(GlbWork *work, json_t *attributes, const AssetSurface *surface)
{
    int count = surface->vertex_count, width = surface->attributes ? 4 : 3;
    float *colors = ARENA_RAW(work->arena, float, width *count);
    for (int v = 0; v < count; v++) {
        for (int c = 0; c < 3; c++)
            colors[width * v + c] = surface->colors ? surface->colors[v].axis[c] : 1;
        if (surface->attributes)
            colors[width * v + 3] = clamp_float(surface->attributes[v * work->asset->attribute_names.count], 0, 1);
    }
    add_attribute(work, attributes, "COLOR_0", (GltfArray){colors, count, .width = width});
}

static int add_indices(GlbWork *work, const AssetSurface *surface)
{
    GltfArray array = {surface->indices, 3 * surface->triangle_count, 1, GLTF_U32, .target = GLTF_INDICES};
    if (surface->vertex_count <= UINT16_MAX) {
        uint16_t *narrow = ARENA_RAW(work->arena, uint16_t, array.count);
        for (int i = 0; i < array.count; i++)
            narrow[i] = (uint16_t)surface->indices[i];
        array.data = narrow;
        array.component = GLTF_U16;
    }
    return gltf_add_accessor(&work->writer, array);
}

static json_t *primitive_of(GlbWork *work, const AssetSurface *surface, const Vec3 *pushes, Vec3 origin)
{
    int count = surface->vertex_count;
    Vec3 *positions = vec3_is_zero(origin) ? surface->positions : ARENA_RAW(work->arena, Vec3, count);
    for (int v = 0; positions != surface->positions && v < count; v++)
        positions[v] = vec3_sub(surface->positions[v], origin);

    json_t *attributes = json_object();
    add_attribute(work, attributes, "POSITION", (GltfArray){positions, count, 3, .with_range = true});
    add_attribute(work, attributes, "NORMAL", (GltfArray){surface->normals, count, .width = 3});
    add_uvs(work, attributes, surface);
    if (surface->tangents || pushes)
        add_tangents(work, attributes, surface, surface->tangents ? surface->tangents : pushes);
    if (surface->weights) add_weights(work, attributes, surface);
    if (surface->attributes) add_custom_attributes(work, attributes, surface);
    if (surface->attributes || surface->colors) add_colors(work, attributes, surface);
    int indices = add_indices(work, surface);
    if (work->options.without_materials) return json_pack("{sosi}", "attributes", attributes, "indices", indices);
    return json_pack("{sosisi}", "attributes", attributes, "indices", indices, "material", glb_material(work, surface));
}

int glb_add_mesh(GlbWork *work, const char *name, const AssetSurface *surfaces, int count, Vec3 origin)
{
    json_t *primitives = json_array();
    const Vec3 **pushes = work->options.for_outline ? outline_directions(work->arena, surfaces, count) : NULL;
    for (int i = 0; i < count; i++)
        json_push(primitives, primitive_of(work, &surfaces[i], pushes ? pushes[i] : NULL, origin));
    return gltf_add(&work->writer, "meshes", json_pack("{soso}", "name", json_text(name), "primitives", primitives));
}
