/* Reading the host's news. Each reader fails the stream rather than take a bad record. */
#include <string.h>

#include "net/replica/definition.h"
#include "net/replica/receiver.h"
#include "net/wire/protocol.h"

typedef struct batch {
    replica_receiver *host;
    bit_reader bits;
    uint64_t frame;
    uint64_t since; /* that frame, or the first that can still be changed */
} batch;

static bool had_memory(batch *news, bool enough) {
    if (!enough) {
        news->host->failure = RTK_NO_MEMORY;
        news->bits.failed = true;
    }
    return enough;
}

/* A host may not make a client spend more than it would on a snapshot. */
static bool has_room_for(batch *news, size_t count, size_t size) {
    if (count > news->host->def->max_snapshot_bytes / size) {
        news->host->failure = RTK_LIMIT_REACHED;
        news->bits.failed = true;
    }
    return !news->bits.failed;
}

/* Bodies */

static void read_definition(batch *news, mirrored_body *body) {
    replica_receiver *host = news->host;
    body->properties = rtk_get_properties(&news->bits);
    uint32_t count = rtk_get_shape_count(&news->bits);
    body->shapes.count = 0;
    if (had_memory(news, array_reserve(host->allocator, &body->shapes, count))) {
        while (body->shapes.count < count) {
            array_append(&body->shapes, rtk_get_shape(&news->bits));
        }
    }
    host->interpolated -= body->interpolated;
    body->interpolated = !news->bits.failed && body->properties.type == RTK_BODY_DYNAMIC &&
                         host->def->predicts != NULL &&
                         !host->def->predicts(body->id, &body->properties, host->def->user);
    host->interpolated += body->interpolated;
    if (body->interpolated) {
        body->properties.type = RTK_BODY_KINEMATIC;
    }
    body->since = news->since;
    body->digest = news->bits.failed ? 0
                                     : rtk_digest_parts(&body->properties, body->shapes.items,
                                                        body->shapes.count);
}

static void read_enter(batch *news) {
    replica_receiver *host = news->host;
    uint32_t handle = get_count(&news->bits, HANDLE_ORDER, host->bodies.count);
    rtk_id id = rtk_get_id(&news->bits);
    sample first = rtk_get_sample(&news->bits, &rtk_blank_sample, host->data.size);
    news->bits.failed |= (handle < host->bodies.count && host->bodies.items[handle].id != 0) ||
                         rtk_id_map_find(&host->handles, id) != NO_SLOT;
    if (!has_room_for(news, handle, sizeof(mirrored_body)) ||
        !had_memory(news, array_reserve(host->allocator, &host->bodies, (size_t)handle + 1) &&
                              rtk_id_map_insert(&host->handles, host->allocator, id, handle))) {
        return;
    }
    host->bodies.count += handle == host->bodies.count;
    mirrored_body *body = &host->bodies.items[handle];
    body->id = id;
    body->entered = host->taken.news;
    memset(body->heard, 0, sizeof body->heard);
    body->heard[0] = (heard_sample){true, news->frame, first};
    read_definition(news, body);
    rtk_events_add(host->events, host->allocator,
                   (rtk_net_event){.kind = RTK_NET_BODY_ENTERED, .body = id, .frame = news->since});
}

/* Null if there is none. */
static mirrored_body *read_handle(batch *news) {
    uint32_t handle = get_count(&news->bits, HANDLE_ORDER, RTK_MAX_BODIES);
    news->bits.failed |=
        handle >= news->host->bodies.count || news->host->bodies.items[handle].id == 0;
    return news->bits.failed ? NULL : &news->host->bodies.items[handle];
}

static void read_change(batch *news, news_kind kind) {
    mirrored_body *body = read_handle(news);
    if (body != NULL && kind == NEWS_REDEFINE) {
        read_definition(news, body);
    } else if (body != NULL) {
        rtk_receiver_drop_body(news->host, body, news->since);
    }
}

/* Joints */

