// Mesh primitives, as triangles in world space.
#include "formats/gltf_scene.h"

enum { INFLUENCES = 4 };

// How far from the origin a vertex may lie, so that areas and volumes still fit in a float.
static const float FARTHEST = 1e9f;

typedef struct Reading {
    GltfFile *file;
    const GltfScene *scene;
    const json_t *primitive;
    GltfSurface surface;
} Reading;

static int attribute_accessor(Reading *reading, const json_t *attributes, const char *name)
{
    return gltf_index(reading->file, json_object_get(attributes, name), "accessors");
}

static GltfValues per_vertex(Reading *reading, GltfValues values, const char *name)
{
    if (values.floats && values.count >= reading->surface.vertex_count) return values;
    gltf_fail(reading->file, "a mesh has %d positions but %d of %s", reading->surface.vertex_count, values.count, name);
    return (GltfValues){0};
}

// An attribute that may be absent. Exporters leave NaNs in those that they could not work out; they become 0.
static GltfValues read_attribute(Reading *reading, const json_t *attributes, const char *name, int width)
{
    int accessor = attribute_accessor(reading, attributes, name);
    if (accessor == GLTF_NONE) return (GltfValues){0};
    GltfValues values = per_vertex(reading, gltf_read_floats(reading->file, accessor, width), name);
    for (size_t i = 0; i < (size_t)values.count * (size_t)values.width; i++)
        if (!isfinite(values.floats[i])) values.floats[i] = 0;
    return values;
}

static void read_uvs(Reading *reading, const json_t *attributes)
{
    const GltfTexture *texture = &reading->scene->materials[reading->surface.material].texture;
    if (texture->image == GLTF_NONE) return;
    const char *name = str_format(reading->file->arena, "TEXCOORD_%d", texture->uv_set);
    Vec2 *uvs = reading->surface.uvs = (Vec2 *)read_attribute(reading, attributes, name, 2).floats;
    const float(*m)[3] = texture->transform;
    for (int v = 0; uvs && v < reading->surface.vertex_count; v++)
        uvs[v] = (Vec2){clamp_float(m[0][0] * uvs[v].x + m[0][1] * uvs[v].y + m[0][2], -FARTHEST, FARTHEST),
                        clamp_float(m[1][0] * uvs[v].x + m[1][1] * uvs[v].y + m[1][2], -FARTHEST, FARTHEST)};
}

static void read_colors(Reading *reading, const json_t *attributes)
{
    GltfValues colors = read_attribute(reading, attributes, "COLOR_0", 0);
    if (colors.width != 3 && colors.width != 4) return;
    float *rgba = reading->surface.colors = ARENA_RAW(reading->file->arena, float, 4 * reading->surface.vertex_count);
    for (int v = 0; v < reading->surface.vertex_count; v++)
        for (int c = 0; c < 4; c++)
            rgba[4 * v + c] = c < colors.width ? clamp_float(colors.floats[v * colors.width + c], 0, 1) : 1;
}

static void read_influences(Reading *reading, const json_t *attributes, const GltfSkin *skin)
{
    GltfSurface *surface = &reading->surface;
    int accessor = attribute_accessor(reading, attributes, "JOINTS_0");
    float *weights = read_attribute(reading, attributes, "WEIGHTS_0", INFLUENCES).floats;
    if (accessor == GLTF_NONE || !weights || !skin->joint_count) return;
    uint32_t *joints =
        per_vertex(reading, gltf_read_integers(reading->file, accessor, INFLUENCES), "JOINTS_0").integers;
    for (int first = 0; joints && first < INFLUENCES * surface->vertex_count; first += INFLUENCES) {
        float sum = 0;
        for (int k = first; k < first + INFLUENCES; k++) {
            sum += weights[k] = clamp_float(weights[k], 0, FARTHEST);
            if (joints[k] < (uint32_t)skin->joint_count) continue;
            if (weights[k] > 0) gltf_fail(reading->file, "a vertex follows joint %u, which its skin lacks", joints[k]);
            joints[k] = 0;
        }
        for (int k = first; k < first + INFLUENCES; k++)
            weights[k] = sum > 0 ? weights[k] / sum : k == first;
    }
    surface->joints = joints;
    surface->weights = joints ? weights : NULL;
}

