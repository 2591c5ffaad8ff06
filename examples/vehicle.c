/* A car pulls away, crosses a bump, turns left and brakes, while the sync test rolls every frame
 * back to prove that it would work online. */
#include <stdio.h>

#include <retick/engine.h>
#include <retick/fixed.h>
#include <retick/floats.h>
#include <retick/rollback.h>

enum {
    CAR = 1 /* the id of the first body */
};

typedef struct pedals {
    fix16_t throttle;
    fix16_t steering;
    fix16_t brake;
} pedals;

static const rtk_field pedals_members[] = {
    RTK_FIELD(pedals, throttle, RTK_FIELD_FIX16),
    RTK_FIELD(pedals, steering, RTK_FIELD_FIX16),
    RTK_FIELD(pedals, brake, RTK_FIELD_FIX16),
};
static const rtk_fields pedals_fields = RTK_FIELDS(pedals, pedals_members);

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    const pedals *given = rtk_frame_input(frame, 0);
    pedals input = given != NULL ? *given : (pedals){.brake = RTK_ONE};
    rtk_vehicle_controls controls = {
        .throttle = input.throttle, .steering = input.steering, .brake = input.brake};
    rtk_vehicle_set_controls(world, CAR, &controls);
}

static rtk_status build_track(rtk_world *world) {
    rtk_vec3 half = {RTK_MILLI(900), RTK_MILLI(300), RTK_INT(2)};
    rtk_wheel wheels[RTK_CAR_WHEELS];
    rtk_car_wheels(half, wheels);
    rtk_body_spawn(world, RTK_BODY_DYNAMIC, rtk_box(half), (rtk_vec3){0, RTK_MILLI(600), 0}, NULL);
    rtk_body_spawn(world, RTK_BODY_STATIC, rtk_box((rtk_vec3){RTK_INT(200), RTK_ONE, RTK_INT(200)}),
                   (rtk_vec3){0, -RTK_ONE, 0}, NULL);
    rtk_body_spawn(world, RTK_BODY_STATIC, rtk_box((rtk_vec3){RTK_INT(3), RTK_MILLI(80), RTK_HALF}),
                   (rtk_vec3){0, 0, RTK_INT(8)}, NULL);
    return rtk_vehicle_attach(world, CAR, NULL, wheels, RTK_CAR_WHEELS);
}

typedef struct telemetry {
    double speed;   /* m/s */
    double heading; /* degrees to the left */
} telemetry;

/* Holds the pedals for three seconds. Any failure shows as a car that does not do as it should. */
static telemetry drive(rtk_timeline *timeline, const char *name, pedals input) {
    for (int frame = 0; frame < 3 * 60; frame++) {
        rtk_timeline_submit(timeline, 0, &input, NULL);
        rtk_timeline_advance(timeline);
    }
    rtk_pose pose = rtk_pose_identity();
    rtk_vec3 velocity = {0, 0, 0};
    rtk_body_get_pose(rtk_timeline_world(timeline), CAR, &pose);
    rtk_body_get_velocity(rtk_timeline_world(timeline), CAR, &velocity, NULL);
    rtk_vec3 nose = rtk_quat_rotate(pose.rotation, (rtk_vec3){0, 0, RTK_ONE});
    telemetry now = {rtk_wide_to_double(rtk_vec3_length(velocity)),
                     180.0 * rtk_atan2(nose.x, nose.z) / RTK_PI};
    printf("%-10s %5.2f m/s, heading %6.1f degrees\n", name, now.speed, now.heading);
    return now;
}

static bool take_test_drive(rtk_timeline *timeline) {
    telemetry straight = drive(timeline, "pull away", (pedals){.throttle = RTK_HALF});
    telemetry turned = drive(timeline, "turn left", (pedals){.steering = RTK_ONE / 4});
    telemetry stopped = drive(timeline, "brake", (pedals){.brake = RTK_ONE});
    /* Half of 7 m/s^2 for 3 s is 10.5 m/s, and the wheels take a little of it. */
    return straight.speed > 10 && straight.speed < 10.5 && turned.heading > 60 &&
           stopped.speed < 0.05;
}

int main(void) {
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game.tick = tick;
    def.game.input = &pedals_fields;
    def.game.seats = 1;
    def.depth = 0;

    rtk_timeline *timeline = NULL;
    rtk_sync_test *test = NULL;
    rtk_sync_test_report report = {0};
    rtk_status status = rtk_world_create(NULL, &def.world);
    status = status == RTK_OK ? build_track(def.world) : status;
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
