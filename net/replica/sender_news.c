/* What a client must not miss: bodies and joints that come, change and go, the world's settings and
 * the shared state. Each is written into the batch and noted as known in one move. */
#include <string.h>

#include "net/replica/definition.h"
#include "net/replica/sender.h"
#include "net/session/terms.h"
#include "net/wire/protocol.h"

enum {
    RECORD_HEADER_SIZE = 32, /* bytes, at most */
    MAX_NEWS_IN_FLIGHT = 1024,
    RUN_GAP = 3, /* unchanged bytes that are worth ending a run for */
};

typedef struct batch {
    replica_sender *client;
    bit_writer bits;
    int64_t allowance; /* in bytes; what can wait does so beyond this */
    uint32_t records;
    bool out_of_memory;
} batch;

static bool can_afford_more(const batch *news) {
    return (int64_t)(news->bits.position / 8) < news->allowance;
}

static bool make_room(batch *news, size_t size) {
    blob *bytes = &news->client->news;
    size_t wanted = news->bits.position / 8 + RECORD_HEADER_SIZE + size;
    if (wanted > NEWS_CAPACITY) {
        return false;
    }
    news->out_of_memory |= !array_reserve(news->client->allocator, bytes, wanted);
    news->bits.data = bytes->items;
    news->bits.capacity = bytes->capacity;
    return !news->out_of_memory;
}

static void put_kind(batch *news, news_kind kind) {
    rtk_put_bits(&news->bits, kind, NEWS_KIND_BITS);
    news->records++;
}

/* False if the record must wait. */
static bool begin_record(batch *news, news_kind kind, size_t size) {
    bool room = make_room(news, size);
    if (room) {
        put_kind(news, kind);
    }
    news->client->news_is_out &= room;
    return room;
}

/* Bodies */

static size_t definition_size(const rtk_world *world, rtk_id id) {
    uint32_t shapes = 0;
    (void)rtk_body_get_shape_count(world, id, &shapes);
    return (size_t)(1 + shapes) * MAX_PART_SIZE;
}

/* NO_SLOT if memory runs out. */
static uint32_t claim_handle(replica_sender *client, rtk_id id) {
    uint32_t handle = client->first_free;
    while (handle < client->bodies.count && client->bodies.items[handle].id != 0) {
        handle++;
    }
    if (!array_reserve(client->allocator, &client->bodies, (size_t)handle + 1) ||
        !rtk_id_map_insert(&client->handles, client->allocator, id, handle)) {
        return NO_SLOT;
    }
    client->bodies.count += handle == client->bodies.count;
    client->first_free = handle + 1;
    return handle;
}

static bool tell_enter(batch *news, const sighting *seen) {
    replica_sender *client = news->client;
    const rtk_world *world = client->def->world;
    if (!make_room(news, MAX_SAMPLE_SIZE + definition_size(world, seen->body))) {
        return false;
    }
    uint32_t handle = claim_handle(client, seen->body);
    if (handle == NO_SLOT) {
        news->out_of_memory = true;
        return false;
    }
    fed_body *body = &client->bodies.items[handle];
    *body = (fed_body){.id = seen->body,
                       .digest = rtk_digest_body(world, seen->body),
                       .entered = client->sent.news + 1,
                       .versions[0] = rtk_sender_sample(client, seen)};
    body->rest_end = rtk_sample_is_resting(&body->versions[0]);
    put_kind(news, NEWS_ENTER);
    rtk_put_number(&news->bits, handle, HANDLE_ORDER);
    rtk_put_id(&news->bits, body->id);
    rtk_put_sample(&news->bits, &rtk_blank_sample, &body->versions[0], client->data.size);
    rtk_put_body(&news->bits, world, body->id);
    return true;
}

static void tell_redefinition(batch *news, uint32_t handle, bool own) {
    const rtk_world *world = news->client->def->world;
    fed_body *body = &news->client->bodies.items[handle];
    uint64_t digest = rtk_digest_body(world, body->id);
    if (digest == body->digest) {
        return;
    }
    if (!own && !can_afford_more(news)) {
        news->client->news_is_out = false;
    } else if (begin_record(news, NEWS_REDEFINE, definition_size(world, body->id))) {
        rtk_put_number(&news->bits, handle, HANDLE_ORDER);
        rtk_put_body(&news->bits, world, body->id);
        body->digest = digest;
    }
}

static void tell_exits(batch *news) {
    replica_sender *client = news->client;
    const replicator *bodies = client->replicator;
    for (uint32_t i = 0; i < bodies->sightings.count; i++) {
        uint32_t handle = rtk_id_map_find(&client->handles, bodies->sightings.items[i].body);
        if (handle != NO_SLOT) {
            client->bodies.items[handle].sighted = true;
        }
    }
    for (uint32_t handle = 0; handle < client->bodies.count; handle++) {
        fed_body *body = &client->bodies.items[handle];
        if (body->id != 0 && !body->sighted && begin_record(news, NEWS_EXIT, 0)) {
            rtk_put_number(&news->bits, handle, HANDLE_ORDER);
            rtk_id_map_remove(&client->handles, body->id);
            body->id = 0;
            client->first_free = handle < client->first_free ? handle : client->first_free;
        }
        body->sighted = false;
    }
}

static void tell_bodies(batch *news) {
    replica_sender *client = news->client;
    const replicator *bodies = client->replicator;
    client->visible = 0;
    for (uint32_t i = 0; i < bodies->sightings.count; i++) {
        const sighting *seen = &bodies->sightings.items[i];
        uint32_t handle = rtk_id_map_find(&client->handles, seen->body);
        if (handle != NO_SLOT) {
            tell_redefinition(news, handle, seen->own);
        } else if (seen->own) {
            /* Its client may have predicted it, and would take silence for a denial. */
            client->news_is_out &= tell_enter(news, seen);
        } else if (can_afford_more(news)) {
            (void)tell_enter(news, seen);
        }
        client->visible |= seen->owner != RTK_NO_SEAT ? seat_bit((uint32_t)seen->owner) : 0;
    }
}

