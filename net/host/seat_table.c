#include "net/host/seat_table.h"

#include "net/session/ticket.h"
#include "rollback/seats.h"

/* Holding */

rtk_seats rtk_seats_held(const seat_table *table, uint64_t now_us) {
    rtk_seats seats = 0;
    for (uint32_t seat = 0; seat < table->inputs.seats; seat++) {
        const host_seat *place = &table->places[seat];
        if (now_us < place->held_until_us && !ticket_is_blank(&place->seal)) {
            seats |= seat_bit(seat);
        }
    }
    return seats;
}

rtk_seats rtk_seats_free(const seat_table *table, uint64_t now_us) {
    return all_seats(table->inputs.seats) & ~table->taken & ~rtk_seats_held(table, now_us);
}

rtk_seats rtk_seats_of_seal(const seat_table *table, const rtk_ticket *seal, uint64_t now_us) {
    rtk_seats seats = 0;
    for (uint32_t seat = 0; seat < table->inputs.seats; seat++) {
        seats |= rtk_tickets_match(&table->places[seat].seal, seal) ? seat_bit(seat) : 0;
    }
    return ticket_is_blank(seal) ? 0 : seats & ~rtk_seats_free(table, now_us);
}

rtk_peer rtk_seats_holder(const seat_table *table, rtk_seats seats) {
    for (uint32_t seat = 0; seat < table->inputs.seats; seat++) {
        if (has_seat(seats, seat)) {
            return table->places[seat].holder;
        }
    }
    return 0;
}

void rtk_seats_occupy(seat_table *table, rtk_seats seats, rtk_peer holder, const rtk_ticket *seal) {
    for (uint32_t seat = 0; seat < table->inputs.seats; seat++) {
        if (has_seat(seats, seat)) {
            table->places[seat] = (host_seat){.holder = holder, .seal = *seal};
        }
    }
    table->taken |= seats;
}

void rtk_seats_vacate(seat_table *table, rtk_seats seats, uint64_t held_until_us) {
    for (uint32_t seat = 0; seat < table->inputs.seats; seat++) {
        if (has_seat(seats & table->playing, seat)) {
            /* The tick sees the seat empty for a frame, however soon it is taken again. */
            rtk_log_append(&table->inputs, seat, NULL);
        }
        if (has_seat(seats, seat)) {
            host_seat *place = &table->places[seat];
            *place = (host_seat){
                .held_until_us = held_until_us, .holder = place->holder, .seal = place->seal};
        }
    }
    table->taken &= ~seats;
    table->playing &= ~seats;
}

/* Playing */

void rtk_seats_start(seat_table *table, rtk_seats seats) {
    table->playing = seats;
    for (uint32_t seat = 0; seat < table->inputs.seats; seat++) {
        uint8_t *latest = table->places[seat].latest;
        memcpy(latest, log_last(&table->inputs, seat), table->inputs.slot_size);
        latest[0] = 1; /* present; with every field zero, if it was absent */
    }
}

bool rtk_seats_take_input(seat_table *table, uint32_t seat, uint64_t frame, const uint8_t *slot) {
    host_seat *place = &table->places[seat];
    if (frame < place->heard || frame > table->inputs.end[seat]) {
        return false;
    }
    /* Even a late input is the best guess at the next, and shows that the player is there. */
    place->heard = frame + 1;
    table->playing |= seat_bit(seat);
    memcpy(place->latest, slot, table->inputs.slot_size);
    if (frame == table->inputs.end[seat]) {
        rtk_log_append(&table->inputs, seat, slot);
    }
    return true;
}

rtk_seats rtk_seats_missing(const seat_table *table, uint64_t frame) {
    rtk_seats missing = 0;
    for (uint32_t seat = 0; seat < table->inputs.seats; seat++) {
        missing |= table->inputs.end[seat] == frame ? seat_bit(seat) : 0;
    }
    return missing & table->playing;
}

void rtk_seats_fill(seat_table *table, const rtk_game *game, uint64_t frame) {
    for (uint32_t seat = 0; seat < table->inputs.seats; seat++) {
        if (table->inputs.end[seat] != frame) {
            continue;
        }
        uint8_t *guess = has_seat(table->playing, seat) ? table->places[seat].latest : NULL;
        if (guess != NULL) {
            predict_slot(&table->inputs, game, seat, guess);
        }
        rtk_log_append(&table->inputs, seat, guess);
    }
}
