#include "net/client/schedule.h"

enum {
    MAX_ACTIONS = 65536
};

void rtk_schedule_drop_first(schedule *plan, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        plan->bytes -= plan->actions.items[i].bytes.count;
        rtk_blob_free(&plan->actions.items[i].bytes, plan->allocator);
    }
    array_remove_first(&plan->actions, count);
}

bool rtk_schedule_has(const schedule *plan, action_kind kind) {
    for (uint32_t i = 0; i < plan->actions.count; i++) {
        if (plan->actions.items[i].kind == kind) {
            return true;
        }
    }
    return false;
}

void rtk_schedule_free(schedule *plan) {
    rtk_schedule_drop_first(plan, plan->actions.count);
    rtk_release(plan->allocator, plan->actions.items);
}

/* They come in the order of their frames, so each shows that no earlier one is missing. */
static void count_message(schedule *plan, uint64_t frame) {
    plan->received++;
    plan->complete = frame;
}

rtk_status rtk_schedule_add(schedule *plan, scheduled_action action) {
    bool full = plan->actions.count == MAX_ACTIONS || plan->bytes > plan->byte_limit;
    if (full || !array_push(plan->allocator, &plan->actions, action)) {
        rtk_blob_free(&action.bytes, plan->allocator);
        return full ? RTK_LIMIT_REACHED : RTK_NO_MEMORY;
    }
    plan->bytes += action.bytes.count;
    count_message(plan, action.frame);
    return RTK_OK;
}

void rtk_schedule_restart(schedule *plan, uint64_t frame) {
    rtk_schedule_drop_first(plan, plan->actions.count);
    count_message(plan, frame);
}

void rtk_schedule_reset(schedule *plan, uint64_t frame) {
    rtk_schedule_drop_first(plan, plan->actions.count);
    plan->received = 0;
    plan->ack_wanted = false;
    plan->complete = frame;
}

void rtk_schedule_take_tick(schedule *plan, const host_tick *tick, bool newest) {
    if (newest) {
        plan->ack_wanted = tick->has_scheduled;
    }
    if (!tick->has_scheduled || tick->scheduled <= plan->received) {
        plan->complete = later(plan->complete, tick->confirmed);
    }
}

uint64_t rtk_schedule_limit(const schedule *plan) {
    return plan->actions.count > 0 ? earlier(plan->complete, plan->actions.items[0].frame)
                                   : plan->complete;
}
