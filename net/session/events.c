#include "net/session/events.h"

#include <string.h>

void rtk_events_add(event_queue *queue, const rtk_allocator *allocator, rtk_net_event event) {
    event_list *list = &queue->coming;
    if (!array_reserve(allocator, &list->bytes, (size_t)list->bytes.count + event.size) ||
        !array_push(allocator, &list->events, event)) {
        queue->lost = true;
    } else if (event.size > 0) {
        memcpy(list->bytes.items + list->bytes.count, event.bytes, event.size);
        list->bytes.count += event.size;
    }
}

static void point_at_bytes(event_list *list) {
    size_t offset = 0;
    for (uint32_t i = 0; i < list->events.count; i++) {
        rtk_net_event *event = &list->events.items[i];
        event->bytes = event->size > 0 ? list->bytes.items + offset : NULL;
        offset += event->size;
    }
}

rtk_status rtk_events_show(event_queue *queue) {
    rtk_status status = queue->lost ? RTK_NO_MEMORY : RTK_OK;
    *queue = (event_queue){.shown = queue->coming, .coming = queue->shown};
    queue->coming.events.count = 0;
    queue->coming.bytes.count = 0;
    point_at_bytes(&queue->shown);
    return status;
}

void rtk_events_free(event_queue *queue, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, queue->shown.events.items, queue->shown.bytes.items,
                queue->coming.events.items, queue->coming.bytes.items);
}
