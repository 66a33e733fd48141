#include "compile/paint/decal.h"

#include "asset/projection.h"

static const float LEAST_FACING = 0.25f;

typedef struct DecalPass {
    const Decal *decal;
    int axis; // of decal_coordinates
} DecalPass;

static Vec3 facing_of(const Decal *decal)
{
    return vec3_scale(vec3_axis(decal->facing.axis), (float)decal->facing.sign);
}

// Across, down and through the decal, each from 0 to 1 where it applies.
static Vec3 decal_coordinates(const Decal *decal, Vec3 point)
{
    Vec3 facing = facing_of(decal), offset = vec3_sub(point, decal->at);
    Vec2 uv = facing_uv(facing, offset, decal->size);
    return vec3(uv.x, uv.y, 0.5f + vec3_dot(offset, facing) / (2 * max_float(decal->size.x, decal->size.y)));
}

static int nearest_place(const Decal *decal, Vec3 point)
{
    int nearest = 0;
    float least = FLT_MAX;
    for (int i = 0; i < decal->places.count; i++) {
        float distance = vec3_distance2(point, affine_apply(decal->places.items[i], decal->at));
        if (distance < least) nearest = i;
        least = min_float(least, distance);
    }
    return nearest;
}

Affine decal_place(const Decal *decal, Vec3 point)
{
    return decal->places.count ? decal->places.items[nearest_place(decal, point)] : (Affine){.linear = mat3_identity()};
}

Vec2 decal_uv(const Decal *decal, Vec3 point)
{
    Vec3 coordinates = decal_coordinates(decal, point);
    return (Vec2){coordinates.x, coordinates.y};
}

Box decal_box(const Decal *decal)
{
    int through = decal->facing.axis;
    Vec3 half = vec3_all(decal->size.x / 2);
    half.axis[through == 1 ? 2 : 1] = decal->size.y / 2;
    half.axis[through] = max_float(decal->size.x, decal->size.y);
    return box_around(decal->at, half);
}

bool decal_faces(const Decal *decal, Vec3 normal)
{
    return vec3_dot(normal, facing_of(decal)) > LEAST_FACING;
}

static void classify(void *context, const Vec3 *points, int count, int *regions)
{
    const DecalPass *pass = context;
    const Decal *decal = pass->decal;
    for (int i = 0; i < count; i++) {
        int place = nearest_place(decal, points[i]);
        Vec3 point =
            decal->places.count ? affine_apply(affine_invert_rigid(decal->places.items[place]), points[i]) : points[i];
        float t = decal_coordinates(decal, point).axis[pass->axis];
        regions[i] = 3 * place + (t >= 0) + (t > 1);
    }
}

static void count_inside(void *context, Face *face, int region)
{
    (void)context;
    face->mark += region % 3 == 1;
}

void decal_cut(Mesh *mesh, Selection selection, const Decal *decal)
{
    for (int axis = 0; axis < 3; axis++)
        mesh_cut_regions(mesh, selection, (Regions){classify, count_inside, .context = &(DecalPass){decal, axis}});
    const IntList *triangles = &selection.triangles_by_part[selection.part];
    for (int i = 0; i < triangles->count; i++) {
        Face *face = &mesh->faces[triangles->items[i]];
        face->mark = face->mark == 3;
        if (!face->mark) continue;
        Mat3 turn = decal_place(decal, mesh_centroid(mesh, triangles->items[i])).linear;
        face->mark = decal_faces(decal, mat3_apply(mat3_transpose(turn), face->normal));
    }
}
