/* What a timeline and its followers allocate, and what they do when they cannot. */
#include <stdlib.h>

#include "rink.h"

enum {
    FRAMES = 40,
    LAG = 4,
};

/* Only one allocation fails, so a second try must work. */
#define must_at_last(call)                                                                         \
    do {                                                                                           \
        rtk_status first_try = (call);                                                             \
        must(first_try == RTK_NO_MEMORY ? (call) : first_try);                                     \
    } while (0)

typedef struct followers {
    rtk_ledger *ledger;
    rtk_view *view;
    rtk_recorder *recorder;
    rtk_sync_test *sync_test;
    uint32_t confirmed_events;
} followers;

static rink game;

static void attach(followers *all, const rtk_recorder_def *recording) {
    *all = (followers){0};
    must_at_last(rtk_ledger_create(game.timeline, NULL, &all->ledger));
    must_at_last(rtk_view_create(game.timeline, NULL, &all->view));
    must_at_last(rtk_recorder_create(game.timeline, recording, &all->recorder));
}

static void detach(followers *all) {
    rtk_sync_test_destroy(all->sync_test);
    rtk_recorder_destroy(all->recorder);
    rtk_view_destroy(all->view);
    rtk_ledger_destroy(all->ledger);
}

static void present(followers *all) {
    const rtk_notice *notices = NULL;
    uint32_t count = 0;
    must_at_last(rtk_ledger_update(all->ledger, &notices, &count));
    for (uint32_t i = 0; i < count; i++) {
        all->confirmed_events += notices[i].verdict == RTK_VERDICT_CONFIRMED ? 1 : 0;
    }
    must_at_last(rtk_view_update(all->view, RTK_ONE, rink_frames(&game).present * 1000000));
}

static bool discard(const void *bytes, size_t size, void *user) {
    (void)user;
    (void)bytes;
    (void)size;
    return true;
}

/* The balls go to and fro, and each turn is a misprediction. */
static void play_steadily(followers *all, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        rink_advance(&game, 1);
        uint64_t late = rink_frames(&game).present - LAG;
        for (rtk_seat seat = 0; seat < RINK_SEATS; seat++) {
            rink_set(&game, late, seat, (rink_input){.speed = late % 8 < 4 ? 3 : -3, .honk = true});
        }
        must(rtk_timeline_add_command(game.timeline, late, 0, "\1", 1));
        rink_settle(&game);
        must(rtk_timeline_confirm(game.timeline, late + 1));
        present(all);
    }
}

START_TEST(a_steady_match_allocates_nothing) {
    rtk_recorder_def recording = rtk_recorder_defaults();
    recording.write = discard;
    recording.keyframe_interval = 0;
    recording.digests = true;
    followers all;
    rink_open(&game, NULL);
    attach(&all, &recording);
    rink_advance(&game, LAG);
    play_steadily(&all, 300);
    uint64_t calls = game.memory.calls;
    uint64_t rollbacks = rtk_timeline_get_stats(game.timeline).rollbacks;
    play_steadily(&all, 1000);
    ck_assert_uint_eq(game.memory.calls, calls);
    ck_assert_uint_eq(rtk_timeline_get_stats(game.timeline).rollbacks, rollbacks + 1000);
    assert_ok(rtk_recorder_status(all.recorder));
    detach(&all);
    rink_close(&game);
}
END_TEST

static void play_through_a_failure(followers *all) {
    for (uint64_t frame = 0; frame < FRAMES + LAG; frame++) {
        if (frame < FRAMES) {
            must_at_last(rtk_timeline_advance(game.timeline));
        }
        if (frame >= LAG) {
            rink_set_script(&game, frame - LAG);
            must_at_last(rtk_timeline_resimulate(game.timeline, UINT32_MAX, NULL));
            must(rtk_timeline_confirm(game.timeline, frame - LAG + 1));
        }
        present(all);
    }
}

