/* The reliable messages, and what follows each one's kind byte. "n" is a number of variable length.
 * Unreliable packets are in link.h, tick_packet.h and net/replica/update.h.
 *
 * A scheduled message is one that a client must have before it confirms the frame which the
 * message names. They are counted, and each tick packet says how many went before it. */
#ifndef RETICK_NET_PROTOCOL_H
#define RETICK_NET_PROTOCOL_H

#include <retick/body.h>
#include <retick/session.h>

#include "net/wire/bits.h"
#include "rollback/seats.h"

typedef enum message_kind {
    /* Both ways. The numbers of the first two, and how they begin, never change. */
    MESSAGE_HELLO = 1, /* see net/session/handshake.h */
    MESSAGE_GOODBYE,   /* see net/session/handshake.h */
    MESSAGE_CHAT,      /* the sender's seats n, bytes */

    /* To the host */
    MESSAGE_PROGRESS, /* transfer n, bytes so far n; all of them means that it has been taken */
    MESSAGE_DESYNC,   /* frame n */
    MESSAGE_COMMAND_REQUEST, /* seat n, bytes: a command that wants a frame */
    MESSAGE_FINAL,           /* hash 64 */

    /* To a client */
    MESSAGE_WELCOME,  /* see net/session/handshake.h */
    MESSAGE_ROSTER,   /* seats taken n */
    MESSAGE_START,    /* seats n, frame n */
    MESSAGE_TRANSFER, /* purpose n, transfer n, frame n, size n; scheduled, unless of a level */
    MESSAGE_CHUNK,    /* bytes */
    MESSAGE_COMMAND,  /* frame n, seat + 1 n, bytes; scheduled */
    MESSAGE_LEVEL,    /* frame n, whether to the level sent last or by a checkpoint 1; scheduled */
    MESSAGE_END,      /* frame n, hash 64 */
    MESSAGE_NEWS,     /* more to come 1, bytes: see net/replica/update.h */
    MESSAGE_WAIT,     /* nothing: the request to join is still with the game */

    /* Baked geometry: see net/session/geometry_supply.h */
    MESSAGE_GEOMETRY_OFFER,    /* to a client: count n, and for each its name 128 and size n */
    MESSAGE_GEOMETRY_ANSWER,   /* to the host: count n, and for each whether it is wanted 1 */
    MESSAGE_GEOMETRY_CHUNK,    /* to a client: bytes of the first baked file that it still wants */
    MESSAGE_GEOMETRY_PROGRESS, /* to the host: bytes of all chunks so far n */
    MESSAGE_GEOMETRY_FORGET,   /* to a client: each name 128 after a set bit, then a clear bit */

    MESSAGE_TALLY, /* to a client, before a checkpoint: levels n, seats n, each one's commands n */

    /* On a line: see net/session/line.h */
    MESSAGE_KNOCK,     /* nothing */
    MESSAGE_PRESENCE,  /* the answer to a knock */
    MESSAGE_COMEBACK,  /* see net/session/handshake.h */
    MESSAGE_RECANT,    /* nothing: the caller hears its host again */
    MESSAGE_INTRODUCE, /* nothing: the host wants a hello after the comeback */
    MESSAGE_FETCH,     /* from a successor: its point, and the name 64 of the level that it holds */
    MESSAGE_NO_HISTORY, /* nothing: what the successor lacks is too long ago */

    /* Migration. A contact is bytes, to the end of the message */
    MESSAGE_STAND_BY,   /* to the host: a contact */
    MESSAGE_SUCCESSOR,  /* to a client: edition 64, count n, rank n, peer n, its contact */
    MESSAGE_BRIEFING,   /* to a successor: see net/session/estate.h */
    MESSAGE_MEMBER,     /* likewise */
    MESSAGE_BRIEFED,    /* likewise: reign 64, last peer n */
    MESSAGE_INPUTS,     /* see net/session/last_inputs.h */
    MESSAGE_LAST_FRAME, /* frame n: all before it has been sent, and no more will be */
    MESSAGE_HAND_OVER,  /* to a client: nothing. The host is leaving */
    MESSAGE_MOVED,      /* to a client: the contact of the host that has replaced this one */

    MESSAGE_KINDS
} message_kind;

typedef enum transfer_purpose {
    TRANSFER_NONE,
    TRANSFER_JOIN,   /* a checkpoint to start from, wherever the client was */
    TRANSFER_REPAIR, /* a checkpoint to take on reaching its frame */
    TRANSFER_LEVEL,  /* see net/session/blob.h */
} transfer_purpose;

enum {
    CHUNK_SIZE = 1100,
    PROGRESS_STEP = 16 * CHUNK_SIZE,
    NAMES_PER_MESSAGE = 48,
    MAX_OPEN_OFFERS = 1024, /* of geometry that is not yet answered, or not yet sent */
    MAX_HASH_INTERVAL = 1024,
    MAX_PACKETS_PER_TICK = 8,
    MAX_EVENTS_PER_UPDATE = 8192, /* from a transport, so that a flood cannot hold up the match */
};

#define NO_FRAME UINT64_MAX

/* Keeps a frame within the range of `ticks`. */
#define FRAME_LIMIT (UINT64_C(1) << 44)

static inline void put_value(bit_writer *writer, uint64_t value) {
    rtk_put_number(writer, value, 4);
}

static inline uint32_t get_value(bit_reader *reader, uint32_t limit) {
    return get_count(reader, 4, limit);
}

static inline uint64_t get_wide_value(bit_reader *reader) {
    return rtk_get_number(reader, 4);
}

static inline uint64_t get_frame(bit_reader *reader) {
    uint64_t frame = get_wide_value(reader);
    reader->failed |= frame > FRAME_LIMIT;
    return reader->failed ? 0 : frame;
}

static inline void put_name(bit_writer *writer, rtk_content_name name) {
    rtk_put_bits(writer, name.low, 64);
    rtk_put_bits(writer, name.high, 64);
}

static inline rtk_content_name get_name(bit_reader *reader) {
    uint64_t low = rtk_get_bits(reader, 64);
    return (rtk_content_name){low, rtk_get_bits(reader, 64)};
}

/* Fails if the set has a seat beyond the first `count`. */
static inline rtk_seats get_seats(bit_reader *reader, uint32_t count) {
    rtk_seats seats = get_wide_value(reader);
    reader->failed |= (seats & ~all_seats(count)) != 0;
    return reader->failed ? 0 : seats;
}

#endif
