#include "export/godot/bodies.h"

#include "export/godot/bone_map.h"
#include "export/godot/paths.h"

static const char *points_of(Arena *arena, const AssetCollider *collider)
{
    Vec3 *points = ARENA_COPY(arena, collider->points, collider->point_count);
    for (int i = 0; collider->shape == COLLIDER_MESH && i < collider->point_count; i += 3) {
        points[i + 1] = collider->points[i + 2]; // Godot's front faces run clockwise
        points[i + 2] = collider->points[i + 1];
    }
    return godot_floats(arena, "PackedVector3Array", (const float *)points, 3 * collider->point_count);
}

static const char *add_shape(SceneFile *scene, const AssetCollider *collider, int index)
{
    static const char *const TYPES[] = {[COLLIDER_SPHERE] = "SphereShape3D",
                                        [COLLIDER_CAPSULE] = "CapsuleShape3D",
                                        [COLLIDER_BOX] = "BoxShape3D",
                                        [COLLIDER_HULL] = "ConvexPolygonShape3D",
                                        [COLLIDER_MESH] = "ConcavePolygonShape3D"};
    ColliderShape shape = collider->shape;
    const char *reference = scene_add_resource(scene, TYPES[shape], str_format(scene->arena, "shape%d", index));
    if (shape == COLLIDER_SPHERE || shape == COLLIDER_CAPSULE)
        scene_set_resource(scene, "radius", "%.7g", collider->size.x / 2);
    if (shape == COLLIDER_CAPSULE) scene_set_resource(scene, "height", "%.7g", collider->size.y);
    if (shape == COLLIDER_BOX) scene_set_resource(scene, "size", "%s", godot_vec3(scene->arena, collider->size));
    if (collider->point_count)
        scene_set_resource(scene, shape == COLLIDER_HULL ? "points" : "data", "%s", points_of(scene->arena, collider));
    return reference;
}

// Adds a body whose own space is the model's, and gives its path.
static const char *add_body(SceneFile *scene, const char *path, const char *type, Affine from_model)
{
    scene_add_node_at(scene, path, type);
    scene_set_node(scene, "transform", "%s", godot_transform(scene->arena, from_model));
    return path;
}

// It hangs under the part's own node where there is one, so that it goes when a game removes the part.
static const char *add_bone_body(SceneFile *scene, const Asset *asset, int bone)
{
    Arena *arena = scene->arena;
    const AssetBone *own = &asset->bones.items[bone];
    Affine rest = {mat3_identity(), own->pivot};
    const char *parent = godot_bone_path(arena, asset, bone);
    if (asset_has_skinned_surface(asset) && level_find_mesh(&asset->levels.items[0], bone)) {
        parent = godot_mesh_path(arena, scene->project, asset, bone);
    } else if (asset_has_skinned_surface(asset)) {
        parent = str_format(arena, "%s/Bone_%s", godot_skeleton_path(arena, scene->project, asset), own->name);
        rest.linear = godot_bone_turn(scene->project, asset, bone);
        scene_add_node_at(scene, parent, "BoneAttachment3D");
        scene_set_node(scene, "bone_name", "%s", godot_string(arena, godot_bone_name(scene->project, asset, bone)));
    }
    const char *body =
        add_body(scene, str_format(arena, "%s/Collision", parent), "AnimatableBody3D", affine_invert_rigid(rest));
    scene_set_node(scene, "sync_to_physics", "false"); // or it would not move with its parent
    scene_set_node(scene, "metadata/kiln_part", "%s", godot_string(arena, own->name));
    return body;
}

static const char *add_model_body(SceneFile *scene, const Asset *asset)
{
    const char *path = str_format(scene->arena, "%sCollision", godot_holder_prefix(scene->arena, asset));
    return add_body(scene, path, "StaticBody3D", (Affine){mat3_identity(), vec3_scale(asset->origin, -1)});
}

void godot_add_bodies(SceneFile *scene, const Asset *asset)
{
    Arena *arena = scene->arena;
    bool follows_bones = asset->collision == COLLISION_PARTS && asset->skin != ASSET_STATIC;
    const char **bodies = ARENA_ARRAY(arena, const char *, asset->bones.count);
    for (int i = 0; i < asset->colliders.count; i++) {
        const AssetCollider *collider = &asset->colliders.items[i];
        const char **body = &bodies[collider->bone];
        if (!*body) *body = follows_bones ? add_bone_body(scene, asset, collider->bone) : add_model_body(scene, asset);
        scene_add_node(scene, (SceneNode){str_format(arena, "Shape%d", i), *body, .type = "CollisionShape3D"});
        scene_set_node(scene, "transform", "%s", godot_transform(arena, collider->place));
        scene_set_node(scene, "shape", "%s", add_shape(scene, collider, i));
        if (asset_bone_is_hidden(asset, collider->bone, NULL)) scene_set_node(scene, "disabled", "true");
    }
}
