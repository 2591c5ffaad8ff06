/* What a client must not miss: records that come, change and go, the shared state, and events. Each
 * is written into the batch and noted as known in one move. */
#include <string.h>

#include "engine/snapshot/walk.h"
#include "engine/world/world.h"
#include "net/replica/delta.h"
#include "net/replica/id_set.h"
#include "net/replica/sender.h"
#include "net/wire/protocol.h"

enum {
    ENTRY_HEADER_SIZE = 40, /* bytes, at most, with the end of the batch */
    MAX_NEWS_IN_FLIGHT = 1024,
    GEOMETRY_SECONDS = 60, /* for which a client keeps the geometry of bodies that have left */
};

typedef struct batch {
    replica_sender *sender;
    const rtk_world *world;
    const schema *layout;
    const interest_manager *interest;

    bit_writer bits;
    part_memory recent;
    int64_t allowance; /* in bytes; what can wait does so beyond this */
    uint32_t entries;
    uint32_t held_back; /* topics */
    bool out_of_memory;
} batch;

/* Each of these three gives false, and holds the topic back, if an entry on it must wait. */

static bool can_afford(batch *news, news_topic topic) {
    bool affordable = (int64_t)(news->bits.position / 8) < news->allowance;
    news->held_back |= affordable ? 0 : (uint32_t)topic;
    return affordable;
}

static bool had_memory(batch *news, news_topic topic, bool enough) {
    news->out_of_memory |= !enough;
    news->held_back |= enough ? 0 : (uint32_t)topic;
    return enough;
}

static bool make_room(batch *news, news_topic topic, size_t size) {
    blob *bytes = &news->sender->batch;
    size_t wanted = news->bits.position / 8 + ENTRY_HEADER_SIZE + size;
    if (wanted > NEWS_CAPACITY) {
        news->held_back |= topic;
        return false;
    }
    bool enough = array_reserve(news->sender->allocator, bytes, wanted);
    news->bits.data = bytes->items;
    news->bits.capacity = bytes->capacity;
    return had_memory(news, topic, enough);
}

static void begin_entry(batch *news, news_kind kind) {
    rtk_put_bits(&news->bits, kind, NEWS_KIND_BITS);
    news->entries++;
}

/* Projections */

static bool holds(const replica_sender *sender, rtk_id body) {
    return set_has(&sender->copy.handles, body);
}

static bool may_name(const void *context, rtk_id id) {
    const replica_sender *sender = context;
    return holds(sender, id) ||
           store_find(&sender->source->def->world->records, RECORD_JOINT, id) != NULL;
}

/* Leaves the projection in the sender's working memory. */
static bool project(batch *news, news_topic topic, record_kind kind, const void *record,
                    uint64_t *digest) {
    replica_sender *sender = news->sender;
    bool made = rtk_project_record(&news->layout->kinds[kind], record,
                                   (id_filter){may_name, sender}, &sender->projection);
    *digest = rtk_projection_digest(kind, &sender->projection);
    return had_memory(news, topic, made);
}

static size_t max_projection_size(const batch *news) {
    return max_delta_size(news->sender->projection.size);
}

static void put_projection(batch *news, record_kind kind) {
    rtk_put_record(&news->bits, &news->recent, &news->layout->kinds[kind],
                   &news->sender->projection);
}

/* Bodies */

/* A body waits until the client has all its geometry. */
static bool has_geometry(batch *news, news_topic topic, const relevant_body *found) {
    const body_record *body = body_at(news->world, found->slot)->body;
    bool has_all = true;
    for (uint32_t i = 0; i < body->shape_count; i++) {
        const rtk_baked *baked = body->shapes[i].cache.baked;
        has_all &= baked == NULL || rtk_supply_need(news->sender->supply, baked);
    }
    news->held_back |= has_all ? 0 : (uint32_t)topic;
    return has_all;
}

