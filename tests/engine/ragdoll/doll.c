#include "tests/engine/ragdoll/doll.h"

posture posture_of(const rtk_world *world, rtk_ragdoll doll) {
    posture pose = {0};
    assert_ok(rtk_ragdoll_get_posture(world, doll, pose.bones));
    return pose;
}

void bend(posture *pose, uint32_t bone, rtk_quat turn) {
    rtk_bone table[BONES];
    assert_ok(rtk_humanoid(RTK_HUMANOID_HEIGHT, RTK_HUMANOID_MASS, table));
    rtk_pose about = {pose->bones[bone].position, turn};
    uint32_t moved = 1U << bone;
    for (uint32_t i = bone; i < BONES; i++) {
        if ((moved & (1U << i | 1U << table[i].parent)) != 0) {
            moved |= 1U << i;
            pose->bones[i].position = rtk_vec3_sub(pose->bones[i].position, about.position);
            pose->bones[i] = rtk_pose_mul(about, pose->bones[i]);
        }
    }
}

double angle_between(rtk_quat a, rtk_quat b) {
    return real(rtk_quat_angle(rtk_quat_mul(rtk_quat_inverse(a), b)));
}

rtk_joint_state joint_state_of(const rtk_world *world, rtk_ragdoll doll, uint32_t bone) {
    rtk_joint_state state;
    if (rtk_joint_get_state(world, rtk_ragdoll_joint(doll, bone), &state) != RTK_OK) {
        ck_abort_msg("a joint is missing");
    }
    return state;
}

double gaps_of(const rtk_world *world, rtk_ragdoll doll) {
    double sum = 0;
    for (uint32_t i = 1; i < doll.bone_count; i++) {
        rtk_joint_state state = joint_state_of(world, doll, i);
        sum += real(rtk_vec3_distance(state.anchor_a, state.anchor_b));
    }
    return sum;
}

double overbend_of(const rtk_world *world, rtk_ragdoll doll) {
    double worst = 0;
    for (uint32_t i = 1; i < doll.bone_count; i++) {
        rtk_joint_state state = joint_state_of(world, doll, i);
        rtk_joint_def def = rtk_joint_defaults();
        (void)rtk_joint_get(world, rtk_ragdoll_joint(doll, i), &def);
        worst = fmax(worst, real(state.swing - def.cone));
        worst = fmax(worst, real(state.position - def.limit.upper));
        worst = fmax(worst, real(def.limit.lower - state.position));
    }
    return worst;
}

static triple add_scaled(triple sum, triple v, double factor) {
    return (triple){sum.x + factor * v.x, sum.y + factor * v.y, sum.z + factor * v.z};
}

static double energy_per_kg(const rtk_world *world, rtk_id id) {
    rtk_body_properties properties = rtk_body_defaults().properties;
    (void)rtk_body_get_properties(world, id, &properties);
    rtk_vec3 radii = properties.inertia.radii;
    triple spin = rotate_by(world, id, spin_of(world, id), true);
    triple swirl = {spin.x * real(radii.x), spin.y * real(radii.y), spin.z * real(radii.z)};
    return (pow(length_of(velocity_of(world, id)), 2) + pow(length_of(swirl), 2)) / 2 -
           real(rtk_world_get_settings(world).gravity.y) * position_of(world, id).y;
}

totals totals_of(const rtk_world *world, rtk_ragdoll doll) {
    totals sum = {.asleep = true};
    for (uint32_t i = 0; i < doll.bone_count; i++) {
        rtk_id id = rtk_ragdoll_body(doll, i);
        rtk_wide mass = 0;
        (void)rtk_body_get_mass(world, id, &mass);
        sum.mass += real(mass);
        sum.energy += real(mass) * energy_per_kg(world, id);
        sum.center = add_scaled(sum.center, position_of(world, id), real(mass));
        sum.velocity = add_scaled(sum.velocity, velocity_of(world, id), real(mass));
        sum.asleep = sum.asleep && state_of(world, id).asleep;
    }
    sum.center = add_scaled((triple){0}, sum.center, 1 / sum.mass);
    sum.velocity = add_scaled((triple){0}, sum.velocity, 1 / sum.mass);
    return sum;
}
