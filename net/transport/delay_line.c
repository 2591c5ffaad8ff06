#include "net/transport/delay_line.h"

#include <string.h>

/* Like a socket's buffer, a full line refuses unreliable messages first. */
enum {
    UNRELIABLE_LIMIT = 8192,
    RELIABLE_LIMIT = 16384,
};

static bool is_earlier(const arrival *a, const arrival *b) {
    return a->due_us != b->due_us ? a->due_us < b->due_us : a->order < b->order;
}

static void swap_arrivals(arrival *a, arrival *b) {
    arrival kept = *a;
    *a = *b;
    *b = kept;
}

static void sift_up(arrival *heap, uint32_t at) {
    while (at > 0 && is_earlier(&heap[at], &heap[(at - 1) / 2])) {
        swap_arrivals(&heap[at], &heap[(at - 1) / 2]);
        at = (at - 1) / 2;
    }
}

static void sift_down(arrival *heap, uint32_t count) {
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && is_earlier(&heap[child + 1], &heap[child])) {
            child++;
        }
        if (!is_earlier(&heap[child], &heap[at])) {
            return;
        }
        swap_arrivals(&heap[child], &heap[at]);
        at = child;
    }
}

static void copy_event(delayed_event *out, const rtk_transport_event *event, const uint8_t *data) {
    out->event = *event;
    out->event.data = out->data;
    if (event->size > 0) {
        memcpy(out->data, data, event->size);
    }
}

bool rtk_delay_line_reserve(delay_line *line, const rtk_allocator *allocator) {
    if (line->waiting < line->slots.count) {
        return true;
    }
    if (!array_reserve(allocator, &line->slots, (size_t)line->slots.count + 1) ||
        !array_push(allocator, &line->arrivals, (arrival){.slot = line->slots.count})) {
        return false;
    }
    line->slots.count++;
    return true;
}

rtk_status rtk_delay_line_push(delay_line *line, const rtk_allocator *allocator, uint64_t due_us,
                               const rtk_transport_event *event) {
    bool unreliable =
        event->kind == RTK_TRANSPORT_RECEIVED && event->channel == RTK_CHANNEL_UNRELIABLE;
    if (line->waiting >= (unreliable ? UNRELIABLE_LIMIT : RELIABLE_LIMIT)) {
        return RTK_LIMIT_REACHED;
    }
    if (!rtk_delay_line_reserve(line, allocator)) {
        return RTK_NO_MEMORY;
    }
    arrival *entry = &line->arrivals.items[line->waiting];
    entry->due_us = due_us;
    entry->order = line->pushed++;
    copy_event(&line->slots.items[entry->slot], event, event->data);
    sift_up(line->arrivals.items, line->waiting++);
    return RTK_OK;
}

bool rtk_delay_line_pop(delay_line *line, uint64_t now_us, delayed_event *out) {
    arrival *heap = line->arrivals.items;
    if (line->waiting == 0 || heap[0].due_us > now_us) {
        return false;
    }
    const delayed_event *first = &line->slots.items[heap[0].slot];
    copy_event(out, &first->event, first->data);
    line->waiting--;
    swap_arrivals(&heap[0], &heap[line->waiting]);
    sift_down(heap, line->waiting);
    return true;
}

bool rtk_delay_line_holds_close(const delay_line *line, rtk_connection connection) {
    for (uint32_t i = 0; i < line->waiting; i++) {
        const delayed_event *waiting = &line->slots.items[line->arrivals.items[i].slot];
        if (waiting->event.kind == RTK_TRANSPORT_DISCONNECTED &&
            waiting->event.connection == connection) {
            return true;
        }
    }
    return false;
}

void rtk_delay_line_drop_after(delay_line *line, rtk_connection connection, uint64_t last_us) {
    arrival *heap = line->arrivals.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < line->waiting; i++) {
        if (heap[i].due_us <= last_us ||
            line->slots.items[heap[i].slot].event.connection != connection) {
            swap_arrivals(&heap[kept], &heap[i]);
            sift_up(heap, kept++);
        }
    }
    line->waiting = kept;
}

void rtk_delay_line_free(delay_line *line, const rtk_allocator *allocator) {
    rtk_release(allocator, line->slots.items);
    rtk_release(allocator, line->arrivals.items);
    *line = (delay_line){0};
}
