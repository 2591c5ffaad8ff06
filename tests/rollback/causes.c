/* Replays that differ in what was done, rather than in what came of it. */
#include <stdlib.h>
#include <string.h>

#include "tests/rollback/rink.h"

enum {
    ODD_FRAME = 10,
    FRAMES = 20,
};

typedef enum deed {
    NOTHING,
    COMMAND,
    ABSENCE,
} deed;

static blob replay_with(deed odd) {
    static rink game;
    rink_open(&game, NULL);
    rtk_recorder *recorder = NULL;
    assert_ok(rtk_recorder_create(game.timeline, NULL, &recorder));
    rink_play(&game, ODD_FRAME);
    rink_set_script(&game, ODD_FRAME);
    if (odd == COMMAND) {
        assert_ok(rtk_timeline_add_command(game.timeline, ODD_FRAME, 1, "x", 1));
    } else if (odd == ABSENCE) {
        assert_ok(rtk_timeline_set_input(game.timeline, ODD_FRAME, 1, NULL));
    }
    rink_advance(&game, 1);
    rink_confirm_all(&game);
    rink_play(&game, FRAMES - ODD_FRAME - 1);
    blob replay = finish_recording(recorder);
    rink_close(&game);
    return replay;
}

START_TEST(a_command_or_an_empty_seat_is_named_as_the_cause) {
    blob usual = replay_with(NOTHING);
    blob odd = replay_with((deed)_i);
    rtk_compare_def def = rtk_compare_defaults();
    def.a = usual.bytes;
    def.a_size = usual.size;
    def.b = odd.bytes;
    def.b_size = odd.size;
    rtk_mismatch found;
    assert_ok(rtk_compare(&def, &found, NULL));
    const char *cause = _i == COMMAND ? "frame 10: commands" : "frame 10: seats";
    ck_assert(found.found);
    ck_assert_msg(strstr(found.message, cause) != NULL, "%s", found.message);
    free(usual.bytes);
    free(odd.bytes);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_command_or_an_empty_seat_is_named_as_the_cause, COMMAND,
                        ABSENCE + 1);
}
