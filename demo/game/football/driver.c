/* Of a team's two bots, the better placed one strikes: it curves in from behind the ball. The other
 * keeps goal, fetches boost, or rams a rival. Each picks a point and steers for it. */
#include "demo/game/football/driver.h"

#include "demo/game/football/pitch.h"

/* In frames. Bots think only now and then, and aim imperfectly, so that they can be beaten. */
enum {
    QUICKEST_THOUGHT = 2,
    SLOWEST_THOUGHT = 4,
    STUCK_FRAMES = 30,
    REVERSE_FRAMES = 24,
    FLIP_DELAY = 8 /* after a jump */
};

/* In metres, radians and seconds. */
enum {
    AIM_ERROR = RTK_MILLI(300),
    CRAWL_SPEED = RTK_INT(2),
    CORNERING_SPEED = RTK_INT(11),
    LONGEST_FORESIGHT = RTK_ONE,
    WALL_MARGIN = RTK_INT(2),
    WRONG_SIDE_COST = RTK_INT(20), /* of being ahead of the ball, as a distance */
    WRONG_WAY = -RTK_MILLI(400),   /* the z of a direction in which it will not play the ball */
    DETOUR = RTK_INT(5),
    RUN_UP = RTK_MILLI(450), /* of the distance to the ball */
    LONGEST_RUN_UP = RTK_INT(10),
    KEEPER_GAP = RTK_INT(24),
    NEAR = RTK_INT(10),
    TURNING_RADIUS = RTK_INT(4),
    STEERING_GAIN = 3,
    STEERING_LEAD = RTK_MILLI(100), /* it steers by where its nose will point by then */
    STRAIGHT = RTK_MILLI(300),
    JUMP_LEAD = RTK_MILLI(300),
    LOWEST_HEADER = RTK_MILLI(2800),
    HIGHEST_HEADER = RTK_MILLI(5500),
    FLIP_RANGE = RTK_INT(5)
};

/* The match as a bot sees it. Points are turned so that it attacks along +z. */
struct outlook {
    const rtk_world *world;
    const struct football *football;
    rtk_seat seat;
    int team;
    struct stance stance; /* not turned */
    rtk_vec3 self;        /* on the ground, as is the next */
    rtk_vec3 ball;        /* where it will be when the car gets there */
};

struct plan {
    rtk_vec3 target;
    bool hurry; /* worth boost */
    bool waits; /* once it is there */
};

static fix16_t distance(rtk_vec3 from, rtk_vec3 to) {
    return rtk_fix16_from_wide(rtk_vec3_distance(from, to));
}

static rtk_vec3 position_in(const rtk_world *world, rtk_id body, fix16_t seconds) {
    return rtk_vec3_add(body_position(world, body),
                        rtk_vec3_scale(body_velocity(world, body), seconds));
}

static rtk_vec3 within_walls(rtk_vec3 point) {
    const fix16_t x = PITCH_HALF_WIDTH - WALL_MARGIN;
    const fix16_t z = PITCH_HALF_LENGTH - WALL_MARGIN / 2;
    return (rtk_vec3){fix16_clamp(point.x, -x, x), 0, fix16_clamp(point.z, -z, z)};
}

static rtk_vec3 spot(const struct outlook *look, rtk_id body, fix16_t seconds) {
    rtk_vec3 point = pitch_turn(look->team, position_in(look->world, body, seconds));
    return (rtk_vec3){point.x, 0, point.z};
}

/* Where to meet a body that keeps its velocity. */
static rtk_vec3 intercept(const struct outlook *look, rtk_id body) {
    fix16_t gap = fix16_max(distance(look->self, spot(look, body, 0)) - 2 * CAR_HALF_LENGTH, 0);
    fix16_t seconds = fix16_div(gap, fix16_max(look->stance.speed, CAR_TOP_SPEED));
    return within_walls(spot(look, body, fix16_min(seconds, LONGEST_FORESIGHT)));
}

static fix16_t cost_to_strike(const struct outlook *look, rtk_seat seat) {
    rtk_vec3 car = spot(look, pitch_car(seat), 0);
    rtk_vec3 ball = spot(look, PITCH_BALL, 0);
    return distance(car, ball) + (car.z > ball.z ? WRONG_SIDE_COST : 0);
}

