/* The ledger matches each version of an event with the last, so that it is reported once.
 *
 * An event is fresh when its frame has just run, and stands from the next update on. When a
 * rollback undoes its frame it is doubted. A fresh event that matches a doubted one takes its
 * place, and a doubted one that can no longer be matched is cancelled.
 *
 * A standing event is confirmed with its frame, except on a client in state mode. There the host's
 * events are matched with the standing and the doubted ones in the same way. */
#include <retick/ledger.h>

#include "engine/base/sort.h"
#include "engine/snapshot/digest.h"
#include "rollback/timeline.h"

enum {
    DEFAULT_TOLERANCE = 4
};

typedef enum entry_stage {
    UNREPORTED,
    PREDICTED,
    CONFIRMED, /* by the host; it is kept so that a resimulation does not predict it again */
    REPLACED,  /* by a fresh version */
} entry_stage;

typedef struct entry {
    rtk_notice notice;
    uint64_t identity; /* a hash of what says which event it is */
    entry_stage stage;
    struct entry *match; /* during a matching */
} entry;

typedef ARRAY(entry) entry_array;

/* An entry on one side of a matching. */
typedef struct match_key {
    entry *event;
    uint32_t order;
} match_key;

typedef ARRAY(match_key) key_array;

struct rtk_ledger {
    observer follower;
    rtk_timeline *timeline;
    rtk_ledger_def def;

    entry_array fresh;    /* by frame */
    entry_array standing; /* by frame */
    uint32_t undone_from; /* the standing events from this one on are to be doubted */
    entry_array doubted;
    entry_array from_host[EVENT_SOURCES]; /* by frame */
    uint64_t last_serial;
    uint64_t closed; /* the frames before this were confirmed once, though a repair may run them */

    /* The work of one update. */
    key_array newer, older;
    entry_array confirming; /* by frame */
    ARRAY(rtk_notice) notices;
};

rtk_ledger_def rtk_ledger_defaults(void) {
    return (rtk_ledger_def){.physics_kinds = UINT32_MAX, .tolerance = DEFAULT_TOLERANCE};
}

/* Following the timeline */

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

/* Into room that is reserved. */
static void add_if_wanted(const rtk_ledger *ledger, entry_array *list, const rtk_notice *notice) {
    if (notice->from_game || (ledger->def.physics_kinds >> notice->physics.kind & 1) != 0) {
        array_append(list, ((entry){.notice = *notice, .identity = identity_of(notice)}));
    }
}

static bool take_events(observer *self) {
    rtk_ledger *ledger = (rtk_ledger *)self;
    const rtk_timeline *timeline = ledger->timeline;
    uint64_t frame = timeline->reached;
    if (frame < ledger->closed) {
        return true;
    }
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(timeline->def.world, &count);
    size_t wanted = (size_t)ledger->fresh.count + count + timeline->emitted.count;
    if (!array_reserve(&timeline->allocator, &ledger->fresh, wanted)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        add_if_wanted(ledger, &ledger->fresh, &(rtk_notice){.frame = frame, .physics = events[i]});
    }
    for (uint32_t i = 0; i < timeline->emitted.count; i++) {
        rtk_notice notice = {.frame = frame, .from_game = true, .game = timeline->emitted.items[i]};
        add_if_wanted(ledger, &ledger->fresh, &notice);
    }
    return true;
}

static bool take_confirmed_event(observer *self, const rtk_notice *event) {
    rtk_ledger *ledger = (rtk_ledger *)self;
    entry_array *list = &ledger->from_host[source_of(event)];
    if (!array_reserve(&ledger->timeline->allocator, list, (size_t)list->count + 1)) {
        return false;
    }
    add_if_wanted(ledger, list, event);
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
    ledger->undone_from = count_before(ledger->standing.items, ledger->undone_from, frame);
}