static void apply_morphs(Reading *reading, const json_t *weights)
{
    GltfSurface *surface = &reading->surface;
    const json_t *targets = json_object_get(reading->primitive, "targets");
    for (size_t t = 0; t < json_array_size(targets) && !reading->file->error; t++) {
        float weight = (float)fmax(-FARTHEST, fmin(FARTHEST, json_number_value(json_array_get(weights, t))));
        if (weight == 0) continue;
        const Vec3 *moves = (Vec3 *)read_attribute(reading, json_array_get(targets, t), "POSITION", 3).floats;
        const Vec3 *turns = (Vec3 *)read_attribute(reading, json_array_get(targets, t), "NORMAL", 3).floats;
        for (int v = 0; v < surface->vertex_count; v++) {
            if (moves) surface->positions[v] = vec3_add_scaled(surface->positions[v], moves[v], weight);
            if (turns && surface->normals) surface->normals[v] = vec3_add_scaled(surface->normals[v], turns[v], weight);
        }
    }
}

void gltf_read_triangles(GltfFile *file, const json_t *primitive, int mode, GltfSurface *surface)
{
    int accessor = gltf_index(file, json_object_get(primitive, "indices"), "accessors");
    GltfValues order = {.count = surface->vertex_count};
    if (accessor != GLTF_NONE) order = gltf_read_integers(file, accessor, 1);
    int count = mode == GLTF_TRIANGLES ? order.count / 3 : max_int(order.count - 2, 0);
    if (count > INT32_MAX / 16) gltf_fail(file, "a mesh has too many triangles");
    if (file->error || !gltf_reserve(file, (size_t)count * 3 * sizeof(uint32_t))) return;

    surface->indices = ARENA_RAW(file->arena, uint32_t, 3 * count);
    for (int t = 0; t < count; t++) {
        int corners[][3] = {{3 * t, 3 * t + 1, 3 * t + 2}, {t, t + 1 + t % 2, t + 2 - t % 2}, {t + 1, t + 2, 0}};
        for (int k = 0; k < 3; k++) {
            int corner = corners[mode - GLTF_TRIANGLES][k];
            uint32_t vertex = surface->indices[3 * t + k] = order.integers ? order.integers[corner] : (uint32_t)corner;
            if (vertex < (uint32_t)surface->vertex_count) continue;
            gltf_fail(file, "a triangle uses vertex %u of a mesh that has %d", vertex, surface->vertex_count);
            return;
        }
    }
    surface->triangle_count = count;
}

static Affine blend_joints(const GltfSurface *surface, int vertex, const Affine *skinning)
{
    Affine sum = {0};
    for (int k = INFLUENCES * vertex; k < INFLUENCES * (vertex + 1); k++) {
        const Affine *joint = &skinning[surface->joints[k]];
        for (int row = 0; row < 3; row++)
            sum.linear.row[row] = vec3_add_scaled(sum.linear.row[row], joint->linear.row[row], surface->weights[k]);
        sum.move = vec3_add_scaled(sum.move, joint->move, surface->weights[k]);
    }
    return sum;
}

