/* The rules: steering, jumping and dashing, and the course of a round. */
#include <retick/event.h>

#include "demo/game/party/arena.h"
#include "demo/game/party/bot.h"

#define GAME_ID UINT64_C(0x5041525459000001) /* "PARTY", then the version of these rules */

/* In frames. */
enum {
    FOOTING_FRAMES = 6,
    JUMP_WISH_FRAMES = 6,
    FIRST_CRUMBLE = 12 * GAME_HZ,
    CRUMBLE_PERIOD = 6 * GAME_HZ,
    CRUMBLE_WARNING = 2 * GAME_HZ,
    ROUND_OVER_FRAMES = 2 * GAME_HZ,
    MATCH_OVER_FRAMES = 5 * GAME_HZ
};

enum {
    GROUND_FORCE = RTK_INT(130),
    AIR_FORCE = RTK_INT(55),
    JUMP_SPEED = RTK_MILLI(10500),
    DASH_SPEED = RTK_INT(15),
    DASH_MASS = 3 * ARENA_BALL_MASS, /* a dash has no rule for knockback: it is just heavy */
    LEVEL_ENOUGH = RTK_MILLI(600),   /* the least y of a normal that can be jumped from */
    FALLEN_BELOW = RTK_INT(-4),
    MAX_CONTACTS = 8
};

/* One frame's worth of arguments. */
struct turn {
    rtk_world *world;
    struct party *party;
    rtk_frame *frame;
};

static void announce(struct turn turn, enum party_event kind, uint64_t key) {
    rtk_frame_emit(turn.frame, (rtk_game_event){.kind = kind, .key = key});
}

static void announce_ball(struct turn turn, enum party_event kind, rtk_seat seat) {
    rtk_game_event event = {.kind = kind, .key = (uint64_t)seat, .body = arena_ball(seat)};
    event.point = body_position(turn.world, event.body);
    rtk_frame_emit(turn.frame, event);
}

/* Moving */

/* At most of unit length, whatever bytes a player sends. */
static rtk_vec3 stick_vector(struct input input) {
    rtk_vec3 stick = {input.x * RTK_ONE / STICK_RANGE, 0, input.z * RTK_ONE / STICK_RANGE};
    return rtk_vec3_length(stick) > RTK_ONE ? rtk_vec3_normalize(stick) : stick;
}

static bool is_on_ground(const rtk_world *world, rtk_id ball) {
    rtk_contact contacts[MAX_CONTACTS];
    uint32_t count = 0;
    rtk_body_contacts(world, ball, contacts, MAX_CONTACTS, &count);
    for (uint32_t i = 0; i < count && i < MAX_CONTACTS; i++) {
        if (contacts[i].normal.y > LEVEL_ENOUGH) {
            return true;
        }
    }
    return false;
}

static void jump(struct turn turn, rtk_seat seat) {
    rtk_vec3 velocity;
    rtk_vec3 spin;
    if (rtk_body_get_velocity(turn.world, arena_ball(seat), &velocity, &spin) == RTK_OK) {
        velocity.y = fix16_max(velocity.y, JUMP_SPEED);
        rtk_body_set_velocity(turn.world, arena_ball(seat), velocity, spin);
    }
    turn.party->players[seat].footing = 0;
    turn.party->players[seat].jump_wish = 0;
    announce_ball(turn, PARTY_JUMPED, seat);
}

/* Along the stick, or with the stick at rest, onwards. */
static void dash(struct turn turn, rtk_seat seat, rtk_vec3 stick) {
    rtk_vec3 old = body_velocity(turn.world, arena_ball(seat));
    bool aimed = stick.x != 0 || stick.z != 0;
    rtk_vec3 heading = rtk_vec3_normalize(aimed ? stick : (rtk_vec3){old.x, 0, old.z});
    if (heading.x == 0 && heading.z == 0) {
        return;
    }
    rtk_vec3 velocity = rtk_vec3_scale(heading, DASH_SPEED);
    velocity.y = fix16_max(old.y, 0);
    rtk_body_set_velocity(turn.world, arena_ball(seat), velocity, (rtk_vec3){0});
    turn.party->players[seat].recharge = PARTY_DASH_RECHARGE;
    announce_ball(turn, PARTY_DASHED, seat);
}

bool party_is_dashing(const struct party_player *player) {
    return player->recharge > PARTY_DASH_RECHARGE - PARTY_DASH_FRAMES;
}

/* A jump is forgiving: it may come a little before landing, or a little after rolling off. */
static void update_timers(struct party_player *player, bool on_ground, bool pressed_jump) {
    count_down(&player->recharge);
    count_down(&player->footing);
    count_down(&player->jump_wish);
    if (on_ground) {
        player->footing = FOOTING_FRAMES;
    }
    if (pressed_jump) {
        player->jump_wish = JUMP_WISH_FRAMES;
    }
}

static void move_player(struct turn turn, rtk_seat seat) {
    struct party_player *player = &turn.party->players[seat];
    const struct input *given = rtk_frame_input(turn.frame, seat);
    struct input input =
        given != NULL ? *given : bot_play(&player->bot, turn.world, turn.party, seat);
    rtk_id ball = arena_ball(seat);
    rtk_vec3 stick = stick_vector(input);

    update_timers(player, is_on_ground(turn.world, ball), input.jump);
    if (player->jump_wish > 0 && player->footing > 0) {
        jump(turn, seat);
    }
    if (input.dash && player->recharge == 0) {
        dash(turn, seat, stick);
    }
    arena_set_mass(turn.world, ball, party_is_dashing(player) ? DASH_MASS : ARENA_BALL_MASS);
    rtk_wide force = player->footing > 0 ? GROUND_FORCE : AIR_FORCE;
    rtk_body_add_force(turn.world, ball, rtk_vec3_scale_wide(stick, force));
}

