/* What a host tells the game. */
#include "net/host/host.h"

const rtk_net_event *rtk_host_events(const rtk_host *host, uint32_t *count) {
    *count = host->events.shown.events.count;
    return host->events.shown.events.items;
}

rtk_timeline *rtk_host_timeline(const rtk_host *host) {
    return host->timeline;
}

rtk_host_info rtk_host_get_info(const rtk_host *host) {
    return (rtk_host_info){.phase = host->progress.phase,
                           .taken = host->seats.taken,
                           .ready = rtk_roster_ready_seats(&host->roster),
                           .frame = host->progress.frame,
                           .dropped_packets = host->dropped_packets,
                           .checked = host->progress.checked,
                           .replacing = host->level.bytes != NULL,
                           .held = rtk_seats_held(&host->seats, host->time.now_us),
                           .successor = host->order.count > 0 ? host->order.peers[0] : 0};
}

uint32_t rtk_host_peers(const rtk_host *host, rtk_peer_info *peers, uint32_t capacity) {
    uint32_t count = 0;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        if (count++ < capacity) {
            peers[count - 1] =
                (rtk_peer_info){.peer = client->id,
                                .seats = client->seats,
                                .local = client->local,
                                .ready = client->progress.ready,
                                .bodies = rtk_sender_bodies(client->sender),
                                .checked = client->progress.final,
                                .stats = rtk_link_stats(&client->link, client->stats),
                                .connection = client->local ? 0 : client->link.connection};
        }
    }
    return count;
}
