#include "tests/property/dice.h"

#include "tests/support/geometry.h"

enum {
    LEAST_SIZE = RTK_MILLI(5),
    LARGEST_MOVING_SIZE = RTK_INT(50),
    LARGEST_STATIC_SIZE = RTK_INT(16000),
    TOP_SPEED = RTK_INT(RTK_MAX_SPEED),
    EDGE = RTK_INT(RTK_WORLD_EXTENT),
    HALF_TURN = 205887,
};

#define MOST_FORCE ((INT64_C(1) << 56) - 1)
#define PICK(random, choices)                                                                      \
    (choices)[rtk_random_below(random, sizeof(choices) / sizeof *(choices))]

theme any_theme(rtk_random *random) {
    const fix16_t sizes[] = {2 * LEAST_SIZE, RTK_MILLI(100), RTK_HALF,
                             RTK_HALF,       RTK_INT(5),     RTK_INT(30)};
    const uint32_t extremities[] = {2, 4, 12, 60};
    theme style = {.size = PICK(random, sizes)};
    style.extremity = PICK(random, extremities);
    if (rtk_random_below(random, 3) == 0) {
        const fix16_t places[] = {EDGE - 3 * style.size, 3 * style.size - EDGE, 0};
        style.center.x = PICK(random, places);
        style.center.y = PICK(random, places);
        style.center.z = PICK(random, places);
    }
    style.has_every_kind = rtk_random_below(random, 6) == 0;
    return style;
}

uint32_t below(dice *d, uint32_t bound) {
    return rtk_random_below(&d->random, bound);
}

bool one_in(dice *d, uint32_t n) {
    return below(d, n) == 0;
}

bool misbehaves(dice *d) {
    return d->hostile && one_in(d, 12);
}

static bool exaggerates(dice *d) {
    return one_in(d, d->style.extremity);
}

static uint64_t any_bits(dice *d) {
    uint64_t high = rtk_random_next(&d->random);
    return high << 32 | rtk_random_next(&d->random);
}

/* Either end, or a value between them of any order of magnitude. */
static int64_t any_extreme(dice *d, int64_t low, int64_t high) {
    if (one_in(d, 2)) {
        return one_in(d, 2) ? low : high;
    }
    uint64_t span = (uint64_t)(high - low);
    uint32_t bits = 0;
    while (span >> bits != 0) {
        bits++;
    }
    span >>= below(d, bits);
    return low + (int64_t)(any_bits(d) % (span + 1));
}

rtk_wide any_wide(dice *d, rtk_wide low, rtk_wide usual, rtk_wide high) {
    if (misbehaves(d)) {
        const int64_t wrong[] = {INT64_MIN, INT64_MAX, low - 1, high + 1, (int64_t)any_bits(d)};
        return PICK(&d->random, wrong);
    }
    if (exaggerates(d)) {
        return any_extreme(d, low, high);
    }
    return low + (int64_t)(any_bits(d) % (uint64_t)((usual < high ? usual : high) - low + 1));
}

fix16_t any_amount(dice *d, fix16_t low, fix16_t usual, fix16_t high) {
    rtk_wide value = any_wide(d, low, usual, high);
    if (value == INT64_MIN || value == INT64_MAX) {
        return value < 0 ? INT32_MIN : INT32_MAX;
    }
    return (fix16_t)value;
}

fix16_t any_signed(dice *d, fix16_t usual, fix16_t high) {
    fix16_t value = any_amount(d, 0, usual, high);
    return one_in(d, 2) || value == INT32_MIN ? value : -value;
}

rtk_vec3 any_vector(dice *d, fix16_t usual, fix16_t high) {
    rtk_vec3 v;
    v.x = any_signed(d, usual, high);
    v.y = any_signed(d, usual, high);
    v.z = any_signed(d, usual, high);
    return v;
}

static rtk_wide any_push(dice *d, rtk_wide mass) {
    rtk_wide value = any_wide(d, 0, 10 * mass, MOST_FORCE);
    return one_in(d, 2) || value == INT64_MIN ? value : -value;
}

