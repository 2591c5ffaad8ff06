/* A receiver's life, and the reading of updates. */
#include "net/replica/receiver.h"

#include <string.h>

#include "net/replica/id_set.h"
#include "net/session/terms.h"
#include "net/wire/protocol.h"

enum {
    MAX_ENTRIES = PACKET_CAPACITY / 4 /* in an update; none is shorter than four bytes */
};

static rtk_status set_up(replica_receiver *receiver) {
    const rtk_allocator *allocator = receiver->allocator;
    const rtk_client_def *def = receiver->def;
    receiver->shared_fields = shared_fields(&def->game, &def->sharing);
    size_t shared_size = rtk_fields_encoded_size(receiver->shared_fields);
    if (!array_reserve(allocator, &receiver->copy.shared, shared_size + 1) ||
        !array_reserve(allocator, &receiver->shared_now, shared_size + 1) ||
        !array_reserve(allocator, &receiver->reports, MAX_FRAME_REPORTS) ||
        !array_reserve(allocator, &receiver->staged, MAX_ENTRIES)) {
        return RTK_NO_MEMORY;
    }
    receiver->copy.shared.count = (uint32_t)shared_size;
    receiver->own = (sample_source){.layout = &receiver->layout,
                                    .world = receiver->world,
                                    .state = rtk_timeline_state(receiver->timeline),
                                    .user = def->game.user};
    return rtk_schema_init(&receiver->layout, &def->sharing, allocator);
}

rtk_status rtk_receiver_create(const rtk_client_def *def, rtk_timeline *timeline, rtk_seats seats,
                               uint32_t hz, event_queue *events, geometry_source geometry,
                               replica_receiver **result) {
    const rtk_allocator *allocator = &def->world.allocator;
    replica_receiver *receiver = rtk_allocate(allocator, 1, sizeof *receiver);
    if (receiver == NULL) {
        return RTK_NO_MEMORY;
    }
    *receiver = (replica_receiver){.follower.filter_events = rtk_filter_predicted_events,
                                   .def = def,
                                   .allocator = allocator,
                                   .timeline = timeline,
                                   .world = rtk_timeline_world(timeline),
                                   .net_events = events,
                                   .geometry = geometry,
                                   .seats = seats,
                                   .hz = hz,
                                   .taken = FIRST_RECEIPT,
                                   .projection.allocator = allocator};
    rtk_timeline_attach(timeline, &receiver->follower);
    rtk_timeline_defer_to_host(timeline);
    rtk_status status = set_up(receiver);
    if (status != RTK_OK) {
        rtk_receiver_destroy(receiver);
        return status;
    }
    *result = receiver;
    return RTK_OK;
}

static void forget_copy(host_copy *copy, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < copy->bodies.count; i++) {
        const held_body *body = &copy->bodies.items[i];
        RELEASE_ALL(allocator, body->record.bytes.words.items, body->history.extras);
    }
    for (held_kind *kind = copy->kinds; kind < copy->kinds + RECORD_KINDS; kind++) {
        for (uint32_t i = 0; i < kind->records.count; i++) {
            rtk_release(allocator, kind->records.items[i].bytes.words.items);
        }
        RELEASE_ALL(allocator, kind->records.items, kind->places.buckets);
    }
    RELEASE_ALL(allocator, copy->bodies.items, copy->handles.buckets);
    *copy = (host_copy){.shared = copy->shared};
}

void rtk_receiver_destroy(replica_receiver *receiver) {
    if (receiver == NULL) {
        return;
    }
    const rtk_allocator *allocator = receiver->allocator;
    rtk_timeline_detach(receiver->timeline, &receiver->follower);
    forget_copy(&receiver->copy, allocator);
    rtk_schema_release(&receiver->layout, allocator);
    RELEASE_ALL(allocator, receiver->copy.shared.items, receiver->reports.items,
                receiver->came_or_went.buckets, receiver->batch.items, receiver->shared_now.items,
                receiver->staged_extras.items, receiver->staged.items,
                receiver->projection.words.items, receiver->woken.buckets, receiver);
}

void rtk_receiver_drop_body(replica_receiver *receiver, held_body *body, uint64_t frame) {
    rtk_net_event event = {.kind = RTK_NET_BODY_EXITED, .body = body->record.key, .frame = frame};
    rtk_events_add(receiver->net_events, receiver->allocator, event);
    rtk_id_map_remove(&receiver->copy.handles, body->record.key);
    receiver->copy.interpolated -= body->interpolated;
    body->interpolated = false;
    body->record.key = 0;
}

void rtk_receiver_reconnect(replica_receiver *receiver) {
    if (receiver != NULL) {
        receiver->taken = FIRST_RECEIPT;
        receiver->batch.count = 0;
    }
}

void rtk_receiver_suspend(replica_receiver *receiver) {
    receiver->running = false;
    receiver->first_news = ++receiver->taken.news;
}

void rtk_receiver_resume(replica_receiver *receiver) {
    host_copy *copy = &receiver->copy;
    receiver->frame = rtk_timeline_get_frames(receiver->timeline).confirmed;
    for (uint32_t i = 0; i < copy->bodies.count; i++) {
        if (copy->bodies.items[i].record.key != 0) {
            rtk_receiver_drop_body(receiver, &copy->bodies.items[i], receiver->frame);
        }
    }
    forget_copy(copy, receiver->allocator);
    rtk_fields_encode(receiver->shared_fields, receiver->own.state, copy->shared.items);
    receiver->reports.count = 0;
    receiver->running = true;
}

void rtk_receiver_put_receipt(const replica_receiver *receiver, bit_writer *writer) {
    rtk_put_receipt(writer, &receiver->taken);
}

uint64_t rtk_receiver_frame(const replica_receiver *receiver) {
    return receiver->frame;
}

