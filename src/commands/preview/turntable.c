// The model at rest: all around, from chosen views, and in each variant.
#include "commands/preview/preview.h"

static void draw_whole(Preview *preview, const char *name, ViewGrid grid, int usual_size)
{
    Scene scene = preview_scene(preview);
    const AssetVariant *variant = scene.instances.items[0].variant = preview->options.variant;
    const char *subject = variant ? str_format(preview->arena, "%s, as %s", name, variant->name) : name;
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, subject, grid.columns, grid.count / grid.columns, usual_size),
                       &sheet))
        return;
    preview_aim(preview, grid, preview_points(preview, &scene));
    preview_draw_views(preview, &sheet, 0, &scene, grid, NULL);
    preview_save(preview, (SheetName){preview_variant_stem(preview, name), .key = name}, sheet.image);
}

static void draw_turntable(Preview *preview)
{
    Preview all_around = *preview;
    all_around.options.views.count = 0;
    ViewGrid grid = preview_views(&all_around, (ViewDefaults){"0,45,90,135,180,225,270,315", "-20,15,50"});
    grid.sun_follows = true;
    draw_whole(preview, "turntable", grid, 220);
}

static void draw_views(Preview *preview)
{
    draw_whole(preview, "views", preview_views(preview, (ViewDefaults){"front", "10"}), 320);
}

static void draw_variants(Preview *preview)
{
    const Asset *asset = preview->asset;
    ViewGrid grid = preview_views(preview, (ViewDefaults){"front,34,side,back", "15"});
    grid.sun_follows = true;
    Sheet sheet;
    if (!preview_sheet(preview, preview_layout(preview, "variants", grid.count, 1 + asset->variants.count, 220),
                       &sheet))
        return;
    Scene scene = preview_scene(preview);
    preview_aim(preview, grid, preview_points(preview, &scene));
    for (int row = 0; row <= asset->variants.count; row++) {
        const AssetVariant *variant = scene.instances.items[0].variant = row ? &asset->variants.items[row - 1] : NULL;
        preview_draw_views(preview, &sheet, row * grid.count, &scene, grid, variant ? variant->name : "as written");
    }
    preview_save(preview, (SheetName){"variants", .key = "variants"}, sheet.image);
}

const PreviewSheet TURNTABLE_SHEET = {"turntable", draw_turntable, .is_default = true};
const PreviewSheet VIEWS_SHEET = {"views", .draw = draw_views};
const PreviewSheet VARIANTS_SHEET = {"variants", .draw = draw_variants};
