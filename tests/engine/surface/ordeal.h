/* What every level must stand: a rain of bodies, a long walk, and the sync test. */
#ifndef RETICK_TESTS_SURFACE_ORDEAL_H
#define RETICK_TESTS_SURFACE_ORDEAL_H

#include "soup.h"

typedef struct level {
    const char *name;
    rtk_world *world; /* whose shapes are all in layer 1 */
    point low;        /* its bounds */
    point high;
} level;

/* Drops bodies of every kind, a fifth of them at 100 m/s. No centre may cross a surface from its
 * front, and all that stay on the level must fall asleep. It removes them afterwards. */
void expect_rain_to_settle(const level *l, int count, uint64_t seed);

/* A character walks this way and that. It may not cross a surface, nor stop where the way is clear.
 */
void expect_a_free_walk(const level *l, int seconds, uint64_t seed);

/* A car drives this way and that. It may not cross a surface, nor stop short unless its chassis
 * hits something. If it crashes or leaves the level, another takes its place. */
void expect_a_free_drive(const level *l, int seconds, uint64_t seed);

/* With some bodies in flight and a character that is steered. */
void expect_sync_test_to_pass(const level *l, int frames);

#endif
