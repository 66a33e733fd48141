#include "compile/place/tailor.h"

static const float NECKLINE_WIDTH = 0.7f; // of its depth

static float written_or(Source source, const char *key, float written, float otherwise)
{
    return source_has(source, key) ? written : otherwise;
}

// Around what a shell wraps, with room for the thickest band of cloth.
static Box room_around(const Part *shell, Box *body)
{
    *body = box_empty();
    for (int i = 0; i < shell->fit.targets.count; i++)
        *body = box_union(*body, shell->fit.targets.items[i]->box);
    return box_grow(*body, shell->fit.gap + 3 * shell->shape.hardware.garment.thickness);
}

static void shape_as_box(Shape *shape, Box box, float from_y, float to_y)
{
    box.min.y = from_y;
    box.max.y = to_y;
    shape->size = box_size(box);
    shape->placement.at = box_centre(box);
}

// A polygon as seen from the front, its points measured from `at`, reaching `depth` along z about there.
static void shape_as_prism(Arena *arena, Shape *shape, Vec3 at, float depth, const Vec2 *points, int count)
{
    shape->kind = SHAPE_EXTRUDE;
    shape->height = depth;
    shape->placement = (Placement){at, .rotate = vec3(90, 0, 0)};
    for (int i = 0; i < count; i++)
        LIST_PUSH(arena, shape->outline, {points[i].x, -points[i].y});
}

static void shape_opening(Arena *arena, Shape *shape, const Opening *opening)
{
    Vec3 half = vec3_scale(opening->size, 0.5f);
    shape->size = opening->size;
    shape->placement.at = opening->at;
    if (opening->shape == OPENING_V)
        shape_as_prism(arena, shape, opening->at, opening->size.z,
                       (Vec2[]){{-half.x, half.y}, {half.x, half.y}, {0, -half.y}}, 3);
}

// The V of an open collar, which goes on up through the band, or the lapel on one side of it.
static void shape_neckline(Arena *arena, Shape *shape, Box front)
{
    const Garment *garment = &shape->hardware.garment;
    const Collar *collar = &garment->collar;
    Vec3 at = vec3(box_centre(front).x, front.max.y, box_centre(front).z);
    float half = NECKLINE_WIDTH * collar->depth / 2, top = 2 * collar->height, side = garment->number ? -1 : 1;
    Vec2 vee[] = {{-half, top}, {half, top}, {half, 0}, {0, -collar->depth}, {-half, 0}};
    Vec2 lapel[] = {{side * half, 0},
                    {side * (half + collar->lapel / 2), 0},
                    {side * (0.7f * half + collar->lapel), -0.3f * collar->depth},
                    {0, -collar->depth - collar->lapel / 2},
                    {0, -collar->depth}};
    shape_as_prism(arena, shape, at, box_size(front).z, garment->role == GARMENT_LAPEL ? lapel : vee, COUNT_OF(vee));
}

static bool shape_placket(Findings *findings, Part *item, Box front)
{
    const Garment *garment = &item->shape.hardware.garment;
    const Placket *placket = &garment->placket;
    float neckline = garment->collar.style == COLLAR_OPEN ? garment->collar.depth : 0, middle = box_centre(front).x;
    float from_y = written_or(placket->source, "from_y", placket->from_y, front.min.y);
    float to_y = written_or(placket->source, "to_y", placket->to_y, front.max.y - neckline);
    if (to_y <= from_y) {
        source_report(findings, RULE_E003, placket->source, NULL, "put `to_y` above `from_y`",
                      "the placket would run from y = %g up to %g", from_y, to_y);
        return false;
    }
    if (garment->role == GARMENT_BUTTON) {
        float y = from_y + (to_y - from_y) * ((float)garment->number + 0.5f) / (float)placket->buttons;
        item->on = (Perch){placket->source, .near = vec3(middle, y, front.max.z), .aligns = true};
        return true;
    }
    front.min.x = middle - placket->width / 2;
    front.max.x = middle + placket->width / 2;
    shape_as_box(&item->shape, front, from_y, to_y);
    return true;
}

static const Part *longest_limb(const Part *sleeve)
{
    const Part *longest = NULL;
    for (int i = 0; i < sleeve->fit.targets.count; i++) {
        const Part *part = sleeve->fit.targets.items[i];
        if ((part->shape.kind == SHAPE_CAPSULE || part->shape.kind == SHAPE_TUBE) &&
            (!longest || vec3_length(box_size(part->box)) > vec3_length(box_size(longest->box))))
            longest = part;
    }
    return longest;
}

