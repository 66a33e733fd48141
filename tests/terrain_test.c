// Terrains through the compiler. python/tests compares every shape and rule with its formula.
#include <stdlib.h>

#define LANES 4
#include "asset/terrain_mesh.h"
#include "compile/terrain/noise.simd.h"
#include "formats/decimals.h"
#include "support/support.h"

#define GRASS "splat: [grass: { color: green }]"

static const char HILLS[] = "terrain:\n  size: [48, 32]\n  cell: 0.5\n  chunk: 16\n  lod: [20, 40]\n  collision: 2\n"
                            "  shapes:\n    - noise: { scale: 5, height: 4, octaves: 5 }\n"
                            "    - path: { points: [[-20, 0], [0, 6], [20, -4]] }\n"
                            "  splat:\n    - grass: green\n    - dirt: { color: red, path: 2 }\n"
                            "    - snow: { color: white, height: { above: 1, fade: 0 } }\n";

TEST(the_lattice_hash_and_the_noise_give_their_check_values)
{
    assert_int_equal(lattice_hash(splat_int(-1), splat_int(2), 3)[0], 0xE1940516);
    const AssetTerrain *terrain =
        build_model("terrain: { size: 64, seed: 3, shapes: [noise: { scale: 70, height: 1, octaves: 5 }], " GRASS " }")
            .asset->terrain;
    assert_near(terrain_sample(terrain, terrain->heights, terrain_spot(terrain, 10, -20)), -0.169478, 2e-6);
}

static Vec3 corner_of(const AssetSurface *surface, int triangle, int corner)
{
    return surface->positions[surface->indices[3 * triangle + corner]];
}

// The heights that a tile's triangles reach on the line x = `x`, at `z`.
static Vec2 span_on_seam(const AssetSurface *tile, float x, float z)
{
    Vec2 span = {FLT_MAX, -FLT_MAX};
    for (int i = 0; i < 3 * tile->triangle_count; i++) {
        Vec3 a = corner_of(tile, i / 3, i % 3), b = corner_of(tile, i / 3, (i + 1) % 3);
        if (a.x != x || b.x != x || a.z == b.z || (a.z - z) * (b.z - z) > 0) continue;
        float y = a.y + (b.y - a.y) * (z - a.z) / (b.z - a.z);
        span = (Vec2){min_float(span.x, y), max_float(span.y, y)};
    }
    return span;
}

TEST(skirts_close_the_seam_between_any_two_levels)
{
    const Asset *asset = build_model(HILLS).asset;
    float widest_gap = 0;
    for (int pair = 0; pair < 9; pair++) {
        const AssetSurface *west =
            &terrain_as_mesh(test_arena, asset, (TerrainDetail){.level = pair / 3})->levels.items[0].surfaces.items[0];
        const AssetSurface *east =
            &terrain_as_mesh(test_arena, asset, (TerrainDetail){.level = pair % 3})->levels.items[0].surfaces.items[1];
        for (int step = 0; step <= 64; step++) {
            Vec2 a = span_on_seam(west, -8, -0.25f * (float)step), b = span_on_seam(east, -8, -0.25f * (float)step);
            assert_true(a.x < b.y && b.x < a.y);
            if (pair / 3 == pair % 3) assert_near(a.y, b.y, 1e-6);
            widest_gap = max_float(widest_gap, fabsf(a.y - b.y));
        }
    }
    assert_true(widest_gap > 0.5f); // or this ground would prove nothing
}

TEST(the_ground_faces_up_and_skirts_face_out)
{
    const Asset *mesh = terrain_as_mesh(test_arena, build_model(HILLS).asset, (TerrainDetail){.level = 1});
    const AssetSurface *tile = &mesh->levels.items[0].surfaces.items[4];
    float area_from_above = 0, skirt_area = 0;
    for (int t = 0; t < tile->triangle_count; t++) {
        Vec3 cross = triangle_cross(corner_of(tile, t, 0), corner_of(tile, t, 1), corner_of(tile, t, 2));
        area_from_above += cross.y / 2;
        if (cross.y == 0) skirt_area += vec3_dot(cross, vec3_sub(corner_of(tile, t, 0), vec3(0, 0, 8))) / 8 / 2;
    }
    assert_near(area_from_above, 16 * 16, 1e-3);
    assert_near(skirt_area, 4 * 16 * mesh->terrain->skirt, 1e-2);
}

