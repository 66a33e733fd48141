#include "notation/decor.h"

#include <errno.h>

#include "base/files.h"
#include "base/maths.h"

enum { LARGEST_IMAGE_FILE = 256 << 20, MOST_COLUMNS = 256, MOST_ROWS = 64, MOST_REPEATS = 256 };
enum { MOST_AROUND = 1024, MOST_PIXELS = 16384 }; // with every repeat

typedef struct Resolver {
    Arena *arena;
    Findings *findings;
    Model *model;
    NameTable paths;
    LIST(Image) images; // numbered as the paths are
} Resolver;

static bool expect_image(Arena *arena, Findings *findings, const Model *model, Source source, const char *key,
                         const char *path)
{
    if (file_exists(project_path(arena, model->project, path))) return true;
    source_report(findings, RULE_E011, source, key, "give its path from the project's root, such as decals/logo.png",
                  "there is no image '%s'", path);
    return false;
}

Image decor_read_image(Arena *arena, Findings *findings, const Model *model, Source source, const char *key,
                       const char *path)
{
    if (!expect_image(arena, findings, model, source, key, path)) return (Image){0};
    Bytes file;
    Image image = {0};
    bool was_read = file_read(arena, project_path(arena, model->project, path), LARGEST_IMAGE_FILE, &file);
    const char *fault = was_read ? png_decode(arena, file, &image) : strerror(errno);
    if (!fault) return image;
    source_report(findings, RULE_E011, source, key, "save it as a PNG file", "cannot read '%s': %s", path, fault);
    return (Image){0};
}

static Image image_of(Resolver *work, Source source, const char *path)
{
    int index = name_table_add(work->arena, &work->paths, path);
    if (index == work->images.count)
        LIST_PUSH(work->arena, work->images,
                  decor_read_image(work->arena, work->findings, work->model, source, "image", path));
    return work->images.items[index];
}

static StrList rows_of_image(Arena *arena, Image image)
{
    bool has_clear = false;
    for (int i = 0; i < image.width * image.height; i++)
        has_clear |= image.pixels[4 * i + 3] < 128;
    StrList rows = {0};
    for (int y = 0; y < image.height; y++) {
        char *row = ARENA_ARRAY(arena, char, image.width + 1);
        for (int x = 0; x < image.width; x++) {
            const uint8_t *pixel = &image.pixels[4 * (y * image.width + x)];
            bool is_dark = 299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] < 128 * 1000;
            row[x] = (has_clear ? pixel[3] >= 128 : is_dark) ? '#' : '.';
        }
        LIST_PUSH(arena, rows, row);
    }
    return rows;
}

static float widest_radius(Box box, Vec3 centre, int axis)
{
    Vec3 reach = vec3_max(vec3_sub(box.max, centre), vec3_sub(centre, box.min));
    reach.axis[axis] = 0;
    return vec3_most(reach);
}

static void resolve_pixels(Resolver *work, const Part *part, Pattern *pattern)
{
    PatternPixels *pixels = &pattern->pixels;
    Image image = pixels->image ? image_of(work, pattern->source, pixels->image) : (Image){0};
    int rows = pixels->rows.count ? pixels->rows.count : image.height;
    pixels->columns = pixels->rows.count ? (int)strlen(pixels->rows.items[0]) : image.width;
    if (pixels->columns > MOST_COLUMNS || rows > MOST_ROWS) {
        source_report(work->findings, RULE_E003, pattern->source, NULL, "use a `texture` or a `decal` for it",
                      "a pixel pattern is at most %d x %d, not %d x %d", MOST_COLUMNS, MOST_ROWS, pixels->columns,
                      rows);
        return;
    }
    if (image.pixels) pixels->rows = rows_of_image(work->arena, image);
    Box box = part->box;
    if (pattern->frame == FRAME_PART) {
        box = shape_box(&part->shape);
        box = (Box){vec3_mul(box.min, part->scale), vec3_mul(box.max, part->scale)};
        if (part->shape.path.count) pixels->centre = box_centre(box);
    }
    if (!pixels->columns) return;
    float around = (float)(2 * PI) * widest_radius(box, pixels->centre, pattern->axis);
    if (!pixels->repeat)
        pixels->repeat = (int)clamp_float(roundf(around / (pattern->size * (float)pixels->columns)), 1, MOST_REPEATS);
    int columns = pixels->columns * pixels->repeat;
    if (columns > MOST_AROUND || columns * rows > MOST_PIXELS)
        source_report(work->findings, RULE_E003, pattern->source, NULL,
                      "raise `size`, lower `repeat`, or use a `texture`",
                      "%d x %d pixels around the part are too many to cut into it", columns, rows);
}

