/* How ledgers, views, recorders, sync tests and state mode follow a timeline. */
#ifndef RETICK_ROLLBACK_OBSERVER_H
#define RETICK_ROLLBACK_OBSERVER_H

#include <retick/ledger.h>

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

/* The first member of whatever follows a timeline. Any of the callbacks may be null. */
typedef struct observer {
    void (*notify)(struct observer *self, timeline_event event);

    /* May remove some of the step's events before the game's `after_step` reads them. */
    void (*filter_events)(struct observer *self);

    /* Sees the events of frame `reached`, just run. False undoes the frame. */
    bool (*take_events)(struct observer *self);

    /* Gets what rtk_timeline_confirm_event() is given. False if memory runs out. */
    bool (*take_confirmed_event)(struct observer *self, const rtk_notice *event);
    struct observer *next;
} observer;

/* Physics events and the game's are confirmed apart, so that neither waits for the other. */
typedef enum event_source {
    PHYSICS_EVENTS,
    GAME_EVENTS,
    EVENT_SOURCES
} event_source;

static inline event_source source_of(const rtk_notice *event) {
    return event->from_game ? GAME_EVENTS : PHYSICS_EVENTS;
}

void rtk_timeline_attach(rtk_timeline *timeline, observer *follower);
void rtk_timeline_detach(rtk_timeline *timeline, observer *follower);
void rtk_timeline_notify(rtk_timeline *timeline, timeline_event event);

/* The game's events of the frame that runs, or that ran last. */
const rtk_game_event *rtk_timeline_emitted(const rtk_timeline *timeline, uint32_t *count);

/* A timeline that holds only part of the world cannot know what happened, even in a confirmed
 * frame. After this call its own events are only predictions, and the next two settle them. */
void rtk_timeline_defer_to_host(rtk_timeline *timeline);

/* The event did happen. Those of one source must come in the order of their frames. False if memory
 * runs out. */
bool rtk_timeline_confirm_event(rtk_timeline *timeline, const rtk_notice *event);

/* No more events from before `frame` will come from that source. */
void rtk_timeline_close_events(rtk_timeline *timeline, event_source source, uint64_t frame);

#endif
