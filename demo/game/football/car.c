#include "demo/game/football/car.h"

#include <retick/event.h>
#include <retick/vehicle.h>

/* In frames. */
enum {
    LEVELLING_DELAY = 6, /* so that a bump on a wall does not turn it off that wall */
    FLIP_FRAMES = GAME_HZ / 2,
    STRANDED_FRAMES = 45
};

/* In kilograms, metres, radians and seconds. */
enum {
    MASS = RTK_INT(180),
    WALKING_SPEED = RTK_INT(2),
    DOWNFORCE = RTK_INT(10), /* these three are accelerations */
    THRUST = RTK_INT(13),
    DRAG = RTK_INT(6), /* above its top speed */
    LUNGE_SPEED = RTK_INT(7),
    HOP_SPEED = RTK_INT(6),
    FLIP_SPIN = RTK_TWO_PI * GAME_HZ / FLIP_FRAMES,
    LEVELLING_RATE = RTK_INT(6),
    AIR_TURN_RATE = RTK_INT(3),
    AIR_RESPONSE = RTK_MILLI(200) /* the share of the way to the wanted spin, in each frame */
};

static const rtk_vec3 skyward = {0, RTK_ONE, 0};

static rtk_wheel wheel_at(int index) {
    bool front = index < 2;
    rtk_wheel wheel = rtk_wheel_defaults();
    wheel.mount = (rtk_vec3){index % 2 == 0 ? RTK_MILLI(920) : -RTK_MILLI(920), -RTK_MILLI(60),
                             front ? RTK_MILLI(1080) : -RTK_MILLI(1080)};
    wheel.radius = CAR_WHEEL_RADIUS;
    wheel.travel = RTK_MILLI(350);
    wheel.hertz = RTK_MILLI(2600);
    wheel.damping_ratio = RTK_MILLI(700);
    wheel.friction = front ? RTK_MILLI(2200) : RTK_MILLI(2800);
    wheel.slip = front ? RTK_MILLI(25) : RTK_MILLI(15);
    wheel.steering = front ? RTK_DEGREES(25) : 0;
    return wheel;
}

static rtk_status fit_wheels(rtk_world *world, rtk_id body) {
    rtk_wheel wheels[RTK_CAR_WHEELS];
    for (int i = 0; i < RTK_CAR_WHEELS; i++) {
        wheels[i] = wheel_at(i);
    }
    rtk_vehicle_settings settings = rtk_vehicle_defaults();
    settings.acceleration = RTK_INT(18);
    settings.braking = RTK_INT(40);
    settings.top_speed = CAR_TOP_SPEED;
    settings.reverse_speed = RTK_INT(14);
    settings.steering_rate = RTK_INT(8);
    settings.rolling_resistance = RTK_MILLI(150);
    return rtk_vehicle_attach(world, body, &settings, wheels, RTK_CAR_WHEELS);
}

/* Its weight lies below the floor pan, or tyres with this much grip would roll it over. */
rtk_status car_create(rtk_world *world, rtk_id body, rtk_seat owner) {
    rtk_shape_def chassis = rtk_box((rtk_vec3){CAR_HALF_WIDTH, CAR_HALF_HEIGHT, CAR_HALF_LENGTH});
    chassis.friction = RTK_MILLI(50);
    rtk_body_def def = rtk_body_defaults();
    def.id = body;
    def.properties.owner = owner;
    def.properties.enabled = false;
    def.properties.mass = MASS;
    def.properties.custom_inertia = true;
    def.properties.inertia = (rtk_inertia){.center = {0, -RTK_MILLI(450), 0},
                                           .axes = rtk_quat_identity(),
                                           .radii = {RTK_MILLI(950), RTK_ONE, RTK_MILLI(750)}};
    rtk_status status = rtk_body_create(world, &def, &chassis, 1, NULL);
    return status == RTK_OK ? fit_wheels(world, body) : status;
}

struct stance car_stance(const rtk_world *world, rtk_id body) {
    struct stance stance = {.pose = rtk_pose_identity()};
    rtk_body_get_pose(world, body, &stance.pose);
    rtk_body_get_velocity(world, body, &stance.velocity, &stance.spin);
    stance.ahead = rtk_quat_rotate(stance.pose.rotation, (rtk_vec3){0, 0, RTK_ONE});
    stance.up = rtk_quat_rotate(stance.pose.rotation, skyward);
    stance.speed = rtk_fix16_from_wide(rtk_vec3_dot(stance.velocity, stance.ahead));
    return stance;
}

static bool is_on_wheels(const rtk_world *world, rtk_id body) {
    int grounded = 0;
    for (uint32_t i = 0; i < RTK_CAR_WHEELS; i++) {
        rtk_wheel_state wheel;
        grounded +=
            rtk_vehicle_get_wheel_state(world, body, i, &wheel) == RTK_OK && wheel.ground.body != 0;
    }
    return grounded > RTK_CAR_WHEELS / 2;
}

/* From -1 to 1, whatever byte a player sends. */
static fix16_t share_of(int8_t axis) {
    return fix16_max(axis * RTK_ONE / STICK_RANGE, -RTK_ONE);
}

static rtk_vec3 plus_scaled(rtk_vec3 base, rtk_vec3 way, fix16_t factor) {
    return rtk_vec3_add(base, rtk_vec3_scale(way, factor));
}

