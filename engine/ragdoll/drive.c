/* Powered ragdolls: each joint's spring draws it to a posture.
 *
 * A spring's frequency is that of its two bodies alone, but a shoulder has to swing the whole arm.
 * So each spring is stiffened by the ratio of two inertias: that of the limb against the rest of
 * the figure, and that of the bone against its parent. Both are estimated as if the figure were
 * flat, and turned in its own plane.
 *
 * Numbers are rtk_wide. Masses are in units of the bone's own, and lengths in units of its radius
 * of gyration, so that a figure of any size has the same precision. */
#include <retick/fixed.h>

#include "engine/joint/record.h"
#include "engine/ragdoll/skeleton.h"
#include "engine/world/world.h"

/* Beyond these ratios to the bone's own, a spring is at its stiffest anyway. They keep the sums
 * from overflowing. */
#define MAX_MASS_RATIO RTK_WIDE_INT(1000)
#define MAX_REACH_RATIO RTK_WIDE_INT(1000)

typedef struct bone_mass {
    rtk_wide mass;  /* 0 if the bone is gone */
    fix16_t radius; /* of gyration */
    rtk_vec3 center;
    uint32_t parent; /* its own index if it has none */
    bool fixed;      /* it is not dynamic */
} bone_mass;

/* Some bones taken as one rigid body, measured from a joint. */
typedef struct lump {
    rtk_wide mass;
    rtk_wide3 moment; /* the mass times the offset of its centre */
    rtk_wide inertia; /* about the joint */
    bool fixed;
} lump;

static bone_mass weigh(const rtk_world *world, rtk_ragdoll ragdoll, uint32_t bone, rtk_pose pose) {
    bone_mass found = {.parent = bone};
    rtk_id body = rtk_ragdoll_body(ragdoll, bone);
    rtk_body_properties properties;
    if (rtk_body_get_properties(world, body, &properties) != RTK_OK) {
        return found;
    }
    bone_link link;
    if (rtk_find_bone_link(world, ragdoll, bone, &link)) {
        found.parent = link.parent;
    }
    rtk_body_get_mass(world, body, &found.mass);
    /* Of a slender bone, two radii are equal and the third is nothing. */
    const fix16_t root_of_half = 46341;
    found.radius = (fix16_t)rtk_wide_mul(rtk_vec3_length(properties.inertia.radii), root_of_half);
    found.center = rtk_pose_to_world(pose, properties.inertia.center);
    found.fixed = properties.type != RTK_BODY_DYNAMIC;
    return found;
}

static rtk_wide ratio_of(rtk_wide value, rtk_wide unit_value, rtk_wide most) {
    return clamp64(rtk_wide_div(value, unit_value), -most, most);
}

static rtk_wide dot(rtk_wide3 a, rtk_wide3 b) {
    return rtk_wide_mul(a.x, b.x) + rtk_wide_mul(a.y, b.y) + rtk_wide_mul(a.z, b.z);
}

static rtk_wide3 add_scaled(rtk_wide3 sum, rtk_wide3 v, rtk_wide factor) {
    return (rtk_wide3){sum.x + rtk_wide_mul(v.x, factor), sum.y + rtk_wide_mul(v.y, factor),
                       sum.z + rtk_wide_mul(v.z, factor)};
}

static lump with_bone(lump sum, const bone_mass *bone, const bone_mass *units, rtk_vec3 joint) {
    rtk_vec3 offset = rtk_vec3_sub(bone->center, joint);
    rtk_wide3 arm = {ratio_of(offset.x, units->radius, MAX_REACH_RATIO),
                     ratio_of(offset.y, units->radius, MAX_REACH_RATIO),
                     ratio_of(offset.z, units->radius, MAX_REACH_RATIO)};
    rtk_wide radius = ratio_of(bone->radius, units->radius, MAX_REACH_RATIO);
    rtk_wide mass = ratio_of(bone->mass, units->mass, MAX_MASS_RATIO);
    return (lump){sum.mass + mass, add_scaled(sum.moment, arm, mass),
                  sum.inertia + rtk_wide_mul(mass, dot(arm, arm) + rtk_wide_mul(radius, radius)),
                  sum.fixed || bone->fixed};
}

/* What a torque in the joint between two lumps has to turn. With the motion of their common centre
 * taken out, their mass matrix for the two spins is [aa ab; ab bb]. The answer is its effective
 * mass along (-1, 1). */
static rtk_wide hinged_inertia(lump a, lump b) {
    if (a.fixed) {
        return b.inertia;
    }
    rtk_wide total = a.mass + b.mass;
    rtk_wide3 share_a = {rtk_wide_div(a.moment.x, total), rtk_wide_div(a.moment.y, total),
                         rtk_wide_div(a.moment.z, total)};
    rtk_wide3 share_b = {rtk_wide_div(b.moment.x, total), rtk_wide_div(b.moment.y, total),
                         rtk_wide_div(b.moment.z, total)};
    rtk_wide aa = a.inertia - dot(a.moment, share_a);
    rtk_wide bb = b.inertia - dot(b.moment, share_b);
    rtk_wide ab = -dot(a.moment, share_b);
    rtk_wide given_way = rtk_wide_mul(bb + ab, rtk_wide_div(bb + ab, aa + bb + 2 * ab));
    return bb - max64(given_way, 0);
}

