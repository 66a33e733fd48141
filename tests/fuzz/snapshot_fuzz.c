// Restores a snapshot and plays on. One that is refused changes nothing, and one that is taken survives saving again.
#include <assert.h>

#include "../support/every_trait.h"
#include "base/str.h"
#include "fuzz.h"

enum { MOST_ENTITIES = 64, MOST_BONES = 16, MOST_PARTICLES = 4 };

static KilnWorld *new_world(void)
{
    static KilnContent *content;
    if (!content) content = kiln_content_open(&(KilnContentOptions){.root = KILN_SOURCE "/tests/fixtures/v1/loose"});
    KilnWorld *world = kiln_world_create(&(KilnWorldOptions){content, .most_entities = MOST_ENTITIES});
    define_every_trait(world);
    bool started = kiln_world_start(world);
    assert(started);
    return world;
}

static void play(KilnWorld *world)
{
    kiln_world_frame(world, 0.04);
    for (size_t index = 0; index < MOST_ENTITIES; index++) {
        KilnEntity entity = kiln_entity_at(world, index);
        kiln_skinning(world, entity, (float[12 * MOST_BONES]){0}, (bool[MOST_BONES]){0});
        kiln_particles(world, entity, (KilnParticle[MOST_PARTICLES]){0}, MOST_PARTICLES);
        if (index % 3 == 2) kiln_detach(world, entity);
        if (index % 5 == 4) kiln_despawn(world, entity);
    }
    kiln_world_step(world);
}

static void check_round_trip(const char *saved)
{
    KilnWorld *world = new_world();
    char *report = kiln_restore(world, saved), *again = kiln_snapshot(world, NULL);
    assert(report && str_equal(again, saved));
    free(report);
    free(again);
    kiln_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    KilnWorld *world = new_world();
    char *before = kiln_snapshot(world, NULL), *report = kiln_restore(world, text), *after = kiln_snapshot(world, NULL);
    if (report) {
        char *changes = kiln_diff(text, after, 0.01);
        assert(changes);
        free(changes);
        check_round_trip(after);
        play(world);
    } else {
        assert(str_equal(before, after));
    }
    kiln_world_destroy(world);
    free(before);
    free(report);
    free(after);
    free(text);
    return 0;
}
