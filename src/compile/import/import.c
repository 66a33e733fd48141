#include "compile/import/import.h"

#include "base/files.h"
#include "compile/import/seams.h"
#include "compile/import/simplify.h"
#include "compile/materials.h"
#include "compile/occlusion.h"
#include "external/blender.h"
#include "mesh/measure.h"
#include "mesh/normals.h"
#include "mesh/weld.h"

// Corners that are equal in every byte share a vertex.
typedef struct Corner {
    Vec3 position, normal;
    Vec2 uv; // as in the file
} Corner;

typedef LIST(Corner) Corners;

static AssetSurface surface_of(Arena *arena, Arena *scratch, Corners corners, const ImportPaint *paint)
{
    AssetSurface surface = {.triangle_count = corners.count / 3};
    const int *numbers = number_distinct(scratch, corners.items, sizeof(Corner), corners.count, &surface.vertex_count);
    surface.positions = ARENA_RAW(arena, Vec3, surface.vertex_count);
    surface.normals = ARENA_RAW(arena, Vec3, surface.vertex_count);
    surface.uvs = paint->image.pixels ? ARENA_RAW(arena, Vec2, surface.vertex_count) : NULL;
    surface.indices = ARENA_RAW(arena, uint32_t, corners.count);
    for (int c = 0; c < corners.count; c++) {
        const Corner *corner = &corners.items[c];
        int v = numbers[c];
        surface.indices[c] = (uint32_t)v;
        surface.positions[v] = corner->position;
        surface.normals[v] = corner->normal;
        if (surface.uvs)
            surface.uvs[v] = (Vec2){(corner->uv.x - paint->uv_start.x) / paint->uv_size.x,
                                    (corner->uv.y - paint->uv_start.y) / paint->uv_size.y};
    }
    return surface;
}

// `corners` has a list for each paint.
static void add_level(Arena *arena, const Coloring *coloring, const Corners *corners, AssetLevel level, Asset *asset)
{
    Arena scratch = {0};
    for (int p = 0; p < coloring->paints.count; p++) {
        if (!corners[p].count) continue;
        AssetSurface surface = surface_of(arena, &scratch, corners[p], &coloring->paints.items[p]);
        surface.material = p;
        for (int v = 0; level.number == 0 && v < surface.vertex_count; v++)
            asset->bounds = box_include(asset->bounds, surface.positions[v]);
        level.triangle_count += surface.triangle_count;
        LIST_PUSH(arena, level.surfaces, surface);
    }
    LIST_PUSH(arena, asset->levels, level);
    arena_release(&scratch);
}

static void add_materials(Arena *arena, const Coloring *coloring, const Style *style, Asset *asset)
{
    for (const ImportPaint *paint = coloring->paints.items; paint < coloring->paints.items + coloring->paints.count;
         paint++) {
        const Preset *preset = style_preset(style, FINISH_PRESETS[paint->finish]);
        AssetMaterial material = material_of_preset(preset ? preset : style_preset(style, "default"), paint->color);
        material.is_cut_out = paint->finish == FINISH_CUT_OUT;
        if (paint->image.pixels) material.decal = asset->images.count;
        LIST_PUSH(arena, asset->materials, material);
        if (paint->image.pixels) LIST_PUSH(arena, asset->images, paint->image);
    }
}

static bool is_double_sided(const Original *original, int triangle)
{
    return original->scene.materials[original->faces[triangle].material].double_sided;
}

const Asset *original_asset(Arena *arena, const Original *original, const char *name, const Style *style)
{
    Arena scratch = {0};
    Asset *asset = ARENA_NEW(arena, Asset);
    *asset = (Asset){.name = name, .bounds = box_empty()};
    Coloring coloring = coloring_kept(arena, original);
    add_materials(arena, &coloring, style, asset);
    Corners *corners = ARENA_ARRAY(&scratch, Corners, coloring.paints.count);
    for (int c = 0; c < 3 * original->triangle_count; c++) {
        int paint = coloring.triangle_paints[c / 3];
        LIST_PUSH(&scratch, corners[paint], {original->corners[c], original->normals[c], original->uvs[c]});
        asset->materials.items[paint].two_sided |= is_double_sided(original, c / 3);
    }
    add_level(arena, &coloring, corners, (AssetLevel){.budget = original->triangle_count}, asset);
    LIST_PUSH(arena, asset->bones, {"root", -1, .box = asset->bounds});
    arena_release(&scratch);
    return asset;
}

typedef struct Importing {
    Arena *arena;
    const Model *model;
    Workers workers;
    Original original;
    Mesh mesh; // unreduced
    Coloring coloring;
    Asset *asset;
} Importing;

// Blender calls every material double-sided, which costs an engine time; only a piece with a hole can show its back.
static void mark_two_sided(Arena *scratch, const Importing *importing)
{
    const Mesh *mesh = &importing->mesh;
    int *components = ARENA_RAW(scratch, int, mesh->triangle_count);
    bool *is_open = ARENA_ARRAY(scratch, bool, mesh_number_components(mesh, components));
    for (int t = mesh->triangle_count - 1; t >= 0; t--) {
        int source = mesh->faces[t].part;
        if (triangle_is_lid(mesh, t))
            is_open[components[t]] = true;
        else if (is_open[components[t]] && is_double_sided(&importing->original, source))
            importing->asset->materials.items[importing->coloring.triangle_paints[source]].two_sided = true;
    }
}