static void notify(observer *self, timeline_event event) {
    rtk_ledger *ledger = (rtk_ledger *)self;
    const rtk_timeline *timeline = ledger->timeline;
    if (event == TIMELINE_JUMPED) {
        ledger->closed = timeline->frames.confirmed;
        undo_from(ledger, 0);
    } else if (event == TIMELINE_CONFIRMED) {
        ledger->closed = later(ledger->closed, timeline->frames.confirmed);
    } else if (event == TIMELINE_WENT_BACK) {
        undo_from(ledger, later(timeline->reached, ledger->closed));
    } else if (is_restart(event)) {
        /* A checkpoint does not vouch for what was predicted of the frames that it skips. */
        undo_from(ledger, ledger->closed);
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
    made->follower = (observer){
        .notify = notify, .take_events = take_events, .take_confirmed_event = take_confirmed_event};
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
    RELEASE_ALL(allocator, ledger->fresh.items, ledger->standing.items, ledger->doubted.items,
                ledger->from_host[PHYSICS_EVENTS].items, ledger->from_host[GAME_EVENTS].items,
                ledger->newer.items, ledger->older.items, ledger->confirming.items,
                ledger->notices.items, ledger);
}

/* Matching: a merge join of two lists, each sorted by identity and then by frame */

static void add_keys(key_array *keys, const entry_array *list, entry_stage last_stage) {
    for (uint32_t i = 0; i < list->count; i++) {
        list->items[i].match = NULL;
        if (list->items[i].stage <= last_stage) {
            match_key key = {&list->items[i], keys->count};
            array_append(keys, key);
        }
    }
}

/* Whether `a` is more than `frames` before `b`, or before every event of its identity. */
static bool lies_before(const entry *a, const entry *b, uint32_t frames) {
    return a->identity != b->identity ? a->identity < b->identity
                                      : a->notice.frame + frames < b->notice.frame;
}

static bool key_precedes(const void *first, const void *second) {
    const match_key *a = first;
    const match_key *b = second;
    return lies_before(a->event, b->event, 0) ||
           (!lies_before(b->event, a->event, 0) && a->order < b->order);
}

static void match_within(const key_array *newer, const key_array *older, uint32_t frames) {
    for (uint32_t i = 0, k = 0; i < newer->count && k < older->count;) {
        entry *a = newer->items[i].event;
        entry *b = older->items[k].event;
        if (a->match != NULL || lies_before(a, b, frames)) {
            i++;
        } else if (b->match != NULL || lies_before(b, a, frames)) {
            k++;
        } else {
            a->match = b;
            b->match = a;
        }
    }
}

/* Matches the two lists of keys, and empties them. */
static void match_keys(rtk_ledger *ledger) {
    key_array *newer = &ledger->newer;
    key_array *older = &ledger->older;
    if (newer->count > 0 && older->count > 0) {
        rtk_sort(newer->items, newer->count, sizeof(match_key), key_precedes);
        rtk_sort(older->items, older->count, sizeof(match_key), key_precedes);
        /* An event that stayed in its frame must not lose its match to a new one close by. */
        match_within(newer, older, 0);
        match_within(newer, older, ledger->def.tolerance);
    }
    newer->count = 0;
    older->count = 0;
}

static void inherit(entry *heir, entry_stage leave_as) {
    heir->notice.serial = heir->match->notice.serial;
    heir->stage = heir->match->stage;
    heir->match->stage = leave_as;
}

/* An update */

static bool make_room(rtk_ledger *ledger) {
    const rtk_allocator *allocator = &ledger->timeline->allocator;
    size_t own = (size_t)ledger->fresh.count + ledger->standing.count;
    size_t all = own + ledger->doubted.count + ledger->from_host[PHYSICS_EVENTS].count +
                 ledger->from_host[GAME_EVENTS].count;
    return array_reserve(allocator, &ledger->standing, own) &&
           array_reserve(allocator, &ledger->doubted, all) &&
           array_reserve(allocator, &ledger->newer, all) &&
           array_reserve(allocator, &ledger->older, all) &&
           array_reserve(allocator, &ledger->confirming, all) &&
           array_reserve(allocator, &ledger->notices, 2 * all);
}

static void replace_undone_with_fresh(rtk_ledger *ledger) {
    for (uint32_t i = ledger->undone_from; i < ledger->standing.count; i++) {
        array_append(&ledger->doubted, ledger->standing.items[i]);
    }
    ledger->standing.count = ledger->undone_from;
    add_keys(&ledger->newer, &ledger->fresh, UNREPORTED);
    add_keys(&ledger->older, &ledger->doubted, CONFIRMED);
    match_keys(ledger);
    for (uint32_t i = 0; i < ledger->fresh.count; i++) {
        entry *fresh = &ledger->fresh.items[i];
        if (fresh->match != NULL) {
            inherit(fresh, REPLACED);
        }
        array_append(&ledger->standing, *fresh);
    }
    ledger->fresh.count = 0;
}

static uint64_t confirmed_frame(const rtk_ledger *ledger) {
    return later(ledger->closed, ledger->timeline->frames.confirmed);
}

/* Moves the events from before `frame` out of two lists and into `confirming`, by frame. */
static void confirm_before(rtk_ledger *ledger, entry_array *a, entry_array *b, uint64_t frame) {
    uint32_t end_a = count_before(a->items, a->count, frame);
    uint32_t end_b = count_before(b->items, b->count, frame);
    for (uint32_t i = 0, k = 0; i < end_a || k < end_b;) {
        bool from_a =
            k == end_b || (i < end_a && a->items[i].notice.frame <= b->items[k].notice.frame);
        array_append(&ledger->confirming, from_a ? a->items[i++] : b->items[k++]);
    }
    array_remove_first(a, end_a);
    array_remove_first(b, end_b);
}

/* The host's events wait until their frames have run here, so that they come in time with what
 * is drawn, and find their predictions. */
static void confirm_by_host(rtk_ledger *ledger) {
    confirm_before(ledger, &ledger->from_host[PHYSICS_EVENTS], &ledger->from_host[GAME_EVENTS],
                   ledger->timeline->finished ? UINT64_MAX : confirmed_frame(ledger));
    add_keys(&ledger->newer, &ledger->confirming, UNREPORTED);
    add_keys(&ledger->older, &ledger->standing, PREDICTED);
    add_keys(&ledger->older, &ledger->doubted, PREDICTED);
    match_keys(ledger);
    for (uint32_t i = 0; i < ledger->confirming.count; i++) {
        entry *event = &ledger->confirming.items[i];
        if (event->match != NULL) {
            inherit(event, CONFIRMED);
        } else {
            entry kept = {.notice = event->notice, .identity = event->identity, .stage = CONFIRMED};
            array_append(&ledger->doubted, kept);
        }
    }
}

static void report(rtk_ledger *ledger, rtk_notice notice, rtk_verdict verdict) {
    notice.verdict = verdict;
    array_append(&ledger->notices, notice);
}

/* The first frame that could still bring a match for the event. */
typedef uint64_t first_open_frame(const rtk_ledger *ledger, const entry *event);

static uint64_t first_open_to_doubted(const rtk_ledger *ledger, const entry *event) {
    return event->stage == CONFIRMED ? confirmed_frame(ledger) : ledger->timeline->frames.present;
}

static uint64_t first_open_to_standing(const rtk_ledger *ledger, const entry *event) {
    uint64_t closed_by_host = ledger->timeline->events_closed[source_of(&event->notice)];
    return earlier(closed_by_host, confirmed_frame(ledger));
}

static void cancel_expired(rtk_ledger *ledger, entry_array *list, first_open_frame *first_open) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const entry *event = &list->items[i];
        if (!ledger->timeline->finished && event->stage != REPLACED &&
            event->notice.frame + ledger->def.tolerance >= first_open(ledger, event)) {
            list->items[kept++] = *event;
        } else if (event->stage == PREDICTED) {
            report(ledger, event->notice, RTK_VERDICT_CANCELLED);
        }
    }
    list->count = kept;
}

