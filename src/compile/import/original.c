#include "compile/import/original.h"

#include "base/color.h"

enum { MOST_TRIANGLES = 8000000, LEAST_VISIBLE_ALPHA = 64 };

const char *const FINISH_PRESETS[] = {"default", "metal", "glow", "clear", "default"};

static int wrap(int64_t at, int size, int mode)
{
    if (at >= 0 && at < size) return (int)at;
    if (mode == GLTF_CLAMP) return at < 0 ? 0 : size - 1;
    int period = mode == GLTF_MIRRORED_REPEAT ? 2 * size : size, place = (int)((at % period + period) % period);
    return place < size ? place : period - 1 - place;
}

static const uint8_t *wrapped_texel(const Image *image, const int modes[2], int64_t x, int64_t y)
{
    size_t row = (size_t)wrap(y, image->height, modes[1]);
    return &image->pixels[4 * (row * (size_t)image->width + (size_t)wrap(x, image->width, modes[0]))];
}

const uint8_t *original_texel(const Original *original, int material, int64_t x, int64_t y)
{
    return wrapped_texel(&original->textures[material], original->scene.materials[material].texture.wrap, x, y);
}

static const uint8_t *image_at(const Image *image, const int modes[2], Vec2 uv)
{
    return wrapped_texel(image, modes, (int64_t)floorf(uv.x * (float)image->width),
                         (int64_t)floorf(uv.y * (float)image->height));
}

static const uint8_t *texel_at(const Original *original, int material, Vec2 uv)
{
    return image_at(&original->textures[material], original->scene.materials[material].texture.wrap, uv);
}

static Vec3 tinted(const Original *original, const OriginalFace *face, Vec3 color)
{
    color = vec3_mul(vec3_mul(color, face->tint), original->scene.materials[face->material].color);
    return vec3_min(vec3_max(color, vec3_all(0)), vec3_all(1));
}

static Vec3 texel_color(const Original *original, const OriginalFace *face, const uint8_t *texel)
{
    return tinted(original, face,
                  vec3(original->linear[texel[0]], original->linear[texel[1]], original->linear[texel[2]]));
}

Vec3 original_color_at(const Original *original, int triangle, Vec2 uv)
{
    const OriginalFace *face = &original->faces[triangle];
    return texel_color(original, face, texel_at(original, face->material, uv));
}

// The sample that is nearest to all the others. A mean would make a colour that is nowhere on the face.
static Vec3 typical_color(const Original *original, int triangle)
{
    static const float PLACES[][2] = {{1 / 3.f, 1 / 3.f}, {0.14f, 0.14f}, {0.72f, 0.14f}, {0.14f, 0.72f},
                                      {0.44f, 0.12f},     {0.12f, 0.44f}, {0.44f, 0.44f}};
    const OriginalFace *face = &original->faces[triangle];
    const Vec2 *uv = &original->uvs[3 * triangle];
    bool is_opaque = original->scene.materials[face->material].alpha_mode == GLTF_OPAQUE;
    Vec3 samples[COUNT_OF(PLACES)], best = vec3_all(0);
    int count = 0;
    for (int i = 0; i < COUNT_OF(PLACES); i++) {
        float b = PLACES[i][0], c = PLACES[i][1], a = 1 - b - c;
        Vec2 at = {a * uv[0].x + b * uv[1].x + c * uv[2].x, a * uv[0].y + b * uv[1].y + c * uv[2].y};
        const uint8_t *texel = texel_at(original, face->material, at);
        best = samples[count] = texel_color(original, face, texel);
        count += is_opaque || texel[3] >= LEAST_VISIBLE_ALPHA;
    }
    float least = FLT_MAX;
    for (int i = 0; i < count; i++) {
        float sum = 0;
        for (int k = 0; k < count; k++)
            sum += vec3_distance(samples[i], samples[k]);
        if (sum < least) best = samples[i];
        least = min_float(least, sum);
    }
    return best;
}

