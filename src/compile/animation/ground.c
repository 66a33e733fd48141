#include "compile/animation/ground.h"

static void add_point(Arena *arena, Body *body, BodyPoint point)
{
    body->rest_height = body->points.count ? min_float(body->rest_height, point.position.y) : point.position.y;
    LIST_PUSH(arena, body->points, point);
}

static BodyPoint surface_point(const AssetSurface *surface, uint32_t vertex)
{
    BodyPoint point = {surface->positions[vertex], {surface->bone}, {1}};
    for (int k = 0; surface->weights && k < JOINTS_PER_VERTEX; k++) {
        point.joints[k] = surface->weights[vertex].joints[k];
        point.weights[k] = surface->weights[vertex].weights[k];
    }
    return point;
}

Body body_of_asset(Arena *arena, const Asset *asset)
{
    Body body = {0};
    bool *counts = ARENA_RAW(arena, bool, asset->parts.count);
    for (int p = 0; p < asset->parts.count; p++)
        counts[p] = humanoid_joint(asset->bones.items[asset->parts.items[p].bone].name) != NULL;
    const AssetLevel *level = &asset->levels.items[0];
    EACH_ITEM (surface, level->surfaces) {
        bool *seen = ARENA_ARRAY(arena, bool, surface->vertex_count);
        for (int i = 0; i < 3 * surface->triangle_count; i++) {
            if (seen[surface->indices[i]] || !counts[surface->parts[i / 3]]) continue;
            seen[surface->indices[i]] = true;
            add_point(arena, &body, surface_point(surface, surface->indices[i]));
        }
    }
    return body;
}

static void add_skinned_surface(Arena *arena, Body *body, const GltfScene *scene, const GltfSurface *surface)
{
    const GltfSkin *skin = &scene->skins[scene->nodes[surface->node].skin];
    for (int v = 0; v < surface->vertex_count; v++) {
        BodyPoint point = {.position = surface->positions[v]};
        for (int k = 0; k < JOINTS_PER_VERTEX; k++) {
            point.weights[k] = surface->weights[JOINTS_PER_VERTEX * v + k];
            point.joints[k] = point.weights[k] > 0 ? skin->joints[surface->joints[JOINTS_PER_VERTEX * v + k]] : 0;
        }
        add_point(arena, body, point);
    }
}

Body body_of_armature(Arena *arena, const Model *model, Armature *armature)
{
    Body body = {0};
    GltfSurfaces surfaces = {0};
    // The clips may be sound where the meshes are not.
    if (!gltf_read_surfaces(&armature->file, &armature->scene, &surfaces)) surfaces.count = 0;
    armature->file.error = NULL;
    EACH_ITEM (surface, surfaces)
        if (surface->weights) add_skinned_surface(arena, &body, &armature->scene, surface);
    if (body.points.count) return body;

    for (int b = 0; b < model->bones.count; b++) {
        int node = armature->joints[b];
        if (node == GLTF_NONE) continue;
        Vec3 position = armature_rest(armature, node);
        const char *id = model->bones.items[b].id;
        if (str_starts_with(id, "foot") || str_starts_with(id, "toes")) position.y = 0;
        add_point(arena, &body, (BodyPoint){position, {node}, {1}});
    }
    return body;
}

float body_rise(const Body *body, const Affine *skinning)
{
    float lowest = body->points.count ? FLT_MAX : body->rest_height;
    EACH_ITEM (point, body->points) {
        float height = 0;
        for (int k = 0; k < JOINTS_PER_VERTEX; k++) {
            const Affine *joint = &skinning[point->joints[k]];
            height += point->weights[k] * (vec3_dot(joint->linear.row[1], point->position) + joint->move.y);
        }
        lowest = min_float(lowest, height);
    }
    return lowest - body->rest_height;
}
