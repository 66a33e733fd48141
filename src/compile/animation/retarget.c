#include "compile/animation/retarget.h"

#include "compile/animation/ground.h"

enum { MOST_FRAMES = 72000 };

// Hand-keyed feet hover and dip. Within these shares of the hips' height, the clip is taken to be on the ground.
static const float HOVER = 0.08f, DIP = 0.3f;

typedef struct ClipFile {
    Armature armature;
    bool is_bound;
    Quat *aims;  // per bone: from its own rest direction to its joint's
    float scale; // from the clip's lengths to the model's
    Body body;   // for a humanoid
} ClipFile;

struct Retargeter {
    Arena *arena;
    Findings *findings;
    const Model *model;
    const Asset *asset;
    NameTable paths;
    LIST(ClipFile *) files;
    Body body;
};

Retargeter *retargeter_create(Arena *arena, Findings *findings, const Model *model, const Asset *asset)
{
    return ARENA_COPY(arena, (&(Retargeter){arena, findings, model, .asset = asset}), 1);
}

void retargeter_close(Retargeter *retargeter)
{
    for (int i = 0; i < retargeter->files.count; i++)
        gltf_close(&retargeter->files.items[i]->armature.file);
}

static Vec3 bone_direction(const Model *model, int bone, int child)
{
    return vec3_unit(vec3_sub(model->bones.items[child].pivot, model->bones.items[bone].pivot));
}

// `rotation`, and then the shortest turn that makes it carry `from` onto `to`.
static Quat aimed(Quat rotation, Vec3 from, Vec3 to)
{
    if (vec3_is_zero(from) || vec3_length2(to) < 1e-12f) return rotation;
    return quat_multiply(quat_between(quat_apply(rotation, from), vec3_unit(to)), rotation);
}

static Quat *rest_aims(Arena *arena, const Model *model, const Armature *armature)
{
    Quat *aims = ARENA_RAW(arena, Quat, model->bones.count);
    aims[0] = quat_identity();
    for (int b = 1; b < model->bones.count; b++) {
        const Bone *bone = &model->bones.items[b];
        int joint = armature->joints[b], child = armature->children[b];
        // Both bodies stand flat at rest, however their shins lean.
        bool is_foot = model_humanoid_joint(model, bone->id) && str_starts_with(bone->id, "foot");
        aims[b] = is_foot ? quat_identity() : aims[bone->parent];
        if (joint == GLTF_NONE || child < 0) continue;
        Vec3 wanted = vec3_sub(armature_rest(armature, armature->joints[child]), armature_rest(armature, joint));
        aims[b] = aimed(quat_identity(), bone_direction(model, b, child), wanted);
    }
    return aims;
}

static ClipFile *open_file(Retargeter *retargeter, const Animation *animation)
{
    Arena *arena = retargeter->arena;
    const Model *model = retargeter->model;
    int index = name_table_add(arena, &retargeter->paths, animation->import);
    if (index < retargeter->files.count) return retargeter->files.items[index];
    ClipFile *file = ARENA_NEW(arena, ClipFile);
    LIST_PUSH(arena, retargeter->files, file);
    Armature *armature = &file->armature;
    file->is_bound = armature_open(arena, retargeter->findings, model, animation, armature);
    if (!file->is_bound) return file;

    file->aims = rest_aims(arena, model, armature);
    float height = armature->moved_bone < 0 ? 0 : armature_rest(armature, armature->moving_joint).y;
    file->scale = height > 1e-6f ? model->bones.items[armature->moved_bone].pivot.y / height : 1;
    if (model->skeleton.kind != SKELETON_HUMANOID) return file;
    file->body = body_of_armature(arena, model, armature);
    if (!retargeter->body.points.count) retargeter->body = body_of_asset(arena, retargeter->asset);
    return file;
}

// One clip being worked through. The arrays hold the present frame.
typedef struct Playing {
    const Retargeter *retargeter;
    const ClipFile *file;
    const Retarget *tuning;
    JointState *states;
    Quat *copied, *tuned; // per bone, in model space: as the clip has it, and after `keep` and `offset`
    Affine *skinning;     // for the bones or the nodes
} Playing;

static Quat copied_rotation(const Playing *playing, int bone)
{
    const Model *model = playing->retargeter->model;
    const Armature *armature = &playing->file->armature;
    int joint = armature->joints[bone], child = armature->children[bone];
    if (joint == GLTF_NONE) return playing->copied[model->bones.items[bone].parent];
    Quat rotation = quat_multiply(playing->states[joint].turn, playing->file->aims[bone]);
    if (child < 0 || model->skeleton.kind != SKELETON_HUMANOID) return rotation;
    // A wrist or a neck that the humanoid lacks may have bent between the two joints.
    Vec3 wanted = vec3_sub(playing->states[armature->joints[child]].position, playing->states[joint].position);
    return aimed(rotation, bone_direction(model, bone, child), wanted);
}

static void turn_bones(const Playing *playing, BoneTransform *pose)
{
    const Model *model = playing->retargeter->model;
    playing->copied[0] = playing->tuned[0] = quat_identity();
    for (int b = 1; b < model->bones.count; b++) {
        const Bone *bone = &model->bones.items[b];
        playing->copied[b] = copied_rotation(playing, b);
        Quat local = quat_multiply(quat_inverse(playing->copied[bone->parent]), playing->copied[b]);
        const JointTuning *keep = joint_tuning(playing->tuning->keeps, bone->id);
        const JointTuning *offset = joint_tuning(playing->tuning->offsets, bone->id);
        if (keep) local = quat_slerp(quat_identity(), local, keep->keep);
        Quat world = quat_multiply(playing->tuned[bone->parent], local);
        playing->tuned[b] = offset ? quat_multiply(quat_euler(offset->offset), world) : world;
        if (playing->file->armature.joints[b] == GLTF_NONE && !offset) continue;
        pose[b].rotation =
            gltf_unit_rotation(quat_multiply(quat_inverse(playing->tuned[bone->parent]), playing->tuned[b]));
    }
}

