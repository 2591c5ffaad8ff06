/* A four-wheel car on ray-cast suspension. It pulls away, crosses a bump, turns left and brakes,
 * while the sync test rolls every frame back to prove that it would work online.
 *
 * The car is one box. Each wheel is a ray, with a spring along it and a tyre's grip across it. */
#include <stdio.h>

#include <retick/engine.h>
#include <retick/fixed.h>
#include <retick/floats.h>
#include <retick/rollback.h>

enum {
    WHEELS = 4,
    MASS = 1200,           /* kg */
    SPRING = 30000,        /* N for each metre of compression */
    DAMPER = 3000,         /* N for each m/s of compression */
    TYRE_STIFFNESS = 6000, /* N for each m/s of slip */
    ENGINE_FORCE = 2500,   /* N on each rear wheel */

    RAY_LENGTH = RTK_MILLI(650),
    TYRE_FRICTION = RTK_MILLI(900),
    FULL_LOCK = RTK_DEGREES(25),
    STEERING_STEP = RTK_DEGREES(1), /* in one frame */
    FULL = 127,                     /* of an input axis */
};

/* The car faces +z, so +x is its left. The front wheels come first. */
static const rtk_vec3 mounts[WHEELS] = {
    {RTK_MILLI(800), 0, RTK_MILLI(1400)},
    {RTK_MILLI(-800), 0, RTK_MILLI(1400)},
    {RTK_MILLI(800), 0, RTK_MILLI(-1400)},
    {RTK_MILLI(-800), 0, RTK_MILLI(-1400)},
};
static const rtk_vec3 zero = {0, 0, 0};
static const rtk_vec3 up = {0, RTK_ONE, 0};
static const rtk_vec3 ahead = {0, 0, RTK_ONE};

typedef struct controls {
    int8_t throttle;
    int8_t steering; /* to the left */
    bool brake;
} controls;

/* All that the tick remembers. It is rolled back with the world. */
typedef struct car {
    rtk_id body;
    fix16_t steering_angle;
} car;

static const rtk_field controls_members[] = {
    RTK_FIELD(controls, throttle, RTK_FIELD_I8),
    RTK_FIELD(controls, steering, RTK_FIELD_I8),
    RTK_FIELD(controls, brake, RTK_FIELD_BOOL),
};
static const rtk_fields controls_fields = RTK_FIELDS(controls, controls_members);

static const rtk_field car_members[] = {
    RTK_FIELD(car, body, RTK_FIELD_ID),
    RTK_FIELD(car, steering_angle, RTK_FIELD_FIX16),
};
static const rtk_fields car_fields = RTK_FIELDS(car, car_members);

/* Of the car over the ground, where a wheel touches it. */
static rtk_vec3 wheel_velocity(const rtk_world *world, const car *self, const rtk_cast_hit *hit) {
    rtk_vec3 own = zero;
    rtk_vec3 ground = zero;
    rtk_body_get_velocity_at(world, self->body, hit->point, &own);
    rtk_body_get_velocity_at(world, hit->shape.body, hit->point, &ground);
    return rtk_vec3_sub(own, ground);
}

/* In newtons along the ground's normal, and along and across the wheel. */
typedef struct wheel_force {
    rtk_wide load;
    rtk_wide drive;
    rtk_wide side;
} wheel_force;

/* A tyre has one budget of grip for driving, braking and cornering. */
static void limit_to_grip(wheel_force *force) {
    rtk_wide grip = rtk_wide_mul(force->load, TYRE_FRICTION);
    rtk_wide wanted = rtk_wide_sqrt(rtk_wide_mul(force->drive, force->drive) +
                                    rtk_wide_mul(force->side, force->side));
    if (wanted > grip) {
        force->drive = rtk_wide_mul(force->drive, rtk_wide_div(grip, wanted));
        force->side = rtk_wide_mul(force->side, rtk_wide_div(grip, wanted));
    }
}

/* The ground feels the reaction, if it is dynamic. Any other body refuses it. */
static void push(rtk_world *world, const car *self, const rtk_cast_hit *hit, rtk_vec3 direction,
                 rtk_wide newtons) {
    rtk_body_add_force_at(world, self->body, rtk_vec3_scale_wide(direction, newtons), hit->point);
    rtk_body_add_force_at(world, hit->shape.body, rtk_vec3_scale_wide(direction, -newtons),
                          hit->point);
}