/* Rounds */

static void begin_phase(struct party *party, enum party_phase phase) {
    party->phase = (uint8_t)phase;
    party->clock = 0;
}

static void begin_round(struct turn turn, bool new_match) {
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        struct party_player *player = &turn.party->players[seat];
        player->recharge = 0;
        player->score = new_match ? 0 : player->score;
    }
    turn.party->round = new_match ? 1 : turn.party->round + 1;
    turn.party->rings = ARENA_RINGS;
    arena_reset(turn.world);
    begin_phase(turn.party, PARTY_COUNTDOWN);
}

/* Whoever is seated during the countdown takes part. Later, a newcomer takes over from a bot. */
static void enter_players(struct turn turn) {
    uint8_t bots = turn.party->bots;
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        struct party_player *player = &turn.party->players[seat];
        player->entered = player->human || bots > 0;
        player->alive = player->entered;
        if (!player->human) {
            count_down(&bots);
        }
        arena_enable(turn.world, arena_ball(seat), player->entered);
    }
}

static void run_countdown(struct turn turn) {
    uint32_t counts_done = turn.party->clock / PARTY_COUNT_FRAMES;
    enter_players(turn);
    if (counts_done >= PARTY_COUNTS) {
        begin_phase(turn.party, PARTY_FIGHT);
        turn.party->fuse = FIRST_CRUMBLE;
        announce(turn, PARTY_STARTED, 0);
    } else if (turn.party->clock % PARTY_COUNT_FRAMES == 1) {
        announce(turn, PARTY_COUNTED, PARTY_COUNTS - counts_done);
    }
}

bool party_is_down_to_bots(const struct party *party) {
    bool human_is_out = false;
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        const struct party_player *player = &party->players[seat];
        if (player->human && player->alive) {
            return false;
        }
        human_is_out |= player->human;
    }
    return human_is_out;
}

bool party_is_crumbling(const struct party *party) {
    return party->phase == PARTY_FIGHT && party->fuse <= CRUMBLE_WARNING;
}

/* The deck crumbles to nothing, so every round ends. It hurries when people are only waiting. */
static void crumble(struct turn turn) {
    struct party *party = turn.party;
    if (party->fuse > CRUMBLE_WARNING && party_is_down_to_bots(party)) {
        party->fuse = CRUMBLE_WARNING;
    }
    if (party->rings > 0 && --party->fuse == 0) {
        announce(turn, PARTY_CRUMBLED, party->rings);
        party->fuse = CRUMBLE_PERIOD;
        party->rings--;
        arena_shrink(turn.world, party->rings);
    }
}

static void end_round(struct turn turn, rtk_seat winner) {
    turn.party->winner = (int8_t)winner;
    begin_phase(turn.party, PARTY_ROUND_OVER);
    if (winner == RTK_NO_SEAT) {
        announce(turn, PARTY_ROUND_DRAWN, 0);
        return;
    }
    announce_ball(turn, PARTY_ROUND_WON, winner);
    if (++turn.party->players[winner].score >= PARTY_WINNING_SCORE) {
        begin_phase(turn.party, PARTY_MATCH_OVER);
        announce_ball(turn, PARTY_MATCH_WON, winner);
    }
}

/* Someone who plays alone goes on until they fall. */
static void judge(struct turn turn) {
    int32_t entered = 0;
    int32_t alive = 0;
    rtk_seat survivor = RTK_NO_SEAT;
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        struct party_player *player = &turn.party->players[seat];
        if (player->alive && body_position(turn.world, arena_ball(seat)).y < FALLEN_BELOW) {
            player->alive = false;
            announce_ball(turn, PARTY_FELL, seat);
        }
        entered += player->entered;
        alive += player->alive;
        survivor = player->alive ? seat : survivor;
    }
    if (alive == 0 || (alive == 1 && entered > 1)) {
        end_round(turn, survivor);
    }
}

/* The callbacks */

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    struct turn turn = {world, state, frame};
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        struct party_player *player = &turn.party->players[seat];
        player->human = rtk_frame_input(frame, seat) != NULL;
        if (player->alive && turn.party->phase != PARTY_COUNTDOWN) {
            move_player(turn, seat);
        }
    }
}

static void after_step(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    struct turn turn = {world, state, frame};
    bool match_over = turn.party->phase == PARTY_MATCH_OVER;
    turn.party->clock++;
    arena_tidy(world);
    if (turn.party->phase == PARTY_COUNTDOWN) {
        run_countdown(turn);
    } else if (turn.party->phase == PARTY_FIGHT) {
        crumble(turn);
        judge(turn);
    } else if (turn.party->clock >= (match_over ? MATCH_OVER_FRAMES : ROUND_OVER_FRAMES)) {
        begin_round(turn, match_over);
        enter_players(turn);
    }
}

/* A remote player probably holds the stick still, and probably does not press again. */
static void predict(void *input, rtk_seat seat, void *user) {
    (void)seat;
    (void)user;
    struct input *guess = input;
    guess->jump = false;
    guess->dash = false;
}

rtk_game party_game(void) {
    rtk_game game = rtk_game_defaults();
    game.id = GAME_ID;
    game.tick = tick;
    game.after_step = after_step;
    game.predict = predict;
    game.state = &party_fields;
    game.input = &party_input_fields;
    game.seats = GAME_SEATS;
    return game;
}

rtk_status party_create(uint64_t seed, uint8_t bots, rtk_world **world, struct party *party) {
    *party = (struct party){.round = 1, .rings = ARENA_RINGS, .bots = bots, .winner = RTK_NO_SEAT};
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        party->players[seat].bot = bot_create(seed, seat);
    }
    return arena_create(seed, world);
}
