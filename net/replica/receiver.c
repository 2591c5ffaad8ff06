#include "net/replica/receiver.h"

#include <string.h>

#include "net/session/terms.h"
#include "net/wire/link.h"
#include "net/wire/protocol.h"

/* No entry is shorter than four bytes. */
enum {
    MAX_ENTRIES = PACKET_CAPACITY / 4
};

rtk_status rtk_receiver_create(const rtk_client_def *def, rtk_timeline *timeline, rtk_seats seats,
                               event_queue *events, replica_receiver **result) {
    const rtk_allocator *allocator = &def->world.allocator;
    replica_receiver *host = rtk_allocate(allocator, 1, sizeof *host);
    if (host == NULL) {
        return RTK_NO_MEMORY;
    }
    *host = (replica_receiver){.def = def,
                               .allocator = allocator,
                               .timeline = timeline,
                               .world = rtk_timeline_world(timeline),
                               .events = events,
                               .seats = seats,
                               .data = {&def->sharing, rtk_timeline_state(timeline), def->game.user,
                                        (uint32_t)rtk_fields_encoded_size(def->sharing.body)},
                               .taken = FIRST_RECEIPT};
    size_t shared_size = rtk_fields_encoded_size(shared_fields(&def->game, &def->sharing));
    if (!array_reserve(allocator, &host->shared, shared_size + 1) ||
        !array_reserve(allocator, &host->scratch, shared_size + 1) ||
        !array_reserve(allocator, &host->bulletins, MAX_BULLETINS) ||
        !array_reserve(allocator, &host->entries, MAX_ENTRIES)) {
        rtk_receiver_destroy(host);
        return RTK_NO_MEMORY;
    }
    host->shared.count = (uint32_t)shared_size;
    *result = host;
    return RTK_OK;
}

void rtk_receiver_destroy(replica_receiver *host) {
    if (host == NULL) {
        return;
    }
    const rtk_allocator *allocator = host->allocator;
    for (uint32_t i = 0; i < host->bodies.count; i++) {
        rtk_release(allocator, host->bodies.items[i].shapes.items);
    }
    rtk_release(allocator, host->bodies.items);
    rtk_release(allocator, host->handles.buckets);
    rtk_release(allocator, host->joints.items);
    rtk_release(allocator, host->joint_places.buckets);
    rtk_release(allocator, host->bulletins.items);
    rtk_release(allocator, host->entries.items);
    rtk_release(allocator, host->ids.items);
    rtk_blob_free(&host->shared, allocator);
    rtk_blob_free(&host->news, allocator);
    rtk_blob_free(&host->scratch, allocator);
    rtk_release(allocator, host);
}

void rtk_receiver_drop_body(replica_receiver *host, mirrored_body *body, uint64_t frame) {
    rtk_events_add(host->events, host->allocator,
                   (rtk_net_event){.kind = RTK_NET_BODY_EXITED, .body = body->id, .frame = frame});
    rtk_id_map_remove(&host->handles, body->id);
    host->interpolated -= body->interpolated;
    body->interpolated = false;
    body->id = 0;
}

void rtk_receiver_suspend(replica_receiver *host) {
    host->running = false;
    host->first_news = ++host->taken.news;
}

void rtk_receiver_resume(replica_receiver *host) {
    host->frame = rtk_timeline_get_frames(host->timeline).confirmed;
    for (uint32_t i = 0; i < host->bodies.count; i++) {
        if (host->bodies.items[i].id != 0) {
            rtk_receiver_drop_body(host, &host->bodies.items[i], host->frame);
        }
    }
    while (host->joints.count > 0) {
        rtk_id_map_remove(&host->joint_places, host->joints.items[--host->joints.count].def.id);
    }
    host->bulletins.count = 0;
    host->settings = rtk_world_get_settings(host->world);
    rtk_fields_encode(shared_fields(&host->def->game, &host->def->sharing), host->data.state,
                      host->shared.items);
    host->running = true;
}

/* Bulletins */

