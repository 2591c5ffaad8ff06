/* What the game asks a host to do. */
#include "net/checks.h"
#include "net/host/host.h"

rtk_status rtk_host_kick(rtk_host *host, rtk_peer id) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    peer *client = rtk_roster_find_id(&host->roster, id, PEER_MEMBER);
    if (client == NULL) {
        return RTK_NOT_CONNECTED;
    }
    rtk_host_remove(host, client, RTK_KICKED);
    return RTK_OK;
}

rtk_status rtk_host_send_command(rtk_host *host, const void *bytes, size_t size) {
    rtk_status status = check_payload(host, bytes, size, RTK_MAX_COMMAND_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    if (host->commands.from_host == RTK_MAX_WAITING_COMMANDS) {
        return RTK_LIMIT_REACHED;
    }
    return rtk_commands_add(&host->commands, &host->allocator, 0, RTK_NO_SEAT, bytes, size);
}

rtk_status rtk_host_send_message(rtk_host *host, rtk_peer id, const void *bytes, size_t size) {
    rtk_status status = check_payload(host, bytes, size, RTK_MAX_MESSAGE_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    packet message;
    rtk_begin_message(MESSAGE_CHAT, &message);
    put_value(&message.bits, 0);
    put_rest(&message.bits, bytes, size);
    if (id == 0) {
        rtk_roster_broadcast(&host->roster, &message, NULL);
        return RTK_OK;
    }
    peer *client = rtk_roster_find_id(&host->roster, id, PEER_MEMBER);
    if (client == NULL) {
        return RTK_NOT_CONNECTED;
    }
    rtk_link_send_message(&client->link, &message);
    return RTK_OK;
}

rtk_status rtk_host_set_always_relevant(rtk_host *host, rtk_id body, bool always) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    return host->replicator != NULL
               ? rtk_replicator_set_always_relevant(host->replicator, body, always)
               : RTK_OK;
}

rtk_status rtk_host_set_viewpoint(rtk_host *host, rtk_seat seat, rtk_id body, bool is_viewpoint) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (!has_seat(all_seats(host->def.game.seats), seat)) {
        return RTK_UNKNOWN_SEAT;
    }
    return host->replicator != NULL
               ? rtk_replicator_set_viewpoint(host->replicator, seat, body, is_viewpoint)
               : RTK_OK;
}

rtk_status rtk_host_set_watched_seat(rtk_host *host, rtk_peer id, rtk_seat seat) {
    if (host == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (seat < RTK_WHOLE_WORLD || seat >= (rtk_seat)host->def.game.seats) {
        return RTK_UNKNOWN_SEAT;
    }
    const peer *client = rtk_roster_find_id(&host->roster, id, PEER_MEMBER);
    if (client != NULL && client->sender != NULL) {
        rtk_sender_set_view(client->sender, seat);
    }
    return client != NULL ? RTK_OK : RTK_NOT_CONNECTED;
}
