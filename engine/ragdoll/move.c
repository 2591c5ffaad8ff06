/* Moving a ragdoll as a whole. */
#include <retick/fixed.h>

#include "engine/ragdoll/skeleton.h"
#include "engine/world/world.h"

rtk_status rtk_ragdoll_get_posture(const rtk_world *world, rtk_ragdoll ragdoll, rtk_pose *poses) {
    rtk_status status = poses != NULL ? rtk_ragdoll_check(world, ragdoll) : RTK_BAD_ARGUMENT;
    for (uint32_t i = 0; status == RTK_OK && i < ragdoll.bone_count; i++) {
        rtk_body_get_pose(world, rtk_ragdoll_body(ragdoll, i), &poses[i]);
    }
    return status;
}

/* Takes a bone along as the root goes from one pose to another. */
static rtk_status carry(rtk_world *world, rtk_id body, rtk_pose from, rtk_pose to) {
    rtk_pose pose;
    rtk_vec3 velocity;
    rtk_vec3 spin;
    if (rtk_body_get_pose(world, body, &pose) != RTK_OK ||
        rtk_body_get_velocity(world, body, &velocity, &spin) != RTK_OK) {
        return RTK_OK;
    }
    rtk_status status =
        rtk_body_teleport(world, body, rtk_pose_mul(to, rtk_pose_within(from, pose)));
    if (status != RTK_OK || (is_zero_vector(velocity) && is_zero_vector(spin))) {
        return status;
    }
    rtk_quat turn = rtk_quat_mul(to.rotation, rtk_quat_inverse(from.rotation));
    return rtk_body_set_velocity(world, body, rtk_quat_rotate(turn, velocity),
                                 rtk_quat_rotate(turn, spin));
}

rtk_status rtk_ragdoll_teleport(rtk_world *world, rtk_ragdoll ragdoll, rtk_pose root) {
    rtk_status status = rtk_ragdoll_check(world, ragdoll);
    if (status != RTK_OK || quat_is_zero(root.rotation)) {
        return status != RTK_OK ? status : RTK_BAD_ROTATION;
    }
    rtk_pose from = rtk_pose_identity();
    rtk_body_get_pose(world, ragdoll.root, &from);
    transaction work = rtk_begin(world);
    for (uint32_t i = 0; status == RTK_OK && i < ragdoll.bone_count; i++) {
        status = carry(world, rtk_ragdoll_body(ragdoll, i), from, root);
    }
    return rtk_finish(world, work, status);
}

static rtk_vec3 center_of(const rtk_world *world, rtk_id body) {
    rtk_pose pose = rtk_pose_identity();
    rtk_body_get_pose(world, body, &pose);
    return rtk_center_at(world, body, pose);
}

/* A running mean, which cannot overflow. It is the root's centre if no bone is dynamic. */
static rtk_vec3 center_of_mass(const rtk_world *world, rtk_ragdoll ragdoll) {
    rtk_vec3 center = center_of(world, ragdoll.root);
    rtk_wide total = 0;
    for (uint32_t i = 0; i < ragdoll.bone_count; i++) {
        rtk_id body = rtk_ragdoll_body(ragdoll, i);
        rtk_wide mass = 0;
        rtk_body_get_mass(world, body, &mass);
        total += mass;
        fix16_t share = rtk_fix16_from_wide(rtk_wide_div(mass, total));
        center = rtk_vec3_lerp(center, center_of(world, body), share);
    }
    return center;
}

rtk_status rtk_ragdoll_set_velocity(rtk_world *world, rtk_ragdoll ragdoll, rtk_vec3 velocity,
                                    rtk_vec3 spin) {
    rtk_status status = rtk_ragdoll_check(world, ragdoll);
    if (status != RTK_OK) {
        return status;
    }
    rtk_vec3 center = center_of_mass(world, ragdoll);
    transaction work = rtk_begin(world);
    for (uint32_t i = 0; status == RTK_OK && i < ragdoll.bone_count; i++) {
        rtk_id body = rtk_ragdoll_body(ragdoll, i);
        if (rtk_body_exists(world, body)) {
            rtk_vec3 swirl = rtk_vec3_cross(spin, rtk_vec3_sub(center_of(world, body), center));
            status = rtk_body_set_velocity(world, body, rtk_vec3_add(velocity, swirl), spin);
        }
    }
    return rtk_finish(world, work, status);
}
