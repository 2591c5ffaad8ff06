/* Which hosts a match has had, and how much of each one's history is still part of it.
 *
 * A host that is lost may have confirmed frames that nobody else heard of. Its successor forks from
 * an earlier point, so a frame number alone does not say whether two machines agree. */
#ifndef RETICK_NET_SESSION_LINEAGE_H
#define RETICK_NET_SESSION_LINEAGE_H

#include "net/wire/protocol.h"

enum {
    MAX_FORKS = 4,  /* that are remembered */
    PEER_BITS = 32, /* the low half of a reign */
};

/* A place in a match's history. A frame number is not enough, as a level is entered within one. */
typedef struct match_point {
    uint64_t frame;  /* confirmed */
    uint32_t levels; /* changes of level so far */
} match_point;

/* Names one host's time in charge, like a term in Raft: the number of hosts before it, then the id
 * that it had as a client. The first host's is 0, and a later one is greater. */
typedef uint64_t reign;

typedef struct past_reign {
    reign name;
    match_point end;
} past_reign;

/* All zero is a match that still has its first host. */
typedef struct lineage {
    reign current;
    uint32_t count;
    past_reign past[MAX_FORKS]; /* newest first */
} lineage;

static inline bool point_is_within(match_point point, match_point end) {
    return point.frame <= end.frame && point.levels <= end.levels;
}

/* Zero for the first host. */
static inline rtk_peer host_of(reign name) {
    return (rtk_peer)name;
}

/* Whether a point that was reached in that reign is part of this history. */
bool rtk_lineage_has(const lineage *history, reign name, match_point point);

/* Ends the current reign at the point, and begins the successor's. */
void rtk_lineage_fork(lineage *history, match_point point, rtk_peer successor);

void rtk_put_point(bit_writer *writer, match_point point);
match_point rtk_get_point(bit_reader *reader);
void rtk_put_lineage(bit_writer *writer, const lineage *history);
lineage rtk_get_lineage(bit_reader *reader);

#endif
