/* C's answers to every question that NumberTests.cs puts to the C# maths, in the same order. */
#include <stddef.h>

#include <retick/fixed.h>
#include <retick/floats.h>

typedef struct operands {
    rtk_wide wide, other_wide;
    double real;
    rtk_pose p, q;
    fix16_t a, b, t;
} operands;

RTK_API size_t rtk_reference_answers(const operands *given, int64_t *answers);

static void put(int64_t **out, int64_t answer) {
    *(*out)++ = answer;
}

static void put_three(int64_t **out, int64_t x, int64_t y, int64_t z) {
    put(out, x);
    put(out, y);
    put(out, z);
}

static void put_vec3(int64_t **out, rtk_vec3 v) {
    put_three(out, v.x, v.y, v.z);
}

static void put_quat(int64_t **out, rtk_quat q) {
    put_three(out, q.x, q.y, q.z);
    put(out, q.w);
}

static void put_pose(int64_t **out, rtk_pose pose) {
    put_vec3(out, pose.position);
    put_quat(out, pose.rotation);
}

static void ask_libfixmath(int64_t **out, fix16_t a, fix16_t b, fix16_t t) {
    put(out, fix16_add(a, b));
    put(out, fix16_sub(a, b));
    put(out, fix16_mul(a, b));
    put(out, fix16_div(a, b));
    put(out, fix16_sadd(a, b));
    put(out, fix16_ssub(a, b));
    put(out, fix16_smul(a, b));
    put(out, fix16_sdiv(a, b));
    put(out, fix16_sqrt(a));
    put(out, fix16_min(a, b));
    put(out, fix16_max(a, b));
    put(out, fix16_clamp(t, a, b));
    put(out, fix16_abs(a));
    put(out, fix16_floor(a));
    put(out, fix16_ceil(a));
}

static void ask_scalars(int64_t **out, fix16_t a, fix16_t b, fix16_t t) {
    put(out, rtk_lerp(a, b, t));
    put(out, rtk_sin(a));
    put(out, rtk_cos(a));
    put(out, rtk_atan2(a, b));
    put(out, rtk_asin(t));
    put(out, rtk_acos(t));
    put(out, rtk_fine_from_fix16(a));
    put(out, RTK_WIDE_RATIO(a, b > 0 ? b : 1));
    put(out, RTK_MILLI(a / 128));
    put(out, RTK_DEGREES(a % 3600));
}

static void ask_wides(int64_t **out, rtk_wide a, rtk_wide b, double real) {
    put(out, rtk_wide_mul(a, b));
    put(out, rtk_wide_div(a, b));
    put(out, rtk_wide_sqrt(a));
    put(out, rtk_fix16_from_wide(a));
    put(out, rtk_fix16_from_fine(a));
    put(out, rtk_wide_from_fine(a));
    put(out, rtk_fine_from_wide(a));
    put(out, rtk_fix16_from_double(real));
    put(out, rtk_wide_from_double(real));
}

static void ask_vectors(int64_t **out, rtk_vec3 u, rtk_vec3 v, fix16_t t, rtk_wide wide) {
    put_vec3(out, rtk_vec3_add(u, v));
    put_vec3(out, rtk_vec3_sub(u, v));
    put_vec3(out, rtk_vec3_negate(u));
    put_vec3(out, rtk_vec3_scale(u, t));
    put_vec3(out, rtk_vec3_lerp(u, v, t));
    put_vec3(out, rtk_vec3_cross(u, v));
    put_vec3(out, rtk_vec3_normalize(u));
    put_vec3(out, rtk_vec3_direction(u, v));
    put(out, rtk_vec3_dot(u, v));
    put(out, rtk_vec3_length(u));
    put(out, rtk_vec3_length_squared(u));
    put(out, rtk_vec3_distance(u, v));
    put(out, rtk_vec3_distance_squared(u, v));
    rtk_wide3 scaled = rtk_vec3_scale_wide(u, wide);
    put_three(out, scaled.x, scaled.y, scaled.z);
    put_vec3(out, rtk_vec3_from_wide3(scaled));
    put_vec3(out, rtk_vec3_from_fine3(rtk_fine3_from_vec3(u)));
}

static void ask_rotations(int64_t **out, rtk_pose p, rtk_pose q, fix16_t t) {
    put_quat(out, rtk_quat_from_axis_angle(p.position, t));
    put(out, rtk_quat_angle(p.rotation));
    put_vec3(out, rtk_quat_axis(p.rotation));
    put_quat(out, rtk_quat_normalize(p.rotation));
    put_vec3(out, rtk_quat_rotate(p.rotation, q.position));
    put_vec3(out, rtk_quat_unrotate(p.rotation, q.position));
    rtk_fine_quat fine = rtk_fine_quat_from_quat(p.rotation);
    put_three(out, fine.x, fine.y, fine.z);
    put(out, fine.w);
    put_quat(out, rtk_quat_from_fine_quat(fine));
    put_vec3(out, rtk_pose_to_local(p, q.position));
    put_pose(out, rtk_pose_mul(p, q));
    put_pose(out, rtk_pose_inverse(p));
    put_pose(out, rtk_pose_lerp(p, q, t));
}

static void ask_random(int64_t **out, const operands *given) {
    rtk_random random = rtk_random_stream((uint64_t)given->wide, (uint64_t)given->other_wide);
    put(out, rtk_random_next(&random));
    put(out, rtk_random_below(&random, (uint32_t)given->a));
    put(out, rtk_random_between(&random, given->a, given->b));
    put_vec3(out, rtk_random_direction(&random));
    put(out, (int64_t)random.state);
}

size_t rtk_reference_answers(const operands *given, int64_t *answers) {
    int64_t *out = answers;
    ask_libfixmath(&out, given->a, given->b, given->t);
    ask_scalars(&out, given->a, given->b, given->t);
    ask_wides(&out, given->wide, given->other_wide, given->real);
    ask_vectors(&out, given->p.position, given->q.position, given->t, given->wide);
    ask_rotations(&out, given->p, given->q, given->t);
    ask_random(&out, given);
    return (size_t)(out - answers);
}