// Moves the bone that root motion moves, by a vector in model space.
static void shift(const Playing *playing, BoneTransform *pose, Vec3 by)
{
    int bone = playing->file->armature.moved_bone;
    Quat parent = playing->tuned[playing->retargeter->model->bones.items[bone].parent];
    pose[bone].translation = vec3_add(pose[bone].translation, quat_apply(quat_inverse(parent), by));
}

// How far the clip's body is off the ground, in the model's lengths.
static float wanted_rise(const Playing *playing)
{
    const Armature *armature = &playing->file->armature;
    for (int n = 0; n < armature->scene.node_count; n++) {
        Mat3 turn = mat3_from_quat(playing->states[n].turn);
        playing->skinning[n] =
            (Affine){turn, vec3_sub(playing->states[n].position, mat3_apply(turn, armature_rest(armature, n)))};
    }
    float rise = body_rise(&playing->file->body, playing->skinning);
    float slack = (rise > 0 ? HOVER : DIP) * fabsf(armature_rest(armature, armature->moving_joint).y);
    // The slack is given back over the same height again, so that a jump keeps its own.
    return playing->file->scale * copysignf(clamp_float(2 * (fabsf(rise) - slack), 0, fabsf(rise)), rise);
}

static void play_frame(const Playing *playing, BoneTransform *pose)
{
    const Retargeter *retargeter = playing->retargeter;
    const Armature *armature = &playing->file->armature;
    pose_at_rest(retargeter->asset, pose);
    turn_bones(playing, pose);
    if (armature->moved_bone < 0) return;
    Vec3 travel =
        vec3_sub(playing->states[armature->moving_joint].position, armature_rest(armature, armature->moving_joint));
    shift(playing, pose, vec3_scale(travel, playing->file->scale));
    if (retargeter->model->skeleton.kind != SKELETON_HUMANOID) return;
    float wanted = wanted_rise(playing);
    pose_skinning(retargeter->asset, pose, playing->skinning);
    shift(playing, pose, vec3(0, wanted - body_rise(&retargeter->body, playing->skinning), 0));
}

static bool is_finite(const PoseFrames *frames, int bones)
{
    for (const BoneTransform *pose = frames->poses; pose < frames->poses + frames->count * bones; pose++)
        if (!isfinite(vec3_length2(pose->translation) + quat_dot(pose->rotation, pose->rotation))) return false;
    return true;
}

// A loop that was made to end on its first pose would show that pose twice.
static bool ends_as_it_starts(const Playing *playing, const GltfClip *clip, const BoneTransform *first,
                              BoneTransform *last)
{
    static const float NEAR = 0.005f, ALIGNED = 0.99996f; // metres, and the cosine of half a degree: a turn of one
    armature_sample(&playing->file->armature, clip, clip->duration, playing->states);
    play_frame(playing, last);
    for (int b = 0; b < playing->retargeter->model->bones.count; b++)
        if (vec3_distance(first[b].translation, last[b].translation) > NEAR ||
            fabsf(quat_dot(first[b].rotation, last[b].rotation)) < ALIGNED)
            return false;
    return true;
}

PoseFrames retarget_clip(Arena *arena, Retargeter *retargeter, const Animation *animation, const char **clip_name)
{
    ClipFile *file = open_file(retargeter, animation);
    GltfClip clip;
    if (!file->is_bound || !armature_read_clip(retargeter->findings, &file->armature, animation, &clip))
        return (PoseFrames){0};
    double steps = rint((double)max_float(clip.duration, 0) * animation->fps / animation->speed);
    if (steps > MOST_FRAMES) {
        source_report(retargeter->findings, RULE_E008, animation->source, NULL, "lower `fps`, or raise `speed`",
                      "the clip would have %.0f frames, and %d is the most", steps, MOST_FRAMES);
        return (PoseFrames){0};
    }
    int bones = retargeter->model->bones.count, nodes = file->armature.scene.node_count;
    Playing playing = {retargeter,
                       file,
                       &animation->retarget,
                       ARENA_RAW(arena, JointState, nodes),
                       ARENA_RAW(arena, Quat, bones),
                       ARENA_RAW(arena, Quat, bones),
                       ARENA_RAW(arena, Affine, max_int(bones, nodes))};
    PoseFrames frames = {ARENA_RAW(arena, BoneTransform, ((size_t)steps + 1) * (size_t)bones), (int)steps + 1};
    for (int i = 0; i < frames.count; i++) {
        armature_sample(&file->armature, &clip, (float)i * animation->speed / animation->fps, playing.states);
        play_frame(&playing, &frames.poses[i * bones]);
    }
    if (animation->loop && frames.count > 1)
        frames.count -= ends_as_it_starts(&playing, &clip, frames.poses, ARENA_RAW(arena, BoneTransform, bones));
    *clip_name = clip.name;
    if (is_finite(&frames, bones)) return frames;
    source_report(retargeter->findings, RULE_E008, animation->source, "import", "export it again, in metres",
                  "the joints of '%s' move too far to follow", animation->import);
    return (PoseFrames){0};
}
