#include "compile/collision.h"

#include "mesh/hull.h"

// Physics engines slow down with every corner of a hull.
enum { MOST_MODEL_CORNERS = 128, MOST_PART_CORNERS = 48 };
static const float HULL_TOLERANCE = 0.004f; // of its diagonal
static const float THINNEST_HULL = 0.004f;  // metres

static AssetCollider around_points(Arena *arena, ColliderShape shape, int bone, Points3 points)
{
    Box box = box_of_points(points.items, points.count);
    AssetCollider collider = {shape, bone, {mat3_identity(), box_centre(box)}, .size = box_size(box)};
    if (shape == COLLIDER_BOX) return collider;
    collider.point_count = points.count;
    collider.points = ARENA_RAW(arena, Vec3, points.count);
    for (int i = 0; i < points.count; i++)
        collider.points[i] = vec3_sub(points.items[i], collider.place.move);
    return collider;
}

// `corners` holds whole triangles, which may all lie in one plane where little of a part shows.
static AssetCollider hull_collider(Arena *arena, Arena *scratch, int bone, Points3 corners, int most_corners)
{
    float tolerance = HULL_TOLERANCE * vec3_length(box_size(box_of_points(corners.items, corners.count)));
    Hull hull = hull_build(scratch, corners.items, corners.count, most_corners, tolerance);
    if (!hull.point_count) {
        for (int i = 0, count = corners.count; i < count; i++)
            for (int axis = 0; axis < 3; axis++)
                LIST_PUSH(scratch, corners, vec3_add_scaled(corners.items[i], vec3_axis(axis), -THINNEST_HULL));
        hull = hull_build(scratch, corners.items, corners.count, most_corners, tolerance);
    }
    return around_points(arena, COLLIDER_HULL, bone, (Points3){hull.points, .count = hull.point_count});
}

static void add_triangle(Arena *arena, Points3 *corners, const AssetSurface *surface, int triangle)
{
    for (int k = 0; k < 3; k++)
        LIST_PUSH(arena, *corners, surface->positions[surface->indices[3 * triangle + k]]);
}

static void fit_whole(Arena *arena, Arena *scratch, Asset *asset)
{
    const AssetLevel *level = &asset->levels.items[0];
    Points3 corners = {0};
    EACH_ITEM (surface, level->surfaces) {
        if (surface->bone != SURFACE_SKINNED && asset_bone_is_hidden(asset, surface->bone, NULL)) continue;
        for (int t = 0; t < surface->triangle_count; t++)
            add_triangle(scratch, &corners, surface, t);
    }
    if (!corners.count) return;
    ColliderShape shape = asset->collision == COLLISION_BOX ? COLLIDER_BOX : COLLIDER_MESH;
    LIST_PUSH(arena, asset->colliders,
              asset->collision == COLLISION_CONVEX ? hull_collider(arena, scratch, 0, corners, MOST_MODEL_CORNERS)
                                                   : around_points(arena, shape, 0, corners));
}

// Whether the part stands in the model just as its shape says.
static bool is_unaltered(const Model *model, const Part *part)
{
    if (part->twist != 0 || part_swell(part) > 0 || part->shell.thickness > 0 || part->folds.count) return false;
    if (!vec3_equal(part->scale, vec3_all(1))) return false;
    for (const Part *later = part + 1; later < model->parts.items + model->parts.count; later++) {
        if (later->cut.ids.count && str_list_find(later->cut.ids, part->id) < 0) continue;
        if (later->intersect || (later->cut.cuts && box_overlaps(later->box, part->box))) return false;
    }
    return true;
}

// The collider that is the part's shape, in the part's own frame; a hull when there is none.
static AssetCollider exact_collider(const Model *model, const Part *part)
{
    const Shape *shape = &part->shape;
    AssetCollider collider = {COLLIDER_HULL, .place.linear = mat3_identity(), .size = box_size(shape_box(shape))};
    if (!is_unaltered(model, part)) return collider;
    if (shape->kind == SHAPE_SPHERE) collider.shape = COLLIDER_SPHERE;
    if (shape->kind == SHAPE_BOX) collider.shape = COLLIDER_BOX;
    if (shape->kind == SHAPE_CAPSULE && shape->radius == shape->radius_to) {
        Vec3 from = shape->path.items[0], along = vec3_sub(shape->path.items[1], from), up = vec3_axis(1);
        collider.shape = COLLIDER_CAPSULE;
        collider.place =
            (Affine){mat3_from_quat(quat_between(up, vec3_unit_or(along, up))), vec3_add_scaled(from, along, 0.5f)};
        collider.size = vec3_add_scaled(vec3_all(2 * shape->radius), up, vec3_length(along));
    }
    return collider;
}

static int nearest_placement(const Part *part, Box own_box, Vec3 point)
{
    int side = 0, nearest = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (point.axis[axis] * (float)part->fold[axis] >= 0) continue;
        side |= 1 << axis;
        point = vec3_reflect(point, axis);
    }
    float least = FLT_MAX;
    for (int c = 0; part->copies.count > 1 && c < part->copies.count; c++) {
        Vec3 local = affine_apply(affine_invert_rigid(part->copies.items[c]), point);
        float distance = box_distance(own_box, local) + vec3_distance(box_centre(own_box), local) / 16;
        if (distance < least) nearest = c;
        least = min_float(least, distance);
    }
    return nearest * MIRROR_SIDES + side;
}

