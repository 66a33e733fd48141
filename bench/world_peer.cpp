// The workloads of world_times.c on EnTT. Without its headers there is nothing here to lint.
#if __has_include(<entt/entt.hpp>)

#include <entt/entt.hpp>
#include <string>
#include <vector>

#include "world_timing.h"

struct Transform {
    float x, y, z, qx, qy, qz, qw, sx, sy, sz;
};

struct Node {
    entt::entity parent;
    float rows[3][4];
};

static entt::registry registry;
static std::vector<entt::entity> entities, chosen;
static double total;

static void populate(uint32_t share)
{
    for (uint32_t i = 0; i < entities.size(); i++) {
        entities[i] = registry.create();
        registry.emplace<Position>(entities[i]);
        if (share && is_chosen(i, share)) registry.emplace<Velocity>(entities[i], 1.f, 2.f, 3.f);
    }
}

static void move()
{
    registry.view<Position, const Velocity>().each([](Position &position, const Velocity &velocity) {
        position.x += velocity.x * 0.5f;
        position.y += velocity.y * 0.5f;
        position.z += velocity.z * 0.5f;
    });
}

static void spawn_and_despawn()
{
    populate(1);
    total += registry.all_of<Velocity>(entities.back());
    for (entt::entity entity : entities)
        registry.destroy(entity);
}

static void add_and_remove()
{
    for (entt::entity entity : entities)
        registry.emplace<Velocity>(entity, 1.f, 2.f, 3.f);
    total += registry.all_of<Velocity>(entities.back());
    for (entt::entity entity : entities)
        registry.remove<Velocity>(entity);
}

static void change_and_find()
{
    for (size_t i = 0; i < chosen.size(); i++)
        registry.replace<Position>(chosen[i], 1.f, 2.f, float(i % 8));
    auto &changed = registry.storage<entt::reactive>();
    double sum = 0;
    changed.view<Position>().each([&sum](const Position &position) { sum += position.z; });
    changed.clear();
    total += sum;
}

static void update_matrices()
{
    auto view = registry.view<const Transform, Node>();
    view.each([&view](const Transform &t, Node &node) {
        float xx = t.qx * t.qx, yy = t.qy * t.qy, zz = t.qz * t.qz, xy = t.qx * t.qy, xz = t.qx * t.qz;
        float yz = t.qy * t.qz, wx = t.qw * t.qx, wy = t.qw * t.qy, wz = t.qw * t.qz;
        const float local[3][4] = {{(1 - 2 * (yy + zz)) * t.sx, 2 * (xy - wz) * t.sy, 2 * (xz + wy) * t.sz, t.x},
                                   {2 * (xy + wz) * t.sx, (1 - 2 * (xx + zz)) * t.sy, 2 * (yz - wx) * t.sz, t.y},
                                   {2 * (xz - wy) * t.sx, 2 * (yz + wx) * t.sy, (1 - 2 * (xx + yy)) * t.sz, t.z}};
        if (node.parent == entt::null) {
            std::copy_n(local[0], 12, node.rows[0]);
            return;
        }
        const Node above = view.get<Node>(node.parent);
        for (int r = 0; r < 3; r++) {
            const float *row = above.rows[r];
            for (int c = 0; c < 4; c++)
                node.rows[r][c] = row[0] * local[0][c] + row[1] * local[1][c] + row[2] * local[2][c];
            node.rows[r][3] += row[3];
        }
    });
}

static double sum_of_rounds()
{
    return total;
}

static double sum_of_positions()
{
    registry.view<Position>().each([](const Position &position) { total += position.z; });
    return total;
}

static double sum_of_matrices()
{
    registry.view<Node>().each([](const Node &node) { total += node.rows[0][3]; });
    return total;
}

// A view walks backwards, so this leaves parents before their children with no sorting to time.
static void plant_trees()
{
    registry.create(entities.begin(), entities.end());
    for (int i = int(entities.size()) - 1; i >= 0; i--) {
        registry.emplace<Transform>(entities[i], 1.f, 2.f, 3.f, 0.5f, 0.5f, 0.5f, 0.5f, 2.f, 1.f, 1.f);
        registry.emplace<Node>(entities[i]).parent = parent_number(i) < 0 ? entt::null : entities[parent_number(i)];
    }
}

int main(int word_count, char **words)
{
    if (word_count != 3) return 2;
    std::string workload = words[1];
    int count = std::stoi(words[2]);
    entities.resize(count);
    if (workload == "iterate" || workload == "scattered") {
        populate(workload == "iterate" ? 1 : 2);
        measure(count, move, sum_of_positions);
    } else if (workload == "spawn") {
        measure(count, spawn_and_despawn, sum_of_rounds);
    } else if (workload == "add") {
        populate(0);
        measure(count, add_and_remove, sum_of_rounds);
    } else if (workload == "change") {
        populate(0);
        for (int i = 0; i < count; i++)
            if (is_chosen(i, 10)) chosen.push_back(entities[i]);
        registry.storage<entt::reactive>().on_update<Position>();
        measure(count, change_and_find, sum_of_rounds);
    } else {
        plant_trees();
        measure(count, update_matrices, sum_of_matrices);
    }
}

#endif
