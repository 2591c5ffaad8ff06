/* Whether a successor may take over, and from where.
 *
 * The voters are the host and the other machines that play or stand by. A successor needs the
 * pledges of a majority, so two cannot both win, and a client that is merely cut off never does. A
 * machine that is known to have gone is not counted: it has said that it leaves, or a witness has
 * said that it is not there. */
#ifndef RETICK_NET_MIGRATION_ELECTION_H
#define RETICK_NET_MIGRATION_ELECTION_H

#include "net/client/search.h"
#include "net/session/estate.h"
#include "net/session/handshake.h"

/* Another client's line to this one. */
typedef struct caller {
    rtk_connection connection;
    uint64_t heard_us; /* on the search's clock */
    comeback pledge;   /* its peer is 0 if there is none */
    bool fetched;      /* it has given what history it had */
} caller;

typedef ARRAY(caller) caller_list;

/* What a successor has to go by. */
typedef struct ballot {
    const host_search *search;
    const estate *members;
    const caller_list *callers;
    comeback own;
} ballot;

typedef struct outcome {
    bool majority;
    bool everyone;   /* who could have confirmed a frame has been heard */
    bool host_gone;  /* for certain */
    bool on_course;  /* the successor's own frames are part of `history` */
    lineage history; /* the newest that anyone knows */
    caller *ahead;   /* who has confirmed the most of it, if that is more than the successor */
    bool started;
    uint64_t last_frame; /* or NO_FRAME */
} outcome;

outcome rtk_count_votes(const ballot *votes);

#endif
