/* Sparing one timeline the physics that another on the same machine has already done. */
#ifndef RETICK_ROLLBACK_BORROW_H
#define RETICK_ROLLBACK_BORROW_H

#include <retick/timeline.h>

/* Lets the next frame of a timeline that does not predict reuse islands from the lender, whose
 * state at that frame must be the same. Give the frame its inputs first. Returns whether the two
 * are sure to be the same after it too. */
bool rtk_timeline_borrow_frame(rtk_timeline *timeline, rtk_timeline *lender);

#endif
