// An entity runtime that plays what Kiln builds. Link libkiln_world, which needs libkiln_content and nothing of the
// compiler. docs/runtime.md is the guide.
//
// A world belongs to one thread at a time. Lengths are metres, angles radians, +Y is up and +Z is the front.
#ifndef KILN_WORLD_H
#define KILN_WORLD_H

#include "content.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnWorld KilnWorld;
typedef struct KilnQuery KilnQuery;

// An index in the low half and its generation in the high half, so an old handle reads as dead. 0 is no entity.
typedef uint64_t KilnEntity;
#define KILN_INDEX(entity) ((uint32_t)(entity))

// A kind of data: of entities, or a relation, a resource or an event. 0 is none.
typedef int KilnTrait;

// ---- The world

// Zeroed, or NULL, it gives the defaults.
typedef struct KilnWorldOptions {
    KilnContent *content; // where models come from; it must outlive the world
    uint32_t seed;
    double fixed_hz;        // 60; a frame takes at most five steps, so keep it within five times the frame rate
    uint32_t most_entities; // 4,194,304, or fewer under a ulimit; it costs address space, and memory only as used
    // Told of each misuse, as "error <code>: <message>"; the call then does nothing. By default it prints and aborts.
    void (*on_error)(void *user, const char *message);
    void *user;
} KilnWorldOptions;

KilnWorld *kiln_world_create(const KilnWorldOptions *options);
void kiln_world_destroy(KilnWorld *world);
const char *kiln_world_error(const KilnWorld *world); // why the last call that failed did

// ---- Traits

typedef enum KilnKind { KILN_STRUCT, KILN_TAG, KILN_OBJECT, KILN_RELATION, KILN_RESOURCE, KILN_EVENT } KilnKind;

// float, double, int32_t, bool, KilnEntity and const char *. The world keeps one copy of each distinct text.
typedef enum KilnType { KILN_FLOAT, KILN_DOUBLE, KILN_INT, KILN_BOOL, KILN_ENTITY, KILN_TEXT } KilnType;

typedef struct KilnField {
    const char *name;
    KilnType type;
    size_t offset, size; // of the member; the size must be the type's
} KilnField;

// clang-format off
#define KILN_FIELD(Struct, member, type) {#member, type, offsetof(Struct, member), sizeof(((Struct *)0)->member)}
#define KILN_FIELDS(Struct, ...) .size = sizeof(Struct), .fields = (const KilnField[]){__VA_ARGS__, {0}}
// clang-format on

typedef enum KilnAutoDestroy {
    KILN_DESTROY_NOTHING,
    KILN_DESTROY_ORPHANS, // a target's death destroys those that point at it
    KILN_DESTROY_TARGETS, // a source's death destroys what it points at
} KilnAutoDestroy;

typedef struct KilnTraitInfo {
    const char *name;
    KilnKind kind;

    // Structs, resources and events.
    size_t size;
    const KilnField *fields; // ended by one without a name
    const void *defaults;    // NULL for zeros

    // Objects. Each may be NULL, and none may call the world. Snapshots hold those that can be saved.
    void *(*create)(void);
    void (*destroy)(void *object);
    char *(*save)(const void *object); // JSON, from malloc
    void *(*load)(const char *json);

    // Relations.
    bool exclusive; // a new target replaces the old one
    KilnAutoDestroy auto_destroy;
} KilnTraitInfo;

// Copies `info`. Defining a name again in the same way gives the same trait. A world holds up to 255.
KilnTrait kiln_define(KilnWorld *world, const KilnTraitInfo *info);
KilnTrait kiln_trait(const KilnWorld *world, const char *name); // 0 when there is none
const char *kiln_intern(KilnWorld *world, const char *text);    // for text that is written through a column

// Every world has these.
enum {
    KILN_TRANSFORM = 1, // KilnTransform, relative to the parent
    KILN_CHILD_OF,      // an exclusive relation that destroys orphans
    KILN_NAME,          // KilnName
    KILN_MODEL,         // KilnModelSource
    KILN_PART_OF,       // from a part or socket to its model's entity; exclusive, and destroys orphans
    KILN_PART,          // tag
    KILN_SOCKET,        // tag
    KILN_HIDDEN,        // tag
    KILN_DETACHED,      // tag
    KILN_ANIMATOR,      // KilnAnimator
    KILN_CHANNEL,       // KilnChannel, on an entity of its own that is part of the model
    KILN_EFFECT,        // KilnEffect
    KILN_CLIP_EVENT,    // an event: KilnClipEvent
};

