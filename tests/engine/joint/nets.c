/* Nets, and each way of solving joints on every SIMD path and on threads. */
#include <retick/snapshot.h>
#include <retick/threads.h>

#include "tests/engine/joint/rig.h"

enum {
    NET_SIDE = 16,
    KNOTS = NET_SIDE * NET_SIDE,
};

typedef struct net {
    rtk_id knots[KNOTS];
    rtk_id joints[2 * KNOTS];
    int joint_count;
} net;

/* It lies level, and hangs from one edge. The far corner has a mass of its own. */
static void add_net_of(rtk_world *world, net *made, rtk_shape_def shape, rtk_joint_kind kind,
                       double corner) {
    made->joint_count = 0;
    for (int i = 0; i < KNOTS; i++) {
        int x = i % NET_SIDE;
        int z = i / NET_SIDE;
        rtk_id knot = add_ghost(world, shape, vec(0.5 * x, 0, 0.5 * z), i + 1 < KNOTS ? 1 : corner);
        made->knots[i] = knot;
        made->joints[made->joint_count++] =
            add_joint(world, placed(world, kind, z > 0 ? made->knots[i - NET_SIDE] : GROUND, knot,
                                    vec(0.5 * x, 0, 0.5 * z - 0.25), X_AXIS));
        if (x > 0) {
            made->joints[made->joint_count++] =
                add_joint(world, placed(world, kind, made->knots[i - 1], knot,
                                        vec(0.5 * x - 0.25, 0, 0.5 * z), X_AXIS));
        }
    }
}

static void add_net(rtk_world *world, net *made, rtk_joint_kind kind, double corner) {
    add_net_of(world, made, rtk_sphere(fix(0.2)), kind, corner);
}

static rtk_shape_def plate(void) {
    return rtk_box(vec(0.2, 0.05, 0.15));
}

/* The first two are solved in lanes, and the third directly. The fourth's loops would cost too
 * much, and are closed by iteration. */
START_TEST(a_net_gains_no_energy_and_stays_together) {
    static const rtk_joint_kind kinds[] = {RTK_JOINT_BALL, RTK_JOINT_BALL, RTK_JOINT_BALL,
                                           RTK_JOINT_WELD};
    rtk_world *world = new_rig(60, GRAVITY);
    net made;
    add_net_of(world, &made, _i == 1 ? plate() : rtk_sphere(fix(0.2)), kinds[_i], _i < 2 ? 1 : 200);
    double weight = GRAVITY * (KNOTS + (_i < 2 ? 0 : 200));
    for (int i = 0; i < 15; i++) {
        run_for(world, 0.1);
        double energy = 0;
        double gaps = 0;
        for (int k = 0; k < KNOTS; k++) {
            energy += energy_of(world, made.knots[k]);
        }
        for (int k = 0; k < made.joint_count; k++) {
            gaps += gap_of(world, made.joints[k]);
        }
        ck_assert_double_lt(energy / weight, 0.01);
        assert_near(gaps / (0.5 * made.joint_count), 0, 0.05);
    }
    rtk_world_destroy(world);
}

/* Held at two edges, it has too many loops to be solved at once. The load is one of its knots, or
 * a crate. Each joint is held to what a swinging chain is allowed. */
