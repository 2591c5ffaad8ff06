/* Very large and very crowded worlds, and what happens past a limit. RETICK_LONG_TESTS=1 runs them
 * at the sizes that docs/limits.md gives, and prints what they cost. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <retick/engine.h>
#include <retick/fixed.h>

#include "tests/support/meter.h"
#include "tests/support/suite.h"

enum {
    KIB = 1024,
    CONTACTS_PER_SHAPE = 64,
};

/* Unlike assert_ok(), it costs nothing when it passes. */
static void must(rtk_status status) {
    if (status != RTK_OK) {
        ck_abort_msg("%s", rtk_status_message(status));
    }
}

static rtk_world *create_world(meter *memory, rtk_simd simd) {
    rtk_world_def def = rtk_world_defaults();
    def.allocator = metered_allocator(memory);
    def.simd = simd;
    rtk_world *world = NULL;
    must(rtk_world_create(&def, &world));
    return world;
}

static rtk_id add(rtk_world *world, rtk_body_type type, rtk_shape_def shape, rtk_vec3 position) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    def.properties.mass = 0;
    def.pose.position = position;
    rtk_id id = 0;
    must(rtk_body_create(world, &def, &shape, 1, &id));
    return id;
}

static rtk_shape_def ball_or_cube(uint32_t index, fix16_t half) {
    return index % 2 == 0 ? rtk_sphere(half) : rtk_box((rtk_vec3){half, half, half});
}

/* Body 1, whose top is at `top`. */
static void add_floor(rtk_world *world, fix16_t top) {
    rtk_vec3 half = {RTK_INT(1000), RTK_ONE, RTK_INT(1000)};
    add(world, RTK_BODY_STATIC, rtk_box(half), (rtk_vec3){0, top - RTK_ONE, 0});
}

/* Bodies 0.5 m high stand a metre apart, in a square around the origin. */
static void add_grid(rtk_world *world, uint32_t count) {
    int32_t side = 1;
    while ((uint32_t)(side * side) < count) {
        side++;
    }
    for (int32_t i = 0; i < (int32_t)count; i++) {
        rtk_vec3 place = {(i % side - side / 2) * RTK_ONE, RTK_HALF / 2,
                          (i / side - side / 2) * RTK_ONE};
        add(world, RTK_BODY_DYNAMIC, ball_or_cube((uint32_t)i, RTK_HALF / 2), place);
    }
}

static void build_field(rtk_world *world, uint32_t count) {
    add_floor(world, 0);
    add_grid(world, count);
}

static void build_crowd(rtk_world *world, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        add(world, RTK_BODY_DYNAMIC, ball_or_cube(i, RTK_HALF), (rtk_vec3){0, 0, 0});
    }
}

/* Body 2 is a dynamic slab that carries all the others. */
static void build_raft(rtk_world *world, uint32_t count) {
    add_floor(world, -RTK_HALF);
    rtk_vec3 half = {RTK_INT(40), RTK_HALF / 2, RTK_INT(40)};
    add(world, RTK_BODY_DYNAMIC, rtk_box(half), (rtk_vec3){0, -RTK_HALF / 2, 0});
    add_grid(world, count);
}

static uint32_t contacts_of(const rtk_world *world, rtk_id id) {
    uint32_t count = 0;
    must(rtk_body_contacts(world, id, NULL, 0, &count));
    return count;
}

static void check_field(const rtk_world *world, uint32_t count) {
    ck_assert_uint_eq(contacts_of(world, 1), count);
    for (rtk_id id = 2; id < 2 + count; id++) {
        rtk_pose pose;
        must(rtk_body_get_pose(world, id, &pose));
        if (abs(pose.position.y - RTK_HALF / 2) > RTK_MILLI(2)) {
            ck_abort_msg("a body does not rest on the floor");
        }
    }
}

static void check_crowd(const rtk_world *world, uint32_t count) {
    ck_assert_uint_gt(rtk_world_get_stats(world).contacts, count);
    ck_assert_uint_le(rtk_world_get_stats(world).contacts, (uint64_t)count * CONTACTS_PER_SHAPE);
}

static void check_raft(const rtk_world *world, uint32_t count) {
    ck_assert_uint_eq(contacts_of(world, 2), count + 1);
}

typedef struct trial {
    const char *name;
    void (*build)(rtk_world *world, uint32_t count);
    void (*check)(const rtk_world *world, uint32_t count);
    uint32_t usual_count;
    uint32_t full_count;
    uint32_t steps;
    uint32_t kib_per_body; /* the most memory that it may take */
} trial;

static const trial trials[] = {
    {"on a floor", build_field, check_field, 10000, 100000, 4, 4},
    {"at one point", build_crowd, check_crowd, 300, 5000, 2, 200},
    {"on one body", build_raft, check_raft, 1000, 5000, 4, 8},
};

