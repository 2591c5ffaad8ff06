#include "tests/engine/lab.h"

static uint64_t hash_with_threads(uint32_t threads) {
    rtk_thread_pool *pool = NULL;
    assert_ok(rtk_thread_pool_create(threads, NULL, &pool));
    rtk_world_def def = rtk_world_defaults();
    def.tasks = rtk_thread_pool_get_tasks(pool);
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    add_bodies(world, FLOOR "box half=3,0.3,0.1 pos=1,0.6,4 spin=0,1,0 type=kinematic");
    for (int heap = 0; heap < 40; heap++) {
        add_heap(world, heap * 3.375, 27);
    }
    uint64_t hash = 0;
    for (int frame = 0; frame < 80; frame++) {
        run(world, 1);
        uint32_t count = 0;
        const rtk_event *events = rtk_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            hash = hash * 31 + events[i].a.body * events[i].b.body + (uint64_t)events[i].impulse;
        }
    }
    hash += rtk_world_hash(world);
    finish(world);
    rtk_thread_pool_destroy(pool);
    return hash;
}

START_TEST(any_number_of_threads_gives_the_same_bits_and_events) {
    uint64_t alone = hash_with_threads(1);
    ck_assert_uint_eq(hash_with_threads(2), alone);
    ck_assert_uint_eq(hash_with_threads(5), alone);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_number_of_threads_gives_the_same_bits_and_events);
}
