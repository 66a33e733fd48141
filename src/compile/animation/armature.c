#include "compile/animation/armature.h"

#include "external/blender.h"

static bool report_fault(Findings *findings, Armature *armature, const Animation *animation)
{
    source_report(findings, RULE_E008, animation->source, "import", "export it again as a .glb", "cannot read '%s': %s",
                  animation->import, armature->file.error);
    armature->file.error = NULL;
    return false;
}

// Mixamo's prefix comes as "mixamorig:", "mixamorig1:", "mixamorig_" or "mixamorig", and is often taken off.
static const char *without_prefix(const char *name)
{
    if (!str_starts_with(name, "mixamorig")) return name;
    name += strlen("mixamorig");
    return name + strspn(name, "0123456789:_");
}

// A mesh may share a joint's name.
static int find_joint(const GltfScene *scene, const char *name)
{
    int found = GLTF_NONE;
    for (int n = scene->node_count - 1; n >= 0; n--) {
        bool is_better =
            found == GLTF_NONE || scene->nodes[n].mesh == GLTF_NONE || scene->nodes[found].mesh != GLTF_NONE;
        if (is_better && str_equal(without_prefix(scene->nodes[n].name), without_prefix(name))) found = n;
    }
    return found;
}

static int expect_joint(Findings *findings, const Armature *armature, const Animation *animation, Source source,
                        const char *key, const char *name)
{
    int node = find_joint(&armature->scene, name);
    if (node != GLTF_NONE) return node;
    StrList names = {0};
    for (int n = 0; n < armature->scene.node_count; n++)
        LIST_PUSH(findings->arena, names, armature->scene.nodes[n].name);
    source_report(findings, RULE_E008, source, key, names_advice(findings->arena, names, name, NULL),
                  "'%s' has no joint '%.60s'", animation->import, name);
    return GLTF_NONE;
}

// Kiln's own ids count as a naming too, so that one model's output can drive another.
static const char *joint_name(const HumanoidJoint *joint, int naming)
{
    return naming < NAMING_COUNT ? joint->names[naming] : joint->id;
}

static int best_naming(const GltfScene *scene)
{
    int best = 0, most = 0;
    for (int naming = 0; naming <= NAMING_COUNT; naming++) {
        int found = 0;
        for (int j = 0; j < HUMANOID_JOINT_COUNT; j++)
            found += find_joint(scene, joint_name(&HUMANOID_JOINTS[j], naming)) != GLTF_NONE;
        if (found > most) best = naming;
        most = max_int(most, found);
    }
    return best;
}

static void bind_humanoid(Findings *findings, const Model *model, const Animation *animation, Armature *armature)
{
    int naming = best_naming(&armature->scene);
    for (int b = 0; b < model->bones.count; b++) {
        const HumanoidJoint *joint = humanoid_joint(model->bones.items[b].id);
        if (!joint) continue;
        armature->joints[b] = find_joint(&armature->scene, joint_name(joint, naming));
        armature->children[b] = model->bones.items[b].next;
    }
    armature->moved_bone = model_find_bone(model, "hips");
    armature->moving_joint = armature->joints[armature->moved_bone];
    if (armature->moving_joint == GLTF_NONE)
        source_report(findings, RULE_E008, animation->source, "import",
                      "use a joint map in place of `skeleton: humanoid`: { map: { id: Joint } }",
                      "'%s' has no humanoid joints with KayKit, Mixamo or Godot names", animation->import);
}

// The bone mapped to this node, or else to the nearest mapped node below it.
static int bone_at_or_below(const Model *model, const Armature *armature, int node)
{
    int best = -1, least_depth = INT32_MAX;
    for (int b = 0; b < model->bones.count; b++) {
        int depth = 0, above = armature->joints[b];
        for (; above != GLTF_NONE && above != node; depth++)
            above = armature->scene.nodes[above].parent;
        if (above == GLTF_NONE || depth >= least_depth) continue;
        best = b;
        least_depth = depth;
    }
    return best;
}

static void bind_map(Findings *findings, const Model *model, const Animation *animation, Armature *armature)
{
    const Skeleton *skeleton = &model->skeleton;
    int errors = findings->errors_met;
    EACH_ITEM (mapped, skeleton->map) {
        int b = model_find_bone(model, mapped->source.name);
        armature->joints[b] = expect_joint(findings, armature, animation, mapped->source, NULL, mapped->joint);
        if (mapped->child) armature->children[b] = model_find_bone(model, mapped->child);
    }
    if (!skeleton->root_motion) return;
    armature->moving_joint =
        expect_joint(findings, armature, animation, skeleton->source, "root_motion", skeleton->root_motion);
    if (findings->errors_met > errors) return;
    armature->moved_bone = bone_at_or_below(model, armature, armature->moving_joint);
    if (armature->moved_bone < 0)
        source_report(findings, RULE_E008, skeleton->source, "root_motion", "name the body's joint, or one above it",
                      "no mapped joint is at or below '%s'", skeleton->root_motion);
}

