/* Sets of seats. A seat is an int64_t here, so that an rtk_seat and an unsigned index both fit. */
#ifndef RETICK_ROLLBACK_SEATS_H
#define RETICK_ROLLBACK_SEATS_H

#include <retick/game.h>

static inline rtk_seats seat_bit(int64_t seat) {
    return RTK_SEAT_BIT(seat);
}

static inline bool has_seat(rtk_seats seats, int64_t seat) {
    return seat >= 0 && seat < RTK_MAX_SEATS && (seats & seat_bit(seat)) != 0;
}

/* Seats 0 to count - 1. */
static inline rtk_seats all_seats(uint32_t count) {
    return count >= RTK_MAX_SEATS ? UINT64_MAX : seat_bit(count) - 1;
}

static inline uint32_t count_seats(rtk_seats seats) {
    uint32_t count = 0;
    for (; seats != 0; seats &= seats - 1) {
        count++;
    }
    return count;
}

#endif
