#include "engine/systems/wheel_rows.h"

#include "engine/solve/body.h"
#include "engine/systems/reactions.h"
#include "engine/world/edit.h"
#include "engine/world/materials.h"
#include "engine/world/surface.h"
#include "fixed/trig.h"

enum {
    /* Ground lighter than this part of a wheel's share of the mass is pushed as if it had that
     * much. The rest of the load would only drive it into what it lies on. */
    LIGHTEST_GROUND = 8,

    STOP_RECOVERY = 4, /* per second: how fast a wheel comes back from beyond its stop */
    MOST_JACOBIAN = LONGEST_LEVER * UNIT_ONE,
    LEAST_MOBILITY = FINE_ONE / 16, /* so that a row which locks hold still has a mass */
};

/* Stability control lets the tail swing out by this many radians, and brings it there at this rate
 * per second. Below this speed it does nothing. */
#define WIDEST_SWING FINE_MILLI(120)
#define SWING_RATE 3
#define SKIDDING_SPEED FINE_MILLI(5000)

/* A driven tyre slips as if it rolled at least this fast, so that wheels do not fight each other.
 */
#define CREEPING_SPEED FINE_MILLI(1000)

/* A suspension that would go through its stop by more than this strikes it. */
#define BLOW_SPEED FINE_MILLI(1000)

/* What the rows of one vehicle share. */
typedef struct row_source {
    ride *r;
    const body_record *body;
    mat3 axes; /* of its angular velocity */
    mat3 free_spin;
    chassis_velocity start;
    rtk_wide all_drive;
} row_source;

static rtk_fine3 times_axes(rtk_fine3 v, vec3 factors, int bits) {
    return (rtk_fine3){fine_multiply(v.x, factors.x, bits), fine_multiply(v.y, factors.y, bits),
                       fine_multiply(v.z, factors.z, bits)};
}

static chassis_velocity velocity_of(const row_source *from, rtk_fine3 linear, rtk_fine3 spin) {
    rtk_fine3 local = fine3_to_local(&from->axes, spin);
    return (chassis_velocity){linear, times_axes(local, from->body->cache.radii, ANCHOR_BITS)};
}

/* At the end of the frame, if the wheels did nothing. */
static chassis_velocity unsupported_velocity(const row_source *from) {
    const ride *r = from->r;
    const motion_record *motion = r->body.entry->motion;
    const forces_record *forces = r->body.entry->forces;
    rtk_fine3 acceleration = acceleration_of(forces, from->body, r->body.world->index.settings);
    return velocity_of(
        from, fine3_add(motion->velocity, per_frame(acceleration, r->problem.hz)),
        fine3_add(motion->spin, per_frame(angular_acceleration_of(forces), r->problem.hz)));
}

rtk_fine rtk_mass_ratio_on(const ride *r, const body_entry *ground) {
    const body_record *body = r->body.entry->body;
    if (ground->type != RTK_BODY_DYNAMIC || ground->body->dominance > body->dominance) {
        return 0;
    }
    return min64(fine_quotient(body->cache.mass, ground->body->cache.mass),
                 (rtk_fine)FINE_ONE * LIGHTEST_GROUND * r->vehicle->wheel_count);
}

/* Mass splitting: each of the wheels on one body counts on its share of it. */
static rtk_fine ground_mobility(const ride *r, const wheel_contact *contact, vec3 direction) {
    const body_entry *ground = contact->ground.entry;
    rtk_fine ratio = rtk_mass_ratio_on(r, ground);
    if (ratio == 0) {
        return 0;
    }
    int64_t sharers = 0;
    for (uint32_t i = 0; i < r->vehicle->wheel_count; i++) {
        sharers += r->contacts[i].ground.entry == ground;
    }
    return fine_product(rtk_mobility_at(ground, contact->point, direction), ratio * sharers);
}

/* Of the ground's material under the wheel. Its turn in the coming frame is allowed for, or a
 * vehicle would spiral off a turntable. */
