/* The public calls on a vehicle. */
#include "engine/systems/vehicle.h"

#include <retick/fixed.h>

/* A family car's wheel. Other cars are scaled from it. */
enum {
    CAR_HALF_LENGTH = RTK_INT(2),
    CAR_RADIUS = RTK_MILLI(350),
    CAR_TRAVEL = RTK_MILLI(300),
    CAR_HERTZ = RTK_MILLI(1500),
    SMALLEST_CAR_SCALE = RTK_MILLI(60),
    LARGEST_CAR_SCALE = RTK_INT(25),
};

rtk_wheel rtk_wheel_defaults(void) {
    return (rtk_wheel){.radius = CAR_RADIUS,
                       .travel = CAR_TRAVEL,
                       .hertz = CAR_HERTZ,
                       .damping_ratio = RTK_HALF,
                       .anti_roll = RTK_HALF,
                       .friction = RTK_MILLI(1600),
                       .slip = RTK_MILLI(60),
                       .drive = RTK_ONE};
}

rtk_vehicle_settings rtk_vehicle_defaults(void) {
    return (rtk_vehicle_settings){.acceleration = RTK_INT(7),
                                  .braking = RTK_INT(30),
                                  .top_speed = RTK_INT(50),
                                  .reverse_speed = RTK_INT(12),
                                  .steering_rate = RTK_INT(5),
                                  .rolling_resistance = RTK_MILLI(20),
                                  .assisted = true};
}

/* The front tyres slip sooner, so that at the limit the car runs wide instead of spinning. */
static rtk_wheel on_axle(rtk_wheel wheel, bool front) {
    if (front) {
        wheel.steering = RTK_DEGREES(32);
        wheel.slip = RTK_MILLI(80);
    } else {
        wheel.mount.z = -wheel.mount.z;
        wheel.friction = RTK_MILLI(1800);
        wheel.handbrake = true;
    }
    return wheel;
}

void rtk_car_wheels(rtk_vec3 half_extents, rtk_wheel *wheels) {
    fix16_t scale = (fix16_t)clamp64(rtk_mul_div(half_extents.z, RTK_ONE, CAR_HALF_LENGTH),
                                     SMALLEST_CAR_SCALE, LARGEST_CAR_SCALE);
    rtk_wheel wheel = rtk_wheel_defaults();
    wheel.radius = mul32(CAR_RADIUS, scale, FIX16_BITS);
    wheel.travel = mul32(CAR_TRAVEL, scale, FIX16_BITS);
    /* So that gravity compresses the spring by the same share of its travel. */
    wheel.hertz = (fix16_t)rtk_wide_div(CAR_HERTZ, rtk_wide_sqrt(scale));
    wheel.mount = (rtk_vec3){saturate32((int64_t)half_extents.x - wheel.radius / 4),
                             saturate32((int64_t)wheel.radius * 7 / 10 - half_extents.y),
                             half_extents.z / 10 * 7};
    for (int i = 0; i < RTK_CAR_WHEELS; i++) {
        wheels[i] = on_axle(wheel, i < 2);
        wheel.mount.x = -wheel.mount.x;
    }
}

static rtk_status find_vehicle(const rtk_world *world, rtk_id id, const vehicle_record **vehicle) {
    *vehicle = store_find(&world->records, RECORD_VEHICLE, id);
    if (*vehicle == NULL) {
        return rtk_body_exists(world, id) ? RTK_WRONG_BODY_TYPE : RTK_UNKNOWN_BODY;
    }
    return RTK_OK;
}

static rtk_status find_wheel(const rtk_world *world, rtk_id id, uint32_t index,
                             const vehicle_record **vehicle) {
    rtk_status status = find_vehicle(world, id, vehicle);
    return status == RTK_OK && index >= (*vehicle)->wheel_count ? RTK_BAD_WHEEL : status;
}

wheel_record rtk_record_of_wheel(const rtk_wheel *wheel) {
    return (wheel_record){wheel->mount,    wheel->radius,        wheel->travel,
                          wheel->hertz,    wheel->damping_ratio, wheel->anti_roll,
                          wheel->friction, wheel->slip,          wheel->steering,
                          wheel->drive,    wheel->material,      wheel->handbrake};
}