/* A throttle against the motion is the brake. */
static rtk_vehicle_controls controls_for(const struct car *car, fix16_t speed, struct input input) {
    fix16_t throttle = car->boosting ? RTK_ONE : share_of(input.throttle);
    bool against = throttle < 0 ? speed > WALKING_SPEED : throttle > 0 && speed < -WALKING_SPEED;
    return (rtk_vehicle_controls){
        .throttle = throttle, .steering = -share_of(input.x), .brake = against ? RTK_ONE : 0};
}

/* Downforce is what holds it to a wall. */
static rtk_vec3 acceleration_of(const struct car *car, const struct stance *stance) {
    rtk_vec3 sum = rtk_vec3_scale(stance->up, car->airborne == 0 ? -DOWNFORCE : 0);
    if (car->boosting && stance->speed < CAR_BOOST_SPEED) {
        return plus_scaled(sum, stance->ahead, THRUST);
    }
    bool speeding = rtk_vec3_length(stance->velocity) > CAR_TOP_SPEED;
    return plus_scaled(sum, rtk_vec3_normalize(stance->velocity), speeding ? -DRAG : 0);
}

/* A lunge and one somersault along the stick; or with the stick at rest, a second jump. */
static void flip(struct car *car, struct stance *stance, struct input input) {
    rtk_vec3 ahead = rtk_vec3_normalize((rtk_vec3){stance->ahead.x, 0, stance->ahead.z});
    rtk_vec3 right = rtk_vec3_cross(ahead, skyward);
    rtk_vec3 way = rtk_vec3_normalize(
        plus_scaled(rtk_vec3_scale(ahead, share_of(input.throttle)), right, share_of(input.x)));
    car->can_flip = false;
    if (way.x == 0 && way.z == 0) {
        stance->velocity.y = fix16_max(stance->velocity.y, CAR_JUMP_SPEED);
        return;
    }
    fix16_t room = CAR_BOOST_SPEED - rtk_fix16_from_wide(rtk_vec3_dot(stance->velocity, way));
    stance->velocity = plus_scaled(stance->velocity, way, fix16_clamp(room, 0, LUNGE_SPEED));
    stance->velocity.y = fix16_max(stance->velocity.y, HOP_SPEED);
    stance->spin = rtk_vec3_scale(rtk_vec3_cross(skyward, way), FLIP_SPIN);
    car->flipping = FLIP_FRAMES;
}

/* In the air the stick turns it, and it brings its wheels underneath by itself. */
static void level_out(struct stance *stance, struct input input) {
    rtk_vec3 axis = rtk_vec3_cross(stance->up, skyward);
    if (stance->up.y < 0) {
        axis = axis.x == 0 && axis.z == 0 ? stance->ahead : rtk_vec3_normalize(axis);
    }
    rtk_vec3 wanted = rtk_vec3_scale(axis, LEVELLING_RATE);
    wanted.y = fix16_mul(-share_of(input.x), AIR_TURN_RATE);
    stance->spin = rtk_vec3_lerp(stance->spin, wanted, AIR_RESPONSE);
}

static bool is_stranded(const struct car *car, const rtk_world *world, rtk_id body) {
    uint32_t contacts = 0;
    rtk_contact first;
    return car->airborne >= STRANDED_FRAMES &&
           rtk_vec3_length(body_velocity(world, body)) < WALKING_SPEED &&
           rtk_body_contacts(world, body, &first, 1, &contacts) == RTK_OK && contacts > 0;
}

static void fly(struct car *car, rtk_world *world, rtk_id body, struct stance stance,
                struct input input) {
    if (input.jump && car->can_flip) {
        flip(car, &stance, input);
    } else if (is_stranded(car, world, body)) {
        stance.velocity.y = HOP_SPEED;
        car->airborne = LEVELLING_DELAY;
    } else if (car->flipping == 0 && car->airborne >= LEVELLING_DELAY) {
        level_out(&stance, input);
    } else {
        return;
    }
    rtk_body_set_velocity(world, body, stance.velocity, stance.spin);
}

static void update_timers(struct car *car, bool on_wheels, bool wants_boost) {
    count_down(&car->flipping);
    car->airborne = on_wheels ? 0 : (uint8_t)(car->airborne + (car->airborne < UINT8_MAX));
    car->can_flip = car->can_flip || on_wheels;
    car->boosting = wants_boost && car->tank > 0;
    if (car->boosting) {
        car->tank--;
    }
}

bool car_drive(struct car *car, rtk_world *world, rtk_id body, struct input input) {
    struct stance stance = car_stance(world, body);
    update_timers(car, is_on_wheels(world, body), input.boost);
    rtk_vehicle_controls controls = controls_for(car, stance.speed, input);
    rtk_vehicle_set_controls(world, body, &controls);
    rtk_body_add_force(world, body, rtk_vec3_scale_wide(acceleration_of(car, &stance), MASS));

    bool jumps = input.jump && car->can_flip;
    if (car->airborne > 0) {
        fly(car, world, body, stance, input);
    } else if (jumps && rtk_vec3_dot(stance.velocity, stance.up) < CAR_JUMP_SPEED / 2) {
        /* The wheels still reach the ground just after a jump, which must not allow another. */
        rtk_vec3 velocity = plus_scaled(stance.velocity, stance.up, CAR_JUMP_SPEED);
        rtk_body_set_velocity(world, body, velocity, stance.spin);
    } else {
        jumps = false;
    }
    return jumps;
}

void car_hold(rtk_world *world, rtk_id body) {
    rtk_vehicle_set_controls(world, body, &(rtk_vehicle_controls){.brake = RTK_ONE});
}
