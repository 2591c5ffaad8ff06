/* The lanes keep what they work out about a joint. That must never outlast a change. */

#include <retick/snapshot.h>

#include "tests/engine/joint/rig.h"

enum {
    SIDE = 14, /* enough loops for the lanes to take it */
    KNOTS = SIDE * SIDE,
};

typedef struct stage {
    rtk_world *world;
    rtk_id bar;
    rtk_id knot;
    rtk_id link;
    rtk_id limbs[RAGDOLL_BODIES];
    rtk_id joints[RAGDOLL_JOINTS];
} stage;

/* A level net that swings from a bar, and a ragdoll that lands. */
static stage new_stage(rtk_body_type bar_type) {
    stage s = {.world = new_rig(60, GRAVITY)};
    add_floor(s.world);
    add_ragdoll(s.world, vec(-5, 0.05, 0), s.limbs, s.joints);
    assert_ok(rtk_body_set_velocity(s.world, s.limbs[0], vec(3, 0, 2), vec(1, 5, 2)));
    s.bar = add_body(s.world, bar_type, rtk_box(vec(4, 0.1, 0.1)), vec(3.25, 9, -0.5), 1);
    rtk_id knots[KNOTS];
    for (int i = 0; i < KNOTS; i++) {
        int row = i / SIDE;
        double x = 0.5 * (i % SIDE);
        double z = 0.5 * row;
        knots[i] = add_ghost(s.world, rtk_sphere(fix(0.2)), vec(x, 9, z), 1);
        add_joint(s.world, placed(s.world, RTK_JOINT_BALL, row > 0 ? knots[i - SIDE] : s.bar,
                                  knots[i], vec(x, 9, z - 0.25), X_AXIS));
        if (i % SIDE > 0) {
            s.link = add_joint(s.world, placed(s.world, RTK_JOINT_BALL, knots[i - 1], knots[i],
                                               vec(x - 0.25, 9, z), X_AXIS));
        }
    }
    s.knot = knots[KNOTS - 1];
    run_for(s.world, 0.1);
    return s;
}

static void weigh_more(const stage *s) {
    const rtk_id bodies[] = {s->knot, s->limbs[1]};
    for (int i = 0; i < 2; i++) {
        rtk_body_properties properties = properties_of(s->world, bodies[i]);
        properties.mass *= 2;
        assert_ok(rtk_body_set_properties(s->world, bodies[i], &properties));
    }
}

static void reshape(const stage *s) {
    rtk_shape_def box = rtk_box(vec(0.2, 0.1, 0.15));
    box.mask = 0;
    assert_ok(rtk_body_set_shape(s->world, s->knot, 0, &box));
}

static void narrow_a_limit(const stage *s) {
    rtk_joint_def def = def_of(s->world, s->joints[0]);
    def.limit = (rtk_joint_limit){fix(0.1), fix(0.2), true};
    def.collide = true;
    assert_ok(rtk_joint_set(s->world, s->joints[0], &def));
}

/* The joint's result grows, and then shrinks. */
static void add_friction_for_a_step(const stage *s) {
    rtk_joint_def def = def_of(s->world, s->link);
    def.motor.max_force = wide(5);
    assert_ok(rtk_joint_set(s->world, s->link, &def));
    assert_ok(rtk_body_set_velocity(s->world, s->knot, ORIGIN, vec(3, 0, 0)));
    assert_ok(rtk_world_step(s->world));
    rtk_wide3 torque = state_of(s->world, s->link).torque;
    ck_assert((torque.x | torque.y | torque.z) != 0);
    def.motor.max_force = 0;
    assert_ok(rtk_joint_set(s->world, s->link, &def));
}

/* The new joint takes the old one's slot. */
static void replace_a_joint(const stage *s) {
    rtk_joint_def def = def_of(s->world, s->link);
    assert_ok(rtk_joint_destroy(s->world, s->link));
    def.id = 0;
    def.kind = RTK_JOINT_HINGE;
    rtk_wide3 force = state_of(s->world, add_joint(s->world, def)).force;
    ck_assert((force.x | force.y | force.z) == 0);
}

static void change_the_rate(const stage *s) {
    rtk_world_settings settings = rtk_world_get_settings(s->world);
    settings.hz = 100;
    assert_ok(rtk_world_set_settings(s->world, &settings));
}

static void move_the_bar(const stage *s) {
    rtk_pose pose = pose_of(s->world, s->bar);
    pose.position.y += fix(0.01);
    assert_ok(rtk_body_teleport(s->world, s->bar, pose));
}

static void (*const changes[])(const stage *s) = {
    weigh_more,      reshape,         narrow_a_limit, add_friction_for_a_step,
    replace_a_joint, change_the_rate, move_the_bar};

START_TEST(a_changed_world_goes_on_as_its_snapshot_does) {
    stage s = new_stage(RTK_BODY_STATIC);
    changes[_i](&s);
    rtk_world *copy = copy_of(s.world);
    run_for(s.world, 0.1);
    run_for(copy, 0.1);
    ck_assert_uint_eq(rtk_world_hash(s.world), rtk_world_hash(copy));
    assert_ok(rtk_world_validate(s.world, NULL));
    rtk_world_destroy(copy);
    rtk_world_destroy(s.world);
}

/* No joint may open by the eighth of its arms at which the lanes would give the net up. */
START_TEST(a_net_follows_a_bar_that_moves_and_turns) {
    stage s = new_stage(RTK_BODY_KINEMATIC);
    assert_ok(rtk_body_set_velocity(s.world, s.bar, vec(0.5, 0.2, 0), vec(0.5, 0.2, 0.1)));
    rtk_id joints[2 * KNOTS];
    uint32_t count = rtk_world_joints(s.world, joints, 2 * KNOTS);
    for (int i = 0; i < 8; i++) {
        run_for(s.world, 0.1);
        for (uint32_t k = 0; k < count; k++) {
            ck_assert_double_lt(gap_of(s.world, joints[k]), 0.5 / 8);
        }
    }
    rtk_world_destroy(s.world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_changed_world_goes_on_as_its_snapshot_does, 0,
                        sizeof changes / sizeof changes[0]);
    tcase_add_test(tests, a_net_follows_a_bar_that_moves_and_turns);
}
