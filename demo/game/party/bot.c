#include "demo/game/party/bot.h"

#include "demo/game/party/arena.h"

/* Bots think only now and then, and aim imperfectly, so that they can be beaten. */
enum {
    QUICKEST_THOUGHT = 5, /* frames */
    SLOWEST_THOUGHT = 11,
    LONGEST_GRUDGE = 24, /* thoughts */
    DASH_ODDS = 4,       /* one in so many chances is taken */
    HOP_ODDS = 3,
    AIM_ERROR = RTK_MILLI(500),
    CRAWL_SPEED = RTK_MILLI(1500),
    CRUISE_SPEED = RTK_INT(7),
    FORESIGHT = RTK_MILLI(450), /* seconds */
    LEAD = RTK_MILLI(200),      /* seconds */
    EDGE_MARGIN = RTK_ONE,
    DASH_RANGE = RTK_MILLI(3600),
    DASH_RUNOUT = RTK_MILLI(4500),
    ARM_CLEARANCE = RTK_MILLI(1100)
};

/* A ball seen from above. */
struct blip {
    rtk_vec3 position;
    rtk_vec3 velocity;
};

static struct blip spot(const rtk_world *world, rtk_seat seat) {
    struct blip blip = {body_position(world, arena_ball(seat)),
                        body_velocity(world, arena_ball(seat))};
    blip.position.y = 0;
    blip.velocity.y = 0;
    return blip;
}

static rtk_vec3 ahead(struct blip blip, fix16_t seconds) {
    return rtk_vec3_add(blip.position, rtk_vec3_scale(blip.velocity, seconds));
}

static bool is_within(rtk_vec3 point, fix16_t half) {
    return point.x > -half && point.x < half && point.z > -half && point.z < half;
}

static bool is_rival(const struct party *party, rtk_seat seat, rtk_seat other) {
    return other != seat && other < GAME_SEATS && party->players[other].alive;
}

/* Mostly the nearest, with enough whim that three do not always gang up on one. */
static void pick_rival(struct bot *bot, const rtk_world *world, const struct party *party,
                       rtk_seat seat) {
    rtk_vec3 here = spot(world, seat).position;
    rtk_wide best = INT64_MAX;
    for (rtk_seat other = 0; other < GAME_SEATS; other++) {
        rtk_wide whim = rtk_random_between(&bot->random, 0, RTK_INT(6));
        rtk_wide cost = rtk_vec3_distance(here, spot(world, other).position) + whim;
        if (is_rival(party, seat, other) && cost < best) {
            best = cost;
            bot->rival = (uint8_t)other;
        }
    }
    bot->patience = (uint8_t)rtk_random_between(&bot->random, LONGEST_GRUDGE / 2, LONGEST_GRUDGE);
}

static bool is_arm_close(const rtk_world *world, struct blip self) {
    rtk_pose spinner = rtk_pose_identity();
    rtk_body_get_pose(world, ARENA_SPINNER, &spinner);
    rtk_vec3 local = rtk_pose_to_local(spinner, ahead(self, LEAD));
    return fix16_abs(local.x) < ARENA_SPINNER_REACH + ARENA_BALL_RADIUS &&
           fix16_abs(local.z) < ARM_CLEARANCE;
}

static struct input push(rtk_vec3 way) {
    rtk_vec3 stick = rtk_vec3_normalize(way);
    return (struct input){.x = (int8_t)(stick.x * STICK_RANGE / RTK_ONE),
                          .z = (int8_t)(stick.z * STICK_RANGE / RTK_ONE)};
}

/* Leans against its own drift, or it would orbit the goal. */
static struct input head_for(struct blip self, rtk_vec3 goal) {
    rtk_vec3 wanted = rtk_vec3_scale(rtk_vec3_direction(self.position, goal), CRUISE_SPEED);
    return push(rtk_vec3_sub(wanted, self.velocity));
}

static struct input attack(struct bot *bot, struct blip self, struct blip rival,
                           fix16_t safe_half) {
    rtk_vec3 goal = ahead(rival, LEAD);
    goal.x += rtk_random_between(&bot->random, -AIM_ERROR, AIM_ERROR);
    goal.z += rtk_random_between(&bot->random, -AIM_ERROR, AIM_ERROR);
    rtk_vec3 heading = rtk_vec3_direction(self.position, goal);
    rtk_vec3 runout = rtk_vec3_add(self.position, rtk_vec3_scale(heading, DASH_RUNOUT));
    bool has_chance = rtk_vec3_distance(self.position, goal) < DASH_RANGE &&
                      is_within(runout, safe_half + EDGE_MARGIN);
    if (has_chance && rtk_random_below(&bot->random, DASH_ODDS) == 0) {
        struct input input = push(heading);
        input.dash = true;
        return input;
    }
    return head_for(self, goal);
}

static struct input think(struct bot *bot, const rtk_world *world, const struct party *party,
                          rtk_seat seat) {
    struct blip self = spot(world, seat);
    fix16_t safe_half = (party->rings - party_is_crumbling(party)) * ARENA_TILE;
    if (bot->patience == 0 || !is_rival(party, seat, bot->rival)) {
        pick_rival(bot, world, party, seat);
    }
    bot->patience--;

    bool safe = is_within(ahead(self, FORESIGHT), safe_half - EDGE_MARGIN);
    struct input input = safe && is_rival(party, seat, bot->rival)
                             ? attack(bot, self, spot(world, bot->rival), safe_half)
                             : head_for(self, (rtk_vec3){0});
    bool stuck = rtk_vec3_length(self.velocity) < CRAWL_SPEED &&
                 rtk_random_below(&bot->random, HOP_ODDS) == 0;
    input.jump = !input.dash && (stuck || is_arm_close(world, self));
    return input;
}

struct bot bot_create(uint64_t seed, rtk_seat seat) {
    return (struct bot){.random = rtk_random_stream(seed, (uint64_t)seat)};
}

struct input bot_play(struct bot *bot, const rtk_world *world, const struct party *party,
                      rtk_seat seat) {
    if (bot->wait > 0) {
        bot->wait--;
        return (struct input){.x = bot->x, .z = bot->z};
    }
    struct input input = think(bot, world, party, seat);
    bot->x = input.x;
    bot->z = input.z;
    bot->wait = (uint8_t)rtk_random_between(&bot->random, QUICKEST_THOUGHT, SLOWEST_THOUGHT);
    return input;
}
