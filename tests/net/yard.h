/* A small game for the network tests: balls in a walled yard, and a tower to knock over. Its
 * structs mix widths and have padding on purpose. It does not need Check. */
#ifndef RETICK_TESTS_YARD_H
#define RETICK_TESTS_YARD_H

#include <retick/fixed.h>
#include <retick/net.h>

enum {
    YARD_SEATS = 8,
    YARD_CRATES = 4,
    YARD_FRAMES_BETWEEN_SHOTS = 50,
};

typedef struct yard_input {
    int8_t x;
    int32_t z;
    bool fire; /* for one frame: makes a shot */
    uint16_t noise;
} yard_input;

typedef struct yard_player {
    uint8_t joins;
    rtk_id ball;
    uint16_t shots;
    uint64_t joined_at, left_at;
    bool jammed; /* cannot fire; not shared in state mode */
    rtk_id shot;
} yard_player;

typedef struct yard_paint {
    uint16_t coat;
} yard_paint;

typedef struct yard_state {
    uint8_t level;
    uint64_t input_digest; /* of every input so far */
    uint16_t commands;
    uint64_t command_digest;
    yard_player players[YARD_SEATS];
    rtk_id crates[YARD_CRATES];
    yard_paint paint[YARD_CRATES];
} yard_state;

rtk_game yard_game(uint32_t seats);

/* Keeps the count of commands across levels. Shares the level and the balls, and paint by body. */
rtk_sharing yard_sharing(void);

/* Makes the world and fills in the state. A null allocator is the default. */
rtk_status yard_create(uint32_t seats, uint32_t hz, const rtk_allocator *allocator,
                       rtk_world **world, yard_state *state);

rtk_status yard_add_box(rtk_world *world, rtk_body_type type, rtk_vec3 half, rtk_vec3 at,
                        rtk_id *id);

/* Fits rtk_client_def.read_input. The stick changes three times a second. */
void yard_script(void *input, uint64_t frame, rtk_seat seat, void *user);
void yard_script_with_shots(void *input, uint64_t frame, rtk_seat seat, void *user);

#endif