bool armature_open(Arena *arena, Findings *findings, const Model *model, const Animation *animation, Armature *armature)
{
    int errors = findings->errors_met;
    *armature = (Armature){.joints = ARENA_RAW(arena, int, model->bones.count),
                           .children = ARENA_RAW(arena, int, model->bones.count),
                           .moving_joint = GLTF_NONE,
                           .moved_bone = -1};
    Conversion gltf =
        model_file_as_gltf(arena, model->project->root, project_path(arena, model->project, animation->import));
    if (!gltf.path) {
        source_report(findings, RULE_E008, animation->source, "import", gltf.fix, "%s", gltf.cause);
        return false;
    }
    if (!gltf_open(arena, gltf.path, &armature->file) || !gltf_read_scene(&armature->file, &armature->scene))
        return report_fault(findings, armature, animation);
    for (int b = 0; b < model->bones.count; b++)
        armature->joints[b] = armature->children[b] = GLTF_NONE;
    if (model->skeleton.kind == SKELETON_HUMANOID)
        bind_humanoid(findings, model, animation, armature);
    else
        bind_map(findings, model, animation, armature);
    for (int b = 0; b < model->bones.count; b++)
        if (armature->children[b] >= 0 && armature->joints[armature->children[b]] == GLTF_NONE)
            armature->children[b] = -1;
    return findings->errors_met == errors;
}

// Exporters put "Armature|" before a clip's name, sometimes twice.
static const char *bare_clip_name(const char *name)
{
    const char *bar = strrchr(name, '|');
    return bar ? bar + 1 : name;
}

static int find_clip(Findings *findings, StrList names, const Animation *animation)
{
    const char *wanted = animation->clip ? animation->clip : animation->source.name;
    int found = !animation->clip && names.count == 1 ? 0 : str_list_find(names, wanted);
    if (found >= 0) return found;
    StrList alike = {0};
    for (int i = 0; i < names.count; i++) {
        if (!str_equal(bare_clip_name(names.items[i]), bare_clip_name(wanted))) continue;
        LIST_PUSH(findings->arena, alike, names.items[i]);
        found = i;
    }
    if (alike.count == 1) return found;

    Arena *arena = findings->arena;
    const char *nearest = names_nearest(names, wanted), *listed = str_join(arena, alike.count ? alike : names, ", ");
    const char *fix = nearest && !alike.count ? str_format(arena, "did you mean '%s'? It has: %s", nearest, listed)
                                              : str_format(arena, "set `clip` to one of: %s", listed);
    if (!names.count)
        source_report(findings, RULE_E008, animation->source, "import", "name a file with animations",
                      "'%s' has no clips", animation->import);
    else
        source_report(findings, RULE_E008, animation->source, "clip", fix, "'%s' has %s '%.60s'", animation->import,
                      alike.count ? "several clips called" : "no clip", wanted);
    return -1;
}

bool armature_read_clip(Findings *findings, Armature *armature, const Animation *animation, GltfClip *clip)
{
    int index = find_clip(findings, gltf_clip_names(&armature->file), animation);
    return index >= 0 && (gltf_read_clip(&armature->file, index, clip) || report_fault(findings, armature, animation));
}

void armature_sample(const Armature *armature, const GltfClip *clip, float seconds, JointState *states)
{
    Arena scratch = {0};
    const GltfScene *scene = &armature->scene;
    GltfTransform *pose = ARENA_RAW(&scratch, GltfTransform, scene->node_count);
    Affine *world = ARENA_RAW(&scratch, Affine, scene->node_count);
    Quat *rest = ARENA_RAW(&scratch, Quat, scene->node_count);
    gltf_sample_clip(scene, clip, seconds, pose);
    for (int n = 0; n < scene->node_count; n++)
        pose[n].scale = scene->nodes[n].rest.scale;
    gltf_world_matrices(scene, pose, world);
    for (int i = 0; i < scene->node_count; i++) {
        int n = scene->order[i], parent = scene->nodes[n].parent;
        rest[n] = scene->nodes[n].rest.rotation;
        if (parent != GLTF_NONE) {
            rest[n] = quat_multiply(rest[parent], rest[n]);
            pose[n].rotation = quat_multiply(pose[parent].rotation, pose[n].rotation);
        }
        states[n] =
            (JointState){world[n].move, gltf_unit_rotation(quat_multiply(pose[n].rotation, quat_inverse(rest[n])))};
    }
    arena_release(&scratch);
}
