/* The inside of a timeline. */
#ifndef RETICK_ROLLBACK_TIMELINE_H
#define RETICK_ROLLBACK_TIMELINE_H

#include <retick/timeline.h>

#include "engine/world/world.h"
#include "rollback/frames.h"
#include "rollback/input_log.h"
#include "rollback/observer.h"
#include "rollback/pages.h"

/* Far beyond any match, and far from wrapping. */
#define MAX_FRAME (UINT64_C(1) << 62)

typedef struct local_seat {
    uint64_t next; /* the first frame that is not submitted */
    uint32_t delay;
} local_seat;

struct rtk_timeline {
    rtk_timeline_def def;
    rtk_allocator allocator;
    rtk_timeline_frames frames;
    uint64_t reached; /* where the world is: at `present`, unless a resimulation is unfinished */
    uint64_t origin;  /* added to the world's frame number, gives the timeline's */
    page_history pages;
    input_log inputs;
    local_seat local[RTK_MAX_SEATS];
    ARRAY(rtk_game_event) emitted; /* by the frame that runs */
    observer *observers;
    rtk_timeline_stats stats;
    uint64_t visited;
    uint32_t visits; /* nested, to that frame */
    bool running;
    bool finished; /* by rtk_timeline_finish(), until another frame runs */

    bool host_confirms_events;
    uint64_t events_closed[EVENT_SOURCES]; /* the host has given all from before these frames */
};

struct rtk_frame {
    rtk_timeline *timeline;
    const frame_inputs *inputs;
    rtk_seats taken_before;
    bool out_of_memory;
};

/* Takes the world and the state as they are for those of `frame`, and drops their history. */
rtk_status rtk_timeline_start_at(rtk_timeline *timeline, uint64_t frame);

/* The game's part of rtk_timeline_hash(). */
uint64_t rtk_timeline_state_hash(const rtk_timeline *timeline);

static inline bool is_restart(timeline_event event) {
    return event == TIMELINE_RESTORED || event == TIMELINE_REPLACED || event == TIMELINE_JUMPED;
}

static inline bool is_busy(const rtk_timeline *timeline) {
    return timeline->running || timeline->visits > 0;
}

/* The world is at the present, and no correction is waiting. */
static inline bool is_settled(const rtk_timeline *timeline) {
    return timeline->frames.settled == timeline->frames.present;
}

static inline uint64_t world_frame(const rtk_timeline *timeline, uint64_t frame) {
    return frame - timeline->origin;
}

static inline size_t state_size(const rtk_game *game) {
    return game->state != NULL ? game->state->size : 0;
}

#endif
