/* What each kind of driver does in a frame. */
#include "match/drivers.h"

#include <retick/character.h>
#include <retick/fixed.h>
#include <retick/query.h>

enum {
    MAX_CAUGHT = 64,               /* shapes that a blast or a wind acts on */
    HOVER_STIFFNESS = RTK_INT(60), /* per second squared */
    HOVER_DAMPING = RTK_INT(6),    /* per second */
    PATROL_WALL = RTK_MILLI(707),  /* the normal's y on a slope of 45 degrees */
    PATROL_LOOKOUT = RTK_MILLI(500),
    PATROL_LIFT = RTK_MILLI(400) /* of its lookout, so that floors and steps do not turn it */
};

static const rtk_vec3 down = {0, -RTK_ONE, 0};

static rtk_vec3 vector_of(const match_driver *driver) {
    return (rtk_vec3){driver->values[0], driver->values[1], driver->values[2]};
}

static uint32_t half_period(const match_driver *driver) {
    return driver->period > 2 ? driver->period / 2 : 1;
}

/* Whether a half of the period starts at this frame, and whether the frame is in the second. */
static bool starts_half(const match_driver *driver, uint64_t frame) {
    return frame % half_period(driver) == 0;
}

static bool in_second_half(const match_driver *driver, uint64_t frame) {
    return frame / half_period(driver) % 2 == 1;
}

/* Once a period, halfway through it. */
static bool strikes(const match_driver *driver, uint64_t frame) {
    return starts_half(driver, frame) && in_second_half(driver, frame);
}

static bool flips(const match_driver *driver, uint64_t frame) {
    return frame > 0 && starts_half(driver, frame);
}

static rtk_filter all_but(rtk_id body) {
    rtk_filter filter = rtk_filter_defaults();
    filter.ignore = body;
    return filter;
}

static rtk_wide mass_of(const rtk_world *world, rtk_id body) {
    rtk_wide mass = 0;
    rtk_body_get_mass(world, body, &mass);
    return mass;
}

void match_walk(rtk_world *world, rtk_id character, rtk_vec3 velocity) {
    rtk_character_state state;
    if (rtk_character_get_state(world, character, &state) == RTK_OK &&
        (state.walk.x != velocity.x || state.walk.z != velocity.z)) {
        rtk_character_walk(world, character, velocity);
    }
}

static void shuttle(rtk_world *world, match_driver *driver, uint64_t frame) {
    if (!starts_half(driver, frame)) {
        return;
    }
    rtk_pose target = driver->start;
    if (!in_second_half(driver, frame)) {
        target.position = rtk_vec3_add(target.position, vector_of(driver));
    }
    rtk_body_move_to(world, driver->body, target, half_period(driver));
}

static void blink(rtk_world *world, match_driver *driver, uint64_t frame) {
    rtk_body_properties properties;
    if (flips(driver, frame) &&
        rtk_body_get_properties(world, driver->body, &properties) == RTK_OK) {
        properties.enabled = !properties.enabled;
        rtk_body_set_properties(world, driver->body, &properties);
    }
}

static void freeze(rtk_world *world, match_driver *driver, uint64_t frame) {
    rtk_body_properties properties;
    if (flips(driver, frame) &&
        rtk_body_get_properties(world, driver->body, &properties) == RTK_OK) {
        properties.type = properties.type == RTK_BODY_DYNAMIC ? RTK_BODY_STATIC : RTK_BODY_DYNAMIC;
        rtk_body_set_properties(world, driver->body, &properties);
    }
}

static void sieve(rtk_world *world, match_driver *driver, uint64_t frame) {
    rtk_shape_def shape;
    if (flips(driver, frame) && rtk_body_get_shape(world, driver->body, 0, &shape) == RTK_OK) {
        shape.mask = ~shape.mask;
        rtk_body_set_shape(world, driver->body, 0, &shape);
    }
}

static void swell(rtk_world *world, match_driver *driver, uint64_t frame) {
    rtk_shape_def shape;
    if (rtk_body_get_shape(world, driver->body, 0, &shape) != RTK_OK) {
        return;
    }
    rtk_wide step = driver->values[0] / (rtk_wide)half_period(driver);
    fix16_t growth = rtk_fix16_from_wide(in_second_half(driver, frame) ? -step : step);
    rtk_geometry *size = &shape.geometry;
    size->radius = rtk_fix16_from_wide((rtk_wide)size->radius + growth);
    size->half_extents = rtk_vec3_add(size->half_extents, (rtk_vec3){growth, growth, growth});
    rtk_body_set_shape(world, driver->body, 0, &shape);
}

static void hover(rtk_world *world, match_driver *driver, uint64_t frame) {
    (void)frame;
    rtk_pose pose;
    rtk_vec3 velocity;
    if (rtk_body_get_pose(world, driver->body, &pose) != RTK_OK ||
        rtk_body_get_velocity(world, driver->body, &velocity, NULL) != RTK_OK) {
        return;
    }
    rtk_ray ray = {pose.position, down, driver->values[0]};
    rtk_filter filter = all_but(driver->body);
    rtk_cast_hit hit;
    if (rtk_world_cast_ray(world, ray, &filter, &hit) != RTK_OK || hit.shape.body == 0) {
        return;
    }
    rtk_wide lift = rtk_wide_mul(HOVER_STIFFNESS, ray.length - hit.distance) -
                    rtk_wide_mul(HOVER_DAMPING, velocity.y);
    rtk_wide force = rtk_wide_mul(mass_of(world, driver->body), lift > 0 ? lift : 0);
    rtk_body_add_force(world, driver->body, (rtk_wide3){0, force, 0});
}

