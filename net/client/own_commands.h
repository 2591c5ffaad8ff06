/* The commands of the players on this machine, kept so that a new connection can go on where the
 * old one stopped. A seat's commands are numbered by their order, and each welcome says how many
 * the host has had. So none is lost, and none runs twice. */
#ifndef RETICK_NET_CLIENT_OWN_COMMANDS_H
#define RETICK_NET_CLIENT_OWN_COMMANDS_H

#include "net/session/handshake.h"

typedef struct own_command {
    uint32_t number;
    rtk_command command;
} own_command;

/* All zero is none. */
typedef struct own_commands {
    rtk_seats seats;
    ARRAY(own_command) kept; /* the latest, oldest first */
    uint32_t unsent;         /* of those */
    uint32_t next_number[RTK_MAX_SEATS];
} own_commands;

/* In each of these, `heard` counts the commands that the host has given a frame. */

/* How many have no frame yet. */
uint32_t rtk_own_commands_waiting(const own_commands *own, const match_tally *heard);

/* Sends as many as the host has room for. */
void rtk_own_commands_send(own_commands *own, const match_tally *heard, peer_link *link);

/* Marks those that the host lacks as unsent. */
void rtk_own_commands_take_welcome(own_commands *own, const match_tally *heard,
                                   const welcome *answer);

/* False if memory runs out. */
bool rtk_own_commands_add(own_commands *own, const rtk_allocator *allocator, rtk_seat seat,
                          const void *bytes, size_t size);

#endif
