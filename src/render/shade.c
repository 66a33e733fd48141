// Looks up what each sample shows (its normal, colour and material), has it lit, and adds it to the film.
#include "asset/projection.h"
#include "base/random.h"
#include "base/system.h"
#include "render/shot.h"

static const float DARKENED_OUTLINE = 0.15f, WIRE_HALF_WIDTH = 0.4f, WIRE_SHADE = 0.12f;

// What stays the same across a triangle.
typedef struct Facet {
    int draw, triangle; // as in the frame
    bool is_outline, is_plain;
    const StageMaterial *material;
    const StageSurface *surface;
    SurfacePoint point;
    Vec3 normals[3];
    Vec3 albedo;  // tinted
    Vec3 heights; // in pixels, of each corner over the edge that faces it
    int texture_level;
} Facet;

// Normals turn by the inverse transpose, of which this is a positive multiple.
static Mat3 normal_matrix(Mat3 m)
{
    Mat3 cofactors = {{vec3_cross(m.row[1], m.row[2]), vec3_cross(m.row[2], m.row[0]), vec3_cross(m.row[0], m.row[1])}};
    float sign = vec3_dot(m.row[0], cofactors.row[0]) < 0 ? -1 : 1;
    for (int row = 0; row < 3; row++)
        cofactors.row[row] = vec3_scale(cofactors.row[row], sign);
    return cofactors;
}

static void measure_on_screen(const Shot *shot, const StageSurface *surface, Facet *facet)
{
    Vec3 pixels[3];
    for (int i = 0; i < 3; i++) {
        Vec3 world = affine_apply(facet->point.instance->transform, surface->positions[facet->point.corners[i]]);
        float w = max_float(vec3_dot(shot->projection.w, world) + shot->projection.w_offset, 1e-3f);
        pixels[i] = vec3_mul(affine_apply(shot->projection.xyz, world), vec3(1 / w, 1 / w, 0));
    }
    float area = fabsf(triangle_cross(pixels[0], pixels[1], pixels[2]).z) + 1e-12f;
    for (int i = 0; shot->stage->scene.wire && i < 3; i++)
        facet->heights.axis[i] = area / (vec3_distance(pixels[(i + 1) % 3], pixels[(i + 2) % 3]) + 1e-12f);
    const Sampler *sampler = facet->material->decal ? facet->material->decal : facet->material->normal_map;
    if (!sampler) return;

    Vec3 uvs[3];
    for (int i = 0; i < 3; i++) {
        Vec2 uv = surface->source->uvs[facet->point.corners[i]];
        uvs[i] = vec3(uv.x, uv.y, 0);
    }
    float uv_area = fabsf(triangle_cross(uvs[0], uvs[1], uvs[2]).z);
    facet->texture_level = sampler_level(sampler, uv_area / (area * (float)shot->frame.samples));
}

typedef struct Shading {
    const Shot *shot;
    LightKernel *light;
    Facet facet;
    Mat3 normal_matrix;
    Samples samples;
} Shading;

static void enter_facet(Shading *work, int draw_index, int triangle)
{
    const Scene *scene = &work->shot->stage->scene;
    const Draw *draw = &work->shot->stage->draws.items[draw_index];
    const StageSurface *surface = draw->surface;
    Facet *facet = &work->facet;
    if (facet->draw != draw_index) {
        if (facet->point.instance != draw->instance)
            work->normal_matrix = normal_matrix(draw->instance->transform.linear);
        facet->draw = draw_index;
        facet->is_outline = draw->is_outline;
        facet->material = &surface->material;
        facet->surface = surface;
        facet->is_plain = !surface->material.decal && !surface->material.color_map && !surface->colors &&
                          !scene->painter && !scene->wire;
        facet->albedo = vec3_mul(surface->material.albedo, draw->instance->tint);
        facet->point.instance = draw->instance;
        facet->point.surface = surface->source;
    }
    facet->triangle = triangle;
    facet->point.triangle = triangle & ~TRIANGLE_FROM_BEHIND;
    facet->point.corners = &surface->source->indices[3 * facet->point.triangle];
    for (int i = 0; i < 3; i++)
        facet->normals[i] = surface->normals[facet->point.corners[i]];
    if (scene->wire || surface->material.decal || surface->material.normal_map)
        measure_on_screen(work->shot, surface, facet);
}

static inline Vec3 blend(Vec3 a, Vec3 b, Vec3 c, Vec3 weights)
{
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a, weights.x), b, weights.y), c, weights.z);
}

