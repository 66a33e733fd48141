// Primitives, and the surface that they make together: winding, holes and collapsed triangles.
#include "check/gltf/subject.h"
#include "mesh/weld.h"

static const char RECALCULATE[] = "in Blender, Mesh > Normals > Recalculate Outside";
static const float SMALLEST_CROSS = 1e-12f, SHORTEST_NORMAL = 1e-6f;
static const double INSIDE_OUT_SHARE = 0.5, NOTABLE_SHARE = 0.05;
static const double FLAT_VOLUME = 1e-6; // of the volume's terms, unsigned; less than this is rounding

typedef struct MeshCheck {
    Subject *subject;
    const char *label;
    Buffer corners; // three Vec3 for each triangle
    int collapsed;
    bool is_whole;        // every primitive could be read
    bool is_double_sided; // every material is
    bool has_bad_winding;
} MeshCheck;

static bool has_due_width(const char *attribute, int width)
{
    if (str_equal(attribute, "POSITION") || str_equal(attribute, "NORMAL")) return width == 3;
    if (str_starts_with(attribute, "TEXCOORD_")) return width == 2;
    if (str_starts_with(attribute, "COLOR_")) return width == 3 || width == 4;
    return attribute[0] == '_' || width == 4;
}

// Whether every attribute is there to be read, with an element of the right kind for each vertex.
static bool check_attributes(MeshCheck *check, const json_t *attributes)
{
    Subject *subject = check->subject;
    const json_t *position = json_object_get(attributes, "POSITION"), *accessor;
    if (!position) subject_report(subject, RULE_E202, "export it again", "%s has no POSITION", check->label);
    GltfValues positions = subject_values(subject, position);
    if (!positions.floats) return false;
    const json_t *entry = subject_entry(subject, "accessors", subject_index(subject, position, "accessors"));
    if (!json_object_get(entry, "min") || !json_object_get(entry, "max"))
        subject_report(subject, RULE_E202, "write them: engines cull by them", "%s has a POSITION without min and max",
                       check->label);
    bool sound = true;
    const char *name;
    json_object_foreach ((json_t *)attributes, name, accessor) {
        GltfValues values = subject_values(subject, accessor);
        if (!values.floats || (values.count == positions.count && has_due_width(name, values.width))) continue;
        subject_report(subject, RULE_E202, "export it again", "%s has %d vertices, but its %s is %d of %d components",
                       check->label, positions.count, name, values.count, values.width);
        sound = false;
    }
    return sound;
}

static void check_texture_coordinates(MeshCheck *check, const json_t *attributes, const json_t *material)
{
    const json_t *pbr = json_object_get(material, "pbrMetallicRoughness");
    const json_t *uses[] = {json_object_get(pbr, "baseColorTexture"), json_object_get(pbr, "metallicRoughnessTexture"),
                            json_object_get(material, "normalTexture"), json_object_get(material, "occlusionTexture"),
                            json_object_get(material, "emissiveTexture")};
    for (int i = 0; i < COUNT_OF(uses); i++) {
        if (!uses[i]) continue;
        const char *name = str_format(check->subject->arena, "TEXCOORD_%.0f", gltf_number(uses[i], "texCoord", 0));
        if (!json_object_get(attributes, name))
            subject_report(check->subject, RULE_W205, "unwrap it, and export its UVs", "%s is textured but has no %s",
                           check->label, name);
    }
}

static void add_triangles(MeshCheck *check, const GltfSurface *surface)
{
    Vec3 *corners = buffer_extend(&check->corners, 3 * sizeof(Vec3) * (size_t)surface->triangle_count);
    int counted = 0, inverted = 0;
    for (int t = 0; t < surface->triangle_count; t++, corners += 3) {
        Vec3 normal = vec3_all(0);
        for (int k = 0; k < 3; k++) {
            uint32_t vertex = surface->indices[3 * t + k];
            corners[k] = surface->positions[vertex];
            if (surface->normals) normal = vec3_add_scaled(normal, surface->normals[vertex], 1.0f / 3);
        }
        Vec3 cross = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
        bool is_collapsed = vec3_length(cross) < SMALLEST_CROSS;
        float agreement = is_collapsed || vec3_length(normal) < SHORTEST_NORMAL ? 0 : vec3_dot(cross, normal);
        check->collapsed += is_collapsed;
        counted += agreement != 0;
        inverted += agreement < 0;
    }
    if (inverted <= NOTABLE_SHARE * counted) return;
    bool is_inside_out = inverted > INSIDE_OUT_SHARE * counted;
    check->has_bad_winding = true;
    subject_report(check->subject, is_inside_out ? RULE_E204 : RULE_W203, RECALCULATE,
                   "%s is %s: %d/%d triangles are wound against their normals", check->label,
                   is_inside_out ? "inside-out" : "partly inverted", inverted, counted);
}

