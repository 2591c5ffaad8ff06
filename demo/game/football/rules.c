/* The rules: pads, demolitions, goals and the clock. car.c has how a car handles. */
#include <retick/contact_rules.h>
#include <retick/event.h>
#include <retick/shortcuts.h>

#include "demo/game/football/driver.h"
#include "demo/game/football/pitch.h"

#define GAME_ID UINT64_C(0x464F4F5442000001) /* "FOOTB", then the version of these rules */

enum {
    OVER_FRAMES = 7 * GAME_HZ,
    FIRST_TANK = CAR_FULL_TANK / 3,
    OVERTIME_DIVISOR = 3, /* it lasts at most a third of a match */
    DOOMED = -1           /* a dominance, below everything else's */
};

/* The box ahead of a car in which it may meet another car's origin within a frame. */
enum {
    RAM_HALF_WIDTH = CAR_HALF_WIDTH + CAR_HALF_LENGTH,
    RAM_HALF_HEIGHT = RTK_MILLI(1500),
    RAM_LENGTH = 2 * CAR_HALF_LENGTH + 3 * CAR_BOOST_SPEED / GAME_HZ
};

enum {
    BLAST_RADIUS = RTK_INT(20),
    BLAST_SPEED = RTK_INT(24)
};

/* One frame's worth of arguments. */
struct turn {
    rtk_world *world;
    struct football *football;
    rtk_frame *frame;
};

/* `body` may be 0. */
static void announce(struct turn turn, enum football_event kind, int key, rtk_id body) {
    rtk_frame_emit(turn.frame, (rtk_game_event){.kind = kind,
                                                .key = (uint64_t)key,
                                                .body = body,
                                                .point = body_position(turn.world, body)});
}

/* Cars */

static void spawn(struct turn turn, rtk_seat seat) {
    struct football_player *player = &turn.football->players[seat];
    player->car = (struct car){.tank = FIRST_TANK};
    player->wrecked = 0;
    if (player->entered) {
        pitch_place_car(turn.world, seat);
    } else {
        rtk_body_set_enabled(turn.world, pitch_car(seat), false);
    }
}

/* People come and go at any time, and bots fill in. */
static void seat_players(struct turn turn) {
    uint8_t bots = turn.football->bots;
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        struct football_player *player = &turn.football->players[seat];
        bool had_entered = player->entered;
        player->human = rtk_frame_input(turn.frame, seat) != NULL;
        player->entered = player->human || bots > 0;
        if (!player->human) {
            count_down(&bots);
        }
        if (player->entered != had_entered || player->wrecked == 1) {
            spawn(turn, seat);
        }
        count_down(&player->wrecked);
    }
}

static void drive(struct turn turn, rtk_seat seat) {
    struct football_player *player = &turn.football->players[seat];
    const struct input *given = rtk_frame_input(turn.frame, seat);
    struct input input =
        given != NULL ? *given : driver_play(&player->bot, turn.world, turn.football, seat);
    bool was_boosting = player->car.boosting;
    if (car_drive(&player->car, turn.world, pitch_car(seat), input)) {
        announce(turn, FOOTBALL_JUMPED, seat, pitch_car(seat));
    }
    if (player->car.boosting && !was_boosting) {
        announce(turn, FOOTBALL_BOOSTED, seat, pitch_car(seat));
    }
}

/* A car with a full tank leaves a pad for others. */
static void refuel(struct turn turn, rtk_seat seat) {
    struct car *car = &turn.football->players[seat].car;
    rtk_vec3 position = body_position(turn.world, pitch_car(seat));
    for (int index = 0; index < FOOTBALL_PADS && car->tank < CAR_FULL_TANK; index++) {
        struct pad pad = pitch_pad(index);
        if (turn.football->pads[index] == 0 &&
            rtk_vec3_distance_squared(position, pad.position) < fix16_mul(pad.radius, pad.radius)) {
            int tank = car->tank + pad.boost;
            car->tank = (uint8_t)(tank < CAR_FULL_TANK ? tank : CAR_FULL_TANK);
            turn.football->pads[index] = pad.recharge;
            announce(turn, FOOTBALL_REFILLED, index, pitch_car(seat));
        }
    }
}

