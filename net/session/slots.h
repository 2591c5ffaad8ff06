/* Between a game's input struct and the slot in which it travels. */
#ifndef RETICK_NET_SLOTS_H
#define RETICK_NET_SLOTS_H

#include <stddef.h>
#include <string.h>

#include "net/session/terms.h"
#include "net/wire/input_log.h"

/* Room for any game's input. */
typedef union input_struct {
    uint8_t bytes[RTK_MAX_INPUT_SIZE];
    uint64_t integer_alignment;
    void *pointer_alignment;
} input_struct;

_Static_assert(SLOT_CAPACITY == SLOT_HEADER + RTK_MAX_NET_INPUT_SIZE, "a slot holds any input");

static inline void slot_from_input(const rtk_game *game, const void *input, uint8_t *slot) {
    slot[0] = 1;
    rtk_fields_encode(game->input, input, slot + SLOT_HEADER);
}

/* False if the seat is absent, or the bytes are not an input's. */
static inline bool input_from_slot(const input_log *log, const rtk_game *game, const uint8_t *slot,
                                   input_struct *input) {
    memset(input, 0, struct_size(game->input));
    return slot[0] != 0 && rtk_fields_decode(game->input, slot + SLOT_HEADER,
                                             log->slot_size - SLOT_HEADER, input) == RTK_OK;
}

static inline void predict_slot(const input_log *log, const rtk_game *game, uint32_t seat,
                                uint8_t *slot) {
    input_struct input;
    if (game->predict != NULL && input_from_slot(log, game, slot, &input)) {
        game->predict(&input, (rtk_seat)seat, game->user);
        slot_from_input(game, &input, slot);
    }
}

static inline rtk_status feed_slot(rtk_timeline *timeline, const input_log *log,
                                   const rtk_game *game, uint64_t frame, uint32_t seat,
                                   const uint8_t *slot) {
    input_struct input;
    bool present = input_from_slot(log, game, slot, &input);
    return rtk_timeline_set_input(timeline, frame, (rtk_seat)seat, present ? &input : NULL);
}

#endif
