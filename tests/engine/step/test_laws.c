/* The same bits on every path, the state is everything, and islands are local. */
#include <stdlib.h>

#include "tests/engine/lab.h"

static rtk_world *empty_world(rtk_simd simd) {
    rtk_world_def def = rtk_world_defaults();
    def.simd = simd;
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    return world;
}

/* The slab carries more bodies than there are colours, and the paddle is kinematic. */
static rtk_world *busy_world(rtk_simd simd) {
    rtk_world *world = empty_world(simd);
    add_bodies(world, FLOOR "box half=7,0.1,7 pos=0,0.1,0 mass=50\n"
                            "box half=3,0.3,0.1 pos=1,0.6,4 spin=0,1,0 type=kinematic");
    add_heap(world, 0, 90);
    return world;
}

START_TEST(every_instruction_set_gives_the_scalar_bits) {
    rtk_world *scalar = busy_world(RTK_SIMD_SCALAR);
    run(scalar, 240);
    for (rtk_simd simd = RTK_SIMD_AUTO; simd <= RTK_SIMD_AVX512; simd++) {
        if (simd != RTK_SIMD_SCALAR && rtk_simd_available(simd)) {
            rtk_world *other = busy_world(simd);
            run(other, 240);
            ck_assert_uint_eq(rtk_world_hash(other), rtk_world_hash(scalar));
            finish(other);
        }
    }
    finish(scalar);
}
END_TEST

START_TEST(a_pyramid_gives_the_same_bits_alone_and_beside_a_heap) {
    rtk_world *alone = world_from_file("scenes/pyramid.scene", RTK_SIMD_AUTO);
    rtk_world *beside = world_from_file("scenes/pyramid.scene", RTK_SIMD_AUTO);
    add_heap(beside, 45, 90);
    run(alone, 200);
    run(beside, 200);
    for (rtk_id id = 1; id <= rtk_world_bodies(alone, NULL, 0); id++) {
        ck_assert(same_state(state_of(alone, id), state_of(beside, id)));
    }
    finish(alone);
    finish(beside);
}
END_TEST

START_TEST(a_heap_moves_the_same_at_the_edge_of_the_world) {
    const int far = 31900;
    rtk_world *near = world_from("box half=50,1,50 pos=0,-1,0 type=static");
    rtk_world *edge = world_from("box half=50,1,50 pos=%d,-1,0 type=static", far);
    add_heap(near, 0, 40);
    add_heap(edge, far, 40);
    run(near, 300);
    run(edge, 300);
    for (rtk_id id = 1; id <= 41; id++) {
        rtk_body_state state = state_of(edge, id);
        state.center.x -= far * RTK_FINE_ONE;
        ck_assert(same_state(state_of(near, id), state));
    }
    finish(near);
    finish(edge);
}
END_TEST

static rtk_world *collapsing_stack(void) {
    rtk_world *world = world_from(FLOOR "sphere radius=0.5 pos=-3,0.6,0.1 vel=12,0,0 mass=8");
    for (int i = 0; i < 6; i++) {
        add_bodies(world, "box half=0.5,0.5,0.5 pos=%f,%f,0", 0.1 * i, 0.5 + i);
    }
    return world;
}

START_TEST(a_snapshot_of_any_frame_continues_exactly_in_any_world) {
    enum {
        SAVED = 120,
        MORE = 300
    };
    uint64_t hashes[SAVED + MORE + 1];
    saved_world saved[SAVED];
    rtk_world *same = collapsing_stack();
    for (int frame = 0; frame <= SAVED + MORE; frame++) {
        if (frame < SAVED) {
            saved[frame] = save(same);
        }
        hashes[frame] = rtk_world_hash(same);
        run(same, 1);
    }
    rtk_world *used = busy_world(RTK_SIMD_AUTO);
    run(used, 50);
    for (int frame = 0; frame < SAVED; frame++) {
        rtk_world *const targets[] = {same, used, empty_world(RTK_SIMD_AUTO)};
        for (int i = 0; i < 3; i++) {
            assert_ok(rtk_world_restore(targets[i], saved[frame].bytes, saved[frame].size, NULL));
            run(targets[i], MORE);
            ck_assert_uint_eq(rtk_world_hash(targets[i]), hashes[frame + MORE]);
        }
        finish(targets[2]);
        free(saved[frame].bytes);
    }
    finish(same);
    finish(used);
}
END_TEST

