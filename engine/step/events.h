/* The events of a pass, on their way to being the frame's. */
#ifndef RETICK_ENGINE_STEP_EVENTS_H
#define RETICK_ENGINE_STEP_EVENTS_H

#include "engine/world/world.h"

/* An event without its tags. */
typedef struct pass_event {
    rtk_id a;
    rtk_id b;
    rtk_wide impulse;
    union {
        struct {
            rtk_vec3 point;
            rtk_vec3 normal;
        };
        struct { /* of RTK_EVENT_JOINT_BROKE */
            rtk_id joint;
            uint64_t joint_tag;
        };
    };
    fix16_t speed;
    uint32_t part_a;
    uint32_t part_b;
    uint8_t shape_a;
    uint8_t shape_b;
    uint8_t kind;
} pass_event;

typedef struct reported_event {
    pass_event event;
    uint32_t member; /* that caused it */
} reported_event;

/* As history keeps it, for a pass that reuses the island. */
typedef struct journalled_event {
    pass_event event;
    uint32_t change; /* of the body that caused it: its position within the pass */
} journalled_event;

typedef ARRAY(journalled_event) journalled_events;

typedef struct worker_reports {
    ARRAY(reported_event) events;
    uint8_t apart[CACHE_LINE];
} worker_reports;

/* What the stages report, by worker. */
typedef ARRAY(worker_reports) event_reports;

/* Where one member's events go. */
typedef struct reporter {
    const rtk_allocator *allocator;
    worker_reports *reports;
    uint32_t member;
} reporter;

static inline reporter reporter_for(const rtk_world *world, const event_reports *reports,
                                    uint32_t worker, uint32_t member) {
    return (reporter){allocator_of(world), &reports->items[worker], member};
}

/* False if memory runs out. */
bool rtk_report(const reporter *to, const pass_event *event);

/* Adds a pass's event to the frame's; `order` tells apart those of different passes. */
bool rtk_emit_pass_event(rtk_world *world, const pass_event *event, uint32_t order);

/* Gives the frame's events their tags and their order. */
void rtk_publish_events(rtk_world *world);

#endif
