/* Commands that wait for the host to give them a frame. */
#ifndef RETICK_NET_HOST_COMMANDS_H
#define RETICK_NET_HOST_COMMANDS_H

#include "net/host/roster.h"

typedef struct waiting_command {
    rtk_peer from; /* 0 for the host */
    rtk_command command;
} waiting_command;

typedef struct command_queue {
    ARRAY(waiting_command) waiting;
    uint32_t from_host; /* of those that wait */
} command_queue;

rtk_status rtk_commands_add(command_queue *queue, const rtk_allocator *allocator, rtk_peer from,
                            rtk_seat seat, const void *bytes, size_t size);

/* Puts them in the frame and the chronicle, and tells every client. Those that it has no room for
 * wait on. */
void rtk_commands_assign(command_queue *queue, rtk_timeline *timeline, uint64_t frame,
                         chronicle *story, const roster *all);

/* Adds those that wait to the count of each seat, and returns how many are that client's. */
uint32_t rtk_commands_count(const command_queue *queue, rtk_peer from, uint32_t *counts);

/* Sends a client the commands and the changes of level from that point on. */
void rtk_commands_retell(const chronicle *story, match_point from, peer *client);

#endif
