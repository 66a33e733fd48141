#include "compile/place/place.h"

#include "compile/place/bands.h"
#include "compile/place/tailor.h"
#include "compile/smooth/terms.h"
#include "field/probe.h"
#include "notation/decor.h"
#include "notation/joints.h"

enum { MOST_STEPS = 64 };

static const float ON_SURFACE = 1e-4f, SETTLED = 1e-6f; // metres

static bool is_garment(const Part *part)
{
    return part->shape.hardware.kind == HARDWARE_GARMENT;
}

// A button sits on its own garment, even where an opening has been cut.
static bool carries(const Part *other, const Part *part)
{
    if (is_garment(part)) return other->number == part->number && !other->is_twin && part_is_fitted(other);
    if (part_adds(other)) return !other->detail && str_list_find(part->on.ids, other->id) >= 0;
    for (int i = 0; i < part->on.ids.count; i++)
        if (!other->detail && part_cuts_id(other, part->on.ids.items[i])) return true;
    return false;
}

static bool find_surface(const Model *model, const Part *part, Vec3 *point, Vec3 *normal)
{
    Arena scratch = {0};
    Field field = {0};
    for (const Part *other = model->parts.items; other < part; other++)
        if (carries(other, part) && (field.terms.count || part_adds(other)))
            field_add_part(&scratch, &field, other, (Term){0}, 0);
    PrimitiveList list = field_all_primitives(&scratch, &field);
    float distance = FLT_MAX;
    *point = part->on.near;
    for (int step = 0; step < MOST_STEPS && fabsf(distance) > SETTLED; step++) {
        field_probe_list(&field, list, point, 1, (Probe){&distance, .gradients = normal});
        float steepness = max_float(vec3_length(*normal), 1);
        *normal = vec3_unit_or(*normal, vec3_axis(1));
        *point = vec3_add_scaled(*point, *normal, -distance / steepness);
    }
    arena_release(&scratch);
    return fabsf(distance) <= ON_SURFACE;
}

static bool perch(Findings *findings, const Model *model, Part *part)
{
    const Perch *on = &part->on;
    Vec3 point, normal;
    if (!find_surface(model, part, &point, &normal)) {
        source_report(findings, RULE_E003, on->source, NULL, "move it closer to the surface, and away from creases",
                      "no surface was found from [%g, %g, %g]", on->near.x, on->near.y, on->near.z);
        return false;
    }
    Affine frame = {mat3_euler(part->shape.placement.rotate), vec3_add_scaled(point, normal, on->offset)};
    if (on->aligns)
        frame.linear = mat3_multiply(mat3_about(normal, on->roll),
                                     mat3_multiply(mat3_from_quat(quat_between(vec3_axis(1), normal)), frame.linear));
    part->copies.items[0] = frame;
    part_find_box(part);
    return true;
}

static void mirror_into_twin(Arena *arena, Part *part)
{
    Part reflection = part_twin(arena, part), *twin = part + 1;
    twin->shape = reflection.shape;
    twin->copies = reflection.copies;
    twin->box = reflection.box;
}

static bool settle(Arena *arena, Findings *findings, const Model *model, Part *part)
{
    if (part->shape.hardware.fit.count) return band_fit(arena, findings, model, part);
    if (part->is_twin) return true;
    if (is_garment(part) && !tailor_item(arena, findings, model, part)) return false;
    if (part->on.source.where && !perch(findings, model, part)) return false;
    if (part + 1 < model->parts.items + model->parts.count && part[1].is_twin) mirror_into_twin(arena, part);
    return true;
}

bool parts_settle(Arena *arena, Findings *findings, Model *model)
{
    Part *end = model->parts.items + model->parts.count;
    bool moved = false;
    for (Part *part = model->parts.items; part < end; part++) {
        bool depends = part->shape.hardware.fit.count || is_garment(part) || part->on.ids.count;
        if (depends && !settle(arena, findings, model, part)) return false;
        if (depends) decor_centre_texture(part);
        moved |= depends;
        if (moved) sculpt_resolve_part(arena, findings, model, part);
    }
    if (moved) joints_place(model);
    transforms_apply(arena, model);
    for (Part *part = model->parts.items; model->transforms.count && part < end; part++)
        sculpt_resolve_part(arena, findings, model, part);
    if (moved || model->transforms.count) model_measure(model);
    return true;
}
