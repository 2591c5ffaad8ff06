#ifndef RETICK_ENGINE_JOINT_MOTOR_H
#define RETICK_ENGINE_JOINT_MOTOR_H

#include <retick/joint.h>

/* Whether a motor of the joint is moving it, however slowly. One that has stalled is not. */
bool rtk_joint_motor_runs(const rtk_world *world, rtk_id id);

#endif
