/* Island reuse from one world to another, so that two worlds on one machine need not both simulate
 * the same frame. */
#ifndef RETICK_ENGINE_BORROW_H
#define RETICK_ENGINE_BORROW_H

#include "engine/state/history.h"

/* One frame that another world has run. */
typedef struct lent_frame {
    const store *records;
    const history *past;
    journal_position begin, end;
} lent_frame;

/* Makes a copy of that frame the old timeline, as if this world had run it and gone back. The two
 * must have been equal at its start. It does nothing if the frame changed the settings or a body's
 * definition, if what it changed was not equal after all, or if memory runs out. */
void rtk_history_borrow(history *past, store *records, const bitset *awake,
                        const lent_frame *frame);

#endif
