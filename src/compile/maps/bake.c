// Each texel is carried along its normal onto the true surface, and sampled there four times.
#include "compile/maps/bake.h"

#include "base/system.h"
#include "compile/maps/texels.h"
#include "compile/paint/pattern.h"
#include "field/probe.h"

enum { SAMPLES = 4, MOST_STEPS = 4, TILES_PER_JOB = 8, ENCODING_STEPS = 4096 };

static const float SAMPLE_PLACES[SAMPLES][2] = {
    {-0.125f, -0.375f}, {0.375f, -0.125f}, {0.125f, 0.375f}, {-0.375f, 0.125f}};

// The colours of the model, or of one variant.
typedef struct Coloring {
    Vec3 *paints, *paints_lab;
    Vec3 *roots, *tips; // per relief layer
    Vec3 **patterns;    // per part and pattern
} Coloring;

typedef struct Bake {
    BakeInputs inputs;
    const Model *model;
    TexelMap map;
    float texel, reach; // metres; the second is how far the true surface may lie from the mesh
    int image_count;    // the normal map, then the colour maps
    Image *images;
    Coloring *colorings;
    uint8_t *filled;
    uint8_t encoded[ENCODING_STEPS + 1]; // sRGB, by the root of the linear value
    Arena *arenas;
    AssetMap *files;
    ReliefKernel *find_hits;
} Bake;

typedef struct TileWork {
    TileTexels tile;
    Vec3 normals[SAMPLES * TILE_TEXELS];
    Vec3 points[SAMPLES * TILE_TEXELS], gradients[SAMPLES * TILE_TEXELS];
    float distances[TILE_TEXELS], heights[TILE_TEXELS];
    int chosen[TILE_TEXELS];
    bool covered[SAMPLES * TILE_TEXELS];
    int top_patterns[SAMPLES * TILE_TEXELS]; // the mapped one that shows, or NO_PATTERN
    ReliefHit hits[SAMPLES * TILE_TEXELS];   // of the run being baked
    Arena scratch;
    IntList patches, edges;
} TileWork;

static int part_of(const TexelRun *run)
{
    return run->owner.surface->parts[run->owner.triangle];
}

static Vec3 sample_point(const TexelRun *run, Vec3 centre, int sample)
{
    return vec3_add_scaled(vec3_add_scaled(centre, run->step_u, SAMPLE_PLACES[sample][0]), run->step_v,
                           SAMPLE_PLACES[sample][1]);
}

// Newton's method along the mesh's normal, for the chosen texels.
static void find_heights(const Bake *bake, const FieldTree *tree, int count, TileWork *work)
{
    for (int step = 0; count && step < MOST_STEPS; step++) {
        for (int i = 0; i < count; i++) {
            const MapTexel *texel = &work->tile.texels[work->chosen[i]];
            work->points[i] = vec3_add_scaled(texel->position, texel->normal, work->heights[work->chosen[i]]);
        }
        field_probe(tree, work->points, count, (Probe){work->distances, .gradients = work->gradients}, NULL);
        int unsettled = 0;
        for (int i = 0; i < count; i++) {
            int t = work->chosen[i];
            float slope = max_float(vec3_dot(work->gradients[i], work->tile.texels[t].normal), 0.4f);
            work->heights[t] = clamp_float(work->heights[t] - work->distances[i] / slope, -bake->reach, bake->reach);
            if (fabsf(work->distances[i]) > bake->texel) work->chosen[unsettled++] = t;
        }
        count = unsettled;
    }
}

static void sample_tree(const Bake *bake, const FieldTree *tree, TileWork *work)
{
    const TileTexels *tile = &work->tile;
    int count = 0;
    for (const TexelRun *run = tile->runs; run < tile->runs + tile->run_count; run++)
        for (int t = run->first; bake->inputs.trees[part_of(run)] == tree && t < run->first + run->count; t++)
            work->chosen[count++] = t;
    find_heights(bake, tree, count, work);

    count = 0;
    for (const TexelRun *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        for (int t = run->first; bake->inputs.trees[part_of(run)] == tree && t < run->first + run->count;
             t++, count++) {
            work->chosen[count] = t;
            Vec3 centre = vec3_add_scaled(tile->texels[t].position, tile->texels[t].normal, work->heights[t]);
            for (int s = 0; s < SAMPLES; s++)
                work->points[SAMPLES * count + s] = sample_point(run, centre, s);
        }
    }
    field_probe(tree, work->points, SAMPLES * count, (Probe){.gradients = work->gradients}, NULL);
    for (int i = 0; i < SAMPLES * count; i++) {
        Vec3 *normal = &work->normals[SAMPLES * work->chosen[i / SAMPLES] + i % SAMPLES],
             found = vec3_unit(work->gradients[i]);
        // One that looks sideways or backwards belongs to the other side of a crease.
        *normal = vec3_lerp(*normal, found, smoothstep(5 * vec3_dot(found, *normal) - 1));
    }
}

