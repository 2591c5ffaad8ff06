/* A world: its settings, its step, its ids and its random streams.
 *
 * Calls that take a const world may run on several threads at once. Any other call needs the world
 * to itself. Different worlds share nothing. A call that would change a world during
 * rtk_world_visit() gives RTK_BAD_STATE. */
#ifndef RETICK_WORLD_H
#define RETICK_WORLD_H

#include <stdbool.h>
#include <stdint.h>

#include <retick/allocator.h>
#include <retick/status.h>
#include <retick/types.h>

/* Rises whenever the same inputs give other bits. */
#define RTK_SIMULATION_REVISION 2

#define RTK_MAX_SEATS 64
#define RTK_MAX_BODIES 1000000
#define RTK_MAX_JOINTS 1000000
#define RTK_MAX_SHAPES 256     /* on one body */
#define RTK_WORLD_EXTENT 32000 /* metres from the origin, on each axis */
#define RTK_MAX_SPEED 240      /* metres per second, on each axis */

typedef struct rtk_world rtk_world;

/* Names a body or a joint, and may be stored and sent. Zero is none. The top 16 bits are the
 * creator (0 for the match, 1 + a seat) and the rest is that creator's counter, so one seat's
 * creations never renumber another's. Creators above RTK_MAX_SEATS are free for a game's own
 * ids. */
typedef uint64_t rtk_id;
#define RTK_ID_COUNTER_BITS 48

/* A player's place in a match: 0 to RTK_MAX_SEATS - 1, or RTK_NO_SEAT for the match itself. */
typedef int32_t rtk_seat;
#define RTK_NO_SEAT (-1)

/* The instruction set of the solver. It never changes a result. */
typedef enum rtk_simd {
    RTK_SIMD_AUTO, /* the best that the processor has */
    RTK_SIMD_SCALAR,
    RTK_SIMD_SSE41,
    RTK_SIMD_AVX2,
    RTK_SIMD_NEON,
    RTK_SIMD_WASM,
    RTK_SIMD_AVX512
} rtk_simd;

/* Lends threads to the step. `run` calls `task(context, index)` once for each index below `count`,
 * in any order and on any threads, and returns when all are done. No task waits for another, and
 * `count` is at most `threads`. All zero means no threads. It never changes a result. Tasks may
 * call the allocator, which must then be thread-safe. */
typedef struct rtk_tasks {
    void (*run)(void *user, void (*task)(void *context, uint32_t index), void *context,
                uint32_t count);
    void *user;
    uint32_t threads; /* at most RTK_MAX_THREADS */
} rtk_tasks;
#define RTK_MAX_THREADS 64

/* The settings that are state: saved, hashed and rolled back. */
typedef struct rtk_world_settings {
    uint64_t seed;       /* of the random streams */
    rtk_vec3 gravity;    /* m/s^2, at most 1,000 on each axis (0, -10, 0) */
    uint32_t hz;         /* steps per second, 10 to 240 (60) */
    uint32_t max_bodies; /* creation is refused beyond this (RTK_MAX_BODIES) */
    fix16_t sleep_speed; /* m/s, to 240; an island slower for half a second sleeps (0.05) */
    fix16_t hit_speed;   /* m/s, to 240; the least approach speed of a hit event (1) */
    bool sleep;          /* islands may sleep (true) */
    bool continuous;     /* fast bodies do not tunnel (true) */
    uint64_t reserved[4];
} rtk_world_settings;

typedef struct rtk_world_def {
    rtk_world_settings settings;
    rtk_allocator allocator; /* (malloc) */
    rtk_tasks tasks;         /* (no threads) */
    rtk_simd simd;           /* (RTK_SIMD_AUTO) */
    uint64_t reserved[4];
} rtk_world_def;

/* What the last step did. Not state: it differs between a step and its resimulation. */
typedef struct rtk_step_stats {
    uint32_t simulated_bodies;
    uint32_t reused_bodies;     /* taken from the timeline that a rewind left */
    uint32_t contacts;          /* of the simulated bodies */
    uint32_t recycled_contacts; /* those of them that were kept without a new collision test */
    uint32_t islands;           /* that were simulated */
    uint32_t reserved[7];
} rtk_step_stats;

/* RTK_SIMULATION_REVISION of the library that is running. */
RTK_API uint32_t rtk_simulation_revision(void);

/* The defaults given above. */
RTK_API rtk_world_def rtk_world_defaults(void);

/* Makes an empty world at frame 0. A null `def` means the defaults. Fails as
 * rtk_world_set_settings() and rtk_math_check() do, and with RTK_UNSUPPORTED if `def->simd` is not
 * available. */
RTK_API rtk_status rtk_world_create(const rtk_world_def *def, rtk_world **world);

/* Destroy its timeline or host first. Null is allowed. */
RTK_API void rtk_world_destroy(rtk_world *world);

/* Advances one frame of 1/hz seconds, and clears the forces. After RTK_NO_MEMORY the state is as it
 * was before the call, and there are no events. */
RTK_API rtk_status rtk_world_step(rtk_world *world);

/* The number of steps taken. */
RTK_API uint64_t rtk_world_frame(const rtk_world *world);

/* The settings as they are now. */
RTK_API rtk_world_settings rtk_world_get_settings(const rtk_world *world);

/* A change wakes every dynamic body. A new seed moves only the random streams that are not yet in
 * use. Fails with RTK_BAD_TICK_RATE, RTK_BAD_GRAVITY or RTK_BAD_SPEED. */
RTK_API rtk_status rtk_world_set_settings(rtk_world *world, const rtk_world_settings *settings);

/* The allocator of the world's definition. */
RTK_API rtk_allocator rtk_world_get_allocator(const rtk_world *world);

/* What the last step did; all zero before the first. */
RTK_API rtk_step_stats rtk_world_get_stats(const rtk_world *world);

/* The instruction set in use; never RTK_SIMD_AUTO. */
RTK_API rtk_simd rtk_world_simd(const rtk_world *world);

/* Whether this build can use the instruction set on this processor. */
RTK_API bool rtk_simd_available(rtk_simd simd);

/* "auto", "scalar", "sse4.1", "avx2", "avx512", "neon" or "wasm"; otherwise "unknown". */
RTK_API const char *rtk_simd_name(rtk_simd simd);

/* The id that the seat's next body or joint will get; 0 for a seat that cannot exist. */
RTK_API rtk_id rtk_world_next_id(const rtk_world *world, rtk_seat seat);

/* Sets the counter of the creator in `id`, so that `id` comes next. Ids in use are skipped. The
 * creator must be the match or a seat, and the counter not 0. */
RTK_API rtk_status rtk_world_set_next_id(rtk_world *world, rtk_id id);

/* Draws a number below `bound`, or any 32 bits if `bound` is 0, from the stream for `purpose`. Each
 * purpose has a stream of its own, which starts from the seed and is part of the state. */
RTK_API rtk_status rtk_world_random(rtk_world *world, uint64_t purpose, uint32_t bound,
                                    uint32_t *value);

#endif
