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

/* A job system that runs its tasks one by one, beginning with another each time. The first steals
 * all the work, so every island passes from worker to worker. */
static void run_in_turn(void *user, void (*task)(void *context, uint32_t index), void *context,
                        uint32_t count) {
    uint32_t *turn = user;
    *turn = *turn * 5 + 3;
    for (uint32_t i = 0; i < count; i++) {
        task(context, ((*turn >> 8) + i) % count);
    }
}

enum {
    YARDS = 12
};

/* Many islands on one moving floor: ragdolls, rods that break, and crates that fall asleep. */
static rtk_world *create_yards(rtk_tasks tasks, rtk_ragdoll ragdolls[YARDS]) {
    rtk_world_def def = rtk_world_defaults();
    def.tasks = tasks;
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    add_bodies(world, FLOOR "box half=40,0.1,3 pos=33,0.1,0 vel=0.2,0,0 type=kinematic");
    for (int yard = 0; yard < YARDS; yard++) {
        int x = 6 * yard;
        rtk_body_def figure = rtk_body_defaults();
        figure.pose.position = (rtk_vec3){RTK_INT(x), RTK_INT(1), 0};
        assert_ok(rtk_ragdoll_create(world, &figure, NULL, 0, &ragdolls[yard]));
        add_bodies(
            world,
            "sphere radius=0.2 mass=40 pos=%d,4,6\nsphere radius=0.2 pos=%d,3,6 type=static\n"
            "joint distance a=0 b=1 break_force=%d",
            x + 1, x, 100 + 40 * yard);
        for (int crate = 0; crate < 20; crate++) {
            add_bodies(world, "box half=0.25,0.25,0.25 pos=%d,0.25,%d", x, 10 + crate);
        }
    }
    return world;
}

/* A worker may remember a joint from before the game changed it. */
static void move_knee(rtk_world *world, rtk_ragdoll ragdoll, int frame) {
    rtk_id knee = rtk_ragdoll_joint(ragdoll, RTK_HUMANOID_BONES - 1);
    rtk_joint_def def;
    assert_ok(rtk_joint_get(world, knee, &def));
    def.frame_a.position.x += frame % 2 == 0 ? RTK_MILLI(2) : RTK_MILLI(-1);
    assert_ok(rtk_joint_set(world, knee, &def));
}

static uint64_t hash_of_yards(rtk_tasks tasks) {
    rtk_ragdoll ragdolls[YARDS];
    rtk_world *world = create_yards(tasks, ragdolls);
    uint32_t broken = 0;
    uint32_t slept = 0;
    for (int frame = 0; frame < 70; frame++) {
        move_knee(world, ragdolls[frame % YARDS], frame);
        run(world, 1);
        broken += count_events(world, RTK_EVENT_JOINT_BROKE, NULL);
        slept += count_events(world, RTK_EVENT_BODY_SLEPT, NULL);
    }
    ck_assert_uint_gt(broken, 0);
    ck_assert_uint_gt(slept, 0);
    uint64_t hash = rtk_world_hash(world);
    finish(world);
    return hash;
}

START_TEST(it_does_not_matter_which_worker_solves_an_island) {
    uint64_t alone = hash_of_yards((rtk_tasks){0});
    uint32_t turn = 0;
    ck_assert_uint_eq(hash_of_yards((rtk_tasks){run_in_turn, &turn, 3}), alone);
    rtk_thread_pool *pool = NULL;
    assert_ok(rtk_thread_pool_create(3, NULL, &pool));
    ck_assert_uint_eq(hash_of_yards(rtk_thread_pool_get_tasks(pool)), alone);
    rtk_thread_pool_destroy(pool);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_number_of_threads_gives_the_same_bits_and_events);
    tcase_add_test(tests, it_does_not_matter_which_worker_solves_an_island);
}
