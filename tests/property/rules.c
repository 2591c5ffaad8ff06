/* The calls on contact rules, vehicles, and the shortcuts. */
#include "tests/property/calls.h"

enum {
    MOST_WHEELS = 7,
    TOP_SPEED = RTK_INT(RTK_MAX_SPEED),
};

static uint32_t any_material(dice *d) {
    return misbehaves(d) ? RTK_MAX_MATERIALS : below(d, 3) * 127;
}

static rtk_status set_surface(call *c) {
    dice *d = &c->d;
    rtk_id id = any_body(c);
    uint32_t shape = one_in(d, 4) ? below(d, 4) : 0;
    rtk_surface surface = {0};
    (void)rtk_body_get_surface(c->world, id, shape, &surface);
    note(c, surface.velocity);
    surface.velocity = one_in(d, 2) ? any_velocity(d) : (rtk_vec3){0, 0, 0};
    surface.one_way = one_in(d, 2);
    surface.solid_side = any_vector(d, RTK_ONE, INT32_MAX);
    surface.material = any_material(d);
    return rtk_body_set_surface(c->world, id, shape, &surface);
}

static rtk_status change_materials(call *c) {
    dice *d = &c->d;
    if (one_in(d, 4)) {
        rtk_combine friction = (rtk_combine)below(d, RTK_COMBINE_PRODUCT + 1 + misbehaves(d));
        return rtk_world_set_combine(c->world, friction,
                                     (rtk_combine)below(d, RTK_COMBINE_PRODUCT + 1));
    }
    rtk_material_pair pair = {.a = any_material(d)};
    pair.b = any_material(d);
    pair.friction = any_amount(d, 0, RTK_ONE, RTK_INT(4));
    pair.restitution = any_amount(d, 0, RTK_HALF, RTK_ONE);
    return one_in(d, 3) ? rtk_world_remove_material_pair(c->world, pair.a, pair.b)
                        : rtk_world_set_material_pair(c->world, &pair);
}

rtk_status change_rules(call *c) {
    dice *d = &c->d;
    rtk_id id = any_body(c);
    switch (below(d, 5)) {
    case 0:
        return change_materials(c);
    case 1:
        return rtk_body_set_dominance(c->world, id, (int32_t)below(d, 3) - 1);
    case 2: {
        rtk_id other = any_body(c);
        return rtk_body_set_ignored(c->world, id, other, !rtk_body_ignores(c->world, id, other));
    }
    default:
        return set_surface(c);
    }
}

rtk_status take_shortcut(call *c) {
    dice *d = &c->d;
    rtk_id id = any_body(c);
    if (one_in(d, 3)) {
        return rtk_body_set_enabled(c->world, id, !one_in(d, 3));
    }
    if (one_in(d, 3)) {
        return rtk_body_set_filter(c->world, id, 1 + below(d, 3), UINT32_MAX);
    }
    rtk_blast blast = {.center = any_point(d)};
    blast.radius = any_amount(d, 1, 4 * d->style.size, RTK_INT(16000));
    blast.speed = any_amount(d, 0, RTK_INT(5), TOP_SPEED);
    blast.max_impulse = any_wide(d, 0, RTK_INT(100), RTK_WIDE_INT(1000000));
    return rtk_world_blast(c->world, &blast, NULL);
}

static rtk_wheel any_wheel(dice *d) {
    const fix16_t size = d->style.size < RTK_INT(10) ? d->style.size + RTK_MILLI(20) : RTK_INT(10);
    rtk_wheel wheel = {.mount = any_vector(d, size, RTK_INT(100))};
    wheel.radius = any_amount(d, RTK_MILLI(20), size, RTK_INT(10));
    wheel.travel = any_amount(d, RTK_MILLI(10), size, RTK_INT(10));
    wheel.hertz = any_amount(d, RTK_MILLI(100), RTK_INT(3), RTK_INT(20));
    wheel.damping_ratio = any_amount(d, 0, RTK_ONE, RTK_INT(4));
    wheel.anti_roll = any_amount(d, 0, RTK_ONE, RTK_INT(10));
    wheel.friction = any_amount(d, 0, RTK_INT(2), RTK_INT(4));
    wheel.material = any_material(d);
    wheel.slip = any_amount(d, RTK_MILLI(10), RTK_MILLI(100), RTK_ONE);
    wheel.steering = one_in(d, 2) ? any_signed(d, RTK_HALF, RTK_DEGREES(80)) : 0;
    wheel.drive = any_amount(d, 0, RTK_ONE, RTK_ONE);
    wheel.handbrake = one_in(d, 2);
    return wheel;
}

rtk_status attach_wheels(call *c) {
    dice *d = &c->d;
    rtk_vehicle_settings settings = {.assisted = one_in(d, 2)};
    settings.acceleration = any_amount(d, 0, RTK_INT(10), RTK_INT(1000));
    settings.braking = any_amount(d, 0, RTK_INT(30), RTK_INT(1000));
    settings.top_speed = any_amount(d, 0, RTK_INT(30), TOP_SPEED);
    settings.reverse_speed = any_amount(d, 0, RTK_INT(10), TOP_SPEED);
    settings.steering_rate = any_amount(d, RTK_MILLI(100), RTK_INT(10), RTK_INT(1000));
    settings.rolling_resistance = any_amount(d, 0, RTK_MILLI(50), RTK_ONE);
    rtk_wheel wheels[MOST_WHEELS];
    uint32_t count = 1 + below(d, MOST_WHEELS);
    for (uint32_t i = 0; i < count; i++) {
        wheels[i] = any_wheel(d);
    }
    return rtk_vehicle_attach(c->world, any_body(c), &settings, wheels, count);
}

rtk_status drive_vehicle(call *c) {
    dice *d = &c->d;
    rtk_id id = any_body(c);
    for (int tries = 0; tries < 12 && rtk_vehicle_wheel_count(c->world, id) == 0; tries++) {
        id = any_body(c);
    }
    rtk_wheel_state wheel = {0};
    (void)rtk_vehicle_get_wheel_state(c->world, id, below(d, MOST_WHEELS), &wheel);
    note(c, wheel.pose);
    note(c, wheel.load);
    rtk_vehicle_controls controls = {.handbrake = one_in(d, 4)};
    controls.throttle = any_signed(d, RTK_ONE, RTK_ONE);
    controls.steering = any_signed(d, RTK_ONE, RTK_ONE);
    controls.brake = one_in(d, 3) ? any_amount(d, 0, RTK_ONE, RTK_ONE) : 0;
    return one_in(d, 10) ? rtk_vehicle_detach(c->world, id)
                         : rtk_vehicle_set_controls(c->world, id, &controls);
}
