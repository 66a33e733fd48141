// Random hard parts, joined in ways that are meant to hurt, against volumes found by sampling lines through them.
#include <stdlib.h>

#include "support/random_model.h"
#include "support/soup.h"

enum { MOST_SOLIDS = 9, LINES = 24 };

static const double FLUSH = 6e-5; // metres that a face may move

typedef enum Layout { ON_A_GRID, AT_ANY_ANGLE, A_ROUNDING_APART, LAYOUT_COUNT } Layout;
typedef enum Kind { BOX, WEDGE, PRISM, PYRAMID, KIND_COUNT } Kind;
typedef enum Joining { ADDS, CUTS, INTERSECTS } Joining;

typedef struct Solid {
    Kind kind;
    Joining joining;
    double at[3], degrees[3], size[3];
    int sides;
} Solid;

typedef struct Case {
    Solid solids[MOST_SOLIDS];
    int count;
} Case;

typedef struct Span {
    double from, to;
} Span;

// What a line meets.
typedef struct Passage {
    double length; // in solid
    int faces;
    double slack; // how much the length changes when those faces move by the tolerance
} Passage;

static int case_count(int usual)
{
    return getenv("KILN_CASES") ? atoi(getenv("KILN_CASES")) : usual;
}

static void turn(double p[3], const double degrees[3], int direction)
{
    for (int step = 0; step < 3; step++) {
        int axis = direction > 0 ? step : 2 - step, u = (axis + 1) % 3, v = (axis + 2) % 3;
        double angle = direction * degrees[axis] * M_PI / 180, a = p[u], b = p[v];
        p[u] = a * cos(angle) - b * sin(angle);
        p[v] = a * sin(angle) + b * cos(angle);
    }
}

static double nudge(NumpyRandom *random, Layout layout)
{
    if (layout != A_ROUNDING_APART || random_below(random, 2)) return 0;
    return random_between(random, -1, 1) * pow(10, random_between(random, -8, -3.5));
}

static Solid random_solid(NumpyRandom *random, Layout layout)
{
    Solid solid = {random_below(random, 2) ? BOX : (Kind)random_below(random, KIND_COUNT),
                   .sides = 3 + random_below(random, 6)};
    int joining = random_below(random, 12);
    solid.joining = joining < 8 ? ADDS : joining < 11 ? CUTS : INTERSECTS;
    for (int axis = 0; axis < 3; axis++) {
        solid.at[axis] = 0.1 * (random_below(random, 5) - 2) + nudge(random, layout);
        solid.size[axis] =
            0.2 * (1 + random_below(random, 3)) * (solid.joining == INTERSECTS ? 2 : 1) + nudge(random, layout);
        solid.degrees[axis] = random_below(random, 4) ? 0 : 45 * random_below(random, 8);
        solid.degrees[axis] += layout == AT_ANY_ANGLE ? random_between(random, 0, 360) : 60 * nudge(random, layout);
    }
    return solid;
}

static Case random_case(uint32_t seed)
{
    NumpyRandom random = numpy_random_seeded(seed);
    Layout layout = (Layout)(seed % LAYOUT_COUNT);
    Case made = {.count = 2 + random_below(&random, MOST_SOLIDS - 1)};
    double whole_turn = random_below(&random, 3) ? 0 : random_between(&random, 0, 360);
    for (int i = 0; i < made.count; i++) {
        Solid *solid = &made.solids[i];
        *solid = i && !random_below(&random, 8) ? solid[-1] : random_solid(&random, layout);
        if (i == 0) solid->joining = ADDS;
    }
    // So that faces are flush at odd angles too.
    for (int i = 0; i < made.count; i++) {
        turn(made.solids[i].at, (double[]){0, 0, whole_turn}, 1);
        made.solids[i].degrees[2] += whole_turn;
    }
    return made;
}

