/* The seats of a match: who holds each, and the inputs that it has played. */
#ifndef RETICK_NET_HOST_SEAT_TABLE_H
#define RETICK_NET_HOST_SEAT_TABLE_H

#include <retick/client.h>

#include "net/session/slots.h"

typedef struct host_seat {
    rtk_peer holder;        /* 0 for none */
    uint64_t held_until_us; /* for the ticket, while there is no holder */
    rtk_ticket ticket;
    uint64_t heard;                /* the frame after the newest input, in time or not */
    uint8_t latest[SLOT_CAPACITY]; /* what a missing input is predicted from */
} host_seat;

typedef struct seat_table {
    input_log inputs;  /* one stream for each open seat */
    rtk_seats playing; /* frames wait for their inputs */
    host_seat places[RTK_MAX_SEATS];
} seat_table;

/* Those that nobody holds, and that wait for no ticket. */
rtk_seats rtk_seats_free(const seat_table *table, uint64_t now_us);

/* Those that the ticket is good for, and who holds them now, if anyone. */
rtk_seats rtk_seats_of_ticket(const seat_table *table, const rtk_ticket *ticket, uint64_t now_us,
                              rtk_peer *holder);

bool rtk_ticket_is_blank(const rtk_ticket *ticket);

void rtk_seats_occupy(seat_table *table, rtk_seats seats, rtk_peer holder,
                      const rtk_ticket *ticket);

/* Their ticket stays good until that time. */
void rtk_seats_vacate(seat_table *table, rtk_seats seats, uint64_t held_until_us);

/* Has the first frame wait for these seats. */
void rtk_seats_start(seat_table *table, rtk_seats seats);

/* False for a repeat, or for an input that has overtaken the one before it. */
bool rtk_seats_take_input(seat_table *table, uint32_t seat, uint64_t frame, const uint8_t *slot);

/* The playing seats that have no input for the frame. */
rtk_seats rtk_seats_missing(const seat_table *table, uint64_t frame);

/* Gives every seat an input for the frame: a prediction where it is missing. */
void rtk_seats_fill(seat_table *table, const rtk_game *game, uint64_t frame);

#endif
