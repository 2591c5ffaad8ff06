/* The samples of the bodies that a client holds, as many as its budget allows. Each body has a
 * priority accumulator: one that is left out keeps its priority and gains more, so gets its turn.
 */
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

typedef struct update {
    replica_sender *sender;
    uint32_t held_back; /* topics */
    uint64_t now_us;
    bool can_tell_rest; /* no body that the client takes to be resting is left out for other reasons
                           than the budget */
    bool out_of_memory;
    uint32_t next; /* the first candidate that is not sent */
} update;

static void note_acknowledged(const delivery_record *delivery, sent_body *body) {
    for (uint64_t version = body->version;
         version > body->acknowledged && body->version - version < SAMPLE_HISTORY; version--) {
        int64_t number = body->updates[version % SAMPLE_HISTORY];
        if (delivery->sent.newest - number < TRACKED_UPDATES &&
            delivery->update_taken[number % TRACKED_UPDATES]) {
            body->acknowledged = version;
        }
    }
}

static uint32_t gain_of(const relevant_body *found, const sample *now, bool urgent) {
    int64_t speed = 0;
    for (uint32_t i = AT_VELOCITY; i < AT_SPIN; i++) {
        speed = max64(speed, abs64(now->values[i]) >> RTK_FINE_BITS);
    }
    uint32_t gain = GAIN_ANY + GAIN_NEAR * HALF_GAIN_METRES / (HALF_GAIN_METRES + found->distance);
    return gain * (1 + (uint32_t)min64(speed, MAX_SPEED_FACTOR)) + (urgent ? GAIN_URGENT : 0) +
           (found->touching ? GAIN_TOUCHING : 0) + (found->own ? GAIN_OWN : 0);
}

static void consider(update *job, const relevant_body *found, uint32_t handle) {
    replica_sender *sender = job->sender;
    sent_body *body = &sender->copy.bodies.items[handle];
    note_acknowledged(&sender->delivery, body);
    full_sample now;
    rtk_sender_take_sample(sender, body->id, &now);
    bool unchanged =
        rtk_sample_is_unchanged(sample_version(&body->history, body->version), &now.body);
    if (unchanged && body->acknowledged >= body->same_since) {
        return;
    }
    /* The client has heard some version from the acknowledged one on. */
    bool urgent = body->rest_end > body->acknowledged &&
                  !(unchanged && body->other_rest_end <= body->acknowledged);
    bool has_room =
        rtk_history_reserve_extras(&body->history, sender->allocator, now.body.extras_size);
    job->out_of_memory |= !has_room;
    if (!has_room || body->entered > sender->delivery.news_taken) {
        job->can_tell_rest &= !urgent;
        return;
    }
    body->priority =
        (uint32_t)min64(body->priority + gain_of(found, &now.body, urgent), MAX_PRIORITY);
    array_append(&sender->candidates, ((candidate){handle, body->priority, urgent, unchanged}));
}

static bool goes_first(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    return a->priority != b->priority ? a->priority > b->priority : a->handle < b->handle;
}

static void find_candidates(update *job) {
    replica_sender *sender = job->sender;
    const interest_manager *interest = &sender->source->interest;
    sender->candidates.count = 0;
    for (uint32_t i = 0; i < interest->bodies.count; i++) {
        uint32_t handle = rtk_id_map_find(&sender->copy.handles, interest->bodies.items[i].id);
        if (handle != NO_SLOT) {
            consider(job, &interest->bodies.items[i], handle);
        }
    }
    rtk_sort(sender->candidates.items, sender->candidates.count, sizeof(candidate), goes_first);
}

static void put_entry(const replica_sender *sender, uint32_t handle, const sample *now,
                      bit_writer *writer) {
    const sent_body *body = &sender->copy.bodies.items[handle];
    uint64_t age = body->version + 1 - body->acknowledged;
    bool has_base = age < SAMPLE_HISTORY;
    put_flag(writer, true);
    rtk_put_number(writer, handle, HANDLE_ORDER);
    rtk_put_bits(writer, body->version + 1, VERSION_BITS);
    rtk_put_bits(writer, has_base ? age : 0, VERSION_BITS);
    rtk_put_sample(writer, &sender->source->layout, sender->source->hz,
                   has_base ? sample_version(&body->history, body->acknowledged) : NULL, now);
}

