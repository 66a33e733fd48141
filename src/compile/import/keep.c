// An asset's textures clamp and have no factor, so each paint gets the piece that it uses, tiled and tinted.
#include "compile/import/coloring.h"
#include "mesh/weld.h"

enum { MOST_TINTS = 64, MARGIN = 4, LONGEST_SIDE = 4096, ALL_PIXELS = 64 << 20 };

// Farthest-point clustering (Gonzalez 1985). Gives for each triangle the one whose tint stands for its own.
static int *cluster_tints(Arena *scratch, const Original *original)
{
    int count = original->triangle_count, *leaders = ARENA_ARRAY(scratch, int, count);
    Vec3 *labs = ARENA_RAW(scratch, Vec3, count);
    float *gaps = ARENA_RAW(scratch, float, count);
    for (int t = 0; t < count; t++) {
        Vec3 tint = original->faces[t].tint;
        labs[t] = t && vec3_equal(tint, original->faces[t - 1].tint) ? labs[t - 1] : oklab_from_linear(tint);
        gaps[t] = FLT_MAX;
    }
    for (int round = 0, leader = 0; round < MOST_TINTS && gaps[leader] > 1e-7f; round++) {
        int farthest = 0;
        for (int t = 0; t < count; t++) {
            float gap = vec3_distance2(labs[t], labs[leader]);
            if (gap < gaps[t]) leaders[t] = leader;
            gaps[t] = min_float(gaps[t], gap);
            if (gaps[t] > gaps[farthest]) farthest = t;
        }
        leader = farthest;
    }
    return leaders;
}

typedef struct PaintKey {
    int textured_material; // or GLTF_NONE
    Vec3 factor;           // the material's colour times the tint, or a flat face's glow
    Finish finish;
} PaintKey;

typedef struct PaintUse {
    PaintKey key;
    Box uvs; // z is unused
    Vec3 color_sum;
    float area;
} PaintUse;

// A run of a texture's columns or rows, and how many pixels it becomes.
typedef struct Span {
    double first, count;
    int pixels;
} Span;

static Span span_of(float low, float high, int size, int longest)
{
    double first = floor((double)low * size) - MARGIN, past = ceil((double)high * size) + MARGIN;
    if (low >= 0 && high <= 1) {
        first = fmax(first, 0);
        past = fmin(past, size);
    }
    return (Span){first, past - first, (int)fmin(past - first, longest)};
}

static int64_t span_texel(Span span, int pixel)
{
    return (int64_t)floor(span.first + (pixel + 0.5) * span.count / span.pixels);
}

static void cut_texture(Arena *arena, const Original *original, const PaintUse *use, int longest, ImportPaint *paint)
{
    int material = use->key.textured_material;
    Image whole = original->textures[material];
    Span across = span_of(use->uvs.min.x, use->uvs.max.x, whole.width, longest),
         down = span_of(use->uvs.min.y, use->uvs.max.y, whole.height, longest);
    paint->uv_start = (Vec2){(float)(across.first / whole.width), (float)(down.first / whole.height)};
    paint->uv_size = (Vec2){(float)(across.count / whole.width), (float)(down.count / whole.height)};
    paint->image = image_create(arena, across.pixels, down.pixels, 4);

    Color tinted[256];
    for (int byte = 0; byte < COUNT_OF(tinted); byte++)
        tinted[byte] = color_from_linear(vec3_scale(use->key.factor, original->linear[byte]));
    bool is_cut_out = use->key.finish == FINISH_CUT_OUT;
    uint8_t *pixel = paint->image.pixels;
    for (int y = 0; y < down.pixels; y++) {
        for (int x = 0; x < across.pixels; x++, pixel += 4) {
            const uint8_t *texel = original_texel(original, material, span_texel(across, x), span_texel(down, y));
            for (int c = 0; c < 3; c++)
                pixel[c] = color_channel(tinted[texel[c]], c);
            pixel[3] = is_cut_out && gltf_is_hole(&original->scene.materials[material], texel[3]) ? 0 : UINT8_MAX;
        }
    }
}

static PaintUse *survey_paints(Arena *scratch, const Original *original, const PaintKey *keys, const int *paints,
                               int count)
{
    PaintUse *uses = ARENA_RAW(scratch, PaintUse, count);
    for (int p = 0; p < count; p++)
        uses[p] = (PaintUse){.uvs = box_empty()};
    for (int t = 0; t < original->triangle_count; t++) {
        PaintUse *use = &uses[paints[t]];
        const Vec3 *corners = &original->corners[3 * t];
        float area = vec3_length(triangle_cross(corners[0], corners[1], corners[2])) + 1e-20f;
        use->key = keys[t];
        use->area += area;
        use->color_sum = vec3_add_scaled(use->color_sum, original->faces[t].color, area);
        for (const Vec2 *uv = &original->uvs[3 * t]; uv < &original->uvs[3 * t + 3]; uv++)
            use->uvs = box_include(use->uvs, vec3(uv->x, uv->y, 0));
    }
    return uses;
}

Coloring coloring_kept(Arena *arena, const Original *original)
{
    Arena scratch = {0};
    const int *leaders = cluster_tints(&scratch, original);
    PaintKey *keys = ARENA_RAW(&scratch, PaintKey, original->triangle_count);
    for (int t = 0; t < original->triangle_count; t++) {
        const OriginalFace *face = &original->faces[t];
        keys[t] = (PaintKey){
            face->is_textured ? face->material : GLTF_NONE,
            vec3_mul(original->scene.materials[face->material].color, original->faces[leaders[t]].tint), face->finish};
        if (face->finish == FINISH_GLOW && !face->is_textured) keys[t].factor = face->color;
    }
    int count, textured = 0;
    Coloring coloring = {.triangle_paints =
                             number_distinct(arena, keys, sizeof *keys, original->triangle_count, &count)};
    const PaintUse *uses = survey_paints(&scratch, original, keys, coloring.triangle_paints, count);
    for (int p = 0; p < count; p++)
        textured += uses[p].key.textured_material != GLTF_NONE;
    int longest = clamp_int((int)sqrtf((float)ALL_PIXELS / (float)max_int(textured, 1)), 1, LONGEST_SIDE);

    for (const PaintUse *use = uses; use < uses + count; use++) {
        bool is_flat = use->key.textured_material == GLTF_NONE;
        ImportPaint paint = {
            .color = {color_from_linear(is_flat ? use->key.factor : vec3_scale(use->color_sum, 1 / use->area)), ""},
            .finish = use->key.finish};
        if (!is_flat) cut_texture(arena, original, use, longest, &paint);
        LIST_PUSH(arena, coloring.paints, paint);
    }
    arena_release(&scratch);
    return coloring;
}
