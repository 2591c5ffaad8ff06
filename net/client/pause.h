/* Measures how long a change of host holds a client up: from the last news of the old host to the
 * first frame that the new one confirms. */
#ifndef RETICK_NET_CLIENT_PAUSE_H
#define RETICK_NET_CLIENT_PAUSE_H

#include <stdbool.h>

#include "rollback/frames.h"

/* All zero is one that has seen no frame. */
typedef struct pause_meter {
    bool playing;          /* frames are being confirmed */
    uint64_t confirmed_us; /* when the last was */
    uint64_t began_us;
    bool waiting;
    uint64_t fork_frame; /* for a frame after this one */
    uint32_t longest_us;
} pause_meter;

/* At the start of a search. */
static inline void pause_begin(pause_meter *pause, uint64_t heard_us) {
    if (!pause->waiting) {
        pause->began_us = pause->playing ? earlier(pause->confirmed_us, heard_us) : heard_us;
    }
}

static inline void pause_end(pause_meter *pause, uint64_t now_us) {
    uint64_t pause_us = earlier(now_us - earlier(pause->began_us, now_us), UINT32_MAX);
    pause->longest_us = (uint32_t)later(pause->longest_us, pause_us);
    pause->waiting = false;
}

static inline void pause_note_new_host(pause_meter *pause, uint64_t fork_frame, uint64_t now_us) {
    pause_end(pause, now_us);
    pause->waiting = pause->playing;
    pause->fork_frame = fork_frame;
}

static inline void pause_note_frame(pause_meter *pause, uint64_t confirmed, uint64_t now_us) {
    pause->playing = true;
    pause->confirmed_us = now_us;
    if (pause->waiting && confirmed > pause->fork_frame) {
        pause_end(pause, now_us);
    }
}

#endif
