/* The calls on ragdolls. */
#include "tests/property/calls.h"

enum {
    MOST_BONES = 5
};

static rtk_bone any_bone(dice *d, uint32_t index) {
    const rtk_joint_kind kinds[] = {RTK_JOINT_BALL, RTK_JOINT_HINGE, RTK_JOINT_WELD};
    rtk_joint_def joint = rtk_joint_defaults();
    joint.kind = misbehaves(d) ? RTK_JOINT_SLIDER : kinds[below(d, 3)];
    vary_joint(d, &joint);
    rtk_bone bone = {.joint = joint.kind,
                     .cone = joint.cone,
                     .limit = joint.limit,
                     .friction = joint.motor.max_force,
                     .break_force = joint.break_force};
    bone.shape = any_shape(d, false);
    bone.mass = any_properties(d).mass;
    bone.pose.position = any_vector(d, d->style.size, RTK_INT(30));
    bone.pose.rotation = any_rotation(d);
    bone.parent = index == 0 || misbehaves(d) ? index : below(d, index);
    bone.axis = any_vector(d, RTK_ONE, INT32_MAX);
    bone.cone_axis = one_in(d, 2) ? any_vector(d, RTK_ONE, INT32_MAX) : bone.cone_axis;
    return bone;
}

/* Returns how many bones it wrote; 0 if the humanoid was refused. */
static uint32_t any_table(dice *d, rtk_bone *bones) {
    if (one_in(d, 4)) {
        fix16_t height = any_amount(d, RTK_MILLI(300), RTK_INT(2), RTK_INT(30));
        rtk_wide mass = any_wide(d, RTK_MILLI(100), RTK_INT(100), RTK_WIDE_INT(1000000));
        return rtk_humanoid(height, mass, bones) == RTK_OK ? RTK_HUMANOID_BONES : 0;
    }
    uint32_t count = 1 + below(d, MOST_BONES);
    for (uint32_t i = 0; i < count; i++) {
        bones[i] = any_bone(d, i);
    }
    return count;
}

rtk_status create_ragdoll(call *c) {
    dice *d = &c->d;
    rtk_body_def def = {.properties = any_properties(d)};
    def.pose = any_pose(d);
    if (one_in(d, 2)) {
        def.velocity = any_velocity(d);
        def.spin = any_spin(d);
    }
    def.asleep = one_in(d, 6);
    rtk_bone bones[RTK_HUMANOID_BONES];
    uint32_t count = any_table(d, bones);
    rtk_ragdoll made = {0};
    rtk_status status = rtk_ragdoll_create(c->world, &def, bones, count, &made);
    note(c, made.root);
    return status;
}

/* A joint may be the first of a ragdoll, which it then names. If not, the name is of other bodies
 * and joints, which the calls must bear as well. */
static rtk_ragdoll any_ragdoll(call *c) {
    rtk_joint_def joint = rtk_joint_defaults();
    for (int tries = 0; tries < 8 && joint.body_b != joint.body_a + 1; tries++) {
        (void)rtk_joint_get(c->world, any_joint(c), &joint);
    }
    uint64_t count = joint.id - joint.body_a;
    if (misbehaves(&c->d)) {
        return (rtk_ragdoll){any_body(c), below(&c->d, 2 * RTK_MAX_BONES)};
    }
    return (rtk_ragdoll){joint.body_a, count <= RTK_HUMANOID_BONES ? (uint32_t)count : 2};
}

/* Its own posture, with some bones anywhere. */
static void any_posture(call *c, rtk_ragdoll ragdoll, rtk_pose *poses) {
    for (uint32_t i = 0; i < RTK_MAX_BONES; i++) {
        poses[i] = rtk_pose_identity();
    }
    (void)rtk_ragdoll_get_posture(c->world, ragdoll, poses);
    for (uint32_t i = 0; i < RTK_HUMANOID_BONES; i++) {
        poses[i] = one_in(&c->d, 4) ? any_pose(&c->d) : poses[i];
    }
}

static rtk_status pose_ragdoll(call *c, rtk_ragdoll ragdoll) {
    rtk_pose previous[RTK_MAX_BONES];
    rtk_pose poses[RTK_MAX_BONES];
    any_posture(c, ragdoll, previous);
    any_posture(c, ragdoll, poses);
    fix16_t t = any_amount(&c->d, 0, RTK_MILLI(50), RTK_ONE);
    (void)rtk_ragdoll_blend(c->world, ragdoll, previous, one_in(&c->d, 2) ? poses : NULL, t, poses);
    note_bytes(c, poses, RTK_HUMANOID_BONES * sizeof *poses);
    return rtk_ragdoll_set_posture(c->world, ragdoll, poses, one_in(&c->d, 2) ? previous : NULL);
}

static rtk_status drive_ragdoll(call *c, rtk_ragdoll ragdoll) {
    rtk_pose poses[RTK_MAX_BONES];
    any_posture(c, ragdoll, poses);
    rtk_muscle muscle = rtk_muscle_defaults();
    muscle.hertz = any_amount(&c->d, RTK_MILLI(50), RTK_INT(10), RTK_INT(120));
    muscle.damping_ratio = any_amount(&c->d, 0, RTK_ONE, RTK_INT(100));
    muscle.max_torque = any_wide(&c->d, 0, RTK_INT(100), RTK_WIDE_INT(1000000000));
    return rtk_ragdoll_drive(c->world, ragdoll, poses, &muscle);
}

rtk_status change_ragdoll(call *c) {
    rtk_ragdoll ragdoll = any_ragdoll(c);
    rtk_vec3 velocity = any_velocity(&c->d);
    switch (below(&c->d, 8)) {
    case 0:
        return rtk_ragdoll_destroy(c->world, ragdoll);
    case 1:
        return rtk_ragdoll_teleport(c->world, ragdoll, any_pose(&c->d));
    case 2:
        return rtk_ragdoll_set_velocity(c->world, ragdoll, velocity, any_spin(&c->d));
    case 3:
        return rtk_ragdoll_relax(c->world, ragdoll);
    case 4:
    case 5:
        return drive_ragdoll(c, ragdoll);
    default:
        return pose_ragdoll(c, ragdoll);
    }
}