static uint64_t run_trial(const trial *plan, rtk_simd simd) {
    uint32_t count = long_tests() ? plan->full_count : plan->usual_count;
    meter memory = {0};
    rtk_world *world = create_world(&memory, simd);
    plan->build(world, count);
    clock_t start = clock();
    for (uint32_t step = 0; step < plan->steps; step++) {
        must(rtk_world_step(world));
    }
    if (long_tests()) {
        printf("%u bodies %s, %s: %.0f ms a step, %zu MiB at most\n", (unsigned)count, plan->name,
               rtk_simd_name(rtk_world_simd(world)),
               1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / plan->steps,
               memory.peak_bytes / KIB / KIB);
        (void)fflush(stdout);
    }
    ck_assert_uint_le(memory.peak_bytes / KIB, (uint64_t)count * plan->kib_per_body);
    plan->check(world, count);
    must(rtk_world_validate(world, NULL));
    uint64_t hash = rtk_world_hash(world);
    rtk_world_destroy(world);
    return hash;
}

START_TEST(a_throng_takes_bounded_memory_and_gives_the_scalar_bits) {
    uint64_t hash = run_trial(&trials[_i], RTK_SIMD_AUTO);
    ck_assert_uint_eq(run_trial(&trials[_i], RTK_SIMD_SCALAR), hash);
}
END_TEST

/* A refusal at a limit comes before any work, so it allocates nothing and changes nothing. */
#define assert_at_limit(world, memory, attempt)                                                    \
    do {                                                                                           \
        uint64_t hash = rtk_world_hash(world);                                                     \
        uint64_t calls = (memory).calls;                                                           \
        ck_assert_int_eq((attempt), RTK_LIMIT_REACHED);                                            \
        ck_assert(rtk_world_hash(world) == hash && (memory).calls == calls);                       \
    } while (0)

START_TEST(a_full_world_refuses_a_body_until_one_goes) {
    meter memory = {0};
    rtk_world *world = create_world(&memory, RTK_SIMD_AUTO);
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.max_bodies = RTK_MAX_BODIES + 1;
    ck_assert_int_eq(rtk_world_set_settings(world, &settings), RTK_BAD_ARGUMENT);
    settings.max_bodies = long_tests() ? RTK_MAX_BODIES : 1000;
    must(rtk_world_set_settings(world, &settings));

    rtk_body_def def = rtk_body_defaults();
    rtk_character_def character = rtk_character_defaults();
    for (uint32_t i = 0; i < settings.max_bodies; i++) {
        must(rtk_body_create(world, &def, NULL, 0, NULL));
    }
    assert_at_limit(world, memory, rtk_body_create(world, &def, NULL, 0, NULL));
    assert_at_limit(world, memory, rtk_character_create(world, &character, NULL));
    must(rtk_body_destroy(world, 1));
    must(rtk_body_create(world, &def, NULL, 0, NULL));
    rtk_world_destroy(world);
}
END_TEST

START_TEST(a_full_body_refuses_a_shape) {
    static rtk_shape_def shapes[RTK_MAX_SHAPES + 1];
    for (int i = 0; i <= RTK_MAX_SHAPES; i++) {
        shapes[i] = rtk_sphere(RTK_HALF);
    }
    meter memory = {0};
    rtk_world *world = create_world(&memory, RTK_SIMD_AUTO);
    rtk_body_def def = rtk_body_defaults();
    assert_at_limit(world, memory, rtk_body_create(world, &def, shapes, RTK_MAX_SHAPES + 1, NULL));
    must(rtk_body_create(world, &def, shapes, RTK_MAX_SHAPES, NULL));
    assert_at_limit(world, memory, rtk_body_add_shape(world, 1, shapes, NULL));
    rtk_world_destroy(world);
}
END_TEST

START_TEST(a_seat_that_has_given_its_last_id_stops_no_other) {
    meter memory = {0};
    rtk_world *world = create_world(&memory, RTK_SIMD_AUTO);
    rtk_body_def def = rtk_body_defaults();
    must(rtk_world_set_next_id(world, (UINT64_C(1) << RTK_ID_COUNTER_BITS) - 1));
    must(rtk_body_create(world, &def, NULL, 0, NULL));
    assert_at_limit(world, memory, rtk_body_create(world, &def, NULL, 0, NULL));
    def.properties.owner = RTK_MAX_SEATS - 1;
    must(rtk_body_create(world, &def, NULL, 0, NULL));
    rtk_world_destroy(world);
}
END_TEST

START_TEST(a_full_world_refuses_a_joint) {
    meter memory = {0};
    rtk_world *world = create_world(&memory, RTK_SIMD_AUTO);
    build_crowd(world, 2);
    rtk_joint_def def = rtk_joint_defaults();
    def.body_a = 1;
    def.body_b = 2;
    for (uint32_t i = 0; i < RTK_MAX_JOINTS; i++) {
        must(rtk_joint_create(world, &def, NULL));
    }
    assert_at_limit(world, memory, rtk_joint_create(world, &def, NULL));
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_throng_takes_bounded_memory_and_gives_the_scalar_bits, 0,
                        sizeof trials / sizeof *trials);
    tcase_add_test(tests, a_full_world_refuses_a_body_until_one_goes);
    tcase_add_test(tests, a_full_body_refuses_a_shape);
    tcase_add_test(tests, a_seat_that_has_given_its_last_id_stops_no_other);
    if (long_tests()) {
        tcase_add_test(tests, a_full_world_refuses_a_joint);
    }
}
