/* An event is fresh when its frame has run, told once it has been reported as predicted, and
 * doubted when a rollback has undone its frame. A fresh event that matches a doubted one takes over
 * its serial number, and is not reported again. */
#include <retick/ledger.h>

#include "engine/base/sort.h"
#include "engine/snapshot/digest.h"
#include "rollback/timeline.h"

enum {
    DEFAULT_TOLERANCE = 4
};

typedef struct entry {
    rtk_notice notice; /* its serial is 0 while it is fresh, and once a doubted one is matched */
    uint64_t identity; /* a hash of what says which event it is */
} entry;

typedef ARRAY(entry) entry_array;

struct rtk_ledger {
    observer follower;
    rtk_timeline *timeline;
    rtk_ledger_def def;
    entry_array fresh; /* by frame */
    entry_array told;  /* by frame */
    uint32_t standing; /* the told events after this many are to be doubted */
    entry_array doubted;
    ARRAY(keyed_slot) by_identity; /* of the doubted */
    ARRAY(rtk_notice) notices;
    uint64_t last_serial;
    uint64_t closed; /* the frames before this were confirmed once, though a repair may run them */
};

rtk_ledger_def rtk_ledger_defaults(void) {
    return (rtk_ledger_def){.physics_kinds = UINT32_MAX, .tolerance = DEFAULT_TOLERANCE};
}

static uint64_t identity_of(const rtk_notice *notice) {
    if (notice->from_game) {
        const uint64_t words[] = {notice->game.kind, notice->game.key};
        return rtk_checksum(words, sizeof words);
    }
    const rtk_event *event = &notice->physics;
    const uint64_t words[] = {event->kind,   event->a.body,     event->a.body_tag, event->a.shape,
                              event->b.body, event->b.body_tag, event->b.shape,    event->joint};
    return rtk_checksum(words, sizeof words);
}

static void add_fresh(rtk_ledger *ledger, rtk_notice notice) {
    notice.frame = ledger->timeline->reached;
    array_append(&ledger->fresh, ((entry){notice, identity_of(&notice)}));
}

static bool take_events(observer *self) {
    rtk_ledger *ledger = (rtk_ledger *)self;
    const rtk_timeline *timeline = ledger->timeline;
    if (timeline->reached < ledger->closed) {
        return true;
    }
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(timeline->def.world, &count);
    size_t wanted = (size_t)ledger->fresh.count + count + timeline->emitted.count;
    if (!array_reserve(&timeline->allocator, &ledger->fresh, wanted)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if ((ledger->def.physics_kinds >> events[i].kind & 1) != 0) {
            add_fresh(ledger, (rtk_notice){.physics = events[i]});
        }
    }
    for (uint32_t i = 0; i < timeline->emitted.count; i++) {
        add_fresh(ledger, (rtk_notice){.from_game = true, .game = timeline->emitted.items[i]});
    }
    return true;
}

/* How many of the first `count` entries are from before `frame`. */
static uint32_t count_before(const entry *entries, uint32_t count, uint64_t frame) {
    while (count > 0 && entries[count - 1].notice.frame >= frame) {
        count--;
    }
    return count;
}

static void undo_from(rtk_ledger *ledger, uint64_t frame) {
    ledger->fresh.count = count_before(ledger->fresh.items, ledger->fresh.count, frame);
    ledger->standing = count_before(ledger->told.items, ledger->standing, frame);
}

static void notify(observer *self, timeline_event event) {
    rtk_ledger *ledger = (rtk_ledger *)self;
    const rtk_timeline *timeline = ledger->timeline;
    if (event == TIMELINE_JUMPED) {
        ledger->closed = timeline->frames.confirmed;
        undo_from(ledger, 0);
    } else if (event == TIMELINE_CONFIRMED) {
        ledger->closed = later(ledger->closed, timeline->frames.confirmed);
    } else if (event == TIMELINE_WENT_BACK || is_restart(event)) {
        undo_from(ledger, later(timeline->reached, ledger->closed));
    }
}

rtk_status rtk_ledger_create(rtk_timeline *timeline, const rtk_ledger_def *def,
                             rtk_ledger **ledger) {
    if (timeline == NULL || ledger == NULL || (def != NULL && !reserved_is_zero(def))) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_ledger *made = rtk_allocate(&timeline->allocator, 1, sizeof *made);
    if (made == NULL) {
        return RTK_NO_MEMORY;
    }
    made->follower = (observer){.notify = notify, .take_events = take_events};
    made->timeline = timeline;
    made->def = def != NULL ? *def : rtk_ledger_defaults();
    rtk_timeline_attach(timeline, &made->follower);
    *ledger = made;
    return RTK_OK;
}

void rtk_ledger_destroy(rtk_ledger *ledger) {
    if (ledger == NULL) {
        return;
    }
    const rtk_allocator *allocator = &ledger->timeline->allocator;
    rtk_timeline_detach(ledger->timeline, &ledger->follower);
    RELEASE_ALL(allocator, ledger->fresh.items, ledger->told.items, ledger->doubted.items,
                ledger->by_identity.items, ledger->notices.items, ledger);
}

