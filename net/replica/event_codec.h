/* Confirmed events on the wire, without loss.
 *
 * Each source's events are one reliable stream. An event starts with the frames since the one
 * before. Most physics events are about the same shapes as a recent one (a hit follows a contact's
 * beginning, and so does its end), so they name that event instead, as in dictionary coding. */
#ifndef RETICK_NET_REPLICA_EVENT_CODEC_H
#define RETICK_NET_REPLICA_EVENT_CODEC_H

#include "net/wire/bits.h"
#include "rollback/observer.h"

enum {
    RECENT_EVENT_BITS = 5,
    RECENT_EVENTS = 1 << RECENT_EVENT_BITS,
    MAX_EVENT_SIZE = 256, /* bytes, on the wire */
};

/* What both ends remember of the streams. All zero is how they start. */
typedef struct event_codec {
    uint64_t frames[EVENT_SOURCES];
    rtk_event recent[RECENT_EVENTS];
    uint32_t next_place;
} event_codec;

/* The event must not be from before the last one of its source. */
void rtk_put_event(bit_writer *writer, event_codec *codec, const rtk_notice *event);
rtk_notice rtk_get_event(bit_reader *reader, event_codec *codec, event_source source);

#endif