static bool is_striker(const struct outlook *look) {
    rtk_seat mate = (look->seat + FOOTBALL_TEAMS) % GAME_SEATS;
    return !football_is_driving(look->football, mate) ||
           cost_to_strike(look, look->seat) <= cost_to_strike(look, mate);
}

/* The point behind the ball closes in on it as the car does, which bends its path into the shot. */
static struct plan strike(const struct outlook *look) {
    const rtk_vec3 goal = {0, 0, PITCH_HALF_LENGTH + PITCH_BALL_RADIUS};
    rtk_vec3 ball = look->ball;
    if (rtk_vec3_direction(look->self, ball).z < WRONG_WAY) {
        rtk_vec3 around = {ball.x + (look->self.x < ball.x ? -DETOUR : DETOUR), 0, ball.z - DETOUR};
        return (struct plan){around, .hurry = true};
    }
    fix16_t run_up = fix16_min(fix16_mul(distance(look->self, ball), RUN_UP), LONGEST_RUN_UP);
    rtk_vec3 behind = rtk_vec3_add(ball, rtk_vec3_scale(rtk_vec3_direction(goal, ball), run_up));
    return (struct plan){behind, .hurry = true};
}

static struct plan ram(const struct outlook *look, struct plan otherwise) {
    struct plan plan = otherwise;
    rtk_wide best = RTK_HALF; /* the cosine from its heading */
    for (rtk_seat rival = 1 - look->team; rival < GAME_SEATS; rival += FOOTBALL_TEAMS) {
        rtk_vec3 target = intercept(look, pitch_car(rival));
        rtk_wide cosine = rtk_vec3_dot(pitch_turn(look->team, look->stance.ahead),
                                       rtk_vec3_direction(look->self, target));
        if (football_is_driving(look->football, rival) && cosine > best) {
            best = cosine;
            plan = (struct plan){target, .hurry = true};
        }
    }
    return plan;
}

static struct plan fetch_boost(const struct outlook *look, struct plan otherwise) {
    struct plan plan = otherwise;
    fix16_t nearest = fix16_maximum;
    for (int index = 0; index < FOOTBALL_PADS; index++) {
        struct pad pad = pitch_pad(index);
        rtk_vec3 at = pitch_turn(look->team, pad.position);
        if (look->football->pads[index] == 0 && pad.boost == CAR_FULL_TANK && at.z < look->ball.z &&
            distance(look->self, at) < nearest) {
            nearest = distance(look->self, at);
            plan = (struct plan){.target = at};
        }
    }
    return plan;
}

static struct plan support(const struct outlook *look) {
    const struct car *car = &look->football->players[look->seat].car;
    rtk_vec3 post = {look->ball.x / 4, 0,
                     fix16_max(look->ball.z - KEEPER_GAP, DETOUR - PITCH_HALF_LENGTH)};
    struct plan guard = {post, .waits = true};
    if (look->ball.z < -NEAR) {
        return guard;
    }
    if (car->tank > CAR_FULL_TANK * 2 / 3 || car->boosting) {
        return ram(look, guard);
    }
    return fetch_boost(look, guard);
}

/* From inside a goal, the only way is out of its mouth. */
static struct plan make_plan(struct driver *driver, const struct outlook *look) {
    if (fix16_abs(look->self.z) > PITCH_HALF_LENGTH) {
        return (struct plan){.target = {0}};
    }
    struct plan plan = is_striker(look) ? strike(look) : support(look);
    if (plan.waits && distance(look->self, plan.target) < NEAR) {
        plan.target = look->ball;
    } else {
        plan.waits = false;
    }
    plan.target.x += rtk_random_between(&driver->random, -AIM_ERROR, AIM_ERROR);
    plan.target = within_walls(plan.target);
    return plan;
}

/* At full lock it would circle such a point for ever. */
static bool is_inside_turn(rtk_vec3 local) {
    rtk_vec3 from_center = {fix16_abs(local.x) - TURNING_RADIUS, 0, local.z};
    return rtk_vec3_length(from_center) < TURNING_RADIUS - CAR_HALF_WIDTH;
}