rtk_wide3 any_force(dice *d, rtk_wide mass) {
    rtk_wide3 force;
    force.x = any_push(d, mass);
    force.y = any_push(d, mass);
    force.z = any_push(d, mass);
    return force;
}

rtk_vec3 any_point(dice *d) {
    if (one_in(d, 40)) {
        return any_vector(d, EDGE, EDGE);
    }
    fix16_t spread = one_in(d, 16) ? 0 : 3 * d->style.size;
    return rtk_vec3_add(d->style.center, any_vector(d, spread, spread));
}

rtk_vec3 any_velocity(dice *d) {
    return exaggerates(d) ? any_vector(d, TOP_SPEED, TOP_SPEED)
                          : any_vector(d, d->style.size, 4 * d->style.size);
}

rtk_vec3 any_spin(dice *d) {
    if (!exaggerates(d)) {
        return any_vector(d, RTK_ONE, RTK_ONE);
    }
    return any_vector(d, RTK_INT(27), one_in(d, 4) ? INT32_MAX : RTK_INT(47));
}

rtk_quat any_rotation(dice *d) {
    if (misbehaves(d)) {
        return (rtk_quat){0, 0, 0, 0};
    }
    if (one_in(d, 3)) {
        return rtk_quat_identity();
    }
    rtk_vec3 axis = any_vector(d, RTK_ONE, INT32_MAX);
    return (rtk_quat){axis.x, axis.y, axis.z, any_signed(d, RTK_ONE, INT32_MAX)};
}

rtk_pose any_pose(dice *d) {
    rtk_vec3 position = any_point(d);
    return (rtk_pose){position, any_rotation(d)};
}

rtk_seat any_seat(dice *d) {
    return any_amount(d, RTK_NO_SEAT, 1, RTK_MAX_SEATS - 1);
}

const rtk_baked *any_baked(dice *d, rtk_shape_kind kind) {
    if (misbehaves(d)) {
        return one_in(d, 2) ? NULL : stock_geometry(RTK_SHAPE_MESH, 0);
    }
    return stock_geometry(kind, below(d, one_in(d, 4) ? STOCK_SIZE : STOCK_SIZE / 2));
}

/* The stock geometry is about a metre large, so its scale is drawn as a box's size is. */
rtk_geometry any_geometry(dice *d, bool is_static) {
    fix16_t largest = is_static ? LARGEST_STATIC_SIZE : LARGEST_MOVING_SIZE;
    fix16_t last = is_static || one_in(d, 8) ? RTK_SHAPE_HEIGHT_FIELD : RTK_SHAPE_HULL;
    last = d->style.has_every_kind ? last : RTK_SHAPE_BOX;
    rtk_geometry geometry = {.kind = (rtk_shape_kind)any_amount(d, RTK_SHAPE_SPHERE, last, last)};
    if (geometry.kind >= RTK_SHAPE_HULL && geometry.kind <= RTK_SHAPE_HEIGHT_FIELD) {
        geometry.baked = any_baked(d, geometry.kind);
    }
    geometry.radius = any_amount(d, LEAST_SIZE, d->style.size, largest);
    geometry.half_height = any_amount(d, 0, 2 * d->style.size, largest);
    geometry.half_extents.x = any_amount(d, LEAST_SIZE, 2 * d->style.size, largest);
    geometry.half_extents.y = any_amount(d, LEAST_SIZE, 2 * d->style.size, largest);
    geometry.half_extents.z = any_amount(d, LEAST_SIZE, 2 * d->style.size, largest);
    geometry.reserved[0] = misbehaves(d) && one_in(d, 4);
    return geometry;
}