static rtk_status write_vehicle(rtk_world *world, rtk_id id, const rtk_vehicle_settings *settings,
                                const rtk_wheel *wheels, uint32_t count) {
    vehicle_record *vehicle =
        rtk_edit(world, RECORD_VEHICLE, id, sizeof *vehicle + count * sizeof(wheel_record));
    if (vehicle == NULL) {
        return RTK_NO_MEMORY;
    }
    *vehicle = (vehicle_record){.acceleration = settings->acceleration,
                                .braking = settings->braking,
                                .top_speed = settings->top_speed,
                                .reverse_speed = settings->reverse_speed,
                                .steering_rate = settings->steering_rate,
                                .rolling_resistance = settings->rolling_resistance,
                                .assisted = settings->assisted,
                                .wheel_count = count};
    for (uint32_t i = 0; i < count; i++) {
        if (!reserved_is_zero(&wheels[i])) {
            return RTK_BAD_ARGUMENT;
        }
        vehicle->wheels[i] = rtk_record_of_wheel(&wheels[i]);
    }
    return rtk_check_vehicle(vehicle);
}

rtk_status rtk_vehicle_attach(rtk_world *world, rtk_id id, const rtk_vehicle_settings *settings,
                              const rtk_wheel *wheels, uint32_t wheel_count) {
    rtk_vehicle_settings chosen = settings != NULL ? *settings : rtk_vehicle_defaults();
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT) {
        return RTK_UNKNOWN_BODY;
    }
    if (body_at(world, slot)->type != RTK_BODY_DYNAMIC ||
        store_at(&world->records, RECORD_CHARACTER, slot) != NULL) {
        return RTK_WRONG_BODY_TYPE;
    }
    if (wheels == NULL || wheel_count == 0 || !reserved_is_zero(&chosen)) {
        return RTK_BAD_ARGUMENT;
    }
    if (wheel_count > RTK_MAX_WHEELS) {
        return RTK_LIMIT_REACHED;
    }
    transaction work = rtk_begin(world);
    rtk_status status = write_vehicle(world, id, &chosen, wheels, wheel_count);
    return rtk_finish(world, work, status == RTK_OK ? done_if(rtk_wake(world, slot)) : status);
}

rtk_status rtk_vehicle_detach(rtk_world *world, rtk_id id) {
    const vehicle_record *vehicle = NULL;
    rtk_status status = find_vehicle(world, id, &vehicle);
    if (status != RTK_OK) {
        return status;
    }
    transaction work = rtk_begin(world);
    bool done = rtk_store_remove(&world->records, RECORD_VEHICLE, id) &&
                rtk_store_remove(&world->records, RECORD_DRIVING, id) &&
                rtk_wake(world, find_body_slot(world, id));
    return rtk_finish(world, work, done_if(done));
}

uint32_t rtk_vehicle_wheel_count(const rtk_world *world, rtk_id id) {
    const vehicle_record *vehicle = NULL;
    return find_vehicle(world, id, &vehicle) == RTK_OK ? vehicle->wheel_count : 0;
}

rtk_status rtk_vehicle_get_settings(const rtk_world *world, rtk_id id,
                                    rtk_vehicle_settings *settings) {
    const vehicle_record *vehicle = NULL;
    rtk_status status = settings != NULL ? find_vehicle(world, id, &vehicle) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        *settings = (rtk_vehicle_settings){.acceleration = vehicle->acceleration,
                                           .braking = vehicle->braking,
                                           .top_speed = vehicle->top_speed,
                                           .reverse_speed = vehicle->reverse_speed,
                                           .steering_rate = vehicle->steering_rate,
                                           .rolling_resistance = vehicle->rolling_resistance,
                                           .assisted = vehicle->assisted != 0};
    }
    return status;
}

rtk_status rtk_vehicle_get_wheel(const rtk_world *world, rtk_id id, uint32_t index,
                                 rtk_wheel *wheel) {
    const vehicle_record *vehicle = NULL;
    rtk_status status = wheel != NULL ? find_wheel(world, id, index, &vehicle) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        const wheel_record *record = &vehicle->wheels[index];
        *wheel = (rtk_wheel){.mount = record->mount,
                             .radius = record->radius,
                             .travel = record->travel,
                             .hertz = record->hertz,
                             .damping_ratio = record->damping_ratio,
                             .anti_roll = record->anti_roll,
                             .friction = record->friction,
                             .material = record->material,
                             .slip = record->slip,
                             .steering = record->steering,
                             .drive = record->drive,
                             .handbrake = record->handbrake != 0};
    }
    return status;
}

