/* A vehicle's frame: cast the wheels, solve for their forces, and hand those to the step.
 *
 * The index shows every vehicle the world from before any was driven, and each only adds to the
 * motions, so their order cannot matter. */
#include <retick/scalar.h>

#include "engine/systems/reactions.h"
#include "engine/systems/wheel_rows.h"
#include "engine/world/edit.h"
#include "engine/world/surface.h"

static uint32_t stamp_of_ground(const body_entry *ground, uint32_t shape) {
    const motion_record *motion = ground->motion;
    const shape_record *record = &ground->body->shapes[shape];
    const int64_t values[] = {ground->enabled,    record->layers,     record->mask,
                              record->sensor,     motion->center.x,   motion->center.y,
                              motion->center.z,   motion->rotation.x, motion->rotation.y,
                              motion->rotation.z, motion->rotation.w};
    return stir_all(ground->body->cache.stamp, values, COUNT_OF(values));
}

/* A vehicle is in no island with its ground, so it may sleep only on ground that cannot move. */
static bool is_restless(const body_entry *ground, uint32_t shape) {
    return ground->type == RTK_BODY_DYNAMIC || !is_at_rest(ground->motion) ||
           is_conveyor(&ground->body->shapes[shape]);
}

static bool is_steered_or_driven(const driving_record *driving) {
    return driving->steered != driving->steering || (driving->throttle != 0 && driving->brake == 0);
}

/* Its wheels reach beyond its bounds, so nothing else would wake it. */
static bool is_disturbed(const rtk_world *world, const driving_record *driving) {
    for (uint32_t i = 0; i < driving->wheel_count; i++) {
        const wheel_motion *wheel = &driving->wheels[i];
        const body_entry *ground = find_body(world, wheel->ground);
        if (wheel->ground != 0 && (ground == NULL || wheel->shape >= ground->body->shape_count ||
                                   is_restless(ground, wheel->shape) ||
                                   stamp_of_ground(ground, wheel->shape) != wheel->ground_stamp)) {
            return true;
        }
    }
    return is_steered_or_driven(driving);
}

static bool has_moving_wheel(const driving_record *driving) {
    for (uint32_t i = 0; i < driving->wheel_count; i++) {
        const wheel_motion *wheel = &driving->wheels[i];
        if (wheel->speed != 0 || wheel->length != wheel->length_before) {
            return true;
        }
    }
    return false;
}

static bool stop_wheels(rtk_world *world, rtk_id id, const driving_record *old) {
    if (old == NULL || !has_moving_wheel(old)) {
        return true;
    }
    driving_record *driving = rtk_edit(world, RECORD_DRIVING, id, block_size(old));
    for (uint32_t i = 0; driving != NULL && i < driving->wheel_count; i++) {
        driving->wheels[i].speed = 0;
        driving->wheels[i].length_before = driving->wheels[i].length;
    }
    return driving != NULL;
}

static bool begin_ride(ride *r, rtk_world *world, uint32_t slot) {
    const body_entry *entry = body_at(world, slot);
    const driving_record *old = store_at(&world->records, RECORD_DRIVING, slot);
    r->body = rtk_chassis_of(world, entry);
    r->vehicle = store_at(&world->records, RECORD_VEHICLE, slot);
    uint32_t count = r->vehicle->wheel_count;
    r->driving =
        rtk_edit(world, RECORD_DRIVING, entry->id, sizeof *old + count * sizeof(wheel_motion));
    if (r->driving == NULL) {
        return false;
    }
    r->driving->wheel_count = count;
    for (uint32_t i = 0; i < count; i++) {
        r->driving->wheels[i] = motion_of_wheel(r->vehicle, old, i);
        r->contacts[i] = rtk_probe_wheel(&r->body, &r->vehicle->wheels[i]);
    }
    return true;
}

/* For a chassis that sleeps, or that something else moves. */
static void follow_ground(ride *r) {
    for (solver_wheel *wheel = r->problem.wheels; wheel < r->problem.wheels + r->problem.count;
         wheel++) {
        wheel->tread_speed =
            wheel->grounded ? rtk_wheel_row_speed(&r->problem.velocity, &wheel->rows[ROW_AHEAD])
                            : wheel->drive.speed;
    }
}

static void note_ground(const ride *r, uint32_t index, wheel_motion *next) {
    const wheel_contact *contact = &r->contacts[index];
    const solver_wheel *wheel = &r->problem.wheels[index];
    next->ground = contact->ground.entry->id;
    next->ground_stamp = stamp_of_ground(contact->ground.entry, contact->ground.shape);
    next->shape = contact->ground.shape;
    next->part = contact->ground.number;
    next->point = fine3_to_fix16(contact->point);
    next->normal = unit_to_fix16(contact->normal);
    for (int i = 0; i < WHEEL_ROWS; i++) {
        rtk_fine speed = rtk_wheel_row_speed(&r->problem.velocity, &wheel->rows[i]);
        next->slips[i] = fine_to_fix16(i == ROW_AHEAD ? speed - wheel->tread_speed : speed);
        next->forces[i] = fine_to_fix16(wheel->rows[i].impulse * r->problem.hz);
    }
    rtk_fine at_end = fine_from_fix16(next->slips[ROW_LOAD]);
    rtk_fine at_start = r->problem.is_blow ? at_end : wheel->spring.opening;
    next->length = fine_to_fix16(contact->length + (at_start + at_end) / (2 * r->problem.hz));
}

