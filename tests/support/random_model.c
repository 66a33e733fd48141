#include "support/random_model.h"

#include <math.h>

typedef struct Writer {
    NumpyRandom random;
    Buffer text;
    bool on_grid;
} Writer;

int random_below(NumpyRandom *random, int count)
{
    return (int)(numpy_random_uniform(random) * count);
}

double random_between(NumpyRandom *random, double low, double high)
{
    return low + (high - low) * numpy_random_uniform(random);
}

static bool one_in(Writer *writer, int count)
{
    return random_below(&writer->random, count) == 0;
}

// Copies `pattern`, with a number for each @ (a place), # (a length), ~ (a small length) and ^ (an angle).
static void emit(Writer *writer, const char *pattern)
{
    static const char MARKS[] = "@#~^";
    static const double RANGES[][3] = {{-0.2, 0.2, 0.1}, {0.1, 0.3, 0.1}, {0.02, 0.05, 0.025}, {-180, 180, 90}};
    for (; *pattern; pattern++) {
        const char *mark = strchr(MARKS, *pattern);
        if (!mark) {
            buffer_append(&writer->text, pattern, 1);
            continue;
        }
        const double *range = RANGES[mark - MARKS];
        double value = random_between(&writer->random, range[0], range[1]);
        buffer_print(&writer->text, "%.4f", writer->on_grid ? range[2] * round(value / range[2]) : value);
    }
}

#define EMIT_ANY(writer, patterns) emit(writer, (patterns)[random_below(&(writer)->random, COUNT_OF(patterns))])

static const char *const SHAPES[] = {
    "sphere: { radius: # }",
    "ellipsoid: { radii: [#, #, #] }",
    "ellipsoid: { radii: [#, ~, #] }",
    "box: { size: [#, #, #] }",
    "box: { size: [#, #, #], round: ~ }",
    "wedge: { size: [#, #, #] }",
    "cylinder: { radius: #, height: # }",
    "cylinder: { radius: #, height: #, round: ~, sides: 5 }, hard: false",
    "cone: { radius: #, height: # }",
    "cone: { radius: #, height: #, radius_top: ~, sides: 4 }, hard: false",
    "torus: { radius: #, thickness: ~ }",
    "capsule: { from: [@, @, @], to: [@, @, @], radius: ~ }",
    "capsule: { from: [0, -0.1, 0], to: [@, 0.2, @], radius: #, radius_to: ~ }",
    "tube: { points: [[@, -0.2, @], [@, 0, @], [@, 0.2, @]], radius: ~, radius_to: ~ }",
    "lathe: { profile: [[0, -0.1], [#, -0.1], [~, 0.05], [#, 0.2], [0, 0.2]] }",
    "lathe: { profile: [[0.1, 0], [0.35, 0], [0.2, #]], smooth: false }",
    "extrude: { points: [[-0.2, -0.2], [#, -0.2], [0.1, 0], [#, 0.2], [-0.2, 0.2]], height: #, round: ~ }",
    "extrude: { points: [[-0.2, -0.2], [0.2, -0.2], [0, 0.3]], holes: [[[-0.1, -0.1], [0.1, -0.1], [0, 0.1]]], height: "
    "#, offset: 0.01 }",
};

static const char *const OPTIONS[] = {
    ", mirror: x",
    ", mirror: [y, z]",
    ", array: { count: 3, step: [@, @, #] }",
    ", array: { count: 4, around: y }",
    ", shell: ~",
    ", shell: { thickness: ~, open: z }",
    ", twist: ^",
    ", noise: { amount: 0.015, scale: # }",
};

static const char *const COLORS[] = {
    ", color: red",
    ", color: blue",
    ", color: red",
    ", color: green, pattern: { type: stripes, color: gold, size: # }",
    ", color: red, pattern: { type: dots, color: gold, size: #, frame: part }",
    ", color: blue, pattern: { type: checker, color: white, size: 0.3 }",
};

const char *random_model_text(Arena *arena, uint32_t seed)
{
    Writer writer = {numpy_random_seeded(seed), {.arena = arena}, .on_grid = seed % 2};
    buffer_print(&writer.text, "resolution: 0.016\nbudget: %d\nlod: [800]\nparts:\n",
                 1500 + 1000 * random_below(&writer.random, 4));
    for (int p = 0, count = 1 + random_below(&writer.random, 6); p < count; p++) {
        emit(&writer, "  - { at: [@, @, @], keep: false, ");
        EMIT_ANY(&writer, SHAPES);
        if (one_in(&writer, 2)) emit(&writer, ", rotate: [^, ^, ^]");
        if (one_in(&writer, 2)) EMIT_ANY(&writer, OPTIONS);
        if (one_in(&writer, 3)) emit(&writer, ", blend: ~");
        if (p > 0 && one_in(&writer, 4))
            emit(&writer, one_in(&writer, 5) ? ", intersect: true" : ", cut: true");
        else
            EMIT_ANY(&writer, COLORS);
        emit(&writer, " }\n");
    }
    return buffer_text(&writer.text);
}

static const char *const SCULPTED_SHAPES[] = {
    "lock: { points: [[@, -0.2, @], [@, 0, @], [@, 0.2, @]], width: #, width_to: 0, thickness: ~, smooth: true }",
    "lock: { points: [[@, @, @], [@, @, @]], width: ~, thickness: ~, thickness_to: #, facing: [@, 1, @] }",
    "tube: { points: [[@, -0.2, @], [@, 0, @], [@, 0.2, @]], radius: ~, smooth: true }",
    "cone: { radius: #, height: 0.4 }, folds: { count: 5, depth: ~, from_y: -0.2, to_y: #, sharp: 1 }",
    "capsule: { from: [0, -0.2, 0], to: [@, 0.2, 0], radius: 0.1 }, folds: { count: 3, depth: ~, from_y: -0.2, to_y: "
    "#, bunch: true }",
};

const char *random_sculpted_text(Arena *arena, uint32_t seed)
{
    Writer writer = {numpy_random_seeded(seed), {.arena = arena}, .on_grid = seed % 2};
    buffer_print(&writer.text, "%s", random_model_text(arena, seed));
    for (int p = 0; p < 2; p++) {
        emit(&writer, "  - { at: [@, @, @], rotate: [^, ^, ^], color: teal, ");
        EMIT_ANY(&writer, SCULPTED_SHAPES);
        if (one_in(&writer, 2)) EMIT_ANY(&writer, OPTIONS);
        if (one_in(&writer, 2)) emit(&writer, ", scale: [0.5, 1.5, 0.8]");
        if (one_in(&writer, 2)) emit(&writer, ", blend: ~, blend_to: root");
        emit(&writer, " }\n");
    }
    return buffer_text(&writer.text);
}
