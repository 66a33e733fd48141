// Marches four guards up to a powder keg, which blows the first one's helmet off.
//
//     kiln build
//     cc squad.c $(pkg-config --cflags --libs kiln_world) -o squad && ./squad build/content.vault
#include <kiln/world.h>
#include <stdio.h>

typedef struct Velocity {
    float y, z, gravity;
} Velocity;

typedef struct Game {
    KilnTrait velocity;
    KilnEntity keg;
    bool has_blown;
} Game;

static void move(KilnWorld *world, KilnQuery *const *queries, void *user)
{
    const Game *game = user;
    float dt = (float)kiln_time(world).dt;
    float *y = KILN_WRITE(world, KILN_TRANSFORM, KilnTransform, y);
    float *z = KILN_WRITE(world, KILN_TRANSFORM, KilnTransform, z);
    float *up = KILN_WRITE(world, game->velocity, Velocity, y);
    const float *forward = KILN_READ(world, game->velocity, Velocity, z);
    const float *gravity = KILN_READ(world, game->velocity, Velocity, gravity);
    KILN_EACH (i, queries[0]) {
        if (y[i] < 0) continue; // it has landed
        up[i] -= gravity[i] * dt;
        y[i] += up[i] * dt;
        z[i] += forward[i] * dt;
    }
}

static void meet_keg(KilnWorld *world, KilnEntity guard, void *user)
{
    Game *game = user;
    KilnTransform place, keg;
    kiln_get(world, guard, KILN_TRANSFORM, &place);
    kiln_get(world, game->keg, KILN_TRANSFORM, &keg);
    if (!game->has_blown && kiln_distance_squared(&place, &keg) < 1) {
        game->has_blown = true;
        kiln_play_effect(world, game->keg);
        KilnEntity helmet = kiln_find_part(world, guard, "helmet");
        kiln_detach(world, helmet);
        kiln_queue_add(world, helmet, game->velocity, &(Velocity){.y = 4, .z = -2, .gravity = 9.8f});
    }
    if (!game->has_blown) return;
    kiln_play(world, guard, "idle", 0.3f);
    kiln_queue_remove(world, guard, game->velocity);
}

// Gives the leader, or 0.
static KilnEntity set_up(KilnWorld *world, Game *game)
{
    game->velocity =
        kiln_define(world, &(KilnTraitInfo){"Velocity", KILN_FIELDS(Velocity, KILN_FIELD(Velocity, y, KILN_FLOAT),
                                                                    KILN_FIELD(Velocity, z, KILN_FLOAT),
                                                                    KILN_FIELD(Velocity, gravity, KILN_FLOAT))});
    kiln_add_system(world, &(KilnSystem){"move", .queries = {KILN_TERMS(KILN_MUT(KILN_TRANSFORM, game->velocity))},
                                         .run = move, .user = game});
    kiln_add_system(world, &(KilnSystem){"meet_keg", .queries = {KILN_TERMS(KILN_WITH(KILN_MODEL, game->velocity))},
                                         .each = meet_keg, .after = {"move"}, .user = game});
    KilnEntity guard = 0;
    for (int rank = 3; rank >= 0; rank--) {
        KilnTransform place = kiln_transform_at(0, 0, (float)(-3 - rank));
        guard = kiln_spawn_model(world, "models/guard.kmdl", &place);
        kiln_add(world, guard, game->velocity, &(Velocity){.z = 1.4f});
        kiln_play(world, guard, "walk", 0);
    }
    game->keg = kiln_spawn_model(world, "models/keg.kmdl", NULL);
    return game->keg && kiln_world_start(world) ? guard : 0;
}

int main(int count, char **words)
{
    KilnContent *content = kiln_content_open(&(KilnContentOptions){.root = count > 1 ? words[1] : NULL});
    KilnWorld *world = kiln_world_create(&(KilnWorldOptions){.content = content});
    Game game = {0};
    KilnEntity leader = set_up(world, &game);
    if (!leader) fprintf(stderr, "%s\n", kiln_world_error(world));

    // A game calls kiln_world_frame instead, and draws with kiln_skinning and kiln_particles.
    for (int step = 1; leader && step <= 240; step++) {
        kiln_world_step(world);
        if (step % 60) continue;
        const float *helmet = kiln_world_matrix(world, kiln_find_part(world, leader, "helmet"));
        bool is_bare = !kiln_has(world, kiln_find_part(world, leader, "hair"), KILN_HIDDEN);
        printf("%d s: helmet %.1f m up, hair %s, %d particles\n", step / 60, helmet[7], is_bare ? "shown" : "hidden",
               kiln_particles(world, game.keg, NULL, 0));
    }
    kiln_world_destroy(world);
    kiln_content_close(content);
    return !leader;
}
