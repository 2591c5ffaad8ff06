#include "engine/step/workers.h"

#include "engine/solve/solver.h"

enum {
    RUN_LENGTH = 64,       /* workers take turns at runs of this many items */
    ITEMS_PER_WORKER = 128 /* fewer are not worth a thread */
};

typedef struct shared_job {
    worker_job *job;
    void *context;
    work_list list;
    uint32_t workers;
    bool *failed; /* by worker */
} shared_job;

static uint32_t item_at(const work_list *list, uint32_t position) {
    return list->items != NULL ? list->items[position] : position;
}

static void do_share(void *context, uint32_t worker) {
    const shared_job shared = *(const shared_job *)context;
    const work_list *list = &shared.list;
    work_item work = {.worker = worker, .coming = NO_SLOT};
    shared.failed[worker] = false;
    for (uint32_t run = worker * RUN_LENGTH; run < list->count;
         run += shared.workers * RUN_LENGTH) {
        for (uint32_t i = run; i < run + RUN_LENGTH && i < list->count; i++) {
            work.item = item_at(list, i);
            work.coming = list->prefetches && i + 2 < list->count ? item_at(list, i + 2) : NO_SLOT;
            if (!shared.job(shared.context, &work)) {
                shared.failed[worker] = true;
                return;
            }
        }
    }
}

bool rtk_share_out(const rtk_world *world, worker_job *job, void *context, work_list list) {
    uint32_t workers = (uint32_t)clamp64(list.count / ITEMS_PER_WORKER, 1, world->tasks.threads);
    bool failed[RTK_MAX_THREADS];
    shared_job shared = {job, context, list, workers, failed};
    run_tasks(&world->tasks, do_share, &shared, workers);
    for (uint32_t i = 0; i < workers; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): each task has set its own */
        if (failed[i]) {
            return false;
        }
    }
    return true;
}
