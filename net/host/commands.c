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

static void send_entry(const chronicle_entry *entry, peer *client) {
    packet message;
    rtk_write_entry(entry, &message);
    rtk_link_send_message(&client->link, &message);
    client->broadcast.scheduled++;
}

static void announce(const chronicle_entry *entry, rtk_peer from, const roster *all) {
    peer *client = NULL;
    for (uint32_t at = 0; next_member(all, &at, &client);) {
        if (client->progress.started &&
            rtk_sender_shows_seat(client->sender, entry->command.seat)) {
            send_entry(entry, client);
        }
        client->waiting_commands -= client->id == from;
    }
}

void rtk_commands_assign(command_queue *queue, rtk_timeline *timeline, uint64_t frame,
                         chronicle *story, const roster *all) {
    uint32_t done = 0;
    for (; done < queue->waiting.count; done++) {
        const waiting_command *next = &queue->waiting.items[done];
        if (!rtk_chronicle_reserve(story, all->allocator) ||
            rtk_timeline_add_command(timeline, frame, next->command.seat, next->command.bytes,
                                     next->command.size) != RTK_OK) {
            break;
        }
        announce(rtk_chronicle_add_command(story, frame, &next->command), next->from, all);
        queue->from_host -= next->from == 0;
    }
    array_remove_first(&queue->waiting, done);
}

uint32_t rtk_commands_count(const command_queue *queue, rtk_peer from, uint32_t *counts) {
    uint32_t own = 0;
    for (uint32_t i = 0; i < queue->waiting.count; i++) {
        const waiting_command *next = &queue->waiting.items[i];
        if (next->command.seat != RTK_NO_SEAT) {
            counts[next->command.seat]++;
        }
        own += next->from == from;
    }
    return own;
}

void rtk_commands_retell(const chronicle *story, match_point from, peer *client) {
    for (uint32_t i = rtk_chronicle_place(story, from); i < story->entries.count; i++) {
        const chronicle_entry *entry = &story->entries.items[i];
        if (rtk_sender_shows_seat(client->sender, entry->command.seat)) {
            send_entry(entry, client);
        }
    }
}
