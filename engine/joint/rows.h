/* The rows that each kind of joint has. */
#ifndef RETICK_ENGINE_JOINT_ROWS_H
#define RETICK_ENGINE_JOINT_ROWS_H

#include "engine/joint/block.h"
#include "engine/joint/frame.h"

/* Replaces the block's rows with those of the joint at the two frames. Sets all of the caller's
 * part of each but the impulse. */
void rtk_joint_build_rows(joint_block *block, const joint_record *joint, const joint_frame *a,
                          const joint_frame *b);

#endif
