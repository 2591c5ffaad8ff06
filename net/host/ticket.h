/* Tickets: the secrets with which clients get their seats back. */
#ifndef RETICK_NET_HOST_TICKET_H
#define RETICK_NET_HOST_TICKET_H

#include <retick/client.h>

/* From the transport's random bytes, or else the system's. Where there are neither it is blank,
 * since a ticket that can be guessed would give a seat away. */
rtk_ticket rtk_ticket_make(const rtk_transport *transport);

/* Takes as long wherever they differ. */
bool rtk_tickets_match(const rtk_ticket *a, const rtk_ticket *b);

static inline bool ticket_is_blank(const rtk_ticket *ticket) {
    return rtk_tickets_match(ticket, &(rtk_ticket){{0}});
}

#endif
