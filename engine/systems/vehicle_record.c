/* A vehicle's records: their valid range, their descriptions, and their entries in the table of
 * systems. */
#include <retick/fixed.h>

#include "engine/systems/vehicle.h"
#include "engine/world/materials.h"

enum {
    FURTHEST_MOUNT = RTK_INT(100),
    LARGEST_WHEEL = RTK_INT(10),
    FULLEST_LOCK = RTK_DEGREES(80),
    TOP_ACCELERATION = RTK_INT(1000),
    TOP_SPEED = RTK_INT(RTK_MAX_SPEED),
};

static bool wheel_is_valid(const wheel_record *wheel) {
    return fine3_within(fine3_from_fix16(wheel->mount), fine_from_fix16(FURTHEST_MOUNT)) &&
           within(wheel->radius, RTK_MILLI(20), LARGEST_WHEEL) &&
           within(wheel->travel, RTK_MILLI(10), LARGEST_WHEEL) &&
           within(wheel->hertz, RTK_MILLI(100), RTK_INT(20)) &&
           within(wheel->damping_ratio, 0, RTK_INT(4)) &&
           within(wheel->anti_roll, 0, RTK_INT(10)) && within(wheel->friction, 0, MOST_FRICTION) &&
           within(wheel->slip, RTK_MILLI(10), RTK_ONE) &&
           within(wheel->steering, -FULLEST_LOCK, FULLEST_LOCK) &&
           within(wheel->drive, 0, RTK_ONE) && wheel->handbrake <= 1;
}

rtk_status rtk_check_wheel(const wheel_record *wheel) {
    if (wheel->material >= RTK_MAX_MATERIALS) {
        return RTK_UNKNOWN_MATERIAL;
    }
    return wheel_is_valid(wheel) ? RTK_OK : RTK_BAD_WHEEL;
}

rtk_status rtk_check_vehicle(const vehicle_record *vehicle) {
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        rtk_status status = rtk_check_wheel(&vehicle->wheels[i]);
        if (status != RTK_OK) {
            return status;
        }
    }
    bool valid = within(vehicle->acceleration, 0, TOP_ACCELERATION) &&
                 within(vehicle->braking, 0, TOP_ACCELERATION) &&
                 within(vehicle->top_speed, 0, TOP_SPEED) &&
                 within(vehicle->reverse_speed, 0, TOP_SPEED) &&
                 within(vehicle->steering_rate, RTK_MILLI(100), RTK_INT(1000)) &&
                 within(vehicle->rolling_resistance, 0, RTK_ONE) && vehicle->assisted <= 1 &&
                 vehicle->wheel_count > 0;
    return valid ? RTK_OK : RTK_BAD_VEHICLE;
}

rtk_status rtk_check_controls(const driving_record *driving) {
    bool valid = within(driving->throttle, -RTK_ONE, RTK_ONE) &&
                 within(driving->steering, -RTK_ONE, RTK_ONE) &&
                 within(driving->steered, -RTK_ONE, RTK_ONE) &&
                 within(driving->brake, 0, RTK_ONE) && driving->handbrake <= 1;
    return valid ? RTK_OK : RTK_BAD_VEHICLE;
}

/* What it is */

static const rtk_field wheel_members[] = {
    RTK_FIELD(wheel_record, mount, RTK_FIELD_VEC3),
    RTK_FIELD(wheel_record, radius, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, travel, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, hertz, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, damping_ratio, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, anti_roll, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, friction, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, slip, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, steering, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, drive, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_record, material, RTK_FIELD_U32),
    RTK_FIELD(wheel_record, handbrake, RTK_FIELD_U32),
};
static const record_part wheel_part = {.fields = RTK_FIELDS(wheel_record, wheel_members)};

static const rtk_field vehicle_members[] = {
    RTK_FIELD(vehicle_record, acceleration, RTK_FIELD_FIX16),
    RTK_FIELD(vehicle_record, braking, RTK_FIELD_FIX16),
    RTK_FIELD(vehicle_record, top_speed, RTK_FIELD_FIX16),
    RTK_FIELD(vehicle_record, reverse_speed, RTK_FIELD_FIX16),
    RTK_FIELD(vehicle_record, steering_rate, RTK_FIELD_FIX16),
    RTK_FIELD(vehicle_record, rolling_resistance, RTK_FIELD_FIX16),
    RTK_FIELD(vehicle_record, assisted, RTK_FIELD_U32),
    RTK_FIELD(vehicle_record, wheel_count, RTK_FIELD_U32),
};

