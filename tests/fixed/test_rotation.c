#include "tests/support/suite.h"

#include <math.h>

#include <retick/fixed.h>
#include <retick/floats.h>

#include "operands.h"

/* The reference. A vector is a quaternion with no w. */
typedef struct real_quat {
    double x, y, z, w;
} real_quat;

static const double half_unit = 0.501; /* of the last place, with room for the Q1.30 working */

static real_quat scaled(real_quat q, double factor) {
    return (real_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

static real_quat sum(real_quat a, real_quat b) {
    return (real_quat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

static double dot(real_quat a, real_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static real_quat unit(real_quat q) {
    return dot(q, q) == 0 ? (real_quat){0, 0, 0, 1} : scaled(q, 1 / sqrt(dot(q, q)));
}

static real_quat conjugate(real_quat q) {
    return (real_quat){-q.x, -q.y, -q.z, q.w};
}

static real_quat product(real_quat a, real_quat b) {
    real_quat cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 0};
    real_quat result = sum(cross, sum(scaled(a, b.w), scaled(b, a.w)));
    result.w = dot(a, conjugate(b));
    return result;
}

static real_quat turned(real_quat q, real_quat v) {
    return product(product(q, v), conjugate(q));
}

static real_quat of_quat(rtk_quat q) {
    return unit((real_quat){q.x, q.y, q.z, q.w});
}

static real_quat of_vec3(rtk_vec3 v) {
    return (real_quat){v.x, v.y, v.z, 0};
}

static rtk_quat any_quat(rtk_random *random) {
    rtk_vec3 v = any_vec3(random);
    return (rtk_quat){v.x, v.y, v.z, any32(random)};
}

static int near(fix16_t value, double wanted, double tolerance) {
    return fabs(value - fmax(-INT32_MAX, fmin(wanted, INT32_MAX))) <= tolerance;
}

static int is_vec3(rtk_vec3 v, real_quat wanted, double tolerance) {
    return near(v.x, wanted.x, tolerance) && near(v.y, wanted.y, tolerance) &&
           near(v.z, wanted.z, tolerance);
}

static int is_quat(rtk_quat q, real_quat wanted) {
    return is_vec3((rtk_vec3){q.x, q.y, q.z}, scaled(wanted, RTK_ONE), half_unit) &&
           near(q.w, wanted.w * RTK_ONE, half_unit);
}

/* Turning in Q1.30 costs a long vector a few parts in 2^30. */
static double turning_error(real_quat v) {
    return half_unit + sqrt(dot(v, v)) * ldexp(1, -27);
}

START_TEST(a_quarter_turn_about_y_takes_z_to_x) {
    rtk_quat q = rtk_quat_from_axis_angle((rtk_vec3){0, 1, 0}, RTK_HALF_PI);
    ck_assert(
        is_vec3(rtk_quat_rotate(q, (rtk_vec3){0, 0, RTK_ONE}), (real_quat){RTK_ONE, 0, 0, 0}, 0));
}
END_TEST

START_TEST(zero_means_no_rotation) {
    real_quat identity = {0, 0, 0, 1};
    ck_assert(is_quat(rtk_quat_normalize((rtk_quat){0, 0, 0, 0}), identity));
    ck_assert(is_quat(rtk_quat_from_axis_angle((rtk_vec3){0, 0, 0}, RTK_PI), identity));
    ck_assert(is_quat(rtk_pose_identity().rotation, identity));
    ck_assert_int_eq(rtk_quat_angle(rtk_quat_identity()), 0);
}
END_TEST

START_TEST(axis_and_angle_go_in_and_come_out) {
    rtk_random random = rtk_random_stream(3, 1);
    for (int i = 0; i < TRIALS; i++) {
        rtk_vec3 axis = any_vec3(&random);
        fix16_t angle = any32(&random);
        if (rtk_vec3_length(axis) == 0) {
            continue;
        }
        real_quat direction = unit(of_vec3(axis));
        real_quat wanted = scaled(direction, sin(angle / 2.0 / RTK_ONE));
        wanted.w = cos(angle / 2.0 / RTK_ONE);
        expect(is_quat(rtk_quat_from_axis_angle(axis, angle), wanted));

        rtk_quat q = {axis.x, axis.y, axis.z, angle};
        double sine = sqrt(dot(of_vec3(axis), of_vec3(axis)));
        expect(near(rtk_quat_angle(q), 2 * atan2(sine, fabs((double)q.w)) * RTK_ONE, half_unit));
        expect(is_vec3(rtk_quat_axis(q), scaled(direction, copysign(RTK_ONE, q.w)), half_unit));
    }
}
END_TEST

START_TEST(quaternions_of_any_length_combine) {
    rtk_random random = rtk_random_stream(3, 2);
    for (int i = 0; i < TRIALS; i++) {
        rtk_quat a = any_quat(&random);
        rtk_quat b = any_quat(&random);
        expect(is_quat(rtk_quat_normalize(a), of_quat(a)));
        expect(is_quat(rtk_quat_inverse(a), conjugate(of_quat(a))));
        expect(is_quat(rtk_quat_mul(a, b), product(of_quat(a), of_quat(b))));
        expect(is_quat(rtk_quat_from_fine_quat(rtk_fine_quat_from_quat(a)), of_quat(a)));
    }
}
END_TEST

START_TEST(blends_take_the_shorter_arc) {
    rtk_random random = rtk_random_stream(3, 3);
    for (int i = 0; i < TRIALS; i++) {
        rtk_pose a = {.rotation = any_quat(&random)};
        rtk_pose b = {.position = {RTK_ONE, 0, 0}, .rotation = any_quat(&random)};
        fix16_t t = any32(&random);
        double share = fmax(0, fmin((double)t / RTK_ONE, 1));
        real_quat from = of_quat(a.rotation);
        real_quat to = of_quat(b.rotation);
        real_quat wanted = sum(scaled(from, 1 - share), scaled(to, copysign(share, dot(from, to))));
        rtk_pose blend = rtk_pose_lerp(a, b, t);
        expect(fabs(dot(from, to)) < 1e-8 || is_quat(blend.rotation, unit(wanted)));
        expect(blend.position.x == share * RTK_ONE);
        rtk_quat alone = rtk_quat_nlerp(a.rotation, b.rotation, t);
        expect(fabs(dot(from, to)) < 1e-8 || is_quat(alone, unit(wanted)));
    }
}
END_TEST

START_TEST(points_transform_across_the_whole_world) {
    rtk_random random = rtk_random_stream(3, 4);
    for (int i = 0; i < TRIALS; i++) {
        rtk_pose pose = {.position = any_vec3(&random)};
        pose.rotation = any_quat(&random);
        rtk_vec3 point = any_vec3(&random);
        real_quat q = of_quat(pose.rotation);
        real_quat v = of_vec3(point);
        real_quat offset = sum(v, scaled(of_vec3(pose.position), -1));
        double error = turning_error(v);
        expect(is_vec3(rtk_quat_rotate(pose.rotation, point), turned(q, v), error));
        expect(is_vec3(rtk_quat_unrotate(pose.rotation, point), turned(conjugate(q), v), error));
        expect(is_vec3(rtk_pose_to_world(pose, point), sum(turned(q, v), of_vec3(pose.position)),
                       error));
        expect(is_vec3(rtk_pose_to_local(pose, point), turned(conjugate(q), offset),
                       turning_error(offset)));
    }
}
END_TEST

static rtk_pose sample_pose(fix16_t angle) {
    rtk_vec3 position = {RTK_INT(3), angle, RTK_INT(-2)};
    return (rtk_pose){position, rtk_quat_from_axis_angle((rtk_vec3){RTK_ONE, 7777, angle}, angle)};
}

START_TEST(poses_compose_and_invert) {
    rtk_pose parent = sample_pose(RTK_ONE);
    rtk_pose child = sample_pose(RTK_INT(-2));
    rtk_vec3 point = {RTK_ONE, RTK_HALF, -RTK_ONE};
    rtk_pose both = rtk_pose_mul(parent, child);
    rtk_vec3 wanted = rtk_pose_to_world(parent, rtk_pose_to_world(child, point));
    ck_assert(is_vec3(rtk_pose_to_world(both, point), of_vec3(wanted), 4));
    ck_assert(is_vec3(rtk_pose_to_world(rtk_pose_inverse(both), wanted), of_vec3(point), 8));
}
END_TEST

START_TEST(the_float_matrix_moves_points_as_the_pose_does) {
    rtk_pose pose = sample_pose(RTK_ONE);
    float matrix[16];
    float wanted[3];
    rtk_pose_to_float_matrix(pose, matrix);
    rtk_vec3_to_floats(rtk_pose_to_world(pose, rtk_vec3_from_doubles(1, 2, 3)), wanted);
    for (int row = 0; row < 4; row++) {
        float moved = matrix[row] + 2 * matrix[4 + row] + 3 * matrix[8 + row] + matrix[12 + row];
        ck_assert_float_eq_tol(moved, row < 3 ? wanted[row] : 1, 2e-5F);
    }
    float parts[4];
    rtk_quat_to_floats((rtk_quat){0, RTK_HALF, 0, -RTK_ONE}, parts);
    ck_assert(parts[0] == 0 && parts[1] == 0.5F && parts[2] == 0 && parts[3] == -1);
}
END_TEST

START_TEST(doubles_round_and_saturate) {
    ck_assert_int_eq(rtk_fix16_from_double(1.5 / RTK_ONE), 2);
    ck_assert_int_eq(rtk_fix16_from_double(-1.4 / RTK_ONE), -1);
    ck_assert_int_eq(rtk_fix16_from_double(40000), INT32_MAX);
    ck_assert_int_eq(rtk_fix16_from_double(NAN), 0);
    ck_assert_int_eq(rtk_wide_from_double(-INFINITY), -INT64_MAX);
    ck_assert_int_eq(rtk_fine_from_double(1e300), INT64_MAX);
    ck_assert_double_eq(rtk_fine_to_double(rtk_fine_from_double(-31999.25)), -31999.25);
    ck_assert_double_eq(rtk_fix16_to_double(INT32_MIN), -32768);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_quarter_turn_about_y_takes_z_to_x);
    tcase_add_test(tests, zero_means_no_rotation);
    tcase_add_test(tests, axis_and_angle_go_in_and_come_out);
    tcase_add_test(tests, quaternions_of_any_length_combine);
    tcase_add_test(tests, blends_take_the_shorter_arc);
    tcase_add_test(tests, points_transform_across_the_whole_world);
    tcase_add_test(tests, poses_compose_and_invert);
    tcase_add_test(tests, the_float_matrix_moves_points_as_the_pose_does);
    tcase_add_test(tests, doubles_round_and_saturate);
}