static void drop_oldest_bulletins(replica_receiver *host, uint64_t confirmed) {
    uint32_t old = host->bulletins.count == MAX_BULLETINS;
    while (old < host->bulletins.count && host->bulletins.items[old].frame < confirmed) {
        old++;
    }
    host->bulletins.count -= old;
    memmove(host->bulletins.items, host->bulletins.items + old,
            host->bulletins.count * sizeof(bulletin));
}

bulletin *rtk_receiver_bulletin(replica_receiver *host, uint64_t frame) {
    uint64_t confirmed = rtk_timeline_get_frames(host->timeline).confirmed;
    if (frame < confirmed) {
        return NULL;
    }
    drop_oldest_bulletins(host, confirmed);
    uint32_t at = 0;
    while (at < host->bulletins.count && host->bulletins.items[at].frame < frame) {
        at++;
    }
    bulletin *place = &host->bulletins.items[at];
    if (at == host->bulletins.count || place->frame != frame) {
        memmove(place + 1, place, (host->bulletins.count++ - at) * sizeof *place);
        *place = (bulletin){.frame = frame};
    }
    place->fresh = true;
    return place;
}

/* Updates */

static bool read_entry(replica_receiver *host, bit_reader *reader, const update_header *header) {
    heard_entry entry = {.handle = get_count(reader, HANDLE_ORDER, RTK_MAX_BODIES)};
    entry.slot = (uint32_t)rtk_get_bits(reader, VERSION_BITS);
    uint32_t age = (uint32_t)rtk_get_bits(reader, VERSION_BITS);
    if (entry.handle >= host->bodies.count || host->entries.count == MAX_ENTRIES) {
        return false;
    }
    const mirrored_body *body = &host->bodies.items[entry.handle];
    if (body->id == 0 || body->entered > header->news) {
        /* News that the body has left overtook this update. */
        rtk_skip_sample(reader, host->data.size);
        return header->news < host->taken.news;
    }
    const heard_sample *base = &body->heard[(entry.slot - age) % SAMPLE_HISTORY];
    if (age > 0 && !base->valid) {
        return false;
    }
    entry.body = rtk_get_sample(reader, age > 0 ? &base->body : &rtk_blank_sample, host->data.size);
    array_append(&host->entries, entry);
    return true;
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

static void take_update(replica_receiver *host, const bulletin *said) {
    for (uint32_t i = 0; i < host->entries.count; i++) {
        const heard_entry *entry = &host->entries.items[i];
        host->bodies.items[entry->handle].heard[entry->slot] =
            (heard_sample){true, said->frame, entry->body};
    }
    acknowledge(&host->taken, said->header.number);
    host->frame = said->frame;
    bulletin *place = rtk_receiver_bulletin(host, said->frame);
    if (place != NULL) {
        bool rest_held = place->rest_holds;
        *place = *said;
        place->rest_holds |= rest_held;
    }
}

bool rtk_receiver_read_update(replica_receiver *host, bit_reader *reader, uint64_t near_frame) {
    bulletin said = {.fresh = true, .has_update = true};
    said.header = rtk_get_update_header(reader, &host->taken, near_frame);
    said.frame = said.header.frame;
    if (reader->failed || !host->running || said.header.news < host->first_news ||
        said.frame < host->frame ||
        host->taken.newest - said.header.number >= MAX_PACKETS_PER_TICK) {
        return false;
    }
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (has_seat(host->seats, seat)) {
            uint64_t counter = rtk_get_number(reader, COUNTER_ORDER) & ID_COUNTER_MASK;
            said.next_ids[seat] = (rtk_id)(seat + 1) << RTK_ID_COUNTER_BITS | counter;
        }
    }
    host->entries.count = 0;
    while (get_flag(reader)) {
        if (!read_entry(host, reader, &said.header)) {
            return false;
        }
    }
    said.rest_holds = get_flag(reader);
    if (!read_exactly(reader)) {
        return false;
    }
    take_update(host, &said);
    return true;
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
