/* A view keeps a track for each body, and looks at a body only when the world says that it changed:
 * after each new frame, and at the last two frames of a correction. */
#include <retick/history.h>
#include <retick/rotation.h>
#include <retick/scalar.h>

#include "engine/base/shortlist.h"
#include "engine/base/sort.h"
#include "engine/systems/vehicle.h"
#include "rollback/timeline.h"
#include "rollback/track.h"

enum {
    DEFAULT_SMOOTHING_US = 150000,
    DEFAULT_SNAP_DISTANCE = 4 * RTK_ONE,
    SNAP_ALWAYS = -1,
};

typedef ARRAY(rtk_id) id_array;

struct rtk_view {
    observer follower;
    rtk_timeline *timeline;
    view_clock clock;
    fix16_t snap_distance;

    ARRAY(track) tracks;
    id_map track_of;
    id_array dirty; /* bodies to look at */
    id_array noted; /* bodies with news */
    id_array scratch;
    ARRAY(rtk_view_change) changes;

    uint64_t collected; /* `dirty` allows for the changes up to this frame */
    bool correcting;    /* the present will be another version of what was seen */
    bool new_level;     /* ... with other bodies */
    bool jumped;        /* ... at another time */
    bool starved;       /* memory ran out, so changes were missed */
};

static const rtk_allocator *allocator_for(const rtk_view *view) {
    return &view->timeline->allocator;
}

static track *find_track(const rtk_view *view, rtk_id id) {
    uint32_t index = rtk_id_map_find(&view->track_of, id);
    return index != NO_SLOT ? &view->tracks.items[index] : NULL;
}

/* Every list has room for every track, so that nothing else can fail. */
static track *add_track(rtk_view *view, rtk_id id) {
    const rtk_allocator *allocator = allocator_for(view);
    size_t wanted = (size_t)view->tracks.count + 1;
    if (!array_reserve(allocator, &view->tracks, wanted) ||
        !array_reserve(allocator, &view->dirty, wanted) ||
        !array_reserve(allocator, &view->noted, wanted) ||
        !rtk_id_map_insert(&view->track_of, allocator, id, view->tracks.count)) {
        return NULL;
    }
    array_append(&view->tracks, ((track){.id = id}));
    return &view->tracks.items[view->tracks.count - 1];
}

static void remove_track(rtk_view *view, track *body) {
    const track *last = &view->tracks.items[--view->tracks.count];
    rtk_id_map_remove(&view->track_of, body->id);
    if (body != last) {
        *body = *last;
        /* The map has just shrunk, so it need not grow. */
        rtk_id_map_remove(&view->track_of, body->id);
        (void)rtk_id_map_insert(&view->track_of, allocator_for(view), body->id,
                                (uint32_t)(body - view->tracks.items));
    }
}

static void make_dirty(rtk_view *view, rtk_id id) {
    track *body = find_track(view, id);
    body = body != NULL ? body : add_track(view, id);
    if (body == NULL) {
        view->starved = true;
    } else if (!body->dirty) {
        body->dirty = true;
        body->before = body->latest;
        array_append(&view->dirty, id);
    }
}

static uint32_t flags_to_report(const track *body) {
    const body_snapshot *now = &body->latest;
    if (!now->exists) {
        return body->reported ? RTK_VIEW_VANISHED : 0;
    }
    if (!body->reported) {
        return now->enabled ? RTK_VIEW_APPEARED : RTK_VIEW_APPEARED | RTK_VIEW_DISABLED;
    }
    uint32_t flags = body->news;
    bool replaced = (flags & RTK_VIEW_REPLACED) != 0;
    if (now->enabled != body->reported_enabled || (replaced && !now->enabled)) {
        flags |= now->enabled ? RTK_VIEW_ENABLED : RTK_VIEW_DISABLED;
    }
    return now->stamp != body->reported_stamp && !replaced ? flags | RTK_VIEW_REDEFINED : flags;
}

static void note(rtk_view *view, track *body) {
    if (!body->noted && (flags_to_report(body) != 0 || !body->latest.exists)) {
        body->noted = true;
        array_append(&view->noted, body->id);
    }
}

typedef enum body_list {
    ALL_BODIES,
    CHANGED_BODIES,
    SIMULATED_BODIES
} body_list;

static uint32_t ask_world(rtk_view *view, body_list list) {
    rtk_world *world = view->timeline->def.world;
    id_array *ids = &view->scratch;
    if (list == CHANGED_BODIES) {
        uint64_t since = world_frame(view->timeline, view->collected);
        return rtk_world_changed_bodies(world, since, ids->items, ids->capacity);
    }
    return list == ALL_BODIES ? rtk_world_bodies(world, ids->items, ids->capacity)
                              : rtk_world_simulated_bodies(world, ids->items, ids->capacity);
}

