#include <retick/rotation.h>

#include <retick/scalar.h>
#include <retick/vector.h>

#include "fixed/arith.h"
#include "fixed/length.h"
#include "fixed/trig.h"

enum {
    BITS = RTK_FINE_QUAT_BITS
};

/* A quaternion with room for products. */
typedef struct wide_quat {
    int64_t x, y, z, w;
} wide_quat;

static wide_quat unit_quat(wide_quat q) {
    if ((q.x | q.y | q.z | q.w) == 0) {
        return (wide_quat){0, 0, 0, RTK_FINE_QUAT_ONE};
    }
    rtk_fine_quat unit = rtk_unit_length(q.x, q.y, q.z, q.w);
    return (wide_quat){unit.x, unit.y, unit.z, unit.w};
}

/* From any length to unit length in Q1.30, and from any length and format back. */
static wide_quat widen(rtk_quat q) {
    return unit_quat((wide_quat){q.x, q.y, q.z, q.w});
}

static rtk_quat narrow(wide_quat q) {
    q = unit_quat(q);
    return (rtk_quat){
        fix16_from_unit((int32_t)q.x),
        fix16_from_unit((int32_t)q.y),
        fix16_from_unit((int32_t)q.z),
        fix16_from_unit((int32_t)q.w),
    };
}

static wide_quat conjugate(wide_quat q) {
    return (wide_quat){-q.x, -q.y, -q.z, q.w};
}

/* One component of a turned vector, from a Q60 row of the rotation's matrix. The row has unit
 * length, so the sum stays within 2^30 times the vector's length. */
static rtk_wide apply_row(int64_t x, int64_t y, int64_t z, rtk_wide3 v) {
    return shift_down(
        shift_down(x, BITS) * v.x + shift_down(y, BITS) * v.y + shift_down(z, BITS) * v.z, BITS);
}

/* Each component of the vector must be below 2^32. */
static rtk_wide3 rotate(wide_quat q, rtk_wide3 v) {
    int64_t xx = q.x * q.x;
    int64_t yy = q.y * q.y;
    int64_t zz = q.z * q.z;
    int64_t ww = q.w * q.w;
    return (rtk_wide3){
        apply_row(ww + xx - yy - zz, 2 * (q.x * q.y - q.w * q.z), 2 * (q.x * q.z + q.w * q.y), v),
        apply_row(2 * (q.x * q.y + q.w * q.z), ww - xx + yy - zz, 2 * (q.y * q.z - q.w * q.x), v),
        apply_row(2 * (q.x * q.z - q.w * q.y), 2 * (q.y * q.z + q.w * q.x), ww - xx - yy + zz, v),
    };
}

rtk_quat rtk_quat_identity(void) {
    return (rtk_quat){0, 0, 0, RTK_ONE};
}

rtk_quat rtk_quat_from_axis_angle(rtk_vec3 axis, fix16_t angle) {
    if ((axis.x | axis.y | axis.z) == 0) {
        return rtk_quat_identity();
    }
    int32_t sine = 0;
    int32_t cosine = 0;
    rtk_sin_cos_fine(rtk_fine_from_fix16(angle) / 2, &sine, &cosine);
    wide_quat unit = unit_quat((wide_quat){axis.x, axis.y, axis.z, 0});
    return narrow((wide_quat){unit.x * sine, unit.y * sine, unit.z * sine, shift_up(cosine, BITS)});
}

fix16_t rtk_quat_angle(rtk_quat q) {
    wide_quat unit = widen(q);
    int64_t sine = rtk_sqrt64((uint64_t)(unit.x * unit.x + unit.y * unit.y + unit.z * unit.z));
    return rtk_fix16_from_fine(2 * rtk_atan2_fine(sine, abs64(unit.w)));
}

rtk_vec3 rtk_quat_axis(rtk_quat q) {
    rtk_vec3 axis = rtk_vec3_normalize((rtk_vec3){q.x, q.y, q.z});
    return q.w < 0 ? rtk_vec3_negate(axis) : axis;
}

