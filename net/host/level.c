/* Changing the level. It is sent ahead while the match goes on, and all change on one frame. */
#include <retick/baked.h>

#include "net/host/host.h"

bool rtk_host_owes_level(const rtk_host *host, const peer *client) {
    return host->level.bytes != NULL && client->sender == NULL && !client->progress.has_level;
}

static bool is_delivered(const rtk_host *host) {
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        if (rtk_host_owes_level(host, client)) {
            return false;
        }
    }
    return true;
}

static void announce_change(const rtk_host *host, peer *client) {
    peer_progress *progress = &client->progress;
    if (!progress->has_level) {
        if (client->upload.purpose == TRANSFER_LEVEL) {
            rtk_upload_stop(&client->upload, &host->allocator);
        }
        progress->wants = TRANSFER_JOIN;
        progress->changing_level = true;
    }
    packet message;
    rtk_begin_message(MESSAGE_LEVEL, &message);
    put_value(&message.bits, host->progress.frame);
    put_flag(&message.bits, progress->has_level);
    rtk_link_send_message(&client->link, &message);
    client->broadcast.scheduled++;
    progress->has_level = false;
}

rtk_status rtk_host_change_level(rtk_host *host) {
    level_change *level = &host->level;
    if (level->bytes == NULL || host_has_ended(host)) {
        return RTK_OK;
    }
    level->waited_us += host->time.active_us;
    uint64_t download_us = level->size * SECOND_US / host->def.snapshot_rate;
    if (!is_delivered(host) && level->waited_us < download_us + host->def.timeout_us) {
        return RTK_OK;
    }
    if (!rtk_chronicle_reserve(&host->story, &host->allocator)) {
        return RTK_NO_MEMORY;
    }
    rtk_status status =
        rtk_enter_level(&level->bytes->bytes, rtk_source_of_set(&level->bytes->geometry),
                        host->timeline, &host->def.game, &host->def.sharing);
    if (status != RTK_OK) {
        return status;
    }
    rtk_chronicle_add_level(&host->story, host->progress.frame, level->name);
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        announce_change(host, client);
    }
    rtk_blob_let_go(&level->bytes, &host->allocator);
    rtk_blob_let_go(&host->checkpoint.bytes, &host->allocator);
    host_raise(host,
               (rtk_net_event){.kind = RTK_NET_WORLD_REPLACED, .frame = host->progress.frame});
    return RTK_OK;
}

static uint64_t download_size(const shared_blob *level) {
    uint64_t size = level->bytes.count;
    for (uint32_t i = 0; i < level->geometry.members.count; i++) {
        size += rtk_baked_size(level->geometry.members.items[i].baked);
    }
    return size;
}

rtk_status rtk_host_send_level(rtk_host *host, rtk_status status, shared_blob level) {
    host->level =
        (level_change){.size = download_size(&level), .name = rtk_level_name(&level.bytes)};
    return rtk_blob_share(status, level, &host->allocator, &host->level.bytes);
}

rtk_status rtk_host_replace_world(rtk_host *host, const rtk_world *world, const void *state) {
    if (host == NULL || world == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (host->level.bytes != NULL || host_has_ended(host)) {
        return RTK_BAD_STATE;
    }
    if (rtk_world_get_settings(world).hz != host->hz) {
        return RTK_BAD_TICK_RATE;
    }
    shared_blob saved = {0};
    rtk_status status =
        rtk_save_level(&saved.bytes, &host->allocator, &host->def.game, world, state);
    if (status == RTK_OK) {
        status = rtk_gather_geometry(world, &saved.geometry, &host->allocator);
    }
    return rtk_host_send_level(host, status, saved);
}
