// The model beside the pictures in styles/<style>/inspiration.
#include <errno.h>

#include "base/files.h"
#include "commands/preview/preview.h"
#include "formats/webp.h"

enum { COLUMNS = 4, MOST_IMAGES = 6, LARGEST_FILE = 256 << 20 };

static StrList image_names(Arena *arena, const char *folder)
{
    static const char *const ENDINGS[] = {".PNG", ".JPG", ".JPEG", ".WEBP"};
    StrList all = folder_list(arena, folder, ""), names = {0};
    for (int i = 0; i < all.count && names.count < MOST_IMAGES; i++)
        for (int e = 0; e < COUNT_OF(ENDINGS); e++)
            if (str_ends_with(str_upper(arena, all.items[i]), ENDINGS[e])) LIST_PUSH(arena, names, all.items[i]);
    return names;
}

static void put_image(Preview *preview, const Sheet *sheet, int cell, const char *path)
{
    Arena scratch = {0};
    Bytes file;
    Image image;
    const char *fault = !file_read(&scratch, path, LARGEST_FILE, &file) ? strerror(errno)
                        : webp_is(file)                                 ? webp_decode(&scratch, file, &image)
                                                                        : image_decode(&scratch, file, &image);
    if (fault)
        findings_report(&preview->call->findings, RULE_E000, (Location){.path = path},
                        "save it again as a PNG, JPEG or WebP, or remove it", "cannot read the picture: %s", fault);
    else
        sheet_put(sheet, cell, image_fit(&scratch, image, sheet->layout.tile_width, sheet->layout.tile_height));
    sheet_label(sheet, cell, path_name(path), fault ? "cannot be read" : NULL);
    arena_release(&scratch);
}

static void draw(Preview *preview)
{
    Arena *arena = preview->arena;
    const char *relative = str_format(arena, "styles/%s/inspiration", preview->model->style->name);
    const char *folder = project_path(arena, preview->model->project, relative);
    StrList names = image_names(arena, folder);
    ViewGrid grid = preview_views(preview, (ViewDefaults){"30,210", "15"});
    int cells = grid.count + names.count;
    SheetLayout layout = preview_layout(preview, "beside its inspiration", min_int(cells, COLUMNS),
                                        jobs_range_count(cells, COLUMNS), 320);
    if (!names.count) {
        const char *advice =
            str_format(arena, "There are no pictures in %s yet; add PNG, JPEG or WebP files", relative);
        LIST_PUSH(arena, layout.subtitles, advice);
        buffer_print(&preview->call->text, "%s\n", advice);
    }
    Sheet sheet;
    if (!preview_sheet(preview, layout, &sheet)) return;
    Scene scene = preview_scene(preview);
    preview_aim(preview, grid, preview_points(preview, &scene));
    preview_draw_views(preview, &sheet, 0, &scene, grid, NULL);
    for (int i = 0; i < names.count; i++)
        put_image(preview, &sheet, grid.count + i, path_join(arena, folder, names.items[i]));
    preview_save(preview, (SheetName){"vs_inspiration", .key = "vs_inspiration"}, sheet.image);
}

static bool applies(const Preview *preview)
{
    return asset_stands_alone(preview->asset) && !*call_text(preview->call, "vs", "");
}

const PreviewSheet INSPIRATION_SHEET = {"vs", draw, .applies = applies};
