/* Work stealing. Each worker has a share of the items, which is the same from stage to stage, so
 * that their data stays in its cache. It takes them a run at a time, and then helps the others. */
#include "engine/step/workers.h"

#include <string.h>

#include "engine/base/atomic_count.h"

enum {
    RUN_LENGTH = 32,
    COMING_DISTANCE = 2,
    LATER_DISTANCE = 5,
    ITEMS_PER_WORKER = 128 /* fewer are not worth a thread */
};

typedef struct share {
    atomic_count runs_taken;
    bool failed; /* its worker did, in any share */
    uint8_t apart[CACHE_LINE];
} share;

typedef struct shared_job {
    worker_job *job;
    void *context;
    work_list list;
    uint32_t run_length;
    uint32_t workers;
    share *shares; /* by worker */
} shared_job;

static uint32_t item_at(const work_list *list, uint32_t position) {
    return list->items != NULL ? list->items[position] : position;
}

static ALWAYS_INLINE bool do_run(const shared_job *shared, uint32_t worker, uint32_t first,
                                 uint32_t end) {
    const work_list list = shared->list;
    work_item work = {.worker = worker};
    for (uint32_t i = first; i < end; i++) {
        work.item = item_at(&list, i);
        bool prefetches = list.prefetches && i + LATER_DISTANCE < list.count;
        work.coming = prefetches ? item_at(&list, i + COMING_DISTANCE) : NO_SLOT;
        work.later = prefetches ? item_at(&list, i + LATER_DISTANCE) : NO_SLOT;
        if (!shared->job(shared->context, &work)) {
            return false;
        }
    }
    return true;
}

static uint32_t start_of_share(const shared_job *shared, uint32_t owner) {
    return (uint32_t)((uint64_t)shared->list.count * owner / shared->workers);
}

static bool finish_share(const shared_job *shared, uint32_t worker, uint32_t owner) {
    uint32_t start = start_of_share(shared, owner);
    uint32_t end = start_of_share(shared, owner + 1);
    for (;;) {
        uint32_t run = (uint32_t)count_up(&shared->shares[owner].runs_taken) - 1;
        uint32_t first = start + run * shared->run_length;
        if (first >= end) {
            return true;
        }
        if (!do_run(shared, worker, first, (uint32_t)min64(first + shared->run_length, end))) {
            return false;
        }
    }
}

static void finish_shares(void *context, uint32_t worker) {
    const shared_job shared = *(const shared_job *)context;
    for (uint32_t i = 0; i < shared.workers; i++) {
        if (!finish_share(&shared, worker, (worker + i) % shared.workers)) {
            shared.shares[worker].failed = true;
            return;
        }
    }
}

static bool run_job(const rtk_tasks *tasks, shared_job shared, uint32_t items_per_worker) {
    shared.workers = (uint32_t)clamp64(shared.list.count / items_per_worker, 1, tasks->threads);
    if (shared.workers == 1) {
        return do_run(&shared, 0, 0, shared.list.count);
    }
    share shares[RTK_MAX_THREADS];
    shared.shares = memset(shares, 0, shared.workers * sizeof *shares);
    tasks->run(tasks->user, finish_shares, &shared, shared.workers);
    for (uint32_t i = 0; i < shared.workers; i++) {
        if (shares[i].failed) {
            return false;
        }
    }
    return true;
}

bool rtk_share_out(const rtk_world *world, worker_job *job, void *context, work_list list) {
    if (world->tasks.threads == 1) {
        return rtk_work_alone(0, job, context, list);
    }
    shared_job shared = {.job = job, .context = context, .list = list, .run_length = RUN_LENGTH};
    return run_job(&world->tasks, shared, ITEMS_PER_WORKER);
}

bool rtk_share_out_singly(const rtk_world *world, worker_job *job, void *context, uint32_t count) {
    shared_job shared = {.job = job, .context = context, .list = {.count = count}, .run_length = 1};
    return run_job(&world->tasks, shared, 1);
}

bool rtk_work_alone(uint32_t worker, worker_job *job, void *context, work_list list) {
    shared_job shared = {.job = job, .context = context, .list = list};
    return do_run(&shared, worker, 0, list.count);
}