rtk_shape_def any_shape(dice *d, bool is_static) {
    rtk_shape_def shape = rtk_sphere(RTK_ONE);
    shape.geometry = any_geometry(d, is_static);
    if (one_in(d, 3)) {
        shape.pose.position =
            any_vector(d, d->style.size, is_static ? LARGEST_STATIC_SIZE : LARGEST_MOVING_SIZE);
        shape.pose.rotation = any_rotation(d);
    }
    shape.friction = any_amount(d, 0, RTK_ONE, RTK_INT(4));
    shape.restitution = one_in(d, 3) ? any_amount(d, 0, RTK_ONE, RTK_ONE) : 0;
    shape.rolling_resistance = one_in(d, 3) ? any_amount(d, 0, RTK_MILLI(100), RTK_ONE) : 0;
    shape.density = any_amount(d, 1, RTK_INT(2000), INT32_MAX);
    shape.layers = one_in(d, 10) ? below(d, 4) : 1;
    shape.mask = one_in(d, 10) ? below(d, 4) : UINT32_MAX;
    shape.sensor = one_in(d, 8);
    shape.tag = any_bits(d);
    return shape;
}

static rtk_inertia any_inertia(dice *d) {
    rtk_inertia inertia;
    inertia.center = any_vector(d, d->style.size, LARGEST_MOVING_SIZE);
    inertia.axes = any_rotation(d);
    inertia.radii.x = any_amount(d, 0, d->style.size, RTK_INT(100));
    inertia.radii.y = any_amount(d, 0, d->style.size, RTK_INT(100));
    inertia.radii.z = any_amount(d, 0, d->style.size, RTK_INT(100));
    return inertia;
}

rtk_body_properties any_properties(dice *d) {
    rtk_body_properties properties = rtk_body_defaults().properties;
    if (one_in(d, 3)) {
        properties.type =
            (rtk_body_type)any_amount(d, RTK_BODY_STATIC, RTK_BODY_KINEMATIC, RTK_BODY_KINEMATIC);
    }
    properties.owner = any_seat(d);
    properties.tag = any_bits(d);
    properties.mass =
        one_in(d, 5) ? 0 : any_wide(d, RTK_MILLI(1), RTK_INT(20), RTK_WIDE_INT(10000000));
    properties.inertia = any_inertia(d);
    properties.custom_inertia = one_in(d, 6);
    if (one_in(d, 4)) {
        properties.linear_damping = any_amount(d, 0, RTK_INT(4), RTK_INT(1000));
        properties.angular_damping = any_amount(d, 0, RTK_INT(4), RTK_INT(1000));
        properties.gravity_scale = any_signed(d, RTK_INT(2), RTK_INT(100));
    }
    properties.locks = one_in(d, 5) ? (uint32_t)any_amount(d, 0, RTK_LOCK_ALL, RTK_LOCK_ALL) : 0;
    properties.enabled = !one_in(d, 16);
    properties.can_sleep = !one_in(d, 8);
    properties.reserved[3] = misbehaves(d) && one_in(d, 4);
    return properties;
}

rtk_world_settings any_settings(dice *d) {
    rtk_world_settings settings = rtk_world_defaults().settings;
    settings.seed = any_bits(d);
    if (exaggerates(d)) {
        settings.gravity = any_vector(d, RTK_INT(20), RTK_INT(1000));
    }
    settings.hz = one_in(d, 2) ? 60 : (uint32_t)any_amount(d, 10, 130, 240);
    if (one_in(d, 16)) {
        settings.max_bodies = (uint32_t)any_amount(d, 0, 20, RTK_MAX_BODIES);
    }
    settings.sleep_speed = any_amount(d, 0, RTK_INT(2), TOP_SPEED);
    settings.hit_speed = any_amount(d, 0, RTK_ONE, TOP_SPEED);
    settings.sleep = !one_in(d, 6);
    settings.continuous = !one_in(d, 6);
    return settings;
}

rtk_character_settings any_character_settings(dice *d) {
    const fix16_t steepest = HALF_TURN * 80 / 180;
    rtk_character_settings settings = {.max_slope = any_amount(d, 0, steepest, steepest)};
    settings.step_height = any_amount(d, 0, RTK_HALF, RTK_INT(10));
    settings.acceleration = any_amount(d, 0, RTK_INT(60), RTK_INT(1000));
    settings.air_acceleration = any_amount(d, 0, RTK_INT(10), RTK_INT(1000));
    settings.full_grip = one_in(d, 2) ? any_amount(d, 0, RTK_ONE, RTK_INT(4)) : 0;
    return settings;
}