static rtk_fine3 ground_velocity(const ride *r, const wheel_contact *contact) {
    const body_entry *ground = contact->ground.entry;
    rtk_fine3 velocity =
        fine3_add(ground->motion->velocity,
                  rtk_surface_velocity_across(ground, contact->ground.shape, contact->normal));
    rtk_fine3 spin = ground->motion->spin;
    if (!fine3_is_zero(spin)) {
        rtk_fine3 arm = fine3_sub(contact->point, ground->motion->center);
        rtk_fine3 travel =
            per_frame(fine3_clamp(rtk_cross_fine(spin, arm), MAX_SPEED), r->problem.hz);
        velocity = fine3_add(velocity, rtk_cross_fine(spin, fine3_add(arm, travel)));
    }
    return fine3_clamp(velocity, MAX_SPEED);
}

/* What an impulse with this moment adds to the angular half of the chassis's velocity. */
static vec3 turn_of(const row_source *from, rtk_fine3 moment) {
    rtk_fine3 turn =
        times_axes(fine3_to_local(&from->axes, moment), from->body->cache.inverse_radii,
                   INVERSE_RADIUS_BITS + FINE_BITS - UNIT_BITS);
    return mat3_to_local(&from->free_spin, fine3_truncate(fine3_clamp(turn, MOST_JACOBIAN)));
}

static wheel_row row_along(const row_source *from, const wheel_contact *contact, vec3 direction) {
    rtk_fine3 arm = fine3_sub(contact->point, from->r->body.entry->motion->center);
    rtk_fine3 moment = rtk_cross_fine(arm, fine3_along(direction, FINE_ONE));
    wheel_row row = {.direction = direction,
                     .push =
                         fine3_truncate(without_locked(vec3_widen(direction), from->body->locks)),
                     .turn = turn_of(from, moment),
                     .ground_mobility = ground_mobility(from->r, contact, direction)};
    int64_t own = vec3_dot_wide(row.push, row.push) + vec3_dot_wide(row.turn, row.turn);
    row.mobility =
        max64(shift_down(own, 2 * UNIT_BITS - FINE_BITS) + row.ground_mobility, LEAST_MOBILITY);
    return row;
}

static void load_rows(const row_source *from, uint32_t index) {
    ride *r = from->r;
    const wheel_contact *contact = &r->contacts[index];
    const wheel_motion *last = &r->driving->wheels[index];
    int32_t sine = 0;
    int32_t cosine = 0;
    rtk_sin_cos_fine(fine_from_fix16(last->heading), &sine, &cosine);
    vec3 heading =
        mat3_to_world(&r->body.axes, vec3_scale((vec3){sine, 0, cosine}, 1, QUAT_BITS - UNIT_BITS));
    int64_t length = 0;
    vec3 across =
        rtk_direction_of(vec3_widen(vec3_cross(contact->normal, heading, UNIT_BITS)), &length);
    const vec3 directions[WHEEL_ROWS] = {contact->normal,
                                         vec3_cross(across, contact->normal, UNIT_BITS), across};
    rtk_fine3 ground = ground_velocity(r, contact);
    for (int i = 0; i < WHEEL_ROWS; i++) {
        wheel_row *row = &r->problem.wheels[index].rows[i];
        *row = row_along(from, contact, directions[i]);
        row->ground_speed = fine3_dot(ground, directions[i]);
        row->warm_start = fine_from_fix16(last->forces[i]) / r->problem.hz;
    }
}

/* When the frame begins, with the ground bearing the warm start. */
static rtk_fine speed_at_start(const row_source *from, wheel_row row) {
    row.impulse = row.warm_start;
    return rtk_wheel_row_speed(&from->start, &row);
}

/* An acceleration of the whole chassis, as one wheel's impulse in a frame. */
static rtk_fine impulse_of_share(const ride *r, rtk_fine acceleration) {
    return acceleration / (r->problem.hz * r->vehicle->wheel_count);
}

static rtk_fine angular_frequency(const wheel_record *wheel) {
    return fine_multiply(2 * RTK_FINE_PI, wheel->hertz, FIX16_BITS);
}