static void run_pads(struct turn turn) {
    for (int index = 0; index < FOOTBALL_PADS; index++) {
        if (turn.football->pads[index] > 0) {
            turn.football->pads[index]--;
        }
    }
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (football_is_driving(turn.football, seat)) {
            refuel(turn, seat);
        }
    }
}

/* Demolitions */

static bool is_in_path(const struct stance *rammer, rtk_vec3 point) {
    rtk_vec3 local = rtk_pose_to_local(rammer->pose, point);
    return local.z > 0 && local.z < RAM_LENGTH && fix16_abs(local.x) < RAM_HALF_WIDTH &&
           fix16_abs(local.y) < RAM_HALF_HEIGHT;
}

static void aim_ram(struct turn turn, rtk_seat seat) {
    struct stance stance = car_stance(turn.world, pitch_car(seat));
    for (rtk_seat rival = 0; stance.speed >= CAR_RAMMING_SPEED && rival < GAME_SEATS; rival++) {
        if (football_team(rival) != football_team(seat) &&
            football_is_driving(turn.football, rival) &&
            is_in_path(&stance, body_position(turn.world, pitch_car(rival)))) {
            turn.football->players[rival].rammer = (int8_t)seat;
        }
    }
}

/* A car that is about to be rammed gets a lower dominance, so the blow does not slow the rammer. */
static void doom_victims(struct turn turn) {
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        turn.football->players[seat].rammer = RTK_NO_SEAT;
    }
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (football_is_driving(turn.football, seat)) {
            aim_ram(turn, seat);
        }
    }
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        bool doomed = turn.football->players[seat].rammer != RTK_NO_SEAT;
        rtk_body_set_dominance(turn.world, pitch_car(seat), doomed ? DOOMED : 0);
    }
}

static void meet(struct turn turn, rtk_id body, rtk_id other) {
    rtk_seat seat = pitch_seat(body);
    if (seat == RTK_NO_SEAT) {
        return;
    }
    struct football_player *player = &turn.football->players[seat];
    if (other == PITCH_BALL) {
        turn.football->touchers[football_team(seat)] = (int8_t)seat;
    } else if (player->wrecked == 0 && is_seat(player->rammer) &&
               other == pitch_car(player->rammer)) {
        player->wrecked = FOOTBALL_WRECK_FRAMES;
        announce(turn, FOOTBALL_DEMOLISHED, seat, body);
        rtk_body_set_enabled(turn.world, body, false);
    }
}

static void read_collisions(struct turn turn) {
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(turn.world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_EVENT_HIT || events[i].kind == RTK_EVENT_CONTACT_BEGIN) {
            meet(turn, events[i].a.body, events[i].b.body);
            meet(turn, events[i].b.body, events[i].a.body);
        }
    }
}

/* The course of a match */

static void begin_phase(struct football *football, enum football_phase phase) {
    football->phase = (uint8_t)phase;
    football->clock = 0;
}

static void reset_match(struct football *football) {
    for (int team = 0; team < FOOTBALL_TEAMS; team++) {
        football->score[team] = 0;
    }
    football->time_left = football->length;
    football->overtime = false;
}

static void line_up(struct turn turn) {
    for (int index = 0; index < FOOTBALL_PADS; index++) {
        turn.football->pads[index] = 0;
    }
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        spawn(turn, seat);
    }
    pitch_place_ball(turn.world);
    begin_phase(turn.football, FOOTBALL_KICKOFF);
}

static void run_countdown(struct turn turn) {
    uint32_t counts_done = turn.football->clock / FOOTBALL_COUNT_FRAMES;
    if (counts_done >= FOOTBALL_COUNTS) {
        for (int team = 0; team < FOOTBALL_TEAMS; team++) {
            turn.football->touchers[team] = RTK_NO_SEAT;
        }
        begin_phase(turn.football, FOOTBALL_PLAY);
        announce(turn, FOOTBALL_STARTED, 0, 0);
    } else if (turn.football->clock % FOOTBALL_COUNT_FRAMES == 1) {
        announce(turn, FOOTBALL_COUNTED, FOOTBALL_COUNTS - (int)counts_done, 0);
    }
}