/* Returns how many events were confirmed. */
static uint32_t play_match(uint64_t failing_call, uint64_t hash) {
    rink_build(&game);
    game.memory.calls = 0;
    game.memory.fail_at = failing_call;
    rtk_timeline_def def = rink_defaults();
    def.world = game.world;
    def.state = &game.state;
    must_at_last(rtk_timeline_create(&def, &game.timeline));
    rtk_recorder_def recording = rtk_recorder_defaults();
    recording.digests = true;
    followers all;
    attach(&all, &recording);
    must_at_last(rtk_sync_test_create(game.timeline, NULL, &all.sync_test));
    play_through_a_failure(&all);

    rtk_pose pose;
    rtk_pose drawn = rtk_view_pose(all.view, game.state.balls[0]);
    must(rtk_body_get_pose(game.world, game.state.balls[0], &pose));
    ck_assert(rink_hash(&game) == hash && drawn.position.x == pose.position.x);
    ck_assert_int_ne(rtk_sync_test_result(all.sync_test, NULL), RTK_DESYNC);
    must_at_last(rtk_timeline_replace(game.timeline, game.world, &game.state));
    detach(&all);
    rink_close(&game);
    return all.confirmed_events;
}

START_TEST(a_match_survives_the_failure_of_any_allocation) {
    uint64_t hash = rink_script_hash(FRAMES);
    uint32_t events = play_match(0, hash);
    uint64_t calls = game.memory.calls;
    ck_assert(calls > 50 && events > 20);
    for (uint64_t call = 1; call <= calls; call++) {
        ck_assert_uint_eq(play_match(call, hash), events);
    }
}
END_TEST

static blob record(uint8_t crate) {
    rtk_recorder_def def = rtk_recorder_defaults();
    def.keyframe_interval = 16;
    rtk_recorder *recorder = NULL;
    rink_open(&game, NULL);
    assert_ok(rtk_recorder_create(game.timeline, &def, &recorder));
    assert_ok(rtk_timeline_add_command(game.timeline, 3, 0, "\1", 1));
    rink_set(&game, 0, 0, (rink_input){.crate = crate});
    rink_advance(&game, 1);
    rink_play(&game, FRAMES - 1);
    blob bytes = finish_recording(recorder);
    rink_close(&game);
    return bytes;
}

static void read_through_a_failure(blob a, blob b, counting_memory *memory) {
    rtk_game rules = rink_game();
    rtk_replay_def def = rtk_replay_defaults();
    def.data = a.bytes;
    def.size = a.size;
    def.game = &rules;
    def.world.allocator = counting_allocator(memory);
    rtk_replay *replay = NULL;
    must_at_last(rtk_replay_create(&def, &replay, NULL));
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        must_at_last(rtk_replay_step(replay, NULL));
    }
    must_at_last(rtk_replay_seek(replay, 20, NULL));
    ck_assert_uint_eq(rtk_replay_get_progress(replay).frame, 20);
    rtk_replay_destroy(replay);

    rtk_compare_def both = {a.bytes, a.size, b.bytes, b.size, &rules, def.world.allocator, {0}};
    rtk_mismatch found;
    must_at_last(rtk_compare(&both, &found, NULL));
    ck_assert_str_eq(found.field.path, "body.tag");
    ck_assert_int_eq(memory->live, 0);
}

START_TEST(reading_survives_the_failure_of_any_allocation) {
    blob a = record(1);
    blob b = record(2);
    counting_memory counted = {0};
    read_through_a_failure(a, b, &counted);
    for (uint64_t call = 1; call <= counted.calls; call++) {
        read_through_a_failure(a, b, &(counting_memory){.fail_at = call});
    }
    free(a.bytes);
    free(b.bytes);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_steady_match_allocates_nothing);
    tcase_add_test(tests, a_match_survives_the_failure_of_any_allocation);
    tcase_add_test(tests, reading_survives_the_failure_of_any_allocation);
}
