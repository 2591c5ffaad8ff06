/* What a host sends to each client in an update: uploads, geometry, states and tick packets. */
#include "net/checks.h"
#include "net/host/host.h"

enum {
    SILENCE_US = 1000000, /* after which a client is sent only a header now and then */
    SILENT_PERIOD = 8,    /* ticks between those */
};

static bool is_silent(const rtk_host *host, const peer *client) {
    return silence_of(host, client) >= SILENCE_US;
}

/* A local client is sent chunks as fast as it takes them. */
static uint32_t rate_for(const rtk_host *host, const peer *client) {
    return client->local ? UINT32_MAX : host->def.snapshot_rate;
}

static uint64_t time_for(const rtk_host *host, const peer *client) {
    return client->local ? PAUSE_US : host->time.active_us;
}

static rtk_status send_upload(rtk_host *host, peer *client) {
    peer_progress *progress = &client->progress;
    upload *sending = &client->upload;
    if (is_far_behind(host, client) && !is_silent(host, client)) {
        progress->wants = TRANSFER_JOIN;
    }
    rtk_status status = RTK_OK;
    if (progress->wants == TRANSFER_JOIN ||
        (progress->wants == TRANSFER_REPAIR && host->time.now_us >= progress->next_repair_us)) {
        status = rtk_host_start_checkpoint(host, client);
    } else if (sending->purpose == TRANSFER_NONE && rtk_host_owes_level(host, client)) {
        rtk_upload_start(sending, &client->link, TRANSFER_LEVEL, host->progress.frame,
                         host->level.bytes);
    }
    rtk_upload_send(sending, &client->supply, rate_for(host, client), time_for(host, client));
    return status;
}

static rtk_status send_geometry(const rtk_host *host, peer *client) {
    /* In input mode only uploads name geometry. In state mode the sender sweeps. */
    if (client->sender == NULL && client->upload.purpose == TRANSFER_NONE) {
        rtk_supply_sweep(&client->supply, 0);
    }
    uint64_t before = client->link.sent_bytes;
    rtk_status status =
        rtk_supply_send(&client->supply, rate_for(host, client), time_for(host, client));
    rtk_sender_exempt(client->sender, client->link.sent_bytes - before);
    return status;
}

static void send_tick(const rtk_host *host, peer *client) {
    const input_log *log = &host->seats.inputs;
    log = client->sender != NULL ? rtk_sender_inputs(client->sender, log) : log;
    bool silent = is_silent(host, client);
    if (!is_beat(&client->broadcast.next_packet, ticks_from_us(host->time.now_us, host->hz),
                 silent ? SILENT_PERIOD * TICK : TICK)) {
        return;
    }
    const host_progress *match = &host->progress;
    host_tick header = {.confirmed = match->frame,
                        .running = match->phase != RTK_PHASE_LOBBY,
                        .clock = match->clock,
                        .has_hash = client->sender == NULL,
                        .hash_frame = match->checked.frame,
                        .hash = (uint32_t)match->checked.hash,
                        .late_inputs = client->stats.late_inputs};
    bool no_use = silent || client->progress.wants == TRANSFER_JOIN || is_far_behind(host, client);
    rtk_broadcast_send(&client->broadcast, &header, no_use ? NULL : log, &client->link,
                       host->time.now_us);
}

static rtk_status send_to(rtk_host *host, peer *client) {
    rtk_status status = send_upload(host, client);
    if (status == RTK_OK && client->sender != NULL && client->progress.wants == TRANSFER_NONE &&
        client->upload.purpose == TRANSFER_NONE) {
        status = rtk_sender_send(client->sender, host->time.now_us);
    }
    status = first_failure(status, send_geometry(host, client));
    send_tick(host, client);
    if (rtk_sender_failure(client->sender) != RTK_OK) {
        rtk_host_remove(host, client, rtk_sender_failure(client->sender));
    }
    return status;
}

rtk_status rtk_host_send(rtk_host *host) {
    rtk_status status = RTK_OK;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        if (client->link.connection != 0) {
            status = first_failure(status, send_to(host, client));
        }
    }
    return status;
}
