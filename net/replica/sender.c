#include "net/replica/sender.h"

#include "net/replica/definition.h"
#include "net/session/terms.h"
#include "net/wire/protocol.h"
#include "net/wire/ticks.h"

enum {
    SAVED_UPDATES = 3
}; /* how much of an unspent budget is kept */

rtk_status rtk_sender_create(replicator *bodies, peer_link *link, rtk_seats seats,
                             const input_log *inputs, replica_sender **result) {
    const rtk_host_def *def = bodies->def;
    replica_sender *client = rtk_allocate(&bodies->allocator, 1, sizeof *client);
    if (client == NULL) {
        return RTK_NO_MEMORY;
    }
    *client = (replica_sender){.replicator = bodies,
                               .def = def,
                               .allocator = &bodies->allocator,
                               .link = link,
                               .seats = seats,
                               .data = {&def->sharing, def->state, def->game.user,
                                        (uint32_t)rtk_fields_encoded_size(def->sharing.body)},
                               .sent = FIRST_RECEIPT,
                               .news_taken = FIRST_RECEIPT.news};
    size_t shared_size = rtk_fields_encoded_size(shared_fields(&def->game, &def->sharing));
    if (!rtk_log_init(&client->inputs, client->allocator, inputs->seats,
                      inputs->slot_size - SLOT_HEADER) ||
        !array_reserve(client->allocator, &client->shared, shared_size + 1) ||
        !array_reserve(client->allocator, &client->shared_now, shared_size + 1)) {
        rtk_sender_destroy(client);
        return RTK_NO_MEMORY;
    }
    client->shared.count = (uint32_t)shared_size;
    *result = client;
    return RTK_OK;
}

void rtk_sender_destroy(replica_sender *client) {
    if (client == NULL) {
        return;
    }
    const rtk_allocator *allocator = client->allocator;
    rtk_release(allocator, client->bodies.items);
    rtk_release(allocator, client->handles.buckets);
    rtk_release(allocator, client->joints.items);
    rtk_release(allocator, client->spare_joints.items);
    rtk_release(allocator, client->candidates.items);
    rtk_blob_free(&client->shared, allocator);
    rtk_blob_free(&client->shared_now, allocator);
    rtk_blob_free(&client->news, allocator);
    rtk_log_free(&client->inputs, allocator);
    rtk_release(allocator, client);
}

uint32_t rtk_sender_bodies(const replica_sender *client) {
    return client != NULL ? client->handles.count : 0;
}

/* Starting afresh */

static uint64_t frame_of(const replica_sender *client) {
    return rtk_timeline_get_frames(client->replicator->timeline).confirmed;
}

/* A checkpoint knows which seats were taken in the frame before it, so one idle frame is run. */
static rtk_status seat_players(rtk_timeline *timeline, const input_log *inputs, uint64_t frame) {
    static const uint64_t idle[RTK_MAX_INPUT_SIZE / sizeof(uint64_t)] = {0};
    rtk_status status = RTK_OK;
    for (uint32_t seat = 0; seat < inputs->seats && status == RTK_OK; seat++) {
        bool present = log_slot(inputs, seat, frame)[0] != 0;
        status = rtk_timeline_set_input(timeline, frame, (rtk_seat)seat, present ? idle : NULL);
    }
    return status == RTK_OK ? rtk_timeline_advance(timeline) : status;
}

static rtk_status save_empty_match(const replica_sender *client, const input_log *inputs,
                                   rtk_world *world, void *state, blob *checkpoint) {
    uint64_t frame = frame_of(client);
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = client->def->game;
    def.game.tick = NULL;
    def.game.after_step = NULL;
    def.world = world;
    def.state = def.game.state != NULL ? state : NULL;
    def.frame = frame > 0 ? frame - 1 : 0;
    def.depth = 0;
    rtk_timeline *timeline = NULL;
    rtk_status status = rtk_timeline_create(&def, &timeline);
    if (status == RTK_OK && frame > 0) {
        status = seat_players(timeline, inputs, frame - 1);
    }
    if (status == RTK_OK) {
        status = rtk_save_checkpoint(checkpoint, client->allocator, timeline);
    }
    rtk_timeline_destroy(timeline);
    return status;
}