// A twin shares its part's patterns.
static void resolve_patterns(Resolver *work, const Part *part)
{
    static const Vec3 SHIFT = {{0.618f, 0.414f, 0.732f}}; // no two multiples of it nearly agree
    int earlier_dots = 0;
    for (int i = 0; !part->is_twin && i < part->patterns.count; i++) {
        Pattern *pattern = &part->patterns.items[i];
        if (!source_has(pattern->source, "seed")) pattern->seed = i;
        if (pattern->kind == PATTERN_PIXEL) resolve_pixels(work, part, pattern);
        if (pattern->kind != PATTERN_DOTS) continue;
        for (int axis = 0; !source_has(pattern->source, "offset") && axis < 3; axis++)
            pattern->offset.axis[axis] = pattern->size * fmodf((float)earlier_dots * SHIFT.axis[axis], 1);
        earlier_dots++;
    }
}

static void resolve_decal(Resolver *work, Part *part)
{
    Decal *decal = &part->decal;
    if (!expect_image(work->arena, work->findings, work->model, decal->source, "image", decal->image)) return;
    if (decal->texel > 0) {
        Image image = image_of(work, decal->source, decal->image);
        decal->size = (Vec2){decal->texel * (float)image.width, decal->texel * (float)image.height};
    }
    for (int i = 0; decal->per_copy && i < part->copies.count; i++)
        LIST_PUSH(work->arena, decal->places,
                  affine_multiply(part->copies.items[i], affine_invert_rigid(part->copies.items[0])));
}

static void resolve_tile(Resolver *work, Tiling *tiling)
{
    const Motif *motif = &tiling->motif;
    for (int i = 0; i < motif->images.count; i++)
        expect_image(work->arena, work->findings, work->model, motif->source, "images", motif->images.items[i]);
    if (tiling->image &&
        !expect_image(work->arena, work->findings, work->model, tiling->source, "image", tiling->image))
        return;
    if (tiling->texel == 0) return;
    int side = tiling->kind == TILE_MOTIF ? motif->pixels : tiling->pixels;
    Image image = {.width = side, .height = side};
    if (tiling->image) image = image_of(work, tiling->source, tiling->image);
    if (tiling->rows.count) image = (Image){.width = (int)strlen(tiling->rows.items[0]), .height = tiling->rows.count};
    tiling->size = (Vec2){tiling->texel * (float)image.width, tiling->texel * (float)image.height};
}

static void take_named_texture(Resolver *work, Part *part)
{
    StrList names = {0};
    for (int i = 0; i < work->model->textures.count; i++)
        LIST_PUSH(work->arena, names, work->model->textures.items[i].source.name);
    int found = str_list_find(names, part->texture.named);
    if (found >= 0)
        part->texture = work->model->textures.items[found];
    else if (!work->model->is_template)
        source_report(work->findings, RULE_E003, part->source, "texture",
                      names_advice(work->arena, names, part->texture.named, "add it under `textures`"),
                      "there is no texture '%.60s'", part->texture.named);
}

void decor_centre_texture(Part *part)
{
    Tiling *tiling = &part->texture;
    if (!source_has(tiling->source, "at")) tiling->at = box_centre(part->box);
    tiling->radius = widest_radius(part->box, box_centre(part->box), tiling->axis);
}

static void resolve_texture(Resolver *work, Part *part)
{
    Tiling *tiling = &part->texture;
    if (tiling->named)
        take_named_texture(work, part);
    else
        resolve_tile(work, tiling);
    decor_centre_texture(part);
    if (source_has(tiling->source, "at") && part->is_twin)
        tiling->at = vec3_reflect(tiling->at, part->mirror[0] ? 0 : part->mirror[1] ? 1 : 2);
    bool is_repeated = part->copies.count > 1 || part->fold[0] || part->fold[1] || part->fold[2];
    if (tiling->projection == PROJECT_CYLINDRICAL && is_repeated)
        source_report(work->findings, RULE_E003, part->source, "texture", "use `project: box`, or separate parts",
                      "a cylindrical texture wraps one shape, not an array or a plain mirror");
}

void decor_resolve(Arena *arena, Findings *findings, Model *model)
{
    Resolver work = {arena, findings, .model = model};
    for (int i = 0; i < model->textures.count; i++)
        resolve_tile(&work, &model->textures.items[i]);
    EACH_ITEM (part, model->parts) {
        resolve_patterns(&work, part);
        if (part->decal.image) resolve_decal(&work, part);
        if (part->texture.named || part->texture.kind != TILE_NONE) resolve_texture(&work, part);
    }
}
