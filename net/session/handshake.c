#include "net/session/handshake.h"

#include <string.h>

#include "net/wire/protocol.h"

enum {
    MIN_HZ = 10,
    MAX_HZ = 240
};

void rtk_send_hello(peer_link *link, const terms *own, const join_request *request) {
    packet message;
    rtk_begin_message(MESSAGE_HELLO, &message);
    rtk_put_terms(&message.bits, own);
    put_value(&message.bits, request->players);
    rtk_put_bytes(&message.bits, request->ticket.bytes, sizeof request->ticket.bytes);
    put_rest(&message.bits, request->payload, request->payload_size);
    rtk_link_send_message(link, &message);
}

rtk_status rtk_read_hello(bit_reader *reader, const terms *own, join_request *request) {
    rtk_status status = rtk_compare_terms(reader, own);
    if (status != RTK_OK) {
        return status;
    }
    request->players = get_value(reader, RTK_MAX_SEATS);
    rtk_get_bytes(reader, request->ticket.bytes, sizeof request->ticket.bytes);
    size_t size = 0;
    const uint8_t *payload = rtk_get_rest(reader, &size);
    if (reader->failed || size > sizeof request->payload) {
        return RTK_PROTOCOL_VIOLATION;
    }
    request->payload_size = (uint32_t)size;
    memcpy(request->payload, payload, size);
    return RTK_OK;
}

void rtk_write_comeback(const comeback *back, packet *message) {
    bit_writer *writer = &message->bits;
    rtk_begin_message(MESSAGE_COMEBACK, message);
    put_value(writer, back->peer);
    put_value(writer, back->seats);
    rtk_put_bytes(writer, back->proof.bytes, sizeof back->proof.bytes);
    rtk_put_lineage(writer, &back->history);
    put_flag(writer, back->has_point);
    rtk_put_point(writer, back->point);
    rtk_put_bits(writer, back->level_name, 64);
    put_flag(writer, back->started);
    put_flag(writer, back->host_left);
    put_value(writer, back->last_frame);
}

bool rtk_read_comeback(bit_reader *reader, comeback *back) {
    back->peer = get_value(reader, UINT32_MAX);
    back->seats = get_wide_value(reader);
    rtk_get_bytes(reader, back->proof.bytes, sizeof back->proof.bytes);
    back->history = rtk_get_lineage(reader);
    back->has_point = get_flag(reader);
    back->point = rtk_get_point(reader);
    back->level_name = rtk_get_bits(reader, 64);
    back->started = get_flag(reader);
    back->host_left = get_flag(reader);
    back->last_frame = get_frame(reader);
    return read_exactly(reader) && back->peer != 0;
}

void rtk_send_welcome(peer_link *link, const welcome *answer) {
    packet message;
    rtk_begin_message(MESSAGE_WELCOME, &message);
    put_value(&message.bits, answer->peer);
    put_value(&message.bits, answer->open_seats);
    put_value(&message.bits, answer->seats);
    rtk_put_bytes(&message.bits, answer->ticket.bytes, sizeof answer->ticket.bytes);
    put_value(&message.bits, answer->hz);
    put_flag(&message.bits, answer->mode == RTK_MODE_STATE);
    put_value(&message.bits, answer->hash_interval);
    put_value(&message.bits, answer->last_frame);
    put_value(&message.bits, answer->takeover_us);
    rtk_put_lineage(&message.bits, &answer->history);
    rtk_put_counts(&message.bits, answer->commands, answer->seats);
    put_flag(&message.bits, answer->started);
    put_flag(&message.bits, answer->continues);
    put_flag(&message.bits, answer->keeps_level);
    rtk_link_send_message(link, &message);
}

bool rtk_read_welcome(bit_reader *reader, uint32_t game_seats, welcome *answer) {
    *answer = (welcome){.peer = get_value(reader, UINT32_MAX)};
    answer->open_seats = get_value(reader, game_seats);
    answer->seats = get_seats(reader, answer->open_seats);
    rtk_get_bytes(reader, answer->ticket.bytes, sizeof answer->ticket.bytes);
    answer->hz = get_value(reader, MAX_HZ);
    answer->mode = get_flag(reader) ? RTK_MODE_STATE : RTK_MODE_INPUTS;
    answer->hash_interval = get_value(reader, MAX_HASH_INTERVAL);
    answer->last_frame = get_frame(reader);
    answer->takeover_us = get_value(reader, answer->mode == RTK_MODE_INPUTS ? UINT32_MAX : 0);
    answer->history = rtk_get_lineage(reader);
    rtk_get_counts(reader, answer->commands, answer->seats);
    answer->started = get_flag(reader);
    answer->continues = get_flag(reader);
    answer->keeps_level = get_flag(reader);
    return read_exactly(reader) && answer->peer != 0 && answer->hz >= MIN_HZ &&
           answer->hash_interval > 0 && answer->open_seats > 0;
}

void rtk_send_goodbye(peer_link *link, const goodbye *words) {
    packet message;
    rtk_begin_message(MESSAGE_GOODBYE, &message);
    put_value(&message.bits, words->reason);
    put_rest(&message.bits, words->bytes, words->size);
    rtk_link_send_message(link, &message);
}

static bool is_reason_to_part(uint32_t reason) {
    return reason == RTK_OK || reason == RTK_NO_MEMORY || reason == RTK_LIMIT_REACHED ||
           reason == RTK_BAD_GEOMETRY || reason == RTK_NOT_CONNECTED ||
           (reason >= RTK_MESSAGE_TOO_LARGE && reason <= RTK_FELL_BEHIND);
}

bool rtk_read_goodbye(bit_reader *reader, rtk_status unknown, goodbye *words) {
    uint32_t reason = get_value(reader, UINT32_MAX);
    size_t size = 0;
    words->bytes = rtk_get_rest(reader, &size);
    words->size = (uint32_t)size;
    words->reason = is_reason_to_part(reason) ? (rtk_status)reason : unknown;
    return !reader->failed && size <= (reason == RTK_REFUSED ? RTK_MAX_MESSAGE_SIZE : 0);
}
