/* Seedable random streams. They are for games, not for secrets. */
#ifndef RETICK_RANDOM_H
#define RETICK_RANDOM_H

#include <retick/api.h>
#include <retick/types.h>

/* Plain data: copy it to save it, and keep it in the game's state so that it rolls back. */
typedef struct rtk_random {
    uint64_t state;
} rtk_random;

/* The stream for one purpose under one seed. Streams that differ in either are independent. */
RTK_API rtk_random rtk_random_stream(uint64_t seed, uint64_t purpose);

/* 32 random bits. */
RTK_API uint32_t rtk_random_next(rtk_random *random);

/* A value from 0 to bound - 1, each equally likely, or 0 if the bound is 0. */
RTK_API uint32_t rtk_random_below(rtk_random *random, uint32_t bound);

/* An integer or a fix16_t from low to high inclusive, each equally likely, or low if high is
 * below it. */
RTK_API int32_t rtk_random_between(rtk_random *random, int32_t low, int32_t high);

/* A unit vector, each direction equally likely. */
RTK_API rtk_vec3 rtk_random_direction(rtk_random *random);

#endif
