/* A client's search for a host, once its own has fallen silent: whom it calls, and whom it backs.
 *
 * It opens a line to the host and to each successor, and keeps listening on its old connection. It
 * goes to any of them that is hosting. Failing that it backs the first successor that answers, is
 * able, and has lost the host too. Every client judges by the same rule, so they come to agree. */
#ifndef RETICK_NET_CLIENT_SEARCH_H
#define RETICK_NET_CLIENT_SEARCH_H

#include "net/session/line.h"

enum {
    DOUBT_US = 600000 /* of silence, until a search begins */
};

/* All zero is one that knows of no successor, and has never been needed. */
typedef struct host_search {
    spare_line host;
    spare_line successors[MAX_SUCCESSORS]; /* best first */
    uint32_t count;
    uint64_t edition;

    uint64_t now_us; /* stands still while the client does */
    bool active;
    uint64_t changed_us; /* when it began or ended */
    bool host_left;      /* and said so */
    rtk_peer heir;       /* who was first in line then */
    bool bereft;         /* the host has been silent for too long, or is known to have gone */
    rtk_peer backed;     /* 0 for nobody; it may be the client itself */
} host_search;

/* What the search needs to know of its client. */
typedef struct seeker {
    const rtk_transport *transport;
    rtk_peer id;
    reign name;           /* of its host */
    uint32_t takeover_us; /* 0 if the match cannot migrate */
    bool plays;
    bool able;      /* to take over */
    bool connected; /* its old connection is still open */
    bool in_doubt;  /* but silent, or closed */
} seeker;

/* 0 for nobody. */
static inline rtk_peer first_in_line(const host_search *search) {
    return search->count > 0 ? search->successors[0].peer : 0;
}

/* Keeps the lines. Gives the one on which the client should come back, or null. */
spare_line *rtk_search_update(host_search *search, const seeker *client);

/* Null if the event is not of one of its lines. */
spare_line *rtk_search_find(host_search *search, const rtk_transport_event *event);

/* Whether a comeback awaits its answer. */
bool rtk_search_has_asked(const host_search *search);

/* Closes every line, and ends the search. */
void rtk_search_stop(host_search *search, const rtk_transport *transport);

/* Notes that a successor is the host now. */
void rtk_search_promote(host_search *search, const rtk_transport *transport, rtk_peer id);

/* Reads MESSAGE_SUCCESSOR. False if it is bad. */
bool rtk_search_read_successor(host_search *search, const rtk_transport *transport,
                               bit_reader *message);

succession rtk_search_order(const host_search *search);

#endif
