/* State mode on the wire.
 *
 * News travels reliably, as one batch for a frame: the frame, then entries, each after its kind. A
 * body is named by a handle, a small number that is used again once the body has left.
 *
 * An update is an unreliable packet: the header below, the counter of the next id of each of the
 * client's seats, and then for each body a set bit, its handle, its version, how many versions back
 * the base is (0 for none), and its sample. A clear bit follows, then a flag that says that every
 * body which the client last heard of as resting, and which is not listed, still rests there.
 *
 * A client's tick packet carries its receipt. */
#ifndef RETICK_NET_REPLICA_UPDATE_H
#define RETICK_NET_REPLICA_UPDATE_H

#include "net/wire/bits.h"
#include "rollback/observer.h"

typedef enum news_kind {
    NEWS_END,      /* the topics that are held back */
    NEWS_ENTER,    /* handle, id, sample, body record */
    NEWS_REDEFINE, /* handle, body record */
    NEWS_EXIT,     /* handle */
    NEWS_RECORD,   /* kind, key, record: a new or a changed one of any other kind */
    NEWS_REMOVAL,  /* kind, key */
    NEWS_SHARED,   /* the delta of the shared state */
    NEWS_EVENTS,   /* source, then each event after a set bit, then a clear bit */
} news_kind;

/* What the budget may make the host hold back. A client can draw conclusions from silence on a
 * topic only when it is not held back. These are bits of a set. */
typedef enum news_topic {
    TOPIC_EXISTENCE = 1,   /* bodies that left, the client's own that entered, and joints of both */
    TOPIC_ARRIVALS = 2,    /* other bodies that entered */
    TOPIC_DEFINITIONS = 4, /* changes to structural records (see schema.h) */
    TOPIC_CONTENTS = 8,
    TOPIC_SHARED = 16,
    TOPIC_PHYSICS_EVENTS = 32,
    TOPIC_GAME_EVENTS = 64,
} news_topic;

enum {
    TOPIC_BITS = 7,
    ALL_TOPICS = (1 << TOPIC_BITS) - 1,
    NEWS_KIND_BITS = 3,
    NEWS_CAPACITY = 1 << 18, /* bytes in a batch */
    HANDLE_ORDER = 6,
    RECORD_KIND_ORDER = 3,
    VERSION_BITS = 4,
    COUNTER_ORDER = 3,
    RECEIPT_SPAN = 16, /* updates */
};

typedef struct update_header {
    int64_t number;
    uint64_t frame;
    int64_t news;       /* batches sent so far */
    uint32_t held_back; /* topics */
} update_header;

/* A client's acknowledgement. */
typedef struct receipt {
    int64_t newest; /* update */
    uint32_t taken; /* bit n: update `newest - n` */
    int64_t news;
} receipt;

/* Counters travel as their low bits, and are read as the closest to those in `near`. */
void rtk_put_update_header(bit_writer *writer, const update_header *header);
update_header rtk_get_update_header(bit_reader *reader, const receipt *near, uint64_t near_frame);
void rtk_put_receipt(bit_writer *writer, const receipt *taken);
receipt rtk_get_receipt(bit_reader *reader, const receipt *near);

/* Close to wrapping, so that every match tries that in its first seconds. */
#define FIRST_RECEIPT ((receipt){.newest = 65500, .news = 65533})

static inline news_topic topic_of_events(event_source source) {
    return source == GAME_EVENTS ? TOPIC_GAME_EVENTS : TOPIC_PHYSICS_EVENTS;
}

#endif