typedef struct KilnTransform {
    float x, y, z, qx, qy, qz, qw, sx, sy, sz;
} KilnTransform;

typedef struct KilnName {
    const char *text;
} KilnName;

// Setting it swaps the model, as a reload does: at once, or inside a system at the end of the phase.
typedef struct KilnModelSource {
    const char *path, *node_set; // NULL for its first node-set
} KilnModelSource;

typedef struct KilnAnimator {
    const char *clip, *from; // `from` is fading out; NULL is the rest pose
    double time, from_time;
    float speed, fade_left, fade_seconds;
} KilnAnimator;

typedef struct KilnChannel {
    const char *name;
    float value;
} KilnChannel;

typedef struct KilnEffect {
    double time;
} KilnEffect;

typedef struct KilnClipEvent {
    KilnEntity entity;
    const char *clip, *name;
} KilnClipEvent;

// ---- Entities. A value is the address of a struct, of a relation's target, or an object itself, which the world then
// owns. NULL gives the defaults.

bool kiln_alive(const KilnWorld *world, KilnEntity entity);
bool kiln_has(const KilnWorld *world, KilnEntity entity, KilnTrait trait);
bool kiln_get(KilnWorld *world, KilnEntity entity, KilnTrait trait, void *copy); // false when it has no such struct
void *kiln_object(KilnWorld *world, KilnEntity entity, KilnTrait trait);         // NULL when it has none

// Inside a system these need KILN_MUT. They do nothing to an entity without the trait.
void kiln_set(KilnWorld *world, KilnEntity entity, KilnTrait trait, const void *value);
void kiln_mark_changed(KilnWorld *world, KilnEntity entity, KilnTrait trait); // after editing inside an object

// These give how many there are, and fill in up to `capacity`, the oldest link first.
int kiln_targets(const KilnWorld *world, KilnEntity source, KilnTrait relation, KilnEntity *targets, int capacity);
int kiln_sources(const KilnWorld *world, KilnEntity target, KilnTrait relation, KilnEntity *sources, int capacity);
KilnEntity kiln_target(const KilnWorld *world, KilnEntity source, KilnTrait relation); // the first, or 0

// Immediate, and only outside systems. On a dead entity they do nothing; so does adding a trait that is held.
KilnEntity kiln_spawn(KilnWorld *world);
void kiln_despawn(KilnWorld *world, KilnEntity entity);
void kiln_add(KilnWorld *world, KilnEntity entity, KilnTrait trait, const void *value);
void kiln_remove(KilnWorld *world, KilnEntity entity, KilnTrait trait); // of a relation, every link
void kiln_unlink(KilnWorld *world, KilnEntity source, KilnTrait relation, KilnEntity target);

// The same, applied in order at the end of the phase. A queued entity is pending: commands can name it at once.
KilnEntity kiln_queue_spawn(KilnWorld *world);
void kiln_queue_despawn(KilnWorld *world, KilnEntity entity);
void kiln_queue_add(KilnWorld *world, KilnEntity entity, KilnTrait trait, const void *value);
void kiln_queue_remove(KilnWorld *world, KilnEntity entity, KilnTrait trait);
void kiln_queue_unlink(KilnWorld *world, KilnEntity source, KilnTrait relation, KilnEntity target);

// A prefab gives an entity its traits with the immediate calls. The `size` bytes of `parameters` are copied.
typedef void KilnPrefab(KilnWorld *world, KilnEntity entity, const void *parameters);
KilnEntity kiln_queue_prefab(KilnWorld *world, KilnPrefab *prefab, const void *parameters, size_t size);
void kiln_queue_call(KilnWorld *world, KilnEntity entity, KilnPrefab *call, const void *parameters, size_t size);
void kiln_apply_commands(KilnWorld *world); // for those queued outside systems

// ---- Queries

typedef enum KilnFilter {
    KILN_FILTER_END,
    KILN_FILTER_WITH,
    KILN_FILTER_MUT,
    KILN_FILTER_NOT,
    KILN_FILTER_OR,
    KILN_FILTER_ADDED,
    KILN_FILTER_REMOVED,
    KILN_FILTER_CHANGED,
} KilnFilter;

