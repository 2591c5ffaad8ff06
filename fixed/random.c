/* The generator is SplitMix64, by Steele, Lea and Flood. Ranges follow Lemire's method. */
#include <retick/random.h>

#include <retick/scalar.h>
#include <retick/vector.h>

#include "fixed/scramble.h"

rtk_random rtk_random_stream(uint64_t seed, uint64_t purpose) {
    uint64_t key = scramble(seed + GOLDEN_GAMMA);
    return (rtk_random){scramble(key + scramble(purpose + GOLDEN_GAMMA) * GOLDEN_GAMMA)};
}

uint32_t rtk_random_next(rtk_random *random) {
    random->state += GOLDEN_GAMMA;
    return (uint32_t)(scramble(random->state) >> 32);
}

uint32_t rtk_random_below(rtk_random *random, uint32_t bound) {
    uint64_t scaled = (uint64_t)rtk_random_next(random) * bound;
    if ((uint32_t)scaled < bound) {
        uint32_t surplus = (0U - bound) % bound; /* the 2^32 mod bound draws that would bias it */
        while ((uint32_t)scaled < surplus) {
            scaled = (uint64_t)rtk_random_next(random) * bound;
        }
    }
    return (uint32_t)(scaled >> 32);
}

int32_t rtk_random_between(rtk_random *random, int32_t low, int32_t high) {
    int64_t count = high < low ? 1 : (int64_t)high - low + 1;
    uint32_t offset =
        count > UINT32_MAX ? rtk_random_next(random) : rtk_random_below(random, (uint32_t)count);
    return (int32_t)((int64_t)low + offset);
}

rtk_vec3 rtk_random_direction(rtk_random *random) {
    const fix16_t radius = RTK_INT(1024); /* large, so that the grid of points does not show */
    for (;;) {
        rtk_vec3 point;
        point.x = rtk_random_between(random, -radius, radius);
        point.y = rtk_random_between(random, -radius, radius);
        point.z = rtk_random_between(random, -radius, radius);
        rtk_wide length = rtk_vec3_length(point);
        if (length > 0 && length <= radius) {
            return rtk_vec3_normalize(point);
        }
    }
}
