/* Transport events on their way, released in order of arrival time. */
#ifndef RETICK_NET_DELAY_LINE_H
#define RETICK_NET_DELAY_LINE_H

#include <retick/transport.h>

#include "engine/base/memory.h"

typedef struct delayed_event {
    rtk_transport_event event;
    uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT];
} delayed_event;

typedef struct arrival {
    uint64_t due_us;
    uint64_t order; /* of sending, which breaks ties */
    uint32_t slot;  /* in `slots` */
} arrival;

/* All zero is an empty one. */
typedef struct delay_line {
    ARRAY(delayed_event) slots;
    /* One for each slot: a binary heap of the first `waiting`, then the free ones. */
    ARRAY(arrival) arrivals;
    uint32_t waiting;
    uint64_t pushed;
} delay_line;

/* Copies the event and its data. RTK_LIMIT_REACHED if nobody has emptied the line for too long. */
rtk_status rtk_delay_line_push(delay_line *line, const rtk_allocator *allocator, uint64_t due_us,
                               const rtk_transport_event *event);

/* Makes room for one more event. False if memory runs out. */
bool rtk_delay_line_reserve(delay_line *line, const rtk_allocator *allocator);

/* Moves the earliest event that is due into `out`. */
bool rtk_delay_line_pop(delay_line *line, uint64_t now_us, delayed_event *out);

/* Whether the news that a connection has closed is on its way. */
bool rtk_delay_line_holds_close(const delay_line *line, rtk_connection connection);

/* Drops the events of a connection that are due after that time. */
void rtk_delay_line_drop_after(delay_line *line, rtk_connection connection, uint64_t last_us);

void rtk_delay_line_free(delay_line *line, const rtk_allocator *allocator);

#endif
