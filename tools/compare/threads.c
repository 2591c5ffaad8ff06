/* What a second thread gains. Two worlds take turns, timed by the clock on the wall. */
#include <math.h>
#include <stdlib.h>

#include "tools/cli/clock.h"
#include "tools/compare/measures.h"

enum {
    FRAMES_PER_TURN = 10,
    ENTRANTS = 2 /* entrant n has n + 1 threads */
};

typedef struct turn_times {
    double ns[ENTRANTS];
} turn_times;

/* Every round does the same work, so each turn counts with its best time. */
static void time_round(const heat *played, turn_times *best, size_t turns, bool first) {
    stage_options options[ENTRANTS];
    course courses[ENTRANTS];
    contender runners[ENTRANTS];
    for (uint32_t i = 0; i < ENTRANTS; i++) {
        options[i] = *played->course.options;
        options[i].threads = i + 1;
        courses[i] = played->course;
        courses[i].options = &options[i];
        contender_open(&courses[i], NULL, &runners[i]);
        contender_play(&runners[i], played->from);
    }
    for (turn_times *turn = best; turn < best + turns; turn++) {
        for (uint32_t i = 0; i < ENTRANTS; i++) {
            uint64_t began = clock_ns();
            contender_play(&runners[i], FRAMES_PER_TURN);
            double spent = (double)(clock_ns() - began);
            turn->ns[i] = first ? spent : fmin(turn->ns[i], spent);
        }
    }
    for (uint32_t i = 0; i < ENTRANTS; i++) {
        contender_close(&runners[i]);
    }
}

void measure_threads(const contest *rules, heat *played) {
    size_t turns = (size_t)((played->to - played->from + FRAMES_PER_TURN - 1) / FRAMES_PER_TURN);
    turn_times *best = cli_allocate(turns, sizeof *best);
    for (uint32_t round = 0; round < rules->rounds; round++) {
        time_round(played, best, turns, round == 0);
    }
    static const char *const names[ENTRANTS] = {"one_thread_us", "two_threads_us"};
    for (uint32_t i = 0; i < ENTRANTS; i++) {
        row step = row_start(names[i], played);
        step.figures[0] = 0;
        for (size_t turn = 0; turn < turns; turn++) {
            step.figures[0] += best[turn].ns[i] / 1e3 / (double)(turns * FRAMES_PER_TURN);
        }
        row_print(rules, &step);
    }
    free(best);
}
