/* What the game asks a client to do. */
#include "net/checks.h"
#include "net/client/client.h"
#include "net/session/throttle.h"

rtk_status rtk_client_set_join_payload(rtk_client *client, const void *bytes, size_t size) {
    rtk_status status = check_payload(client, bytes, size, RTK_MAX_JOIN_PAYLOAD_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    if (client->time.started) {
        return RTK_BAD_STATE;
    }
    client->request.payload_size = (uint32_t)size;
    if (size > 0) {
        memcpy(client->request.payload, bytes, size);
    }
    return RTK_OK;
}

rtk_status rtk_client_set_input(rtk_client *client, uint32_t player, const void *input) {
    if (client == NULL || input == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (player >= client->def.players) {
        return RTK_UNKNOWN_SEAT;
    }
    slot_from_input(&client->def.game, input, client->local.players[player].next);
    return RTK_OK;
}

static rtk_status check_sendable(const rtk_client *client, const void *bytes, size_t size,
                                 size_t limit) {
    rtk_status status = check_payload(client, bytes, size, limit);
    if (status == RTK_OK &&
        (client->connection.closed || client->progress.stage == CLIENT_CONNECTING)) {
        return RTK_NOT_CONNECTED;
    }
    return status;
}

static rtk_status send_bytes(rtk_client *client, message_kind kind, uint32_t seat,
                             const void *bytes, size_t size) {
    if (!client_may_send(&client->connection.throttle_us, client->time.now_us)) {
        return RTK_LIMIT_REACHED;
    }
    packet message;
    rtk_begin_message(kind, &message);
    put_value(&message.bits, seat);
    put_rest(&message.bits, bytes, size);
    rtk_link_send_message(&client->connection.link, &message);
    return RTK_OK;
}

rtk_status rtk_client_send_command(rtk_client *client, uint32_t player, const void *bytes,
                                   size_t size) {
    rtk_status status = check_sendable(client, bytes, size, RTK_MAX_COMMAND_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    if (player >= client->def.players) {
        return RTK_UNKNOWN_SEAT;
    }
    if (client->local.waiting_commands == RTK_MAX_WAITING_COMMANDS) {
        return RTK_LIMIT_REACHED;
    }
    status = send_bytes(client, MESSAGE_COMMAND_REQUEST,
                        (uint32_t)client->local.players[player].seat, bytes, size);
    client->local.waiting_commands += status == RTK_OK;
    return status;
}

rtk_status rtk_client_send_message(rtk_client *client, const void *bytes, size_t size) {
    rtk_status status = check_sendable(client, bytes, size, RTK_MAX_MESSAGE_SIZE);
    return status == RTK_OK ? send_bytes(client, MESSAGE_CHAT, 0, bytes, size) : status;
}

rtk_status rtk_client_set_input_delay(rtk_client *client, int32_t input_delay) {
    if (client == NULL || !is_input_delay(input_delay)) {
        return RTK_BAD_ARGUMENT;
    }
    client->clock.input_delay = input_delay;
    return RTK_OK;
}

void rtk_client_set_prediction(rtk_client *client, bool predict) {
    bool predicts = predict && client->def.players > 0;
    client->clock.jump |= predicts != client->clock.predicts;
    client->clock.predicts = predicts;
}

rtk_status rtk_client_corrupt(rtk_client *client, rtk_id body, rtk_vec3 shift) {
    if (client == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (!rtk_body_exists(client->world, body)) {
        return RTK_UNKNOWN_BODY;
    }
    client->fault = (injected_fault){body, shift, client_frames(client).present};
    return RTK_OK;
}
