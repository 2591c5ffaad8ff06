/* The history of a game's state, kept as the pages that each frame changed. */
#ifndef RETICK_ROLLBACK_PAGES_H
#define RETICK_ROLLBACK_PAGES_H

#include "engine/base/memory.h"

enum {
    STATE_PAGE_SIZE = 256
};

typedef struct saved_page {
    uint64_t frame; /* that changed it */
    size_t offset;
    uint8_t bytes[STATE_PAGE_SIZE]; /* from before that */
} saved_page;

typedef struct page_history {
    uint8_t *state; /* the game's */
    uint8_t *saved; /* a copy, as of the last save */
    size_t size;
    ARRAY(saved_page) log; /* by frame */
    uint32_t forgotten;    /* at the start of the log */
} page_history;

/* False if memory runs out. */
bool rtk_pages_init(page_history *pages, const rtk_allocator *allocator, void *state, size_t size);
void rtk_pages_release(page_history *pages, const rtk_allocator *allocator);

/* Forgets everything, and starts from the state as it is. */
void rtk_pages_restart(page_history *pages);

/* Logs what `frame` changed. False if memory runs out. */
bool rtk_pages_save(page_history *pages, const rtk_allocator *allocator, uint64_t frame);

/* Undoes the changes since the last save. */
void rtk_pages_revert(page_history *pages);

/* Undoes the saved frames from `frame` on, for good. */
void rtk_pages_rewind(page_history *pages, uint64_t frame);

/* Undoes them for a while. Nothing else may be called between the two. */
void rtk_pages_show_past(page_history *pages, uint64_t frame);
void rtk_pages_show_present(page_history *pages, uint64_t frame);

/* Drops what the frames before `frame` changed. */
void rtk_pages_forget(page_history *pages, uint64_t frame);

static inline size_t pages_bytes(const page_history *pages) {
    return (pages->log.count - pages->forgotten) * sizeof(saved_page);
}

#endif