/* Joints */

static bool holds(const replica_sender *client, rtk_id body) {
    return rtk_id_map_find(&client->handles, body) != NO_SLOT;
}

/* `known` has a digest of 0 if the client lacks the joint. Gives what the client has afterwards. */
static fed_joint tell_joint(batch *news, fed_joint known, bool relevant) {
    const replica_sender *client = news->client;
    rtk_joint_def joint;
    if (relevant && rtk_joint_get(client->def->world, known.id, &joint) == RTK_OK &&
        holds(client, joint.body_a) && holds(client, joint.body_b)) {
        uint64_t digest = rtk_digest_joint(&joint);
        if (digest != known.digest && begin_record(news, NEWS_JOINT, MAX_PART_SIZE)) {
            rtk_put_joint(&news->bits, &joint);
            known.digest = digest;
        }
    } else if (known.digest != 0 && begin_record(news, NEWS_JOINT_GONE, 0)) {
        rtk_put_id(&news->bits, known.id);
        known.digest = 0;
    }
    return known;
}

/* Merges the joints that the client has with those that it should have. */
static void tell_joints(batch *news) {
    replica_sender *client = news->client;
    const id_list *wanted = &client->replicator->joints;
    joint_list had = client->joints;
    if (!array_reserve(client->allocator, &client->spare_joints,
                       (size_t)had.count + wanted->count)) {
        news->out_of_memory = true;
        client->news_is_out = false;
        return;
    }
    client->joints = client->spare_joints;
    client->joints.count = 0;
    client->spare_joints = had;
    for (uint32_t old = 0, next = 0; old < had.count || next < wanted->count;) {
        bool has =
            old < had.count && (next == wanted->count || had.items[old].id <= wanted->items[next]);
        fed_joint known = has ? had.items[old++] : (fed_joint){.id = wanted->items[next]};
        bool relevant = next < wanted->count && wanted->items[next] == known.id;
        next += relevant;
        known = tell_joint(news, known, relevant);
        if (known.digest != 0) {
            array_append(&client->joints, known);
        }
    }
}

/* The match as a whole */

static void tell_settings(batch *news) {
    rtk_world_settings settings = rtk_world_get_settings(news->client->def->world);
    uint64_t digest = rtk_digest_settings(&settings);
    if (digest != news->client->settings && begin_record(news, NEWS_SETTINGS, MAX_PART_SIZE)) {
        rtk_put_settings(&news->bits, &settings);
        news->client->settings = digest;
    }
}

static void put_runs(bit_writer *writer, const uint8_t *before, const uint8_t *bytes, size_t size) {
    size_t written = 0;
    for (size_t start = 0; start < size; start++) {
        if (before[start] == bytes[start]) {
            continue;
        }
        size_t end = start + 1;
        for (size_t i = end; i < size && i < end + RUN_GAP; i++) {
            end = before[i] != bytes[i] ? i + 1 : end;
        }
        rtk_put_number(writer, end - start, RUN_ORDER);
        rtk_put_number(writer, start - written, RUN_ORDER);
        rtk_put_bytes(writer, bytes + start, end - start);
        written = end;
        start = end - 1;
    }
    rtk_put_number(writer, 0, RUN_ORDER);
}

/* One change is in flight at a time, so a state that changes every frame cannot clog the channel.
 */
static void tell_shared(batch *news) {
    replica_sender *client = news->client;
    const rtk_host_def *def = client->def;
    size_t size = client->shared.count;
    rtk_fields_encode(shared_fields(&def->game, &def->sharing), def->state,
                      client->shared_now.items);
    client->shared_is_out = memcmp(client->shared.items, client->shared_now.items, size) == 0;
    if (client->shared_is_out || client->shared_news > client->news_taken ||
        !can_afford_more(news) || !make_room(news, 2 * size)) {
        return;
    }
    put_kind(news, NEWS_SHARED);
    put_runs(&news->bits, client->shared.items, client->shared_now.items, size);
    memcpy(client->shared.items, client->shared_now.items, size);
    client->shared_news = client->sent.news + 1;
    client->shared_is_out = true;
}

static void send_batch(batch *news) {
    rtk_put_bits(&news->bits, NEWS_END, NEWS_KIND_BITS);
    size_t size = rtk_finish_writing(&news->bits);
    for (size_t sent = 0; sent < size; sent += PIECE_SIZE) {
        bool more = size - sent > PIECE_SIZE;
        packet message;
        rtk_begin_message(MESSAGE_NEWS, &message);
        put_flag(&message.bits, more);
        put_rest(&message.bits, news->bits.data + sent, more ? PIECE_SIZE : size - sent);
        rtk_link_send_message(news->client->link, &message);
    }
    news->client->sent.news++;
}

bool rtk_sender_send_news(replica_sender *client, uint64_t frame) {
    /* News may take half of what the budget allows, and leaves the rest for what moves. */
    batch news = {.client = client, .allowance = rtk_sender_allowance(client) / 2};
    client->news_is_out =
        client->sent.news - client->news_taken < MAX_NEWS_IN_FLIGHT && make_room(&news, 0);
    client->shared_is_out = false;
    if (!client->news_is_out) {
        return !news.out_of_memory;
    }
    put_value(&news.bits, frame);
    tell_settings(&news);
    tell_exits(&news);
    tell_shared(&news);
    tell_bodies(&news);
    tell_joints(&news);
    if (news.records > 0) {
        send_batch(&news);
    }
    return !news.out_of_memory;
}
