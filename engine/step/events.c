/* Until an event is published, its first reserved word holds its place in time. */
#include "engine/step/events.h"

bool rtk_report(const reporter *to, const pass_event *event) {
    reported_event reported = {*event, to->member};
    return array_push(to->allocator, &to->reports->events, reported);
}

bool rtk_emit_pass_event(rtk_world *world, const pass_event *event, uint32_t order) {
    rtk_event full = {.a = {.body = event->a, .shape = event->shape_a, .part = event->part_a},
                      .b = {.body = event->b, .shape = event->shape_b, .part = event->part_b},
                      .impulse = event->impulse,
                      .speed = event->speed,
                      .kind = (rtk_event_kind)event->kind,
                      .reserved = {2 * order + (event->kind == RTK_EVENT_CONTACT_END ? 0 : 1)}};
    if (event->kind == RTK_EVENT_JOINT_BROKE) {
        full.joint = event->joint;
        full.joint_tag = event->joint_tag;
    } else {
        full.point = event->point;
        full.normal = event->normal;
    }
    return rtk_emit(world, &full);
}

enum {
    SUBJECT_WORDS = 7
};

/* Negative, zero or positive, by the bodies, shapes, parts and joint. */
static int compare_subjects(const rtk_event *a, const rtk_event *b) {
    const uint64_t first[SUBJECT_WORDS] = {a->a.body, a->b.body, a->a.shape, a->b.shape,
                                           a->a.part, a->b.part, a->joint};
    const uint64_t second[SUBJECT_WORDS] = {b->a.body, b->b.body, b->a.shape, b->b.shape,
                                            b->a.part, b->b.part, b->joint};
    for (int i = 0; i < SUBJECT_WORDS; i++) {
        if (first[i] != second[i]) {
            return first[i] < second[i] ? -1 : 1;
        }
    }
    return 0;
}

static bool precedes(const void *first, const void *second) {
    const rtk_event *a = first;
    const rtk_event *b = second;
    if (a->kind != b->kind) {
        return a->kind < b->kind;
    }
    int order = compare_subjects(a, b);
    return order != 0 ? order < 0 : a->reserved[0] < b->reserved[0];
}

#define CANCELLED UINT64_MAX

/* A contact that ended and began again within the frame never stopped, as far as a game can tell.
 * The events are sorted, so the begins come first and the ends next. */
static void cancel_flickers(rtk_event *events, uint32_t count) {
    uint32_t end = 0;
    while (end < count && events[end].kind == RTK_EVENT_CONTACT_BEGIN) {
        end++;
    }
    uint32_t begin_count = end;
    for (uint32_t begin = 0;
         begin < begin_count && end < count && events[end].kind == RTK_EVENT_CONTACT_END;) {
        int order = compare_subjects(&events[begin], &events[end]);
        if (order > 0) {
            end++;
        } else if (order < 0 || events[begin].reserved[0] < events[end].reserved[0]) {
            begin++;
        } else {
            events[begin++].reserved[0] = CANCELLED;
            events[end++].reserved[0] = CANCELLED;
        }
    }
}

static void add_tags(const rtk_world *world, rtk_shape_ref *ref, bool names_shape) {
    uint32_t slot = rtk_id_map_find(&world->records.slot_of, ref->body);
    const body_record *body = store_at(&world->records, RECORD_BODY, slot);
    if (body == NULL) {
        body = store_at(&world->records, RECORD_RETIRED_BODY, slot);
    }
    if (body != NULL) {
        ref->body_tag = body->tag;
        ref->shape_tag =
            names_shape && ref->shape < body->shape_count ? body->shapes[ref->shape].tag : 0;
    }
}

void rtk_publish_events(rtk_world *world) {
    rtk_event *events = world->events.items;
    uint32_t count = world->events.count;
    rtk_sort(events, count, sizeof *events, precedes);
    cancel_flickers(events, count);
    world->events.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        rtk_event event = events[i];
        if (event.reserved[0] != CANCELLED) {
            event.reserved[0] = 0;
            add_tags(world, &event.a, event.kind < RTK_EVENT_BODY_WOKE);
            add_tags(world, &event.b, event.kind < RTK_EVENT_BODY_WOKE);
            array_append(&world->events, event);
        }
    }
}