static void steer(struct driver *driver, const struct outlook *look, struct plan plan) {
    const struct stance *stance = &look->stance;
    rtk_vec3 local = rtk_pose_to_local(stance->pose, pitch_turn(look->team, plan.target));
    fix16_t turning = rtk_fix16_from_wide(rtk_vec3_dot(stance->spin, stance->up));
    fix16_t angle = rtk_atan2(local.x, local.z) - fix16_mul(turning, STEERING_LEAD);
    fix16_t left = fix16_clamp(angle * STEERING_GAIN, -RTK_ONE, RTK_ONE);
    bool straight = fix16_abs(angle) < STRAIGHT;
    bool near = distance(look->self, plan.target) < NEAR;
    bool slow = stance->speed < CORNERING_SPEED;
    if (driver->reversing == 0 && slow && is_inside_turn(local)) {
        driver->reversing = REVERSE_FRAMES;
    }

    bool brakes = plan.waits ? straight && stance->speed > CRAWL_SPEED
                             : near && !slow && fix16_abs(angle) > RTK_ONE;
    bool rests = plan.waits && (straight || !slow);
    driver->x = (int8_t)((stance->speed < 0 ? left : -left) * STICK_RANGE / RTK_ONE);
    driver->throttle = (int8_t)(rests ? 0 : STICK_RANGE);
    if (brakes || driver->reversing > 0) {
        driver->throttle = -STICK_RANGE;
    }
    driver->boost = plan.hurry && straight && driver->throttle > 0 && (!near || driver->boost);
}

/* It jumps at a high ball, and flips into one that is then in reach. */
static bool wants_to_jump(const struct outlook *look) {
    const struct car *car = &look->football->players[look->seat].car;
    if (rtk_vec3_direction(look->self, look->ball).z < WRONG_WAY) {
        return false;
    }
    if (car->airborne > 0) {
        rtk_vec3 ball =
            rtk_pose_to_local(look->stance.pose, body_position(look->world, PITCH_BALL));
        return car->airborne > FLIP_DELAY && ball.z > fix16_abs(ball.x) &&
               rtk_vec3_length(ball) < FLIP_RANGE;
    }
    fix16_t height = position_in(look->world, PITCH_BALL, JUMP_LEAD).y;
    fix16_t gap =
        distance(spot(look, pitch_car(look->seat), JUMP_LEAD), spot(look, PITCH_BALL, JUMP_LEAD));
    return height > LOWEST_HEADER && height < HIGHEST_HEADER && gap < 2 * PITCH_BALL_RADIUS;
}

static void notice_being_stuck(struct driver *driver, const rtk_world *world, rtk_seat seat) {
    bool crawls = rtk_vec3_length(body_velocity(world, pitch_car(seat))) < CRAWL_SPEED;
    count_down(&driver->reversing);
    driver->stuck = crawls && driver->throttle > 0 ? (uint8_t)(driver->stuck + 1) : 0;
    if (driver->stuck >= STUCK_FRAMES) {
        driver->stuck = 0;
        driver->reversing = 2 * REVERSE_FRAMES;
    }
}

struct driver driver_create(uint64_t seed, rtk_seat seat) {
    return (struct driver){.random = rtk_random_stream(seed, (uint64_t)seat)};
}

struct input driver_play(struct driver *driver, const rtk_world *world,
                         const struct football *football, rtk_seat seat) {
    if (football->phase == FOOTBALL_KICKOFF) {
        return (struct input){.throttle = STICK_RANGE};
    }
    bool jump = false;
    notice_being_stuck(driver, world, seat);
    count_down(&driver->wait);
    if (driver->wait == 0) {
        struct outlook look = {world, football, seat, football_team(seat),
                               .stance = car_stance(world, pitch_car(seat))};
        look.self = spot(&look, pitch_car(seat), 0);
        look.ball = intercept(&look, PITCH_BALL);
        steer(driver, &look, make_plan(driver, &look));
        jump = wants_to_jump(&look);
        driver->wait =
            (uint8_t)rtk_random_between(&driver->random, QUICKEST_THOUGHT, SLOWEST_THOUGHT);
    }
    return (struct input){
        .x = driver->x, .throttle = driver->throttle, .jump = jump, .boost = driver->boost};
}
