/* Keeping the timeline up with the clock, within the work that one update may do. */
#include "net/client/client.h"

#define MAX_AUTO_DELAY (4 * TICK)
#define MAX_SLEWED_DELAY (6 * TICK)

static bool predicts(const rtk_client *client) {
    return client->predicting && client->def.players > 0;
}

/* A playing host takes its inputs this much earlier, as if they too had to travel. */
static ticks handicap_of(const rtk_client *client) {
    bool matching = client->def.input_delay == RTK_DELAY_MATCHING && client->farthest_trip != NULL;
    return matching ? clamp_ticks(*client->farthest_trip, 0, RTK_MAX_INPUT_DELAY * TICK) : 0;
}

static ticks wanted_delay(const rtk_client *client, ticks lead) {
    ticks round_trip = client_ticks(client, client->link.round_trip_us);
    if (!predicts(client)) {
        /* Far enough behind the host that each frame is confirmed before it is due. */
        return lead + round_trip + rtk_pace_margin(&client->pace, rtk_link_loss(&client->link));
    }
    if (client->def.input_delay == RTK_DELAY_AUTO) {
        return clamp_ticks(round_trip / 2, 0, MAX_AUTO_DELAY);
    }
    return client->def.input_delay >= 0 ? client->def.input_delay * TICK : handicap_of(client);
}

void rtk_follow_clock(rtk_client *client) {
    pace *clock = &client->pace;
    ticks local = client_ticks(client, client->now_us);
    ticks elapsed = local - clock->local;
    bool was_running = clock->running;
    ticks lead = rtk_pace_margin(clock, client->loss_to_host) + handicap_of(client);
    rtk_pace_advance(clock, local, lead);

    ticks wanted = wanted_delay(client, lead);
    bool near = clamp_ticks(wanted - client->delay, -MAX_SLEWED_DELAY, MAX_SLEWED_DELAY) ==
                wanted - client->delay;
    client->delay = was_running && near && !client->delay_changed
                        ? rtk_pace_slew(client->delay, wanted, elapsed)
                        : wanted;
    client->delay_changed = false;
    client->was_due = client->due;
    client->due = clock->running ? frames_due(clock->position - client->delay) : 0;
}

/* The latest frame whose state the client has all it needs to make final. */
static uint64_t confirmable(const rtk_client *client) {
    uint64_t limit = earlier(client->horizon, client->last_frame);
    for (uint32_t seat = 0; seat < client->relayed.seats; seat++) {
        limit = earlier(limit, client->fed[seat]);
    }
    if (client->orders.count > 0) {
        limit = earlier(limit, client->orders.items[0].frame);
    }
    if (client->receiver != NULL) {
        limit = earlier(limit, rtk_receiver_frame(client->receiver));
    }
    return limit;
}

static uint64_t goal_of(const rtk_client *client) {
    if (client->has_final_hash) {
        return client->last_frame;
    }
    uint64_t goal = earlier(client->due, client->last_frame);
    return predicts(client) ? goal : earlier(goal, confirmable(client));
}

static rtk_status take_in_news(rtk_client *client) {
    rtk_status status = rtk_orders_carry_out(client);
    return status == RTK_OK ? rtk_inputs_feed(client) : status;
}

static rtk_status settle(rtk_client *client) {
    uint32_t steps = 0;
    rtk_status status = rtk_timeline_resimulate(client->timeline,
                                                client->def.max_steps - client->info.steps, &steps);
    client->info.steps += steps;
    rtk_timeline_frames frames = client_frames(client);
    uint64_t final = earlier(frames.settled, confirmable(client));
    return status == RTK_OK && final > frames.confirmed ? rtk_agree_confirm(client, final) : status;
}

/* Corrects, confirms, and runs one new frame if one is due. Sets `again` if there may be more. */
static rtk_status take_step(rtk_client *client, bool *again) {
    uint64_t confirmed = client_frames(client).confirmed;
    rtk_status status = take_in_news(client);
    if (status == RTK_OK) {
        status = settle(client);
    }
    rtk_timeline_frames frames = client_frames(client);
    *again = frames.confirmed > confirmed; /* which may have made room for more news */
    if (status != RTK_OK || *again || client->info.steps == client->def.max_steps ||
        frames.present >= goal_of(client)) {
        return status;
    }
    status = rtk_timeline_advance(client->timeline);
    if (status == RTK_HISTORY_FULL) {
        client->stats.stalled_ticks +=
            client->due - earlier(later(client->was_due, frames.present), client->due);
        return RTK_OK;
    }
    client->info.steps++;
    *again = true;
    return status;
}

static rtk_status run_timeline(rtk_client *client) {
    rtk_status status = client->receiver != NULL ? rtk_receiver_compare(client->receiver) : RTK_OK;
    for (bool again = true; again && status == RTK_OK;) {
        status = take_step(client, &again);
    }
    if (status == RTK_OK && client->has_final_hash && client->orders.count == 0 &&
        client_frames(client).confirmed == client->last_frame) {
        status = rtk_agree_end(client);
    }
    return status;
}

rtk_status rtk_follow_match(rtk_client *client) {
    if (client->receiver != NULL && rtk_receiver_failure(client->receiver) != RTK_OK) {
        rtk_client_close(client, rtk_receiver_failure(client->receiver));
        return RTK_OK;
    }
    rtk_status status = RTK_OK;
    if (client->download.purpose == TRANSFER_JOIN && download_is_whole(&client->download)) {
        status = rtk_agree_take_checkpoint(client);
    }
    if (status == RTK_OK && client->loaded && !client->adrift) {
        status = run_timeline(client);
    }
    if (status != RTK_OK && status != RTK_NO_MEMORY) {
        /* The timeline refuses nothing that an honest host sends. */
        rtk_client_close(client, RTK_PROTOCOL_VIOLATION);
        return RTK_OK;
    }
    return status;
}
