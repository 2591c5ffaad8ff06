/* A line is a spare connection, by which a machine looks for whoever hosts its match now. It is
 * dialled again whenever it fails. Only reliable messages travel on it.
 *
 * The caller knocks a few times a second, and the other end answers each knock with its presence.
 * Times are on any clock of the caller's that stands still while the caller does. */
#ifndef RETICK_NET_SESSION_LINE_H
#define RETICK_NET_SESSION_LINE_H

#include "net/session/lineage.h"
#include "net/wire/link.h"

enum {
    MAX_SUCCESSORS = 4,
    ANSWER_LIFE_US = 800000, /* for which an answer is taken to be true */
};

/* The clients that may take over, best first. */
typedef struct succession {
    uint64_t edition; /* a later order has a greater one; the high half is its reign's */
    uint32_t count;
    rtk_peer peers[MAX_SUCCESSORS];
} succession;

/* MESSAGE_PRESENCE */
typedef struct presence {
    bool hosting;

    /* Of a host */
    reign name;
    uint32_t following; /* the voters that it hears, and itself */

    /* Of a client that stands by */
    bool able;   /* to take over */
    bool bereft; /* it has lost the host too */
    succession order;
} presence;

typedef enum line_stage {
    LINE_CLOSED,
    LINE_DIALLING,
    LINE_OPEN
} line_stage;

/* Zero all but the first two members. */
typedef struct spare_line {
    rtk_peer peer;
    rtk_host_contact contact; /* empty for the address that was first dialled */

    line_stage stage;
    rtk_connection connection;
    uint64_t next_us;     /* for a dial or a knock */
    uint64_t deadline_us; /* for the connection or an answer; 0 if none is awaited */
    bool failed;          /* the last attempt did */
    bool gone;            /* and a witness says that nobody is there */

    bool answered;
    uint64_t answered_us;
    uint64_t live_since_us;
    presence answer;

    bool asked;    /* MESSAGE_COMEBACK has gone out on it */
    bool recanted; /* and MESSAGE_RECANT after that */
} spare_line;

/* Dials if it is closed, and knocks if asked to. */
void rtk_line_keep(spare_line *spare, const rtk_transport *transport, uint64_t now_us, bool knock);

/* Takes back its comeback. The other end hangs up in answer, unless it is a host by then. */
void rtk_line_recant(spare_line *spare, const rtk_transport *transport, uint64_t now_us);

static inline bool line_is_live(const spare_line *spare, uint64_t now_us) {
    return spare->answered && now_us - spare->answered_us <= ANSWER_LIFE_US;
}

/* Closes it, and forgets all but whom it leads to. */
void rtk_line_close(spare_line *spare, const rtk_transport *transport);

static inline bool line_has(const spare_line *spare, const rtk_transport_event *event) {
    return spare->stage != LINE_CLOSED && spare->connection == event->connection;
}

/* Takes one of its own events. Gives the kind of a message that is for the caller to read, or 0. */
uint32_t rtk_line_take_event(spare_line *spare, const rtk_transport_event *event, uint64_t now_us,
                             bit_reader *message);

/* Sends a reliable message on a connection that has no link. If that fails, a time-out follows. */
void rtk_send_on(const rtk_transport *transport, rtk_connection connection, packet *message);

void rtk_write_presence(const presence *own, packet *message);

/* A contact ends its message. */
void rtk_get_contact(bit_reader *message, rtk_host_contact *contact);

#endif
