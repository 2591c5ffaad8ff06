#include "tests/support/suite.h"

#include <math.h>

#include "fixed/arith_vector.h"
#include "operands.h"

static vec3 any_narrow(rtk_random *random) {
    rtk_vec3 v = any_vec3(random);
    return (vec3){v.x, v.y, v.z};
}

static rtk_fine3 any_fine3(rtk_random *random, uint32_t bits) {
    rtk_fine3 v;
    v.x = any_signed(random, bits);
    v.y = any_signed(random, bits);
    v.z = any_signed(random, bits);
    return v;
}

static vec3 any_direction(rtk_random *random) {
    int64_t length = 0;
    return rtk_direction_of(any_fine3(random, 40), &length);
}

static rtk_fine_quat any_rotation(rtk_random *random) {
    vec3 v = any_narrow(random);
    return rtk_unit_rotation(v.x, v.y, v.z, any32(random));
}

static int wraps_to(vec3 v, exact x, exact y, exact z) {
    return v.x == (int32_t)x && v.y == (int32_t)y && v.z == (int32_t)z;
}

static int equals(rtk_fine3 v, exact x, exact y, exact z) {
    return v.x == x && v.y == y && v.z == z;
}

static exact along(rtk_fine3 v, vec3 direction) {
    return rounded_up(
        (exact)v.x * direction.x + (exact)v.y * direction.y + (exact)v.z * direction.z, UNIT_BITS);
}

static double length_of(rtk_fine3 v) {
    return hypot(hypot((double)v.x, (double)v.y), (double)v.z);
}

static double distance(vec3 a, vec3 b) {
    return length_of(fine3_sub(vec3_widen(a), vec3_widen(b)));
}

START_TEST(narrow_vectors_round_and_wrap) {
    rtk_random random = rtk_random_stream(7, 1);
    for (int i = 0; i < TRIALS; i++) {
        vec3 a = any_narrow(&random);
        vec3 b = any_narrow(&random);
        int bits = (int)rtk_random_below(&random, 32);
        exact x = a.x;
        exact y = a.y;
        exact z = a.z;
        expect(wraps_to(vec3_add(a, b), x + b.x, y + b.y, z + b.z));
        expect(wraps_to(vec3_sub(a, b), x - b.x, y - b.y, z - b.z));
        expect(wraps_to(vec3_negate(a), -x, -y, -z));
        expect(wraps_to(vec3_scale(a, b.x, bits), rounded_up(x * b.x, bits),
                        rounded_up(y * b.x, bits), rounded_up(z * b.x, bits)));
        expect(wraps_to(vec3_cross(a, b, bits), rounded_up(y * b.z - z * b.y, bits),
                        rounded_up(z * b.x - x * b.z, bits), rounded_up(x * b.y - y * b.x, bits)));
        expect(vec3_dot_wide(a, b) == (int64_t)(x * b.x + y * b.y + z * b.z));
        expect(vec3_dot(a, b) == (int32_t)along(vec3_widen(a), b));
    }
}
END_TEST

START_TEST(fine_vectors_scale_exactly_up_to_60_bits) {
    rtk_random random = rtk_random_stream(7, 2);
    for (int i = 0; i < TRIALS; i++) {
        rtk_fine3 v = any_fine3(&random, 61);
        vec3 direction = any_direction(&random);
        int32_t ratio = (int32_t)any_signed(&random, UNIT_BITS + 2);
        exact x = v.x;
        expect(fine3_dot(v, direction) == along(v, direction));
        expect(equals(fine3_scale(v, ratio), rounded_up(x * ratio, UNIT_BITS),
                      rounded_up((exact)v.y * ratio, UNIT_BITS),
                      rounded_up((exact)v.z * ratio, UNIT_BITS)));
        expect(equals(fine3_along(direction, v.x), rounded_up(x * direction.x, UNIT_BITS),
                      rounded_up(x * direction.y, UNIT_BITS),
                      rounded_up(x * direction.z, UNIT_BITS)));
    }
}
END_TEST

START_TEST(fine_vectors_add_clamp_and_narrow) {
    rtk_random random = rtk_random_stream(7, 3);
    for (int i = 0; i < TRIALS; i++) {
        rtk_fine3 v = any_fine3(&random, 61);
        rtk_fine3 other = any_fine3(&random, 61);
        rtk_fine limit = abs64(other.x);
        int bits = (int)rtk_random_below(&random, 40);
        expect(equals(fine3_sub(fine3_add(v, other), other), v.x, v.y, v.z));
        expect(fine3_is_zero(fine3_add(v, fine3_negate(v))));
        expect(equals(fine3_clamp(v, limit), saturated(v.x, limit), saturated(v.y, limit),
                      saturated(v.z, limit)));
        expect(fine3_within(v, fine3_largest(v)) && !fine3_within(v, fine3_largest(v) - 1));
        expect(fine3_narrow(v, bits).y == saturated(rounded_up(v.y, bits), INT32_MAX));
        expect(fine3_to_fix16(v).z == saturated(rounded_up(v.z, FINE_BITS - 16), INT32_MAX));
    }
}
END_TEST

