/* A small game for tests: each seat that joins gets a ball on a floor, and can move it,
 * send it home, or have it leave a crate. */
#ifndef RETICK_TESTS_RINK_H
#define RETICK_TESTS_RINK_H

#include <retick/fixed.h>
#include <retick/rollback.h>
#include <retick/snapshot.h>

#include "tests/support/suite.h"

enum {
    RINK_SEATS = 3,
    RINK_SPACING = 4 * RTK_ONE, /* along x, between the seats' homes */
    RINK_HONK = 7,              /* the kind of its game event */
    RINK_TALLY_SIZE = 2048,
};

/* Both structs have padding. */
typedef struct rink_input {
    int8_t speed;  /* along x, in m/s; set on every frame unless it is 0 */
    int32_t shift; /* fix16_t; moves the ball along z with no teleport */
    bool honk;     /* this and the rest are one-shot */
    bool go_home;
    uint8_t crate; /* the tag of a crate to create */
    uint32_t undescribed;
} rink_input;

typedef struct rink_state {
    uint8_t honks;
    rtk_id balls[RINK_SEATS];
    uint16_t leaves;
    rtk_id crate;
    uint32_t commands; /* a digest of them, in order */
    uint8_t tally[RINK_TALLY_SIZE];
    uint32_t undescribed;
} rink_state;

/* Counts, and fails once at a chosen call. */
typedef struct counting_memory {
    uint64_t calls;
    uint64_t fail_at; /* from 1; 0 for never */
    int64_t live;
} counting_memory;

typedef struct rink {
    counting_memory memory;
    rink_state state;
    rtk_world *world;
    rtk_timeline *timeline;
} rink;

rtk_allocator counting_allocator(counting_memory *memory);
rtk_game rink_game(void);
rtk_timeline_def rink_defaults(void);

typedef struct blob {
    uint8_t *bytes; /* to be freed */
    size_t size;
} blob;

#define assert_refused(call, status) ck_assert_int_eq((call), (status))

/* Unlike assert_ok(), it costs nothing when it passes. */
void must(rtk_status status);

/* Makes the world, makes the timeline, or does both. A null `def` means rink_defaults(). */
void rink_build(rink *game);
void rink_start(rink *game, const rtk_timeline_def *def);
void rink_open(rink *game, const rtk_timeline_def *def);

/* Also checks that nothing leaked. */
void rink_close(rink *game);

/* A cube of 1 m. */
rtk_id rink_add(rtk_world *world, rtk_body_type type, rtk_vec3 position, bool sensor);

/* An input that changes often and uses every field. */
rink_input rink_script(uint64_t frame, rtk_seat seat);

void rink_set(rink *game, uint64_t frame, rtk_seat seat, rink_input input);
void rink_set_script(rink *game, uint64_t frame);
void rink_advance(rink *game, uint32_t frames);
void rink_settle(rink *game);
void rink_confirm_all(rink *game);

/* Runs and confirms frames with the script's inputs. */
void rink_play(rink *game, uint32_t frames);

/* The same with inputs that come `lag` frames late, and then with those still missing. */
void rink_play_late(rink *game, uint32_t frames, uint32_t lag);
void rink_catch_up(rink *game);

/* Where rink_play() leads. */
uint64_t rink_script_hash(uint32_t frames);

rtk_timeline_frames rink_frames(const rink *game);
uint64_t rink_hash(rink *game);

/* A checkpoint of the confirmed frame. */
blob rink_save(rink *game);

/* Destroys a recorder, and gives what it wrote to memory. */
blob finish_recording(rtk_recorder *recorder);

#endif