static Texel read_texture(const Facet *facet, const Sampler *sampler)
{
    const SurfacePoint *point = &facet->point;
    Vec2 uv = {0};
    for (int i = 0; i < 3; i++) {
        Vec2 corner = point->surface->uvs[point->corners[i]];
        uv = (Vec2){uv.x + point->weights.axis[i] * corner.x, uv.y + point->weights.axis[i] * corner.y};
    }
    return sampler_read(sampler, facet->texture_level, uv);
}

static bool is_hole(const Facet *facet)
{
    const StageMaterial *material = facet->material;
    return material->source->is_cut_out && material->decal && read_texture(facet, material->decal)[3] < 127.5f;
}

static Vec3 mapped_normal(const Facet *facet, Vec3 normal)
{
    const Vec3 *tangents = facet->surface->tangents;
    const uint32_t *corners = facet->point.corners;
    Vec3 tangent = blend(tangents[corners[0]], tangents[corners[1]], tangents[corners[2]], facet->point.weights);
    Texel texel = read_texture(facet, facet->material->normal_map);
    Vec3 local = vec3_sub(vec3(texel[0], texel[1], texel[2]), vec3_all(127.5f));
    return blend(tangent, vec3_cross(normal, tangent), normal, vec3_scale(local, 1 / 127.5f));
}

static Vec3 mapped_color(const Stage *stage, const Facet *facet)
{
    Texel texel = read_texture(facet, facet->material->color_map);
    Vec3 color;
    for (int c = 0; c < 3; c++)
        color.axis[c] = stage->linear_of_byte[clamp_int((int)(texel[c] + 0.5f), 0, 255)];
    return color;
}

// The decal lies over the colour in sRGB, as it does in the exported texture.
static Vec3 over_own_color(const Stage *stage, const Facet *facet, Texel texel)
{
    Vec3 color;
    for (int c = 0; c < 3; c++) {
        float under = color_channel(facet->material->color, c);
        int byte = (int)(under + (texel[c] - under) * texel[3] / 255 + 0.5f);
        color.axis[c] = stage->linear_of_byte[clamp_int(byte, 0, 255)];
    }
    return color;
}

static Vec3 at_rest(const SurfacePoint *point, const Vec3 *values)
{
    return blend(values[point->corners[0]], values[point->corners[1]], values[point->corners[2]], point->weights);
}

static Vec3 decal_color(const Stage *stage, const Facet *facet)
{
    const AssetMaterial *material = facet->material->source;
    const Sampler *sampler = facet->material->decal;
    if (material->triplanar_size.x == 0) return over_own_color(stage, facet, read_texture(facet, sampler));

    const SurfacePoint *point = &facet->point;
    Affine to_tiles = facet->material->to_tiles;
    Vec3 offset = affine_apply(to_tiles, at_rest(point, point->surface->positions)), color = {0};
    Vec3 normal = vec3_unit(mat3_apply(normal_matrix(to_tiles.linear), at_rest(point, point->surface->normals)));
    Vec3 squares = vec3_mul(normal, normal);
    for (int axis = 0; axis < 3; axis++) {
        Vec2 uv = facing_uv(facing_along(axis, normal), offset, material->triplanar_size);
        float share = squares.axis[axis] * squares.axis[axis] / (vec3_length2(squares) + 1e-30f);
        color = vec3_add_scaled(color, over_own_color(stage, facet, sampler_read(sampler, facet->texture_level, uv)),
                                share);
    }
    return color;
}

// Random tilts on a lattice, blended smoothly.
static Vec3 grain_tilt(const Facet *facet)
{
    Vec3 at =
        vec3_scale(at_rest(&facet->point, facet->point.surface->positions), 1 / facet->material->source->grain_size);
    Vec3 tilt = {0};
    for (int corner = 0; corner < 8; corner++) {
        uint32_t bits = 0;
        float share = facet->material->grain;
        for (int axis = 0; axis < 3; axis++) {
            int is_far = corner >> axis & 1;
            float cell = floorf(at.axis[axis]), far = smoothstep(at.axis[axis] - cell);
            bits = random_hash(bits + (uint32_t)((int)clamp_float(cell, -1e9f, 1e9f) + is_far));
            share *= is_far ? far : 1 - far;
        }
        for (int axis = 0; axis < 3; axis++)
            tilt.axis[axis] += share * ((float)(bits >> 8 * axis & 255) / 255 - 0.5f);
    }
    return tilt;
}

