/* Keeping the timeline up with the clock, within the work that one update may do: rolling back,
 * confirming frames and running new ones. */
#include "net/client/client.h"

enum {
    /* Frames at BASE_HZ. A client that wakes to a backlog leaves this much of it unconfirmed until
     * it hears more. If its host has been lost meanwhile, the others went on from where they had
     * got to, which may be a few lost packets short of that. */
    STALE_MARGIN = 16
};

/* Scheduled actions */

static bool is_ready(const rtk_client *client, const scheduled_action *action) {
    uint64_t confirmed = client_frames(client).confirmed;
    if (action->kind != ACTION_COMMAND && client_is_pledged(client)) {
        return false;
    }
    switch (action->kind) {
    case ACTION_COMMAND:
        return action->frame <= confirmed + client->def.max_prediction;
    case ACTION_CHANGE_LEVEL:
        return action->frame == confirmed;
    case ACTION_REPAIR:
        return action->frame == confirmed && download_is_whole(&client->download, TRANSFER_REPAIR);
    default:
        return false;
    }
}

static rtk_status carry_out(rtk_client *client, const scheduled_action *action) {
    if (action->kind == ACTION_COMMAND) {
        return rtk_timeline_add_command(client->timeline, action->frame, action->seat,
                                        action->bytes.items, action->bytes.count);
    }
    if (action->kind == ACTION_REPAIR) {
        return rtk_client_take_checkpoint(client);
    }
    rtk_status status = rtk_enter_level(&action->bytes, rtk_source_of_cache(&client->geometry),
                                        client->timeline, &client->def.game, &client->def.sharing);
    if (status == RTK_OK) {
        client->progress.levels++;
        client_raise(client,
                     (rtk_net_event){.kind = RTK_NET_WORLD_REPLACED, .frame = action->frame});
    }
    return status;
}

static rtk_status carry_out_schedule(rtk_client *client) {
    schedule *plan = &client->schedule;
    rtk_status status = RTK_OK;
    uint32_t done = 0;
    while (status == RTK_OK && done < plan->actions.count &&
           is_ready(client, &plan->actions.items[done])) {
        status = carry_out(client, &plan->actions.items[done]);
        done += status == RTK_OK;
    }
    rtk_schedule_drop_first(plan, done);
    return status;
}

/* Frames */

static rtk_status feed_inputs(rtk_client *client) {
    rtk_timeline_frames frames = client_frames(client);
    input_sink sink = {client->timeline, &client->def.game,
                       frames.confirmed + client->def.max_prediction + RTK_MAX_INPUT_DELAY};
    rtk_status status = RTK_OK;
    if (frames.present == client->match.first_frame) {
        rtk_seats others = client->match.starters & ~client->welcome.seats;
        status = rtk_remote_inputs_expect(&client->remote, &sink, others, frames.present);
    }
    if (status == RTK_OK) {
        status = rtk_remote_inputs_feed(&client->remote, &sink);
    }
    return status == RTK_OK ? rtk_local_inputs_feed(&client->local, &client->remote.log, &sink)
                            : status;
}

static uint64_t safe_limit(const rtk_client *client) {
    if (client_is_pledged(client)) {
        return client_frames(client).confirmed;
    }
    const match_facts *match = &client->match;
    bool wary = client->progress.stale && client_may_migrate(client) && !client->connection.local &&
                !match->ended && match->final_frame == NO_FRAME;
    uint64_t margin = wary ? frames_at(client->welcome.hz, STALE_MARGIN) : 0;
    return later(client->schedule.complete, margin) - margin;
}

/* The latest frame whose state the client has all it needs to make final. */
static uint64_t confirmable(const rtk_client *client) {
    uint64_t limit = earlier(rtk_schedule_limit(&client->schedule), client->match.last_frame);
    limit = earlier(earlier(limit, safe_limit(client)), rtk_remote_inputs_fed(&client->remote));
    return client->receiver != NULL ? earlier(limit, rtk_receiver_frame(client->receiver)) : limit;
}

static rtk_status confirm(rtk_client *client, uint64_t frame) {
    rtk_status status = RTK_OK;
    if (client->receiver == NULL) {
        status = rtk_desync_take_own_hashes(&client->desync, client->timeline, frame);
        rtk_client_report_desync(client);
    }
    pause_note_frame(&client->pause, frame, client->time.now_us);
    return status == RTK_OK ? rtk_timeline_confirm(client->timeline, frame) : status;
}

