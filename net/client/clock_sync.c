#include "net/client/clock_sync.h"

#include "net/wire/link.h"

enum {
    SAMPLES_TO_START = 4,
    SLEW_DIVISOR = 25, /* a tick is stretched or shrunk by at most 4% */
    SMOOTHING = 8,
    TOLERATED_LATE = 3000, /* parts per million */
    MAX_REPEATS = 8,

    /* In frames, at BASE_HZ */
    MAX_JITTER = 8,
    MAX_INTERVAL = 4,
    MAX_SLEWED_ERROR = 6, /* a larger one is jumped */
};

#define LEAST_MARGIN (TICK / 8)

static void insertion_sort(ticks *sorted, const ticks *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i;
        for (; at > 0 && sorted[at - 1] > values[i]; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = values[i];
    }
}

void rtk_clock_sync_observe(clock_sync *clock, ticks sent_local, ticks arrived_on_host) {
    clock->offsets[clock->samples++ % SYNC_SAMPLES] = arrived_on_host - sent_local;
    uint32_t count = (uint32_t)earlier(clock->samples, SYNC_SAMPLES);
    ticks sorted[SYNC_SAMPLES] = {0};
    insertion_sort(sorted, clock->offsets, count);
    clock->offset = sorted[count / 2];
    clock->jitter = clamp_ticks(sorted[count - 1 - count / 16] - clock->offset, 0,
                                ticks_at(clock->hz, MAX_JITTER));
}

void rtk_clock_sync_restart(clock_sync *clock, ticks limit) {
    clock->samples = 0;
    clock->restarted = true;
    clock->position = clock->position < limit ? clock->position : limit;
}

/* Each `period` of margin lets one more packet carry an input in time. */
static ticks ticks_to_cover(uint32_t loss, ticks period) {
    ticks cover = 0;
    int64_t late = loss;
    for (uint32_t i = 0; i < MAX_REPEATS && late > TOLERATED_LATE; i++) {
        int64_t still_late = late * loss / ALL_LOST;
        bool last = still_late < TOLERATED_LATE;
        cover += last ? period * (late - TOLERATED_LATE) / (late - still_late) : period;
        late = still_late;
    }
    return cover;
}

ticks rtk_clock_sync_margin(const clock_sync *clock, uint32_t loss) {
    ticks period = clock->interval > TICK ? clock->interval : TICK;
    /* An input waits for the next update before it leaves. */
    return LEAST_MARGIN + clock->interval + clock->jitter + ticks_to_cover(loss, period);
}

ticks rtk_clock_sync_slew(ticks value, ticks target, ticks elapsed) {
    ticks most = elapsed / SLEW_DIVISOR;
    return clamp_ticks(target, value - most, value + most);
}

bool rtk_clock_sync_is_near(const clock_sync *clock, ticks value, ticks target) {
    ticks most = ticks_at(clock->hz, MAX_SLEWED_ERROR);
    return target - value <= most && value - target <= most;
}

void rtk_clock_sync_advance(clock_sync *clock, ticks local, ticks lead) {
    ticks elapsed = local - clock->local;
    clock->local = local;
    clock->interval +=
        (clamp_ticks(elapsed, 0, ticks_at(clock->hz, MAX_INTERVAL)) - clock->interval) / SMOOTHING;
    if (clock->samples < SAMPLES_TO_START) {
        clock->position += clock->running ? elapsed : 0;
        return;
    }
    ticks target = local + clock->offset + lead;
    ticks drifted = clock->position + elapsed;
    /* After a stall a jump forward does not show, and to creep there would make inputs late. */
    bool near =
        rtk_clock_sync_is_near(clock, drifted, target) && !(clock->restarted && target > drifted);
    clock->restarted = false;
    clock->position =
        clock->running && near ? rtk_clock_sync_slew(drifted, target, elapsed) : target;
    clock->running = true;
}
