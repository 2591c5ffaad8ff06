/* Debug drawing of wheels. */
#include <retick/fixed.h>

#include "engine/systems/vehicle.h"

enum {
    RIM_SEGMENTS = 16,
    GRIPPING_COLOR = 0xFFFFFF,
    SKIDDING_COLOR = 0xFF60C0,
    HANGING_COLOR = 0x808080,
    VISIBLE_SKID = RTK_INT(3), /* m/s */
};

static rtk_vec3 on_rim(rtk_pose wheel, fix16_t radius, int segment) {
    rtk_quat turn =
        rtk_quat_from_axis_angle((rtk_vec3){RTK_ONE, 0, 0}, 2 * RTK_PI * segment / RIM_SEGMENTS);
    return rtk_pose_to_world(wheel, rtk_quat_rotate(turn, (rtk_vec3){0, radius, 0}));
}

/* Its rim, one spoke and its suspension. */
static void draw_wheel(const rtk_drawer *drawer, rtk_pose body, const wheel_record *wheel,
                       const rtk_wheel_state *state) {
    uint32_t color = state->skid > VISIBLE_SKID ? SKIDDING_COLOR : GRIPPING_COLOR;
    color = state->ground.body != 0 ? color : HANGING_COLOR;
    rtk_pose pose = rtk_pose_mul(body, state->pose);
    drawer->line(drawer->user, rtk_pose_to_world(body, wheel->mount), pose.position, color);
    rtk_vec3 from = pose.position;
    for (int i = 0; i <= RIM_SEGMENTS; i++) {
        rtk_vec3 to = on_rim(pose, wheel->radius, i);
        drawer->line(drawer->user, from, to, color);
        from = to;
    }
}

void rtk_draw_wheels(const rtk_world *world, const rtk_drawer *drawer) {
    if ((drawer->flags & RTK_DRAW_SHAPES) == 0 || drawer->line == NULL) {
        return;
    }
    FOR_EACH_SLOT (slot, &world->records.columns[RECORD_VEHICLE].live) {
        const vehicle_record *vehicle = store_at(&world->records, RECORD_VEHICLE, slot);
        const body_entry *entry = body_at(world, slot);
        rtk_pose body = rtk_pose_identity();
        rtk_body_get_pose(world, entry->id, &body);
        for (uint32_t i = 0; entry->enabled && i < vehicle->wheel_count; i++) {
            rtk_wheel_state state;
            if (rtk_vehicle_get_wheel_state(world, entry->id, i, &state) == RTK_OK) {
                draw_wheel(drawer, body, &vehicle->wheels[i], &state);
            }
        }
    }
}
