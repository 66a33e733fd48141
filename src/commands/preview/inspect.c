// Sheets for finding faults. They show the first --pose at the first --frame, and move in on any --closeup.
#include "commands/preview/preview.h"
#include "render/painters.h"

enum { LEGEND_LINE = 20, LEGEND_COLUMN = 250, SWATCH = 14, LEGEND_TEXT = 13 };

typedef struct Inspection {
    Scene scene;
    ViewGrid grid;
    SheetLayout layout;
} Inspection;

static bool begin(Preview *preview, const char *subject, Inspection *inspection)
{
    Scene scene = preview_scene(preview);
    Instance *instance = &scene.instances.items[0];
    StrList clips = call_texts(preview->call, "pose"), closeups = call_texts(preview->call, "closeup");
    if (clips.count) {
        const AssetClip *clip = preview_find_clip(preview, clips.items[0]);
        if (!clip || !preview_check_frames(preview, clip)) return false;
        int frame = preview->options.frames.count ? preview->options.frames.items[0] : 0;
        instance->skinning = clip_skinning(preview->arena, preview->asset, clip, (float)frame / clip->fps);
        subject = str_format(preview->arena, "%s, at frame %d of %s", subject, frame, clip->name);
    }
    PointList points = closeups.count ? (PointList){0} : preview_points(preview, &scene);
    for (int i = 0; i < closeups.count; i++)
        if (!preview_add_part_points(preview, instance, closeups.items[i], &points)) return false;

    ViewGrid grid = preview_views(preview, (ViewDefaults){"front,side,back,315", "-10,30"});
    grid.sun_follows = true;
    scene.has_ground = false;
    preview_aim(preview, grid, points);
    *inspection =
        (Inspection){scene, grid, preview_layout(preview, subject, grid.columns, grid.count / grid.columns, 420)};
    return true;
}

static bool draw_tiles(Preview *preview, const Inspection *inspection, Sheet *sheet)
{
    if (!preview_sheet(preview, inspection->layout, sheet)) return false;
    preview_draw_views(preview, sheet, 0, &inspection->scene, inspection->grid, NULL);
    return true;
}

static void draw_wire(Preview *preview)
{
    Inspection inspection;
    Sheet sheet;
    if (!begin(preview, "triangles", &inspection)) return;
    scene_paint_wire(&inspection.scene);
    if (draw_tiles(preview, &inspection, &sheet))
        preview_save(preview, (SheetName){"wire", .key = "wire"}, sheet.image);
}

typedef struct LegendEntry {
    const Part *part;
    Color color;
} LegendEntry;

typedef LIST(LegendEntry) Legend;

static const char *legend_text(const Preview *preview, const Part *part)
{
    Location at = part->source.at;
    bool is_inherited = at.path && !str_equal(at.path, preview->model->path);
    return str_format(preview->arena, "%s, %s%s%d", part_label(preview->arena, part),
                      is_inherited ? model_name_of(preview->arena, at.path) : "line", is_inherited ? ":" : " ",
                      at.line);
}

static void draw_legend(Preview *preview, const Sheet *sheet, Legend legend)
{
    int rows = (sheet->layout.footer - SHEET_GAP) / LEGEND_LINE, top = sheet->image.height - sheet->layout.footer;
    for (int i = 0; i < legend.count; i++) {
        LegendEntry entry = legend.items[i];
        Location at = entry.part->source.at;
        json_push(json_array_at(preview->call->data, "parts"),
                  json_pack("{sisosssosi}", "number", entry.part->number + 1, "id", json_text(entry.part->id), "color",
                            color_hex(preview->arena, entry.color), "path",
                            json_text(at.path ? call_path(preview->call, at.path) : NULL), "line", at.line));
        if (sheet->layout.bare) continue;
        int x = SHEET_GAP + i / rows * LEGEND_COLUMN, y = top + i % rows * LEGEND_LINE;
        canvas_fill(sheet->image, (Rect){x, y, SWATCH, SWATCH}, entry.color);
        canvas_text(sheet->image, x + SWATCH + 6, y + 12, legend_text(preview, entry.part),
                    (TextStyle){LEGEND_TEXT, SHEET_INK, .room = LEGEND_COLUMN - SWATCH - 12});
    }
}

static void draw_parts(Preview *preview)
{
    Inspection inspection;
    if (!begin(preview, "parts", &inspection)) return;
    scene_paint_parts(preview->arena, &inspection.scene, preview->model);
    Legend legend = {0};
    for (int i = 0; i < preview->model->parts.count; i++) {
        const Part *part = &preview->model->parts.items[i];
        bool is_listed = legend.count && legend.items[legend.count - 1].part->number == part->number;
        if (part_adds(part) && !is_listed) LIST_PUSH(preview->arena, legend, {part, part_color(part->number)});
    }
    int columns = max_int(sheet_bounds(inspection.layout).width / LEGEND_COLUMN, 1);
    inspection.layout.footer = jobs_range_count(legend.count, columns) * LEGEND_LINE + SHEET_GAP;
    Sheet sheet;
    if (!draw_tiles(preview, &inspection, &sheet)) return;
    draw_legend(preview, &sheet, legend);
    preview_save(preview, (SheetName){"parts", .key = "parts"}, sheet.image);
}

int preview_find_bone(Preview *preview, const char *name)
{
    StrList names = {0};
    for (int i = 0; i < preview->asset->bones.count; i++)
        LIST_PUSH(preview->arena, names, preview->asset->bones.items[i].name);
    int found = str_list_find(names, name);
    if (found >= 0) return found;
    const char *fix = names.count > 1 ? names_advice(preview->arena, names, name, "give the id of a part")
                                      : "give the model `skin: soft` or `skin: rigid`, and its parts ids";
    call_fail(preview->call, fix, "'%s' has no bone '%s'", preview->model->name, name);
    return -1;
}

static void draw_heat_scale(const Sheet *sheet)
{
    enum { LEFT = 26, LENGTH = 256 };
    int top = sheet->image.height - sheet->layout.footer;
    TextStyle style = {LEGEND_TEXT, .color = SHEET_INK};
    for (int x = 0; x < LENGTH; x++)
        canvas_fill(sheet->image, (Rect){LEFT + x, top, 1, SWATCH}, heat_color((float)x / (LENGTH - 1)));
    canvas_text(sheet->image, SHEET_GAP, top + 12, "0", style);
    canvas_text(sheet->image, LEFT + LENGTH + 8, top + 12, "1     grey: no weight", style);
}

static void draw_weights(Preview *preview)
{
    StrList names = call_texts(preview->call, "weights");
    for (int i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        int bone = preview_find_bone(preview, name);
        Inspection inspection;
        Sheet sheet;
        if (bone < 0 || !begin(preview, str_format(preview->arena, "weights of %s", name), &inspection)) continue;
        scene_paint_weights(preview->arena, &inspection.scene, bone);
        inspection.layout.footer = LEGEND_LINE + SHEET_GAP;
        if (!draw_tiles(preview, &inspection, &sheet)) continue;
        if (!sheet.layout.bare) draw_heat_scale(&sheet);
        preview_save(preview, (SheetName){str_format(preview->arena, "weights_%s", name), "weights", name},
                     sheet.image);
    }
}

const PreviewSheet WIRE_SHEET = {"wire", .draw = draw_wire};
const PreviewSheet PARTS_SHEET = {"parts", .draw = draw_parts};
const PreviewSheet WEIGHTS_SHEET = {"weights", .draw = draw_weights};
