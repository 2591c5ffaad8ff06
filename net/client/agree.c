/* Staying in agreement with the host: comparing hashes, and taking its checkpoints. */
#include <string.h>

#include "net/client/client.h"

/* Hashes */

static void report_desync(rtk_client *client, uint64_t frame) {
    if (client->desynced) {
        return;
    }
    client->desynced = true;
    client->stats.desyncs++;
    client_raise(client, (rtk_net_event){.kind = RTK_NET_DESYNC, .frame = frame});
    packet message;
    rtk_begin_message(MESSAGE_DESYNC, &message);
    put_value(&message.bits, frame);
    rtk_link_send_message(&client->link, &message);
}

/* Null if a later frame has taken the place. */
static hash_check *check_of(rtk_client *client, uint64_t frame) {
    hash_check *check = &client->checks[frame / client->hash_interval % CHECK_SLOTS];
    if (check->frame < frame) {
        *check = (hash_check){.frame = frame};
    }
    return check->frame == frame ? check : NULL;
}

static void compare(rtk_client *client, const hash_check *check) {
    if (!check->has_own || !check->has_hosts) {
        return;
    }
    if (check->frame > client->info.checked.frame) {
        client->info.checked = (rtk_checked_frame){check->frame, check->own};
    }
    if ((uint32_t)check->own != check->hosts) {
        report_desync(client, check->frame);
    }
}

void rtk_agree_hosts_hash(rtk_client *client, uint64_t frame, uint32_t hash) {
    hash_check *check = frame % client->hash_interval == 0 ? check_of(client, frame) : NULL;
    if (check != NULL && !client->has_final_hash) {
        check->hosts = hash;
        check->has_hosts = true;
        compare(client, check);
    }
}

static rtk_status take_own_hash(rtk_client *client, uint64_t frame) {
    hash_check *check = check_of(client, frame);
    if (check == NULL) {
        return RTK_OK;
    }
    rtk_status status = rtk_timeline_hash(client->timeline, frame, &check->own);
    check->has_own = status == RTK_OK;
    compare(client, check);
    return status;
}

rtk_status rtk_agree_confirm(rtk_client *client, uint64_t frame) {
    uint64_t interval = client->hash_interval;
    uint64_t checked = (client_frames(client).confirmed / interval + 1) * interval;
    rtk_status status = RTK_OK;
    for (; checked <= frame && client->receiver == NULL && status == RTK_OK; checked += interval) {
        status = take_own_hash(client, checked);
    }
    return status == RTK_OK ? rtk_timeline_confirm(client->timeline, frame) : status;
}

rtk_status rtk_agree_end(rtk_client *client) {
    uint64_t hash = 0;
    bool concluded = true;
    rtk_status status = rtk_timeline_rewind(client->timeline, client->last_frame);
    if (status == RTK_OK) {
        status = client->receiver != NULL
                     ? rtk_receiver_conclude(client->receiver, client->last_frame, &concluded)
                     : rtk_timeline_hash(client->timeline, client->last_frame, &hash);
    }
    if (status == RTK_OK && hash != client->final_hash) {
        report_desync(client, client->last_frame);
    }
    if (status != RTK_OK || !concluded || client->desynced) {
        return status;
    }
    packet message;
    rtk_begin_message(MESSAGE_FINAL, &message);
    rtk_put_bits(&message.bits, hash, 64);
    rtk_link_send_message(&client->link, &message);
    client->info.checked = (rtk_checked_frame){client->last_frame, hash};
    client->info.phase = RTK_PHASE_ENDED;
    client_raise(client, (rtk_net_event){.kind = RTK_NET_ENDED, .frame = client->last_frame});
    return RTK_OK;
}

/* Transfers */

static void report_progress(rtk_client *client) {
    client->download.reported = client->download.bytes.count;
    packet message;
    rtk_begin_message(MESSAGE_PROGRESS, &message);
    put_value(&message.bits, client->download.number);
    put_value(&message.bits, client->download.reported);
    rtk_link_send_message(&client->link, &message);
}

