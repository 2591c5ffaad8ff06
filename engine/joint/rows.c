#include "engine/joint/rows.h"

enum {
    NEARLY_ALIGNED = UNIT_ONE / 10 * 9, /* a cosine */
    MAX_TURN = FINE_ONE / 4,            /* of a substep, as far as its drift is foreseen */
    ANCHOR_TO_FINE = FINE_BITS - ANCHOR_BITS,
};

/* All that Q7.24 holds. A longer arm keeps the joint's anchors together, but turns too little. */
#define MAX_ARM (127 * (rtk_fine)FINE_ONE)

typedef struct builder {
    joint_block *block;
    const joint_record *joint;
    const joint_frame *a;
    const joint_frame *b;
    rtk_fine3 gap;    /* from A's anchor to B's */
    vec3 arms[SIDES]; /* Q7.24, as are the next two */
    vec3 sweep;       /* how far the turns of a substep move B's anchor from A's, to first order */
    vec3 bend;        /* twice the second order */
} builder;

static vec3 narrow_arm(rtk_fine3 arm) {
    if (!fine3_within(arm, MAX_ARM / 2)) {
        rtk_fine length = 0;
        vec3 direction = rtk_direction_of(arm, &length);
        arm = length > MAX_ARM ? fine3_along(direction, MAX_ARM) : arm;
    }
    return fine3_narrow(arm, ANCHOR_TO_FINE);
}

static void foresee_arcs(builder *build) {
    vec3 sweeps[SIDES];
    vec3 bends[SIDES];
    for (int i = 0; i < SIDES; i++) {
        const solver_body *body = build->block->sides[i].body;
        vec3 turn = fine3_narrow(fine3_clamp(turn_of(body, body->velocity.angular), MAX_TURN), 0);
        sweeps[i] = vec3_cross(turn, build->arms[i], FINE_BITS);
        bends[i] = vec3_cross(turn, sweeps[i], FINE_BITS);
    }
    build->sweep = vec3_sub(sweeps[SIDE_B], sweeps[SIDE_A]);
    build->bend = vec3_sub(bends[SIDE_B], bends[SIDE_A]);
}

/* How much a distance grows in a substep as the anchors pass each other. */
static rtk_fine sideways_drift(const builder *build, coordinate distance) {
    vec3 step =
        vec3_add(fine3_narrow(relative_velocity(build->block), ANCHOR_TO_FINE), build->sweep);
    rtk_fine across = shift_up(
        rtk_length_of(vec3_widen(vec3_cross(step, distance.axis, UNIT_BITS))), ANCHOR_TO_FINE);
    return rtk_mul_div(across, across, max64(2 * distance.value, across + 1));
}

static joint_row *add_linear(const builder *build, coordinate error) {
    joint_row *row = rtk_block_add_linear(build->block, error.axis, build->arms);
    row->error = error.value;
    row->drift = shift_up(vec3_dot(build->bend, error.axis), ANCHOR_TO_FINE - 1);
    return row;
}

static joint_row *add_angular(const builder *build, coordinate error) {
    joint_row *row = rtk_block_add_angular(build->block, error.axis);
    row->error = arc_of(build->block, error.value);
    row->drift = 0;
    return row;
}

static void lock_along(const builder *build, vec3 axis) {
    add_linear(build, (coordinate){fine3_dot(build->gap, axis), axis});
}

static void lock_anchors(const builder *build) {
    lock_along(build, (vec3){UNIT_ONE, 0, 0});
    lock_along(build, (vec3){0, UNIT_ONE, 0});
    lock_along(build, (vec3){0, 0, UNIT_ONE});
}

static void lock_rotation(const builder *build) {
    const int to_angle = QUAT_BITS - FINE_BITS - 1;
    rtk_fine_quat q = rotation_between(build->a, build->b);
    add_angular(build, (coordinate){shift_down(q.x, to_angle), build->a->axes.x});
    add_angular(build, (coordinate){shift_down(q.y, to_angle), build->a->axes.y});
    add_angular(build, (coordinate){shift_down(q.z, to_angle), build->a->axes.z});
}

/* The sines of how far B's axis leans about A's y and z. Their true gradients let either body spin
 * freely about its own axis, but they vanish at a right angle, so far apart A's axes stand in. */
static void lock_axis(const builder *build) {
    const mat3 *axes = &build->a->axes;
    vec3 axis = build->b->axes.x;
    vec3 lean = mat3_to_local(axes, axis);
    bool aligned = lean.x > NEARLY_ALIGNED;
    add_angular(build, (coordinate){shift_up(-lean.z, FINE_BITS - UNIT_BITS),
                                    aligned ? vec3_cross(axes->z, axis, UNIT_BITS) : axes->y});
    add_angular(build, (coordinate){shift_up(lean.y, FINE_BITS - UNIT_BITS),
                                    aligned ? vec3_cross(axis, axes->y, UNIT_BITS) : axes->z});
}