/* Fills `scratch`, and returns the count. */
static uint32_t list_bodies(rtk_view *view, body_list list) {
    uint32_t count = ask_world(view, list);
    if (count <= view->scratch.capacity) {
        return count;
    }
    if (!array_reserve(allocator_for(view), &view->scratch, count)) {
        view->starved = true;
        return 0;
    }
    return ask_world(view, list);
}

static void collect(rtk_view *view, body_list list) {
    uint32_t count = list_bodies(view, list);
    for (uint32_t i = 0; i < count; i++) {
        make_dirty(view, view->scratch.items[i]);
    }
    view->collected = view->timeline->reached;
}

static void collect_everything(rtk_view *view) {
    for (uint32_t i = 0; i < view->tracks.count; i++) {
        make_dirty(view, view->tracks.items[i].id);
        view->tracks.items[i].before.exists = false;
    }
    collect(view, ALL_BODIES);
    view->correcting = true;
}

static void note_resimulated(rtk_view *view) {
    uint32_t count = list_bodies(view, SIMULATED_BODIES);
    for (uint32_t i = 0; i < count; i++) {
        track *body = find_track(view, view->scratch.items[i]);
        if (body != NULL) {
            body->news |= RTK_VIEW_RESIMULATED;
            note(view, body);
        }
    }
}

static void look_before_present(rtk_view *view) {
    collect(view, CHANGED_BODIES);
    for (uint32_t i = 0; i < view->dirty.count; i++) {
        rtk_id id = view->dirty.items[i];
        find_track(view, id)->before = rtk_snapshot_body(view->timeline->def.world, id);
    }
}

static void look_at_body(rtk_view *view, track *body) {
    uint64_t frame = view->timeline->reached;
    body_snapshot seen = rtk_snapshot_body(view->timeline->def.world, body->id);
    if (frame != view->clock.frame) {
        body->before.exists = false;
    }
    if (view->new_level) {
        body->latest.exists = false;
    }
    if (view->correcting) {
        fix16_t snap_distance = view->jumped ? SNAP_ALWAYS : view->snap_distance;
        rtk_track_correct(body, &seen, frame, &view->clock, snap_distance);
    } else {
        rtk_track_advance(body, &seen, frame);
    }
    body->dirty = false;
    note(view, body);
}

static void look_at_present(rtk_view *view) {
    collect(view, CHANGED_BODIES);
    for (uint32_t i = 0; i < view->dirty.count; i++) {
        look_at_body(view, find_track(view, view->dirty.items[i]));
    }
    view->dirty.count = 0;
    view->clock.frame = view->timeline->reached;
    view->clock.fraction = view->correcting ? view->clock.fraction : 0;
    view->correcting = false;
    view->new_level = false;
    view->jumped = false;
}

static void arrive(rtk_view *view) {
    const rtk_timeline *timeline = view->timeline;
    if (timeline->reached == timeline->frames.present) {
        look_at_present(view);
    } else if (timeline->reached + 1 == timeline->frames.present) {
        look_before_present(view);
    }
}

static void notify(observer *self, timeline_event event) {
    rtk_view *view = (rtk_view *)self;
    const rtk_timeline *timeline = view->timeline;
    switch (event) {
    case TIMELINE_CONFIRMED:
        return;
    case TIMELINE_FORGETTING:
        if (view->collected < timeline->frames.oldest) {
            collect(view, CHANGED_BODIES);
        }
        return;
    case TIMELINE_LEAVING:
        view->collected = earlier(view->collected, timeline->frames.settled);
        collect(view, CHANGED_BODIES);
        return;
    case TIMELINE_WENT_BACK:
        view->collected = timeline->reached;
        view->correcting = true;
        break;
    case TIMELINE_STEPPED:
        if (view->correcting) {
            note_resimulated(view);
        }
        break;
    case TIMELINE_RESTORED:
    case TIMELINE_REPLACED:
    case TIMELINE_JUMPED:
        view->new_level = view->new_level || event == TIMELINE_REPLACED;
        view->jumped = view->jumped || event == TIMELINE_JUMPED;
        collect_everything(view);
        break;
    }
    arrive(view);
}

rtk_view_def rtk_view_defaults(void) {
    return (rtk_view_def){.smoothing_us = DEFAULT_SMOOTHING_US,
                          .snap_distance = DEFAULT_SNAP_DISTANCE};
}

