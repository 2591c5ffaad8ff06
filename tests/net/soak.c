/* A long match of four players on a lossy network, who keep leaving and joining. Nobody may ever
 * disagree with the host, and memory may not creep. RETICK_SOAK_FRAMES sets the length. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "net/wire/ticks.h"
#include "tests/net/rig.h"

enum {
    PLAYERS = 4,
    SHORT_FRAMES = 6000,
    FRAMES_BETWEEN_CHANGES = 300,
    PARTS = 10, /* of the match, each with a line in the report */
    KIB = 1024,
};

typedef struct totals {
    uint64_t joins, desyncs, rollbacks;
} totals;

static rig test;
static meter memory;
static totals gone; /* of the clients that have been replaced */

static uint64_t soak_frames(void) {
    const char *frames = getenv("RETICK_SOAK_FRAMES");
    return frames != NULL ? strtoull(frames, NULL, 10) : SHORT_FRAMES;
}

/* Zero where the system does not say. */
static uint64_t resident_kib(void) {
    static const char label[] = "VmRSS:";
    uint64_t kib = 0;
    char line[256];
    FILE *status = fopen("/proc/self/status", "r");
    while (status != NULL && fgets(line, sizeof line, status) != NULL) {
        if (strncmp(line, label, sizeof label - 1) == 0) {
            kib = strtoull(line + sizeof label - 1, NULL, 10);
        }
    }
    if (status != NULL) {
        fclose(status);
    }
    return kib;
}

static void add_guest(totals *sum, const guest *one) {
    sum->joins += one->events.count[RTK_NET_READY];
    sum->desyncs += guest_stats(one).desyncs;
    sum->rollbacks += rtk_timeline_get_stats(rtk_client_timeline(one->client)).rollbacks;
}

static totals totals_so_far(void) {
    totals sum = gone;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        add_guest(&sum, &test.guests[i]);
    }
    return sum;
}

/* The first player stays for the whole match. The others take turns to leave, or to lose their
 * connection and come back with their ticket. */
static void change_a_player(uint64_t turn) {
    guest *one = &test.guests[1 + turn % (PLAYERS - 1)];
    ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_PLAYING);
    if (turn % 2 == 0) {
        test.client_def.ticket = (rtk_ticket){{0}};
        rtk_client_leave(one->client);
    } else {
        test.client_def.ticket = guest_info(one).ticket;
        rig_unplug(&test, one);
    }
    assert_ok(rtk_client_send_command(test.guests[0].client, 0, &turn, 1));
    rig_run(&test, 1);
    add_guest(&gone, one);
    rig_rejoin(&test, one);
}

static void play_to(uint64_t last) {
    while (rig_frame(&test) + FRAMES_BETWEEN_CHANGES <= last) {
        uint64_t turn = rig_frame(&test) / FRAMES_BETWEEN_CHANGES;
        change_a_player(turn);
        rig_run_to(&test, (turn + 1) * FRAMES_BETWEEN_CHANGES);
    }
    rig_run_to(&test, later(last, rig_frame(&test)));
}

/* Returns the most memory that was held. */
static size_t play_part(uint64_t last) {
    memory.peak_bytes = memory.bytes;
    play_to(last);
    totals sum = totals_so_far();
    printf("%9" PRIu64 " %7" PRIu64 " %10" PRIu64 " %8" PRIu64 " %9zu %13" PRIu64 "\n",
           rig_frame(&test), sum.joins, sum.rollbacks, sum.desyncs, memory.peak_bytes / KIB,
           resident_kib());
    fflush(stdout);
    ck_assert_uint_eq(sum.desyncs, 0);
    return memory.peak_bytes;
}

START_TEST(a_long_match_has_no_desync_and_flat_memory) {
    rig_init_metered(&test, PLAYERS, rough, &memory);
    test.client_def.read_input = yard_script_with_shots;
    rig_start(&test);
    puts("    frame   joins  rollbacks  desyncs  peak KiB  resident KiB");
    uint64_t peaks[2] = {0, 0}; /* of each half */
    for (uint64_t part = 0; part < PARTS; part++) {
        uint64_t *peak = &peaks[2 * part / PARTS];
        *peak = later(*peak, play_part(soak_frames() * (part + 1) / PARTS));
    }
    rig_finish(&test);
    /* Buffers grow to the worst moment so far, so a small rise is no leak. */
    ck_assert_uint_le(peaks[1], peaks[0] + peaks[0] / 10);
    ck_assert_uint_eq(test.events.count[RTK_NET_DESYNC], 0);
    ck_assert_uint_ge(totals_so_far().joins, soak_frames() / FRAMES_BETWEEN_CHANGES / 2);
    ck_assert_uint_gt(rig_peer(&test, &test.guests[0]).stats.loss, 0);
    rig_destroy(&test);
    ck_assert_uint_eq(memory.bytes, 0);
}
END_TEST

void add_tests(TCase *tests) {
    if (getenv("RETICK_SOAK_FRAMES") != NULL) {
        tcase_set_timeout(tests, 0);
    }
    tcase_add_test(tests, a_long_match_has_no_desync_and_flat_memory);
}
