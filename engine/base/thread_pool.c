/* Task i is offered to helper i, whose cache already holds its data. The caller runs task 0, and
 * then any that no helper has taken, so it never waits for a thread to wake. */
#include <retick/threads.h>

#include "engine/base/memory.h"
#include "engine/base/thread_platform.h"

enum {
    IDLE,
    ASLEEP,
    OFFERED,
    TAKEN,
    STOPPED
};

/* A step offers tasks microseconds apart, far sooner than a sleeping thread could wake. */
enum {
    SPINS_BEFORE_YIELD = 2000,
    YIELDS_BEFORE_SLEEP = 2000,
};

typedef struct helper {
    shared_word state;
    uint32_t index;
    void (*task)(void *context, uint32_t index);
    void *context;
    os_thread thread;
    uint8_t apart[CACHE_LINE];
} helper;

struct rtk_thread_pool {
    rtk_allocator allocator;
    uint32_t threads;
    helper helpers[]; /* the first stands for the caller */
};

static void run_if_offered(helper *h) {
    if (shared_get(&h->state) == OFFERED && shared_replace(&h->state, OFFERED, TAKEN)) {
        h->task(h->context, h->index);
        shared_swap(&h->state, IDLE);
    }
}

/* Gives up after a while. */
static bool leaves_state(helper *h, int32_t state) {
    for (int tries = 0; tries < SPINS_BEFORE_YIELD + YIELDS_BEFORE_SLEEP; tries++) {
        if (shared_get(&h->state) != state) {
            return true;
        }
        if (tries >= SPINS_BEFORE_YIELD) {
            thread_yield();
        }
    }
    return false;
}

THREAD_MAIN(help, argument) {
    helper *h = argument;
    while (shared_get(&h->state) != STOPPED) {
        run_if_offered(h);
        leaves_state(h, TAKEN);
        if (!leaves_state(h, IDLE) && shared_replace(&h->state, IDLE, ASLEEP)) {
            thread_sleep(&h->thread);
        }
    }
    return THREAD_RESULT;
}

static void tell(helper *h, int32_t state) {
    if (shared_swap(&h->state, state) == ASLEEP) {
        thread_wake(&h->thread);
    }
}

static void run_tasks(void *user, void (*task)(void *context, uint32_t index), void *context,
                      uint32_t count) {
    rtk_thread_pool *pool = user;
    for (uint32_t i = 1; i < count; i++) {
        pool->helpers[i].task = task;
        pool->helpers[i].context = context;
        tell(&pool->helpers[i], OFFERED);
    }
    task(context, 0);
    for (uint32_t i = 1; i < count; i++) {
        run_if_offered(&pool->helpers[i]);
    }
    for (uint32_t i = 1; i < count; i++) {
        while (!leaves_state(&pool->helpers[i], TAKEN)) {
            thread_yield();
        }
    }
}

rtk_status rtk_thread_pool_create(uint32_t threads, const rtk_allocator *allocator,
                                  rtk_thread_pool **pool) {
    if (threads < 1 || threads > RTK_MAX_THREADS || !accept_allocator(&allocator) || pool == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_thread_pool *made = rtk_allocate(allocator, 1, sizeof *made + threads * sizeof(helper));
    if (made == NULL) {
        return RTK_NO_MEMORY;
    }
    made->allocator = *allocator;
    for (made->threads = 1; made->threads < threads; made->threads++) {
        helper *h = &made->helpers[made->threads];
        h->index = made->threads;
        if (!thread_start(&h->thread, help, h)) {
            rtk_thread_pool_destroy(made);
            return RTK_UNSUPPORTED;
        }
    }
    *pool = made;
    return RTK_OK;
}

void rtk_thread_pool_destroy(rtk_thread_pool *pool) {
    if (pool == NULL) {
        return;
    }
    for (uint32_t i = 1; i < pool->threads; i++) {
        tell(&pool->helpers[i], STOPPED);
        thread_join(&pool->helpers[i].thread);
    }
    rtk_allocator hooks = pool->allocator;
    rtk_release(&hooks, pool);
}

rtk_tasks rtk_thread_pool_get_tasks(rtk_thread_pool *pool) {
    return (rtk_tasks){run_tasks, pool, pool->threads};
}