// Engines refuse reflections, and these shapes are their own mirror images.
static Affine without_reflection(Affine place)
{
    const Vec3 *rows = place.linear.row;
    bool reflects = vec3_dot(rows[0], vec3_cross(rows[1], rows[2])) < 0;
    for (int row = 0; reflects && row < 3; row++)
        place.linear.row[row] = vec3_reflect(place.linear.row[row], 0);
    return place;
}

// A part that straddles its own mirror is there once.
static bool repeats(const Asset *asset, int first, const AssetCollider *collider)
{
    for (int i = max_int(first, asset->colliders.count - MIRROR_SIDES); i < asset->colliders.count; i++) {
        Affine other = asset->colliders.items[i].place;
        bool same = vec3_equal(other.move, collider->place.move);
        for (int row = 0; row < 3; row++)
            same &= vec3_equal(other.linear.row[row], collider->place.linear.row[row]);
        if (same) return true;
    }
    return false;
}

static void fit_part(Arena *arena, const Model *model, int index, Points3 corners, Asset *asset)
{
    Arena scratch = {0};
    const Part *part = &model->parts.items[index];
    int bone = asset->parts.items[index].bone, count = part->copies.count * MIRROR_SIDES;
    Box own_box = shape_box(&part->shape);
    Points3 *groups = ARENA_ARRAY(&scratch, Points3, count);
    for (const Vec3 *triangle = corners.items; triangle < corners.items + corners.count; triangle += 3) {
        Vec3 middle = vec3_scale(vec3_add(triangle[0], vec3_add(triangle[1], triangle[2])), 1.0f / 3);
        Points3 *group = &groups[nearest_placement(part, own_box, middle)];
        for (int k = 0; k < 3; k++)
            LIST_PUSH(&scratch, *group, triangle[k]);
    }
    AssetCollider exact = exact_collider(model, part);
    exact.bone = bone;
    int first = asset->colliders.count;
    for (int i = 0; i < count; i++) {
        if (!groups[i].count) continue;
        AssetCollider collider = exact;
        collider.place =
            without_reflection(affine_multiply(part_frame(part, i / MIRROR_SIDES, i % MIRROR_SIDES), exact.place));
        if (exact.shape == COLLIDER_HULL) collider = hull_collider(arena, &scratch, bone, groups[i], MOST_PART_CORNERS);
        if (exact.shape == COLLIDER_HULL || !repeats(asset, first, &collider))
            LIST_PUSH(arena, asset->colliders, collider);
    }
    arena_release(&scratch);
}

static void fit_parts(Arena *arena, Arena *scratch, const Model *model, Asset *asset)
{
    const AssetLevel *level = &asset->levels.items[0];
    Points3 *corners = ARENA_ARRAY(scratch, Points3, asset->parts.count);
    EACH_ITEM (surface, level->surfaces)
        for (int t = 0; surface->parts && t < surface->triangle_count; t++)
            add_triangle(scratch, &corners[surface->parts[t]], surface, t);
    for (int p = 0; p < asset->parts.count; p++) {
        if (!corners[p].count) continue;
        if (p < model->parts.count)
            fit_part(arena, model, p, corners[p], asset);
        else // an imported one
            LIST_PUSH(arena, asset->colliders,
                      hull_collider(arena, scratch, asset->parts.items[p].bone, corners[p], MOST_PART_CORNERS));
    }
}

static void fit_instances(Arena *arena, Arena *scratch, Asset *asset)
{
    const AssetLevel *level = &asset->levels.items[0];
    for (const AssetSurface *mesh = level->surfaces.items, *past; mesh < level->surfaces.items + level->surfaces.count;
         mesh = past) {
        past = level_mesh_end(level, mesh);
        if (!asset_instance_at(asset, mesh->bone)) continue;
        Points3 corners = {0};
        for (const AssetSurface *surface = mesh; surface < past; surface++)
            for (int t = 0; t < surface->triangle_count; t++)
                add_triangle(scratch, &corners, surface, t);
        LIST_PUSH(arena, asset->colliders,
                  hull_collider(arena, scratch, asset->bones.items[mesh->bone].parent, corners, MOST_PART_CORNERS));
    }
}

void collision_build(Arena *arena, const Model *model, Asset *asset)
{
    Arena scratch = {0};
    asset->collision = (CollisionKind)model->collision;
    if (asset->collision == COLLISION_PARTS && !asset->parts.count && !asset->instances.count)
        asset->collision = COLLISION_CONVEX;
    if (asset->collision == COLLISION_PARTS)
        fit_parts(arena, &scratch, model, asset);
    else if (asset->collision != COLLISION_NONE)
        fit_whole(arena, &scratch, asset);
    if (asset->collision == COLLISION_PARTS) fit_instances(arena, &scratch, asset);
    arena_release(&scratch);
}
