/* The events that a host or a client has for the game. The game reads one list while new events go
 * into another, so it may make calls that raise events as it reads. */
#ifndef RETICK_NET_EVENTS_H
#define RETICK_NET_EVENTS_H

#include <retick/session.h>

#include "engine/base/memory.h"

typedef struct event_list {
    ARRAY(rtk_net_event) events;
    ARRAY(uint8_t) bytes; /* of the events that have any, in their order */
} event_list;

/* All zero is an empty one. */
typedef struct event_queue {
    event_list shown, coming;
    bool lost; /* one did not fit in memory */
} event_queue;

/* Copies the event's bytes. */
void rtk_events_add(event_queue *queue, const rtk_allocator *allocator, rtk_net_event event);

/* At the end of an update: shows what has come since the last. RTK_NO_MEMORY if any was lost. */
rtk_status rtk_events_show(event_queue *queue);

void rtk_events_free(event_queue *queue, const rtk_allocator *allocator);

#endif
