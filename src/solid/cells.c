// Space is divided by the surface's own planes until nothing of it is left in a cell: a cell behind the last is solid.
#include "solid/cells.h"

enum { FEW_PATCHES = 12, SPLITTERS_TRIED = 6 };

static const double ON_PLANE = 1e-6; // of the solid's size

// What is left of one triangle.
typedef struct Patch {
    HalfSpace plane;
    LIST(Double3) corners;
} Patch;

typedef LIST(Patch) Patches;

typedef struct Partition {
    Arena *arena, *scratch;
    double near;
    Cell path;
    Cells cells;
} Partition;

typedef struct Tally {
    int behind, in_front, within;
} Tally;

static double distance_to(const Partition *partition, HalfSpace plane, Double3 point)
{
    double distance = double3_dot(plane.normal, point) - plane.offset;
    return fabs(distance) <= partition->near ? 0 : distance;
}

static bool reaches_behind(const Partition *partition, const Patch *patch, HalfSpace plane)
{
    for (int i = 0; i < patch->corners.count; i++)
        if (distance_to(partition, plane, patch->corners.items[i]) < 0) return true;
    return false;
}

static Tally tally_sides(const Partition *partition, Patches patches, HalfSpace plane)
{
    Tally tally = {0};
    EACH_ITEM (patch, patches) {
        bool behind = reaches_behind(partition, patch, plane);
        bool in_front = reaches_behind(partition, patch, half_space_flipped(plane));
        tally = (Tally){tally.behind + behind, tally.in_front + in_front, tally.within + (!behind && !in_front)};
    }
    return tally;
}

static Patches patches_behind(const Partition *partition, Patches patches, HalfSpace plane)
{
    Patches kept = {0};
    EACH_ITEM (patch, patches) {
        if (!reaches_behind(partition, patch, plane)) continue;
        Patch clipped = {.plane = patch->plane};
        for (int i = 0; i < patch->corners.count; i++) {
            Double3 from = patch->corners.items[i], to = patch->corners.items[(i + 1) % patch->corners.count];
            double here = distance_to(partition, plane, from), there = distance_to(partition, plane, to);
            if (here <= 0) LIST_PUSH(partition->scratch, clipped.corners, from);
            if (here * there < 0)
                LIST_PUSH(partition->scratch, clipped.corners,
                          double3_add_scaled(from, double3_sub(to, from), here / (here - there)));
        }
        LIST_PUSH(partition->scratch, kept, clipped);
    }
    return kept;
}

static Box box_of(Patches patches)
{
    Box box = box_empty();
    EACH_ITEM (patch, patches)
        for (int i = 0; i < patch->corners.count; i++)
            box = box_include(box, double3_rounded(patch->corners.items[i]));
    return box;
}

// A plane across the middle keeps cells small and simple, but says nothing of what is solid: both sides need patches.
static bool find_halving_plane(const Partition *partition, Patches patches, HalfSpace *plane)
{
    if (patches.count <= FEW_PATCHES) return false;
    Box box = box_of(patches);
    int axis = double3_longest_axis(double3_from(box_size(box)));
    *plane = half_space(double3_axis(axis, 1), box.min.axis[axis] + 0.4871 * box_size(box).axis[axis]);
    Tally tally = tally_sides(partition, patches, *plane);
    return !tally.within && 5 * max_int(tally.behind, tally.in_front) < 4 * patches.count;
}

static HalfSpace least_splitting_plane(const Partition *partition, Patches patches)
{
    int best = 0, fewest = 2 * patches.count + 1;
    for (int i = 0; i < patches.count; i += patches.count / SPLITTERS_TRIED + 1) {
        Tally tally = tally_sides(partition, patches, patches.items[i].plane);
        if (tally.behind + tally.in_front >= fewest) continue;
        fewest = tally.behind + tally.in_front;
        best = i;
    }
    return patches.items[best].plane;
}

static void divide(Partition *partition, Patches patches)
{
    HalfSpace plane;
    if (!find_halving_plane(partition, patches, &plane)) plane = least_splitting_plane(partition, patches);
    for (int in_front = 0; in_front < 2; in_front++, plane = half_space_flipped(plane)) {
        Cell *path = &partition->path;
        Patches rest = patches_behind(partition, patches, plane);
        LIST_PUSH(partition->scratch, *path, plane);
        if (rest.count)
            divide(partition, rest);
        else if (!in_front)
            LIST_PUSH(partition->arena, partition->cells,
                      {ARENA_COPY(partition->arena, path->items, path->count), path->count, path->count});
        path->count--;
    }
}

Cells cells_from_triangles(Arena *arena, const Double3 *corners, int triangle_count)
{
    Arena scratch = {0};
    Patches patches = {0};
    for (const Double3 *a = corners; a < corners + 3 * triangle_count; a += 3) {
        Double3 along = double3_sub(a[1], a[0]), across = double3_sub(a[2], a[0]),
                normal = double3_cross(along, across);
        if (double3_length(normal) > 1e-7 * (double3_dot(along, along) + double3_dot(across, across)))
            LIST_PUSH(&scratch, patches, {half_space_through(normal, a[0]), {ARENA_COPY(&scratch, a, 3), 3, 3}});
    }
    Box box = box_of(patches);
    Partition partition = {arena, &scratch, .near = ON_PLANE * vec3_most(box_size(box))};
    if (patches.count) divide(&partition, patches);
    arena_release(&scratch);
    return partition.cells;
}
