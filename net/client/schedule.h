/* What the host has scheduled for coming frames: commands, repairs and changes of level. These come
 * reliably while inputs do not, so a frame is confirmed only when none for it can be missing. */
#ifndef RETICK_NET_CLIENT_SCHEDULE_H
#define RETICK_NET_CLIENT_SCHEDULE_H

#include "net/session/blob.h"
#include "net/wire/tick_packet.h"

typedef enum action_kind {
    ACTION_COMMAND,
    ACTION_CHANGE_LEVEL,
    ACTION_REPAIR,
    ACTION_AWAIT_CHECKPOINT, /* which is to follow, and clears the schedule */
} action_kind;

typedef struct scheduled_action {
    action_kind kind;
    uint64_t frame;
    rtk_seat seat;
    blob bytes;
} scheduled_action;

typedef struct schedule {
    const rtk_allocator *allocator;
    size_t byte_limit;

    ARRAY(scheduled_action) actions; /* in the order of their frames */
    size_t bytes;
    uint32_t received; /* scheduled messages */
    bool ack_wanted;   /* the host is waiting to hear that count */
    uint64_t complete; /* confirmed by the host, and every action before it is here */
} schedule;

void rtk_schedule_free(schedule *plan);

/* Takes over the action's bytes, even on failure: RTK_LIMIT_REACHED or RTK_NO_MEMORY. */
rtk_status rtk_schedule_add(schedule *plan, scheduled_action action);

/* Drops every action, for a checkpoint of that frame which is itself a scheduled message. */
void rtk_schedule_restart(schedule *plan, uint64_t frame);

/* Drops every action, for a new connection that goes on from that frame. */
void rtk_schedule_reset(schedule *plan, uint64_t frame);

bool rtk_schedule_has(const schedule *plan, action_kind kind);
void rtk_schedule_drop_first(schedule *plan, uint32_t count);
void rtk_schedule_take_tick(schedule *plan, const host_tick *tick, bool newest);

/* The latest frame that the schedule allows to be confirmed. */
uint64_t rtk_schedule_limit(const schedule *plan);

#endif