static void sample_fields(const Bake *bake, TileWork *work)
{
    const TileTexels *tile = &work->tile;
    for (int t = 0; t < tile->texel_count; t++) {
        work->heights[t] = 0;
        for (int s = 0; s < SAMPLES; s++)
            work->normals[SAMPLES * t + s] = tile->texels[t].normal;
    }
    const FieldTree *done[TILE_TEXELS];
    for (int r = 0, done_count = 0; r < tile->run_count; r++) {
        const FieldTree *tree = bake->inputs.trees[part_of(&tile->runs[r])];
        int known = 0;
        while (known < done_count && done[known] != tree)
            known++;
        if (!tree || known < done_count) continue;
        done[done_count++] = tree;
        sample_tree(bake, tree, work);
    }
}

// An engine sums the blended tangent, bitangent and normal without making them square again; this undoes that.
static void write_normal(const Bake *bake, const MapTexel *texel, Vec3 normal)
{
    Vec3 t = texel->tangent, n = texel->normal, b = vec3_cross(n, t);
    Vec3 local = vec3(vec3_dot(normal, vec3_cross(b, n)), vec3_dot(normal, vec3_cross(n, t)),
                      vec3_dot(normal, vec3_cross(t, b)));
    local = vec3_unit_or(local, vec3(0, 0, 1));
    float strength = bake->model->normal_strength;
    local = vec3_unit(vec3(local.x * strength, local.y * strength, max_float(local.z, 0.05f)));
    for (int c = 0; c < 3; c++)
        bake->images[0].pixels[3 * texel->place + c] = (uint8_t)(127.5f * local.axis[c] + 128);
}

static Vec3 faded_color(const Coloring *coloring, const PaintMix *mix)
{
    if (mix->count == 1) return coloring->paints[mix->paints[0]];
    Vec3 lab = vec3_all(0);
    for (int k = 0; k < mix->count; k++)
        lab = vec3_add_scaled(lab, coloring->paints_lab[mix->paints[k]], mix->shares[k]);
    return oklab_to_linear(lab);
}

static Vec3 coated_color(const Bake *bake, const Coloring *coloring, Vec3 bare, ReliefHit hit)
{
    if (!hit.patch) return vec3_scale(bare, hit.light);
    int layer = hit.patch->layer;
    if (bake->model->relief.items[layer].color.name)
        bare = vec3_lerp(coloring->roots[layer], coloring->tips[layer], smoothstep(1.5f * hit.progress - 0.5f));
    return vec3_scale(bare, hit.light * hit.patch->tone);
}

static void bake_texel(const Bake *bake, const TileWork *work, const TexelRun *run, int t)
{
    const MapTexel *texel = &work->tile.texels[t];
    const LevelMaps *level = bake->inputs.level;
    const ReliefHit *hits = &work->hits[SAMPLES * (t - run->first)];
    Vec3 normal = vec3_all(0);
    for (int s = 0; s < SAMPLES; s++)
        normal = vec3_sub(vec3_add(normal, work->normals[SAMPLES * t + s]), hits[s].slope);
    write_normal(bake, texel, normal);
    bake->filled[texel->place] = 1;
    if (bake->image_count == 1) return;

    PaintMix mix = fades_at(&level->fades, work->edges, run->owner.surface->material, texel->position);
    float shade = shade_factor(&bake->inputs.shade, vec3_unit(normal).y, texel->occlusion);
    for (int i = 1; i < bake->image_count; i++) {
        const Coloring *coloring = &bake->colorings[i - 1];
        Vec3 bare = faded_color(coloring, &mix), sum = vec3_all(0);
        for (int s = 0; s < SAMPLES; s++) {
            int pattern = work->top_patterns[SAMPLES * t + s];
            Vec3 color = pattern == NO_PATTERN ? bare : coloring->patterns[part_of(run)][pattern];
            sum = vec3_add(sum, coated_color(bake, coloring, color, hits[s]));
        }
        for (int c = 0; c < 3; c++)
            bake->images[i].pixels[3 * texel->place + c] =
                bake->encoded[(int)(ENCODING_STEPS * sqrtf(clamp_float(sum.axis[c] * shade / SAMPLES, 0, 1)) + 0.5f)];
    }
}

