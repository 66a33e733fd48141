// Nodes, skins and materials.
#include "formats/gltf_scene.h"

#include "base/maths.h"

Affine gltf_transform_matrix(GltfTransform transform)
{
    return affine_compose(transform.translation, transform.rotation, transform.scale);
}

// Shepperd's method: divide by the largest of the four components.
static Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z)
{
    Quat candidates[] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    float sizes[] = {candidates[0].x, candidates[1].y, candidates[2].z, candidates[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (sizes[i] > sizes[best]) best = i;
    return gltf_unit_rotation(candidates[best]);
}

GltfTransform gltf_matrix_transform(Affine matrix)
{
    Mat3 axes = mat3_transpose(matrix.linear);
    Vec3 scale = vec3(vec3_length(axes.row[0]), vec3_length(axes.row[1]), vec3_length(axes.row[2]));
    if (vec3_dot(axes.row[0], vec3_cross(axes.row[1], axes.row[2])) < 0) {
        scale.x = -scale.x;
        axes.row[0] = vec3_scale(axes.row[0], -1);
    }
    for (int axis = 0; axis < 3; axis++)
        axes.row[axis] = vec3_unit_or(axes.row[axis], vec3_axis(axis));
    return (GltfTransform){matrix.move, quat_from_axes(axes.row[0], axes.row[1], axes.row[2]), scale};
}

Quat gltf_unit_rotation(Quat rotation)
{
    float length2 = quat_dot(rotation, rotation);
    return length2 > 1e-12f && isfinite(length2) ? quat_scale(rotation, 1 / sqrtf(length2)) : quat_identity();
}

static Affine affine_from_columns(const float *m)
{
    return (Affine){{{vec3(m[0], m[4], m[8]), vec3(m[1], m[5], m[9]), vec3(m[2], m[6], m[10])}},
                    vec3(m[12], m[13], m[14])};
}

// Extensions that change only how a surface is lit do not matter to a reader of shapes and base colours.
static bool can_read_extension(const char *name)
{
    return str_starts_with(name, "KHR_materials_") || str_equal(name, "KHR_mesh_quantization") ||
           str_equal(name, "KHR_texture_transform") || str_equal(name, "KHR_lights_punctual");
}

static bool check_version_and_extensions(GltfFile *file)
{
    const char *version = json_string_value(json_object_get(gltf_member(file, "asset"), "version"));
    if (version && version[0] != '2') return gltf_fail(file, "it is glTF version %s, not 2", version);
    const json_t *required = gltf_member(file, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !can_read_extension(name))
            return gltf_fail(file, "it requires the extension %s, which Kiln does not read", name);
    }
    return !file->error;
}

static const char *name_of(GltfFile *file, const json_t *entry)
{
    const char *name = json_string_value(json_object_get(entry, "name"));
    return name ? str_copy(file->arena, name) : "";
}

static GltfNode read_node(GltfFile *file, const json_t *entry)
{
    GltfNode node = {name_of(file, entry), GLTF_NONE, gltf_index(file, json_object_get(entry, "mesh"), "meshes"),
                     gltf_index(file, json_object_get(entry, "skin"), "skins"), .rest.scale = vec3_all(1)};
    float rotation[4] = {0, 0, 0, 1}, matrix[16] = {0};
    gltf_numbers(file, entry, "translation", node.rest.translation.axis, 3);
    gltf_numbers(file, entry, "rotation", rotation, 4);
    gltf_numbers(file, entry, "scale", node.rest.scale.axis, 3);
    node.rest.rotation = gltf_unit_rotation((Quat){rotation[0], rotation[1], rotation[2], rotation[3]});
    node.local = gltf_transform_matrix(node.rest);
    if (json_is_array(json_object_get(entry, "matrix"))) {
        gltf_numbers(file, entry, "matrix", matrix, 16);
        node.local = affine_from_columns(matrix);
        node.rest = gltf_matrix_transform(node.local);
    }
    return node;
}

static void link_children(GltfFile *file, GltfScene *scene, int parent)
{
    const json_t *children = json_object_get(gltf_entry(file, "nodes", parent), "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        int child = gltf_index(file, json_array_get(children, i), "nodes");
        if (child == GLTF_NONE) continue;
        if (scene->nodes[child].parent != GLTF_NONE && scene->nodes[child].parent != parent)
            gltf_fail(file, "nodes[%d] has two parents", child);
        scene->nodes[child].parent = parent;
    }
}

// A file without scenes shows every node.
static void mark_scene_roots(GltfFile *file, GltfScene *scene)
{
    if (!gltf_count(file, "scenes")) {
        for (int n = 0; n < scene->node_count; n++)
            scene->nodes[n].shown = true;
        return;
    }
    int chosen = max_int(gltf_index(file, gltf_member(file, "scene"), "scenes"), 0);
    const json_t *roots = json_object_get(gltf_entry(file, "scenes", chosen), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++) {
        int root = gltf_index(file, json_array_get(roots, i), "nodes");
        if (root != GLTF_NONE) scene->nodes[root].shown = true;
    }
}

// Climbs from each node to one that is placed, and places the chain on the way back down.
static bool place_nodes(GltfFile *file, GltfScene *scene)
{
    bool *placed = ARENA_ARRAY(file->arena, bool, scene->node_count);
    int *chain = ARENA_RAW(file->arena, int, scene->node_count), done = 0;
    scene->order = ARENA_RAW(file->arena, int, scene->node_count);
    for (int start = 0; start < scene->node_count; start++) {
        int length = 0;
        for (int n = start; n != GLTF_NONE && !placed[n]; n = scene->nodes[n].parent) {
            if (length == scene->node_count) return gltf_fail(file, "nodes[%d] is its own ancestor", n);
            chain[length++] = n;
        }
        while (length--) {
            GltfNode *node = &scene->nodes[chain[length]];
            const GltfNode *parent = node->parent == GLTF_NONE ? NULL : &scene->nodes[node->parent];
            node->world = parent ? affine_multiply(parent->world, node->local) : node->local;
            node->shown |= parent && parent->shown;
            placed[chain[length]] = true;
            scene->order[done++] = chain[length];
        }
    }
    return true;
}

static GltfSkin read_skin(GltfFile *file, int index)
{
    const json_t *entry = gltf_entry(file, "skins", index), *joints = json_object_get(entry, "joints");
    int count = (int)json_array_size(joints);
    GltfSkin skin = {count, ARENA_RAW(file->arena, int, count), ARENA_RAW(file->arena, Affine, count)};
    int accessor = gltf_index(file, json_object_get(entry, "inverseBindMatrices"), "accessors");
    GltfValues binds = accessor == GLTF_NONE ? (GltfValues){0} : gltf_read_finite(file, accessor, 16);
    if (accessor != GLTF_NONE && binds.count < count) gltf_fail(file, "skins[%d] has too few bind matrices", index);
    for (int j = 0; j < count; j++) {
        skin.joints[j] = gltf_index(file, json_array_get(joints, (size_t)j), "nodes");
        if (skin.joints[j] == GLTF_NONE) gltf_fail(file, "skins[%d] has a joint that is no node", index);
        skin.inverse_binds[j] =
            j < binds.count ? affine_from_columns(&binds.floats[16 * j]) : (Affine){.linear = mat3_identity()};
    }
    return skin;
}

static const json_t *extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

static int small_number(const json_t *object, const char *key, int otherwise)
{
    return (int)clamp_float(gltf_number(object, key, (float)otherwise), 0, UINT16_MAX);
}

static GltfTexture read_texture(GltfFile *file, const json_t *use)
{
    int index = gltf_index(file, json_object_get(use, "index"), "textures");
    if (index == GLTF_NONE) return (GltfTexture){.image = GLTF_NONE};
    const json_t *entry = gltf_entry(file, "textures", index), *transform = extension(use, "KHR_texture_transform");
    int sampler_index = gltf_index(file, json_object_get(entry, "sampler"), "samplers");
    const json_t *sampler = sampler_index == GLTF_NONE ? NULL : gltf_entry(file, "samplers", sampler_index);

    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(file, transform, "offset", offset, 2);
    gltf_numbers(file, transform, "scale", scale, 2);
    double angle = fmod(gltf_number(transform, "rotation", 0), 2 * PI);
    float sine = (float)maths_sin(angle), cosine = (float)maths_cos(angle);
    return (GltfTexture){
        gltf_index(file, json_object_get(entry, "source"), "images"),
        small_number(transform, "texCoord", small_number(use, "texCoord", 0)),
        {small_number(sampler, "wrapS", GLTF_REPEAT), small_number(sampler, "wrapT", GLTF_REPEAT)},
        {{cosine * scale[0], sine * scale[1], offset[0]}, {-sine * scale[0], cosine * scale[1], offset[1]}},
    };
}

static GltfMaterial read_material(GltfFile *file, const json_t *entry)
{
    const json_t *pbr = json_object_get(entry, "pbrMetallicRoughness");
    const json_t *glossy = extension(entry, "KHR_materials_pbrSpecularGlossiness");
    float color[4] = {1, 1, 1, 1};
    Vec3 emissive = vec3_all(0);
    gltf_numbers(file, glossy ? glossy : pbr, glossy ? "diffuseFactor" : "baseColorFactor", color, 4);
    gltf_numbers(file, entry, "emissiveFactor", emissive.axis, 3);
    float strength = gltf_number(extension(entry, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    const char *mode = json_string_value(json_object_get(entry, "alphaMode"));
    return (GltfMaterial){
        .name = name_of(file, entry),
        .color = vec3(color[0], color[1], color[2]),
        .emissive = vec3_scale(emissive, strength),
        .alpha = color[3],
        .alpha_cutoff = gltf_number(entry, "alphaCutoff", 0.5f),
        .metallic = gltf_number(pbr, "metallicFactor", 1),
        .roughness = gltf_number(pbr, "roughnessFactor", 1),
        .transmission = gltf_number(extension(entry, "KHR_materials_transmission"), "transmissionFactor", 0),
        .alpha_mode = str_equal(mode, "MASK")    ? GLTF_MASK
                      : str_equal(mode, "BLEND") ? GLTF_BLEND
                                                 : GLTF_OPAQUE,
        .double_sided = json_is_true(json_object_get(entry, "doubleSided")),
        .has_metallic_texture = json_object_get(pbr, "metallicRoughnessTexture") != NULL,
        .emissive_texture = read_texture(file, json_object_get(entry, "emissiveTexture")),
        .texture = read_texture(file, glossy ? json_object_get(glossy, "diffuseTexture")
                                             : json_object_get(pbr, "baseColorTexture")),
    };
}

bool gltf_read_nodes(GltfFile *file, GltfScene *scene)
{
    scene->node_count = gltf_count(file, "nodes");
    scene->nodes = ARENA_RAW(file->arena, GltfNode, scene->node_count);
    for (int n = 0; n < scene->node_count; n++)
        scene->nodes[n] = read_node(file, gltf_entry(file, "nodes", n));
    for (int n = 0; n < scene->node_count; n++)
        link_children(file, scene, n);
    mark_scene_roots(file, scene);
    return place_nodes(file, scene) && !file->error;
}

bool gltf_read_scene(GltfFile *file, GltfScene *scene)
{
    *scene = (GltfScene){0};
    if (!check_version_and_extensions(file) || !gltf_read_nodes(file, scene)) return false;

    scene->skin_count = gltf_count(file, "skins");
    scene->skins = ARENA_RAW(file->arena, GltfSkin, scene->skin_count);
    for (int s = 0; s < scene->skin_count; s++)
        scene->skins[s] = read_skin(file, s);

    scene->material_count = gltf_count(file, "materials") + 1;
    scene->materials = ARENA_RAW(file->arena, GltfMaterial, scene->material_count);
    for (int m = 0; m < scene->material_count; m++)
        scene->materials[m] =
            read_material(file, m + 1 < scene->material_count ? gltf_entry(file, "materials", m) : NULL);
    return !file->error;
}

int gltf_find_node(const GltfScene *scene, const char *name)
{
    for (int n = 0; n < scene->node_count; n++)
        if (str_equal(scene->nodes[n].name, name)) return n;
    return GLTF_NONE;
}
