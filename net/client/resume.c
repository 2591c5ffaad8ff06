/* Going on with a match over a new connection. The client keeps what it has confirmed, and forgets
 * all that it was told of later frames: the host tells it again, and a new host may tell otherwise.
 */
#include "net/client/client.h"
#include "net/session/ticket.h"
#include "rollback/retract.h"

static blob *scheduled_level(const schedule *plan) {
    for (uint32_t i = 0; i < plan->actions.count; i++) {
        scheduled_action *action = &plan->actions.items[i];
        if (action->kind == ACTION_CHANGE_LEVEL || action->kind == ACTION_AWAIT_CHECKPOINT) {
            return &action->bytes;
        }
    }
    return NULL;
}

const blob *rtk_client_held_level(const rtk_client *client) {
    const blob *scheduled = scheduled_level(&client->schedule);
    return scheduled != NULL ? scheduled : &client->next_level;
}

static void forget_schedule(rtk_client *client, uint64_t frame) {
    blob *level = scheduled_level(&client->schedule);
    if (level != NULL) {
        rtk_blob_free(&client->next_level, &client->allocator);
        client->schedule.bytes -= level->count;
        client->next_level = blob_take(level);
    }
    rtk_schedule_reset(&client->schedule, frame);
    rtk_chronicle_cut(&client->story, client_point(client));
    rtk_timeline_retract_commands(client->timeline);
}

void rtk_client_forget_unconfirmed(rtk_client *client) {
    uint64_t confirmed = client_frames(client).confirmed;
    forget_schedule(client, confirmed);
    rtk_local_inputs_rewind(&client->local, &client->remote.log, confirmed);
    rtk_remote_inputs_rewind(&client->remote, confirmed);
    rtk_blob_free(&client->download.bytes, &client->allocator);
    client->download = (download){0};
    rtk_cache_reconnect(&client->geometry);
    rtk_desync_forget_hashes(&client->desync);
    client->match.final_frame = NO_FRAME;
}

/* Even its confirmed frames may be ahead of the host's, so nothing is kept but the world. */
static void await_checkpoint(rtk_client *client) {
    client->progress.awaiting_checkpoint = true;
    client->progress.catching_up = false;
    client->schedule.complete = 0;
    rtk_remote_inputs_rewind(&client->remote, 0);
    client->remote.started = false;
    rtk_local_inputs_restart(&client->local);
    client->desync.checked = (rtk_checked_frame){0};
    client->clock.sync = (clock_sync){.hz = client->clock.sync.hz};
    rtk_receiver_reconnect(client->receiver);
}

/* The old host's word that the match had started was lost with it. */
static void return_to_lobby(rtk_client *client) {
    client->match.started = false;
    client->match.announced = false;
    client->match.starters = 0;
    client->clock.sync = (clock_sync){.hz = client->clock.sync.hz};
    rtk_local_inputs_restart(&client->local);
    (void)rtk_timeline_rewind(client->timeline, client_frames(client).confirmed);
}

static void note_new_host(rtk_client *client) {
    const lineage *history = &client->welcome.history;
    rtk_peer host = host_of(history->current);
    uint64_t fork = history->count > 0 ? history->past[0].end.frame : 0;
    rtk_search_promote(&client->search, &client->def.transport, host);
    /* The new host's clock starts from about where the clients stalled. */
    rtk_clock_sync_restart(&client->clock.sync,
                           ticks_from_frame(client_frames(client).present) + client->clock.delay);
    pause_note_new_host(&client->pause, fork, client->time.now_us);
    client->stats.migrations++;
    client_raise(client, (rtk_net_event){.kind = RTK_NET_HOST_CHANGED,
                                         .peer = host,
                                         .frame = fork,
                                         .local = client->connection.local});
}

static void announce(rtk_client *client, const welcome *before) {
    const welcome *now = &client->welcome;
    if (now->history.current != before->history.current) {
        note_new_host(client);
    } else {
        client->stats.reconnections++;
        client_raise(client, (rtk_net_event){.kind = RTK_NET_RECONNECTED,
                                             .seats = now->seats,
                                             .frame = client_frames(client).confirmed});
    }
    if (now->peer != before->peer || now->seats != before->seats) {
        client_raise(client, (rtk_net_event){.kind = RTK_NET_ADMITTED, .seats = now->seats});
    }
}

static bool is_same_match(const rtk_client *client, const welcome *answer) {
    const welcome *before = &client->welcome;
    return answer->hz == before->hz && answer->mode == before->mode &&
           answer->open_seats == before->open_seats &&
           answer->hash_interval == before->hash_interval &&
           (!answer->continues || client_has_point(client)) &&
           (client->receiver == NULL || answer->seats == before->seats);
}

rtk_status rtk_client_resume(rtk_client *client, const welcome *answer) {
    if (!is_same_match(client, answer) || (client_is_over(client) && !answer->continues)) {
        return RTK_HOST_LOST;
    }
    rtk_own_commands_take_welcome(&client->commands, &client->story.total, answer);
    rtk_client_forget_unconfirmed(client);
    welcome before = client->welcome;
    client->welcome = *answer;
    if (ticket_is_blank(&answer->ticket)) {
        client->welcome.ticket = before.ticket;
    }
    client->connection.welcomed = true;
    client->match.ended = false;
    client->match.last_frame = answer->last_frame != 0 ? answer->last_frame : NO_FRAME;
    rtk_local_inputs_seat(&client->local, answer->seats);
    if (!answer->keeps_level) {
        rtk_blob_free(&client->next_level, &client->allocator);
    }
    if (answer->continues) {
        client->progress.changing_level = false;
        rtk_client_ask_for_repair(client);
    } else {
        await_checkpoint(client);
    }
    if (!answer->started) {
        return_to_lobby(client);
    }
    announce(client, &before);
    return RTK_OK;
}