rtk_status rtk_view_create(rtk_timeline *timeline, const rtk_view_def *def, rtk_view **view) {
    rtk_view_def chosen = def != NULL ? *def : rtk_view_defaults();
    if (timeline == NULL || view == NULL || chosen.snap_distance < 0 ||
        !reserved_is_zero(&chosen)) {
        return RTK_BAD_ARGUMENT;
    }
    if (is_busy(timeline)) {
        return RTK_BAD_STATE;
    }
    rtk_view *made = rtk_allocate(&timeline->allocator, 1, sizeof *made);
    if (made == NULL) {
        return RTK_NO_MEMORY;
    }
    made->follower.notify = notify;
    made->timeline = timeline;
    made->clock.smoothing_us = chosen.smoothing_us;
    made->snap_distance = chosen.snap_distance;
    rtk_timeline_attach(timeline, &made->follower);
    notify(&made->follower, TIMELINE_JUMPED);
    if (made->starved) {
        rtk_view_destroy(made);
        return RTK_NO_MEMORY;
    }
    *view = made;
    return RTK_OK;
}

void rtk_view_destroy(rtk_view *view) {
    if (view == NULL) {
        return;
    }
    const rtk_allocator *allocator = allocator_for(view);
    rtk_timeline_detach(view->timeline, &view->follower);
    RELEASE_ALL(allocator, view->tracks.items, view->track_of.buckets, view->dirty.items,
                view->noted.items, view->scratch.items, view->changes.items, view);
}

void rtk_view_set_smoothing(rtk_view *view, uint32_t smoothing_us) {
    view->clock.smoothing_us = smoothing_us;
}

static void report_changes(rtk_view *view) {
    rtk_sort_ids(view->noted.items, view->noted.count);
    for (uint32_t i = 0; i < view->noted.count; i++) {
        track *body = find_track(view, view->noted.items[i]);
        rtk_view_change news = {.body = body->id, .flags = flags_to_report(body)};
        if (news.flags != 0) {
            array_append(&view->changes, news);
        }
        body->reported = body->latest.exists;
        body->reported_enabled = body->latest.enabled;
        body->reported_stamp = body->latest.stamp;
        body->news = 0;
        body->noted = false;
        if (!body->latest.exists && !body->dirty) {
            remove_track(view, body);
        }
    }
    view->noted.count = 0;
}

rtk_status rtk_view_update(rtk_view *view, fix16_t fraction, uint64_t now_us) {
    if (is_busy(view->timeline)) {
        return RTK_BAD_STATE;
    }
    if (view->starved) {
        view->starved = false;
        notify(&view->follower, TIMELINE_JUMPED);
    }
    view->clock.fraction = fix16_clamp(fraction, 0, RTK_ONE);
    view->clock.now_us = now_us;
    view->changes.count = 0;
    if (view->starved || !array_reserve(allocator_for(view), &view->changes, view->noted.count)) {
        return RTK_NO_MEMORY;
    }
    report_changes(view);
    return RTK_OK;
}

rtk_status rtk_view_get_pose(const rtk_view *view, rtk_id id, rtk_pose *pose) {
    const track *body = find_track(view, id);
    if (body == NULL || !body->latest.exists) {
        return RTK_UNKNOWN_BODY;
    }
    if (pose == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    *pose = rtk_track_pose(body, &view->clock);
    return RTK_OK;
}

rtk_pose rtk_view_pose(const rtk_view *view, rtk_id id) {
    rtk_pose pose = {.rotation.w = RTK_ONE};
    (void)rtk_view_get_pose(view, id, &pose);
    return pose;
}

rtk_status rtk_view_get_wheel_pose(const rtk_view *view, rtk_id id, uint32_t wheel,
                                   rtk_pose *pose) {
    rtk_pose body;
    rtk_pose on_body;
    rtk_status status = pose != NULL ? rtk_view_get_pose(view, id, &body) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        status =
            rtk_wheel_pose(view->timeline->def.world, id, wheel, view->clock.fraction, &on_body);
    }
    if (status == RTK_OK) {
        *pose = rtk_pose_mul(body, on_body);
    }
    return status;
}

uint32_t rtk_view_bodies(const rtk_view *view, rtk_id *ids, uint32_t capacity) {
    shortlist list = rtk_id_shortlist(ids, capacity);
    for (uint32_t i = 0; i < view->tracks.count; i++) {
        const track *body = &view->tracks.items[i];
        if (body->latest.exists) {
            rtk_shortlist_offer(&list, &body->id);
        }
    }
    rtk_shortlist_finish(&list);
    return list.offered;
}

const rtk_view_change *rtk_view_changes(const rtk_view *view, uint32_t *count) {
    *count = view->changes.count;
    return view->changes.items;
}
