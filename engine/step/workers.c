#include "engine/step/pass.h"

enum {
    RUN_LENGTH = 64,       /* workers take turns at runs of this many items */
    ITEMS_PER_WORKER = 128 /* fewer are not worth a thread */
};

typedef struct shared_job {
    pass *p;
    worker_job *job;
    const uint32_t *items;
    uint32_t count;
    uint32_t workers;
} shared_job;

static uint32_t item_at(const shared_job *shared, uint32_t position) {
    return shared->items != NULL ? shared->items[position] : position;
}

static void do_share(void *context, uint32_t index) {
    const shared_job *shared = context;
    worker *w = &shared->p->workers[index];
    for (uint32_t run = index * RUN_LENGTH; run < shared->count;
         run += shared->workers * RUN_LENGTH) {
        for (uint32_t i = run; i < run + RUN_LENGTH && i < shared->count; i++) {
            bool prefetches = shared->p->members.count > CACHED_BODIES && i + 2 < shared->count;
            w->coming = prefetches ? item_at(shared, i + 2) : NO_SLOT;
            if (!shared->job(w, item_at(shared, i))) {
                w->failed = true;
                return;
            }
        }
    }
}

bool rtk_share_out(pass *p, worker_job *job, const uint32_t *items, uint32_t count) {
    uint32_t workers = (uint32_t)clamp64(count / ITEMS_PER_WORKER, 1, p->worker_count);
    shared_job shared = {p, job, items, count, workers};
    run_tasks(&p->world->tasks, do_share, &shared, workers);
    bool succeeded = true;
    for (uint32_t i = 0; i < workers; i++) {
        succeeded = succeeded && !p->workers[i].failed;
        p->workers[i].failed = false;
    }
    return succeeded;
}
