#include "net/host/roster.h"

peer *rtk_roster_find(const roster *all, const rtk_transport *transport,
                      rtk_connection connection) {
    for (uint32_t i = 0; i < all->peers.count && connection != 0; i++) {
        peer *client = all->peers.items[i];
        if (client->stage != PEER_GONE && client->link.transport == transport &&
            client->link.connection == connection) {
            return client;
        }
    }
    return NULL;
}

peer *rtk_roster_find_id(const roster *all, rtk_peer id, peer_stage stage) {
    for (uint32_t i = 0; i < all->peers.count; i++) {
        peer *client = all->peers.items[i];
        if (client->id == id && client->stage == stage) {
            return client;
        }
    }
    return NULL;
}

uint32_t rtk_roster_count(const roster *all, peer_stage stage) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->peers.count; i++) {
        count += all->peers.items[i]->stage == stage;
    }
    return count;
}

rtk_seats rtk_roster_ready_seats(const roster *all) {
    rtk_seats seats = 0;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(all, &at, &client);) {
        seats |= client->progress.ready ? client->seats : 0;
    }
    return seats;
}

uint32_t rtk_roster_spectators(const roster *all) {
    uint32_t spectators = 0;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(all, &at, &client);) {
        spectators += client->seats == 0 && !client->local;
    }
    return spectators;
}

void rtk_roster_broadcast(const roster *all, packet *message, const peer *except) {
    peer *client = NULL;
    for (uint32_t at = 0; next_member(all, &at, &client);) {
        if (client != except) {
            rtk_link_send_message(&client->link, message);
        }
    }
}

/* Leaving */

void rtk_peer_disconnect(peer *client, const goodbye *words) {
    rtk_send_goodbye(&client->link, words);
    rtk_link_cut(&client->link);
    client->stage = PEER_GONE;
}

void rtk_peer_dismiss(peer *client, packet *message) {
    rtk_link_send_message(&client->link, message);
    rtk_link_cut(&client->link);
    client->stage = PEER_GONE;
}

void rtk_roster_free_gone(roster *all) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->peers.count; i++) {
        peer *client = all->peers.items[i];
        if (client->stage == PEER_GONE) {
            rtk_sender_destroy(client->sender);
            rtk_upload_stop(&client->upload, all->allocator);
            rtk_supply_release(&client->supply);
            rtk_release(all->allocator, client);
        } else {
            all->peers.items[kept++] = client;
        }
    }
    all->peers.count = kept;
}

void rtk_roster_close(roster *all) {
    for (uint32_t i = 0; i < all->peers.count; i++) {
        if (all->peers.items[i]->stage != PEER_GONE) {
            rtk_peer_disconnect(all->peers.items[i], &(goodbye){.reason = RTK_HOST_LOST});
        }
    }
    rtk_roster_free_gone(all);
}

/* Arriving */

static void make_room_for_pending(roster *all) {
    peer *oldest = NULL;
    uint32_t pending = 0;
    for (uint32_t i = all->peers.count; i-- > 0;) {
        peer *client = all->peers.items[i];
        if (client->stage == PEER_CONNECTED && !client->local) {
            oldest = client;
            pending++;
        }
    }
    if (oldest != NULL && pending >= all->max_pending) {
        rtk_peer_disconnect(oldest, &(goodbye){.reason = RTK_NOT_CONNECTED});
    }
    rtk_roster_free_gone(all);
}

void rtk_peer_reset_supply(roster *all, peer *client) {
    if (client->supply.allocator != NULL) {
        rtk_supply_release(&client->supply);
    }
    client->supply =
        (geometry_supply){.allocator = all->allocator, .link = &client->link, .saved = &all->saved};
}

peer *rtk_roster_connect(roster *all, const rtk_transport *transport, rtk_connection connection,
                         bool local, uint64_t now_us) {
    make_room_for_pending(all);
    peer *client = rtk_allocate(all->allocator, 1, sizeof *client);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers. */
    if (client == NULL || !array_push(all->allocator, &all->peers, client)) {
        rtk_release(all->allocator, client);
        if (connection != 0) {
            transport->disconnect(transport->self, connection);
        }
        return NULL;
    }
    rtk_link_init(&client->link, transport, connection, now_us);
    client->local = local;
    rtk_peer_reset_supply(all, client);
    return client;
}