static void roll_wheel(rtk_world *world, const car *self, rtk_pose wheel, controls input) {
    rtk_filter filter = rtk_filter_defaults();
    filter.ignore = self->body;
    rtk_ray ray = {wheel.position, rtk_vec3_negate(rtk_quat_rotate(wheel.rotation, up)),
                   RAY_LENGTH};
    rtk_cast_hit hit;
    if (rtk_world_cast_ray(world, ray, &filter, &hit) != RTK_OK || hit.shape.body == 0) {
        return;
    }
    rtk_vec3 velocity = wheel_velocity(world, self, &hit);
    rtk_vec3 left =
        rtk_vec3_normalize(rtk_vec3_cross(hit.normal, rtk_quat_rotate(wheel.rotation, ahead)));
    rtk_vec3 forward = rtk_vec3_cross(left, hit.normal);
    wheel_force force = {
        .load = (rtk_wide)SPRING * (RAY_LENGTH - hit.distance) -
                DAMPER * rtk_vec3_dot(velocity, hit.normal),
        .drive = input.brake ? -TYRE_STIFFNESS * rtk_vec3_dot(velocity, forward)
                             : RTK_WIDE_INT(ENGINE_FORCE) * input.throttle / FULL,
        .side = -TYRE_STIFFNESS * rtk_vec3_dot(velocity, left),
    };
    if (force.load > 0) {
        limit_to_grip(&force);
        push(world, self, &hit, hit.normal, force.load);
        push(world, self, &hit, forward, force.drive);
        push(world, self, &hit, left, force.side);
    }
}

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    car *self = state;
    const controls *given = rtk_frame_input(frame, 0);
    controls input = given != NULL ? *given : (controls){.brake = true};
    fix16_t turn = FULL_LOCK * input.steering / FULL - self->steering_angle;
    self->steering_angle += fix16_clamp(turn, -STEERING_STEP, STEERING_STEP);

    rtk_pose chassis = rtk_pose_identity();
    rtk_body_get_pose(world, self->body, &chassis);
    for (int i = 0; i < WHEELS; i++) {
        bool front = i < 2;
        rtk_pose mount = {mounts[i],
                          rtk_quat_from_axis_angle(up, front ? self->steering_angle : 0)};
        controls share = front ? (controls){.brake = input.brake} : input;
        roll_wheel(world, self, rtk_pose_mul(chassis, mount), share);
    }
}

static rtk_status build_track(rtk_world *world, car *self) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = RTK_BODY_STATIC;
    rtk_shape_def track[2] = {rtk_box(rtk_vec3_make(RTK_INT(200), RTK_ONE, RTK_INT(200))),
                              rtk_box(rtk_vec3_make(RTK_INT(3), RTK_MILLI(80), RTK_HALF))};
    track[0].pose.position.y = -RTK_ONE;
    track[1].pose.position.z = RTK_INT(8);
    rtk_status status = rtk_body_create(world, &def, track, 2, NULL);

    def = rtk_body_defaults();
    def.properties.mass = RTK_WIDE_INT(MASS);
    def.pose.position.y = RAY_LENGTH;
    rtk_shape_def chassis = rtk_box(rtk_vec3_make(RTK_MILLI(900), RTK_MILLI(300), RTK_INT(2)));
    return status == RTK_OK ? rtk_body_create(world, &def, &chassis, 1, &self->body) : status;
}

typedef struct telemetry {
    double speed;   /* m/s */
    double heading; /* degrees to the left */
    double height;  /* m */
} telemetry;

/* Holds the controls for three seconds. Any failure shows as a car that does not do as it should.
 */
static telemetry drive(rtk_timeline *timeline, const char *name, controls input) {
    for (int frame = 0; frame < 3 * 60; frame++) {
        rtk_timeline_submit(timeline, 0, &input, NULL);
        rtk_timeline_advance(timeline);
    }
    const car *self = rtk_timeline_state(timeline);
    rtk_pose pose = rtk_pose_identity();
    rtk_vec3 velocity = zero;
    rtk_body_get_pose(rtk_timeline_world(timeline), self->body, &pose);
    rtk_body_get_velocity(rtk_timeline_world(timeline), self->body, &velocity, NULL);
    rtk_vec3 nose = rtk_quat_rotate(pose.rotation, ahead);
    telemetry now = {rtk_wide_to_double(rtk_vec3_length(velocity)),
                     180.0 * rtk_atan2(nose.x, nose.z) / RTK_PI,
                     rtk_fix16_to_double(pose.position.y)};
    printf("%-10s %5.2f m/s, heading %6.1f degrees, %.3f m above the road\n", name, now.speed,
           now.heading, now.height);
    return now;
}

static bool take_test_drive(rtk_timeline *timeline) {
    telemetry straight = drive(timeline, "pull away", (controls){.throttle = FULL});
    telemetry turned = drive(timeline, "turn left", (controls){.steering = FULL / 2});
    telemetry stopped = drive(timeline, "brake", (controls){.brake = true});
    /* 5 kN on 1.2 t for 3 s gives 12.5 m/s, and 3 kN on a spring presses it in by 0.1 m. */
    return straight.speed > 11.5 && straight.speed < 13 && turned.heading > 60 &&
           stopped.speed < 0.05 && stopped.height > 0.545 && stopped.height < 0.555;
}

int main(void) {
    car self = {0};
    rtk_world_def world_def = rtk_world_defaults();
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game.tick = tick;
    def.game.state = &car_fields;
    def.game.input = &controls_fields;
    def.game.seats = 1;
    def.state = &self;
    def.depth = 0;

    rtk_timeline *timeline = NULL;
    rtk_sync_test *test = NULL;
    rtk_sync_test_report report = {0};
    rtk_status status = rtk_world_create(&world_def, &def.world);
    status = status == RTK_OK ? build_track(def.world, &self) : status;
    status = status == RTK_OK ? rtk_timeline_create(&def, &timeline) : status;
    status = status == RTK_OK ? rtk_sync_test_create(timeline, NULL, &test) : status;
    bool behaved = status == RTK_OK && take_test_drive(timeline);
    status = status == RTK_OK ? rtk_sync_test_result(test, &report) : status;
    printf("sync test  %u frames: %s\n", (unsigned)report.frames,
           report.first.found ? report.first.message : rtk_status_message(status));

    rtk_sync_test_destroy(test);
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(def.world);
    return behaved && status == RTK_OK ? 0 : 1;
}