static const char *case_text(Arena *arena, const Case *made)
{
    static const char *const JOININGS[] = {"color: %s, hard: true", "cut: true", "intersect: true"};
    Buffer text = {.arena = arena};
    buffer_print(&text, "budget: 500000\nparts:\n");
    for (const Solid *s = made->solids; s < made->solids + made->count; s++) {
        if (s->kind == BOX || s->kind == WEDGE)
            buffer_print(&text, "  - { %s: { size: [%.9g, %.9g, %.9g]", s->kind == BOX ? "box" : "wedge", s->size[0],
                         s->size[1], s->size[2]);
        else
            buffer_print(&text, "  - { %s: { radius: %.9g, height: %.9g, sides: %d",
                         s->kind == PRISM ? "cylinder" : "cone", s->size[0] / 2, s->size[1], s->sides);
        buffer_print(&text, ", at: [%.9g, %.9g, %.9g], rotate: [%.9g, %.9g, %.9g] }, %s }\n", s->at[0], s->at[1],
                     s->at[2], s->degrees[0], s->degrees[1], s->degrees[2],
                     str_replace(arena, JOININGS[s->joining], "%s", s->sides % 2 ? "red" : "blue"));
    }
    return buffer_text(&text);
}

static void clip_span(Span *span, const double start[3], const double along[3], const double plane[4])
{
    double height = plane[0] * start[0] + plane[1] * start[1] + plane[2] * start[2] - plane[3];
    double rate = plane[0] * along[0] + plane[1] * along[1] + plane[2] * along[2];
    if (rate > 0) span->to = fmin(span->to, -height / rate);
    if (rate < 0) span->from = fmax(span->from, -height / rate);
}

