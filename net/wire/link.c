#include "net/wire/link.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "net/wire/serial.h"

enum {
    CHECK_SIZE = 2,
    SEQUENCE_BITS = 16,
    /* Close to wrapping, so that every match tries that in its first seconds. */
    FIRST_SEQUENCE = (1 << SEQUENCE_BITS) - 200,
    SEEN_WINDOW = 64,
    HOLD_UNIT_US = 250,
    HOLD_ORDER = 5,
    HOLD_LIMIT = 8000,
    ROUND_TRIP_LIMIT_US = 10000000,
    SMOOTHING = 16,
    LOSS_MEMORY = 1024, /* packets */
};

void rtk_link_init(peer_link *link, const rtk_transport *transport, rtk_connection connection,
                   uint64_t now_us) {
    *link = (peer_link){.transport = transport,
                        .connection = connection,
                        .next_sequence = FIRST_SEQUENCE,
                        .newest_sequence = FIRST_SEQUENCE - 1,
                        .heard_us = now_us};
}

void rtk_link_renew(peer_link *link, const rtk_transport *transport, rtk_connection connection,
                    uint64_t now_us) {
    rtk_net_stats totals = rtk_link_stats(link, (rtk_net_stats){0});
    rtk_link_init(link, transport, connection, now_us);
    link->sent_bytes = totals.sent_bytes;
    link->received_bytes = totals.received_bytes;
    link->sent_packets = totals.sent_packets;
    link->received_packets = totals.received_packets;
}

void rtk_link_cut(peer_link *link) {
    if (link->connection != 0) {
        link->transport->disconnect(link->transport->self, link->connection);
    }
    link->connection = 0;
    link->broken = false;
}

void rtk_link_note_pause(peer_link *link, uint64_t paused_us) {
    link->paused = paused_us > 0;
    link->heard_us += paused_us;
}

static uint16_t check_of(const uint8_t *data, size_t size) {
    return (uint16_t)XXH3_64bits(data + CHECK_SIZE, size - CHECK_SIZE);
}

static rtk_status transmit(peer_link *link, rtk_channel channel, const uint8_t *data, size_t size) {
    if (link->connection == 0) {
        return RTK_OK;
    }
    link->sent_bytes += size;
    link->sent_packets++;
    return link->transport->send(link->transport->self, link->connection, channel, data, size);
}

void rtk_link_begin_packet(const peer_link *link, packet_kind kind, uint64_t now_us, packet *out) {
    out->bits = (bit_writer){.data = out->data, .capacity = sizeof out->data};
    rtk_put_bits(&out->bits, 0, 8 * CHECK_SIZE);
    rtk_put_bits(&out->bits, kind, 1);
    rtk_put_bits(&out->bits, (uint64_t)link->next_sequence, SEQUENCE_BITS);
    uint64_t held = (now_us - link->newest_us) / HOLD_UNIT_US;
    bool has_echo = link->seen != 0 && held <= HOLD_LIMIT;
    put_flag(&out->bits, has_echo);
    if (has_echo) {
        rtk_put_bits(&out->bits, (uint64_t)link->newest_sequence, SEQUENCE_BITS);
        rtk_put_number(&out->bits, held, HOLD_ORDER);
    }
}

void rtk_link_send_packet(peer_link *link, packet *out, uint64_t now_us) {
    size_t size = rtk_finish_writing(&out->bits);
    uint16_t check = check_of(out->data, size);
    out->data[0] = (uint8_t)check;
    out->data[1] = (uint8_t)(check >> 8);
    link->sent_us[link->next_sequence++ % SENT_TIMES] = (uint32_t)now_us;
    (void)transmit(link, RTK_CHANNEL_UNRELIABLE, out->data, size); /* a failure is a loss */
}

/* False if the sequence has been here before, or may have been. */
static bool note_arrival(peer_link *link, int64_t sequence, uint64_t now_us) {
    int64_t advance = sequence - link->newest_sequence;
    if (advance > 0) {
        link->seen = advance < SEEN_WINDOW ? link->seen << advance : 0;
        link->newest_sequence = sequence;
        link->newest_us = now_us;
        /* An outage says little about the loss that follows it. */
        link->expected += advance < SEEN_WINDOW / 4 ? (uint32_t)advance : 1;
    }
    int64_t age = link->newest_sequence - sequence;
    if (age >= SEEN_WINDOW || (link->seen >> age & 1) != 0) {
        return false;
    }
    link->seen |= UINT64_C(1) << age;
    link->arrived++;
    if (link->expected >= LOSS_MEMORY) {
        link->expected /= 2;
        link->arrived /= 2;
    }
    return true;
}