// The light that a face gives all over. A spot in its glow texture is not enough.
static Vec3 face_glow(const Original *original, int triangle)
{
    int index = original->faces[triangle].material;
    const GltfMaterial *material = &original->scene.materials[index];
    if (material->emissive_texture.image == GLTF_NONE) return material->emissive;
    if (!original->glows[index].pixels) return vec3_all(0);
    const Vec2 *uv = &original->uvs[3 * triangle];
    Vec3 least = vec3_all(1);
    for (int k = 0; k < 3; k++) {
        Vec2 at = {(uv[0].x + uv[1].x + uv[2].x + 3 * uv[k].x) / 6, (uv[0].y + uv[1].y + uv[2].y + 3 * uv[k].y) / 6};
        const uint8_t *texel = image_at(&original->glows[index], material->emissive_texture.wrap, at);
        least =
            vec3_min(least, vec3(original->linear[texel[0]], original->linear[texel[1]], original->linear[texel[2]]));
    }
    return vec3_mul(least, material->emissive);
}

// glTF's default is fully metallic and fully rough, and many kits leave it so on wood and leaves.
static bool is_metal(const GltfMaterial *material)
{
    return material->metallic > 0.5f && material->roughness < 0.8f && !material->has_metallic_texture;
}

static bool has_holes(const Original *original, int triangle)
{
    enum { STEPS = 12 };
    const OriginalFace *face = &original->faces[triangle];
    const GltfMaterial *material = &original->scene.materials[face->material];
    if (!face->is_textured || material->alpha_mode == GLTF_OPAQUE) return false;
    const Vec2 *uv = &original->uvs[3 * triangle];
    for (int i = 0; i < STEPS; i++) {
        for (int k = 0; i + k < STEPS; k++) {
            float b = ((float)i + 1 / 3.f) / STEPS, c = ((float)k + 1 / 3.f) / STEPS, a = 1 - b - c;
            Vec2 at = {a * uv[0].x + b * uv[1].x + c * uv[2].x, a * uv[0].y + b * uv[1].y + c * uv[2].y};
            if (gltf_is_hole(material, texel_at(original, face->material, at)[3])) return true;
        }
    }
    return false;
}

static void choose_finish(const Original *original, int triangle)
{
    static const float LEAST_GLOW = 0.1f, MOST_CLEAR_ALPHA = 0.9f;
    OriginalFace *face = &original->faces[triangle];
    const GltfMaterial *material = &original->scene.materials[face->material];
    Vec3 glow = vec3_min(vec3_max(face_glow(original, triangle), vec3_all(0)), vec3_all(1e6f));
    if ((material->alpha_mode == GLTF_BLEND && material->alpha <= MOST_CLEAR_ALPHA) || material->transmission >= 0.5f) {
        face->finish = FINISH_CLEAR;
    } else if (has_holes(original, triangle)) {
        face->finish = FINISH_CUT_OUT;
    } else if (vec3_most(glow) >= max_float(LEAST_GLOW, vec3_most(face->color) / 2)) {
        face->finish = FINISH_GLOW;
        face->color = vec3_scale(glow, 1 / max_float(vec3_most(glow), 1));
    } else if (is_metal(material)) {
        face->finish = FINISH_METAL;
    }
}

static void add_triangle(Original *original, const GltfSurface *surface, const uint32_t *vertices)
{
    int t = original->triangle_count++;
    OriginalFace *face = &original->faces[t];
    *face = (OriginalFace){surface->node, surface->material, .is_textured = surface->uvs != NULL,
                           .tint = vec3_all(!surface->colors)};
    const Vec3 *positions = surface->positions;
    Vec3 flat = vec3_unit_or(triangle_cross(positions[vertices[0]], positions[vertices[1]], positions[vertices[2]]),
                             vec3(0, 1, 0));
    for (int k = 0; k < 3; k++) {
        uint32_t v = vertices[k];
        original->corners[3 * t + k] = positions[v];
        original->normals[3 * t + k] =
            surface->normals && !vec3_is_zero(surface->normals[v]) ? surface->normals[v] : flat;
        original->uvs[3 * t + k] = surface->uvs ? surface->uvs[v] : (Vec2){0};
        original->bounds = box_include(original->bounds, positions[v]);
        for (int c = 0; surface->colors && c < 3; c++)
            face->tint.axis[c] += surface->colors[4 * v + (uint32_t)c] / 3;
    }
    face->color = face->is_textured ? typical_color(original, t) : tinted(original, face, vec3_all(1));
    choose_finish(original, t);
}

static bool is_invisible(const GltfMaterial *material)
{
    return material->alpha_mode == GLTF_MASK ? material->alpha < material->alpha_cutoff
                                             : material->alpha_mode == GLTF_BLEND && material->alpha <= 0;
}