int football_leaders(const struct football *football) {
    return football->score[0] == football->score[1] ? -1 : football->score[0] < football->score[1];
}

rtk_seat football_scorer(const struct football *football) {
    rtk_seat seat = (rtk_seat)football->touchers[football->scorers % FOOTBALL_TEAMS];
    return is_seat(seat) ? seat : RTK_NO_SEAT;
}

/* After a goal, or when the time is up. Overtime has a clock too, so every match ends. */
static void go_on(struct turn turn) {
    struct football *football = turn.football;
    if (football->overtime || (football->time_left == 0 && football_leaders(football) >= 0)) {
        begin_phase(football, FOOTBALL_OVER);
        announce(turn, FOOTBALL_ENDED, 0, 0);
        return;
    }
    if (football->time_left == 0) {
        football->overtime = true;
        football->time_left = football->length / OVERTIME_DIVISOR;
    }
    line_up(turn);
}

/* The ball bursts, and throws the cars out of the goal. */
static void score(struct turn turn, int team, rtk_vec3 ball) {
    struct football *football = turn.football;
    football->score[team]++;
    football->scorers = (uint8_t)team;
    football->goal_speed =
        rtk_fix16_from_wide(rtk_vec3_length(body_velocity(turn.world, PITCH_BALL)));
    announce(turn, FOOTBALL_SCORED, team, PITCH_BALL);
    rtk_body_set_enabled(turn.world, PITCH_BALL, false);
    rtk_blast blast = {
        .center = {ball.x, -RTK_INT(2), ball.z}, .radius = BLAST_RADIUS, .speed = BLAST_SPEED};
    rtk_world_blast(turn.world, &blast, NULL);
    begin_phase(football, FOOTBALL_GOAL);
}

/* The whole ball must be over the line. */
static void referee(struct turn turn) {
    rtk_vec3 ball = body_position(turn.world, PITCH_BALL);
    if (turn.football->time_left > 0) {
        turn.football->time_left--;
    }
    if (fix16_abs(ball.z) > PITCH_HALF_LENGTH + PITCH_BALL_RADIUS) {
        score(turn, ball.z > 0 ? 0 : 1, ball);
    } else if (turn.football->time_left == 0) {
        go_on(turn);
    }
}

/* The callbacks */

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    struct turn turn = {world, state, frame};
    seat_players(turn);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (football_is_driving(turn.football, seat) && turn.football->phase != FOOTBALL_KICKOFF) {
            drive(turn, seat);
        } else {
            car_hold(world, pitch_car(seat));
        }
    }
    doom_victims(turn);
}

static void after_step(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    struct turn turn = {world, state, frame};
    struct football *football = state;
    football->clock++;
    read_collisions(turn);
    run_pads(turn);
    if (football->phase == FOOTBALL_KICKOFF) {
        run_countdown(turn);
    } else if (football->phase == FOOTBALL_PLAY) {
        referee(turn);
    } else if (football->phase == FOOTBALL_GOAL && football->clock >= FOOTBALL_GOAL_FRAMES) {
        go_on(turn);
    } else if (football->clock >= OVER_FRAMES) {
        reset_match(football);
        line_up(turn);
    }
}

/* A remote player probably holds the controls still, and probably does not jump again. */
static void predict(void *input, rtk_seat seat, void *user) {
    (void)seat;
    (void)user;
    ((struct input *)input)->jump = false;
}

rtk_game football_game(void) {
    rtk_game game = rtk_game_defaults();
    game.id = GAME_ID;
    game.tick = tick;
    game.after_step = after_step;
    game.predict = predict;
    game.state = &football_fields;
    game.input = &football_input_fields;
    game.seats = GAME_SEATS;
    return game;
}

rtk_status football_create(struct setup setup, rtk_world **world, struct football *football) {
    *world = NULL;
    if (setup.seconds == 0 || setup.seconds > FOOTBALL_MOST_SECONDS) {
        return RTK_BAD_ARGUMENT;
    }
    *football =
        (struct football){.length = (uint16_t)(setup.seconds * GAME_HZ), .bots = setup.bots};
    reset_match(football);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        football->players[seat].bot = driver_create(setup.seed, seat);
    }
    return pitch_create(setup.seed, world);
}
