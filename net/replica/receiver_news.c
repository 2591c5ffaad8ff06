/* Reading the host's news. Each reader fails the stream rather than take a bad entry. */
#include <retick/baked.h>

#include "engine/world/world.h"
#include "net/replica/delta.h"
#include "net/replica/id_set.h"
#include "net/replica/receiver.h"
#include "net/wire/protocol.h"

typedef struct batch {
    replica_receiver *receiver;
    host_copy *copy;
    bit_reader bits;
    part_memory recent;
    uint64_t frame;
    uint64_t since; /* that frame, or the first that can still be changed */
} batch;

static bool had_memory(batch *news, bool enough) {
    if (!enough) {
        news->receiver->failure = RTK_NO_MEMORY;
        news->bits.failed = true;
    }
    return enough;
}

/* A host may not make a client spend more than it would on a snapshot. */
static bool has_room_for(batch *news, size_t count, size_t size) {
    if (count > news->receiver->def->max_snapshot_bytes / size) {
        news->receiver->failure = RTK_LIMIT_REACHED;
        news->bits.failed = true;
    }
    return !news->bits.failed;
}

static size_t memory_of(const held_record *record) {
    return record->bytes.words.capacity * sizeof(uint64_t);
}

static void read_contents(batch *news, record_kind kind, held_record *record) {
    const replica_receiver *receiver = news->receiver;
    size_t before = memory_of(record);
    record->bytes.allocator = receiver->allocator;
    had_memory(news, rtk_get_record(&news->bits, &news->recent, &receiver->layout.kinds[kind],
                                    receiver->def->max_snapshot_bytes, &record->bytes));
    news->copy->size += memory_of(record) - before;
    record->since = news->since;
    record->digest =
        has_room_for(news, news->copy->size, 1) ? rtk_projection_digest(kind, &record->bytes) : 0;
}

/* Bodies */

/* rtk_body_derive() for a body that is in no world. Its cache is left with no geometry. */
static bool derive_apart(body_record *body, geometry_source source) {
    shape_record *end = body->shapes + body->shape_count;
    for (shape_record *shape = body->shapes; shape < end; shape++) {
        if (is_baked_kind(shape->kind)) {
            (void)source.fetch(source.context, shape->baked, &shape->cache.baked, NULL);
        }
    }
    rtk_status status = rtk_body_derive(body);
    for (shape_record *shape = body->shapes; shape < end; shape++) {
        rtk_baked_release(shape->cache.baked);
        shape->cache.baked = NULL;
    }
    return status == RTK_OK;
}

/* Leaves the record's cache filled in, since it holds the mass frame that samples describe. */
static bool is_interpolated(const replica_receiver *receiver, held_record *record) {
    const rtk_client_def *def = receiver->def;
    body_record *body = (void *)record->bytes.words.items;
    if (def->predicts == NULL || record->digest == 0 || body->type != RTK_BODY_DYNAMIC ||
        !derive_apart(body, receiver->geometry)) {
        return false;
    }
    rtk_body_properties properties = rtk_properties_of(body);
    return !def->predicts(record->key, &properties, def->user);
}

static void read_definition(batch *news, held_body *body) {
    read_contents(news, RECORD_BODY, &body->record);
    news->copy->interpolated -= body->interpolated;
    body->interpolated = is_interpolated(news->receiver, &body->record);
    news->copy->interpolated += body->interpolated;
    if (body->interpolated) {
        ((body_record *)(void *)body->record.bytes.words.items)->type = RTK_BODY_KINEMATIC;
        body->record.digest = rtk_projection_digest(RECORD_BODY, &body->record.bytes);
    }
}

/* Null if memory runs out. */
static held_body *claim_handle(batch *news, uint32_t handle, rtk_id id, uint32_t extras_size) {
    const rtk_allocator *allocator = news->receiver->allocator;
    host_copy *copy = news->copy;
    if (handle == copy->bodies.count && !array_push(allocator, &copy->bodies, (held_body){0})) {
        return NULL;
    }
    held_body *body = &copy->bodies.items[handle];
    return rtk_history_reserve_extras(&body->history, allocator, extras_size) &&
                   rtk_id_map_insert(&copy->handles, allocator, id, handle)
               ? body
               : NULL;
}

static void read_enter(batch *news) {
    replica_receiver *receiver = news->receiver;
    const host_copy *copy = news->copy;
    uint32_t handle = get_count(&news->bits, HANDLE_ORDER, copy->bodies.count);
    rtk_id id = rtk_get_id(&news->bits);
    full_sample first;
    first.body.frame = news->frame;
    bool valid = rtk_get_sample(&news->bits, &receiver->layout, receiver->hz, NULL, &first);
    news->bits.failed |=
        !valid || id == 0 || set_has(&copy->handles, id) ||
        (handle < copy->bodies.count && copy->bodies.items[handle].record.key != 0);
    if (!has_room_for(news, handle, sizeof(held_body))) {
        return;
    }
    held_body *body = claim_handle(news, handle, id, first.body.extras_size);
    if (!had_memory(news, body != NULL)) {
        return;
    }
    body->record.key = id;
    body->entered = receiver->taken.news;
    body->heard = 1;
    rtk_history_put_sample(&body->history, 0, &first.body);
    read_definition(news, body);
    rtk_events_add(receiver->net_events, receiver->allocator,
                   (rtk_net_event){.kind = RTK_NET_BODY_ENTERED, .body = id, .frame = news->since});
}