/* Null if memory runs out. Only the memory of the history is kept from the handle's last body. */
static sent_body *claim_handle(replica_sender *sender, rtk_id id, uint32_t extras_size) {
    client_copy *copy = &sender->copy;
    uint32_t handle = copy->first_free;
    while (handle < copy->bodies.count && copy->bodies.items[handle].id != 0) {
        handle++;
    }
    if (handle == copy->bodies.count &&
        !array_push(sender->allocator, &copy->bodies, (sent_body){0})) {
        return NULL;
    }
    sent_body *body = &copy->bodies.items[handle];
    if (!rtk_history_reserve_extras(&body->history, sender->allocator, extras_size) ||
        !rtk_id_map_insert(&copy->handles, sender->allocator, id, handle)) {
        return NULL;
    }
    copy->first_free = handle + 1;
    *body = (sent_body){.id = id, .history = body->history};
    return body;
}

static void tell_enter(batch *news, const relevant_body *found) {
    /* The client may have predicted its own body, and would take silence for a denial. */
    news_topic topic = found->own ? TOPIC_EXISTENCE : TOPIC_ARRIVALS;
    uint64_t digest = 0;
    if (!has_geometry(news, topic, found) || (!found->own && !can_afford(news, topic)) ||
        !project(news, topic, RECORD_BODY, body_at(news->world, found->slot)->body, &digest) ||
        !make_room(news, topic,
                   max_projection_size(news) + MAX_MOTION_SIZE + max_delta_size(MAX_EXTRAS_SIZE))) {
        return;
    }
    replica_sender *sender = news->sender;
    full_sample first;
    rtk_sender_take_sample(sender, found->id, &first);
    sent_body *body = claim_handle(sender, found->id, first.body.extras_size);
    if (!had_memory(news, topic, body != NULL)) {
        return;
    }
    body->digest = digest;
    body->entered = sender->delivery.sent.news + 1;
    body->rest_end = rtk_sample_is_resting(&first.body);
    rtk_history_put_sample(&body->history, 0, &first.body);
    begin_entry(news, NEWS_ENTER);
    rtk_put_number(&news->bits, (uint64_t)(body - sender->copy.bodies.items), HANDLE_ORDER);
    rtk_put_id(&news->bits, body->id);
    rtk_put_sample(&news->bits, news->layout, sender->source->hz, NULL, &first.body);
    put_projection(news, RECORD_BODY);
}

static void tell_redefinition(batch *news, const relevant_body *found, uint32_t handle) {
    const news_topic topic = TOPIC_DEFINITIONS;
    sent_body *body = &news->sender->copy.bodies.items[handle];
    uint64_t digest = 0;
    if (has_geometry(news, topic, found) &&
        project(news, topic, RECORD_BODY, body_at(news->world, found->slot)->body, &digest) &&
        digest != body->digest && (found->own || can_afford(news, topic)) &&
        make_room(news, topic, max_projection_size(news))) {
        begin_entry(news, NEWS_REDEFINE);
        rtk_put_number(&news->bits, handle, HANDLE_ORDER);
        put_projection(news, RECORD_BODY);
        body->digest = digest;
    }
}

static void tell_exits(batch *news) {
    client_copy *copy = &news->sender->copy;
    for (uint32_t handle = 0; handle < copy->bodies.count; handle++) {
        sent_body *body = &copy->bodies.items[handle];
        bool stays = body->id == 0 || (set_has(&news->sender->view.relevant, body->id) &&
                                       rtk_body_exists(news->world, body->id));
        if (!stays && make_room(news, TOPIC_EXISTENCE, 0)) {
            begin_entry(news, NEWS_EXIT);
            rtk_put_number(&news->bits, handle, HANDLE_ORDER);
            rtk_id_map_remove(&copy->handles, body->id);
            body->id = 0;
            copy->first_free = handle < copy->first_free ? handle : copy->first_free;
        }
    }
}

static void tell_bodies(batch *news) {
    for (uint32_t i = 0; i < news->interest->bodies.count; i++) {
        const relevant_body *found = &news->interest->bodies.items[i];
        uint32_t handle = rtk_id_map_find(&news->sender->copy.handles, found->id);
        if (handle != NO_SLOT) {
            tell_redefinition(news, found, handle);
        } else {
            tell_enter(news, found);
        }
    }
    const replicator *source = news->sender->source;
    uint32_t rate = (uint32_t)earlier(source->def->interest.send_rate, source->hz);
    rtk_supply_sweep(news->sender->supply, GEOMETRY_SECONDS * rate);
}