// Where a line is inside one solid, from the notation's own definitions.
static Span span_inside(const Solid *solid, const double origin[3], const double direction[3])
{
    double start[3], along[3], half[3];
    for (int axis = 0; axis < 3; axis++) {
        start[axis] = origin[axis] - solid->at[axis];
        along[axis] = direction[axis];
        half[axis] = solid->size[axis] / 2;
    }
    turn(start, solid->degrees, -1);
    turn(along, solid->degrees, -1);
    Span span = {-10, 10};
    for (int sign = -1; sign <= 1; sign += 2) {
        clip_span(&span, start, along, (double[]){0, sign, 0, half[1]});
        if (solid->kind <= WEDGE) clip_span(&span, start, along, (double[]){sign, 0, 0, half[0]});
        if (solid->kind == BOX) clip_span(&span, start, along, (double[]){0, 0, sign, half[2]});
        if (solid->kind == WEDGE) clip_span(&span, start, along, (double[]){0, 1 / half[1], 2 * sign / half[2], 1});
    }
    for (int k = 0; solid->kind >= PRISM && k < solid->sides; k++) {
        double angle = 2 * M_PI * k / solid->sides, flat = half[0] * cos(M_PI / solid->sides);
        bool leans = solid->kind == PYRAMID;
        clip_span(&span, start, along,
                  (double[]){sin(angle), leans ? flat / solid->size[1] : 0, cos(angle), leans ? flat / 2 : flat});
    }
    return span;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Passage true_passage(const Case *made, const double origin[3], const double direction[3])
{
    Span spans[MOST_SOLIDS];
    double ends[2 * MOST_SOLIDS];
    Passage passage = {0};
    bool was_solid = false;
    for (int i = 0; i < made->count; i++) {
        spans[i] = span_inside(&made->solids[i], origin, direction);
        ends[2 * i] = spans[i].from;
        ends[2 * i + 1] = spans[i].to;
    }
    qsort(ends, 2 * (size_t)made->count, sizeof *ends, compare_doubles);
    for (int e = 1; e < 2 * made->count; e++) {
        if (ends[e] - ends[e - 1] < 1e-6) continue; // between flush faces
        bool solid = false;
        for (int i = 0; i < made->count; i++) {
            double t = (ends[e - 1] + ends[e]) / 2;
            bool inside = spans[i].from < t && t < spans[i].to;
            Joining joining = made->solids[i].joining;
            solid = joining == ADDS ? solid || inside : solid && inside == (joining == INTERSECTS);
        }
        if (solid) passage.length += ends[e] - ends[e - 1];
        passage.faces += 2 * (solid && !was_solid);
        was_solid = solid;
    }
    return passage;
}

// Each way out adds its place on the line, and each way in takes its place away.
static Passage mesh_passage(Soup soup, Vec3 origin, Vec3 direction)
{
    Passage passage = {0};
    for (const SoupTriangle *t = soup.items; t < soup.items + soup.count; t++) {
        double p[3][3], weights[3], sum = 0, place = 0;
        for (int i = 0; i < 9; i++)
            p[i / 3][i % 3] = (double)t->corners[i / 3].axis[i % 3] - origin.axis[i % 3];
        for (int i = 0; i < 3; i++) {
            const double *a = p[(i + 1) % 3], *b = p[(i + 2) % 3];
            sum += weights[i] = direction.x * (a[1] * b[2] - a[2] * b[1]) + direction.y * (a[2] * b[0] - a[0] * b[2]) +
                                direction.z * (a[0] * b[1] - a[1] * b[0]);
            place += weights[i] * (direction.x * p[i][0] + direction.y * p[i][1] + direction.z * p[i][2]);
        }
        if (!(weights[0] * sum > 0 && weights[1] * sum > 0 && weights[2] * sum > 0)) continue;
        passage.length += place / fabs(sum);
        passage.faces++;
        passage.slack += FLUSH * 2 * soup_area(t) / fabs(sum);
    }
    return passage;
}

// Volume is the integral of these lengths, so agreeing line by line is far stricter than agreeing in total.
static void assert_lengths_agree(const Case *made, Soup soup, uint32_t seed, const char *text)
{
    NumpyRandom random = numpy_random_seeded(seed);
    int wrong = 0;
    for (int line = 0; line < LINES; line++) {
        Vec3 origin, direction;
        for (int axis = 0; axis < 3; axis++) {
            origin.axis[axis] = (float)random_between(&random, -0.35, 0.35);
            direction.axis[axis] = (float)numpy_random_normal(&random);
        }
        direction = vec3_unit(direction);
        Passage truth = true_passage(made, (double[]){origin.x, origin.y, origin.z},
                                     (double[]){direction.x, direction.y, direction.z});
        Passage built = mesh_passage(soup, origin, direction);
        // A gap about as thin as the tolerance may rightly be kept or closed.
        bool has_inner_wall = built.faces > truth.faces && seed % LAYOUT_COUNT != A_ROUNDING_APART;
        wrong += fabs(built.length - truth.length) > 2 * built.slack + 4 * FLUSH || has_inner_wall;
    }
    // One line may pass along a film or a gap that was too thin to keep.
    if (wrong > 1)
        fail_msg("seed %u: %d lines meet the wrong length of solid, or too many faces\n%s", seed, wrong, text);
}

static const Asset *compile_text(Arena *arena, const char *text)
{
    static const Project *project;
    Findings findings = {.arena = arena};
    if (!project) project = project_open(test_arena, &findings, shared_project());
    put_model(shared_project(), "m", text);
    const Asset *asset =
        compile_model(arena, &findings, project, project_model_path(arena, project, "m"), (CompileOptions){0}).asset;
    for (int i = 0; i < findings.list.count; i++)
        if (rule_is_error(findings.list.items[i].rule) && findings.list.items[i].rule != RULE_E009)
            fail_msg("%s\n%s", findings.list.items[i].cause, text);
    return asset;
}

static void assert_closed(Soup soup, uint32_t seed, const char *text)
{
    SoupMeasure m = soup_measure(soup);
    for (const SoupTriangle *t = soup.items; t < soup.items + soup.count; t++) {
        float longest = 0;
        for (int k = 0; k < 3; k++)
            longest = max_float(longest, vec3_distance(t->corners[k], t->corners[(k + 1) % 3]));
        if (2 * soup_area(t) / longest < 1e-7f) fail_msg("seed %u: a sliver\n%s", seed, text);
    }
    if (m.open_edges || m.crowded_edges || m.pinched_vertices || m.flat_triangles || !(m.volume > 0))
        fail_msg("seed %u: %d open edges, %d crowded, %d pinched vertices, %d flat triangles, volume %g\n%s", seed,
                 m.open_edges, m.crowded_edges, m.pinched_vertices, m.flat_triangles, m.volume, text);
}

static uint32_t first_seed(void)
{
    return getenv("KILN_SEED") ? (uint32_t)atoi(getenv("KILN_SEED")) : 0;
}

TEST(convex_solids_join_closed_and_with_the_right_volume)
{
    for (uint32_t seed = first_seed(); seed < first_seed() + (uint32_t)case_count(600); seed++) {
        Arena arena = {0};
        Case made = random_case(seed);
        const char *text = case_text(&arena, &made);
        const Asset *asset = compile_text(&arena, text);
        Soup soup = asset ? soup_in(&arena, asset, 0) : (Soup){0};
        if (asset) assert_closed(soup, seed, text);
        assert_lengths_agree(&made, soup, seed, text);
        arena_release(&arena);
    }
}

// Each # stands for a length from a coarse grid.
static const char *const SHAPES[] = {
    "sphere: { radius: # }",
    "ellipsoid: { radii: [#, #, #], sides: 7 }",
    "box: { size: [#, #, #] }, bevel: 0.03",
    "box: { size: [#, #, #] }, shell: { thickness: 0.025, open: y }",
    "wedge: { size: [#, #, #] }, chamfer: 0.02",
    "cylinder: { radius: #, height: # }, bevel: 0.02, bevel_edges: horizontal",
    "cone: { radius: #, height: # }, chamfer: 0.01",
    "torus: { radius: #, thickness: 0.1 }",
    "capsule: { from: [0, 0, 0], to: [#, #, 0], radius: 0.1, radius_to: # }",
    "tube: { points: [[0, 0, 0], [#, 0, 0], [0, 0.05, 0], [0, #, #]], radius: 0.05, sides: 6 }",
    "lathe: { profile: [[0, 0.1], [#, 0], [0.4, #], [#, 0.4], [0, #]] }",
    "lathe: { profile: [[0, 0], [#, 0], [#, 0.3], [0, 0.3]] }, shell: { thickness: 0.02, open: y }, bevel: 0.02",
    "extrude: { points: [[0, 0], [#, 0], [0.05, #], [#, #], [0, 0.4], [-#, #]], height: # }, bevel: 0.03",
    "extrude: { path: 'M0 0 A # # 0 1 1 0.1 0 Q # # 0 0.1 Z', path_tolerance: 0.01, height: #, offset: 0.02 }",
};
static const char *const OPTIONS[] = {
    "color: red, hard: true",
    "color: blue, hard: true",
    "color: red, hard: true, mirror: x",
    "color: red, hard: true, array: { count: 3, around: y }",
    "color: red, hard: true, pattern: { type: checker, color: blue, size: 0.1 }",
    "color: red, hard: true, pattern: { type: dots, color: blue, size: 0.2, frame: part }",
    "cut: true",
    "cut: true, array: { count: 2, step: [0.1, 0, 0] }",
};

static const char *every_shape_text(Arena *arena, uint32_t seed)
{
    NumpyRandom random = numpy_random_seeded(seed);
    Buffer text = {.arena = arena};
    buffer_print(&text, "budget: 500000\nparts:\n");
    for (int i = 0, count = 1 + random_below(&random, 4); i < count; i++) {
        buffer_print(&text, "  - { ");
        for (const char *c = SHAPES[random_below(&random, COUNT_OF(SHAPES))]; *c; c++)
            *c == '#' ? buffer_print(&text, "0.%d", 1 + random_below(&random, 3)) : buffer_append(&text, c, 1);
        Solid placed = random_solid(&random, (Layout)(seed % LAYOUT_COUNT));
        buffer_print(&text, ", at: [%.9g, %.9g, %.9g], rotate: [%.9g, %.9g, %.9g], %s }\n", placed.at[0], placed.at[1],
                     placed.at[2], placed.degrees[0], placed.degrees[1], placed.degrees[2],
                     OPTIONS[random_below(&random, i ? COUNT_OF(OPTIONS) : COUNT_OF(OPTIONS) - 2)]);
    }
    return buffer_text(&text);
}

TEST(every_shape_and_option_joins_closed)
{
    for (uint32_t seed = first_seed(); seed < first_seed() + (uint32_t)case_count(600) / 10; seed++) {
        Arena arena = {0};
        const char *text = str_format(&arena, "lod: [60]\n%s", every_shape_text(&arena, seed));
        const Asset *asset = compile_text(&arena, text);
        for (int level = 0; asset && level < asset->levels.count; level++)
            assert_closed(soup_in(&arena, asset, level), seed, text);
        arena_release(&arena);
    }
}

RUN_TESTS(CASE(convex_solids_join_closed_and_with_the_right_volume), CASE(every_shape_and_option_joins_closed))
