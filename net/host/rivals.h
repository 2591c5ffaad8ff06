/* Whether a host has been replaced. One that has lost touch with half of its voters cannot tell
 * their loss from its own, so it plays on, and asks each machine that could have taken over. */
#ifndef RETICK_NET_HOST_RIVALS_H
#define RETICK_NET_HOST_RIVALS_H

#include "net/host/roster.h"
#include "net/session/line.h"

enum {
    MAX_RIVALS = 2 * MAX_SUCCESSORS,
    MAX_LOST_VOTERS = RTK_MAX_SEATS + MAX_SUCCESSORS,
};

/* Stands for the host before this one, which is no client. */
#define FORMER_HOST UINT32_MAX

typedef struct lost_voter {
    rtk_peer peer;
    uint64_t until_us; /* when it is given up */
} lost_voter;

/* All zero is none. */
typedef struct rivals {
    spare_line lines[MAX_RIVALS]; /* the oldest first */
    uint32_t count;
    lost_voter lost[MAX_LOST_VOTERS];
    uint32_t next_lost;
} rivals;

void rtk_rivals_add(rivals *all, const rtk_transport *transport, rtk_peer id,
                    const rtk_host_contact *contact);

/* For a voter that has gone without a word. */
void rtk_rivals_note_loss(rivals *all, rtk_peer id, uint64_t now_us);

/* False if the event is not of one of their lines. */
bool rtk_rivals_take_event(rivals *all, const rtk_transport_event *event, uint64_t now_us);

/* Players have a vote, and so have successors. */
bool rtk_is_voter(const peer *client);

/* What the host says to a knock. */
presence rtk_presence_of_host(const roster *members, reign name, uint64_t now_us);

/* Asks around if need be. Gives the line to a host with a better claim, or null. */
const spare_line *rtk_rivals_watch(rivals *all, const rtk_transport *transport,
                                   const roster *members, reign name, uint64_t now_us);

void rtk_rivals_close(rivals *all, const rtk_transport *transport);

#endif
