#include "rollback/timeline.h"

void rtk_timeline_attach(rtk_timeline *timeline, observer *follower) {
    follower->next = timeline->observers;
    timeline->observers = follower;
}

void rtk_timeline_detach(rtk_timeline *timeline, observer *follower) {
    for (observer **link = &timeline->observers; *link != NULL; link = &(*link)->next) {
        if (*link == follower) {
            *link = follower->next;
            return;
        }
    }
}

void rtk_timeline_notify(rtk_timeline *timeline, timeline_event event) {
    for (observer *follower = timeline->observers; follower != NULL; follower = follower->next) {
        if (follower->notify != NULL) {
            follower->notify(follower, event);
        }
    }
}

const rtk_game_event *rtk_timeline_emitted(const rtk_timeline *timeline, uint32_t *count) {
    *count = timeline->emitted.count;
    return timeline->emitted.items;
}

void rtk_timeline_defer_to_host(rtk_timeline *timeline) {
    timeline->host_confirms_events = true;
}

bool rtk_timeline_confirm_event(rtk_timeline *timeline, const rtk_notice *event) {
    rtk_timeline_close_events(timeline, source_of(event), event->frame);
    bool taken = true;
    for (observer *follower = timeline->observers; follower != NULL; follower = follower->next) {
        if (follower->take_confirmed_event != NULL) {
            taken = follower->take_confirmed_event(follower, event) && taken;
        }
    }
    return taken;
}

void rtk_timeline_close_events(rtk_timeline *timeline, event_source source, uint64_t frame) {
    timeline->events_closed[source] = later(timeline->events_closed[source], frame);
}