static void predict(rtk_ledger *ledger, entry *event) {
    if (event->stage == UNREPORTED) {
        event->stage = PREDICTED;
        event->notice.serial = ++ledger->last_serial;
        report(ledger, event->notice, RTK_VERDICT_PREDICTED);
    }
}

/* By frame. An event that is confirmed at once is reported as predicted first, like any other. */
static void report_predictions(rtk_ledger *ledger) {
    const entry_array *standing = &ledger->standing;
    uint32_t next = 0;
    for (uint32_t i = 0; i < ledger->confirming.count; i++) {
        entry *event = &ledger->confirming.items[i];
        while (next < standing->count && standing->items[next].notice.frame < event->notice.frame) {
            predict(ledger, &standing->items[next++]);
        }
        predict(ledger, event);
    }
    while (next < standing->count) {
        predict(ledger, &standing->items[next++]);
    }
}

static void update(rtk_ledger *ledger) {
    ledger->notices.count = 0;
    ledger->confirming.count = 0;
    replace_undone_with_fresh(ledger);
    if (ledger->timeline->host_confirms_events) {
        confirm_by_host(ledger);
    } else {
        confirm_before(ledger, &ledger->standing, &(entry_array){0}, confirmed_frame(ledger));
    }
    cancel_expired(ledger, &ledger->standing, first_open_to_standing);
    cancel_expired(ledger, &ledger->doubted, first_open_to_doubted);
    report_predictions(ledger);
    for (uint32_t i = 0; i < ledger->confirming.count; i++) {
        report(ledger, ledger->confirming.items[i].notice, RTK_VERDICT_CONFIRMED);
    }
    ledger->undone_from = ledger->standing.count;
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
    update(ledger);
    *notices = ledger->notices.items;
    *count = ledger->notices.count;
    return RTK_OK;
}
