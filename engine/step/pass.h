/* One pass of the step: select the bodies, collide them, solve them island by island, and commit.
 * It builds each record's next version beside the present one, and installs them all at the end. */
#ifndef RETICK_ENGINE_PASS_H
#define RETICK_ENGINE_PASS_H

#include "engine/solve/solver.h"
#include "engine/step/continuous.h"
#include "engine/world/motion.h"
#include "engine/world/world.h"

enum {
    CACHED_BODIES = 512 /* so few need no prefetching */
};

/* An event without its tags, as a pass keeps it for reuse. */
typedef struct pass_event {
    rtk_id a;
    rtk_id b;
    rtk_id joint;
    uint64_t joint_tag;
    rtk_wide impulse;
    rtk_vec3 point;
    rtk_vec3 normal;
    fix16_t speed;
    uint32_t source; /* the member that caused it; once committed, the position of its change */
    uint8_t shape_a;
    uint8_t shape_b;
    uint8_t kind;
} pass_event;

typedef ARRAY(pass_event) event_list;

/* A body that this pass simulates. */
typedef struct member {
    motion_record *next;
    body_record *next_body; /* only if it left the world */
    uint32_t slot;
    uint32_t island; /* the island's first member, once islands are found */
    constraint *constraints;
    uint32_t constraint_count;
    uint32_t first_constraint; /* among its worker's */
    uint32_t worker;
    uint32_t position;   /* of its change, within the pass */
    bool restless;       /* something keeps it awake, however slow it is */
    bool drowsy;         /* it could sleep */
    bool looked_further; /* than its swept bounds */
    uint32_t swept;      /* one more than its place among the swept bodies, or 0 */
} member;

/* What a pass notes about a slot. */
typedef struct slot_note {
    uint32_t member;     /* valid if `is_member` */
    uint32_t linked_to;  /* a slot of its island by a joint or a waking, or its own; a union-find */
    uint32_t first_pair; /* of the bodies whose contacts with this one it would own */
    uint32_t pair_count;
    uint32_t old_change;   /* where the old timeline's pass may have moved it; a hint */
    uint32_t solver_index; /* where it is in the solver; only a hint, if it is kinematic */
    bool is_member;
} slot_note;

typedef struct pass_joint {
    rtk_id id;
    joint_link *next; /* null once broken */
    uint32_t slot;
    uint32_t member; /* a dynamic one of its bodies */
    uint32_t island;
} pass_joint;

/* A contact in the making, with room for every point. */
typedef struct contact_room {
    uint64_t
        words[(sizeof(contact_record) + MAX_POINTS * sizeof(contact_point)) / sizeof(uint64_t)];
} contact_room;

/* A contact that an owner may keep. */
typedef struct candidate {
    const contact_record *recycled; /* null if it is in `room` */
    uint32_t room;
    uint32_t other; /* slot */
    int32_t closing;
    int32_t depth; /* only when there are too many */
    uint32_t order;
    bool on_course; /* see curves.c */
} candidate;

/* The latest search, in this pass, for a body that has too many neighbours to list. */
typedef struct crowd_search {
    bounds box;
    slot_list found;
    bitset marks; /* empty between searches */
} crowd_search;

/* One thread's part of the working memory. */
typedef struct worker {
    struct pass *pass;
    uint32_t index;
    uint32_t
        coming; /* the item after next, to prefetch for; NO_SLOT if there is none, or no need */
    uint32_t recycled;
    bool failed;
    crowd_search crowd;
    slot_list crowded_pairs;
    ARRAY(keyed_slot) partners;
    ARRAY(candidate) candidates;
    ARRAY(contact_room) rooms;
    ARRAY(constraint) constraints;
    swept_list swept;
    event_list events;
    uint8_t apart[CACHE_LINE];
} worker;

typedef struct pass {
    rtk_world *world;
    const settings_record *settings;
    uint32_t number; /* within its frame */
    bool last;

    ARRAY(slot_note) notes;
    ARRAY(uint32_t) moved; /* the slots whose leaves did */
    ARRAY(keyed_slot) selected;
    slot_list pairs;       /* in id order for each owner; a crowded one omits the dynamic bodies */
    ARRAY(member) members; /* in id order */
    ARRAY(uint32_t) ordered; /* members, island by island */
    ARRAY(pass_joint) joints;
    solver contact_solver;
    continuous_state continuous;

    /* The pass of the old timeline that this one stands for, if any. */
    const pass_span *old_pass;
    ARRAY(uint8_t) spoiled;   /* by the position of an old island's first change */
    ARRAY(uint32_t) moved_to; /* where each reused change went */

    uint32_t worker_count;
    worker workers[];
} pass;

