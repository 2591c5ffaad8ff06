/* Tickets: the secrets with which clients get their seats back.
 *
 * Only its owner keeps a ticket. The rest is a hash chain, as in Lamport's one-time passwords:
 *
 *     pledge = hash(ticket)    shown to a successor, and good only just after a change of host
 *     seal = hash(pledge)      what the host and its successors keep, and good for nothing */
#ifndef RETICK_NET_SESSION_TICKET_H
#define RETICK_NET_SESSION_TICKET_H

#include <retick/client.h>

/* From the transport's random bytes, or else the system's. Where there are neither it is blank,
 * since a ticket that can be guessed would give a seat away. */
rtk_ticket rtk_ticket_make(const rtk_transport *transport);

/* A blank one stays blank. */
rtk_ticket rtk_ticket_hash(rtk_ticket ticket);

static inline rtk_ticket seal_of(rtk_ticket ticket) {
    return rtk_ticket_hash(rtk_ticket_hash(ticket));
}

/* Takes as long wherever they differ. */
bool rtk_tickets_match(const rtk_ticket *a, const rtk_ticket *b);

static inline bool ticket_is_blank(const rtk_ticket *ticket) {
    return rtk_tickets_match(ticket, &(rtk_ticket){{0}});
}

#endif
