/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the C libraries' own. */
#define _DEFAULT_SOURCE
#define _CRT_RAND_S
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "net/session/ticket.h"

#include "net/session/siphash.h"

#if defined(_WIN32)
#include <stdlib.h>
#elif defined(RTK_HAS_GETENTROPY)
#include <sys/random.h>
#include <unistd.h>
#endif

static bool fill_from_system(rtk_ticket *ticket) {
#if defined(_WIN32)
    bool filled = true;
    for (size_t i = 0; i < sizeof ticket->bytes; i++) {
        unsigned int word = 0;
        filled &= rand_s(&word) == 0;
        ticket->bytes[i] = (uint8_t)word;
    }
    return filled;
#elif defined(RTK_HAS_GETENTROPY)
    return getentropy(ticket->bytes, sizeof ticket->bytes) == 0;
#else
    (void)ticket;
    return false;
#endif
}

rtk_ticket rtk_ticket_make(const rtk_transport *transport) {
    rtk_ticket ticket = {{0}};
    if (transport->random != NULL) {
        transport->random(transport->self, ticket.bytes, sizeof ticket.bytes);
        return ticket;
    }
    return fill_from_system(&ticket) ? ticket : (rtk_ticket){{0}};
}

rtk_ticket rtk_ticket_hash(rtk_ticket ticket) {
    rtk_ticket hash = {{0}};
    if (!ticket_is_blank(&ticket)) {
        rtk_siphash_of_key(ticket.bytes, hash.bytes);
    }
    return hash;
}

bool rtk_tickets_match(const rtk_ticket *a, const rtk_ticket *b) {
    uint32_t difference = 0;
    for (size_t i = 0; i < sizeof a->bytes; i++) {
        difference |= (uint32_t)(a->bytes[i] ^ b->bytes[i]);
    }
    return difference == 0;
}