/* Returns false if memory runs out. */
typedef bool worker_job(worker *w, uint32_t item);

/* Runs the job on each item, or on each number below `count` if `items` is null, in any order and
 * on any thread. */
bool rtk_share_out(pass *p, worker_job *job, const uint32_t *items, uint32_t count);

static inline const rtk_allocator *pass_allocator(const pass *p) {
    return allocator_of(p->world);
}

/* In a large world the records are out of the cache by the time a pass comes back to them. */
static inline void prefetch_body(const body_entry *entry) {
    prefetch(entry->body, body_size(1) / CACHE_LINE + 1);
    prefetch(entry->motion, sizeof(motion_record) / CACHE_LINE + 1);
}

/* A block for a record's next version, or null. */
static inline void *take_block(const worker *w, size_t size) {
    return rtk_pool_take_from(&w->pass->world->records.blocks, w->index, pass_allocator(w->pass),
                              size);
}

/* The commit gathers all the workers' events in the first one's list. */
static inline event_list *events_of(pass *p) {
    return &p->workers[0].events;
}

static inline uint32_t index_of_member(const pass *p, const member *m) {
    return (uint32_t)(m - p->members.items);
}

static inline bool add_event(worker *w, const member *source, pass_event event) {
    event.source = index_of_member(w->pass, source);
    return array_push(pass_allocator(w->pass), &w->events, event);
}

/* Makes a body one of the pass's. Room for every slot is reserved. */
static inline void select_body(pass *p, uint32_t slot) {
    if (!p->notes.items[slot].is_member) {
        p->notes.items[slot].is_member = true;
        p->notes.items[slot].linked_to = slot;
        keyed_slot keyed = {body_at(p->world, slot)->id, slot};
        array_append(&p->selected, keyed);
    }
}

/* The stages, in order. Each returns false if memory runs out. */

/* Renews the neighbour lists where leaves have moved. */
bool rtk_update_neighbours(pass *p);

/* Selects the awake bodies whose islands cannot be taken from the old timeline. */
bool rtk_select_seeds(pass *p);

/* Adds all that those can reach or wake, and finds their pairs and joints. */
bool rtk_select_rest(pass *p);

/* Makes each member's next motion, with the contacts that it owns. */
bool rtk_collide_members(pass *p);

bool rtk_find_islands(pass *p);
bool rtk_solve_islands(pass *p);

/* Stops the bodies that would have passed through something. */
bool rtk_clamp_motions(pass *p);

/* Journals the new versions, with those reused, and reports the events. */
bool rtk_commit_pass(pass *p);

/* What the stages call in one another. */

/* Bars the body's old island from reuse, and selects its awake bodies. */
void rtk_spoil_island_of(pass *p, uint32_t slot);

/* The most changes and events that reuse can add. */
uint32_t rtk_reusable_changes(const pass *p);
uint32_t rtk_reusable_events(const pass *p);

/* Journals the unspoiled islands after the simulated ones, and adds their events. */
void rtk_reuse_islands(pass *p, journal_position begin);

const slot_list *rtk_search_crowd(worker *w, uint32_t slot);

/* In slot order, the bodies whose leaves overlap a moving body's, and perhaps others, or itself.
 * Null if memory runs out. */
static inline const slot_list *neighbours_of(worker *w, uint32_t slot) {
    const body_entry *entry = body_at(w->pass->world, slot);
    return entry->crowded ? rtk_search_crowd(w, slot) : &entry->neighbours;
}

/* In id order, all the bodies whose contacts with a crowded member it would own. Null if memory
 * runs out. */
const slot_list *rtk_crowded_pairs(worker *w, uint32_t slot);

/* After the solver: moves a member, and reports on it. */
worker_job rtk_move_member;

/* Notes a member whose path must be checked. False if memory runs out. */
bool rtk_note_stray(worker *w, const member *m, const solver_body *solved);

/* Keeps the count of how long a body has been slow. Returns whether it could sleep. */
bool rtk_update_stillness(const settings_record *settings, const body_entry *entry, bool restless,
                          motion_record *next);

/* Then lets an island of `count` members sleep, if they all may. */
bool rtk_let_island_sleep(pass *p, const uint32_t *members, uint32_t count);

bool rtk_report_contacts(worker *w, member *m);
bool rtk_report_end(worker *w, const member *m, const contact_record *contact);

/* Ends the contacts that a destroyed body owned. */
bool rtk_report_retired(rtk_world *world, rtk_id id, const motion_record *motion);

/* Gives the frame's events their tags and their order. */
void rtk_publish_events(rtk_world *world);

/* Adds a pass's event to the frame's; `order` tells apart those of different passes. */
bool rtk_emit_pass_event(rtk_world *world, const pass_event *event, uint32_t order);

#endif