TEST(a_build_writes_the_levels_the_splat_map_and_the_manifest)
{
    const char *project = new_project("terrain");
    put_model(project, "land", HILLS);
    run_ok(project, "kiln build");
    const json_t *entry =
        json_at(parse_json((const char *)get_file(project, "build/manifest.json").data), "models.land");
    assert_string_equal(json_printed(entry, "class"), "\"terrain\"");
    assert_string_equal(json_printed(entry, "terrain.samples"), "[97,65]");
    assert_string_equal(json_printed(entry, "terrain.chunks"), "[3,2]");
    assert_string_equal(json_printed(entry, "terrain.collision.samples"), "[49,33]");
    assert_string_equal(json_printed(entry, "terrain.layers.2.channel"), "\"g\"");
    assert_string_equal(json_printed(entry, "lods.1"),
                        "{\"glb\":\"models/land.lod2.glb\",\"triangles\":1152}"); // 6 x 2 x (64 + 32)
    assert_null(json_object_get(entry, "parts"));
    const json_t *glb = glb_json(get_file(project, "build/models/land.lod1.glb"));
    assert_string_equal(json_printed(glb, "nodes.6.name"), "\"chunk_2_1\"");
    assert_vec3_near(json_vec3(glb, "nodes.6.translation"), vec3(16, 0, 8), 0);

    Image splat;
    assert_null(png_decode(test_arena, get_file(project, "build/models/land.splat.png"), &splat));
    const AssetTerrain *terrain = build_model(HILLS).asset->terrain;
    for (int i = 0; i < 97 * 65; i++)
        assert_int_equal(splat.pixels[4 * i + 1],
                         terrain->heights[terrain_index(terrain, i % 97, i / 97)] >= 1 ? 255 : 0);

    run_ok(project, "kiln preview land && kiln preview land --turntable --wire --parts --views 30 --size 64");
    assert_true(has_file(project, "previews/land/terrain.png"));
}

TEST(the_landscape_example_is_the_same_bytes_at_every_width_and_thread_count)
{
    const char *project = copy_project("landscape", KILN_SOURCE "/examples/landscape");
    run_ok(project, "sed -i 's/\"glb\"/\"glb\", \"kmdl\"/' kiln.toml");
    assert_string_equal(json_printed(parse_json(run_ok(project, "KILN_JOBS=3 kiln build --json").out), "findings"),
                        "[]");
    run_ok(project, "mv build/models first");
    for (int lanes = 4; lanes <= 8; lanes *= 2)
        run_ok(project, "KILN_JOBS=1 KILN_LANES=%d kiln build --force && diff -r first build/models", lanes);
}