static void note_wheel(const ride *r, uint32_t index) {
    const wheel_record *wheel = &r->vehicle->wheels[index];
    wheel_motion *motion = &r->driving->wheels[index];
    fix16_t speed =
        fine_to_fix16(clamp64(r->problem.wheels[index].tread_speed, -2 * MAX_SPEED, 2 * MAX_SPEED));
    int64_t angle = motion->angle + rtk_mul_div(speed, RTK_ONE, wheel->radius * r->problem.hz);
    *motion = (wheel_motion){.heading = motion->heading,
                             .angle = (fix16_t)(angle % (2 * (int64_t)RTK_PI)),
                             .speed = speed,
                             .length = wheel->travel,
                             .length_before = motion->length};
    if (r->contacts[index].ground.entry != NULL) {
        note_ground(r, index, motion);
    }
}

/* Per kilogram of the chassis. */
static rtk_fine3 force_on_wheel(const ride *r, uint32_t index) {
    rtk_fine3 force = {0, 0, 0};
    for (int i = 0; i < WHEEL_ROWS; i++) {
        const wheel_row *row = &r->problem.wheels[index].rows[i];
        force = fine3_add(force, fine3_along(row->direction, row->impulse * r->problem.hz));
    }
    return force;
}

static bool push_ground(rtk_world *world, const ride *r, uint32_t index, rtk_fine3 force) {
    const wheel_contact *contact = &r->contacts[index];
    const body_entry *ground = contact->ground.entry;
    uint32_t slot = slot_of_entry(&world->index, ground);
    rtk_fine ratio = rtk_mass_ratio_on(r, ground);
    if (ratio == 0) {
        return true;
    }
    rtk_fine3 gain = {fine_product(-force.x, ratio), fine_product(-force.y, ratio),
                      fine_product(-force.z, ratio)};
    forces_record reaction = {0};
    rtk_add_gain_at(ground, contact->point, gain, &reaction.acceleration,
                    &reaction.angular_acceleration);
    return rtk_wake(world, slot) && rtk_edit_motion(world, slot) != NULL &&
           rtk_add_forces(world, slot, reaction);
}

/* A blow that was spread over the frame would come too late to keep the chassis off the ground. The
 * ground would stop it, and the rest of the force would then throw it into the air. */
static bool push_chassis(rtk_world *world, const ride *r, rtk_fine3 force, rtk_fine3 torque) {
    const body_entry *entry = r->body.entry;
    uint32_t slot = slot_of_entry(&world->index, entry);
    motion_record *motion = rtk_edit_motion(world, slot);
    if (motion == NULL) {
        return false;
    }
    if (!r->problem.is_blow) {
        return rtk_add_forces(world, slot,
                              (forces_record){force, rtk_angular_response(entry, torque)});
    }
    rtk_fine3 twist = per_frame(torque, r->problem.hz);
    motion->velocity = fine3_add(motion->velocity, per_frame(force, r->problem.hz));
    motion->spin = fine3_add(motion->spin, rtk_angular_response(entry, twist));
    return true;
}

static bool apply_forces(rtk_world *world, uint32_t slot, const ride *r, bool restless) {
    const body_entry *entry = r->body.entry;
    rtk_fine3 force = {0, 0, 0};
    rtk_fine3 torque = {0, 0, 0};
    for (uint32_t i = 0; i < r->problem.count; i++) {
        const wheel_contact *contact = &r->contacts[i];
        if (contact->ground.entry == NULL) {
            continue;
        }
        rtk_fine3 own = force_on_wheel(r, i);
        force = fine3_add(force, own);
        torque = fine3_add(torque,
                           rtk_cross_fine(fine3_sub(contact->point, entry->motion->center), own));
        restless = restless || is_restless(contact->ground.entry, contact->ground.shape);
        if (!push_ground(world, r, i, own)) {
            return false;
        }
    }
    return (!restless || rtk_wake(world, slot)) && push_chassis(world, r, force, torque);
}

static bool drive(rtk_world *world, uint32_t slot, ride *r) {
    const body_entry *entry = body_at(world, slot);
    const driving_record *old = store_at(&world->records, RECORD_DRIVING, slot);
    const vehicle_record *vehicle = store_at(&world->records, RECORD_VEHICLE, slot);
    bool asleep = is_asleep(entry->motion);
    bool wakes = asleep && old != NULL && is_disturbed(world, old);
    /* One that arrives asleep, as on a client, has yet to find its ground. */
    if (!entry->enabled || (asleep && !wakes && has_wheel_motions(vehicle, old))) {
        return stop_wheels(world, entry->id, old);
    }
    r->has_forces = is_free(entry->body) && (!asleep || wakes);
    if (!begin_ride(r, world, slot)) {
        return false;
    }
    rtk_steer_wheels(r);
    rtk_load_wheels(r);
    if (r->has_forces) {
        rtk_solve_wheels(&r->problem);
    } else {
        follow_ground(r);
    }
    for (uint32_t i = 0; i < r->problem.count; i++) {
        note_wheel(r, i);
    }
    return !r->has_forces ||
           apply_forces(world, slot, r, wakes || is_steered_or_driven(r->driving));
}

bool rtk_drive_vehicles(rtk_world *world) {
    const column *vehicles = &world->records.columns[RECORD_VEHICLE];
    if (vehicles->count == 0) {
        return true;
    }
    void **memory = &world->system_memory[RECORD_VEHICLE];
    *memory = *memory != NULL ? *memory : rtk_allocate(allocator_of(world), 1, sizeof(ride));
    transaction work = rtk_begin(world);
    bool done = *memory != NULL;
    FOR_EACH_SLOT (slot, &vehicles->live) {
        done = done && drive(world, slot, *memory);
    }
    rtk_finish_motions(world, work.begin);
    return rtk_finish(world, work, done_if(done)) == RTK_OK;
}