// Faces have only the base colour's UVs.
static bool glow_follows_base(const GltfMaterial *material)
{
    const GltfTexture *base = &material->texture, *glow = &material->emissive_texture;
    bool follows = base->image != GLTF_NONE && glow->image != GLTF_NONE && base->uv_set == glow->uv_set;
    for (int i = 0; i < 6; i++)
        follows &= base->transform[i / 3][i % 3] == glow->transform[i / 3][i % 3];
    return follows && !vec3_is_zero(material->emissive);
}

static bool read_triangles(Arena *arena, GltfFile *file, GltfSurfaces surfaces, Original *original)
{
    size_t total = 0;
    for (int s = 0; s < surfaces.count; s++)
        total += (size_t)surfaces.items[s].triangle_count;
    if (total > MOST_TRIANGLES)
        return gltf_fail(file, "it has %zu triangles, and the limit is %d", total, MOST_TRIANGLES);
    original->corners = ARENA_RAW(arena, Vec3, 3 * total);
    original->normals = ARENA_RAW(arena, Vec3, 3 * total);
    original->uvs = ARENA_RAW(arena, Vec2, 3 * total);
    original->faces = ARENA_RAW(arena, OriginalFace, total);
    original->textures = ARENA_ARRAY(arena, Image, original->scene.material_count);
    original->glows = ARENA_ARRAY(arena, Image, original->scene.material_count);
    bool *is_used = ARENA_ARRAY(arena, bool, original->scene.material_count);

    for (const GltfSurface *surface = surfaces.items; surface < surfaces.items + surfaces.count; surface++) {
        const GltfMaterial *material = &original->scene.materials[surface->material];
        if (is_invisible(material)) continue;
        if (material->texture.image != GLTF_NONE)
            original->textures[surface->material] = gltf_image(file, material->texture.image);
        if (glow_follows_base(material))
            original->glows[surface->material] = gltf_image(file, material->emissive_texture.image);
        if (file->error) return false;
        original->surface_count++;
        original->material_count += !is_used[surface->material];
        is_used[surface->material] = true;
        for (int t = 0; t < surface->triangle_count; t++)
            add_triangle(original, surface, &surface->indices[3 * t]);
    }
    return original->triangle_count || gltf_fail(file, "its scene shows no triangles");
}

const char *original_read(Arena *arena, const char *path, const char *spare_folder, Original *original)
{
    *original = (Original){.bounds = box_empty()};
    for (int byte = 0; byte < COUNT_OF(original->linear); byte++)
        original->linear[byte] = srgb_to_linear((float)byte / 255);
    GltfFile file;
    GltfSurfaces surfaces;
    bool opened = gltf_open(arena, path, &file);
    file.spare_folder = spare_folder;
    if (opened && gltf_read_scene(&file, &original->scene) && gltf_read_surfaces(&file, &original->scene, &surfaces))
        read_triangles(arena, &file, surfaces, original);
    gltf_close(&file);
    return file.error;
}

const char *original_place(Original *original, Vec3 degrees, float height, float scale, Affine *placement)
{
    int count = 3 * original->triangle_count;
    Affine place = {.linear = mat3_euler(degrees)};
    Box turned = box_empty();
    for (int c = 0; c < count; c++) {
        original->normals[c] = mat3_apply(place.linear, original->normals[c]);
        turned = box_include(turned, mat3_apply(place.linear, original->corners[c]));
    }
    Vec3 size = box_size(turned);
    if (height > 0 && size.y <= 1e-6f * vec3_most(size)) return "it is flat, so no height can be given to it";
    if (height > 0) scale = height / size.y;
    float farthest = scale * max_float(vec3_most(vec3_abs(turned.min)), vec3_most(vec3_abs(turned.max)));
    if (!(farthest < 1e7f) || scale * vec3_most(size) < 1e-6f)
        return "at that size it is too large or too small to build";

    original->bounds = box_empty();
    for (int c = 0; c < count; c++) {
        Vec3 point = mat3_apply(place.linear, original->corners[c]);
        original->corners[c] = vec3_scale(vec3(point.x, point.y - turned.min.y, point.z), scale);
        original->bounds = box_include(original->bounds, original->corners[c]);
    }
    for (int row = 0; row < 3; row++)
        place.linear.row[row] = vec3_scale(place.linear.row[row], scale);
    place.move.y = -scale * turned.min.y;
    if (placement) *placement = place;
    return NULL;
}
