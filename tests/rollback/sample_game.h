/* The game of the files in samples/. It moves a static cube, so that they do not depend on the
 * solver. Changing it breaks them. */
#ifndef RETICK_TESTS_SAMPLE_GAME_H
#define RETICK_TESTS_SAMPLE_GAME_H

#include <retick/fixed.h>
#include <retick/rollback.h>

enum {
    SAMPLE_CUBE = 1,
    SAMPLE_SEATS = 2,
};

typedef struct sample_input {
    bool pressed;
    uint16_t amount;
} sample_input;

typedef struct sample_state {
    uint8_t commands;
    uint32_t total;
} sample_state;

static inline void sample_tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    sample_state *game = state;
    for (rtk_seat seat = 0; seat < SAMPLE_SEATS; seat++) {
        const sample_input *input = rtk_frame_input(frame, seat);
        game->total += input != NULL && input->pressed ? input->amount : 0U;
    }
    uint32_t count = 0;
    (void)rtk_frame_commands(frame, &count);
    game->commands = (uint8_t)(game->commands + count);
    rtk_pose pose = rtk_pose_identity();
    pose.position.x = (fix16_t)(game->total % RTK_ONE);
    (void)rtk_body_teleport(world, SAMPLE_CUBE, pose);
}

static inline rtk_game sample_game(void) {
    static const rtk_field input_members[] = {
        RTK_FIELD(sample_input, pressed, RTK_FIELD_BOOL),
        RTK_FIELD(sample_input, amount, RTK_FIELD_U16),
    };
    static const rtk_field state_members[] = {
        RTK_FIELD(sample_state, commands, RTK_FIELD_U8),
        RTK_FIELD(sample_state, total, RTK_FIELD_U32),
    };
    static const rtk_fields input = RTK_FIELDS(sample_input, input_members);
    static const rtk_fields state = RTK_FIELDS(sample_state, state_members);
    return (rtk_game){
        .id = 7, .tick = sample_tick, .state = &state, .input = &input, .seats = SAMPLE_SEATS};
}

#endif
