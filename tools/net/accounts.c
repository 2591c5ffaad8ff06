#include "tools/net/accounts.h"

#include <inttypes.h>
#include <string.h>

void accounts_log(const accounts *book, const rtk_host *host, FILE *log) {
    rtk_host_info info = rtk_host_get_info(host);
    fprintf(log, "frame %" PRIu64 ": %" PRIu32 " connected, %" PRIu64 " packets dropped\n",
            info.frame, book->count, info.dropped_packets);
    for (uint32_t i = 0; i < book->count; i++) {
        const rtk_peer_info *peer = &book->open[i].info;
        fprintf(log, "  %" PRIu32 ": %.0f ms, %.1f%% loss, %" PRIu64 " late inputs\n", peer->peer,
                peer->stats.round_trip_us / 1000.0, (double)peer->stats.loss / RTK_PERCENT,
                peer->stats.late_inputs);
    }
}

static void close_account(accounts *book, const peer_account *account) {
    outcome *result = &book->closed;
    const rtk_peer_info *info = &account->info;
    outcome_add_counts(result, &info->stats);
    if (!info->local) {
        outcome_add_traffic(result, info->stats.received_bytes - account->before.received_bytes,
                            info->stats.sent_bytes - account->before.sent_bytes,
                            account->until_us - account->since_us);
    }
    if (info->checked.hash != 0 && result->hash_count + 1 < MAX_REPORTED_PEERS) {
        result->hashes[result->hash_count++] = info->checked.hash;
    }
}

static peer_account *find_account(accounts *book, rtk_peer peer) {
    for (uint32_t i = 0; i < book->count; i++) {
        if (book->open[i].info.peer == peer) {
            return &book->open[i];
        }
    }
    return NULL;
}

static void note_peers(accounts *book, const rtk_host *host, uint64_t now_us) {
    rtk_peer_info peers[MAX_REPORTED_PEERS];
    uint32_t count = rtk_host_peers(host, peers, MAX_REPORTED_PEERS);
    bool playing = rtk_host_get_info(host).phase >= RTK_PHASE_PLAYING;
    for (uint32_t i = 0; i < count; i++) {
        peer_account *account = find_account(book, peers[i].peer);
        if (account == NULL || !playing || !peers[i].ready) {
            account = account != NULL ? account : &book->open[book->count++];
            *account = (peer_account){.before = peers[i].stats, .since_us = now_us};
        }
        account->info = peers[i];
        account->until_us = now_us;
    }
}

void accounts_update(accounts *book, const rtk_host *host, uint64_t now_us) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_host_events(host, &count);
    for (uint32_t i = 0; i < count; i++) {
        peer_account *account =
            events[i].kind == RTK_NET_LEFT ? find_account(book, events[i].peer) : NULL;
        if (account != NULL) {
            close_account(book, account);
            *account = book->open[--book->count];
        }
    }
    note_peers(book, host, now_us);
}

outcome accounts_close(accounts *book, rtk_timeline *own) {
    for (uint32_t i = 0; i < book->count; i++) {
        close_account(book, &book->open[i]);
    }
    book->count = 0;
    outcome first = {0};
    outcome result = book->closed;
    outcome_add_hash(&first, own);
    memmove(result.hashes + 1, result.hashes, result.hash_count++ * sizeof first.hashes[0]);
    result.hashes[0] = first.hashes[0];
    result.confirmed_frames = first.confirmed_frames;
    return result;
}