typedef struct KilnTerm {
    KilnFilter filter;
    KilnTrait traits[8];
} KilnTerm;

// clang-format off
#define KILN_WITH(...) {KILN_FILTER_WITH, {__VA_ARGS__}}
#define KILN_MUT(...) {KILN_FILTER_MUT, {__VA_ARGS__}}
#define KILN_NOT(...) {KILN_FILTER_NOT, {__VA_ARGS__}}
#define KILN_OR(...) {KILN_FILTER_OR, {__VA_ARGS__}}
#define KILN_ADDED(...) {KILN_FILTER_ADDED, {__VA_ARGS__}}
#define KILN_REMOVED(...) {KILN_FILTER_REMOVED, {__VA_ARGS__}}
#define KILN_CHANGED(...) {KILN_FILTER_CHANGED, {__VA_ARGS__}}
#define KILN_TERMS(...) ((const KilnTerm[]){__VA_ARGS__, {0}})
// clang-format on

// For use outside systems. It lasts as long as the world, and tracks changes from now on.
KilnQuery *kiln_query(KilnWorld *world, const KilnTerm *terms);

// A run of matching entities whose indices are `first` to `end` - 1.
typedef struct KilnRows {
    size_t first, end;
    KilnEntity gone; // when KILN_REMOVED reports a despawned entity, which is a run by itself
    const KilnQuery *query;
    size_t next_index;
    int next_gone;
    const uint64_t *words; // a bit for each index
    size_t word_count;
} KilnRows;

// for (KilnRows rows = kiln_rows(query); kiln_next(&rows);)
//     for (size_t i = rows.first; i < rows.end; i++)
KilnRows kiln_rows(KilnQuery *query);
bool kiln_next(KilnRows *rows);
KilnEntity kiln_row_entity(const KilnRows *rows, size_t index);
KilnEntity kiln_entity_at(const KilnWorld *world, size_t index);               // 0 when none lives there
int kiln_query_entities(KilnQuery *query, KilnEntity *entities, int capacity); // gives how many there are

// KILN_EACH (i, query) x[i] += 1; visits the index of each living match. `continue` works in it, and `break` does not.
#define KILN_EACH(index, query)                                                                                \
    for (KilnRows each_rows_ = kiln_rows(query); each_rows_.first < each_rows_.word_count; each_rows_.first++) \
        for (uint64_t each_bits_ = each_rows_.words[each_rows_.first], index;                                  \
             each_bits_ && (index = 64 * each_rows_.first + (uint64_t)__builtin_ctzll(each_bits_), true);      \
             each_bits_ &= each_bits_ - 1)

// One field of every entity, by index. Columns never move. Write only to the rows of a KILN_MUT query.
const void *kiln_read(KilnWorld *world, KilnTrait trait, size_t offset);
void *kiln_write(KilnWorld *world, KilnTrait trait, size_t offset);
#define KILN_READ(world, trait, Struct, member) \
    ((__typeof__(((Struct *)0)->member) const *)kiln_read(world, trait, offsetof(Struct, member)))
#define KILN_WRITE(world, trait, Struct, member) \
    ((__typeof__(((Struct *)0)->member) *)kiln_write(world, trait, offsetof(Struct, member)))

// ---- Systems

typedef enum KilnPhase { KILN_FIXED, KILN_STARTUP, KILN_INPUT, KILN_UPDATE, KILN_LATE, KILN_RENDER } KilnPhase;

enum { KILN_SYSTEM_LIST = 4 };

typedef struct KilnSystem {
    const char *name;
    KilnPhase phase;
    const KilnTerm *queries[KILN_SYSTEM_LIST];
    void (*run)(KilnWorld *world, KilnQuery *const *queries, void *user); // once
    void (*each)(KilnWorld *world, KilnEntity entity, void *user);        // for each match of the first query
    const char *after[KILN_SYSTEM_LIST], *before[KILN_SYSTEM_LIST];
    bool chained;                                                   // after the one last added to its phase
    bool (*run_if[KILN_SYSTEM_LIST])(KilnWorld *world, void *user); // all must agree
    void *user;
} KilnSystem;

typedef struct KilnTime {
    double step, dt, alpha, elapsed;
    int64_t tick, frame;
} KilnTime;

