/* Postures: a pose for each bone. They are fitted and blended in joint space, that is by each
 * bone's pose within its parent, working outward from the root. */
#include <string.h>

#include <retick/fixed.h>

#include "engine/ragdoll/skeleton.h"
#include "engine/world/world.h"

static const rtk_vec3 joint_axis = {RTK_ONE, 0, 0};

fix16_t rtk_twist_of(rtk_quat rotation) {
    fix16_t sign = rotation.w < 0 ? -1 : 1;
    return (fix16_t)clamp64(2 * (int64_t)rtk_atan2(sign * rotation.x, sign * rotation.w), -RTK_PI,
                            RTK_PI);
}

/* The nearest angle within a limit, going round the circle either way. */
static fix16_t limit_angle(fix16_t angle, rtk_joint_limit limit) {
    if (!limit.enabled || within(angle, limit.lower, limit.upper)) {
        return angle;
    }
    int64_t middle = ((int64_t)limit.lower + limit.upper) / 2;
    int64_t nearest = angle + divide_rounded(middle - angle, RTK_TWO_PI) * RTK_TWO_PI;
    return (fix16_t)clamp64(nearest, limit.lower, limit.upper);
}

/* The nearest rotation of B's frame within A's that the joint allows. The swing-twist decomposition
 * splits it into a twist about the axis, and then a swing of that axis. */
static rtk_quat limit_rotation(const rtk_joint_def *joint, rtk_quat rotation) {
    if (joint->kind == RTK_JOINT_WELD) {
        return rtk_quat_identity();
    }
    fix16_t angle = rtk_twist_of(rotation);
    rtk_quat swing = rtk_quat_mul(rotation, rtk_quat_from_axis_angle(joint_axis, -angle));
    if (joint->kind == RTK_JOINT_HINGE) {
        swing = rtk_quat_identity();
    } else if (joint->cone > 0 && rtk_quat_angle(swing) > joint->cone) {
        swing = rtk_quat_from_axis_angle(rtk_quat_axis(swing), joint->cone);
    }
    return rtk_quat_mul(swing,
                        rtk_quat_from_axis_angle(joint_axis, limit_angle(angle, joint->limit)));
}

rtk_quat rtk_link_rotation(const bone_link *link, rtk_pose parent, rtk_pose bone) {
    rtk_quat a = rtk_quat_mul(parent.rotation, link->joint.frame_a.rotation);
    rtk_quat b = rtk_quat_mul(bone.rotation, link->joint.frame_b.rotation);
    return limit_rotation(&link->joint, rtk_quat_mul(rtk_quat_inverse(a), b));
}

void rtk_fit_posture(const rtk_world *world, rtk_ragdoll ragdoll, const rtk_pose *wanted,
                     rtk_pose *fitted) {
    for (uint32_t i = 0; i < ragdoll.bone_count; i++) {
        bone_link link;
        fitted[i] = wanted[i];
        if (rtk_find_bone_link(world, ragdoll, i, &link)) {
            rtk_pose bend = {.rotation = rtk_link_rotation(&link, wanted[link.parent], wanted[i])};
            rtk_pose on_parent = rtk_pose_mul(rtk_pose_mul(link.joint.frame_a, bend),
                                              rtk_pose_inverse(link.joint.frame_b));
            fitted[i] = rtk_pose_mul(fitted[link.parent], on_parent);
        }
    }
}

/* Puts a bone at `pose`, with the velocity that took it there from `before` in one step. */
static rtk_status arrive(rtk_world *world, rtk_id body, rtk_pose before, rtk_pose pose) {
    rtk_body_properties properties;
    if (rtk_body_get_properties(world, body, &properties) != RTK_OK) {
        return RTK_OK;
    }
    rtk_status status = rtk_body_teleport(world, body, pose);
    if (status != RTK_OK || properties.type == RTK_BODY_STATIC) {
        return status;
    }
    fix16_t hz = RTK_INT(rtk_world_get_settings(world).hz);
    rtk_vec3 shift =
        rtk_vec3_sub(rtk_center_at(world, body, pose), rtk_center_at(world, body, before));
    rtk_quat turn = rtk_quat_mul(pose.rotation, rtk_quat_inverse(before.rotation));
    rtk_vec3 spin = rtk_vec3_scale(rtk_vec3_scale(rtk_quat_axis(turn), hz), rtk_quat_angle(turn));
    return rtk_body_set_velocity(world, body, rtk_vec3_scale(shift, hz), spin);
}

rtk_status rtk_ragdoll_set_posture(rtk_world *world, rtk_ragdoll ragdoll, const rtk_pose *poses,
                                   const rtk_pose *previous) {
    rtk_status status = poses != NULL ? rtk_ragdoll_check(world, ragdoll) : RTK_BAD_ARGUMENT;
    if (status != RTK_OK) {
        return status;
    }
    rtk_pose now[RTK_MAX_BONES];
    rtk_pose before[RTK_MAX_BONES];
    rtk_fit_posture(world, ragdoll, poses, now);
    rtk_fit_posture(world, ragdoll, previous != NULL ? previous : poses, before);
    transaction work = rtk_begin(world);
    for (uint32_t i = 0; status == RTK_OK && i < ragdoll.bone_count; i++) {
        status = arrive(world, rtk_ragdoll_body(ragdoll, i), before[i], now[i]);
    }
    return rtk_finish(world, work, status);
}

/* A bone's pose within its parent, part of the way between two. It turns about the joint. */
static rtk_pose blend_on_parent(const bone_link *link, rtk_pose from, rtk_pose to, fix16_t t) {
    rtk_pose frame = link->joint.frame_b;
    return rtk_pose_mul(rtk_pose_lerp(rtk_pose_mul(from, frame), rtk_pose_mul(to, frame), t),
                        rtk_pose_inverse(frame));
}

rtk_status rtk_ragdoll_blend(const rtk_world *world, rtk_ragdoll ragdoll, const rtk_pose *from,
                             const rtk_pose *to, fix16_t t, rtk_pose *blended) {
    rtk_status status =
        from != NULL && blended != NULL ? rtk_ragdoll_check(world, ragdoll) : RTK_BAD_ARGUMENT;
    if (status != RTK_OK) {
        return status;
    }
    rtk_pose start[RTK_MAX_BONES];
    rtk_pose end[RTK_MAX_BONES];
    memcpy(start, from, ragdoll.bone_count * sizeof *from);
    memcpy(end, to != NULL ? to : from, ragdoll.bone_count * sizeof *from);
    if (to == NULL) {
        rtk_ragdoll_get_posture(world, ragdoll, end);
    }
    for (uint32_t i = 0; i < ragdoll.bone_count; i++) {
        bone_link link;
        if (rtk_find_bone_link(world, ragdoll, i, &link)) {
            rtk_pose on_parent =
                blend_on_parent(&link, rtk_pose_within(start[link.parent], start[i]),
                                rtk_pose_within(end[link.parent], end[i]), t);
            blended[i] = rtk_pose_mul(blended[link.parent], on_parent);
        } else {
            blended[i] = rtk_pose_lerp(start[i], end[i], t);
        }
    }
    return RTK_OK;
}
