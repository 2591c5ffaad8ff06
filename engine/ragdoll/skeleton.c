#include "engine/ragdoll/skeleton.h"

#include <stddef.h>

#include <retick/rotation.h>

rtk_id rtk_ragdoll_body(rtk_ragdoll ragdoll, uint32_t bone) {
    return bone < ragdoll.bone_count ? ragdoll.root + bone : 0;
}

rtk_id rtk_ragdoll_joint(rtk_ragdoll ragdoll, uint32_t bone) {
    bool has_parent = bone > 0 && bone < ragdoll.bone_count;
    return has_parent ? ragdoll.root + ragdoll.bone_count + bone - 1 : 0;
}

rtk_status rtk_ragdoll_check(const rtk_world *world, rtk_ragdoll ragdoll) {
    if (world == NULL || ragdoll.bone_count > RTK_MAX_BONES) {
        return RTK_BAD_ARGUMENT;
    }
    return rtk_body_exists(world, rtk_ragdoll_body(ragdoll, 0)) ? RTK_OK : RTK_UNKNOWN_BODY;
}

bool rtk_find_bone_link(const rtk_world *world, rtk_ragdoll ragdoll, uint32_t bone,
                        bone_link *link) {
    if (rtk_joint_get(world, rtk_ragdoll_joint(ragdoll, bone), &link->joint) != RTK_OK) {
        return false;
    }
    uint64_t parent = link->joint.body_a - ragdoll.root;
    link->parent = (uint32_t)parent;
    return parent < bone && link->joint.body_b == rtk_ragdoll_body(ragdoll, bone);
}

rtk_pose rtk_pose_within(rtk_pose parent, rtk_pose child) {
    return (rtk_pose){rtk_pose_to_local(parent, child.position),
                      rtk_quat_mul(rtk_quat_inverse(parent.rotation), child.rotation)};
}

rtk_vec3 rtk_center_at(const rtk_world *world, rtk_id body, rtk_pose pose) {
    rtk_body_properties properties = rtk_body_defaults().properties;
    rtk_body_get_properties(world, body, &properties);
    return rtk_pose_to_world(pose, properties.inertia.center);
}