START_TEST(fine_cross_products_are_within_one_unit) {
    rtk_random random = rtk_random_stream(7, 4);
    for (int i = 0; i < TRIALS; i++) {
        uint32_t bits = 26 + rtk_random_below(&random, 36);
        rtk_fine3 a = any_fine3(&random, bits);
        rtk_fine3 b = any_fine3(&random, 88 - bits);
        rtk_fine3 cross = rtk_cross_fine(a, b);
        expect(exact_abs((exact)a.y * b.z - (exact)a.z * b.y - (exact)cross.x * FINE_ONE) <=
               FINE_ONE);
        expect(exact_abs((exact)a.z * b.x - (exact)a.x * b.z - (exact)cross.y * FINE_ONE) <=
               FINE_ONE);
        expect(exact_abs((exact)a.x * b.y - (exact)a.y * b.x - (exact)cross.z * FINE_ONE) <=
               FINE_ONE);
    }
}
END_TEST

START_TEST(lengths_and_directions_keep_28_bits_at_any_size) {
    rtk_random random = rtk_random_stream(7, 5);
    for (int i = 0; i < TRIALS; i++) {
        rtk_fine3 v = any_fine3(&random, 61);
        double wanted = length_of(v);
        double scale = wanted == 0 ? 0 : UNIT_ONE / wanted;
        int64_t length = 0;
        vec3 direction = rtk_direction_of(v, &length);
        expect(length == rtk_length_of(v));
        expect(fabs((double)length - wanted) <= 0.5 + ldexp(wanted, -28));
        expect(fabs(direction.x - (double)v.x * scale) < 1);
        expect(fabs(direction.y - (double)v.y * scale) < 1);
        expect(fabs(direction.z - (double)v.z * scale) < 1);
    }
}
END_TEST

START_TEST(matrices_turn_as_their_quaternions_do) {
    rtk_random random = rtk_random_stream(7, 6);
    for (int i = 0; i < TRIALS; i++) {
        rtk_fine_quat p = any_rotation(&random);
        rtk_fine_quat q = any_rotation(&random);
        vec3 v = any_direction(&random);
        mat3 outer = mat3_from_quat(p);
        mat3 inner = mat3_from_quat(q);
        mat3 both = mat3_multiply(&outer, &inner);
        mat3 product = mat3_from_quat(quat_multiply(p, q));
        rtk_fine_quat turned =
            quat_multiply(quat_multiply(p, (rtk_fine_quat){v.x, v.y, v.z, 0}), quat_conjugate(p));
        vec3 world = mat3_to_world(&outer, v);
        expect(distance(world, (vec3){turned.x, turned.y, turned.z}) < 4);
        expect(distance(mat3_to_local(&outer, world), v) < 4);
        expect(distance(mat3_to_world(&both, v), mat3_to_world(&product, v)) < 6);
        expect(equals(fine3_to_world(&outer, vec3_widen(v)), world.x, world.y, world.z));
    }
}
END_TEST

START_TEST(turns_become_rotations_and_come_back) {
    rtk_random random = rtk_random_stream(7, 7);
    for (int i = 0; i < TRIALS; i++) {
        rtk_fine3 turn = any_fine3(&random, i % 2 == 0 ? FINE_BITS - 1 : FINE_BITS + 4);
        double angle = length_of(turn) / FINE_ONE;
        double scale = angle == 0 ? 0 : sin(angle / 2) / length_of(turn) * QUAT_ONE;
        double tolerance = 8 + 2 * angle; /* of Q1.30, from a Q4.27 axis and a Q28 angle */
        rtk_fine_quat q = rtk_rotation_from_turn(turn);
        expect(fabs(q.x - (double)turn.x * scale) < tolerance);
        expect(fabs(q.y - (double)turn.y * scale) < tolerance);
        expect(fabs(q.z - (double)turn.z * scale) < tolerance);
        expect(fabs(q.w - cos(angle / 2) * QUAT_ONE) < tolerance);
        expect(angle > 3.14 || length_of(fine3_sub(rtk_turn_from_rotation(q), turn)) < 16);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, narrow_vectors_round_and_wrap);
    tcase_add_test(tests, fine_vectors_scale_exactly_up_to_60_bits);
    tcase_add_test(tests, fine_vectors_add_clamp_and_narrow);
    tcase_add_test(tests, fine_cross_products_are_within_one_unit);
    tcase_add_test(tests, lengths_and_directions_keep_28_bits_at_any_size);
    tcase_add_test(tests, matrices_turn_as_their_quaternions_do);
    tcase_add_test(tests, turns_become_rotations_and_come_back);
}
