/* A snapshot may hold contacts that no step would have made. Whatever is let in must step without
 * overflow, alike on every instruction set, into a world that is still sound. */
#include <stdlib.h>

#include <retick/random.h>
#include <retick/snapshot.h>

#include "engine/snapshot/format.h"
#include "engine/world/contacts.h"
#include "engine/world/world.h"
#include "tests/engine/lab.h"

enum {
    ROUNDS = 150,
    FRAMES = 3,
    MOST_IMPULSE = 1 << 30,
};

/* Now and then replaces a value: with an end of its range, or with one of any magnitude. */
static void forge(rtk_random *random, int32_t *value, int32_t low, int32_t high) {
    int32_t any = (int32_t)rtk_random_next(random);
    const int32_t choices[] = {low, high, clamp32(any >> rtk_random_below(random, 32), low, high)};
    uint32_t choice = rtk_random_below(random, 4 * COUNT_OF(choices));
    *value = choice < COUNT_OF(choices) ? choices[choice] : *value;
}

static void forge_vector(rtk_random *random, vec3 *v) {
    forge(random, &v->x, INT32_MIN, INT32_MAX);
    forge(random, &v->y, INT32_MIN, INT32_MAX);
    forge(random, &v->z, INT32_MIN, INT32_MAX);
}

static void forge_contact(rtk_random *random, contact_record *contact, manifold_record *record) {
    contact->flags = (uint16_t)(rtk_random_below(random, CONTACT_FLAGS + 1) | CONTACT_RECYCLABLE);
    forge_vector(random, &contact->friction_impulse);
    forge_vector(random, &contact->roll_impulse);
    forge(random, &contact->twist_impulse, INT32_MIN, INT32_MAX);
    forge(random, &record->share_a, 0, UNIT_ONE);
    forge(random, &record->friction, 0, 4 * UNIT_ONE);
    forge(random, &record->restitution, 0, UNIT_ONE);
    forge(random, &record->twist_lever, 0, INT32_MAX);
    forge(random, &record->twist_limit, 0, INT32_MAX);
    forge(random, &record->roll_lever, 0, INT32_MAX);
    forge(random, &record->roll_limit, 0, INT32_MAX);
    for (uint32_t i = 0; i < record->point_count; i++) {
        forge(random, &contact->normal_impulses[i], 0, MOST_IMPULSE);
        forge_vector(random, &record->points[i].anchor_a);
        forge_vector(random, &record->points[i].anchor_b);
        forge(random, &record->points[i].separation, INT32_MIN, INT32_MAX);
    }
}

/* Things at rest on one another, and a ball that is about to strike them. */
static rtk_world *world_before_a_blow(void) {
    rtk_world *world = world_from("world sleep=off\n" FLOOR "box half=1,0.5,1 pos=0,0.5,0\n"
                                  "box half=0.4,0.2,0.7 pos=0,1.2,0\n"
                                  "sphere radius=0.02 pos=0,1.42,0\n"
                                  "capsule radius=0.2 half_height=0.5 rot=1,0,0,1 pos=0.7,1.2,0\n"
                                  "box half=0.01,0.01,0.02 pos=-0.7,1.01,0\n"
                                  "box half=5,5,4 pos=6,5,0\n");
    run(world, 10);
    add_bodies(world, "sphere radius=0.4 pos=-1.6,0.6,0 vel=60,0,0 restitution=0.5\n");
    return world;
}

static saved_world forged_snapshot(rtk_random *random) {
    rtk_world *world = world_before_a_blow();
    FOR_EACH_SLOT (slot, &world->records.columns[RECORD_MANIFOLDS].live) {
        FOR_EACH_CONTACT (each, &world->records, slot) {
            forge_contact(random, (contact_record *)each.at.contact,
                          (manifold_record *)each.at.manifold);
        }
    }
    saved_world saved = save(world);
    rtk_snapshot_seal(saved.bytes, saved.size);
    rtk_world_destroy(world);
    return saved;
}

static uint64_t hash_after_steps(saved_world saved, rtk_simd simd) {
    rtk_world_def def = rtk_world_defaults();
    def.simd = simd;
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    assert_ok(rtk_world_restore(world, saved.bytes, saved.size, NULL));
    run(world, 1);
    ck_assert_uint_gt(world->stats.recycled_contacts, 0);
    assert_ok(rtk_world_validate(world, NULL));
    run(world, FRAMES - 1);
    uint64_t hash = rtk_world_hash(world);
    finish(world);
    return hash;
}

START_TEST(any_contact_that_loads_can_be_stepped) {
    rtk_random random = rtk_random_stream(1, 0);
    int rounds = long_tests() ? 20 * ROUNDS : ROUNDS;
    for (int round = 0; round < rounds; round++) {
        saved_world saved = forged_snapshot(&random);
        ck_assert_uint_eq(hash_after_steps(saved, RTK_SIMD_SCALAR),
                          hash_after_steps(saved, RTK_SIMD_AUTO));
        free(saved.bytes);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_contact_that_loads_can_be_stepped);
}
