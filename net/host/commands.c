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

static void announce(const waiting_command *entry, uint64_t frame, const roster *all) {
    packet message;
    rtk_begin_message(MESSAGE_COMMAND, &message);
    put_value(&message.bits, frame);
    put_value(&message.bits, (uint32_t)(entry->command.seat + 1));
    put_rest(&message.bits, entry->command.bytes, entry->command.size);
    peer *client = NULL;
    for (uint32_t at = 0; next_member(all, &at, &client);) {
        rtk_link_send_message(&client->link, &message);
        client->broadcast.scheduled++;
        client->waiting_commands -= client->id == entry->from;
    }
}

void rtk_commands_assign(command_queue *queue, rtk_timeline *timeline, uint64_t frame,
                         const roster *all) {
    uint32_t assigned = 0;
    for (; assigned < queue->waiting.count; assigned++) {
        const waiting_command *entry = &queue->waiting.items[assigned];
        if (rtk_timeline_add_command(timeline, frame, entry->command.seat, entry->command.bytes,
                                     entry->command.size) != RTK_OK) {
            break;
        }
        announce(entry, frame, all);
        queue->from_host -= entry->from == 0;
    }
    if (assigned > 0) {
        array_remove_first(&queue->waiting, assigned);
    }
}
