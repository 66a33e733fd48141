#include "compile/place/bands.h"

#include "base/maths.h"
#include "compile/smooth/terms.h"
#include "field/probe.h"

enum { RAYS = 16, HEIGHTS = 3, STEPS = 800 };

static const float LEAST_ROUNDNESS = 0.85f; // a hexagon's flats lie at 0.87 of its corners

typedef struct Girth {
    float farthest;
    float roundness; // at its worst height: the nearest way out, over the farthest
} Girth;

// How far a ray goes before it leaves the solid; 0 when it starts outside.
static float first_exit(const Field *field, PrimitiveList list, Vec3 start, Vec3 direction, float length)
{
    Vec3 points[STEPS];
    float distances[STEPS], step = length / (STEPS - 1);
    for (int i = 0; i < STEPS; i++)
        points[i] = vec3_add_scaled(start, direction, step * (float)i);
    field_probe_list(field, list, points, STEPS, (Probe){.distances = distances});
    if (distances[0] >= 0) return 0;
    for (int i = 1; i < STEPS; i++)
        if (distances[i] >= 0) return step * ((float)i - distances[i] / (distances[i] - distances[i - 1]));
    return length;
}

static Girth measure_girth(const Part *band)
{
    Arena scratch = {0};
    Field field = {0};
    Box around = box_empty();
    for (int i = 0; i < band->fit.targets.count; i++) {
        field_add_filled_part(&scratch, &field, band->fit.targets.items[i]);
        field.terms.items[field.terms.count - 1].blend = 0;
        around = box_union(around, band->fit.targets.items[i]->box);
    }
    PrimitiveList list = field_all_primitives(&scratch, &field);
    Affine frame = band->copies.items[0];
    Girth girth = {0, 1};
    for (int level = 0; level < HEIGHTS; level++) {
        Vec3 start = affine_apply(frame, vec3(0, (float)(level - 1) * band->shape.height / 2, 0));
        float nearest = FLT_MAX, farthest = 0;
        for (int ray = 0; ray < RAYS; ray++) {
            double angle = 360.0 * ray / RAYS;
            Vec3 direction = vec3((float)maths_sin_degrees(angle), 0, (float)maths_cos_degrees(angle));
            float exit =
                first_exit(&field, list, start, mat3_apply(frame.linear, direction), vec3_length(box_size(around)));
            nearest = min_float(nearest, exit);
            farthest = max_float(farthest, exit);
        }
        if (farthest > 0)
            girth = (Girth){max_float(girth.farthest, farthest), min_float(girth.roundness, nearest / farthest)};
    }
    arena_release(&scratch);
    return girth;
}

bool band_fit(Arena *arena, Findings *findings, const Model *model, Part *band)
{
    for (const Part *other = model->parts.items; other < band; other++)
        if (band_wraps(model, band, other)) LIST_PUSH(arena, band->fit.targets, other);
    Girth girth = measure_girth(band);
    if (girth.farthest == 0) {
        source_report(findings, RULE_E003, band->shape.source, "fit", "set `at` to a point inside it",
                      "the band's axis does not pass through '%s'", band->shape.hardware.fit.items[0]);
        return false;
    }
    Shape *shape = &band->shape;
    shape->radius = girth.farthest + shape->thickness;
    bool insists = shape->sides || (band->hard && source_has(band->source, "hard"));
    if (girth.roundness >= LEAST_ROUNDNESS || insists || !part_adds(band)) {
        band->fit.targets.count = 0;
    } else {
        shape->radius = 1.25f * girth.farthest + 2 * shape->thickness; // a corner may stand out between two rays
        shape->round = 0;
        band->hard = false;
        band->shell = (Shell){.thickness = shape->thickness};
        band->fit.to = shape->hardware.fit;
    }
    part_find_box(band);
    return true;
}
