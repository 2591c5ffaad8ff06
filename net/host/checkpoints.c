/* Starting a client from a checkpoint.
 *
 * The latest checkpoint is kept for as long as anyone is downloading it, and those who join
 * meanwhile share it. They start further back, so the host also keeps the inputs and the commands
 * since. A checkpoint is offered for as long as its download takes: then a steady stream of joiners
 * costs two copies, and none has more than two downloads' time to catch up on. */
#include "net/host/host.h"

enum {
    REPAIR_INTERVAL_US = 500000,  /* a client cannot have the host saving all the time */
    MAX_SHARING_FRAMES = 1 << 13, /* well within what a tick packet's frame numbers span */
};

static uint32_t sharing_frames(const rtk_host *host, uint32_t size) {
    const input_log *log = &host->seats.inputs;
    uint64_t download = (uint64_t)size * host->hz / host->def.snapshot_rate;
    /* Keeping the inputs should cost no more than another checkpoint would. */
    uint64_t affordable = size / (log->seats * log->slot_size);
    return (uint32_t)earlier(later(earlier(download, affordable), host->hz), MAX_SHARING_FRAMES);
}

static rtk_status save_shared(rtk_host *host) {
    shared_checkpoint *latest = &host->checkpoint;
    rtk_blob_let_go(&latest->bytes, &host->allocator);
    shared_blob saved = {0};
    rtk_status status =
        rtk_save_checkpoint(&saved.bytes, &host->allocator, host->timeline, NAMES_ONLY);
    if (status == RTK_OK) {
        status = rtk_gather_geometry(host->def.world, &saved.geometry, &host->allocator);
    }
    uint32_t frames = sharing_frames(host, saved.bytes.count);
    if (status == RTK_OK &&
        !rtk_log_reserve(&host->seats.inputs, &host->allocator, log_frames_at(host->hz) + frames)) {
        status = RTK_NO_MEMORY;
    }
    latest->frame = host->progress.frame;
    latest->last_offer = latest->frame + frames;
    return rtk_blob_share(status, saved, &host->allocator, &latest->bytes);
}

static match_point point_at(const rtk_host *host, uint64_t frame) {
    return (match_point){frame, host->story.total.levels};
}

static bool has_expired(const rtk_host *host, const shared_checkpoint *latest) {
    uint32_t place = rtk_chronicle_place(&host->story, point_at(host, latest->frame));
    return latest->bytes->holders == 1 || host->progress.frame > latest->last_offer ||
           host->story.entries.count - place > MAX_RETOLD_ENTRIES;
}

void rtk_host_expire_checkpoint(rtk_host *host) {
    shared_checkpoint *latest = &host->checkpoint;
    if (latest->bytes != NULL && has_expired(host, latest)) {
        rtk_blob_let_go(&latest->bytes, &host->allocator);
    }
    rtk_chronicle_forget(&host->story, latest->bytes != NULL ? latest->frame : host->progress.frame,
                         log_frames_at(host->hz) / 2);
}

/* In state mode the counts of other seats might give something away. */
static void send_tally(const rtk_host *host, peer *client, uint64_t frame) {
    match_tally tally = rtk_chronicle_tally(&host->story, point_at(host, frame));
    rtk_seats seats = client->sender != NULL ? client->seats : all_seats(host->seats.inputs.seats);
    packet message;
    rtk_begin_message(MESSAGE_TALLY, &message);
    put_value(&message.bits, tally.levels);
    put_value(&message.bits, seats);
    rtk_put_counts(&message.bits, tally.commands, seats);
    rtk_link_send_message(&client->link, &message);
}

static void start_upload(rtk_host *host, peer *client, uint64_t frame, shared_blob *checkpoint) {
    peer_progress *progress = &client->progress;
    bool afresh = progress->wants == TRANSFER_JOIN;
    if (afresh) {
        send_tally(host, client, frame);
        /* It may be as far behind as it starts, on top of what any client may be. */
        uint32_t head_start = (uint32_t)(host->progress.frame - frame);
        broadcast_restart(&client->broadcast, frame, log_frames_at(host->hz) / 2 + head_start);
    }
    rtk_upload_stop(&client->upload, &host->allocator);
    rtk_upload_start(&client->upload, &client->link, progress->wants, frame, checkpoint);
    client->broadcast.scheduled++;
    if (afresh) {
        rtk_commands_retell(&host->story, point_at(host, frame), client);
    }
    progress->started = true;
    progress->wants = TRANSFER_NONE;
    progress->next_repair_us = host->time.now_us + REPAIR_INTERVAL_US;
}

/* In state mode each client has a small checkpoint of its own. */
static rtk_status start_own(rtk_host *host, peer *client) {
    shared_blob saved = {0};
    shared_blob *checkpoint = NULL;
    rtk_status status =
        rtk_sender_restart(client->sender, &host->seats.inputs, &saved.bytes, &saved.geometry);
    status = rtk_blob_share(status, saved, &host->allocator, &checkpoint);
    if (status == RTK_OK) {
        start_upload(host, client, host->progress.frame, checkpoint);
        rtk_blob_let_go(&checkpoint, &host->allocator);
    }
    return status;
}

static rtk_status start_shared(rtk_host *host, peer *client) {
    const shared_checkpoint *latest = &host->checkpoint;
    /* A client that has been told of a frame cannot go back before it. */
    bool may_go_back = !client->progress.started && !host_has_ended(host);
    if (latest->bytes == NULL || (latest->frame < host->progress.frame && !may_go_back)) {
        rtk_status status = save_shared(host);
        if (status != RTK_OK) {
            return status;
        }
    }
    start_upload(host, client, latest->frame, latest->bytes);
    return RTK_OK;
}

rtk_status rtk_host_start_checkpoint(rtk_host *host, peer *client) {
    return client->sender != NULL ? start_own(host, client) : start_shared(host, client);
}
