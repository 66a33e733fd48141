#include "asset/terrain_mesh.h"

static int skirt_count(TileLayout layout)
{
    return layout.terrain->skirt > 0 ? 4 * layout.side : 0;
}

TileLayout tile_layout(const AssetTerrain *terrain, int level)
{
    int across = (terrain->columns - 1) / terrain->chunk_cells, down = (terrain->rows - 1) / terrain->chunk_cells;
    TileLayout layout = {terrain, 1 << level, terrain->chunk_cells >> level, across, .tile_count = across * down};
    layout.vertex_count = (layout.side + 1) * (layout.side + 1) + skirt_count(layout);
    layout.triangle_count = 2 * (layout.side * layout.side + skirt_count(layout));
    return layout;
}

int terrain_triangle_count(const AssetTerrain *terrain, int level)
{
    TileLayout layout = tile_layout(terrain, level);
    return layout.tile_count * layout.triangle_count;
}

static int first_column(TileLayout layout, int tile)
{
    return tile % layout.tiles_across * layout.terrain->chunk_cells;
}

static int first_row(TileLayout layout, int tile)
{
    return tile / layout.tiles_across * layout.terrain->chunk_cells;
}

// From a tile's centre to the `i`-th vertex along either of its axes.
static float tile_offset(TileLayout layout, int i)
{
    return (float)((i - 0.5 * layout.side) * layout.step * layout.terrain->cell);
}

// The `i`-th vertex on the way round a tile's edge, clockwise seen from above.
static int rim_vertex(int side, int i)
{
    int along = i % side, width = side + 1;
    switch (i / side % 4) {
    case 0: return along;
    case 1: return along * width + side;
    case 2: return side * width + side - along;
    default: return (side - along) * width;
    }
}

Vec3 tile_centre(TileLayout layout, int tile)
{
    double half = 0.5 * layout.terrain->chunk_cells;
    return vec3((float)terrain_x(layout.terrain, first_column(layout, tile) + half), 0,
                (float)terrain_z(layout.terrain, first_row(layout, tile) + half));
}

Box tile_box(TileLayout layout, int tile)
{
    const AssetTerrain *terrain = layout.terrain;
    float low = FLT_MAX, high = -FLT_MAX, half = tile_offset(layout, layout.side);
    for (int j = 0; j <= layout.side; j++) {
        const float *heights = terrain->heights + terrain_index(terrain, first_column(layout, tile),
                                                                first_row(layout, tile) + j * layout.step);
        for (int i = 0; i <= layout.side; i++) {
            bool is_on_rim = i == 0 || j == 0 || i == layout.side || j == layout.side;
            low = min_float(low, heights[i * layout.step] - (is_on_rim ? terrain->skirt : 0));
            high = max_float(high, heights[i * layout.step]);
        }
    }
    return (Box){vec3(-half, low, -half), vec3(half, high, half)};
}

static uint8_t to_byte(float share)
{
    return (uint8_t)(share * 255 + 0.5f);
}

void tile_vertices(TileLayout layout, int tile, TileVertices out)
{
    const AssetTerrain *terrain = layout.terrain;
    Vec3 colors[MOST_TERRAIN_LAYERS];
    for (int k = 0; k < terrain->layers.count; k++)
        colors[k] = color_linear(terrain->layers.items[k].color);

    int v = 0, left = first_column(layout, tile), top = first_row(layout, tile);
    for (int j = 0, row = top; j <= layout.side; j++, row += layout.step) {
        for (int i = 0, column = left; i <= layout.side; i++, column += layout.step, v++) {
            size_t index = terrain_index(terrain, column, row);
            Vec3 color = vec3_all(0);
            for (int k = 0; k < terrain->layers.count; k++)
                color = vec3_add_scaled(color, colors[k], terrain->layers.items[k].weights[index]);
            out.positions[v] = vec3(tile_offset(layout, i), terrain->heights[index], tile_offset(layout, j));
            out.normals[v] = gradient_normal(terrain_grid_gradient(terrain, column, row));
            out.uvs[v] =
                (Vec2){((float)column + 0.5f) / (float)terrain->columns, ((float)row + 0.5f) / (float)terrain->rows};
            memcpy(out.colors[v], (uint8_t[]){to_byte(color.x), to_byte(color.y), to_byte(color.z), 255}, 4);
        }
    }
    for (int i = 0; i < skirt_count(layout); i++, v++) {
        int above = rim_vertex(layout.side, i);
        out.positions[v] = vec3_sub(out.positions[above], vec3(0, terrain->skirt, 0));
        out.normals[v] = out.normals[above];
        out.uvs[v] = out.uvs[above];
        memcpy(out.colors[v], out.colors[above], 4);
    }
}