static rtk_status make_checkpoint(replica_sender *client, const input_log *inputs,
                                  blob *checkpoint) {
    const rtk_host_def *host = client->def;
    const rtk_fields *shared = shared_fields(&host->game, &host->sharing);
    rtk_world_def def = rtk_world_defaults();
    def.allocator = *client->allocator;
    def.settings = rtk_world_get_settings(host->world);
    client->settings = rtk_digest_settings(&def.settings);
    rtk_fields_encode(shared, host->state, client->shared.items);

    rtk_world *world = NULL;
    void *state = rtk_allocate(client->allocator, struct_size(host->game.state) + 1, 1);
    rtk_status status = state != NULL ? rtk_world_create(&def, &world) : RTK_NO_MEMORY;
    if (status == RTK_OK) {
        status = rtk_fields_decode(shared, client->shared.items, client->shared.count, state);
    }
    if (status == RTK_OK) {
        status = save_empty_match(client, inputs, world, state, checkpoint);
    }
    rtk_world_destroy(world);
    rtk_release(client->allocator, state);
    return status;
}

rtk_status rtk_sender_restart(replica_sender *client, const input_log *inputs, blob *checkpoint) {
    rtk_status status = make_checkpoint(client, inputs, checkpoint);
    if (status != RTK_OK) {
        return status;
    }
    for (uint32_t seat = 0; seat < inputs->seats; seat++) {
        client->inputs.end[seat] = later(client->inputs.end[seat], frame_of(client));
    }
    rtk_release(client->allocator, client->handles.buckets);
    client->handles = (id_map){0};
    client->bodies.count = 0;
    client->first_free = 0;
    client->joints.count = 0;
    client->visible = 0;
    client->sending = false;
    /* The checkpoint counts as news, by which the client knows the updates from before it. */
    client->sent.news++;
    return RTK_OK;
}

/* Inputs */

const input_log *rtk_sender_inputs(replica_sender *client, const input_log *inputs) {
    static const uint8_t idle[SLOT_CAPACITY] = {1};
    input_log *copy = &client->inputs;
    for (uint32_t seat = 0; seat < inputs->seats; seat++) {
        bool visible = has_seat(client->visible | client->seats, seat);
        copy->end[seat] =
            later(copy->end[seat], inputs->end[seat] - earlier(inputs->end[seat], LOG_FRAMES));
        while (copy->end[seat] < inputs->end[seat]) {
            const uint8_t *slot = log_slot(inputs, seat, copy->end[seat]);
            rtk_log_append(copy, seat, visible || slot[0] == 0 ? slot : idle);
        }
    }
    return copy;
}

/* Sending */

bool rtk_sender_read_receipt(replica_sender *client, bit_reader *reader) {
    receipt taken = rtk_get_receipt(reader, &client->sent);
    if (reader->failed || taken.newest > client->sent.newest || taken.news > client->sent.news) {
        return false;
    }
    client->news_taken = max64(client->news_taken, taken.news);
    for (int64_t age = 0; age < RECEIPT_SPAN; age++) {
        int64_t number = taken.newest - age;
        if ((taken.taken >> age & 1) != 0 && client->sent.newest - number < TRACKED_UPDATES) {
            client->update_taken[number % TRACKED_UPDATES] = true;
        }
    }
    return true;
}

int64_t rtk_sender_allowance(const replica_sender *client) {
    return client->credit / (int64_t)SECOND_US -
           (int64_t)(client->link->sent_bytes - client->charged);
}

/* Everything that the link sends is charged, but for the checkpoint. */
static void settle_budget(replica_sender *client, uint32_t rate, uint64_t now_us) {
    int64_t budget = client->def->interest.budget;
    int64_t share = budget * (int64_t)SECOND_US / rate;
    if (client->sending) {
        client->credit += budget * (int64_t)earlier(now_us - client->paid_us, SECOND_US);
        client->credit -= (int64_t)((client->link->sent_bytes - client->charged) * SECOND_US);
        client->credit = min64(client->credit, SAVED_UPDATES * share);
    } else {
        client->credit = share;
    }
    client->sending = true;
    client->paid_us = now_us;
    client->charged = client->link->sent_bytes;
}

sample rtk_sender_sample(const replica_sender *client, const sighting *seen) {
    rtk_body_state state = {0};
    (void)rtk_body_get_state(client->def->world, seen->body, &state);
    sample now = rtk_sample_of(&state, !seen->dynamic);
    rtk_sample_read_data(&now, &client->data, seen->body);
    return now;
}

rtk_status rtk_sender_send(replica_sender *client, uint64_t now_us) {
    uint32_t rate = (uint32_t)earlier(client->def->interest.send_rate, client->replicator->hz);
    if (!is_beat(&client->next_update, ticks_from_us(now_us, rate), TICK)) {
        return RTK_OK;
    }
    settle_budget(client, rate, now_us);
    if (!rtk_replicator_survey(client->replicator, client->seats, &client->handles)) {
        return RTK_NO_MEMORY;
    }
    bool told = rtk_sender_send_news(client, frame_of(client));
    return rtk_sender_send_update(client, frame_of(client), now_us) && told ? RTK_OK
                                                                            : RTK_NO_MEMORY;
}
