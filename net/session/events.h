/* The events that a host or a client has for the game. */
#ifndef RETICK_NET_EVENTS_H
#define RETICK_NET_EVENTS_H

#include <retick/session.h>

#include "engine/base/memory.h"

/* All zero is an empty one. */
typedef struct event_queue {
    ARRAY(rtk_net_event) events;
    ARRAY(uint8_t) bytes; /* of the events that have any, in their order */
    uint32_t shown;       /* events that the game has had the chance to read */
    bool lost;            /* one did not fit in memory */
} event_queue;

/* Copies the event's bytes. */
void rtk_events_add(event_queue *queue, const rtk_allocator *allocator, rtk_net_event event);

/* At the start of an update: drops what the last one showed, and keeps what came since. */
void rtk_events_begin(event_queue *queue);

/* At its end. RTK_NO_MEMORY if an event was lost. */
rtk_status rtk_events_end(event_queue *queue);

void rtk_events_free(event_queue *queue, const rtk_allocator *allocator);

#endif