// The corners run anticlockwise, and the cut goes from the second to the fourth.
static uint16_t *add_quad(uint16_t *indices, int a, int b, int c, int d)
{
    int corners[] = {a, b, d, d, b, c};
    for (int i = 0; i < COUNT_OF(corners); i++)
        *indices++ = (uint16_t)corners[i];
    return indices;
}

uint16_t *tile_indices(Arena *arena, TileLayout layout)
{
    uint16_t *indices = ARENA_RAW(arena, uint16_t, 3 * layout.triangle_count), *next = indices;
    int width = layout.side + 1, skirt = width * width, count = skirt_count(layout);
    // Cells are cut along the same diagonal as in Godot's height map shape.
    for (int j = 0; j < layout.side; j++)
        for (int v = j * width; v < j * width + layout.side; v++)
            next = add_quad(next, v, v + width, v + width + 1, v + 1);
    for (int i = 0; i < count; i++)
        next = add_quad(next, rim_vertex(layout.side, i), rim_vertex(layout.side, i + 1), skirt + (i + 1) % count,
                        skirt + i);
    return indices;
}

Image terrain_splat_image(Arena *arena, const AssetTerrain *terrain)
{
    Image image = image_create(arena, terrain->columns, terrain->rows, 3);
    for (int k = 1; k < terrain->layers.count; k++) {
        uint8_t *channel = image.pixels + k - 1;
        for (int row = 0; row < terrain->rows; row++) {
            const float *weights = terrain->layers.items[k].weights + terrain_index(terrain, 0, row);
            for (int column = 0; column < terrain->columns; column++, channel += 3)
                *channel = to_byte(weights[column]);
        }
    }
    return image;
}

static AssetSurface tile_surface(Arena *arena, TileLayout layout, int tile, uint32_t *indices)
{
    int count = layout.vertex_count;
    AssetSurface surface = {.vertex_count = count,
                            .triangle_count = layout.triangle_count,
                            .positions = ARENA_RAW(arena, Vec3, count),
                            .normals = ARENA_RAW(arena, Vec3, count),
                            .uvs = ARENA_RAW(arena, Vec2, count),
                            .colors = ARENA_RAW(arena, Vec3, count),
                            .indices = indices};
    Arena scratch = {0};
    uint8_t(*bytes)[4] = arena_alloc_raw(&scratch, (size_t)count, sizeof *bytes);
    tile_vertices(layout, tile, (TileVertices){surface.positions, surface.normals, surface.uvs, bytes});
    Vec3 centre = tile_centre(layout, tile);
    for (int v = 0; v < count; v++) {
        surface.positions[v] = vec3_add(surface.positions[v], centre);
        surface.colors[v] = vec3_scale(vec3(bytes[v][0], bytes[v][1], bytes[v][2]), 1 / 255.f);
    }
    arena_release(&scratch);
    return surface;
}

static uint32_t *wide_indices(Arena *arena, TileLayout layout)
{
    const uint16_t *narrow = tile_indices(arena, layout);
    uint32_t *wide = ARENA_RAW(arena, uint32_t, 3 * layout.triangle_count);
    for (int i = 0; i < 3 * layout.triangle_count; i++)
        wide[i] = narrow[i];
    return wide;
}

static int level_seen_from(const AssetTerrain *terrain, int tile, Vec3 eye)
{
    TileLayout layout = tile_layout(terrain, terrain->lod_distances.count);
    float distance = vec3_distance(eye, vec3_add(tile_centre(layout, tile), box_centre(tile_box(layout, tile))));
    int level = 0;
    while (level < terrain->lod_distances.count && distance > terrain->lod_distances.items[level])
        level++;
    return level;
}

const Asset *terrain_as_mesh(Arena *arena, const Asset *asset, TerrainDetail detail)
{
    const AssetTerrain *terrain = asset->terrain;
    uint32_t *indices[MOST_TERRAIN_LODS + 1] = {0};
    AssetLevel level = {0};
    for (int tile = 0; tile < tile_layout(terrain, 0).tile_count; tile++) {
        int number = detail.follows_eye ? level_seen_from(terrain, tile, detail.eye) : detail.level;
        TileLayout layout = tile_layout(terrain, number);
        if (!indices[number]) indices[number] = wide_indices(arena, layout);
        LIST_PUSH(arena, level.surfaces, tile_surface(arena, layout, tile, indices[number]));
        level.triangle_count += layout.triangle_count;
    }
    Asset *mesh = ARENA_NEW(arena, Asset);
    *mesh = (Asset){.name = asset->name, .bounds = asset->bounds, .bones = asset->bones, .terrain = terrain};
    LIST_PUSH(arena, mesh->levels, level);
    LIST_PUSH(arena, mesh->materials,
              {.preset = "terrain", .color_name = "", .color = 0xffffff, .roughness = 1, .decal = NO_IMAGE});
    return mesh;
}