START_TEST(no_joint_of_a_dense_web_opens_under_200_times_a_knot) {
    rtk_world *world = new_rig(60, GRAVITY);
    net made;
    add_net(world, &made, RTK_JOINT_BALL, 1);
    for (int x = 0; x < NET_SIDE; x++) {
        add_joint(world, placed(world, RTK_JOINT_BALL, GROUND, made.knots[KNOTS - NET_SIDE + x],
                                vec(0.5 * x, 0, 0.5 * NET_SIDE - 0.25), X_AXIS));
    }
    rtk_id middle = made.knots[KNOTS / 2 + NET_SIDE / 2];
    if (_i == 0) {
        rtk_body_properties properties = properties_of(world, middle);
        properties.mass = wide(200);
        assert_ok(rtk_body_set_properties(world, middle, &properties));
    } else {
        rtk_shape_def knot = rtk_sphere(fix(0.2));
        for (int k = 0; k < KNOTS; k++) {
            assert_ok(rtk_body_set_shape(world, made.knots[k], 0, &knot));
        }
        add_cube(world, 0.4, rtk_vec3_add(pose_of(world, middle).position, vec(0.25, 0.6, 0.25)),
                 200);
    }
    double widest = 0;
    for (int frame = 0; frame < 36; frame++) {
        assert_ok(rtk_world_step(world));
        for (int k = 0; k < made.joint_count; k++) {
            widest = fmax(widest, gap_of(world, made.joints[k]));
        }
    }
    assert_near(widest / 0.5, 0, 0.05);
    rtk_world_destroy(world);
}

START_TEST(a_hanging_net_reports_its_weight) {
    rtk_world *world = new_rig(60, 0);
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.gravity = vec(0, 0, GRAVITY);
    assert_ok(rtk_world_set_settings(world, &settings));
    net made;
    add_net(world, &made, _i == 0 ? RTK_JOINT_BALL : RTK_JOINT_HINGE, 1);
    run_for(world, 3);
    double pull = 0;
    for (int k = 0; k < made.joint_count; k++) {
        pull -= def_of(world, made.joints[k]).body_a == GROUND
                    ? real(state_of(world, made.joints[k]).force.z)
                    : 0;
    }
    assert_near(pull, KNOTS * GRAVITY, KNOTS * GRAVITY / 100);
    rtk_world_destroy(world);
}

/* A net and ragdolls in lanes, and ragdolls that hang, which are solved directly. */
static uint64_t hash_after_playing(rtk_world_def def) {
    rtk_world *world = new_rig_from(def, 60, GRAVITY);
    add_floor(world);
    net made;
    add_net(world, &made, RTK_JOINT_BALL, 1);
    add_net(world, &made, RTK_JOINT_HINGE, 1);
    add_net_of(world, &made, plate(), RTK_JOINT_BALL, 1);
    for (int i = 0; i < 12; i++) {
        rtk_id bodies[RAGDOLL_BODIES];
        rtk_id joints[RAGDOLL_JOINTS];
        add_ragdoll(world, vec(3 * i, 0.1, 0), bodies, joints);
        assert_ok(rtk_body_set_velocity(world, bodies[0], vec(cos(i), 0, sin(i)), vec(1, i, 2)));
        if (i % 3 == 0) {
            add_joint(world,
                      placed(world, RTK_JOINT_BALL, GROUND, bodies[1], vec(3 * i, 2, 0), Y_AXIS));
        }
    }
    run_for(world, 0.3);
    uint64_t hash = rtk_world_hash(world);
    rtk_world_destroy(world);
    return hash;
}

START_TEST(every_simd_path_and_any_threads_give_the_same_bits) {
    rtk_world_def def = rtk_world_defaults();
    uint64_t expected = hash_after_playing(def);
    for (int simd = RTK_SIMD_SCALAR; simd <= RTK_SIMD_AVX512; simd++) {
        def.simd = (rtk_simd)simd;
        ck_assert(!rtk_simd_available(def.simd) || hash_after_playing(def) == expected);
    }
    rtk_thread_pool *pool = NULL;
    if (rtk_thread_pool_create(3, NULL, &pool) == RTK_OK) {
        def.simd = RTK_SIMD_AUTO;
        def.tasks = rtk_thread_pool_get_tasks(pool);
        ck_assert_uint_eq(hash_after_playing(def), expected);
        rtk_thread_pool_destroy(pool);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_net_gains_no_energy_and_stays_together, 0, 4);
    tcase_add_loop_test(tests, no_joint_of_a_dense_web_opens_under_200_times_a_knot, 0, 2);
    tcase_add_loop_test(tests, a_hanging_net_reports_its_weight, 0, 2);
    tcase_add_test(tests, every_simd_path_and_any_threads_give_the_same_bits);
}
