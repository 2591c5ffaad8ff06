/* What the demo prints about a match, for a terminal or a script. */
#ifndef DEMO_PLAY_COMMENTARY_H
#define DEMO_PLAY_COMMENTARY_H

#include "demo/show/stage.h"

/* One line with the frame, the phase and each player's position, unless one was printed less than a
 * tenth of a second of the match ago. */
void print_status(const struct stage *stage, uint64_t *next_frame);

/* The last confirmed frame and its hash. */
void print_ending(rtk_timeline *timeline);

#endif
