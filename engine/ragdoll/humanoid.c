/* The default humanoid. Its lengths follow Drillis and Contini's proportions, and its masses
 * Dempster's, both as given in Winter's "Biomechanics and Motor Control of Human Movement". */
#include <stddef.h>

#include <retick/fixed.h>
#include <retick/ragdoll.h>

enum {
    WHOLE = 1000, /* the table is in thousandths */
    MIN_HEIGHT = RTK_MILLI(300),
    MAX_HEIGHT = RTK_INT(30),
    LEFT_TO_RIGHT = RTK_BONE_RIGHT_ARM - RTK_BONE_LEFT_ARM
};
#define MIN_MASS RTK_WIDE_RATIO(1, 10)
#define MAX_MASS RTK_WIDE_INT(1000000)

typedef enum form {
    ROUND,   /* a sphere */
    UPRIGHT, /* a capsule along y */
    ACROSS,  /* a capsule along x */
    BLOCK
} form;

typedef struct thousandths {
    int16_t x, y, z;
} thousandths;

/* Points and sizes are in thousandths of the height, and angles in degrees. */
typedef struct segment {
    rtk_humanoid_bone parent;
    form form;
    thousandths pivot;  /* from between the feet */
    thousandths center; /* of the shape, likewise */
    thousandths size;   /* a block's half extents, or a radius and a half height */
    int16_t mass;       /* in thousandths of the whole */
} segment;

typedef struct articulation {
    thousandths axis;
    thousandths cone_axis;
    int16_t cone; /* 0 for a hinge */
    int16_t lower;
    int16_t upper;
    int16_t friction; /* in N m for each 1,000 kg m of mass times height */
} articulation;

/* The right side mirrors the left. */
static const segment segments[RTK_BONE_RIGHT_ARM] = {
    [RTK_BONE_PELVIS] = {RTK_BONE_PELVIS, ACROSS, {0, 530, 0}, {0, 545, 0}, {58, 40, 0}, 142},
    [RTK_BONE_BELLY] = {RTK_BONE_PELVIS, ACROSS, {0, 600, 0}, {0, 650, 0}, {55, 30, 0}, 139},
    [RTK_BONE_CHEST] = {RTK_BONE_BELLY, ACROSS, {0, 700, 0}, {0, 770, 0}, {66, 35, 0}, 216},
    [RTK_BONE_HEAD] = {RTK_BONE_CHEST, ROUND, {0, 845, 0}, {0, 930, 0}, {70, 0, 0}, 81},
    [RTK_BONE_LEFT_ARM] = {RTK_BONE_CHEST, ACROSS, {125, 810, 0}, {195, 810, 0}, {28, 72, 0}, 28},
    [RTK_BONE_LEFT_FOREARM] =
        {RTK_BONE_LEFT_ARM, ACROSS, {290, 810, 0}, {390, 810, 0}, {24, 86, 0}, 22},
    [RTK_BONE_LEFT_THIGH] =
        {RTK_BONE_PELVIS, UPRIGHT, {55, 520, 0}, {55, 400, 0}, {45, 80, 0}, 100},
    [RTK_BONE_LEFT_SHIN] =
        {RTK_BONE_LEFT_THIGH, UPRIGHT, {55, 285, 0}, {55, 165, 0}, {32, 100, 0}, 46},
    [RTK_BONE_LEFT_FOOT] = {RTK_BONE_LEFT_SHIN, BLOCK, {55, 45, 0}, {55, 20, 30}, {28, 20, 74}, 15},
};

static const articulation articulations[RTK_BONE_RIGHT_ARM] = {
    [RTK_BONE_PELVIS] = {.axis = {0, WHOLE, 0}},
    [RTK_BONE_BELLY] = {{0, WHOLE, 0}, {0, WHOLE, 180}, 25, -15, 15, 30},
    [RTK_BONE_CHEST] = {{0, WHOLE, 0}, {0, WHOLE, 180}, 25, -20, 20, 30},
    [RTK_BONE_HEAD] = {{0, WHOLE, 0}, {0, WHOLE, 100}, 45, -60, 60, 10},
    [RTK_BONE_LEFT_ARM] = {{WHOLE, 0, 0}, {WHOLE, -300, 500}, 85, -60, 60, 10},
    [RTK_BONE_LEFT_FOREARM] = {{0, -WHOLE, 0}, {0, 0, 0}, 0, 0, 140, 5},
    [RTK_BONE_LEFT_THIGH] = {{0, -WHOLE, 0}, {250, -WHOLE, 900}, 65, -35, 35, 25},
    [RTK_BONE_LEFT_SHIN] = {{WHOLE, 0, 0}, {0, 0, 0}, 0, 0, 140, 12},
    [RTK_BONE_LEFT_FOOT] = {{WHOLE, 0, 0}, {0, 0, 0}, 0, -25, 45, 4},
};

