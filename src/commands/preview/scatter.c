// A scatter on its ground, with every instance: from above, from two sides, and close up.
#include "asset/terrain_mesh.h"
#include "commands/preview/landscape.h"
#include "render/placed.h"

enum { HEAT_BINS = 32 };

// The middle of the instances in the most crowded square of the area.
static Vec3 busiest_place(const AssetScatter *scatter)
{
    int counts[HEAT_BINS * HEAT_BINS] = {0}, best = 0;
    Vec3 sums[HEAT_BINS * HEAT_BINS] = {0};
    EACH_ITEM (group, scatter->groups) {
        for (int i = 0; i < group->count; i++) {
            Vec3 at = group->transforms[i].move;
            int column = (int)((at.x - scatter->min.x) / (scatter->max.x - scatter->min.x) * HEAT_BINS);
            int row = (int)((at.z - scatter->min.y) / (scatter->max.y - scatter->min.y) * HEAT_BINS);
            int bin = clamp_int(row, 0, HEAT_BINS - 1) * HEAT_BINS + clamp_int(column, 0, HEAT_BINS - 1);
            sums[bin] = vec3_add(sums[bin], at);
            if (++counts[bin] > counts[best]) best = bin;
        }
    }
    return vec3_scale(sums[best], 1 / (float)max_int(counts[best], 1));
}

// Wide enough for the largest model, and for a crowd of the usual one.
static float close_size(const Preview *preview)
{
    const AssetScatter *scatter = preview->asset->scatter;
    float largest = 0, sum = 0;
    EACH_ITEM (group, scatter->groups) {
        float size = vec3_most(box_size(compiled_need(preview->compiled, group->model)->asset->bounds)) *
                     vec3_length(group->transforms[0].linear.row[0]);
        largest = max_float(largest, size);
        sum += size * (float)group->count;
    }
    return largest > 0 ? max_float(2 * largest, 8 * sum / (float)scatter_instance_count(scatter)) : 1;
}

static Scene whole_scatter(Preview *preview, Box *bounds)
{
    const Asset *ground = scatter_ground(preview->compiled);
    const AssetScatter *scatter = preview->asset->scatter;
    call_set(preview->call, "scatter", json_true());
    call_set(preview->call, "instances", json_integer(scatter_instance_count(scatter)));
    *bounds = preview->asset->bounds;
    if (ground && !ground->terrain)
        *bounds = box_union(
            *bounds, (Box){vec3_sub(ground->bounds.min, ground->origin), vec3_sub(ground->bounds.max, ground->origin)});
    return scene_of_scatter(preview->arena, preview->compiled,
                            ground && ground->terrain ? preview_terrain_mesh(preview, ground) : ground, NULL);
}

static const char *scatter_subject(const Preview *preview)
{
    const AssetScatter *scatter = preview->asset->scatter;
    return str_format(preview->arena, "%s on %s", counted(preview->arena, scatter_instance_count(scatter), "instance"),
                      scatter->onto);
}

static void draw_scatter(Preview *preview)
{
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, scatter_subject(preview), 2, 2, USUAL_SIZE), &sheet)) return;
    Box bounds;
    Scene scene = whole_scatter(preview, &bounds);
    LandscapeTile tiles[] = {{0, landscape_view(preview, bounds, 0, 90), "from above", "north (-z) is up"},
                             {2, landscape_view(preview, bounds, 0, SIDE_PITCH), .label = LANDSCAPE_SIDES[0]},
                             {3, landscape_view(preview, bounds, 90, SIDE_PITCH), .label = LANDSCAPE_SIDES[1]}};
    landscape_draw(preview, &sheet, &scene, tiles, COUNT_OF(tiles));

    const Asset *ground = scatter_ground(preview->compiled);
    float size = close_size(preview);
    Camera near =
        landscape_close_view(ground ? ground->terrain : NULL,
                             vec3_add(busiest_place(preview->asset->scatter), vec3(0, size / 12, 0)), size, 18);
    Vec3 eye = camera_eye(near);
    if (ground && ground->terrain)
        ground = terrain_as_mesh(preview->arena, ground, (TerrainDetail){.follows_eye = true, .eye = eye});
    scene = scene_of_scatter(preview->arena, preview->compiled, ground, &eye);
    scene.shadow_box = box_intersection(bounds, box_around(near.target, vec3_all(4 * size)));
    const char *place = str_format(preview->arena, "at x %.1f, z %.1f", near.target.x, near.target.z);
    landscape_draw(preview, &sheet, &scene, &(LandscapeTile){1, near, "where it is thickest", place}, 1);
    preview_save(preview, (SheetName){"scatter", .key = "scatter"}, sheet.image);
}

static void draw_scatter_views(Preview *preview)
{
    ViewGrid grid = preview_views(preview, (ViewDefaults){"front", "30"});
    Sheet sheet;
    if (!preview_sheet(
            preview,
            preview_layout(preview, scatter_subject(preview), grid.columns, grid.count / grid.columns, USUAL_SIZE),
            &sheet))
        return;
    Box bounds;
    Scene scene = whole_scatter(preview, &bounds);
    PointList corners = {0};
    points_add_box(preview->arena, &corners, bounds);
    preview_aim(preview, grid, corners);
    preview_draw_views(preview, &sheet, 0, &scene, grid, NULL);
    preview_save(preview, (SheetName){"views", .key = "views"}, sheet.image);
}

static bool is_scatter(const Preview *preview)
{
    return preview->asset->scatter;
}

const PreviewSheet SCATTER_SHEET = {NULL, draw_scatter, is_scatter, .is_default = true};
const PreviewSheet SCATTER_VIEWS_SHEET = {"views", draw_scatter_views, .applies = is_scatter};
