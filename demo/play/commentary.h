/* What the demo prints about a match, for a terminal or a script. */
#ifndef DEMO_PLAY_COMMENTARY_H
#define DEMO_PLAY_COMMENTARY_H

#include <retick/timeline.h>

/* One line with the frame, the phase and each ball's position, unless one was printed less than a
 * tenth of a second of the match ago. */
void print_status(const rtk_timeline *timeline, uint64_t *next_frame);

/* Who won the round that has just ended, and the score. */
void print_round(const rtk_timeline *timeline);

/* The last confirmed frame and its hash. */
void print_ending(rtk_timeline *timeline);

#endif
