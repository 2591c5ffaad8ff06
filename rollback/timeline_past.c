/* Looking at a timeline's past without changing it. */
#include <retick/history.h>
#include <retick/snapshot.h>

#include "rollback/timeline.h"

static rtk_status show_past(rtk_timeline *timeline, uint64_t frame) {
    if (frame < timeline->frames.oldest || frame > timeline->reached) {
        return RTK_OUTSIDE_HISTORY;
    }
    if (frame == timeline->reached) {
        return RTK_OK;
    }
    rtk_status status = rtk_world_visit(timeline->def.world, world_frame(timeline, frame));
    if (status == RTK_OK) {
        rtk_pages_show_past(&timeline->pages, frame);
    }
    return status;
}

rtk_status rtk_timeline_visit(rtk_timeline *timeline, uint64_t frame) {
    if (timeline->running || (timeline->visits > 0 && timeline->visited != frame)) {
        return RTK_BAD_STATE;
    }
    rtk_status status = timeline->visits == 0 ? show_past(timeline, frame) : RTK_OK;
    if (status == RTK_OK) {
        timeline->visited = frame;
        timeline->visits++;
    }
    return status;
}

void rtk_timeline_end_visit(rtk_timeline *timeline) {
    if (timeline->visits == 0) {
        return;
    }
    timeline->visits--;
    if (timeline->visits == 0 && timeline->visited != timeline->reached) {
        rtk_pages_show_present(&timeline->pages, timeline->visited);
        rtk_world_end_visit(timeline->def.world);
    }
}

uint64_t rtk_timeline_state_hash(const rtk_timeline *timeline) {
    const rtk_fields *fields = timeline->def.game.state;
    return fields != NULL ? rtk_fields_hash(fields, timeline->def.state) : 0;
}

rtk_status rtk_timeline_hash(rtk_timeline *timeline, uint64_t frame, uint64_t *hash) {
    rtk_status status = hash != NULL ? rtk_timeline_visit(timeline, frame) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        *hash = rtk_world_hash(timeline->def.world) + rtk_timeline_state_hash(timeline);
        rtk_timeline_end_visit(timeline);
    }
    return status;
}

rtk_status rtk_timeline_get_pose(rtk_timeline *timeline, uint64_t frame, rtk_id id,
                                 rtk_pose *pose) {
    rtk_status status = rtk_timeline_visit(timeline, frame);
    if (status == RTK_OK) {
        status = rtk_body_get_pose(timeline->def.world, id, pose);
        rtk_timeline_end_visit(timeline);
    }
    return status;
}

rtk_status rtk_timeline_cast_ray(rtk_timeline *timeline, uint64_t frame, rtk_ray ray,
                                 const rtk_filter *filter, rtk_cast_hit *hit) {
    rtk_status status = rtk_timeline_visit(timeline, frame);
    if (status == RTK_OK) {
        status = rtk_world_cast_ray(timeline->def.world, ray, filter, hit);
        rtk_timeline_end_visit(timeline);
    }
    return status;
}
