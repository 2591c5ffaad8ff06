#include "rollback/pages.h"

#include <string.h>

/* The last page may be short. */
static size_t page_size(const page_history *pages, size_t offset) {
    size_t left = pages->size - offset;
    return left < STATE_PAGE_SIZE ? left : STATE_PAGE_SIZE;
}

/* Where the changes of `frame` and later ones begin in the log. */
static uint32_t first_since(const page_history *pages, uint64_t frame) {
    uint32_t first = pages->log.count;
    while (first > pages->forgotten && pages->log.items[first - 1].frame >= frame) {
        first--;
    }
    return first;
}

static void swap_with_state(page_history *pages, saved_page *page) {
    uint8_t shown[STATE_PAGE_SIZE];
    size_t size = page_size(pages, page->offset);
    memcpy(shown, pages->state + page->offset, size);
    memcpy(pages->state + page->offset, page->bytes, size);
    memcpy(page->bytes, shown, size);
}

bool rtk_pages_init(page_history *pages, const rtk_allocator *allocator, void *state, size_t size) {
    *pages = (page_history){.state = state, .size = size};
    if (size == 0) {
        return true;
    }
    pages->saved = rtk_allocate(allocator, size, 1);
    if (pages->saved == NULL) {
        return false;
    }
    rtk_pages_restart(pages);
    return true;
}

void rtk_pages_release(page_history *pages, const rtk_allocator *allocator) {
    rtk_release(allocator, pages->saved);
    rtk_release(allocator, pages->log.items);
}

void rtk_pages_restart(page_history *pages) {
    pages->log.count = 0;
    pages->forgotten = 0;
    if (pages->size > 0) {
        memcpy(pages->saved, pages->state, pages->size);
    }
}

bool rtk_pages_save(page_history *pages, const rtk_allocator *allocator, uint64_t frame) {
    for (size_t offset = 0; offset < pages->size; offset += STATE_PAGE_SIZE) {
        size_t size = page_size(pages, offset);
        if (memcmp(pages->state + offset, pages->saved + offset, size) == 0) {
            continue;
        }
        if (!array_reserve(allocator, &pages->log, (size_t)pages->log.count + 1)) {
            return false;
        }
        saved_page *page = &pages->log.items[pages->log.count++];
        page->frame = frame;
        page->offset = offset;
        memcpy(page->bytes, pages->saved + offset, size);
        memcpy(pages->saved + offset, pages->state + offset, size);
    }
    return true;
}

void rtk_pages_revert(page_history *pages) {
    if (pages->size > 0) {
        memcpy(pages->state, pages->saved, pages->size);
    }
}

void rtk_pages_rewind(page_history *pages, uint64_t frame) {
    uint32_t first = first_since(pages, frame);
    while (pages->log.count > first) {
        const saved_page *page = &pages->log.items[--pages->log.count];
        size_t size = page_size(pages, page->offset);
        memcpy(pages->state + page->offset, page->bytes, size);
        memcpy(pages->saved + page->offset, page->bytes, size);
    }
}

void rtk_pages_show_past(page_history *pages, uint64_t frame) {
    uint32_t first = first_since(pages, frame);
    for (uint32_t i = pages->log.count; i > first; i--) {
        swap_with_state(pages, &pages->log.items[i - 1]);
    }
}

void rtk_pages_show_present(page_history *pages, uint64_t frame) {
    for (uint32_t i = first_since(pages, frame); i < pages->log.count; i++) {
        swap_with_state(pages, &pages->log.items[i]);
    }
}

void rtk_pages_forget(page_history *pages, uint64_t frame) {
    while (pages->forgotten < pages->log.count &&
           pages->log.items[pages->forgotten].frame < frame) {
        pages->forgotten++;
    }
    /* Closing the gap only when it is half the log moves each page once, on average. */
    uint32_t kept = pages->log.count - pages->forgotten;
    if (pages->forgotten > kept) {
        memcpy(pages->log.items, pages->log.items + pages->forgotten, kept * sizeof(saved_page));
        pages->log.count = kept;
        pages->forgotten = 0;
    }
}
