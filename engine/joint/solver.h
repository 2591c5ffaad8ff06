/* The joints' part of a pass. Joints are solved one by one, in id order, before the contacts. */
#ifndef RETICK_ENGINE_JOINT_SOLVER_H
#define RETICK_ENGINE_JOINT_SOLVER_H

#include "engine/solve/body.h"

/* One joint's working data, rtk_joint_rows_size() bytes, aligned to 8. */
typedef struct joint_rows joint_rows;

typedef struct joint_end {
    solver_body *solver; /* GROUND_BODY for a static end; only a dynamic one may be written */
    const body_record *body;
    const motion_record *motion; /* at the start of the pass */
} joint_end;

size_t rtk_joint_rows_size(void);

/* `joint` is the record's next version, which starts as a copy, and takes the new impulses. */
void rtk_joint_prepare(joint_rows *rows, joint_link *joint, const joint_end *a, const joint_end *b,
                       const settings_record *settings);

/* In each substep: warm start; solve with bias; the bodies' `travel` advances; solve without. */
void rtk_joint_warm_start(joint_rows *rows);
void rtk_joint_solve(joint_rows *rows, bool biased);

/* Stores the impulses. False if the joint broke. */
bool rtk_joint_finish(joint_rows *rows);

#endif
