#include "compile/paint/decal.h"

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
    Vec3 facing = facing_of(decal), up = decal->facing.axis == 1 ? vec3(0, 0, -facing.y) : vec3(0, 1, 0);
    Vec3 offset = vec3_sub(point, decal->at);
    return vec3(0.5f + vec3_dot(offset, vec3_cross(up, facing)) / decal->size.x,
                0.5f - vec3_dot(offset, up) / decal->size.y,
                0.5f + vec3_dot(offset, facing) / (2 * max_float(decal->size.x, decal->size.y)));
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
    for (int i = 0; i < count; i++) {
        float t = decal_coordinates(pass->decal, points[i]).axis[pass->axis];
        regions[i] = (t >= 0) + (t > 1);
    }
}

static void count_inside(void *context, Face *face, int region)
{
    (void)context;
    face->mark += region == 1;
}

void decal_cut(Mesh *mesh, Selection selection, const Decal *decal)
{
    for (int axis = 0; axis < 3; axis++)
        mesh_cut_regions(mesh, selection, (Regions){classify, count_inside, .context = &(DecalPass){decal, axis}});
    const IntList *triangles = &selection.triangles_by_part[selection.part];
    for (int i = 0; i < triangles->count; i++) {
        Face *face = &mesh->faces[triangles->items[i]];
        face->mark = face->mark == 3 && decal_faces(decal, face->normal);
    }
}