/* Angular rows go first: then no row can lose its whole length to the earlier ones. */
static void add_locked_rows(const builder *build) {
    switch (build->joint->kind) {
    case RTK_JOINT_BALL:
        lock_anchors(build);
        break;
    case RTK_JOINT_HINGE:
        lock_axis(build);
        lock_anchors(build);
        break;
    case RTK_JOINT_SLIDER:
        lock_rotation(build);
        lock_along(build, build->a->axes.y);
        lock_along(build, build->a->axes.z);
        break;
    case RTK_JOINT_WELD:
        lock_rotation(build);
        lock_anchors(build);
        break;
    default:
        break;
    }
}

static joint_row *add_drive(const builder *build, drive_kind drive, coordinate error) {
    joint_row *row = position_is_angle((rtk_joint_kind)build->joint->kind)
                         ? add_angular(build, error)
                         : add_linear(build, error);
    row->drive = drive;
    return row;
}

/* The same angle, within half a turn of `middle`. */
static rtk_fine unwrap(rtk_fine angle, rtk_fine middle) {
    const rtk_fine turn = 2 * (rtk_fine)FINE_PI;
    if (angle > middle + FINE_PI) {
        return angle - turn;
    }
    return angle < middle - FINE_PI ? angle + turn : angle;
}

static coordinate position_of(const builder *build) {
    const joint_record *joint = build->joint;
    rtk_joint_kind kind = (rtk_joint_kind)joint->kind;
    coordinate position = rtk_joint_position(kind, build->a, build->b);
    if (position_is_angle(kind)) {
        int64_t middle =
            joint->limited ? ((int64_t)joint->lower + joint->upper) / 2 : joint->spring_rest;
        position.value = unwrap(position.value, fine_from_fix16(middle));
    }
    return position;
}

static void add_position_drives(const builder *build) {
    const joint_record *joint = build->joint;
    coordinate position = position_of(build);
    if (joint->spring_hertz != 0) {
        rtk_fine stretch = position.value - fine_from_fix16(joint->spring_rest);
        add_drive(build, DRIVE_SPRING, (coordinate){stretch, position.axis});
    }
    if (joint->motor_force != 0) {
        add_drive(build, DRIVE_MOTOR, position);
    }
    if (joint->limited) {
        joint_row *limit = add_drive(build, DRIVE_LIMIT, position);
        if (joint->kind == RTK_JOINT_DISTANCE) {
            limit->drift += sideways_drift(build, position);
        }
    }
}

static void add_swing_drives(const builder *build) {
    const joint_record *joint = build->joint;
    const mat3 *axes = &build->a->axes;
    coordinate swing = rtk_joint_swing(build->a, build->b);
    coordinate about_y = {fine_scale(swing.value, vec3_dot(swing.axis, axes->y)), axes->y};
    coordinate about_z = {fine_scale(swing.value, vec3_dot(swing.axis, axes->z)), axes->z};
    if (joint->spring_hertz != 0) {
        add_drive(build, DRIVE_SPRING_Y, about_y);
        add_drive(build, DRIVE_SPRING_Z, about_z);
    }
    if (joint->motor_force != 0) {
        add_drive(build, DRIVE_MOTOR_Y, about_y);
        add_drive(build, DRIVE_MOTOR_Z, about_z);
    }
    if (joint->cone != 0) {
        add_drive(build, DRIVE_CONE, swing);
    }
}

void rtk_joint_build_rows(joint_block *block, const joint_record *joint, const joint_frame *a,
                          const joint_frame *b) {
    builder build = {
        .block = block, .joint = joint, .a = a, .b = b, .gap = fine3_sub(b->anchor, a->anchor)};

    /* A slider's rail turns with A, so it pushes A where B is. */
    bool on_rail = joint->kind == RTK_JOINT_SLIDER;
    build.arms[SIDE_A] = narrow_arm(on_rail ? fine3_add(a->arm, build.gap) : a->arm);
    build.arms[SIDE_B] = narrow_arm(b->arm);
    foresee_arcs(&build);

    block->count = 0;
    add_locked_rows(&build);
    block->locked_count = block->count;

    bool driven = joint->limited || joint->motor_force != 0 || joint->spring_hertz != 0;
    if (driven && joint->kind != RTK_JOINT_WELD) {
        add_position_drives(&build);
    }
    if ((driven || joint->cone != 0) && joint->kind == RTK_JOINT_BALL) {
        add_swing_drives(&build);
    }
}