/* Other records */

static bool want(const batch *news, record_kind kind, uint32_t slot) {
    const store *records = &news->world->records;
    sent_record wanted = {.name = {kind, store_key(records, slot)}};
    return store_at(records, kind, slot) == NULL ||
           array_push(news->sender->allocator, &news->sender->wanted, wanted);
}

static bool holds_both_ends(const batch *news, uint32_t joint_slot) {
    const joint_link *link = store_at(&news->world->records, RECORD_JOINT, joint_slot);
    return holds(news->sender, link->body_a) && holds(news->sender, link->body_b);
}

static bool want_kind(const batch *news, record_kind kind) {
    const interest_manager *interest = news->interest;
    record_scope scope = news->layout->kinds[kind].scope;
    bool done = true;
    if (scope == SCOPE_WORLD) {
        FOR_EACH_SLOT (slot, &news->world->records.columns[kind].live) {
            done = done && want(news, kind, slot);
        }
    }
    for (uint32_t i = 0; scope == SCOPE_BODY && i < interest->bodies.count; i++) {
        const relevant_body *body = &interest->bodies.items[i];
        done = done && (!holds(news->sender, body->id) || want(news, kind, body->slot));
    }
    for (uint32_t i = 0; scope == SCOPE_JOINT && i < interest->joint_slots.count; i++) {
        uint32_t slot = interest->joint_slots.items[i];
        done = done && (!holds_both_ends(news, slot) || want(news, kind, slot));
    }
    return done;
}

static bool record_precedes(const void *a, const void *b) {
    return name_precedes(((const sent_record *)a)->name, ((const sent_record *)b)->name);
}

/* Lists the records that the client should have, in order. False if memory runs out. */
static bool list_wanted(const batch *news) {
    record_list *wanted = &news->sender->wanted;
    wanted->count = 0;
    bool done = true;
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        if (kind != RECORD_BODY && news->layout->kinds[kind].route == ROUTE_NEWS &&
            news->world->records.columns[kind].count > 0) {
            done = done && want_kind(news, (record_kind)kind);
        }
    }
    rtk_sort(wanted->items, wanted->count, sizeof(sent_record), record_precedes);
    return done;
}

/* Brings one record up to date on the client, if the budget allows. Null removes it. */
static void tell_record(batch *news, sent_record *known, const void *record) {
    record_kind kind = known->name.kind;
    bool comes_or_goes = known->digest == 0 || record == NULL;
    news_topic topic = comes_or_goes ? TOPIC_EXISTENCE : TOPIC_DEFINITIONS;
    topic = is_structural(news->layout, kind) ? topic : TOPIC_CONTENTS;
    bool can_wait = topic != TOPIC_EXISTENCE && kind != RECORD_SETTINGS;
    uint64_t digest = 0;
    if (!project(news, topic, kind, record, &digest) || digest == known->digest ||
        (can_wait && !can_afford(news, topic)) ||
        !make_room(news, topic, max_projection_size(news))) {
        return;
    }
    begin_entry(news, digest != 0 ? NEWS_RECORD : NEWS_REMOVAL);
    rtk_put_number(&news->bits, kind, RECORD_KIND_ORDER);
    rtk_put_id(&news->bits, known->name.key);
    if (digest != 0) {
        put_projection(news, kind);
    }
    known->digest = digest;
}

/* Merges the records that the client has with those that it should have. */
static void tell_records(batch *news) {
    replica_sender *sender = news->sender;
    const record_list *wanted = &sender->wanted;
    record_list had = sender->copy.records;
    if (!had_memory(news, TOPIC_EXISTENCE | TOPIC_DEFINITIONS | TOPIC_CONTENTS,
                    list_wanted(news) && array_reserve(sender->allocator, &sender->merged,
                                                       (size_t)had.count + wanted->count))) {
        return;
    }
    sender->merged.count = 0;
    for (uint32_t old = 0, next = 0; old < had.count || next < wanted->count;) {
        bool has = old < had.count && (next == wanted->count ||
                                       !record_precedes(&wanted->items[next], &had.items[old]));
        sent_record known = has ? had.items[old++] : wanted->items[next];
        bool is_wanted = next < wanted->count && !record_precedes(&known, &wanted->items[next]);
        next += is_wanted;
        const store *records = &news->world->records;
        tell_record(news, &known,
                    is_wanted ? store_find(records, known.name.kind, known.name.key) : NULL);
        if (known.digest != 0) {
            array_append(&sender->merged, known);
        }
    }
    sender->copy.records = sender->merged;
    sender->merged = had;
}

