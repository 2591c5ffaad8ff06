/* Checkpoints and levels, sent in paced pieces while the match goes on. */
#include "net/host/host.h"

enum {
    REPAIR_INTERVAL_US = 500000
}; /* a client cannot have the host saving all the time */

static void begin_transfer(rtk_host *host, peer *client, transfer_purpose purpose, uint32_t size) {
    upload *sending = &client->upload;
    *sending = (upload){.purpose = purpose,
                        .number = sending->number + 1,
                        .checkpoint = sending->checkpoint,
                        .size = size};
    packet message;
    rtk_begin_message(MESSAGE_TRANSFER, &message);
    put_value(&message.bits, purpose);
    put_value(&message.bits, sending->number);
    put_value(&message.bits, host->frame);
    put_value(&message.bits, size);
    rtk_link_send_message(&client->link, &message);
    client->orders += purpose != TRANSFER_LEVEL;
}

static rtk_status begin_checkpoint(rtk_host *host, peer *client) {
    blob checkpoint = {0};
    rtk_status status = client->sender != NULL
                            ? rtk_sender_restart(client->sender, &host->inputs, &checkpoint)
                            : rtk_save_checkpoint(&checkpoint, &host->allocator, host->timeline);
    if (status != RTK_OK) {
        rtk_blob_free(&checkpoint, &host->allocator);
        return status;
    }
    rtk_blob_free(&client->upload.checkpoint, &host->allocator);
    client->upload.checkpoint = checkpoint;
    if (client->wants == TRANSFER_JOIN) {
        client->origin = host->frame;
        client->complete = host->frame;
    }
    begin_transfer(host, client, client->wants, checkpoint.count);
    client->wants = TRANSFER_NONE;
    client->next_repair_us = host->now_us + REPAIR_INTERVAL_US;
    return RTK_OK;
}

static void send_pieces(const rtk_host *host, peer *client) {
    upload *sending = &client->upload;
    const blob *source = sending->purpose == TRANSFER_LEVEL ? &host->level : &sending->checkpoint;
    uint64_t earned = earlier(host->elapsed_us, PAUSE_US) * host->def.snapshot_rate;
    sending->credit = earlier(sending->credit, PIECE_SIZE * SECOND_US) + earned;
    while (sending->sent < sending->size && sending->sent - sending->taken < TRANSFER_WINDOW) {
        uint32_t size = (uint32_t)earlier(sending->size - sending->sent, PIECE_SIZE);
        if (!client->local && sending->credit < size * SECOND_US) {
            return;
        }
        packet message;
        rtk_begin_message(MESSAGE_PIECE, &message);
        put_rest(&message.bits, source->items + sending->sent, size);
        rtk_link_send_message(&client->link, &message);
        sending->sent += size;
        sending->credit -= earlier(sending->credit, size * SECOND_US);
    }
}

static bool needs_level(const rtk_host *host, const peer *client) {
    return host->level.count > 0 && is_member(client) && client->sender == NULL &&
           !client->has_level;
}

rtk_status rtk_upload_serve(rtk_host *host, peer *client) {
    bool listening = host->now_us - client->link.heard_us < SILENCE_US;
    bool joining = client->upload.purpose == TRANSFER_JOIN;
    if (host->frame - client->complete > MAX_BACKLOG && listening && !joining) {
        client->wants = TRANSFER_JOIN;
    }
    rtk_status status = RTK_OK;
    if (client->wants == TRANSFER_JOIN ||
        (client->wants == TRANSFER_REPAIR && host->now_us >= client->next_repair_us)) {
        status = begin_checkpoint(host, client);
    } else if (client->upload.purpose == TRANSFER_NONE && needs_level(host, client)) {
        begin_transfer(host, client, TRANSFER_LEVEL, host->level.count);
    }
    send_pieces(host, client);
    return status;
}

static void finish_transfer(rtk_host *host, peer *client) {
    rtk_net_event event = {.peer = client->id, .seats = client->seats, .frame = host->frame};
    if (client->upload.purpose == TRANSFER_LEVEL) {
        client->has_level = true;
    } else if (!client->ready) {
        client->ready = true;
        event.kind = RTK_NET_READY;
        host_raise(host, event);
    } else if (!client->changing_level) {
        client->stats.repairs++;
        event.kind = RTK_NET_REPAIRED;
        host_raise(host, event);
    }
    client->changing_level &= client->wants == TRANSFER_JOIN;
    rtk_blob_free(&client->upload.checkpoint, &host->allocator);
    client->upload = (upload){.number = client->upload.number};
}

bool rtk_upload_progress(rtk_host *host, peer *client, bit_reader *message) {
    upload *sending = &client->upload;
    uint32_t number = get_value(message, sending->number);
    uint32_t taken = get_value(message, UINT32_MAX);
    if (!read_exactly(message)) {
        return false;
    }
    if (number != sending->number || sending->purpose == TRANSFER_NONE) {
        return true; /* of a transfer that was given up */
    }
    if (taken > sending->sent) {
        return false;
    }
    sending->taken = taken;
    if (taken == sending->size) {
        finish_transfer(host, client);
    }
    return true;
}

/* Changing the level */

static bool is_level_delivered(const rtk_host *host) {
    for (uint32_t i = 0; i < host->peers.count; i++) {
        if (needs_level(host, host->peers.items[i])) {
            return false;
        }
    }
    return true;
}

static void order_switch(const rtk_host *host, peer *client) {
    if (!client->has_level) {
        if (client->upload.purpose == TRANSFER_LEVEL) {
            client->upload = (upload){.number = client->upload.number};
        }
        client->wants = TRANSFER_JOIN;
        client->changing_level = true;
    }
    packet message;
    rtk_begin_message(MESSAGE_SWITCH, &message);
    put_value(&message.bits, host->frame);
    put_flag(&message.bits, client->has_level);
    rtk_link_send_message(&client->link, &message);
    client->orders++;
    client->has_level = false;
}

rtk_status rtk_upload_switch_level(rtk_host *host) {
    if (host->level.count == 0 || host_has_ended(host) ||
        (!is_level_delivered(host) && host->now_us < host->level_deadline_us)) {
        return RTK_OK;
    }
    rtk_status status =
        rtk_enter_level(&host->level, host->timeline, &host->def.game, &host->def.sharing);
    if (status != RTK_OK) {
        return status;
    }
    for (uint32_t i = 0; i < host->peers.count; i++) {
        if (is_member(host->peers.items[i])) {
            order_switch(host, host->peers.items[i]);
        }
    }
    if (host->replicator != NULL) {
        rtk_replicator_reset(host->replicator);
    }
    rtk_blob_free(&host->level, &host->allocator);
    host_raise(host, (rtk_net_event){.kind = RTK_NET_WORLD_REPLACED, .frame = host->frame});
    return RTK_OK;
}

rtk_status rtk_host_replace_world(rtk_host *host, const rtk_world *world, const void *state) {
    if (host == NULL || world == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (host->level.count > 0 || host_has_ended(host)) {
        return RTK_BAD_STATE;
    }
    if (rtk_world_get_settings(world).hz != host->hz) {
        return RTK_BAD_TICK_RATE;
    }
    host->level_deadline_us = host->now_us + host->def.timeout_us;
    return rtk_save_level(&host->level, &host->allocator, &host->def.game, world, state);
}