TEST(faults_name_their_field)
{
    static const struct {
        const char *text, *codes, *where;
    } CASES[] = {
        {"terrain: { size: 100, " GRASS " }", "E003", "terrain.chunk"},
        {"terrain: { size: 32.2, " GRASS " }", "E003", "terrain.size"},
        {"terrain: { size: 8192, cell: 8, " GRASS " }", "E003", "terrain.size"},
        {"terrain: { size: 2048, " GRASS " }", "E003", "terrain.cell"},
        {"terrain: { size: 33, chunk: 3, " GRASS " }", "E003", "terrain.chunk"},
        {"terrain: { chunk: 128, " GRASS " }", "E003", "terrain.chunk"},
        {"terrain: { chunk: 0.5, lod: [], " GRASS " }", "E003", "terrain.chunk"},
        {"terrain: { lod: [60, 50], " GRASS " }", "E003", "terrain.lod[1]"},
        {"terrain: { lod: [1, 2, 3, 4, 5], " GRASS " }", "E003", "terrain.lod"},
        {"terrain: { collision: 3, " GRASS " }", "E003", "terrain.collision"},
        {"terrain: { size: 6, chunk: 2, collision: 8, " GRASS " }", "E003", "terrain.collision"},
        {"terrain:", "E003", "terrain"},
        {"terrain: { splat: [] }", "E003", "terrain.splat"},
        {"terrain: { splat: [a: red, b: red, c: red, d: red, e: red] }", "E003", "terrain.splat"},
        {"terrain: { splat: [a: red, a: green] }", "E003", "terrain.splat[1].a"},
        {"terrain: { splat: [a: { color: red, slope: { above: 3 } }] }", "E003", "terrain.splat[0].a"},
        {"terrain: { splat: [a: red, b: { color: red, slope: {} }] }", "E003", "terrain.splat[1].b.slope"},
        {"terrain: { splat: [a: rde] }", "E004", "terrain.splat[0].a"},
        {"terrain: { shapes: [hil: {}], " GRASS " }", "E002", "terrain.shapes[0].hil"},
        {"terrain: { shapes: [{}], " GRASS " }", "E003", "terrain.shapes[0]"},
        {"terrain: { shapes: [noise: { scale: 1, height: 1, blend: max }], " GRASS " }", "E003",
         "terrain.shapes[0].noise.blend"},
        {"terrain: { shapes: [path: { points: [[0, 0]] }], " GRASS " }", "E003", "terrain.shapes[0].path.points"},
        {"terrain: { shapes: [path: { points: [[0, 0], [1e6, 0]] }], " GRASS " }", "E003",
         "terrain.shapes[0].path.points"},
        {"budget: 100\nterrain: { " GRASS " }", "E002", "budget"},
        {"terrain: { size: 32, splat: [a: \"#123456\"] }", "W104", "terrain.splat[0].a.color"},
        {"terrain: { size: 32, splat: [a: red, b: { color: red, path: 3 }] }", "W116", "terrain.splat[1].b"},
        {"terrain: { size: 32, shapes: [hill: { at: [22, 0], radius: 5, height: 1 }], " GRASS " }", "W117",
         "terrain.shapes[0].hill"},
        {"terrain: { size: 32, shapes: [hill: { at: [20, 0], radius: 5, height: 1 }], " GRASS " }", "", NULL},
        {"terrain: { size: 32, shapes: [path: { points: [[1, 1], [1, 1]], edge: 0 }], " GRASS " }", "", NULL},
        {"terrain: { size: 0.9, cell: 0.1, chunk: 0.3, lod: [], skirt: 0, collision: false, " GRASS " }", "", NULL},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Built built = try_model(CASES[i].text);
        const char *codes = finding_codes(&built.findings), *where = *codes ? built.findings.list.items[0].where : NULL;
        if (!str_equal(codes, CASES[i].codes) || !str_equal(where, CASES[i].where))
            fail_msg("%s\ngave '%s' at %s", CASES[i].text, codes, where ? where : "no place");
    }
}

TEST(long_runs_of_numbers_print_as_printf_would_without_its_zeros)
{
    Buffer text = {.arena = test_arena};
    decimals_append(&text, (float[]){0, -0.00004f, 1, -12.5f, 0.10204f, 99.99996f, 1234567, 0.0007f}, 8, 4);
    assert_string_equal(text.data, "0,0,1,-12.5,0.102,100,1234567,0.0007");
    for (int i = 1; i < 3000; i++) {
        float number = (float)(i * 7919 % 2003 - 1000) / (float)i;
        text.size = 0;
        decimals_append(&text, &number, 1, i % 7);
        assert_near(strtod(text.data, NULL), strtod(format("%.*f", i % 7, number), NULL), 0);
    }
}

RUN_TESTS(CASE(the_lattice_hash_and_the_noise_give_their_check_values),
          CASE(skirts_close_the_seam_between_any_two_levels), CASE(the_ground_faces_up_and_skirts_face_out),
          CASE(a_build_writes_the_levels_the_splat_map_and_the_manifest),
          CASE(the_landscape_example_is_the_same_bytes_at_every_width_and_thread_count), CASE(faults_name_their_field),
          CASE(long_runs_of_numbers_print_as_printf_would_without_its_zeros))