static void read_change(batch *news, news_kind kind) {
    uint32_t handle = get_count(&news->bits, HANDLE_ORDER, RTK_MAX_BODIES);
    news->bits.failed |=
        handle >= news->copy->bodies.count || news->copy->bodies.items[handle].record.key == 0;
    if (news->bits.failed) {
        return;
    }
    if (kind == NEWS_REDEFINE) {
        read_definition(news, &news->copy->bodies.items[handle]);
    } else {
        rtk_receiver_drop_body(news->receiver, &news->copy->bodies.items[handle], news->since);
    }
}

/* Other records */

static record_name read_name(batch *news) {
    const schema *layout = &news->receiver->layout;
    record_name name = {(record_kind)get_count(&news->bits, RECORD_KIND_ORDER, RECORD_KINDS - 1),
                        0};
    name.key = rtk_get_id(&news->bits);
    news->bits.failed |= name.kind == RECORD_BODY || layout->kinds[name.kind].route != ROUTE_NEWS;
    if (!is_structural(layout, name.kind)) {
        news->copy->contents_since = news->frame;
    }
    return name;
}

static void read_record(batch *news) {
    const rtk_allocator *allocator = news->receiver->allocator;
    record_name name = read_name(news);
    held_kind *held = &news->copy->kinds[name.kind];
    uint32_t count = held->records.count;
    if (!has_room_for(news, count, sizeof(held_record))) {
        return;
    }
    if (!set_has(&held->places, name.key)) {
        if (!had_memory(news, array_reserve(allocator, &held->records, (size_t)count + 1) &&
                                  rtk_id_map_insert(&held->places, allocator, name.key, count))) {
            return;
        }
        array_append(&held->records, ((held_record){.key = name.key}));
    }
    read_contents(news, name.kind, &held->records.items[rtk_id_map_find(&held->places, name.key)]);
}

static void read_removal(batch *news) {
    const rtk_allocator *allocator = news->receiver->allocator;
    record_name name = read_name(news);
    held_kind *held = &news->copy->kinds[name.kind];
    uint32_t place = rtk_id_map_find(&held->places, name.key);
    news->bits.failed |= place == NO_SLOT;
    if (news->bits.failed) {
        return;
    }
    held_record *record = &held->records.items[place];
    news->copy->size -= memory_of(record);
    rtk_release(allocator, record->bytes.words.items);
    *record = held->records.items[--held->records.count];
    index_swap_remove(&held->places, allocator, name.key, record->key);
}

/* The shared state and events */

static void read_shared(batch *news) {
    rtk_get_delta(&news->bits, news->copy->shared.items, news->copy->shared.count);
    news->copy->shared_since = news->frame;
}

static bool has_room_for_event(batch *news) {
    event_meter *ahead = &news->receiver->events_ahead;
    if (rtk_timeline_get_frames(news->receiver->timeline).confirmed >= ahead->frame) {
        *ahead = (event_meter){.frame = news->frame};
    }
    return has_room_for(news, ++ahead->count, sizeof(rtk_notice));
}

static void read_events(batch *news) {
    replica_receiver *receiver = news->receiver;
    event_source source = get_flag(&news->bits) ? GAME_EVENTS : PHYSICS_EVENTS;
    while (get_flag(&news->bits)) {
        rtk_notice event = rtk_get_event(&news->bits, &receiver->codec, source);
        news->bits.failed |= event.frame >= news->frame;
        if (has_room_for_event(news)) {
            had_memory(news, rtk_timeline_confirm_event(receiver->timeline, &event));
        }
    }
}

/* False at the end. */
static bool read_entry(batch *news) {
    news_kind kind = (news_kind)rtk_get_bits(&news->bits, NEWS_KIND_BITS);
    switch (kind) {
    case NEWS_ENTER:
        read_enter(news);
        break;
    case NEWS_REDEFINE:
    case NEWS_EXIT:
        read_change(news, kind);
        break;
    case NEWS_RECORD:
        read_record(news);
        break;
    case NEWS_REMOVAL:
        read_removal(news);
        break;
    case NEWS_SHARED:
        read_shared(news);
        break;
    case NEWS_EVENTS:
        read_events(news);
        break;
    case NEWS_END:
        break;
    }
    return kind != NEWS_END;
}

static bool read_batch(replica_receiver *receiver) {
    batch news = {.receiver = receiver,
                  .copy = &receiver->copy,
                  .bits = {.data = receiver->batch.items, .size = receiver->batch.count}};
    news.frame = get_frame(&news.bits);
    news.since = later(news.frame, rtk_timeline_get_frames(receiver->timeline).confirmed);
    receiver->taken.news++;
    receiver->batch.count = 0;
    while (read_entry(&news)) {
    }
    uint32_t held_back = (uint32_t)rtk_get_bits(&news.bits, TOPIC_BITS);
    if (!news.bits.failed) {
        rtk_receiver_close_events(receiver, news.frame, held_back);
    }
    /* Updates that were waiting for this batch now say more than they did. */
    for (uint32_t i = 0; i < receiver->reports.count; i++) {
        frame_report *report = &receiver->reports.items[i];
        report->unchecked |= report->header.news == receiver->taken.news;
    }
    (void)rtk_receiver_report(receiver, news.since);
    return read_exactly(&news.bits);
}

bool rtk_receiver_read_news(replica_receiver *receiver, bit_reader *reader) {
    bool more = get_flag(reader);
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || !receiver->running || receiver->batch.count + size > NEWS_CAPACITY) {
        receiver->batch.count = 0;
        return false;
    }
    if (!rtk_blob_append(&receiver->batch, receiver->allocator, bytes, size)) {
        receiver->failure = RTK_NO_MEMORY;
    }
    return more || read_batch(receiver);
}
