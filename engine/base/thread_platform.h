/* The little that the thread pool needs from the operating system. All atomics are sequentially
 * consistent. */
#ifndef RETICK_ENGINE_BASE_THREAD_PLATFORM_H
#define RETICK_ENGINE_BASE_THREAD_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef volatile LONG shared_word;

typedef struct os_thread {
    HANDLE handle;
    HANDLE alarm;
} os_thread;

#define THREAD_MAIN(name, argument) static DWORD WINAPI name(void *argument)
#define THREAD_RESULT 0

static inline int32_t shared_get(shared_word *word) {
    return (int32_t)InterlockedCompareExchange(word, 0, 0);
}

static inline int32_t shared_swap(shared_word *word, int32_t value) {
    return (int32_t)InterlockedExchange(word, value);
}

static inline bool shared_replace(shared_word *word, int32_t expected, int32_t value) {
    return InterlockedCompareExchange(word, value, expected) == expected;
}

static inline bool thread_start(os_thread *thread, LPTHREAD_START_ROUTINE entry, void *argument) {
    thread->alarm = CreateEventW(NULL, FALSE, FALSE, NULL);
    thread->handle = thread->alarm != NULL ? CreateThread(NULL, 0, entry, argument, 0, NULL) : NULL;
    if (thread->handle == NULL && thread->alarm != NULL) {
        CloseHandle(thread->alarm);
    }
    return thread->handle != NULL;
}

static inline void thread_join(os_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    CloseHandle(thread->alarm);
}

static inline void thread_sleep(os_thread *thread) {
    WaitForSingleObject(thread->alarm, INFINITE);
}

static inline void thread_wake(os_thread *thread) {
    SetEvent(thread->alarm);
}

static inline void thread_yield(void) {
    SwitchToThread();
}

#else
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

typedef _Atomic int32_t shared_word;

typedef struct os_thread {
    pthread_t handle;
    pthread_mutex_t lock;
    pthread_cond_t alarm;
    bool rung;
} os_thread;

#define THREAD_MAIN(name, argument) static void *name(void *(argument))
#define THREAD_RESULT NULL

static inline int32_t shared_get(shared_word *word) {
    return atomic_load(word);
}

static inline int32_t shared_swap(shared_word *word, int32_t value) {
    return atomic_exchange(word, value);
}

static inline bool shared_replace(shared_word *word, int32_t expected, int32_t value) {
    return atomic_compare_exchange_strong(word, &expected, value);
}

static inline bool thread_start(os_thread *thread, void *(*entry)(void *), void *argument) {
    *thread = (os_thread){.lock = PTHREAD_MUTEX_INITIALIZER, .alarm = PTHREAD_COND_INITIALIZER};
    return pthread_create(&thread->handle, NULL, entry, argument) == 0;
}

static inline void thread_join(os_thread *thread) {
    pthread_join(thread->handle, NULL);
    pthread_cond_destroy(&thread->alarm);
    pthread_mutex_destroy(&thread->lock);
}

/* Returns once there has been a thread_wake() since the last return. */
static inline void thread_sleep(os_thread *thread) {
    pthread_mutex_lock(&thread->lock);
    while (!thread->rung) {
        pthread_cond_wait(&thread->alarm, &thread->lock);
    }
    thread->rung = false;
    pthread_mutex_unlock(&thread->lock);
}

static inline void thread_wake(os_thread *thread) {
    pthread_mutex_lock(&thread->lock);
    thread->rung = true;
    pthread_cond_signal(&thread->alarm);
    pthread_mutex_unlock(&thread->lock);
}

static inline void thread_yield(void) {
    sched_yield();
}
#endif

#endif