// The walls of a painted cut, and what lies under a cover, belong to a part without wearing its patterns.
static bool wears_own_color(const Model *model, const Part *part, Paint paint)
{
    Color color = paint_color(model, paint).value;
    for (int i = 0; i < part->patterns.count; i++)
        if (part->patterns.items[i].color.value == color) return !paint.under;
    return part->color.value == color && !paint.under;
}

static void find_top_patterns(const Bake *bake, TileWork *work, const TexelRun *run, Paint paint)
{
    const Part *part = &bake->model->parts.items[part_of(run)];
    int count = SAMPLES * run->count, *tops = &work->top_patterns[SAMPLES * run->first], lowest = 0;
    for (int i = 0; i < count; i++)
        tops[i] = NO_PATTERN;
    while (lowest < part->patterns.count && part->patterns.items[lowest].paint != PAINT_MAP)
        lowest++;
    if (lowest == part->patterns.count || !wears_own_color(bake->model, part, paint)) return;

    for (int i = 0; i < count; i++) {
        int t = run->first + i / SAMPLES;
        const MapTexel *texel = &work->tile.texels[t];
        work->points[i] =
            sample_point(run, vec3_add_scaled(texel->position, texel->normal, work->heights[t]), i % SAMPLES);
    }
    for (int p = lowest; p < part->patterns.count; p++) {
        const Pattern *pattern = &part->patterns.items[p];
        pattern_covers_points(part, pattern, work->points, count, work->covered);
        for (int i = 0; i < count; i++)
            if (work->covered[i]) tops[i] = pattern->paint == PAINT_MAP ? p : NO_PATTERN;
    }
}

static void find_relief(const Bake *bake, TileWork *work, const TexelRun *run)
{
    for (int i = 0; i < SAMPLES * run->count; i++) {
        if (work->patches.count)
            work->points[i] = sample_point(run, work->tile.texels[run->first + i / SAMPLES].position, i % SAMPLES);
        else
            work->hits[i] = (ReliefHit){.light = 1};
    }
    if (work->patches.count)
        bake->find_hits(&bake->inputs.level->relief, work->patches, work->points, SAMPLES * run->count, 2 * bake->texel,
                        work->hits);
}

static void bake_run(const Bake *bake, TileWork *work, const TexelRun *run)
{
    const Mapping *mapping = bake->inputs.mapping;
    const LevelMaps *level = bake->inputs.level;
    int part = part_of(run), piece = mapping->plan->parts[part].piece, paint = run->owner.surface->material;
    work->patches.count = 0;
    if (relief_coats(bake->model, mapping->plan, part, mapping->painting->paints.items[paint]))
        relief_gather(&work->scratch, &level->relief, piece, run->box, work->tile.texels[run->first].normal,
                      &work->patches);
    find_relief(bake, work, run);
    fades_gather(&work->scratch, &level->fades, paint, piece, run->box, &work->edges);
    find_top_patterns(bake, work, run, mapping->painting->paints.items[paint]);
    for (int t = run->first; t < run->first + run->count; t++)
        bake_texel(bake, work, run, t);
}

static void bake_tiles(void *context, int begin, int end)
{
    const Bake *bake = context;
    Arena arena = {0};
    TileWork *work = ARENA_RAW(&arena, TileWork, 1);
    work->scratch = (Arena){0};
    work->patches = work->edges = (IntList){0};
    for (int tile = begin; tile < end; tile++) {
        texel_map_tile(&bake->map, tile, &work->tile);
        sample_fields(bake, work);
        for (int r = 0; r < work->tile.run_count; r++)
            bake_run(bake, work, &work->tile.runs[r]);
    }
    arena_release(&work->scratch);
    arena_release(&arena);
}