rtk_quat rtk_quat_normalize(rtk_quat q) {
    return narrow((wide_quat){q.x, q.y, q.z, q.w});
}

rtk_quat rtk_quat_inverse(rtk_quat q) {
    return narrow(conjugate((wide_quat){q.x, q.y, q.z, q.w}));
}

rtk_quat rtk_quat_mul(rtk_quat a, rtk_quat b) {
    wide_quat p = widen(a);
    wide_quat q = widen(b);
    return narrow((wide_quat){
        p.w * q.x + p.x * q.w + p.y * q.z - p.z * q.y,
        p.w * q.y + p.y * q.w + p.z * q.x - p.x * q.z,
        p.w * q.z + p.z * q.w + p.x * q.y - p.y * q.x,
        p.w * q.w - p.x * q.x - p.y * q.y - p.z * q.z,
    });
}

rtk_quat rtk_quat_nlerp(rtk_quat from, rtk_quat to, fix16_t t) {
    wide_quat p = widen(from);
    wide_quat q = widen(to);
    int64_t taken = clamp32(t, 0, RTK_ONE);
    int64_t kept = RTK_ONE - taken;
    if (p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w < 0) {
        taken = -taken;
    }
    return narrow((wide_quat){
        p.x * kept + q.x * taken,
        p.y * kept + q.y * taken,
        p.z * kept + q.z * taken,
        p.w * kept + q.w * taken,
    });
}

rtk_vec3 rtk_quat_rotate(rtk_quat q, rtk_vec3 v) {
    return rtk_pose_to_world((rtk_pose){.rotation = q}, v);
}

rtk_vec3 rtk_quat_unrotate(rtk_quat q, rtk_vec3 v) {
    return rtk_pose_to_local((rtk_pose){.rotation = q}, v);
}

rtk_fine_quat rtk_fine_quat_from_quat(rtk_quat q) {
    wide_quat unit = widen(q);
    return (rtk_fine_quat){(int32_t)unit.x, (int32_t)unit.y, (int32_t)unit.z, (int32_t)unit.w};
}

rtk_quat rtk_quat_from_fine_quat(rtk_fine_quat q) {
    return narrow((wide_quat){q.x, q.y, q.z, q.w});
}

rtk_pose rtk_pose_identity(void) {
    return (rtk_pose){.rotation = rtk_quat_identity()};
}

rtk_vec3 rtk_pose_to_world(rtk_pose pose, rtk_vec3 local_point) {
    rtk_wide3 offset = rotate(widen(pose.rotation), rtk_wide3_from_vec3(local_point));
    return rtk_vec3_from_wide3((rtk_wide3){
        pose.position.x + offset.x,
        pose.position.y + offset.y,
        pose.position.z + offset.z,
    });
}

rtk_vec3 rtk_pose_to_local(rtk_pose pose, rtk_vec3 world_point) {
    rtk_wide3 offset = {
        (int64_t)world_point.x - pose.position.x,
        (int64_t)world_point.y - pose.position.y,
        (int64_t)world_point.z - pose.position.z,
    };
    return rtk_vec3_from_wide3(rotate(conjugate(widen(pose.rotation)), offset));
}

rtk_pose rtk_pose_mul(rtk_pose a, rtk_pose b) {
    return (rtk_pose){rtk_pose_to_world(a, b.position), rtk_quat_mul(a.rotation, b.rotation)};
}

rtk_pose rtk_pose_inverse(rtk_pose pose) {
    rtk_vec3 origin = {0, 0, 0};
    return (rtk_pose){rtk_pose_to_local(pose, origin), rtk_quat_inverse(pose.rotation)};
}

rtk_pose rtk_pose_lerp(rtk_pose from, rtk_pose to, fix16_t t) {
    return (rtk_pose){
        rtk_vec3_lerp(from.position, to.position, clamp32(t, 0, RTK_ONE)),
        rtk_quat_nlerp(from.rotation, to.rotation, t),
    };
}
