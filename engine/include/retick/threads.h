/* A small thread pool, for a game that has no job system of its own to lend to the step. */
#ifndef RETICK_THREADS_H
#define RETICK_THREADS_H

#include <retick/world.h>

typedef struct rtk_thread_pool rtk_thread_pool;

/* A pool of 1 to RTK_MAX_THREADS threads, counting the caller's. `allocator` may be null.
 * RTK_UNSUPPORTED if the platform cannot start that many. */
RTK_API rtk_status rtk_thread_pool_create(uint32_t threads, const rtk_allocator *allocator,
                                          rtk_thread_pool **pool);

/* Null is allowed. No world may use the pool afterwards. */
RTK_API void rtk_thread_pool_destroy(rtk_thread_pool *pool);

/* For rtk_world_def. Worlds may share a pool if they do not step at the same time. */
RTK_API rtk_tasks rtk_thread_pool_get_tasks(rtk_thread_pool *pool);

#endif
