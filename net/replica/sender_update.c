/* The states of the bodies that a client holds, as many as its budget allows. A body that is left
 * out keeps its priority and gains more, so each gets its turn. */
#include "engine/base/sort.h"
#include "net/replica/sender.h"
#include "net/wire/protocol.h"

/* What a body's priority gains in each update. */
enum {
    GAIN_ANY = 8,
    GAIN_NEAR = 256, /* falls to half at HALF_GAIN_METRES */
    HALF_GAIN_METRES = 4,
    MAX_SPEED_FACTOR = 4, /* those two count once more for each metre per second */
    GAIN_URGENT = 512,
    GAIN_TOUCHING = 2048,
    GAIN_OWN = 8192,
    MAX_PRIORITY = 1 << 30,
};

static sample *version_of(fed_body *body, uint64_t version) {
    return &body->versions[version % SAMPLE_HISTORY];
}

static void note_acknowledged(const replica_sender *client, fed_body *body) {
    for (uint64_t version = body->version;
         version > body->taken && body->version - version < SAMPLE_HISTORY; version--) {
        int64_t update = body->updates[version % SAMPLE_HISTORY];
        if (client->sent.newest - update < TRACKED_UPDATES &&
            client->update_taken[update % TRACKED_UPDATES]) {
            body->taken = version;
        }
    }
}

static uint32_t gain_of(const sighting *seen, const candidate *entry) {
    int64_t speed = 0;
    for (uint32_t i = AT_VELOCITY; i < AT_SPIN; i++) {
        speed = max64(speed, abs64(entry->now.values[i]) >> RTK_FINE_BITS);
    }
    uint32_t gain = GAIN_ANY + GAIN_NEAR * HALF_GAIN_METRES / (HALF_GAIN_METRES + seen->distance);
    return gain * (1 + (uint32_t)min64(speed, MAX_SPEED_FACTOR)) +
           (entry->urgent ? GAIN_URGENT : 0) + (seen->touching ? GAIN_TOUCHING : 0) +
           (seen->own ? GAIN_OWN : 0);
}

/* Returns false if the body has something urgent to tell, and cannot yet. */
static bool consider(replica_sender *client, const sighting *seen, uint32_t handle) {
    fed_body *body = &client->bodies.items[handle];
    note_acknowledged(client, body);
    candidate entry = {.handle = handle, .now = rtk_sender_sample(client, seen)};
    entry.unmoved = rtk_sample_is_unmoved(version_of(body, body->version), &entry.now);
    if (entry.unmoved && body->taken >= body->same_since) {
        return true;
    }
    /* The client has heard some version from the acknowledged one on. */
    entry.urgent =
        body->rest_end > body->taken && !(entry.unmoved && body->other_rest_end <= body->taken);
    if (body->entered > client->news_taken) {
        return !entry.urgent;
    }
    if (entry.unmoved) {
        entry.now = *version_of(body, body->version);
    }
    body->priority = (uint32_t)min64(body->priority + gain_of(seen, &entry), MAX_PRIORITY);
    entry.priority = body->priority;
    array_append(&client->candidates, entry);
    return true;
}

static bool goes_first(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    return a->priority != b->priority ? a->priority > b->priority : a->handle < b->handle;
}

static bool find_candidates(replica_sender *client) {
    const replicator *bodies = client->replicator;
    bool can_tell_all = true;
    client->candidates.count = 0;
    for (uint32_t i = 0; i < bodies->sightings.count; i++) {
        uint32_t handle = rtk_id_map_find(&client->handles, bodies->sightings.items[i].body);
        if (handle != NO_SLOT) {
            can_tell_all &= consider(client, &bodies->sightings.items[i], handle);
        }
    }
    rtk_sort(client->candidates.items, client->candidates.count, sizeof(candidate), goes_first);
    return can_tell_all;
}

static void put_entry(const replica_sender *client, const candidate *entry, bit_writer *writer) {
    fed_body *body = &client->bodies.items[entry->handle];
    uint64_t age = body->version + 1 - body->taken;
    bool has_base = age < SAMPLE_HISTORY;
    put_flag(writer, true);
    rtk_put_number(writer, entry->handle, HANDLE_ORDER);
    rtk_put_bits(writer, body->version + 1, VERSION_BITS);
    rtk_put_bits(writer, has_base ? age : 0, VERSION_BITS);
    rtk_put_sample(writer, has_base ? version_of(body, body->taken) : &rtk_blank_sample,
                   &entry->now, client->data.size);
}

static void note_sent(replica_sender *client, const candidate *entry) {
    fed_body *body = &client->bodies.items[entry->handle];
    body->version++;
    body->priority = 0;
    body->updates[body->version % SAMPLE_HISTORY] = client->sent.newest;
    *version_of(body, body->version) = entry->now;
    if (!entry->unmoved) {
        body->same_since = body->version;
        body->other_rest_end = body->rest_end;
    }
    if (rtk_sample_is_resting(&entry->now)) {
        body->rest_end = body->version + 1;
    }
}

static void begin_update(replica_sender *client, uint64_t frame, uint64_t now_us, packet *out) {
    client->update_taken[++client->sent.newest % TRACKED_UPDATES] = false;
    update_header header = {client->sent.newest, frame, client->sent.news, client->news_is_out,
                            client->shared_is_out};
    rtk_link_begin_packet(client->link, PACKET_STATES, now_us, out);
    rtk_put_update_header(&out->bits, &header);
    for (uint32_t seat = 0; seat < client->def->game.seats; seat++) {
        if (has_seat(client->seats, seat)) {
            rtk_id next = rtk_world_next_id(client->def->world, (rtk_seat)seat);
            rtk_put_number(&out->bits, next & ID_COUNTER_MASK, COUNTER_ORDER);
        }
    }
}

/* Returns the first candidate that did not fit in `room` bytes. */
static uint32_t put_entries(replica_sender *client, uint32_t next, int64_t room,
                            bit_writer *writer) {
    for (; next < client->candidates.count; next++) {
        bit_writer mark = *writer;
        put_entry(client, &client->candidates.items[next], writer);
        if (writer->failed || (int64_t)(writer->position / 8) + 2 > room) {
            *writer = mark;
            break;
        }
        note_sent(client, &client->candidates.items[next]);
    }
    put_flag(writer, false);
    return next;
}

static bool any_urgent(const replica_sender *client, uint32_t from) {
    bool urgent = false;
    for (uint32_t i = from; i < client->candidates.count; i++) {
        urgent |= client->candidates.items[i].urgent;
    }
    return urgent;
}

bool rtk_sender_send_update(replica_sender *client, uint64_t frame, uint64_t now_us) {
    if (!array_reserve(client->allocator, &client->candidates, client->handles.count)) {
        return false;
    }
    bool can_tell_all = find_candidates(client) && client->news_is_out;
    uint32_t next = 0;
    for (uint32_t i = 0; i < MAX_PACKETS_PER_TICK; i++) {
        packet out;
        begin_update(client, frame, now_us, &out);
        next = put_entries(client, next, min64(rtk_sender_allowance(client), PACKET_CAPACITY),
                           &out.bits);
        /* Only the first may speak for the rest: the client may get any one of them alone. */
        put_flag(&out.bits, i == 0 && can_tell_all && !any_urgent(client, next));
        rtk_link_send_packet(client->link, &out, now_us);
        if (next == client->candidates.count || rtk_sender_allowance(client) < MAX_SAMPLE_SIZE) {
            break;
        }
    }
    return true;
}
