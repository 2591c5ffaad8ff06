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

rtk_status rtk_client_send_command(rtk_client *client, uint32_t player, const void *bytes,
                                   size_t size) {
    rtk_status status = check_sendable(client, bytes, size, RTK_MAX_COMMAND_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    if (player >= client->def.players) {
        return RTK_UNKNOWN_SEAT;
    }
    uint64_t throttle_us = client->connection.throttle_us;
    if (rtk_own_commands_waiting(&client->commands, &client->story.total) >=
            RTK_MAX_WAITING_COMMANDS ||
        !client_may_send(&throttle_us, client->time.now_us)) {
        return RTK_LIMIT_REACHED;
    }
    if (!rtk_own_commands_add(&client->commands, &client->allocator,
                              client->local.players[player].seat, bytes, size)) {
        return RTK_NO_MEMORY;
    }
    client->connection.throttle_us = throttle_us;
    client_send_commands(client);
    return RTK_OK;
}

rtk_status rtk_client_send_message(rtk_client *client, const void *bytes, size_t size) {
    rtk_status status = check_sendable(client, bytes, size, RTK_MAX_MESSAGE_SIZE);
    if (status != RTK_OK) {
        return status;
    }
    if (!connection_is_open(&client->connection) || !client->connection.welcomed) {
        return RTK_NOT_CONNECTED;
    }
    if (!client_may_send(&client->connection.throttle_us, client->time.now_us)) {
        return RTK_LIMIT_REACHED;
    }
    packet message;
    rtk_begin_message(MESSAGE_CHAT, &message);
    put_value(&message.bits, 0);
    put_rest(&message.bits, bytes, size);
    rtk_link_send_message(&client->connection.link, &message);
    return RTK_OK;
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