static uint32_t blend(uint32_t mean, uint32_t sample) {
    return (mean * (SMOOTHING - 1) + sample) / SMOOTHING;
}

static void note_round_trip(peer_link *link, uint32_t sample_us) {
    uint32_t mean = link->timed ? link->round_trip_us : sample_us;
    link->jitter_us =
        blend(link->jitter_us, sample_us > mean ? sample_us - mean : mean - sample_us);
    link->round_trip_us = blend(mean, sample_us);
    link->timed = true;
}

static void read_echo(const peer_link *link, bit_reader *reader, uint64_t now_us,
                      packet_header *header) {
    if (!get_flag(reader)) {
        return;
    }
    uint64_t low = rtk_get_bits(reader, SEQUENCE_BITS);
    int64_t echoed = nearest_serial(link->next_sequence, low, SEQUENCE_BITS);
    header->echo_held_us = (uint64_t)get_count(reader, HOLD_ORDER, HOLD_LIMIT) * HOLD_UNIT_US;
    header->has_echo = echoed >= FIRST_SEQUENCE && echoed < link->next_sequence &&
                       link->next_sequence - echoed <= SENT_TIMES;
    if (header->has_echo) {
        header->echo_sent_us = now_us - (uint32_t)(now_us - link->sent_us[echoed % SENT_TIMES]);
    }
}

bool rtk_link_open_packet(peer_link *link, bit_reader *reader, uint64_t now_us,
                          packet_header *header) {
    if (reader->size <= CHECK_SIZE || reader->size > PACKET_CAPACITY ||
        rtk_get_bits(reader, 8 * CHECK_SIZE) != check_of(reader->data, reader->size)) {
        return false;
    }
    *header = (packet_header){.kind = (packet_kind)rtk_get_bits(reader, 1)};
    uint64_t low = rtk_get_bits(reader, SEQUENCE_BITS);
    int64_t sequence = nearest_serial(link->newest_sequence, low, SEQUENCE_BITS);
    read_echo(link, reader, now_us, header);
    if (reader->failed || !note_arrival(link, sequence, now_us)) {
        return false;
    }
    header->newest = sequence == link->newest_sequence;
    uint64_t elapsed = now_us - header->echo_sent_us;
    if (header->has_echo && !link->paused && elapsed < ROUND_TRIP_LIMIT_US) {
        uint64_t held = header->echo_held_us;
        note_round_trip(link, elapsed > held ? (uint32_t)(elapsed - held) : 0);
    }
    link->heard_us = now_us;
    link->received_bytes += reader->size;
    link->received_packets++;
    return true;
}

void rtk_begin_message(uint32_t kind, packet *out) {
    out->bits = (bit_writer){.data = out->data, .capacity = sizeof out->data};
    rtk_put_bits(&out->bits, kind, 8);
}

void rtk_link_send_message(peer_link *link, packet *out) {
    size_t size = rtk_finish_writing(&out->bits);
    link->broken |= transmit(link, RTK_CHANNEL_RELIABLE, out->data, size) != RTK_OK;
}

uint32_t rtk_link_open_message(peer_link *link, bit_reader *reader, uint64_t now_us) {
    link->heard_us = now_us;
    link->received_bytes += reader->size;
    link->received_packets++;
    reader->failed |= reader->size > PACKET_CAPACITY;
    return (uint32_t)rtk_get_bits(reader, 8);
}

uint32_t rtk_link_loss(const peer_link *link) {
    if (link->arrived >= link->expected) {
        return 0;
    }
    return (uint32_t)((uint64_t)(link->expected - link->arrived) * ALL_LOST / link->expected);
}

rtk_net_stats rtk_link_stats(const peer_link *link, rtk_net_stats stats) {
    stats.round_trip_us = link->round_trip_us;
    stats.jitter_us = link->jitter_us;
    stats.loss = rtk_link_loss(link);
    stats.sent_bytes = link->sent_bytes;
    stats.received_bytes = link->received_bytes;
    stats.sent_packets = link->sent_packets;
    stats.received_packets = link->received_packets;
    return stats;
}