/* Tells the host that the download has been taken, and moves its bytes to `keep`. */
static void finish_download(rtk_client *client, blob *keep) {
    report_progress(client);
    rtk_blob_free(keep, &client->allocator);
    *keep = client->download.bytes;
    client->download = (download){0};
}

bool rtk_agree_read_transfer(rtk_client *client, bit_reader *reader) {
    download coming = {.purpose = (transfer_purpose)get_value(reader, TRANSFER_LEVEL)};
    coming.number = get_value(reader, UINT32_MAX);
    coming.frame = get_frame(reader);
    coming.size = get_value(reader, UINT32_MAX);
    if (!read_exactly(reader) || coming.purpose == TRANSFER_NONE || coming.size == 0 ||
        (coming.purpose != TRANSFER_LEVEL && coming.frame < client->horizon)) {
        return false;
    }
    if (coming.size > client->def.max_snapshot_bytes) {
        rtk_client_close(client, RTK_MESSAGE_TOO_LARGE);
        return true;
    }
    rtk_blob_free(&client->download.bytes, &client->allocator);
    client->download = coming;
    if (coming.purpose == TRANSFER_REPAIR) {
        rtk_orders_add(client, (order){.kind = ORDER_REPAIR, .frame = coming.frame});
    } else if (coming.purpose == TRANSFER_JOIN) {
        rtk_orders_clear(client);
        note_order(client, coming.frame);
        rtk_inputs_restart(client, coming.frame);
        client->adrift = true;
        if (client->receiver != NULL) {
            rtk_receiver_suspend(client->receiver);
        }
    }
    return true;
}

bool rtk_agree_read_piece(rtk_client *client, bit_reader *reader) {
    download *coming = &client->download;
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || size == 0 || size > coming->size - coming->bytes.count) {
        return false;
    }
    /* Memory grows with what arrives, not with what was promised. */
    if (!rtk_blob_append(&coming->bytes, &client->allocator, bytes, size)) {
        rtk_client_close(client, RTK_NO_MEMORY);
    } else if (!download_is_whole(coming)) {
        if (coming->bytes.count - coming->reported >= PROGRESS_STEP) {
            report_progress(client);
        }
    } else if (coming->purpose == TRANSFER_LEVEL) {
        finish_download(client, &client->level);
    }
    return true;
}

static void announce_checkpoint(rtk_client *client, uint64_t frame) {
    rtk_net_event event = {.kind = RTK_NET_REPAIRED, .seats = client->info.seats, .frame = frame};
    if (!client->loaded) {
        event.kind = RTK_NET_READY;
    } else if (client->changing_level) {
        event.kind = RTK_NET_WORLD_REPLACED;
    }
    client->stats.repairs += event.kind == RTK_NET_REPAIRED;
    client_raise(client, event);
}

static rtk_status restore(rtk_client *client) {
    const download *whole = &client->download;
    rtk_status status = RTK_OK;
    if (whole->purpose == TRANSFER_REPAIR) {
        rtk_blob_free(&client->desync_hosts, &client->allocator);
        status = rtk_save_checkpoint(&client->desync_own, &client->allocator, client->timeline);
        client->desync_frame = whole->frame;
    }
    if (status == RTK_OK) {
        status = rtk_timeline_restore(client->timeline, whole->bytes.items, whole->size, NULL);
    }
    if (status == RTK_OK && client_frames(client).confirmed != whole->frame) {
        return RTK_DAMAGED_DATA;
    }
    return status;
}

rtk_status rtk_agree_take_checkpoint(rtk_client *client) {
    rtk_status status = restore(client);
    if (status != RTK_OK) {
        return status;
    }
    if (client->receiver != NULL) {
        rtk_receiver_resume(client->receiver);
    }
    announce_checkpoint(client, client->download.frame);
    blob spent = {0};
    finish_download(client,
                    client->download.purpose == TRANSFER_REPAIR ? &client->desync_hosts : &spent);
    rtk_blob_free(&spent, &client->allocator);
    for (size_t i = 0; i < CHECK_SLOTS; i++) {
        client->checks[i].has_own = false;
    }
    client->loaded = true;
    client->adrift = false;
    client->desynced = false;
    client->changing_level = false;
    return RTK_OK;
}
