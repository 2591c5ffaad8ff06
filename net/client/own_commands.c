#include "net/client/own_commands.h"

#include <string.h>

#include "rollback/frames.h"

enum {
    /* Even confirmed ones are kept a while, since a deposed host's last frames come to nothing. */
    KEPT_COMMANDS = 4 * RTK_MAX_SENDS_PER_SECOND
};

uint32_t rtk_own_commands_waiting(const own_commands *own, const match_tally *heard) {
    uint64_t waiting = 0;
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (has_seat(own->seats, seat)) {
            waiting += later(own->next_number[seat], heard->commands[seat]) - heard->commands[seat];
        }
    }
    return (uint32_t)earlier(waiting, UINT32_MAX);
}

void rtk_own_commands_send(own_commands *own, const match_tally *heard, peer_link *link) {
    while (own->unsent > 0 &&
           rtk_own_commands_waiting(own, heard) < own->unsent + RTK_MAX_WAITING_COMMANDS) {
        const rtk_command *next = &own->kept.items[own->kept.count - own->unsent--].command;
        packet message;
        rtk_begin_message(MESSAGE_COMMAND_REQUEST, &message);
        put_value(&message.bits, (uint32_t)next->seat);
        put_rest(&message.bits, next->bytes, next->size);
        rtk_link_send_message(link, &message);
    }
}

bool rtk_own_commands_add(own_commands *own, const rtk_allocator *allocator, rtk_seat seat,
                          const void *bytes, size_t size) {
    own_command entry = {own->next_number[seat], {.seat = seat, .size = (uint32_t)size}};
    if (size > 0) {
        memcpy(entry.command.bytes, bytes, size);
    }
    array_remove_first(&own->kept,
                       own->kept.count >= KEPT_COMMANDS && own->unsent < own->kept.count);
    if (!array_push(allocator, &own->kept, entry)) {
        return false;
    }
    own->next_number[seat]++;
    own->unsent++;
    return true;
}

/* The seat that has the same place among `after` as this one had among `before`. */
static rtk_seat same_player(rtk_seat seat, rtk_seats before, rtk_seats after) {
    uint32_t place = count_seats(before & (seat_bit(seat) - 1));
    rtk_seat found = 0;
    while (found < RTK_MAX_SEATS - 1 &&
           count_seats(after & all_seats((uint32_t)found + 1)) <= place) {
        found++;
    }
    return found;
}

void rtk_own_commands_take_welcome(own_commands *own, const match_tally *heard,
                                   const welcome *answer) {
    bool moved = answer->seats != own->seats;
    const uint32_t *had = moved ? heard->commands : answer->commands;
    uint32_t done = 0;
    while (done < own->kept.count - own->unsent &&
           own->kept.items[done].number < had[own->kept.items[done].command.seat]) {
        done++;
    }
    memcpy(own->next_number, answer->commands, sizeof own->next_number);
    for (uint32_t i = done; i < own->kept.count; i++) {
        own_command *entry = &own->kept.items[i];
        entry->command.seat = same_player(entry->command.seat, own->seats, answer->seats);
        entry->number = own->next_number[entry->command.seat]++;
    }
    own->unsent = own->kept.count - done;
    own->seats = answer->seats;
    array_remove_first(&own->kept, moved ? done : 0);
}
