#include "net/session/events.h"

#include <string.h>

static void point_at_bytes(event_queue *queue) {
    size_t offset = 0;
    for (uint32_t i = 0; i < queue->events.count; i++) {
        rtk_net_event *event = &queue->events.items[i];
        event->bytes = event->size > 0 ? queue->bytes.items + offset : NULL;
        offset += event->size;
    }
}

static bool reserve_bytes(event_queue *queue, const rtk_allocator *allocator, uint32_t more) {
    uint32_t capacity = queue->bytes.capacity;
    bool reserved = array_reserve(allocator, &queue->bytes, (size_t)queue->bytes.count + more);
    if (queue->bytes.capacity != capacity) {
        point_at_bytes(queue);
    }
    return reserved;
}

void rtk_events_add(event_queue *queue, const rtk_allocator *allocator, rtk_net_event event) {
    if (!reserve_bytes(queue, allocator, event.size) ||
        !array_reserve(allocator, &queue->events, (size_t)queue->events.count + 1)) {
        queue->lost = true;
        return;
    }
    if (event.size > 0) {
        event.bytes = memcpy(queue->bytes.items + queue->bytes.count, event.bytes, event.size);
        queue->bytes.count += event.size;
    }
    array_append(&queue->events, event);
}

void rtk_events_begin(event_queue *queue) {
    if (queue->shown == 0) {
        return;
    }
    uint32_t shown_bytes = 0;
    for (uint32_t i = 0; i < queue->shown; i++) {
        shown_bytes += queue->events.items[i].size;
    }
    if (shown_bytes > 0) {
        queue->bytes.count -= shown_bytes;
        memmove(queue->bytes.items, queue->bytes.items + shown_bytes, queue->bytes.count);
    }
    queue->events.count -= queue->shown;
    memmove(queue->events.items, queue->events.items + queue->shown,
            queue->events.count * sizeof *queue->events.items);
    queue->shown = 0;
    point_at_bytes(queue);
}

rtk_status rtk_events_end(event_queue *queue) {
    bool lost = queue->lost;
    queue->lost = false;
    queue->shown = queue->events.count;
    return lost ? RTK_NO_MEMORY : RTK_OK;
}

void rtk_events_free(event_queue *queue, const rtk_allocator *allocator) {
    rtk_release(allocator, queue->events.items);
    rtk_release(allocator, queue->bytes.items);
}