static rtk_status resimulate_and_confirm(rtk_client *client) {
    uint32_t allowed = client->def.max_steps - client->progress.steps;
    uint32_t steps = 0;
    rtk_status status = rtk_timeline_resimulate(client->timeline, allowed, &steps);
    client->progress.steps += steps;
    rtk_timeline_frames frames = client_frames(client);
    uint64_t final = earlier(frames.settled, confirmable(client));
    return status == RTK_OK && final > frames.confirmed ? confirm(client, final) : status;
}

static uint64_t goal_of(const rtk_client *client) {
    if (client->match.ended) {
        return client->match.last_frame;
    }
    uint64_t final = client->match.final_frame != NO_FRAME ? client->match.final_frame : 0;
    uint64_t goal = earlier(later(client->clock.due, final), client->match.last_frame);
    return client->clock.predicts ? goal : earlier(goal, confirmable(client));
}

/* Corrects, confirms, and runs one new frame if one is due. Sets `again` if there may be more. */
static rtk_status take_step(rtk_client *client, bool *again) {
    uint64_t confirmed = client_frames(client).confirmed;
    rtk_status status = carry_out_schedule(client);
    status = status == RTK_OK ? feed_inputs(client) : status;
    status = status == RTK_OK ? resimulate_and_confirm(client) : status;
    rtk_timeline_frames frames = client_frames(client);
    *again = frames.confirmed > confirmed; /* which may have made room for more inputs */
    if (status != RTK_OK || *again || client->progress.steps == client->def.max_steps ||
        frames.present >= goal_of(client)) {
        return status;
    }
    bool too_far = frames.present - frames.confirmed >= client->def.max_prediction;
    status = too_far ? RTK_HISTORY_FULL : rtk_timeline_advance(client->timeline);
    if (status == RTK_HISTORY_FULL) {
        const client_clock *clock = &client->clock;
        client->stats.stalled_ticks +=
            clock->due - earlier(later(clock->was_due, frames.present), clock->due);
        return RTK_OK;
    }
    client->progress.steps++;
    *again = true;
    return status;
}

/* The end */

void rtk_client_send_final(rtk_client *client) {
    packet message;
    rtk_begin_message(MESSAGE_FINAL, &message);
    rtk_put_bits(&message.bits, client->desync.checked.hash, 64);
    rtk_link_send_message(&client->connection.link, &message);
}

static void announce_end(rtk_client *client, rtk_checked_frame last) {
    client->desync.checked = last;
    rtk_client_send_final(client);
    (void)rtk_timeline_finish(client->timeline);
    client->progress.stage = CLIENT_ENDED;
    client_raise(client, (rtk_net_event){.kind = RTK_NET_ENDED, .frame = last.frame});
}

/* Ends the match, unless the last frame differs from the host's and must be put right first. */
static rtk_status try_to_end(rtk_client *client) {
    rtk_checked_frame last = {.frame = client->match.last_frame};
    bool concluded = true;
    rtk_status status = rtk_timeline_rewind(client->timeline, last.frame);
    if (status == RTK_OK) {
        status = client->receiver != NULL
                     ? rtk_receiver_conclude(client->receiver, last.frame, &concluded)
                     : rtk_timeline_hash(client->timeline, last.frame, &last.hash);
    }
    if (status == RTK_OK && last.hash != client->match.final_hash) {
        rtk_desync_note_difference(&client->desync, last.frame);
        rtk_client_report_desync(client);
    }
    if (status == RTK_OK && concluded && client->desync.state == SYNC_AGREES) {
        announce_end(client, last);
    }
    return status;
}

static rtk_status run_timeline(rtk_client *client) {
    rtk_status status = client->receiver != NULL ? rtk_receiver_compare(client->receiver) : RTK_OK;
    for (bool again = true; again && status == RTK_OK;) {
        status = take_step(client, &again);
    }
    if (status == RTK_OK && client->match.ended && client->schedule.actions.count == 0 &&
        client_frames(client).confirmed == client->match.last_frame) {
        status = try_to_end(client);
    }
    return status;
}

rtk_status rtk_client_simulate(rtk_client *client) {
    if (client->receiver != NULL && rtk_receiver_failure(client->receiver) != RTK_OK) {
        rtk_client_give_up(client, rtk_receiver_failure(client->receiver));
        return RTK_OK;
    }
    rtk_status status = RTK_OK;
    if (download_is_whole(&client->download, TRANSFER_JOIN) && !client_is_pledged(client)) {
        status = rtk_client_take_checkpoint(client);
    }
    if (status == RTK_OK && client->progress.loaded && !client->progress.awaiting_checkpoint) {
        status = run_timeline(client);
    }
    if (status != RTK_OK && status != RTK_NO_MEMORY) {
        /* The timeline refuses nothing that an honest host sends. */
        rtk_client_give_up(client, RTK_PROTOCOL_VIOLATION);
        return RTK_OK;
    }
    return status;
}
