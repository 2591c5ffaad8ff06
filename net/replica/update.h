/* State mode on the wire.
 *
 * News travels reliably, as one batch for a frame: the frame, then records, each after its kind.
 * A body is named by a handle, a small number that is used again once the body has left.
 *
 * An update is an unreliable packet: the header below, the counter of the next id of each of the
 * client's seats, and then for each body a set bit, its handle, its version, how many versions back
 * the base is (0 for none), and its sample. A clear bit follows, then a flag that says that every
 * body which the client last heard of as resting, and which is not listed, still rests there.
 *
 * The header of a client's tick packet is followed by its receipt. */
#ifndef RETICK_NET_UPDATE_H
#define RETICK_NET_UPDATE_H

#include <retick/world.h>

#include "net/wire/bits.h"

typedef enum news_kind {
    NEWS_END,
    NEWS_ENTER,      /* handle, id, sample, definition */
    NEWS_REDEFINE,   /* handle, definition */
    NEWS_EXIT,       /* handle */
    NEWS_JOINT,      /* definition, of a new or a changed one */
    NEWS_JOINT_GONE, /* id */
    NEWS_SETTINGS,   /* definition */
    NEWS_SHARED,     /* runs of the shared state that changed: length, gap, bytes; then length 0 */
} news_kind;

enum {
    NEWS_KIND_BITS = 3,
    NEWS_CAPACITY = 1 << 18, /* bytes in a batch */
    HANDLE_ORDER = 6,
    VERSION_BITS = 4,
    RUN_ORDER = 2,
    COUNTER_ORDER = 3,
    RECEIPT_SPAN = 16, /* updates */
};

typedef struct update_header {
    int64_t number;
    uint64_t frame;
    int64_t news;       /* batches sent so far */
    bool news_is_out;   /* the host holds back no change to the bodies that the client has */
    bool shared_is_out; /* nor to the shared state */
} update_header;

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

void rtk_put_id(bit_writer *writer, rtk_id id);
rtk_id rtk_get_id(bit_reader *reader);

/* Close to wrapping, so that every match tries that in its first seconds. */
#define FIRST_RECEIPT ((receipt){.newest = 65500, .news = 65533})

#define ID_COUNTER_MASK ((UINT64_C(1) << RTK_ID_COUNTER_BITS) - 1)

#endif