static Coloring coloring_of(Arena *arena, const Mapping *mapping, const Variant *variant)
{
    const Model *model = mapping->model;
    int paints = mapping->painting->paints.count, layers = model->relief.count;
    Coloring coloring = {ARENA_RAW(arena, Vec3, paints), ARENA_RAW(arena, Vec3, paints), ARENA_RAW(arena, Vec3, layers),
                         ARENA_RAW(arena, Vec3, layers), ARENA_RAW(arena, Vec3 *, model->parts.count)};
    for (int p = 0; p < model->parts.count; p++) {
        const Part *part = &model->parts.items[p];
        coloring.patterns[p] = ARENA_RAW(arena, Vec3, part->patterns.count);
        for (int i = 0; i < part->patterns.count; i++)
            coloring.patterns[p][i] = color_linear(variant_color(variant, part->patterns.items[i].color.value));
    }
    for (int i = 0; i < paints; i++) {
        coloring.paints[i] =
            color_linear(variant_color(variant, paint_color(model, mapping->painting->paints.items[i]).value));
        coloring.paints_lab[i] = oklab_from_linear(coloring.paints[i]);
    }
    for (int i = 0; i < layers; i++) {
        const ReliefLayer *layer = &model->relief.items[i];
        coloring.roots[i] = color_linear(variant_color(variant, layer->color.value));
        coloring.tips[i] =
            layer->color_to.name ? color_linear(variant_color(variant, layer->color_to.value)) : coloring.roots[i];
    }
    return coloring;
}

static Image plain_image(Arena *arena, int size, Color color)
{
    Image image = {size, size, 3, ARENA_RAW(arena, uint8_t, 3 * size * size)};
    for (int i = 0; i < 3 * size; i++)
        image.pixels[i] = color_channel(color, i % 3);
    for (int y = 1; y < size; y++)
        memcpy(&image.pixels[3 * size * y], image.pixels, 3 * (size_t)size);
    return image;
}

static void encode_image(void *context, int index)
{
    const Bake *bake = context;
    Bytes png = png_encode(&bake->arenas[index], bake->images[index]);
    bake->files[index] = (AssetMap){(int)png.size, png.data};
}

static float surface_reach(const Model *model)
{
    float reach = 2 * model->cell + 0.01f * vec3_most(box_size(model->box));
    for (int i = 0; i < model->relief.count; i++)
        reach = max_float(reach, 1.5f * model->relief.items[i].lift);
    return reach;
}

void bake_level(Arena *arena, BakeInputs inputs, AssetLevel *level)
{
    Arena scratch = {0};
    const Model *model = inputs.mapping->model;
    JobPool *pool = inputs.mapping->workers.pool;
    int size = level->maps.size;
    int count = 1 + (mapping_has_colors(inputs.mapping) ? 1 + model->variants.count : 0);
    Bake bake = {inputs,
                 model,
                 texel_map_create(&scratch, level),
                 level->maps.texel,
                 surface_reach(model),
                 count,
                 ARENA_RAW(&scratch, Image, count),
                 ARENA_RAW(&scratch, Coloring, count),
                 ARENA_ARRAY(&scratch, uint8_t, size * size),
                 .arenas = ARENA_ARRAY(&scratch, Arena, count),
                 ARENA_RAW(&scratch, AssetMap, count),
                 SIMD_PICK(relief_hits, system_vector_lanes())};
    for (int i = 0; i <= ENCODING_STEPS; i++)
        bake.encoded[i] = (uint8_t)(255 * linear_to_srgb((float)(i * i) / (ENCODING_STEPS * ENCODING_STEPS)) + 0.5f);
    bake.images[0] = plain_image(&scratch, size, 0x8080ff);
    for (int i = 1; i < count; i++) {
        bake.colorings[i - 1] = coloring_of(&scratch, inputs.mapping, i > 1 ? &model->variants.items[i - 2] : NULL);
        bake.images[i] = plain_image(&scratch, size, color_from_linear(bake.colorings[i - 1].paints[0]));
    }
    jobs_run_ranges(pool, bake.map.tiles_a_side * bake.map.tiles_a_side, TILES_PER_JOB, bake_tiles, &bake);
    texel_images_spread(bake.images, count, bake.filled, pool);

    progress_stage(inputs.mapping->workers.progress, "encode");
    jobs_run(pool, count, encode_image, &bake);
    for (int i = 0; i < count; i++) {
        AssetMap file = {bake.files[i].bytes, ARENA_COPY(arena, bake.files[i].png, bake.files[i].bytes)};
        *(i ? LIST_ADD(arena, level->maps.colors) : &level->maps.normal) = file;
        arena_release(&bake.arenas[i]);
    }
    for (int i = 0; i < model->relief.count; i++)
        LIST_PUSH(arena, level->maps.patch_counts, inputs.level->relief.layer_counts[i]);
    arena_release(&scratch);
}
