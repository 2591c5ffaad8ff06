/* A ragdoll's tree of bones, as its bodies and joints give it. A ragdoll has no record of its own.
 */
#ifndef RETICK_ENGINE_RAGDOLL_SKELETON_H
#define RETICK_ENGINE_RAGDOLL_SKELETON_H

#include <retick/ragdoll.h>

/* What holds a bone to its parent. */
typedef struct bone_link {
    rtk_joint_def joint;
    uint32_t parent;
} bone_link;

/* What every call on a ragdoll checks first: that its count is in range, and its root exists. */
rtk_status rtk_ragdoll_check(const rtk_world *world, rtk_ragdoll ragdoll);

/* False for the root, and for a bone whose joint is gone. */
bool rtk_find_bone_link(const rtk_world *world, rtk_ragdoll ragdoll, uint32_t bone,
                        bone_link *link);

/* `child` in the frame of `parent`. Unlike a product with an inverse, it is as exact far from the
 * origin as near it. */
rtk_pose rtk_pose_within(rtk_pose parent, rtk_pose child);

/* The angle, from -pi to pi, by which a rotation twists about x. */
fix16_t rtk_twist_of(rtk_quat rotation);

/* The rotation of the joint's frame B within its frame A that is nearest to what the two poses ask,
 * of those that the joint allows. */
rtk_quat rtk_link_rotation(const bone_link *link, rtk_pose parent, rtk_pose bone);

/* The posture nearest to `wanted` in which every joint holds. */
void rtk_fit_posture(const rtk_world *world, rtk_ragdoll ragdoll, const rtk_pose *wanted,
                     rtk_pose *fitted);

/* Where a body's centre of mass is, when the body has that pose. */
rtk_vec3 rtk_center_at(const rtk_world *world, rtk_id body, rtk_pose pose);

static inline bool is_zero_vector(rtk_vec3 v) {
    return (v.x | v.y | v.z) == 0;
}

#endif
