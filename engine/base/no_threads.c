/* The thread pool of a platform that has no threads: it can only be the caller. */
#include <retick/threads.h>

#include <stddef.h>

rtk_status rtk_thread_pool_create(uint32_t threads, const rtk_allocator *allocator,
                                  rtk_thread_pool **pool) {
    (void)allocator;
    if (threads < 1 || threads > RTK_MAX_THREADS || pool == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (threads > 1) {
        return RTK_UNSUPPORTED;
    }
    *pool = NULL;
    return RTK_OK;
}

void rtk_thread_pool_destroy(rtk_thread_pool *pool) {
    (void)pool;
}

rtk_tasks rtk_thread_pool_get_tasks(rtk_thread_pool *pool) {
    (void)pool;
    return (rtk_tasks){NULL, NULL, 0};
}
