/* A game in which anything can happen: its inputs are calls of the engine. */
#ifndef RETICK_TESTS_CHAOS_H
#define RETICK_TESTS_CHAOS_H

#include <retick/fixed.h>
#include <retick/ragdoll.h>
#include <retick/rollback.h>

enum {
    CHAOS_SEATS = 2,
    CHAOS_BODIES = 48,
    CHAOS_JOINTS = 8,
};

/* An action and all its particulars follow from `dice`; 0 is none. */
typedef struct chaos_input {
    uint32_t dice;
} chaos_input;

typedef struct chaos_state {
    rtk_id bodies[CHAOS_BODIES];
    rtk_id joints[CHAOS_JOINTS];
    rtk_ragdoll ragdoll;
    uint64_t events;      /* a digest of every event so far */
    uint32_t event_kinds; /* a bit for each that has occurred */
    rtk_random weather;   /* draws the actions that no player causes */
    bool
        has_every_kind; /* of shape; else only spheres, capsules and boxes, which are far cheaper */
} chaos_state;

rtk_game chaos_game(void);

/* A few small heaps, far enough apart to be islands and near enough to meet. */
rtk_world *chaos_world(uint64_t seed, chaos_state *state);

#endif
