/* Commands that wait for the host to give them a frame, and those that a joiner may still need. */
#ifndef RETICK_NET_HOST_COMMANDS_H
#define RETICK_NET_HOST_COMMANDS_H

#include "net/host/roster.h"

typedef struct waiting_command {
    rtk_peer from; /* 0 for the host */
    rtk_command command;
} waiting_command;

typedef struct assigned_command {
    uint64_t frame;
    rtk_command command;
} assigned_command;

typedef struct command_queue {
    ARRAY(waiting_command) waiting;
    uint32_t from_host;               /* of those that wait */
    ARRAY(assigned_command) assigned; /* in the order of their frames */
} command_queue;

rtk_status rtk_commands_add(command_queue *queue, const rtk_allocator *allocator, rtk_peer from,
                            rtk_seat seat, const void *bytes, size_t size);

/* Puts them in the frame, and tells every client. Those that it has no room for wait on. */
void rtk_commands_assign(command_queue *queue, rtk_timeline *timeline, uint64_t frame,
                         const roster *all);

/* Sends a joiner those from the frame of its checkpoint on. */
void rtk_commands_resend(const command_queue *queue, uint64_t frame, peer *client);

/* Drops those before the frame. */
void rtk_commands_forget(command_queue *queue, uint64_t frame);

#endif