const char *rtk_humanoid_bone_name(uint32_t bone) {
    static const char *const names[RTK_HUMANOID_BONES] = {
        "pelvis",        "belly",       "chest",      "head",      "left_arm",
        "left_forearm",  "left_thigh",  "left_shin",  "left_foot", "right_arm",
        "right_forearm", "right_thigh", "right_shin", "right_foot"};
    return bone < RTK_HUMANOID_BONES ? names[bone] : NULL;
}

static rtk_wide part_of(rtk_wide whole, int parts) {
    return rtk_wide_div(whole * parts, RTK_WIDE_INT(WHOLE));
}

static rtk_vec3 scaled(thousandths v, fix16_t whole) {
    return (rtk_vec3){(fix16_t)part_of(whole, v.x), (fix16_t)part_of(whole, v.y),
                      (fix16_t)part_of(whole, v.z)};
}

static rtk_shape_def shape_of(const segment *part, fix16_t height) {
    rtk_vec3 size = scaled(part->size, height);
    rtk_shape_def shape = part->form == ROUND ? rtk_sphere(size.x) : rtk_capsule(size.x, size.y);
    if (part->form == BLOCK) {
        shape = rtk_box(size);
    } else if (part->form == ACROSS) {
        shape.pose.rotation = rtk_quat_from_axis_angle((rtk_vec3){0, 0, RTK_ONE}, RTK_HALF_PI);
    }
    shape.pose.position = rtk_vec3_sub(scaled(part->center, height), scaled(part->pivot, height));
    return shape;
}

static rtk_bone bone_of(uint32_t index, fix16_t height, rtk_wide mass) {
    const segment *part = &segments[index];
    const articulation *joint = &articulations[index];
    return (rtk_bone){.shape = shape_of(part, height),
                      .mass = part_of(mass, part->mass),
                      .pose = {scaled(part->pivot, height), rtk_quat_identity()},
                      .parent = part->parent,
                      .joint = joint->cone > 0 ? RTK_JOINT_BALL : RTK_JOINT_HINGE,
                      .axis = scaled(joint->axis, RTK_ONE),
                      .cone_axis = scaled(joint->cone_axis, RTK_ONE),
                      .cone = RTK_DEGREES(joint->cone),
                      .limit = {RTK_DEGREES(joint->lower), RTK_DEGREES(joint->upper), true},
                      .friction = part_of(rtk_wide_mul(mass, height), joint->friction)};
}

/* A mirror reverses the sense of a turn. A hinge's axis is flipped to keep its limits, and those of
 * a ball joint are the same both ways. */
static rtk_bone mirrored(rtk_bone bone) {
    bone.parent += bone.parent >= RTK_BONE_LEFT_ARM ? LEFT_TO_RIGHT : 0;
    bone.pose.position.x *= -1;
    bone.shape.pose.position.x *= -1;
    bone.cone_axis.x *= -1;
    bone.axis.x *= -1;
    if (bone.joint == RTK_JOINT_HINGE) {
        bone.axis = rtk_vec3_negate(bone.axis);
    }
    return bone;
}

rtk_status rtk_humanoid(fix16_t height, rtk_wide mass, rtk_bone *bones) {
    if (bones == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (height < MIN_HEIGHT || height > MAX_HEIGHT) {
        return RTK_BAD_SIZE;
    }
    if (mass < MIN_MASS || mass > MAX_MASS) {
        return RTK_BAD_MASS;
    }
    for (uint32_t i = 0; i < RTK_HUMANOID_BONES; i++) {
        bones[i] =
            i < RTK_BONE_RIGHT_ARM ? bone_of(i, height, mass) : mirrored(bones[i - LEFT_TO_RIGHT]);
    }
    return RTK_OK;
}