// A skinned mesh goes where its joints put it: its own node's transform does not count.
static void move_to_world(Reading *reading, const Affine *skinning)
{
    GltfSurface *surface = &reading->surface;
    Affine matrix = reading->scene->nodes[surface->node].world;
    int mirrored = 0;
    for (int v = 0; v < surface->vertex_count; v++) {
        if (surface->joints) matrix = blend_joints(surface, v, skinning);
        const Vec3 *row = matrix.linear.row;
        Mat3 cofactors = {{vec3_cross(row[1], row[2]), vec3_cross(row[2], row[0]), vec3_cross(row[0], row[1])}};
        float sign = vec3_dot(row[0], cofactors.row[0]) < 0 ? -1 : 1;
        mirrored += sign < 0;
        Vec3 p = surface->positions[v] = affine_apply(matrix, surface->positions[v]);
        if (!(fabsf(p.x) + fabsf(p.y) + fabsf(p.z) < FARTHEST))
            gltf_fail(reading->file, "a vertex of nodes[%d] lies impossibly far away", surface->node);
        if (!surface->normals) continue;
        Vec3 normal = vec3_scale(mat3_apply(cofactors, surface->normals[v]), sign);
        surface->normals[v] = isfinite(vec3_length2(normal)) ? vec3_unit(normal) : vec3_all(0);
    }
    for (int t = 0; 2 * mirrored > surface->vertex_count && t < surface->triangle_count; t++) {
        uint32_t *corners = &surface->indices[3 * t], second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

static void read_primitive(Reading *reading, const json_t *morph_weights, const Affine *skinning)
{
    GltfFile *file = reading->file;
    GltfSurface *surface = &reading->surface;
    const json_t *attributes = json_object_get(reading->primitive, "attributes");
    float mode = gltf_number(reading->primitive, "mode", GLTF_TRIANGLES);
    int accessor = attribute_accessor(reading, attributes, "POSITION");
    if (mode < GLTF_TRIANGLES || mode > GLTF_FAN || accessor == GLTF_NONE) return;

    GltfValues positions = gltf_read_finite(file, accessor, 3);
    if (positions.count > INT32_MAX / 16) gltf_fail(file, "a mesh has too many vertices");
    if (file->error) return;
    surface->vertex_count = positions.count;
    surface->positions = (Vec3 *)positions.floats;
    surface->material = gltf_index(file, json_object_get(reading->primitive, "material"), "materials");
    if (surface->material == GLTF_NONE) surface->material = reading->scene->material_count - 1;
    surface->normals = (Vec3 *)read_attribute(reading, attributes, "NORMAL", 3).floats;
    read_uvs(reading, attributes);
    read_colors(reading, attributes);
    if (skinning)
        read_influences(reading, attributes, &reading->scene->skins[reading->scene->nodes[surface->node].skin]);
    apply_morphs(reading, morph_weights);
    gltf_read_triangles(file, reading->primitive, (int)mode, surface);
    if (!file->error) move_to_world(reading, skinning);
}

static const Affine *skinning_at_rest(GltfFile *file, const GltfScene *scene, const GltfSkin *skin)
{
    if (!gltf_reserve(file, (size_t)skin->joint_count * sizeof(Affine))) return NULL;
    Affine *skinning = ARENA_RAW(file->arena, Affine, skin->joint_count);
    for (int j = 0; j < skin->joint_count; j++)
        skinning[j] = affine_multiply(scene->nodes[skin->joints[j]].world, skin->inverse_binds[j]);
    return skinning;
}

bool gltf_read_surfaces(GltfFile *file, const GltfScene *scene, GltfSurfaces *surfaces)
{
    *surfaces = (GltfSurfaces){0};
    for (int n = 0; n < scene->node_count && !file->error; n++) {
        const GltfNode *node = &scene->nodes[n];
        if (!node->shown || node->mesh == GLTF_NONE) continue;
        const json_t *entry = gltf_entry(file, "nodes", n), *mesh = gltf_entry(file, "meshes", node->mesh);
        if (json_object_get(json_object_get(entry, "extensions"), "EXT_mesh_gpu_instancing"))
            return gltf_fail(file, "it uses the extension EXT_mesh_gpu_instancing, which Kiln does not read");
        const json_t *primitives = json_object_get(mesh, "primitives");
        const json_t *weights = json_object_get(json_object_get(entry, "weights") ? entry : mesh, "weights");
        const Affine *skinning =
            node->skin == GLTF_NONE ? NULL : skinning_at_rest(file, scene, &scene->skins[node->skin]);
        for (size_t p = 0; p < json_array_size(primitives) && !file->error; p++) {
            Reading reading = {file, scene, json_array_get(primitives, p), {.node = n}};
            if (gltf_reserve(file, sizeof reading)) read_primitive(&reading, weights, skinning);
            if (reading.surface.triangle_count) LIST_PUSH(file->arena, *surfaces, reading.surface);
        }
    }
    return !file->error;
}