static Vec3 varying_color(const Stage *stage, const Facet *facet)
{
    const Scene *scene = &stage->scene;
    const SurfacePoint *point = &facet->point;
    const Vec3 *colors = facet->surface->colors;
    const uint32_t *corners = point->corners;
    Vec3 color = facet->material->decal ? vec3_mul(decal_color(stage, facet), point->instance->tint) : facet->albedo;
    if (facet->material->color_map) color = vec3_mul(mapped_color(stage, facet), point->instance->tint);
    if (colors)
        color = vec3_mul(color, blend(colors[corners[0]], colors[corners[1]], colors[corners[2]], point->weights));
    if (scene->painter) color = scene->painter(scene->painter_context, point, color);
    if (!scene->wire) return color;
    float to_edge = vec3_least(vec3_mul(point->weights, facet->heights));
    return vec3_scale(color, WIRE_SHADE + (1 - WIRE_SHADE) * smoothstep(to_edge / (2 * WIRE_HALF_WIDTH)));
}

static void flush(Shading *work)
{
    Samples *samples = &work->samples;
    const Film *film = &work->shot->film;
    float share = 1 / (float)work->shot->frame.samples;
    work->light(work->shot, samples);
    for (int i = 0; i < samples->count; i++) {
        for (int c = 0; c < 3; c++)
            film->light[c][samples->pixel[i]] += samples->light[c][i];
        film->weight[samples->pixel[i]] += samples->weight[i];
        film->coverage[samples->pixel[i]] += share * samples->opacity[i];
    }
    samples->count = 0;
}

static inline void add_sample(Shading *work, int y, int column)
{
    const Stage *stage = work->shot->stage;
    const Frame *frame = &work->shot->frame;
    size_t at = (size_t)y * (size_t)frame->stride + (size_t)column;
    Facet *facet = &work->facet;
    if (frame->triangles[at] != facet->triangle || frame->draws[at] != facet->draw)
        enter_facet(work, frame->draws[at], frame->triangles[at]);

    float second = frame->weights[0][at], third = frame->weights[1][at];
    facet->point.weights = vec3(1 - second - third, second, third);
    if (facet->material->is_see_through && is_hole(facet)) return;
    Vec3 normal = blend(facet->normals[0], facet->normals[1], facet->normals[2], facet->point.weights);
    if (facet->material->normal_map) normal = mapped_normal(facet, normal);
    if (facet->material->grain > 0) normal = vec3_add(normal, grain_tilt(facet));
    normal = vec3_scale(mat3_apply(work->normal_matrix, normal), facet->triangle & TRIANGLE_FROM_BEHIND ? -1 : 1);
    Vec3 albedo = facet->is_plain ? facet->albedo : varying_color(stage, facet);
    if (facet->is_outline)
        albedo = stage->scene.look.outline_color.darken ? vec3_scale(albedo, DARKENED_OUTLINE) : stage->outline_color;

    Samples *samples = &work->samples;
    int i = samples->count++;
    samples->x[i] = frame->sample_x[column];
    samples->y[i] = frame->sample_y[column] + (float)y;
    samples->depth[i] = frame->depths[at];
    samples->pixel[i] = y * work->shot->film.stride + (int)frame->sample_x[column];
    for (int c = 0; c < 3; c++) {
        samples->normal[c][i] = normal.axis[c];
        samples->albedo[c][i] = albedo.axis[c] * (facet->is_outline ? 1 : facet->material->reflectance);
        samples->emission[c][i] = facet->material->emission.axis[c];
    }
    samples->roughness[i] = facet->material->roughness;
    samples->metallic[i] = facet->material->metallic;
    samples->opacity[i] = facet->material->opacity;
    samples->rim[i] = facet->material->rim;
    samples->lit[i] = !facet->is_outline && !stage->scene.unlit;
    if (samples->count == SAMPLE_CAPACITY) flush(work);
}

void shade_band(const Shot *shot, int band)
{
    const Frame *frame = &shot->frame;
    Shading work = {shot, SIMD_PICK(light_samples, system_vector_lanes()), .facet.draw = -1};
    for (int y = band * BAND_ROWS; y < min_int((band + 1) * BAND_ROWS, frame->height); y++) {
        size_t row = (size_t)y * (size_t)frame->stride;
        const float *depths = frame->depths + row, *opaque = shot->opaque_depths ? shot->opaque_depths + row : NULL;
        for (int column = 0; column < frame->width * frame->samples; column++)
            if (depths[column] < (opaque ? opaque[column] : NOTHING_DRAWN)) add_sample(&work, y, column);
    }
    flush(&work);
}
