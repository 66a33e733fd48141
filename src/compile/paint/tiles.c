#include "compile/paint/tiles.h"

#include "asset/projection.h"
#include "base/maths.h"
#include "compile/paint/decal.h"

static const float LEAST_CAP_FACING = 0.8f;

float turns_around(int axis, Vec3 offset)
{
    return (float)(maths_atan2(offset.axis[(axis + 2) % 3], offset.axis[(axis + 1) % 3]) / (2 * PI));
}

static bool wraps(const Tiling *tiling, Vec3 normal)
{
    return tiling->projection == PROJECT_CYLINDRICAL && fabsf(vec3_unit(normal).axis[tiling->axis]) < LEAST_CAP_FACING;
}

static float tiles_around(const Tiling *tiling)
{
    return (float)(2 * PI) * tiling->radius / tiling->size.x;
}

Vec2 tiling_uv(const Tiling *tiling, Vec3 point, Vec3 normal)
{
    Vec3 offset = vec3_sub(point, tiling->at), lean = vec3_abs(normal);
    if (wraps(tiling, normal))
        return (Vec2){0.5f + turns_around(tiling->axis, offset) * tiles_around(tiling),
                      -offset.axis[tiling->axis] / tiling->size.y};
    // Rounding must not decide the axis of a face at 45 degrees, or its two triangles could differ.
    float most = 0.999f * vec3_most(lean);
    return facing_uv(facing_along(lean.z >= most ? 2 : lean.x >= most ? 0 : 1, normal), offset, tiling->size);
}

static void map_texture(const Tiling *tiling, const Vec3 corners[3], Vec3 centroid, Vec2 uvs[3])
{
    Vec3 normal = triangle_cross(corners[0], corners[1], corners[2]);
    float middle = tiling_uv(tiling, centroid, normal).x, around = tiles_around(tiling);
    for (int i = 0; i < 3; i++) {
        uvs[i] = tiling_uv(tiling, corners[i], normal);
        if (wraps(tiling, normal)) uvs[i].x += around * roundf((middle - uvs[i].x) / around); // across the seam
    }
}

Vec2 *image_uvs(Arena *arena, const Model *model, const Painting *painting, const Mesh *mesh)
{
    Vec2 *uvs = NULL;
    for (int t = 0; t < mesh->triangle_count; t++) {
        Paint paint = painting->paints.items[painting->labels.items[mesh->faces[t].label].paint];
        if (!paint_has_image(model, paint)) continue;
        if (!uvs) uvs = ARENA_ARRAY(arena, Vec2, 3 * mesh->triangle_count);
        Vec3 corners[3], centroid = mesh_centroid(mesh, t);
        for (int i = 0; i < 3; i++)
            corners[i] = corner_position(mesh, 3 * t + i);
        if (!paint.has_decal) {
            // Parts that share a paint each lay its texture from their own centre.
            const Tiling *own = &model->parts.items[mesh->faces[t].part].texture;
            map_texture(own->kind != TILE_NONE ? own : paint_texture(model, paint), corners, centroid, &uvs[3 * t]);
            continue;
        }
        const Decal *decal = &model->parts.items[paint.part].decal;
        Affine to_written = affine_invert_rigid(decal_place(decal, centroid));
        for (int i = 0; i < 3; i++)
            uvs[3 * t + i] = decal_uv(decal, affine_apply(to_written, corners[i]));
    }
    return uvs;
}