static fix16_t any_joint_position(dice *d, const rtk_joint_def *def) {
    rtk_joint_kind kind = def->kind;
    if (kind == RTK_JOINT_HINGE && def->count_turns) {
        return any_signed(d, 6 * HALF_TURN, EDGE);
    }
    if (kind == RTK_JOINT_DISTANCE) {
        return any_amount(d, 0, 4 * d->style.size, INT32_MAX);
    }
    return kind == RTK_JOINT_SLIDER ? any_signed(d, d->style.size, INT32_MAX)
                                    : any_signed(d, HALF_TURN, HALF_TURN);
}

static void vary_drive(dice *d, rtk_joint_def *def) {
    if (one_in(d, 2)) {
        fix16_t one = any_joint_position(d, def);
        fix16_t other = one_in(d, 6) ? one : any_joint_position(d, def);
        def->limit = one < other || misbehaves(d) ? (rtk_joint_limit){one, other, true}
                                                  : (rtk_joint_limit){other, one, true};
    }
    if (one_in(d, 3)) {
        def->motor.max_force = any_wide(d, 0, RTK_INT(500), MOST_FORCE);
        def->motor.speed = any_signed(d, RTK_INT(4), TOP_SPEED);
    }
    if (one_in(d, 3)) {
        def->spring.hertz = any_amount(d, RTK_MILLI(50), RTK_INT(8), RTK_INT(120));
        def->spring.damping_ratio = any_amount(d, 0, RTK_ONE, RTK_INT(100));
        def->spring.rest = any_joint_position(d, def);
        def->max_spring_force = one_in(d, 2) ? any_wide(d, 0, RTK_INT(500), MOST_FORCE) : 0;
    }
}

/* An axis is set like the position of a slider or a hinge. */
rtk_joint_axis any_axis_settings(dice *d, rtk_axis axis) {
    rtk_joint_def like = {.kind = axis < RTK_AXIS_TWIST ? RTK_JOINT_SLIDER : RTK_JOINT_HINGE};
    like.limit.enabled = one_in(d, 2); /* a lock, unless it is varied */
    vary_drive(d, &like);
    rtk_joint_axis settings = {.limit = like.limit,
                               .motor = like.motor,
                               .spring = like.spring,
                               .max_spring_force = like.max_spring_force};
    settings.reserved[1] = misbehaves(d) && one_in(d, 4);
    return settings;
}

static void vary_particulars(dice *d, rtk_joint_def *def) {
    if (def->kind == RTK_JOINT_HINGE || misbehaves(d)) {
        def->count_turns = one_in(d, 3);
    }
    if (def->kind == RTK_JOINT_BALL || misbehaves(d)) {
        def->target = one_in(d, 2) ? any_rotation(d) : (rtk_quat){0, 0, 0, 0};
    }
    if (def->kind == RTK_JOINT_GEAR || misbehaves(d)) {
        fix16_t ratio = any_amount(d, RTK_ONE / 64, RTK_INT(4), RTK_INT(64));
        def->ratio = one_in(d, 2) || ratio == INT32_MIN ? ratio : -ratio;
    }
}

void vary_joint(dice *d, rtk_joint_def *def) {
    vary_particulars(d, def);
    if (def->kind < RTK_JOINT_WELD || misbehaves(d)) {
        vary_drive(d, def);
    }
    bool swings = def->kind == RTK_JOINT_BALL || def->kind == RTK_JOINT_GENERAL;
    if ((swings || misbehaves(d)) && one_in(d, 2)) {
        def->cone = any_amount(d, 0, HALF_TURN, HALF_TURN);
    }
    if (one_in(d, 4)) {
        def->break_force = any_wide(d, 0, RTK_INT(1000), MOST_FORCE);
        def->break_torque = any_wide(d, 0, RTK_INT(1000), MOST_FORCE);
    }
    def->owner = any_seat(d);
    def->tag = any_bits(d);
    def->collide = one_in(d, 3);
}