START_TEST(a_restored_sleeping_stack_takes_a_blow_as_the_original_does) {
    rtk_world *original = world_from(FLOOR "box half=1,0.5,1 pos=0,0.5,0\n"
                                           "box half=0.7,0.5,0.7 pos=0,1.5,0\n"
                                           "box half=0.5,0.5,0.5 pos=0,2.5,0");
    run(original, 120);
    ck_assert(state_of(original, 4).asleep);
    saved_world saved = save(original);
    rtk_world *restored = empty_world(RTK_SIMD_AUTO);
    assert_ok(rtk_world_restore(restored, saved.bytes, saved.size, NULL));
    rtk_world *const both[] = {original, restored};
    for (int i = 0; i < 2; i++) {
        add_bodies(both[i], "sphere radius=0.3 pos=-4,1.9,0 vel=15,0,0 mass=3");
        run(both[i], 120);
    }
    ck_assert_double_gt(position_of(restored, 3).x, 0.5);
    ck_assert_uint_eq(rtk_world_hash(original), rtk_world_hash(restored));
    free(saved.bytes);
    finish(original);
    finish(restored);
}
END_TEST

START_TEST(creation_and_destruction_are_rewound) {
    rtk_world *world = collapsing_stack();
    run(world, 10);
    assert_ok(rtk_world_mark(world));
    uint64_t hashes[2];
    for (int round = 0; round < 2; round++) {
        ck_assert(rtk_body_exists(world, 4) && !rtk_body_exists(world, 9));
        assert_ok(rtk_body_destroy(world, 4));
        ck_assert_uint_eq(add_bodies(world, "sphere radius=1 pos=0,9,0"), 9);
        run(world, 60);
        hashes[round] = rtk_world_hash(world);
        assert_ok(rtk_world_rewind(world, 10));
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
    finish(world);
}
END_TEST

START_TEST(friction_mass_gravity_and_random_streams_are_rewound) {
    rtk_world *world = collapsing_stack();
    assert_ok(rtk_world_mark(world));
    uint64_t before = rtk_world_hash(world);
    rtk_shape_def shape;
    rtk_body_properties properties;
    rtk_world_settings settings = rtk_world_get_settings(world);
    assert_ok(rtk_body_get_shape(world, 3, 0, &shape));
    assert_ok(rtk_body_get_properties(world, 3, &properties));
    shape.friction = 0;
    properties.mass = RTK_INT(7);
    settings.gravity.y = RTK_INT(3);
    uint32_t draws[3];
    assert_ok(rtk_body_set_shape(world, 3, 0, &shape));
    assert_ok(rtk_body_set_properties(world, 3, &properties));
    assert_ok(rtk_world_set_settings(world, &settings));
    assert_ok(rtk_world_random(world, 5, 0, &draws[0]));
    run(world, 5);

    assert_ok(rtk_world_rewind(world, 0));
    assert_ok(rtk_body_get_shape(world, 3, 0, &shape));
    assert_ok(rtk_body_get_properties(world, 3, &properties));
    ck_assert_int_eq(shape.friction, RTK_MILLI(600));
    ck_assert_int_eq(properties.mass, RTK_ONE);
    ck_assert_int_eq(rtk_world_get_settings(world).gravity.y, RTK_INT(-10));
    ck_assert_uint_eq(rtk_world_hash(world), before);

    assert_ok(rtk_world_random(world, 6, 0, &draws[1]));
    assert_ok(rtk_world_random(world, 5, 0, &draws[2]));
    ck_assert(draws[2] == draws[0] && draws[1] != draws[0]);
    finish(world);
}
END_TEST

START_TEST(a_visit_shows_the_past_and_refuses_changes) {
    rtk_world *world = collapsing_stack();
    assert_ok(rtk_world_mark(world));
    uint64_t past = rtk_world_hash(world);
    run(world, 30);
    uint64_t present = rtk_world_hash(world);
    ck_assert_int_eq(rtk_world_visit(world, 7), RTK_OUTSIDE_HISTORY);
    assert_ok(rtk_world_visit(world, 0));
    ck_assert_int_eq(rtk_body_destroy(world, 2), RTK_BAD_STATE);
    ck_assert_int_eq(rtk_world_step(world), RTK_BAD_STATE);
    ck_assert_uint_eq(rtk_world_hash(world), past);
    rtk_world_end_visit(world);
    ck_assert_uint_eq(rtk_world_hash(world), present);
    rtk_world_forget(world, 1);
    ck_assert_int_eq(rtk_world_rewind(world, 0), RTK_OUTSIDE_HISTORY);
    ck_assert_uint_eq(rtk_world_history_bytes(world), 0);
    finish(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_instruction_set_gives_the_scalar_bits);
    tcase_add_test(tests, a_pyramid_gives_the_same_bits_alone_and_beside_a_heap);
    tcase_add_test(tests, a_heap_moves_the_same_at_the_edge_of_the_world);
    tcase_add_test(tests, a_snapshot_of_any_frame_continues_exactly_in_any_world);
    tcase_add_test(tests, a_restored_sleeping_stack_takes_a_blow_as_the_original_does);
    tcase_add_test(tests, creation_and_destruction_are_rewound);
    tcase_add_test(tests, friction_mass_gravity_and_random_streams_are_rewound);
    tcase_add_test(tests, a_visit_shows_the_past_and_refuses_changes);
}