// A wide cylinder, whose end lies square across the limb at the cuff.
static bool shape_sleeve(Arena *arena, Findings *findings, const Model *model, Part *item, Box room)
{
    Shape *shape = &item->shape;
    const Part *limb = longest_limb(item);
    if (!limb) {
        source_report(findings, RULE_E003, shape->source, "length", "use `from_y` and `to_y`",
                      "`length` needs a capsule or a tube to measure along");
        return false;
    }
    Affine frame = limb->copies.items[0];
    int last = limb->shape.path.count - 1;
    Vec3 *path = ARENA_RAW(arena, Vec3, last + 1);
    for (int i = 0; i <= last; i++)
        path[i] = affine_apply(frame, vec3_mul(limb->shape.path.items[i], limb->scale));
    const Bone *bone = &model->bones.items[limb->bone];
    Vec3 body = bone->has_pivot ? bone->pivot : box_centre(model->box);
    bool is_reversed = vec3_distance2(path[last], body) < vec3_distance2(path[0], body);
    float *fractions = ARENA_RAW(arena, float, last + 1), share = shape->hardware.garment.length;
    shape_path_fractions(&limb->shape, fractions);
    if (is_reversed) share = 1 - share;
    int span = 0;
    while (span + 1 < last && fractions[span + 1] < share)
        span++;
    Vec3 cuff = vec3_lerp(path[span], path[span + 1],
                          (share - fractions[span]) / max_float(fractions[span + 1] - fractions[span], 1e-9f));
    Vec3 outwards = vec3_unit_or(vec3_sub(path[span + 1], path[span]), vec3_axis(1));

    float girth =
        max_float(limb->shape.radius, limb->shape.radius_to) * vec3_most(limb->scale) + (limb->box.min.y - room.min.y);
    shape->kind = SHAPE_CYLINDER;
    shape->height = vec3_distance(cuff, path[is_reversed ? last : 0]) + girth;
    shape->radius = last > 1 ? shape->height : girth;
    Vec3 shoulder = vec3_add_scaled(cuff, outwards, is_reversed ? shape->height : -shape->height);
    shape->placement.aim = (Aim){.from = shoulder, cuff, .given = true};
    for (int axis = 0; !item->mirror_id && axis < 3; axis++)
        item->mirror[axis] |= limb->fold[axis] != 0;
    return true;
}

static bool shape_item(Arena *arena, Findings *findings, const Model *model, Part *item)
{
    Shape *shape = &item->shape;
    const Garment *garment = &shape->hardware.garment;
    const Part *cloth = item;
    while (cloth->shape.hardware.garment.role != GARMENT_CLOTH || cloth->is_twin)
        cloth--;
    Box body, room = room_around(cloth, &body), front = room;
    float from_y = written_or(shape->source, "from_y", garment->from_y, body.min.y);
    float to_y = written_or(shape->source, "to_y", garment->to_y, body.max.y);
    if (to_y <= from_y) {
        source_report(findings, RULE_E003, shape->source, NULL, "put `to_y` above `from_y`, and fit it to parts",
                      "the garment has no height");
        return false;
    }
    front.min = vec3(room.min.x, from_y, box_centre(room).z);
    front.max.y = to_y;
    switch (garment->role) {
    case GARMENT_CLOTH:
        if (garment->length > 0) return shape_sleeve(arena, findings, model, item, room);
        shape_as_box(shape, room, from_y, to_y);
        break;
    case GARMENT_HEM: shape_as_box(shape, room, from_y, from_y + 2 * garment->hem); break;
    case GARMENT_COLLAR: // it starts inside the cloth, so that the two are one surface
        shape_as_box(shape, room_around(item, &body), to_y - garment->thickness, to_y + garment->collar.height);
        break;
    case GARMENT_NECKLINE:
    case GARMENT_LAPEL: shape_neckline(arena, shape, front); break;
    case GARMENT_OPENING: shape_opening(arena, shape, &garment->openings.items[garment->number]); break;
    default: return shape_placket(findings, item, front);
    }
    return true;
}

bool tailor_item(Arena *arena, Findings *findings, const Model *model, Part *item)
{
    if (!shape_item(arena, findings, model, item)) return false;
    part_place(arena, item);
    return true;
}