/* Whether the body's first shape would soon run into a wall. */
static bool is_blocked(const rtk_world *world, rtk_id body, rtk_vec3 heading) {
    rtk_pose pose;
    rtk_shape_def shape;
    if (rtk_body_get_pose(world, body, &pose) != RTK_OK ||
        rtk_body_get_shape(world, body, 0, &shape) != RTK_OK) {
        return false;
    }
    rtk_ray ray = {rtk_vec3_add(pose.position, (rtk_vec3){0, PATROL_LIFT, 0}), heading,
                   PATROL_LOOKOUT};
    rtk_filter filter = all_but(body);
    rtk_cast_hit hit;
    return rtk_world_cast_shape(world, &shape.geometry, pose.rotation, ray, &filter, &hit) ==
               RTK_OK &&
           hit.shape.body != 0 && !hit.inside && hit.normal.y < PATROL_WALL;
}

static void patrol(rtk_world *world, match_driver *driver, uint64_t frame) {
    (void)frame;
    rtk_vec3 heading = vector_of(driver);
    if (is_blocked(world, driver->body, heading)) {
        heading = rtk_vec3_negate(heading);
        driver->values[0] = heading.x;
        driver->values[1] = heading.y;
        driver->values[2] = heading.z;
    }
    if (rtk_character_exists(world, driver->body)) {
        match_walk(world, driver->body, heading);
        return;
    }
    rtk_vec3 velocity;
    rtk_vec3 spin;
    if (rtk_body_get_velocity(world, driver->body, &velocity, &spin) == RTK_OK) {
        rtk_body_set_velocity(world, driver->body, (rtk_vec3){heading.x, velocity.y, heading.z},
                              spin);
    }
}

static void jump(rtk_world *world, match_driver *driver, uint64_t frame) {
    if (strikes(driver, frame)) {
        rtk_character_jump(world, driver->body, driver->values[0]);
    }
}

/* Lists are ordered by body, so a body of several shapes is a run in them. */
static bool is_first_of_body(const rtk_shape_ref *shapes, uint32_t index) {
    return index == 0 || shapes[index].body != shapes[index - 1].body;
}

static void wind(rtk_world *world, match_driver *driver, uint64_t frame) {
    (void)frame;
    rtk_shape_ref visitors[MAX_CAUGHT];
    uint32_t count = 0;
    rtk_sensor_visitors(world, driver->body, 0, visitors, MAX_CAUGHT, &count);
    for (uint32_t i = 0; i < count && i < MAX_CAUGHT; i++) {
        if (is_first_of_body(visitors, i)) {
            rtk_wide mass = mass_of(world, visitors[i].body);
            rtk_body_add_force(world, visitors[i].body,
                               rtk_vec3_scale_wide(vector_of(driver), mass));
        }
    }
}

static void blast(rtk_world *world, match_driver *driver, uint64_t frame) {
    if (!strikes(driver, frame)) {
        return;
    }
    rtk_geometry reach = rtk_sphere(driver->values[0]).geometry;
    rtk_shape_ref caught[MAX_CAUGHT];
    uint32_t count = 0;
    rtk_world_overlap(world, &reach, driver->start, NULL, caught, MAX_CAUGHT, &count);
    for (uint32_t i = 0; i < count && i < MAX_CAUGHT; i++) {
        rtk_pose pose;
        if (is_first_of_body(caught, i) &&
            rtk_body_get_pose(world, caught[i].body, &pose) == RTK_OK) {
            rtk_vec3 away = rtk_vec3_direction(driver->start.position, pose.position);
            rtk_wide impulse = rtk_wide_mul(mass_of(world, caught[i].body), driver->values[1]);
            rtk_body_add_impulse(world, caught[i].body, rtk_vec3_scale_wide(away, impulse));
        }
    }
}

/* A driver's kind is its index here, and is stored in replays: add new ones at the end. */
const driver_kind driver_kinds[] = {
    {"match.shuttle", shuttle, 3, KINEMATIC_BODY},
    {"match.blink", blink, 0, ANY_BODY},
    {"match.freeze", freeze, 0, ANY_BODY},
    {"match.sieve", sieve, 0, ANY_BODY},
    {"match.swell", swell, 1, ANY_BODY},
    {"match.hover", hover, 1, DYNAMIC_BODY},
    {"match.patrol", patrol, 3, MOVING_BODY},
    {"match.jump", jump, 1, CHARACTER},
    {"match.wind", wind, 3, SENSOR},
    {"match.blast", blast, 2, MARKER},
};

void match_drive(rtk_world *world, match_state *state, uint64_t frame) {
    /* The state may have come from a file or from the network. */
    for (uint32_t i = 0; i < state->driver_count && i < MATCH_MAX_DRIVERS; i++) {
        match_driver *driver = &state->drivers[i];
        if (driver->kind < DRIVER_KINDS) {
            driver_kinds[driver->kind].run(world, driver, frame);
        }
    }
}
