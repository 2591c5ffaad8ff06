#include "rollback/borrow.h"

#include <string.h>

#include "rollback/timeline.h"

static bool has_commands(const rtk_timeline *timeline, uint64_t frame) {
    uint32_t count = 0;
    (void)rtk_input_log_commands(&timeline->inputs, frame, &count);
    return count > 0;
}

bool rtk_timeline_borrow_frame(rtk_timeline *timeline, rtk_timeline *lender) {
    uint64_t frame = timeline->frames.present;
    rtk_world_borrow_frame(timeline->def.world, lender->def.world);
    if (lender->frames.settled <= frame || has_commands(timeline, frame) ||
        has_commands(lender, frame)) {
        return false;
    }
    const frame_inputs *own = rtk_input_log_at(&timeline->inputs, frame);
    const frame_inputs *lent = rtk_input_log_at(&lender->inputs, frame);
    size_t size = timeline->def.game.seats * timeline->inputs.input_size;
    return own->taken == lent->taken &&
           (size == 0 || memcmp(own->structs, lent->structs, size) == 0);
}
