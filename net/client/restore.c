/* Taking the host's state: on joining, after a desync, and after falling too far behind. */
#include "net/client/client.h"

void rtk_client_ask_for_repair(rtk_client *client) {
    if (client->desync.state == SYNC_REPORTED) {
        packet message;
        rtk_begin_message(MESSAGE_DESYNC, &message);
        put_value(&message.bits, client->desync.differing_frame);
        rtk_link_send_message(&client->connection.link, &message);
    }
}

void rtk_client_report_desync(rtk_client *client) {
    desync_detector *detector = &client->desync;
    if (detector->state != SYNC_DIFFERS) {
        return;
    }
    detector->state = SYNC_REPORTED;
    client->stats.desyncs++;
    client_raise(client,
                 (rtk_net_event){.kind = RTK_NET_DESYNC, .frame = detector->differing_frame});
    rtk_client_ask_for_repair(client);
}

static rtk_status restore(rtk_client *client) {
    const download *whole = &client->download;
    rtk_status status = RTK_OK;
    if (whole->purpose == TRANSFER_REPAIR) {
        desync_evidence *evidence = &client->desync.evidence;
        rtk_blob_free(&evidence->hosts, &client->allocator);
        status = rtk_save_checkpoint(&evidence->own, &client->allocator, client->timeline,
                                     WITH_GEOMETRY);
        evidence->frame = whole->frame;
    }
    if (status == RTK_OK) {
        status = rtk_take_checkpoint(&whole->bytes, rtk_source_of_cache(&client->geometry),
                                     client->timeline);
    }
    if (status == RTK_OK && client_frames(client).confirmed != whole->frame) {
        return RTK_DAMAGED_DATA;
    }
    return status;
}

static void announce_checkpoint(rtk_client *client, uint64_t frame) {
    rtk_net_event event = {
        .kind = RTK_NET_REPAIRED, .seats = client->welcome.seats, .frame = frame};
    if (!client->progress.loaded) {
        event.kind = RTK_NET_READY;
    } else if (client->progress.changing_level) {
        event.kind = RTK_NET_WORLD_REPLACED;
    }
    client->stats.repairs += event.kind == RTK_NET_REPAIRED;
    client_raise(client, event);
}

rtk_status rtk_client_take_checkpoint(rtk_client *client) {
    rtk_status status = restore(client);
    if (status != RTK_OK) {
        return status;
    }
    if (client->receiver != NULL) {
        rtk_receiver_resume(client->receiver);
    }
    announce_checkpoint(client, client->download.frame);
    if (client->download.purpose == TRANSFER_REPAIR) {
        /* Unlike the download, this opens by itself. Without memory there is no evidence. */
        (void)rtk_save_checkpoint(&client->desync.evidence.hosts, &client->allocator,
                                  client->timeline, WITH_GEOMETRY);
    }
    blob bytes = rtk_download_finish(&client->download, &client->connection.link);
    rtk_blob_free(&bytes, &client->allocator);
    rtk_desync_reset(&client->desync);
    client->progress.loaded = true;
    client->progress.awaiting_checkpoint = false;
    client->progress.changing_level = false;
    return RTK_OK;
}