/* By what a bone's spring must multiply its frequency and its damping ratio. */
static rtk_wide stiffening(const bone_mass *bones, uint32_t count, uint32_t bone, rtk_vec3 joint) {
    const bone_mass *own = &bones[bone];
    const lump nothing = {.mass = 0};
    lump limb = nothing;
    lump rest = nothing;
    bool in_limb[RTK_MAX_BONES] = {false};
    for (uint32_t i = 0; i < count; i++) {
        in_limb[i] = i == bone || in_limb[bones[i].parent];
        lump *side = in_limb[i] ? &limb : &rest;
        *side = with_bone(*side, &bones[i], own, joint);
    }
    rtk_wide alone = hinged_inertia(with_bone(nothing, &bones[own->parent], own, joint),
                                    with_bone(nothing, own, own, joint));
    return max64(rtk_wide_sqrt(rtk_wide_div(hinged_inertia(rest, limb), alone)), RTK_ONE);
}

rtk_muscle rtk_muscle_defaults(void) {
    return (rtk_muscle){.hertz = RTK_INT(5), .damping_ratio = RTK_ONE};
}

static void aim(rtk_joint_def *joint, rtk_quat rotation, const rtk_muscle *muscle,
                rtk_wide factor) {
    joint->spring.hertz = (fix16_t)min64(rtk_wide_mul(muscle->hertz, factor), MAX_SPRING_HERTZ);
    joint->spring.damping_ratio =
        (fix16_t)min64(rtk_wide_mul(muscle->damping_ratio, factor), MAX_DAMPING_RATIO);
    joint->max_spring_force = muscle->max_torque;
    if (joint->kind == RTK_JOINT_BALL) {
        joint->target = rotation;
    } else {
        joint->spring.rest = rtk_twist_of(rotation);
    }
}

static bool can_be_driven(const rtk_world *world, rtk_ragdoll ragdoll, uint32_t bone,
                          bone_link *link) {
    return rtk_find_bone_link(world, ragdoll, bone, link) &&
           (link->joint.kind == RTK_JOINT_BALL || link->joint.kind == RTK_JOINT_HINGE);
}

static rtk_status check_muscle(const rtk_muscle *muscle) {
    if (!reserved_is_zero(muscle)) {
        return RTK_BAD_ARGUMENT;
    }
    bool sound = within(muscle->hertz, MIN_SPRING_HERTZ, MAX_SPRING_HERTZ) &&
                 within(muscle->damping_ratio, 0, MAX_DAMPING_RATIO);
    return sound ? RTK_OK : RTK_BAD_JOINT_SETTING;
}

rtk_status rtk_ragdoll_drive(rtk_world *world, rtk_ragdoll ragdoll, const rtk_pose *poses,
                             const rtk_muscle *muscle) {
    const rtk_muscle usual = rtk_muscle_defaults();
    muscle = muscle != NULL ? muscle : &usual;
    rtk_status status = poses != NULL ? rtk_ragdoll_check(world, ragdoll) : RTK_BAD_ARGUMENT;
    status = status == RTK_OK ? check_muscle(muscle) : status;
    if (status != RTK_OK) {
        return status;
    }
    rtk_pose fitted[RTK_MAX_BONES];
    bone_mass bones[RTK_MAX_BONES];
    rtk_fit_posture(world, ragdoll, poses, fitted);
    for (uint32_t i = 0; i < ragdoll.bone_count; i++) {
        bones[i] = weigh(world, ragdoll, i, fitted[i]);
    }
    transaction work = rtk_begin(world);
    for (uint32_t i = 1; status == RTK_OK && i < ragdoll.bone_count; i++) {
        bone_link link;
        if (can_be_driven(world, ragdoll, i, &link)) {
            rtk_vec3 anchor = rtk_pose_to_world(fitted[i], link.joint.frame_b.position);
            aim(&link.joint, rtk_link_rotation(&link, poses[link.parent], poses[i]), muscle,
                stiffening(bones, ragdoll.bone_count, i, anchor));
            status = rtk_joint_set(world, link.joint.id, &link.joint);
        }
    }
    return rtk_finish(world, work, status);
}

rtk_status rtk_ragdoll_relax(rtk_world *world, rtk_ragdoll ragdoll) {
    rtk_status status = rtk_ragdoll_check(world, ragdoll);
    if (status != RTK_OK) {
        return status;
    }
    transaction work = rtk_begin(world);
    for (uint32_t i = 1; status == RTK_OK && i < ragdoll.bone_count; i++) {
        bone_link link;
        if (can_be_driven(world, ragdoll, i, &link)) {
            link.joint.spring = (rtk_joint_spring){0, 0, 0};
            link.joint.target = (rtk_quat){0, 0, 0, 0};
            link.joint.max_spring_force = 0;
            status = rtk_joint_set(world, link.joint.id, &link.joint);
        }
    }
    return rtk_finish(world, work, status);
}