static void note_sent(replica_sender *sender, const candidate *entry, const sample *now) {
    sent_body *body = &sender->copy.bodies.items[entry->handle];
    body->version++;
    body->priority = 0;
    body->updates[body->version % SAMPLE_HISTORY] = sender->delivery.sent.newest;
    rtk_history_put_sample(&body->history, body->version, now);
    if (!entry->unchanged) {
        body->same_since = body->version;
        body->other_rest_end = body->rest_end;
    }
    if (rtk_sample_is_resting(now)) {
        body->rest_end = body->version + 1;
    }
}

/* False if it does not fit in `room` bytes. */
static bool try_entry(replica_sender *sender, const candidate *entry, int64_t room,
                      bit_writer *writer) {
    const sent_body *body = &sender->copy.bodies.items[entry->handle];
    full_sample now;
    if (entry->unchanged) {
        now.body = *sample_version(&body->history, body->version);
        now.body.frame = confirmed_frame_of(sender->source);
    } else {
        rtk_sender_take_sample(sender, body->id, &now);
    }
    bit_writer mark = *writer;
    put_entry(sender, entry->handle, &now.body, writer);
    if (writer->failed || (int64_t)(writer->position / 8) + 2 > room) {
        *writer = mark;
        return false;
    }
    note_sent(sender, entry, &now.body);
    return true;
}

static void begin_packet(const update *job, packet *out) {
    replica_sender *sender = job->sender;
    const rtk_host_def *def = sender->source->def;
    receipt *sent = &sender->delivery.sent;
    sender->delivery.update_taken[++sent->newest % TRACKED_UPDATES] = false;
    update_header header = {sent->newest, confirmed_frame_of(sender->source), sent->news,
                            job->held_back};
    rtk_link_begin_packet(sender->link, PACKET_STATES, job->now_us, out);
    rtk_put_update_header(&out->bits, &header);
    for (rtk_seat seat = 0; seat < (rtk_seat)def->game.seats; seat++) {
        if (has_seat(sender->seats, seat)) {
            rtk_put_number(&out->bits, rtk_world_next_id(def->world, seat) & ID_COUNTER_MASK,
                           COUNTER_ORDER);
        }
    }
}

static bool is_any_urgent_left(const update *job) {
    bool urgent = false;
    for (uint32_t i = job->next; i < job->sender->candidates.count; i++) {
        urgent |= job->sender->candidates.items[i].urgent;
    }
    return urgent;
}

static void send_packet(update *job, bool is_first) {
    replica_sender *sender = job->sender;
    int64_t room = min64(rtk_sender_allowance(sender), PACKET_CAPACITY);
    /* The first body may borrow from the next update, so that news cannot crowd out a player's own.
     */
    int64_t first_room = is_first && room > 0 ? PACKET_CAPACITY : room;
    packet out;
    begin_packet(job, &out);
    while (job->next < sender->candidates.count &&
           try_entry(sender, &sender->candidates.items[job->next],
                     job->next == 0 ? first_room : room, &out.bits)) {
        job->next++;
    }
    put_flag(&out.bits, false);
    /* Only the first may speak for the rest: the client may get any one of them alone. */
    put_flag(&out.bits, is_first && job->can_tell_rest && !is_any_urgent_left(job));
    rtk_link_send_packet(sender->link, &out, job->now_us);
}

bool rtk_sender_send_update(replica_sender *sender, uint32_t held_back, uint64_t now_us) {
    if (!array_reserve(sender->allocator, &sender->candidates, sender->copy.handles.count)) {
        return false;
    }
    update job = {.sender = sender,
                  .held_back = held_back,
                  .now_us = now_us,
                  .can_tell_rest = (held_back & TOPIC_EXISTENCE) == 0};
    find_candidates(&job);
    for (uint32_t i = 0; i < MAX_PACKETS_PER_TICK; i++) {
        send_packet(&job, i == 0);
        if (job.next == sender->candidates.count ||
            rtk_sender_allowance(sender) < MAX_MOTION_SIZE) {
            break;
        }
    }
    return !job.out_of_memory;
}