rtk_status rtk_receiver_failure(const replica_receiver *receiver) {
    return receiver->failure;
}

void rtk_receiver_close_events(const replica_receiver *receiver, uint64_t frame,
                               uint32_t held_back) {
    for (uint32_t source = 0; source < EVENT_SOURCES; source++) {
        if ((held_back & topic_of_events((event_source)source)) == 0) {
            rtk_timeline_close_events(receiver->timeline, (event_source)source, frame);
        }
    }
}

/* Reports */

frame_report *rtk_receiver_report(replica_receiver *receiver, uint64_t frame) {
    uint64_t confirmed = rtk_timeline_get_frames(receiver->timeline).confirmed;
    if (frame < confirmed) {
        return NULL;
    }
    uint32_t old = receiver->reports.count == MAX_FRAME_REPORTS;
    while (old < receiver->reports.count && receiver->reports.items[old].frame < confirmed) {
        old++;
    }
    array_remove_first(&receiver->reports, old);

    uint32_t at = 0;
    while (at < receiver->reports.count && receiver->reports.items[at].frame < frame) {
        at++;
    }
    frame_report *report = &receiver->reports.items[at];
    if (at == receiver->reports.count || report->frame != frame) {
        memmove(report + 1, report, (receiver->reports.count++ - at) * sizeof *report);
        *report = (frame_report){.frame = frame};
    }
    report->unchecked = true;
    return report;
}

/* Updates */

static bool stage(replica_receiver *receiver, staged_sample entry) {
    entry.extras_offset = receiver->staged_extras.count;
    array_append(&receiver->staged, entry);
    return rtk_history_reserve_extras(&receiver->copy.bodies.items[entry.handle].history,
                                      receiver->allocator, entry.body.extras_size) &&
           rtk_blob_append(&receiver->staged_extras, receiver->allocator, entry.body.extras,
                           entry.body.extras_size);
}

static bool read_entry(replica_receiver *receiver, bit_reader *reader,
                       const update_header *header) {
    uint32_t handle = get_count(reader, HANDLE_ORDER, RTK_MAX_BODIES);
    uint32_t version = (uint32_t)rtk_get_bits(reader, VERSION_BITS);
    uint32_t age = (uint32_t)rtk_get_bits(reader, VERSION_BITS);
    if (handle >= receiver->copy.bodies.count || receiver->staged.count == MAX_ENTRIES) {
        return false;
    }
    const held_body *body = &receiver->copy.bodies.items[handle];
    full_sample read;
    read.body.frame = header->frame;
    if (body->record.key == 0 || body->entered > header->news) {
        /* News that the body has left overtook this update. */
        (void)rtk_get_sample(reader, &receiver->layout, receiver->hz, NULL, &read);
        return header->news < receiver->taken.news;
    }
    const sample *base = age > 0 ? sample_version(&body->history, version - age) : NULL;
    return (age == 0 || has_version(body, version - age)) &&
           rtk_get_sample(reader, &receiver->layout, receiver->hz, base, &read) &&
           stage(receiver,
                 (staged_sample){.handle = handle, .version = version, .body = read.body});
}

static void acknowledge(receipt *taken, int64_t number) {
    int64_t advance = number - taken->newest;
    if (advance > 0) {
        taken->taken = advance < RECEIPT_SPAN ? taken->taken << advance : 0;
        taken->newest = number;
    }
    if (taken->newest - number < RECEIPT_SPAN) {
        taken->taken |= 1U << (taken->newest - number);
    }
}

static void take_samples(replica_receiver *receiver) {
    for (uint32_t i = 0; i < receiver->staged.count; i++) {
        staged_sample *entry = &receiver->staged.items[i];
        held_body *body = &receiver->copy.bodies.items[entry->handle];
        if (entry->body.extras_size > 0) {
            entry->body.extras = receiver->staged_extras.items + entry->extras_offset;
        }
        rtk_history_put_sample(&body->history, entry->version, &entry->body);
        body->heard |= 1U << entry->version;
    }
}

static void take_update(replica_receiver *receiver, const frame_report *said) {
    take_samples(receiver);
    acknowledge(&receiver->taken, said->header.number);
    receiver->frame = said->frame;
    if (said->header.news <= receiver->taken.news) {
        rtk_receiver_close_events(receiver, said->frame, said->header.held_back);
    }
    frame_report *report = rtk_receiver_report(receiver, said->frame);
    if (report != NULL) {
        bool rest_held = report->rest_holds;
        *report = *said;
        report->rest_holds |= rest_held;
    }
}

bool rtk_receiver_read_update(replica_receiver *receiver, bit_reader *reader, uint64_t near_frame) {
    frame_report said = {.unchecked = true, .has_update = true};
    said.header = rtk_get_update_header(reader, &receiver->taken, near_frame);
    said.frame = said.header.frame;
    if (reader->failed || !receiver->running || said.header.news < receiver->first_news ||
        said.frame < receiver->frame ||
        receiver->taken.newest - said.header.number >= MAX_PACKETS_PER_TICK) {
        return false;
    }
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (has_seat(receiver->seats, seat)) {
            uint64_t counter = rtk_get_number(reader, COUNTER_ORDER) & ID_COUNTER_MASK;
            said.next_ids[seat] = (rtk_id)(seat + 1) << RTK_ID_COUNTER_BITS | counter;
        }
    }
    receiver->staged.count = 0;
    receiver->staged_extras.count = 0;
    while (get_flag(reader)) {
        if (!read_entry(receiver, reader, &said.header)) {
            return false;
        }
    }
    said.rest_holds = get_flag(reader);
    if (!read_exactly(reader)) {
        return false;
    }
    take_update(receiver, &said);
    return true;
}
