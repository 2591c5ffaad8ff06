/* What gives the journal its structure: where frames begin, and which changes each pass made. */
#ifndef RETICK_ENGINE_HISTORY_H
#define RETICK_ENGINE_HISTORY_H

#include "engine/state/store.h"

typedef struct frame_mark {
    uint64_t frame;
    journal_position position;
} frame_mark;

typedef struct pass_span {
    journal_position begin;
    journal_position end;
    void *events; /* a block of pass_event, or null */
    bool last;    /* of its frame, which clears the forces */
} pass_span;

/* The old timeline's version of a record that may differ from the present one. Borrowed. */
typedef struct shadow_column {
    ARRAY(const void *) versions;
    bitset differs;
} shadow_column;

/* What a rewind undid. The passes that follow walk along it, and take what still holds. */
typedef struct old_timeline {
    ARRAY(change) changes;
    ARRAY(pass_span) passes; /* with positions in `changes` */
    uint32_t next_change;
    uint32_t next_pass;
    journal_position fork;               /* where the journal left it */
    journal_position compared;           /* the shadows allow for the journal up to here */
    shadow_column shadows[RECORD_KINDS]; /* only of the kinds that a pass reads */
} old_timeline;

typedef struct history {
    ARRAY(frame_mark) marks;
    ARRAY(pass_span) passes;
    size_t event_bytes;
    old_timeline old;
    bool reuse;
    bool visiting;
    journal_position visited;
} history;

/* Whether an island's step can read records of that kind. */
static inline bool is_physics_kind(uint32_t kind) {
    return kind <= RECORD_JOINT || kind == RECORD_MANIFOLDS || kind == RECORD_JOINT_RESULT ||
           kind == RECORD_IGNORED || kind == RECORD_FORCES;
}

/* Closes a pass. There must be room in `passes`. */
void rtk_history_add_pass(history *past, store *records, pass_span span);

/* The index of the first pass after a mark's position, or their count if there is none. */
uint32_t rtk_history_first_pass_from(const history *past, journal_position position);

/* Undoes the journal from `position` on, for good. */
void rtk_history_cancel(history *past, store *records, journal_position position);

/* Undoes the journal from `position` on, and makes that the old timeline if memory allows. */
void rtk_history_set_aside(history *past, store *records, journal_position position);

/* Frees all that no mark needs. */
void rtk_history_trim(history *past, store *records);

void rtk_history_drop_old(history *past, store *records);
void rtk_history_release(history *past, const rtk_allocator *allocator);

#endif