static Vec3 *shade(Arena *scratch, const Importing *importing, const Mesh *mesh)
{
    const StyleShape *style = &importing->model->style->shape;
    Vec3 *normals = ARENA_RAW(scratch, Vec3, 3 * mesh->triangle_count);
    mesh_face_normals(mesh, normals);
    for (int h = 0; h < 3 * mesh->triangle_count; h++)
        if (triangle_is_lid(mesh, edge_triangle(h))) normals[h] = vec3_all(0);
    if (style->smooth) mesh_smooth_normals(mesh, style->sharp_angle, normals, importing->workers.pool);
    return normals;
}

// Collapses move vertices, so a reduced mesh is held within the box that gave the model its height and footing.
static void hold_within(Mesh *mesh, Box box)
{
    for (int v = 0; v < mesh->vertex_count; v++)
        mesh->positions[v] = vec3_min(vec3_max(mesh->positions[v], box.min), box.max);
}

static void build_level(const Importing *importing, int number, int budget)
{
    Arena scratch = {0};
    const Original *original = &importing->original;
    const Coloring *coloring = &importing->coloring;
    Mesh mesh = importing->mesh;
    if (count_real_triangles(&mesh) > budget) {
        progress_stage(importing->workers.progress, "reduce");
        mesh = import_simplify(&scratch, &importing->mesh, budget, importing->workers.pool);
        hold_within(&mesh, original->bounds);
    }
    const Vec3 *normals = shade(&scratch, importing, &mesh);
    ChartFinder finder = chart_finder_create(&scratch, original, &importing->mesh);
    Corners *corners = ARENA_ARRAY(&scratch, Corners, coloring->paints.count);
    for (int h = 0; h < 3 * mesh.triangle_count; h++) {
        int source = mesh.faces[edge_triangle(h)].part;
        if (source == LID) continue;
        int paint = coloring->triangle_paints[source];
        Corner corner = {corner_position(&mesh, h), .normal = normals[h]};
        if (coloring->paints.items[paint].image.pixels) corner.uv = chart_uv_near(&finder, source, corner.position);
        LIST_PUSH(&scratch, corners[paint], corner);
    }
    add_level(importing->arena, coloring, corners, (AssetLevel){.number = number, .budget = budget}, importing->asset);
    arena_release(&scratch);
}

const char *import_advice(const char *failure)
{
    if (strstr(failure, "it needs the file")) return "put that file there, or bring the model in with `kiln import`";
    if (strstr(failure, "the extension")) return "export it again without that extension";
    return "fetch or export the file again, as glTF 2.0";
}

static bool load(Arena *scratch, Findings *findings, Importing *importing)
{
    const Model *model = importing->model;
    const Process *process = &model->process;
    Conversion file =
        model_file_as_gltf(scratch, model->project->root,
                           path_absolute(scratch, project_path(scratch, model->project, model->import.file)));
    const char *cause = file.cause, *fix = file.fix;
    if (!cause && (cause = original_read(scratch, file.path, NULL, &importing->original))) fix = import_advice(cause);
    if (!cause &&
        (cause = original_place(&importing->original, process->rotate, process->height, process->scale, NULL)))
        fix = "change `process`: its height, scale or rotate";
    if (!cause)
        importing->mesh = mesh_from_triangles(scratch, importing->original.corners, importing->original.triangle_count);
    if (!cause && !importing->mesh.triangle_count) cause = "none of its triangles has any area";
    if (cause)
        source_report(findings, RULE_E010, model->import.source, "file", fix, "cannot import '%s': %s",
                      model->import.file, cause);
    return !cause;
}

bool import_geometry(Arena *arena, Findings *findings, const Model *model, Workers workers, Geometry *geometry)
{
    Arena scratch = {0};
    *geometry = (Geometry){.asset.bounds = box_empty()};
    Importing importing = {arena, model, workers, .asset = &geometry->asset};
    progress_stage(workers.progress, "import");
    bool loaded = load(&scratch, findings, &importing);
    if (loaded) {
        bool snaps = model->process.recolor == RECOLOR_AUTO && model->palette && model->palette->colors.count;
        importing.coloring = snaps ? coloring_snapped(&scratch, &importing.original, &importing.mesh, model->palette)
                                   : coloring_kept(arena, &importing.original);
        if (snaps) coloring_add_cut_outs(arena, &importing.original, model->palette, &importing.coloring);
        charts_label(&importing.original, &importing.coloring, &importing.mesh);
        add_materials(arena, &importing.coloring, model->style, importing.asset);
        mark_two_sided(&scratch, &importing);
        build_level(&importing, 0, model->budget);
        for (int k = 0; k < model->lods.count; k++)
            if (model->lods.items[k] < geometry->asset.levels.items[0].triangle_count)
                build_level(&importing, k + 1, model->lods.items[k]);
        if (model_wants_occlusion(model)) occlusion_from_mesh(arena, &geometry->asset, workers.pool);
    }
    arena_release(&scratch);
    return loaded;
}