static rtk_fine stiffness_of(const ride *r, const wheel_record *wheel) {
    return impulse_of_share(r, fine_product(angular_frequency(wheel), angular_frequency(wheel)));
}

static rtk_fine damping_of(const ride *r, const wheel_record *wheel) {
    return impulse_of_share(
        r, fine_multiply(2 * angular_frequency(wheel), wheel->damping_ratio, FIX16_BITS));
}

static rtk_fine bar_stiffness_of(const ride *r, uint32_t index) {
    const wheel_record *wheel = &r->vehicle->wheels[index];
    return index < r->vehicle->wheel_count
               ? fine_multiply(stiffness_of(r, wheel), wheel->anti_roll, FIX16_BITS)
               : 0;
}

/* A light ground mostly lies on something, and so does not give way as a free body would. Instead
 * the damper heeds less of its speed, which keeps it stable if it is free after all. */
static void steady_ground(const ride *r, const wheel_record *wheel, wheel_row *load) {
    if (load->ground_mobility > 0) {
        rtk_fine give = fine_product(damping_of(r, wheel), load->ground_mobility);
        load->ground_speed = fine_quotient(load->ground_speed, FINE_ONE + give);
        load->mobility = max64(load->mobility - load->ground_mobility, LEAST_MOBILITY);
        load->ground_mobility = 0;
    }
}

/* Lengths along the suspension become lengths along the ground's normal. */
static suspension suspension_of(const row_source *from, uint32_t index) {
    const ride *r = from->r;
    const wheel_record *wheel = &r->vehicle->wheels[index];
    const wheel_contact *contact = &r->contacts[index];
    unit cosine = vec3_dot(contact->normal, r->body.axes.y);
    rtk_fine room = fine_scale(contact->length, cosine);
    return (suspension){.compression = fine_scale(fine_from_fix16(wheel->travel), cosine) - room,
                        .opening = speed_at_start(from, r->problem.wheels[index].rows[ROW_LOAD]),
                        .stiffness = stiffness_of(r, wheel),
                        .bar_stiffness =
                            min64(bar_stiffness_of(r, index), bar_stiffness_of(r, index ^ 1U)),
                        .damping = damping_of(r, wheel),
                        .least_opening = -room * (room > 0 ? r->problem.hz : STOP_RECOVERY)};
}

static bool is_locked(const ride *r, uint32_t index) {
    return r->driving->handbrake && r->vehicle->wheels[index].handbrake;
}

static axle axle_of(const row_source *from, uint32_t index) {
    const ride *r = from->r;
    const vehicle_record *vehicle = r->vehicle;
    fix16_t throttle = r->driving->throttle;
    axle made = {.speed = fine_from_fix16(r->driving->wheels[index].speed)};
    if (throttle != 0 && r->driving->brake == 0 && vehicle->wheels[index].drive > 0 &&
        !is_locked(r, index)) {
        rtk_fine engine =
            fine_multiply(fine_from_fix16(vehicle->acceleration), throttle, FIX16_BITS);
        rtk_fine impulse =
            rtk_mul_div(engine, vehicle->wheels[index].drive, from->all_drive * r->problem.hz);
        made.target = fine_from_fix16(throttle > 0 ? vehicle->top_speed : -vehicle->reverse_speed);
        made.least = min64(impulse, 0);
        made.most = max64(impulse, 0);
        return made;
    }
    rtk_fine brake =
        fine_multiply(fine_from_fix16(vehicle->braking), r->driving->brake, FIX16_BITS);
    made.most = is_locked(r, index) ? MAX_SPEED : impulse_of_share(r, brake);
    made.least = -made.most;
    made.rolling_resistance = vehicle->rolling_resistance << (UNIT_BITS - FIX16_BITS);
    return made;
}