void kiln_add_system(KilnWorld *world, const KilnSystem *system); // before the start; copies it
bool kiln_world_start(KilnWorld *world);                          // orders the systems and runs KILN_STARTUP
void kiln_world_frame(KilnWorld *world, double seconds);          // as many fixed steps as are due, up to five
void kiln_world_step(KilnWorld *world);                           // a headless frame: one step, and no KILN_RENDER
KilnTime kiln_time(const KilnWorld *world);

// Replaces every system with those that `plugin` adds, and keeps the world. When it fails the old ones stay.
bool kiln_swap_systems(KilnWorld *world, void (*plugin)(KilnWorld *world));

const void *kiln_res(KilnWorld *world, KilnTrait resource);
void *kiln_res_mut(KilnWorld *world, KilnTrait resource);
void kiln_emit(KilnWorld *world, KilnTrait event, const void *payload);
bool kiln_next_event(KilnWorld *world, KilnTrait event, void *payload); // each system gets each once; may be NULL
double kiln_random(KilnWorld *world);                                   // in [0, 1)

// ---- Transforms. A matrix is 12 floats: its three rows.

KilnTransform kiln_transform_at(float x, float y, float z);
void kiln_set_yaw(KilnTransform *transform, float angle);
void kiln_set_euler(KilnTransform *transform, float x, float y, float z); // three.js's order XYZ
void kiln_set_angle_2d(KilnTransform *transform, float angle);
float kiln_angle_2d(const KilnTransform *transform);
float kiln_distance_squared(const KilnTransform *a, const KilnTransform *b);

// Each frame makes the matrices after KILN_LATE, interpolated by `alpha`. This makes them now, from the present values.
void kiln_update_matrices(KilnWorld *world);
const float *kiln_world_matrix(const KilnWorld *world, KilnEntity entity); // NULL without a Transform

// ---- Snapshots. Each gives JSON to free().

typedef struct KilnSnapshotOptions {
    const char *traits; // "A,B": only those, on entities that have any; NULL for all
    int decimals;       // 0 for exact numbers
    bool brief;         // leaves out fields at their defaults
    bool no_resources;
    bool places; // gives each entity its `name`, and its `world` position from the last matrices
} KilnSnapshotOptions;

char *kiln_snapshot(KilnWorld *world, const KilnSnapshotOptions *options); // NULL for an unknown trait
char *kiln_restore(KilnWorld *world, const char *snapshot); // {"missingTraits": [...]}; NULL leaves the world as it was
char *kiln_diff(const char *before, const char *after, double tolerance); // NULL unless both are snapshots

// ---- Models

// Gives an entity with a Transform, and below it one for each part and socket. 0 when the model cannot be loaded.
KilnEntity kiln_spawn_model(KilnWorld *world, const char *path, const KilnTransform *transform);
KilnEntity kiln_queue_model(KilnWorld *world, const char *path, const KilnTransform *transform);
const KilnCompiledModel *kiln_entity_model(const KilnWorld *world, KilnEntity model);
KilnEntity kiln_find_part(const KilnWorld *world, KilnEntity model, const char *name); // "head", or "hand_r_grip"

// Calls kiln_content_reload, and brings the entities of changed models up to date. Gives how many resources changed.
int kiln_world_reload(KilnWorld *world);

// Inside a system these are queued. Those that give false have found no such name in the model.
bool kiln_play(KilnWorld *world, KilnEntity model, const char *clip, float fade_seconds); // NULL: the rest pose
bool kiln_set_channel(KilnWorld *world, KilnEntity model, const char *name, float value);
bool kiln_set_node_set(KilnWorld *world, KilnEntity model, const char *name);
bool kiln_play_effect(KilnWorld *world, KilnEntity model); // KILN_EFFECT is removed when it ends
void kiln_detach(KilnWorld *world, KilnEntity part);       // it stays where it is, without a parent

// For each bone, the matrix from a vertex at rest to the world, and whether to draw its surfaces. Either may be NULL.
void kiln_skinning(const KilnWorld *world, KilnEntity model, float *matrices, bool *shown);

typedef struct KilnParticle {
    const char *model; // its name: "smoke" is models/smoke.kmdl
    float matrix[12];  // from a vertex of that model to the world
    float heat, fade;
} KilnParticle;

int kiln_particles(const KilnWorld *world, KilnEntity model, KilnParticle *particles, int capacity); // how many live

#ifdef __cplusplus
}
#endif

#endif