static void read_joint(batch *news) {
    replica_receiver *host = news->host;
    mirrored_joint joint = {.def = rtk_get_joint(&news->bits), .since = news->since};
    joint.digest = rtk_digest_joint(&joint.def);
    news->bits.failed |= joint.def.id == 0;
    uint32_t place = rtk_id_map_find(&host->joint_places, joint.def.id);
    if (!has_room_for(news, host->joints.count, sizeof joint)) {
        return;
    }
    if (place != NO_SLOT) {
        host->joints.items[place] = joint;
    } else if (had_memory(news, array_reserve(host->allocator, &host->joints,
                                              (size_t)host->joints.count + 1) &&
                                    rtk_id_map_insert(&host->joint_places, host->allocator,
                                                      joint.def.id, host->joints.count))) {
        array_append(&host->joints, joint);
    }
}

static void read_joint_gone(batch *news) {
    replica_receiver *host = news->host;
    rtk_id id = rtk_get_id(&news->bits);
    uint32_t place = rtk_id_map_find(&host->joint_places, id);
    news->bits.failed |= place == NO_SLOT;
    if (news->bits.failed) {
        return;
    }
    mirrored_joint last = host->joints.items[--host->joints.count];
    rtk_id_map_remove(&host->joint_places, id);
    if (last.def.id != id) {
        host->joints.items[place] = last;
        rtk_id_map_remove(&host->joint_places, last.def.id);
        had_memory(news,
                   rtk_id_map_insert(&host->joint_places, host->allocator, last.def.id, place));
    }
}

/* The match as a whole */

static void read_settings(batch *news) {
    rtk_world_settings settings = rtk_get_settings(&news->bits);
    if (!news->bits.failed) {
        news->host->settings = settings;
        news->host->settings_since = news->since;
    }
}

static void read_shared(batch *news) {
    blob *shared = &news->host->shared;
    uint32_t at = 0;
    uint32_t length = get_count(&news->bits, RUN_ORDER, shared->count);
    while (length > 0) {
        at += get_count(&news->bits, RUN_ORDER, shared->count - at - length);
        rtk_get_bytes(&news->bits, shared->items + at, length);
        at += length;
        length = get_count(&news->bits, RUN_ORDER, shared->count - at);
    }
    news->host->shared_since = news->frame;
}

/* False at the end. */
static bool read_record(batch *news) {
    news_kind kind = (news_kind)rtk_get_bits(&news->bits, NEWS_KIND_BITS);
    switch (kind) {
    case NEWS_ENTER:
        read_enter(news);
        break;
    case NEWS_REDEFINE:
    case NEWS_EXIT:
        read_change(news, kind);
        break;
    case NEWS_JOINT:
        read_joint(news);
        break;
    case NEWS_JOINT_GONE:
        read_joint_gone(news);
        break;
    case NEWS_SETTINGS:
        read_settings(news);
        break;
    case NEWS_SHARED:
        read_shared(news);
        break;
    case NEWS_END:
        break;
    }
    return kind != NEWS_END;
}

static bool read_batch(replica_receiver *host) {
    batch news = {.host = host, .bits = {.data = host->news.items, .size = host->news.count}};
    news.frame = get_frame(&news.bits);
    news.since = later(news.frame, rtk_timeline_get_frames(host->timeline).confirmed);
    host->taken.news++;
    host->news.count = 0;
    while (read_record(&news)) {
    }
    /* Updates that were waiting for this batch now say more than they did. */
    for (uint32_t i = 0; i < host->bulletins.count; i++) {
        host->bulletins.items[i].fresh |= host->bulletins.items[i].header.news == host->taken.news;
    }
    (void)rtk_receiver_bulletin(host, news.since);
    return read_exactly(&news.bits);
}

bool rtk_receiver_read_news(replica_receiver *host, bit_reader *reader) {
    bool more = get_flag(reader);
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || !host->running || host->news.count + size > NEWS_CAPACITY) {
        host->news.count = 0;
        return false;
    }
    if (!rtk_blob_append(&host->news, host->allocator, bytes, size)) {
        host->failure = RTK_NO_MEMORY;
    }
    return more || read_batch(host);
}
