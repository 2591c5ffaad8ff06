/* Rollback without a network. Two players push balls at each other, and the second one's inputs
 * arrive late. The match ends on the same bits as one in which nothing was late. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <retick/fixed.h>
#include <retick/rollback.h>

enum {
    LOCAL = 0,
    REMOTE = 1,
    FEINT_FRAMES = 32,
    CHARGE_FRAME = 90,
    FRAMES = 140,
    LAG = 8,
    FRAME_US = 16667,
    FORCE = 30, /* newtons */
};

typedef struct stick {
    int8_t x; /* -1, 0 or 1 */
} stick;

typedef struct match {
    rtk_id balls[2];
    uint32_t hits;
} match;

static const rtk_field stick_members[] = {RTK_FIELD(stick, x, RTK_FIELD_I8)};
static const rtk_fields stick_fields = RTK_FIELDS(stick, stick_members);

static const rtk_field match_members[] = {
    RTK_ARRAY_FIELD(match, balls, RTK_FIELD_ID),
    RTK_FIELD(match, hits, RTK_FIELD_U32),
};
static const rtk_fields match_fields = RTK_FIELDS(match, match_members);

static void check(rtk_status status) {
    if (status != RTK_OK) {
        fprintf(stderr, "%s\n", rtk_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* The rules. They run again whenever a guess turns out wrong. */

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    const match *game = state;
    for (rtk_seat seat = LOCAL; seat <= REMOTE; seat++) {
        const stick *input = rtk_frame_input(frame, seat);
        if (input != NULL) {
            rtk_wide3 force = {RTK_WIDE_INT(FORCE) * input->x, 0, 0};
            rtk_body_add_force(world, game->balls[seat], force);
        }
    }
}

static void count_hits(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)frame;
    (void)user;
    match *game = state;
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        game->hits += events[i].kind == RTK_EVENT_HIT ? 1 : 0;
    }
}

static rtk_world *make_world(match *game) {
    rtk_world_def def = rtk_world_defaults();
    def.settings.gravity = rtk_vec3_make(0, 0, 0);
    rtk_world *world = NULL;
    check(rtk_world_create(&def, &world));
    for (rtk_seat seat = LOCAL; seat <= REMOTE; seat++) {
        rtk_body_def ball = rtk_body_defaults();
        ball.pose.position.x = seat == LOCAL ? RTK_INT(-2) : RTK_INT(2);
        ball.properties.linear_damping = RTK_INT(4);
        rtk_shape_def sphere = rtk_sphere(RTK_HALF);
        sphere.restitution = RTK_HALF;
        check(rtk_body_create(world, &ball, &sphere, 1, &game->balls[seat]));
    }
    return world;
}

static rtk_timeline *make_timeline(match *game) {
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game.tick = tick;
    def.game.after_step = count_hits;
    def.game.state = &match_fields;
    def.game.input = &stick_fields;
    def.game.seats = 2;
    def.world = make_world(game);
    def.state = game;
    rtk_timeline *timeline = NULL;
    check(rtk_timeline_create(&def, &timeline));
    return timeline;
}

/* The remote player feints, turning back at the last moment. Then the local one charges. */
static stick stick_at(uint64_t frame, rtk_seat seat) {
    if (seat == LOCAL) {
        return (stick){frame >= CHARGE_FRAME ? 1 : 0};
    }
    if (frame < FEINT_FRAMES) {
        return (stick){-1};
    }
    return (stick){frame < FEINT_FRAMES + FEINT_FRAMES ? 1 : 0};
}

/* What a game would play sounds for, and where it would draw. */
static void present(rtk_ledger *ledger, rtk_view *view, uint64_t frame, rtk_id ball) {
    static const char *const verdicts[] = {"predicted", "confirmed", "cancelled"};
    const rtk_notice *notices = NULL;
    uint32_t count = 0;
    check(rtk_ledger_update(ledger, &notices, &count));
    check(rtk_view_update(view, RTK_ONE, frame * FRAME_US));
    for (uint32_t i = 0; i < count; i++) {
        printf("frame %3" PRIu64 ": hit %" PRIu64 " %s, with the remote ball drawn at x = %s\n",
               frame, notices[i].serial, verdicts[notices[i].verdict],
               rtk_decimal_print(rtk_view_pose(view, ball).position.x, RTK_FIX16_BITS).text);
    }
}

static void run_frame(rtk_timeline *timeline, uint64_t frame, uint64_t lag) {
    if (frame < FRAMES) {
        stick local = stick_at(frame, LOCAL);
        check(rtk_timeline_submit(timeline, LOCAL, &local, NULL));
        check(rtk_timeline_advance(timeline));
    }
    if (frame >= lag) {
        stick remote = stick_at(frame - lag, REMOTE);
        check(rtk_timeline_set_input(timeline, frame - lag, REMOTE, &remote));
        check(rtk_timeline_resimulate(timeline, UINT32_MAX, NULL));
        check(rtk_timeline_confirm(timeline, frame - lag + 1));
    }
}

static uint64_t play(uint64_t lag) {
    match game = {0};
    rtk_timeline *timeline = make_timeline(&game);
    rtk_ledger_def only_hits = rtk_ledger_defaults();
    only_hits.physics_kinds = 1U << RTK_EVENT_HIT;
    rtk_ledger *ledger = NULL;
    rtk_view *view = NULL;
    check(rtk_ledger_create(timeline, &only_hits, &ledger));
    check(rtk_view_create(timeline, NULL, &view));

    for (uint64_t frame = 0; frame < FRAMES + lag; frame++) {
        run_frame(timeline, frame, lag);
        present(ledger, view, frame, game.balls[REMOTE]);
    }
    uint64_t hash = 0;
    check(rtk_timeline_hash(timeline, FRAMES, &hash));
    printf("%" PRIu64 " frames late: %" PRIu32 " hits, hash %016" PRIx64 "\n\n", lag, game.hits,
           hash);

    rtk_world *world = rtk_timeline_world(timeline);
    rtk_view_destroy(view);
    rtk_ledger_destroy(ledger);
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(world);
    return hash;
}

int main(void) {
    uint64_t prompt = play(0);
    return play(LAG) == prompt ? EXIT_SUCCESS : EXIT_FAILURE;
}
