/* A pass finds the contacts, solves them for a few substeps and moves the bodies. A step is one
 * pass, or at a low tick rate several. */
#ifndef RETICK_ENGINE_STEP_PASS_H
#define RETICK_ENGINE_STEP_PASS_H

#include "engine/step/commit.h"

/* False if memory runs out, and then the caller must undo the journal. */
bool rtk_run_pass(rtk_world *world, pass_number number);

#endif