static uint32_t count_wheels(const void *record) {
    return ((const vehicle_record *)record)->wheel_count;
}

static record_fault fault_on_body(const store *records, uint64_t key, rtk_status status) {
    return store_find(records, RECORD_BODY, key) != NULL ? fault_of(status)
                                                         : damaged("its body does not exist");
}

static record_fault check_vehicle(const store *records, uint64_t key, void *record) {
    return fault_on_body(records, key, rtk_check_vehicle(record));
}

static const record_description vehicle_description = {
    .name = "vehicle",
    .key_name = "body",
    .head = {RTK_FIELDS(vehicle_record, vehicle_members), &wheel_part, "wheels", count_wheels,
             RTK_MAX_WHEELS},
    .check = check_vehicle,
};

static bool remove_vehicle(rtk_world *world, rtk_id id) {
    return rtk_store_remove(&world->records, RECORD_VEHICLE, id);
}

static void release_memory(rtk_world *world) {
    rtk_release(allocator_of(world), world->system_memory[RECORD_VEHICLE]);
}

const world_system rtk_vehicle_system = {
    .kind = RECORD_VEHICLE,
    .description = &vehicle_description,
    .stages = {[BEFORE_PASSES] = rtk_drive_vehicles},
    .body_destroyed = remove_vehicle,
    .draw = rtk_draw_wheels,
    .release = release_memory,
};

/* How it moves */

static const rtk_field motion_members[] = {
    RTK_FIELD(wheel_motion, heading, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_motion, angle, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_motion, speed, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_motion, length, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_motion, length_before, RTK_FIELD_FIX16),
    RTK_FIELD(wheel_motion, ground_stamp, RTK_FIELD_U32),
    RTK_FIELD(wheel_motion, ground, RTK_FIELD_ID),
    RTK_FIELD(wheel_motion, shape, RTK_FIELD_U32),
    RTK_FIELD(wheel_motion, part, RTK_FIELD_U32),
    RTK_FIELD(wheel_motion, point, RTK_FIELD_VEC3),
    RTK_FIELD(wheel_motion, normal, RTK_FIELD_VEC3),
    RTK_ARRAY_FIELD(wheel_motion, slips, RTK_FIELD_FIX16),
    RTK_ARRAY_FIELD(wheel_motion, forces, RTK_FIELD_FIX16),
};
static const record_part motion_part = {.fields = RTK_FIELDS(wheel_motion, motion_members)};

static const rtk_field driving_members[] = {
    RTK_FIELD(driving_record, throttle, RTK_FIELD_FIX16),
    RTK_FIELD(driving_record, steering, RTK_FIELD_FIX16),
    RTK_FIELD(driving_record, brake, RTK_FIELD_FIX16),
    RTK_FIELD(driving_record, handbrake, RTK_FIELD_U32),
    RTK_FIELD(driving_record, steered, RTK_FIELD_FIX16),
    RTK_FIELD(driving_record, wheel_count, RTK_FIELD_U32),
};

static uint32_t count_motions(const void *record) {
    return ((const driving_record *)record)->wheel_count;
}

/* In state mode it may come before the vehicle's own record, so that is not asked for. */
static record_fault check_driving(const store *records, uint64_t key, void *record) {
    return fault_on_body(records, key, rtk_check_controls(record));
}

static void drop_wheel_motions(const store *records, uint64_t key, void *record) {
    (void)records;
    (void)key;
    ((driving_record *)record)->wheel_count = 0;
}

static const record_description driving_description = {
    .name = "driving",
    .key_name = "body",
    .head = {RTK_FIELDS(driving_record, driving_members), &motion_part, "wheels", count_motions,
             RTK_MAX_WHEELS},
    .check = check_driving,
    .drop_solver_state = drop_wheel_motions,
    .items_are_solver_state = true,
};

static bool remove_driving(rtk_world *world, rtk_id id) {
    return rtk_store_remove(&world->records, RECORD_DRIVING, id);
}

const world_system rtk_driving_system = {
    .kind = RECORD_DRIVING,
    .description = &driving_description,
    .body_destroyed = remove_driving,
};