/* The shared state and events */

/* One change is in flight at a time, so a state that changes every frame cannot clog the channel.
 */
static void tell_shared(batch *news) {
    replica_sender *sender = news->sender;
    const rtk_host_def *def = sender->source->def;
    blob *known = &sender->copy.shared;
    rtk_fields_encode(def->sharing.shared, def->state, sender->shared_now.items);
    if (memcmp(known->items, sender->shared_now.items, known->count) == 0) {
        return;
    }
    if (sender->copy.shared_news > sender->delivery.news_taken) {
        news->held_back |= TOPIC_SHARED;
    } else if (can_afford(news, TOPIC_SHARED) &&
               make_room(news, TOPIC_SHARED, max_delta_size(known->count))) {
        begin_entry(news, NEWS_SHARED);
        rtk_put_delta(&news->bits, known->items, sender->shared_now.items, known->count);
        memcpy(known->items, sender->shared_now.items, known->count);
        sender->copy.shared_news = sender->delivery.sent.news + 1;
    }
}

static bool can_tell_event(batch *news, event_source source) {
    news_topic topic = topic_of_events(source);
    return !backlog_is_empty(&news->sender->backlogs[source]) && can_afford(news, topic) &&
           make_room(news, topic, MAX_EVENT_SIZE);
}

static void tell_events(batch *news, event_source source) {
    if (!can_tell_event(news, source)) {
        return;
    }
    begin_entry(news, NEWS_EVENTS);
    put_flag(&news->bits, source == GAME_EVENTS);
    do {
        put_flag(&news->bits, true);
        rtk_backlog_put_next(&news->sender->backlogs[source], &news->bits);
    } while (can_tell_event(news, source));
    put_flag(&news->bits, false);
}

static void send_batch(batch *news) {
    rtk_put_bits(&news->bits, NEWS_END, NEWS_KIND_BITS);
    rtk_put_bits(&news->bits, news->held_back, TOPIC_BITS);
    size_t size = rtk_finish_writing(&news->bits);
    for (size_t sent = 0; sent < size; sent += CHUNK_SIZE) {
        bool more = size - sent > CHUNK_SIZE;
        packet message;
        rtk_begin_message(MESSAGE_NEWS, &message);
        put_flag(&message.bits, more);
        put_rest(&message.bits, news->bits.data + sent, more ? CHUNK_SIZE : size - sent);
        rtk_link_send_message(news->sender->link, &message);
    }
    news->sender->delivery.sent.news++;
}

/* Records may take half of what the budget allows, and events a third. What the update leaves
 * unspent raises the next allowance, so with few samples to send, events get nearly all of it. */
static void fill_batch(batch *news) {
    int64_t allowance = rtk_sender_allowance(news->sender);
    put_value(&news->bits, confirmed_frame_of(news->sender->source));
    news->allowance = allowance / 2;
    tell_exits(news);
    tell_shared(news);
    tell_bodies(news);
    tell_records(news);
    news->allowance = min64((int64_t)(news->bits.position / 8), allowance / 2) + allowance / 3;
    tell_events(news, GAME_EVENTS);
    tell_events(news, PHYSICS_EVENTS);
}

bool rtk_sender_send_news(replica_sender *sender, uint32_t *held_back) {
    const replicator *source = sender->source;
    batch news = {.sender = sender,
                  .world = source->def->world,
                  .layout = &source->layout,
                  .interest = &source->interest};
    *held_back = ALL_TOPICS;
    if (sender->delivery.sent.news - sender->delivery.news_taken < MAX_NEWS_IN_FLIGHT &&
        make_room(&news, TOPIC_EXISTENCE, 0)) {
        fill_batch(&news);
        *held_back = news.held_back;
    }
    if (news.entries > 0) {
        send_batch(&news);
    }
    return !news.out_of_memory;
}