static bool make_room(rtk_ledger *ledger) {
    const rtk_allocator *allocator = &ledger->timeline->allocator;
    size_t fresh = ledger->fresh.count;
    size_t doubted = (size_t)ledger->doubted.count + (ledger->told.count - ledger->standing);
    return array_reserve(allocator, &ledger->told, ledger->standing + fresh) &&
           array_reserve(allocator, &ledger->doubted, doubted) &&
           array_reserve(allocator, &ledger->by_identity, doubted) &&
           array_reserve(allocator, &ledger->notices, doubted + ledger->standing + 2 * fresh);
}

static void gather_doubted(rtk_ledger *ledger) {
    for (uint32_t i = ledger->standing; i < ledger->told.count; i++) {
        array_append(&ledger->doubted, ledger->told.items[i]);
    }
    ledger->told.count = ledger->standing;
    ledger->by_identity.count = 0;
    for (uint32_t i = 0; i < ledger->doubted.count; i++) {
        array_append(&ledger->by_identity, ((keyed_slot){ledger->doubted.items[i].identity, i}));
    }
    rtk_sort_keyed(ledger->by_identity.items, ledger->by_identity.count);
}

static uint32_t first_with_identity(const rtk_ledger *ledger, uint64_t identity) {
    uint32_t low = 0;
    uint32_t high = ledger->by_identity.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (ledger->by_identity.items[middle].key < identity) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The oldest unmatched doubted event that is the same as `fresh`, give or take some frames. */
static rtk_notice *find_doubted(rtk_ledger *ledger, const entry *fresh, uint32_t tolerance) {
    const keyed_slot *sorted = ledger->by_identity.items;
    uint64_t frame = fresh->notice.frame;
    rtk_notice *found = NULL;
    for (uint32_t i = first_with_identity(ledger, fresh->identity);
         i < ledger->by_identity.count && sorted[i].key == fresh->identity; i++) {
        rtk_notice *old = &ledger->doubted.items[sorted[i].slot].notice;
        bool near = later(old->frame, frame) - earlier(old->frame, frame) <= tolerance;
        if (near && old->serial != 0 && (found == NULL || old->serial < found->serial)) {
            found = old;
        }
    }
    return found;
}

static void match_fresh(rtk_ledger *ledger, uint32_t tolerance) {
    for (uint32_t i = 0; i < ledger->fresh.count; i++) {
        entry *fresh = &ledger->fresh.items[i];
        rtk_notice *old = fresh->notice.serial == 0 ? find_doubted(ledger, fresh, tolerance) : NULL;
        if (old != NULL) {
            fresh->notice.serial = old->serial;
            old->serial = 0;
        }
    }
}

static void report(rtk_ledger *ledger, rtk_notice notice, rtk_verdict verdict) {
    notice.verdict = verdict;
    array_append(&ledger->notices, notice);
}

/* An event stays in doubt while a frame that has yet to run could bring it back. */
static void cancel_doubted(rtk_ledger *ledger) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ledger->doubted.count; i++) {
        const entry *old = &ledger->doubted.items[i];
        if (old->notice.serial == 0) {
            continue;
        }
        if (old->notice.frame + ledger->def.tolerance < ledger->timeline->frames.present) {
            report(ledger, old->notice, RTK_VERDICT_CANCELLED);
        } else {
            ledger->doubted.items[kept++] = *old;
        }
    }
    ledger->doubted.count = kept;
}

static void tell_fresh(rtk_ledger *ledger) {
    for (uint32_t i = 0; i < ledger->fresh.count; i++) {
        entry *fresh = &ledger->fresh.items[i];
        if (fresh->notice.serial == 0) {
            fresh->notice.serial = ++ledger->last_serial;
            report(ledger, fresh->notice, RTK_VERDICT_PREDICTED);
        }
        array_append(&ledger->told, *fresh);
    }
    ledger->fresh.count = 0;
}

static void confirm_told(rtk_ledger *ledger) {
    entry_array *told = &ledger->told;
    uint64_t confirmed = later(ledger->closed, ledger->timeline->frames.confirmed);
    uint32_t done = 0;
    while (done < told->count && told->items[done].notice.frame < confirmed) {
        report(ledger, told->items[done++].notice, RTK_VERDICT_CONFIRMED);
    }
    array_remove_first(told, done);
    ledger->standing = told->count;
}

rtk_status rtk_ledger_update(rtk_ledger *ledger, const rtk_notice **notices, uint32_t *count) {
    if (notices == NULL || count == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    *notices = NULL;
    *count = 0;
    if (ledger->timeline->running) {
        return RTK_BAD_STATE;
    }
    if (!is_settled(ledger->timeline)) {
        return RTK_OK;
    }
    if (!make_room(ledger)) {
        return RTK_NO_MEMORY;
    }
    ledger->notices.count = 0;
    gather_doubted(ledger);
    /* An event that stayed in its frame must not lose its match to a new one close by. */
    match_fresh(ledger, 0);
    match_fresh(ledger, ledger->def.tolerance);
    cancel_doubted(ledger);
    tell_fresh(ledger);
    confirm_told(ledger);
    *notices = ledger->notices.items;
    *count = ledger->notices.count;
    return RTK_OK;
}
