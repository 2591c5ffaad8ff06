/* A game's rules, as Retick runs them: offline, under the sync test, as host, as client and in a
 * replay.
 *
 * A frame is the game's `tick`, the physics step, then `after_step`. Frame f takes the state at f
 * to the state at f + 1. It may run many times, so the two callbacks must depend only on their
 * arguments, and change nothing but the world and the state. */
#ifndef RETICK_GAME_H
#define RETICK_GAME_H

#include <retick/fields.h>
#include <retick/world.h>

#define RTK_MAX_INPUT_SIZE 1024  /* of the input struct, in bytes */
#define RTK_MAX_COMMAND_SIZE 256 /* in bytes */
#define RTK_MAX_COMMANDS 256     /* in one frame */

/* A set of seats: bit s is seat s. */
typedef uint64_t rtk_seats;

/* The set of one seat, from 0 to RTK_MAX_SEATS - 1. */
#define RTK_SEAT_BIT(seat) ((rtk_seats)1 << (seat))

/* What a frame gives the game. It lasts until the callback returns. It does not say whether an
 * input is predicted, or whether the frame has run before: machines differ in that, so a tick that
 * knew could desync. */
typedef struct rtk_frame rtk_frame;

typedef void rtk_tick(rtk_world *world, void *state, rtk_frame *frame, void *user);

typedef struct rtk_game {
    uint64_t id;          /* any number that tells this game and its version from others */
    rtk_tick *tick;       /* may be null */
    rtk_tick *after_step; /* may be null; reads rtk_world_events() */

    /* Turns a copy of a seat's previous input into the guess at its next, for instance by releasing
     * a one-shot button. Null repeats the input. */
    void (*predict)(void *input, rtk_seat seat, void *user);

    const rtk_fields *state; /* null if the world is all the state there is */
    const rtk_fields *input; /* of one seat; may be null */
    uint32_t seats;          /* 0 to RTK_MAX_SEATS */
    void *user;              /* for what never changes, such as a level */
    uint64_t reserved[4];
} rtk_game;

/* Something that happens once, such as the pick of a character. */
typedef struct rtk_command {
    rtk_seat seat; /* RTK_NO_SEAT if it is from the host */
    uint32_t size;
    uint8_t bytes[RTK_MAX_COMMAND_SIZE];
    uint64_t reserved[2];
} rtk_command;

/* Something for the presentation, such as a sound. `kind` and `key` say which event it is when a
 * correction moves or changes it; the rest is free. */
typedef struct rtk_game_event {
    uint64_t key;
    rtk_id body;
    int64_t value;
    rtk_vec3 point;
    uint32_t kind;
    uint64_t reserved[2];
} rtk_game_event;

/* A game of no seats and no rules. */
RTK_API rtk_game rtk_game_defaults(void);

/* RTK_BAD_FIELDS for a faulty table, and RTK_BAD_ARGUMENT for anything else out of range. */
RTK_API rtk_status rtk_game_check(const rtk_game *game, rtk_error *error);

/* The frame's number in the match. Unlike rtk_world_frame(), it runs on across a new world. */
RTK_API uint64_t rtk_frame_number(const rtk_frame *frame);

/* A seat's input struct, or null if nobody is in the seat. */
RTK_API const void *rtk_frame_input(const rtk_frame *frame, rtk_seat seat);

/* The seats that have an input. */
RTK_API rtk_seats rtk_frame_seats(const rtk_frame *frame);

/* Whether the seat was empty in the frame before and is taken now, and the reverse. */
RTK_API bool rtk_frame_joined(const rtk_frame *frame, rtk_seat seat);
RTK_API bool rtk_frame_left(const rtk_frame *frame, rtk_seat seat);

/* The frame's commands, in the order in which they were added. */
RTK_API const rtk_command *rtk_frame_commands(const rtk_frame *frame, uint32_t *count);

/* Hands an event to the ledger (retick/ledger.h), if there is one. If memory runs out, the frame is
 * undone when the callback returns. */
RTK_API void rtk_frame_emit(rtk_frame *frame, rtk_game_event event);

/* For rules that cannot go on, as after an exception. The frame is undone whole, and the call that
 * ran it gives RTK_NO_MEMORY, as if that had run out. */
RTK_API void rtk_frame_abandon(rtk_frame *frame);

#endif