rtk_status rtk_vehicle_get_controls(const rtk_world *world, rtk_id id,
                                    rtk_vehicle_controls *controls) {
    const vehicle_record *vehicle = NULL;
    rtk_status status = controls != NULL ? find_vehicle(world, id, &vehicle) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        const driving_record *stored = store_find(&world->records, RECORD_DRIVING, id);
        driving_record driving = stored != NULL ? *stored : (driving_record){0};
        *controls = (rtk_vehicle_controls){.throttle = driving.throttle,
                                           .steering = driving.steering,
                                           .brake = driving.brake,
                                           .handbrake = driving.handbrake != 0};
    }
    return status;
}

static rtk_status write_controls(rtk_world *world, rtk_id id,
                                 const rtk_vehicle_controls *controls) {
    size_t size = block_size(store_find(&world->records, RECORD_DRIVING, id));
    driving_record *driving =
        rtk_edit(world, RECORD_DRIVING, id, size > 0 ? size : sizeof *driving);
    if (driving == NULL || !rtk_wake(world, find_body_slot(world, id))) {
        return RTK_NO_MEMORY;
    }
    driving->throttle = controls->throttle;
    driving->steering = controls->steering;
    driving->brake = controls->brake;
    driving->handbrake = controls->handbrake;
    return rtk_check_controls(driving);
}

rtk_status rtk_vehicle_set_controls(rtk_world *world, rtk_id id,
                                    const rtk_vehicle_controls *controls) {
    rtk_vehicle_controls old;
    rtk_status status = controls != NULL && reserved_is_zero(controls)
                            ? rtk_vehicle_get_controls(world, id, &old)
                            : RTK_BAD_ARGUMENT;
    if (status != RTK_OK) {
        return status;
    }
    bool same = old.throttle == controls->throttle && old.steering == controls->steering &&
                old.brake == controls->brake && old.handbrake == controls->handbrake;
    transaction work = rtk_begin(world);
    return rtk_finish(world, work, same ? RTK_OK : write_controls(world, id, controls));
}

rtk_status rtk_wheel_pose(const rtk_world *world, rtk_id id, uint32_t index, fix16_t fraction,
                          rtk_pose *pose) {
    const vehicle_record *vehicle = NULL;
    rtk_status status = find_wheel(world, id, index, &vehicle);
    if (status != RTK_OK) {
        return status;
    }
    const wheel_record *wheel = &vehicle->wheels[index];
    wheel_motion now =
        motion_of_wheel(vehicle, store_find(&world->records, RECORD_DRIVING, id), index);
    fix16_t left = RTK_ONE - fraction;
    int64_t length =
        now.length + rtk_mul_shift((int64_t)now.length_before - now.length, left, FIX16_BITS);
    int64_t angle = now.angle - rtk_mul_div(now.speed, left,
                                            (int64_t)wheel->radius * world->index.settings->hz);
    pose->position = wheel->mount;
    pose->position.y -= (fix16_t)clamp64(length, 0, wheel->travel);
    pose->rotation =
        rtk_quat_mul(rtk_quat_from_axis_angle((rtk_vec3){0, RTK_ONE, 0}, now.heading),
                     rtk_quat_from_axis_angle((rtk_vec3){RTK_ONE, 0, 0}, saturate32(angle)));
    return RTK_OK;
}

rtk_status rtk_vehicle_get_wheel_state(const rtk_world *world, rtk_id id, uint32_t index,
                                       rtk_wheel_state *state) {
    rtk_pose pose;
    rtk_status status =
        state != NULL ? rtk_wheel_pose(world, id, index, RTK_ONE, &pose) : RTK_BAD_ARGUMENT;
    if (status != RTK_OK) {
        return status;
    }
    const vehicle_record *vehicle = store_find(&world->records, RECORD_VEHICLE, id);
    wheel_motion now =
        motion_of_wheel(vehicle, store_find(&world->records, RECORD_DRIVING, id), index);
    rtk_wide mass = find_body(world, id)->body->cache.mass;
    *state = (rtk_wheel_state){.pose = pose,
                               .length = vehicle->wheels[index].mount.y - pose.position.y,
                               .speed = now.speed,
                               .ground = {.body = now.ground, .shape = now.shape},
                               .point = now.point,
                               .normal = now.normal,
                               .load = rtk_mul_shift(now.forces[ROW_LOAD], mass, FIX16_BITS),
                               .skid = saturate32(rtk_length_of(
                                   (rtk_fine3){now.slips[ROW_AHEAD], now.slips[ROW_ACROSS], 0}))};
    const body_entry *ground = find_body(world, now.ground);
    if (ground != NULL && now.shape < ground->body->shape_count) {
        state->ground = shape_ref_of(ground, now.shape);
    }
    state->ground.part = now.part;
    return RTK_OK;
}
