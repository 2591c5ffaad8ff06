#include <time.h>

#include <retick/threads.h>

#include "engine/base/thread_platform.h"
#include "tests/support/suite.h"

enum {
    THREADS = 3
};

/* Long enough for the helpers to stop spinning, as they do between two frames of a game. */
static void leave_idle(void) {
    clock_t until = clock() + CLOCKS_PER_SEC / 20;
    while (clock() < until) {
        thread_yield();
    }
}

/* The caller runs task 0, and so can take over no other: if a helper sleeps on, this hangs. */
static void wait_for_the_others(void *context, uint32_t index) {
    shared_word *runs = context;
    for (uint32_t other = 1; index == 0 && other < THREADS; other++) {
        while (shared_get(&runs[other]) == 0) {
            thread_yield();
        }
    }
    shared_swap(&runs[index], shared_get(&runs[index]) + 1);
}

START_TEST(idle_helpers_wake_for_work_and_for_the_end) {
    rtk_thread_pool *pool = NULL;
    assert_ok(rtk_thread_pool_create(THREADS, NULL, &pool));
    rtk_tasks tasks = rtk_thread_pool_get_tasks(pool);
    for (int frame = 0; frame < 3; frame++) {
        shared_word runs[THREADS] = {0};
        tasks.run(tasks.user, wait_for_the_others, (void *)runs, THREADS);
        for (uint32_t i = 0; i < THREADS; i++) {
            ck_assert_int_eq(shared_get(&runs[i]), 1);
        }
        leave_idle();
    }
    rtk_thread_pool_destroy(pool);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, idle_helpers_wake_for_work_and_for_the_end);
}
