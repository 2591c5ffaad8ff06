#include "net/host/commands.h"

#include <string.h>

rtk_status rtk_commands_add(command_queue *queue, const rtk_allocator *allocator, rtk_peer from,
                            rtk_seat seat, const void *bytes, size_t size) {
    waiting_command entry = {.from = from, .command = {.seat = seat, .size = (uint32_t)size}};
    if (size > 0) {
        memcpy(entry.command.bytes, bytes, size);
    }
    if (!array_push(allocator, &queue->waiting, entry)) {
        return RTK_NO_MEMORY;
    }
    queue->from_host += from == 0;
    return RTK_OK;
}

static void send_command(const assigned_command *entry, peer *client) {
    packet message;
    rtk_begin_message(MESSAGE_COMMAND, &message);
    put_value(&message.bits, entry->frame);
    put_value(&message.bits, (uint32_t)(entry->command.seat + 1));
    put_rest(&message.bits, entry->command.bytes, entry->command.size);
    rtk_link_send_message(&client->link, &message);
    client->broadcast.scheduled++;
}

static void announce(const assigned_command *entry, rtk_peer from, const roster *all) {
    peer *client = NULL;
    for (uint32_t at = 0; next_member(all, &at, &client);) {
        if (peer_has_started(client) &&
            rtk_sender_shows_seat(client->sender, entry->command.seat)) {
            send_command(entry, client);
        }
        client->waiting_commands -= client->id == from;
    }
}

void rtk_commands_assign(command_queue *queue, rtk_timeline *timeline, uint64_t frame,
                         const roster *all) {
    uint32_t done = 0;
    for (; done < queue->waiting.count; done++) {
        const waiting_command *next = &queue->waiting.items[done];
        assigned_command entry = {frame, next->command};
        if (!array_reserve(all->allocator, &queue->assigned, (size_t)queue->assigned.count + 1) ||
            rtk_timeline_add_command(timeline, frame, entry.command.seat, entry.command.bytes,
                                     entry.command.size) != RTK_OK) {
            break;
        }
        array_append(&queue->assigned, entry);
        announce(&entry, next->from, all);
        queue->from_host -= next->from == 0;
    }
    array_remove_first(&queue->waiting, done);
}

static uint32_t count_before(const command_queue *queue, uint64_t frame) {
    uint32_t count = 0;
    while (count < queue->assigned.count && queue->assigned.items[count].frame < frame) {
        count++;
    }
    return count;
}

void rtk_commands_resend(const command_queue *queue, uint64_t frame, peer *client) {
    for (uint32_t i = count_before(queue, frame); i < queue->assigned.count; i++) {
        send_command(&queue->assigned.items[i], client);
    }
}

void rtk_commands_forget(command_queue *queue, uint64_t frame) {
    array_remove_first(&queue->assigned, count_before(queue, frame));
}
