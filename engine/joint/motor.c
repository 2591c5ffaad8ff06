#include "engine/joint/motor.h"

#include "engine/joint/record.h"
#include "engine/world/world.h"

enum {
    STALLED_SHARE = 8 /* of its speed, a motor that is held back keeps less than one part in this */
};

static bool runs(const axis_record *axis, fix16_t speed) {
    int64_t ahead = axis->motor_speed < 0 ? -(int64_t)speed : speed;
    return axis->motor_force > 0 && axis->motor_speed != 0 &&
           ahead * STALLED_SHARE >= abs64(axis->motor_speed);
}

bool rtk_joint_motor_runs(const rtk_world *world, rtk_id id) {
    const joint_record *joint = store_find(&world->records, RECORD_JOINT, id);
    for (uint32_t i = 0; i < joint->axis_count; i++) {
        fix16_t speed = 0;
        rtk_joint_measure_axis(world, id, (rtk_axis)i, NULL, &speed);
        if (runs(&joint->axes[i], speed)) {
            return true;
        }
    }
    axis_record own = position_axis(joint);
    rtk_joint_state state;
    return own.motor_speed != 0 && rtk_joint_get_state(world, id, &state) == RTK_OK &&
           runs(&own, state.speed);
}
