/* The inside of a timeline, and how ledgers, views, recorders and sync tests follow it. */
#ifndef RETICK_ROLLBACK_TIMELINE_H
#define RETICK_ROLLBACK_TIMELINE_H

#include <retick/timeline.h>

#include "engine/world/world.h"
#include "rollback/frames.h"
#include "rollback/input_log.h"
#include "rollback/pages.h"

/* Far beyond any match, and far from wrapping. */
#define MAX_FRAME (UINT64_C(1) << 62)

typedef enum timeline_event {
    TIMELINE_LEAVING,    /* it is about to go back to `settled` */
    TIMELINE_FORGETTING, /* it is about to drop the frames before `oldest` */
    TIMELINE_STEPPED,    /* a frame has taken the world to `reached` */
    TIMELINE_WENT_BACK,  /* to `reached` */
    TIMELINE_CONFIRMED,  /* one more frame: `confirmed` */
    TIMELINE_RESTORED,   /* it has started afresh at `confirmed`, in the same level */
    TIMELINE_REPLACED,   /* the same, in another */
    TIMELINE_JUMPED,     /* it is somewhere else in the match, with no way from there to here */
} timeline_event;

/* The first member of whatever follows a timeline. */
typedef struct observer {
    void (*notify)(struct observer *self, timeline_event event);

    /* Sees the events of frame `reached`, just run. False undoes the frame. May be null. */
    bool (*take_events)(struct observer *self);
    struct observer *next;
} observer;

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
};

struct rtk_frame {
    rtk_timeline *timeline;
    const frame_inputs *inputs;
    rtk_seats taken_before;
    bool out_of_memory;
};

void rtk_timeline_attach(rtk_timeline *timeline, observer *follower);
void rtk_timeline_detach(rtk_timeline *timeline, observer *follower);
void rtk_timeline_notify(rtk_timeline *timeline, timeline_event event);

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
