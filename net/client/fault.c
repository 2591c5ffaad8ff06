#include "net/client/fault.h"

#include <retick/fixed.h>

void rtk_fault_apply(const injected_fault *fault, rtk_world *world, uint64_t frame) {
    rtk_body_state state;
    if (fault->body != 0 && fault->frame == frame &&
        rtk_body_get_state(world, fault->body, &state) == RTK_OK) {
        state.center.x += rtk_fine_from_fix16(fault->shift.x);
        state.center.y += rtk_fine_from_fix16(fault->shift.y);
        state.center.z += rtk_fine_from_fix16(fault->shift.z);
        (void)rtk_body_set_state(world, fault->body, &state);
    }
}
