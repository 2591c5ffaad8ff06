/* The seats of a match: which are taken, and the inputs that each has played. */
#ifndef RETICK_NET_HOST_SEAT_TABLE_H
#define RETICK_NET_HOST_SEAT_TABLE_H

#include <retick/client.h>

#include "net/session/slots.h"

typedef struct host_seat {
    uint64_t held_until_us;        /* for the ticket, while nobody has the seat */
    rtk_peer holder;               /* who has it, or had it last */
    rtk_ticket seal;               /* of that client's ticket: see net/session/ticket.h */
    uint64_t heard;                /* the frame after the newest input, in time or not */
    uint8_t latest[SLOT_CAPACITY]; /* what a missing input is predicted from */
} host_seat;

typedef struct seat_table {
    input_log inputs;  /* one stream for each open seat */
    rtk_seats taken;   /* by a client that is connected */
    rtk_seats playing; /* frames wait for their inputs */
    host_seat places[RTK_MAX_SEATS];
} seat_table;

/* Those that wait for the ticket of a client that was lost. */
rtk_seats rtk_seats_held(const seat_table *table, uint64_t now_us);

/* Those that are neither taken nor held. */
rtk_seats rtk_seats_free(const seat_table *table, uint64_t now_us);

/* Those that the ticket with this seal is good for, whether taken or held. */
rtk_seats rtk_seats_of_seal(const seat_table *table, const rtk_ticket *seal, uint64_t now_us);

/* Of the lowest of those seats; 0 if there are none. */
rtk_peer rtk_seats_holder(const seat_table *table, rtk_seats seats);

void rtk_seats_occupy(seat_table *table, rtk_seats seats, rtk_peer holder, const rtk_ticket *seal);

/* Their ticket stays good until that time. */
void rtk_seats_vacate(seat_table *table, rtk_seats seats, uint64_t held_until_us);

/* Has the next frame wait for these seats. */
void rtk_seats_start(seat_table *table, rtk_seats seats);

/* False for a repeat, or for an input that has overtaken the one before it. */
bool rtk_seats_take_input(seat_table *table, uint32_t seat, uint64_t frame, const uint8_t *slot);

/* The playing seats that have no input for the frame. */
rtk_seats rtk_seats_missing(const seat_table *table, uint64_t frame);

/* Gives every seat an input for the frame: a prediction where it is missing. */
void rtk_seats_fill(seat_table *table, const rtk_game *game, uint64_t frame);

#endif