static bool check_primitive(MeshCheck *check, const json_t *primitive)
{
    Subject *subject = check->subject;
    const json_t *attributes = json_object_get(primitive, "attributes");
    const json_t *indices = json_object_get(primitive, "indices");
    int material_index = subject_index(subject, json_object_get(primitive, "material"), "materials");
    const json_t *material = subject_entry(subject, "materials", material_index);
    check->is_double_sided &= json_is_true(json_object_get(material, "doubleSided"));
    check_texture_coordinates(check, attributes, material);
    if (!check_attributes(check, attributes) || (indices && !subject_values(subject, indices).floats)) return false;

    GltfValues positions = subject_values(subject, json_object_get(attributes, "POSITION"));
    GltfSurface surface = {.vertex_count = positions.count,
                           .positions = (Vec3 *)positions.floats,
                           .normals = (Vec3 *)subject_values(subject, json_object_get(attributes, "NORMAL")).floats};
    int corner_count = indices ? subject_values(subject, indices).count : positions.count;
    float mode = gltf_number(primitive, "mode", GLTF_TRIANGLES);
    if (mode < 0 || mode > GLTF_FAN) gltf_fail(&subject->file, "%g is not a mode of drawing", mode);
    if (mode == GLTF_TRIANGLES && corner_count % 3)
        gltf_fail(&subject->file, "%d corners do not make whole triangles", corner_count);
    if (mode >= GLTF_TRIANGLES && mode <= GLTF_FAN) gltf_read_triangles(&subject->file, primitive, (int)mode, &surface);
    size_t size = 3 * sizeof(Vec3) * (size_t)surface.triangle_count;
    if (check->corners.size + size > INT32_MAX) gltf_fail(&subject->file, "it has too many triangles to check");
    gltf_reserve(&subject->file, size);
    if (subject_report_fault(subject, RULE_E202, check->label)) return false;
    if (surface.triangle_count) add_triangles(check, &surface);
    return true;
}

typedef struct EdgeCounts {
    int open;       // with one triangle
    int unbalanced; // run along more often one way than the other
} EdgeCounts;

// Vertices are welded first, since files split them at hard edges and UV seams.
static EdgeCounts count_edges(const Vec3 *corners, int corner_count)
{
    Arena scratch = {0};
    int point_count, edge_count, half_count = 0;
    const int *points = weld_points(&scratch, corners, corner_count, &point_count);
    int(*ends)[2] = arena_alloc_raw(&scratch, (size_t)corner_count, sizeof *ends);
    int *ways = ARENA_RAW(&scratch, int, corner_count);
    for (const int *own = points; own < points + corner_count; own += 3) {
        if (own[0] == own[1] || own[1] == own[2] || own[2] == own[0]) continue;
        for (int k = 0; k < 3; k++, half_count++) {
            int from = own[k], to = own[(k + 1) % 3];
            ends[half_count][0] = min_int(from, to);
            ends[half_count][1] = max_int(from, to);
            ways[half_count] = from < to ? 1 : -1;
        }
    }
    const int *edges = number_distinct(&scratch, ends, sizeof *ends, half_count, &edge_count);
    int *uses = ARENA_ARRAY(&scratch, int, edge_count), *balances = ARENA_ARRAY(&scratch, int, edge_count);
    for (int h = 0; h < half_count; h++) {
        uses[edges[h]]++;
        balances[edges[h]] += ways[h];
    }
    EdgeCounts counts = {0};
    for (int e = 0; e < edge_count; e++) {
        counts.open += uses[e] == 1;
        counts.unbalanced += balances[e] != 0;
    }
    arena_release(&scratch);
    return counts;
}

static bool has_negative_volume(const Vec3 *corners, int corner_count)
{
    double volume = 0, scale = 0;
    for (const Vec3 *own = corners; own < corners + corner_count; own += 3) {
        Vec3 reach = vec3_sub(own[0], corners[0]);
        Vec3 cross = vec3_cross(vec3_sub(own[1], own[0]), vec3_sub(own[2], own[0]));
        volume += vec3_dot(reach, cross);
        scale += vec3_length(reach) * vec3_length(cross);
    }
    return volume < -FLAT_VOLUME * scale;
}

static void check_surface(MeshCheck *check, const Vec3 *corners, int corner_count)
{
    EdgeCounts edges = count_edges(corners, corner_count);
    if (edges.open)
        subject_report(check->subject, RULE_W201, "fill the holes, unless they can never be seen",
                       "%s has open edges: %d", check->label, edges.open);
    // Flipping a mesh in an editor turns its normals too, so only its volume tells.
    if (!edges.unbalanced && !check->has_bad_winding && has_negative_volume(corners, corner_count))
        subject_report(check->subject, check->is_double_sided ? RULE_W203 : RULE_E204, RECALCULATE,
                       "%s is inside-out: it is closed, and its faces point inwards", check->label);
}

void check_meshes(Subject *subject)
{
    for (int m = 0; m < gltf_count(&subject->file, "meshes"); m++) {
        Arena scratch = {0};
        MeshCheck check = {subject, subject_label(subject, "meshes", m), .corners.arena = &scratch, .is_whole = true,
                           .is_double_sided = true};
        const json_t *primitives = json_object_get(subject_entry(subject, "meshes", m), "primitives");
        if (!json_array_size(primitives))
            subject_report(subject, RULE_E202, "delete it", "%s has no primitives", check.label);
        for (size_t p = 0; p < json_array_size(primitives); p++)
            check.is_whole &= check_primitive(&check, json_array_get(primitives, p));
        if (check.collapsed)
            subject_report(subject, RULE_W202, "in Blender, Mesh > Clean Up > Degenerate Dissolve",
                           "%s has triangles without area: %d", check.label, check.collapsed);
        int corner_count = (int)(check.corners.size / sizeof(Vec3));
        if (check.is_whole && corner_count) check_surface(&check, (const Vec3 *)check.corners.data, corner_count);
        subject->mesh_triangles[m] = corner_count / 3;
        arena_release(&scratch);
    }
}
