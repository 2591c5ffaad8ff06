/* Joints in a snapshot from another revision of the simulation. */
#include <retick/joint.h>

#include "engine/snapshot/format.h"
#include "sample.h"

static rtk_id hang_bob(rtk_world *world) {
    rtk_body_def body = rtk_body_defaults();
    rtk_shape_def ball = rtk_sphere(RTK_MILLI(100));
    rtk_joint_def rod = rtk_joint_defaults();
    body.pose.position.y = -RTK_ONE;
    assert_ok(rtk_body_create(world, &body, &ball, 1, &rod.body_b));
    body.pose.position.y = 0;
    body.properties.type = RTK_BODY_STATIC;
    assert_ok(rtk_body_create(world, &body, &ball, 1, &rod.body_a));
    rod.frame_b.position.y = RTK_ONE;
    rtk_id joint = 0;
    assert_ok(rtk_joint_create(world, &rod, &joint));
    return joint;
}

static rtk_wide pull_after_steps(rtk_world *world, rtk_id joint) {
    for (int step = 0; step < 20; step++) {
        assert_ok(rtk_world_step(world));
    }
    rtk_joint_state state;
    assert_ok(rtk_joint_get_state(world, joint, &state));
    return state.force.y;
}

START_TEST(a_joint_loses_its_impulses_and_takes_up_its_load_again) {
    rtk_world *world = empty_world(NULL);
    rtk_id joint = hang_bob(world);
    rtk_wide weight = pull_after_steps(world, joint);
    uint64_t hash = rtk_world_hash(world);
    snapshot saved = snapshot_of(world);
    saved.bytes[SNAPSHOT_REVISION_AT]++;
    rtk_snapshot_seal(saved.bytes, saved.size);
    assert_ok(rtk_world_restore(world, saved.bytes, saved.size, NULL));
    assert_valid(world);
    ck_assert_uint_ne(rtk_world_hash(world), hash);
    ck_assert_int_gt(weight, 0);
    ck_assert_double_eq_tol((double)pull_after_steps(world, joint) / (double)weight, 1, 0.01);
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_joint_loses_its_impulses_and_takes_up_its_load_again);
}
