/* Shares a stage's items among the world's threads. */
#ifndef RETICK_ENGINE_STEP_WORKERS_H
#define RETICK_ENGINE_STEP_WORKERS_H

#include "engine/world/world.h"

enum {
    CACHED_BODIES = 512, /* so few need no prefetching */
    USUAL_CONTACTS = 3,  /* that a body owns. To prefetch for the true count would take a branch */
};

typedef struct work_item {
    uint32_t item;
    uint32_t worker; /* below the world's number of threads */

    /* Items to prefetch for, or NO_SLOT: for the later one, whatever leads to the rest. */
    uint32_t coming;
    uint32_t later;
} work_item;

/* Returns false if memory runs out. */
typedef bool worker_job(void *context, const work_item *work);

typedef struct work_list {
    const uint32_t *items; /* null for each number below `count` */
    uint32_t count;
    bool prefetches;
} work_list;

/* Runs the job on each item, in any order and on any thread. */
bool rtk_share_out(const rtk_world *world, worker_job *job, void *context, work_list list);

/* Likewise for the numbers below `count`, each of which is enough work for a thread. */
bool rtk_share_out_singly(const rtk_world *world, worker_job *job, void *context, uint32_t count);

/* For a job that is itself running as that worker, and so must not start tasks. */
bool rtk_work_alone(uint32_t worker, worker_job *job, void *context, work_list list);

/* Gives an ARRAY of working memory one zeroed item for each thread. False if memory runs out. */
#define reserve_workers(world, array)                                                              \
    (array_reserve(allocator_of(world), array, (world)->tasks.threads) &&                          \
     ((array)->count = (world)->tasks.threads) > 0)

/* In a large world the records are out of the cache by the time a pass comes back to them. */
static inline void prefetch_body(const body_entry *entry) {
    prefetch(entry->body, body_size(1) / CACHE_LINE + 1);
    prefetch(entry->motion, sizeof(motion_record) / CACHE_LINE + 1);
}

#endif