/* A tyre's slip is a share of its speed, so at rest it grips rigidly. */
static void load_tyre(const row_source *from, uint32_t index) {
    ride *r = from->r;
    const wheel_record *wheel = &r->vehicle->wheels[index];
    const found_part *ground = &r->contacts[index].ground;
    solver_wheel *loaded = &r->problem.wheels[index];
    material rubber = {.friction = wheel->friction, .number = wheel->material};
    loaded->friction =
        rtk_combine_materials(
            r->body.world->index.settings, rubber,
            material_of_part(&ground->entry->body->shapes[ground->shape], ground->number))
            .friction;
    rtk_fine speed = abs64(speed_at_start(from, loaded->rows[ROW_AHEAD]));
    speed = loaded->drive.target != 0 ? max64(speed, CREEPING_SPEED) : speed;
    loaded->compliance = fine_multiply(speed, wheel->slip, FIX16_BITS) * r->problem.hz *
                         r->vehicle->wheel_count / NOMINAL_ACCELERATION;
    /* A tail that loses its grip spins the vehicle, so it keeps more for cornering. */
    if (r->vehicle->assisted && !is_locked(r, index)) {
        loaded->kept_for_axle = wheel->steering != 0 ? UNIT_ONE / 2 : UNIT_ONE / 4;
    }
}

/* The fastest that grip can turn its path, and more while the tail has yet to swing out as far as
 * it may. With the handbrake, the driver means it to swing. */
static yaw_limit yaw_limit_of(const row_source *from) {
    const ride *r = from->r;
    rtk_fine grip = 0;
    rtk_fine speed = 0;
    rtk_fine drift = 0;
    int64_t count = 0;
    for (const solver_wheel *w = r->problem.wheels; w < r->problem.wheels + r->problem.count; w++) {
        grip += fine_multiply(w->rows[ROW_LOAD].warm_start * r->problem.hz, w->friction, UNIT_BITS);
        if (w->grounded && !w->steers) {
            speed += speed_at_start(from, w->rows[ROW_AHEAD]);
            drift += speed_at_start(from, w->rows[ROW_ACROSS]);
            count++;
        }
    }
    if (!r->vehicle->assisted || r->driving->handbrake || speed <= count * SKIDDING_SPEED) {
        return (yaw_limit){.least = 0};
    }
    rtk_fine turning = fine_quotient(grip, speed / count) + WIDEST_SWING * SWING_RATE;
    rtk_fine swing = fine_quotient(drift, speed) * SWING_RATE;
    rtk_fine lever = shift_up(from->body->cache.radii.y, TO_ANCHOR);
    return (yaw_limit){turn_of(from, fine3_along(r->body.axes.y, lever)),
                       fine_product(swing - turning, lever), fine_product(swing + turning, lever)};
}

void rtk_load_wheels(ride *r) {
    const body_record *body = r->body.entry->body;
    const motion_record *motion = r->body.entry->motion;
    r->problem.hz = r->body.world->index.settings->hz;
    r->problem.count = r->vehicle->wheel_count;
    r->problem.is_blow = false;

    row_source from = {.r = r, .body = body, .axes = solver_axes(body, motion)};
    from.free_spin = rtk_free_spin(body, &from.axes);
    from.start = velocity_of(&from, motion->velocity, motion->spin);
    r->problem.velocity = r->has_forces ? unsupported_velocity(&from) : from.start;
    for (uint32_t i = 0; i < r->problem.count; i++) {
        from.all_drive += r->vehicle->wheels[i].drive;
    }
    for (uint32_t i = 0; i < r->problem.count; i++) {
        solver_wheel *wheel = &r->problem.wheels[i];
        *wheel = (solver_wheel){.grounded = r->contacts[i].ground.entry != NULL,
                                .steers = r->vehicle->wheels[i].steering != 0,
                                .drive = axle_of(&from, i)};
        if (wheel->grounded) {
            load_rows(&from, i);
            steady_ground(r, &r->vehicle->wheels[i], &wheel->rows[ROW_LOAD]);
            wheel->spring = suspension_of(&from, i);
            load_tyre(&from, i);
            r->problem.is_blow |= wheel->spring.opening < wheel->spring.least_opening - BLOW_SPEED;
        }
    }
    r->problem.yaw = yaw_limit_of(&from);
}
