/* A body that is struck in a pass goes where no contact was prepared for it. The core of each of
 * its shapes must still not pass through what cannot give way, nor a tip swing deep into it, so its
 * move is cut short there. It keeps its velocity, for the next pass's contact to stop. */
#include "engine/collide/cast.h"
#include "engine/step/pairing.h"

enum {
    MAX_HALVINGS = 5
};

/* One shape's core: a ball of half its thickness. */
typedef struct core_move {
    const pass *p;
    const body_entry *entry;
    const shape_record *shape;
    solid core;
    rtk_fine3 travel;
    unit time; /* the fraction of the travel that is free */
} core_move;

/* A core that has been pressed into the wall already may go on until its middle gets there. */
static bool core_hits(const solid *wall, const solid *core, rtk_fine3 travel, unit *time) {
    solid middle = *core;
    middle.radius = core->radius / 8;
    return rtk_time_of_impact(wall, core, travel, time) ||
           (rtk_solids_overlap(wall, core) && rtk_time_of_impact(wall, &middle, travel, time));
}

static unit free_time(const core_move *move, const body_entry *wall, rtk_fine3 travel) {
    unit earliest = UNIT_ONE;
    for (uint32_t i = 0; i < wall->body->shape_count; i++) {
        if (shapes_can_meet(move->shape, &wall->body->shapes[i])) {
            solid target = solid_of(&wall->body->shapes[i], wall->motion);
            unit time = 0;
            if (core_hits(&target, &move->core, travel, &time)) {
                earliest = min32(earliest, time);
            }
        }
    }
    return earliest;
}

/* Stops at the bodies of one type that it was paired with, unless they turn. */
static void stop_at_paired(core_move *move, const slot_note *note, rtk_body_type type) {
    for (uint32_t i = 0; i < note->pair_count; i++) {
        const body_entry *wall =
            body_at(move->p->world, move->p->pairs.items[note->first_pair + i]);
        if (wall->type == type && wall->motion->cache.swing == 0) {
            rtk_fine3 carried = fine3_from_anchor(wall->motion->cache.travel);
            rtk_fine3 travel = fine3_sub(move->travel, carried);
            move->travel = fine3_add(carried, fine3_scale(travel, free_time(move, wall, travel)));
        }
    }
}

static bool stop_at_distant(void *context, uint32_t slot) {
    core_move *move = context;
    const body_entry *wall = body_at(move->p->world, slot);
    if (!bounds_overlap(&wall->reach, &move->entry->reach)) {
        move->time = min32(move->time, free_time(move, wall, move->travel));
    }
    return true;
}

static void stop_core(core_move *move, member *m) {
    const slot_note *note = &move->p->notes.items[m->slot];
    stop_at_paired(move, note, RTK_BODY_KINEMATIC);
    stop_at_paired(move, note, RTK_BODY_STATIC);

    bounds path = solid_bounds(&move->core);
    path = bounds_sweep(&path, 1, fine3_narrow(move->travel, FINE_BITS - BOUNDS_BITS));
    if (!bounds_contain(&move->entry->reach, &path)) {
        m->swept = true;
        move->time = UNIT_ONE;
        rtk_tree_query(&move->p->world->index.trees[STATIC_TREE], &path, stop_at_distant, move);
        move->travel = fine3_scale(move->travel, move->time);
    }
}

/* Whether the body flew as its contacts expected, or moved too little to pass through anything. */
static bool is_safe(const body_entry *entry, rtk_fine3 travel) {
    rtk_fine harmless = entry->body->cache.thickness / 4;
    rtk_fine3 expected = fine3_from_anchor(entry->motion->cache.travel);
    return fine3_within(travel, harmless) ||
           (entry->motion->cache.swing == 0 && fine3_within(fine3_sub(travel, expected), harmless));
}

static void stop_cores(const pass *p, member *m) {
    const body_entry *entry = body_at(p->world, m->slot);
    rtk_fine3 travel = fine3_sub(m->next->center, entry->motion->center);
    core_move move = {.p = p, .entry = entry, .travel = travel};
    for (uint32_t i = 0; i < entry->body->shape_count; i++) {
        move.shape = &entry->body->shapes[i];
        if (is_solid(move.shape)) {
            move.core = (solid){.center = solid_of(move.shape, entry->motion).center,
                                .axes = MAT3_IDENTITY,
                                .radius = fine_to_fix16(shape_thickness(move.shape) / 2),
                                .kind = RTK_SHAPE_SPHERE};
            stop_core(&move, m);
        }
    }
    m->next->center =
        fine3_add(entry->motion->center, without_locked(move.travel, entry->body->locks));
}

static rtk_fine depth_in(const solid *wall, const shape_record *shape, const motion_record *pose) {
    solid placed = solid_of(shape, pose);
    return rtk_solids_overlap(&placed, wall) ? -rtk_gap_between(&placed, wall).distance : 0;
}

/* Whether a shape is in the wall by over half its thickness, and deeper than before the pass. */
static bool pierces(const body_entry *entry, const shape_record *shape, const motion_record *pose,
                    const body_entry *wall) {
    for (uint32_t i = 0; i < wall->body->shape_count; i++) {
        if (shapes_can_meet(shape, &wall->body->shapes[i])) {
            solid target = solid_of(&wall->body->shapes[i], wall->motion);
            rtk_fine depth = depth_in(&target, shape, pose);
            if (depth > shape_thickness(shape) / 2 &&
                depth > depth_in(&target, shape, entry->motion)) {
                return true;
            }
        }
    }
    return false;
}

static bool pierces_any_wall(const pass *p, const member *m, motion_record *pose) {
    const body_entry *entry = body_at(p->world, m->slot);
    const slot_note *note = &p->notes.items[m->slot];
    for (uint32_t i = 0; i < note->pair_count; i++) {
        const body_entry *wall = body_at(p->world, p->pairs.items[note->first_pair + i]);
        for (uint32_t k = 0; wall->type == RTK_BODY_STATIC && k < entry->body->shape_count; k++) {
            pose->cache.axes = mat3_from_quat(pose->rotation);
            if (pierces(entry, &entry->body->shapes[k], pose, wall)) {
                return true;
            }
        }
    }
    return false;
}

static void go_half_way_back(const motion_record *start, motion_record *pose) {
    rtk_fine_quat a = start->rotation;
    rtk_fine_quat b = pose->rotation;
    rtk_fine3 travel = fine3_sub(pose->center, start->center);
    pose->center = fine3_add(start->center, fine3_scale(travel, UNIT_ONE / 2));
    pose->rotation = rtk_unit_rotation(a.x / 2 + b.x / 2, a.y / 2 + b.y / 2, a.z / 2 + b.z / 2,
                                       a.w / 2 + b.w / 2);
}

static bool turned_far(const body_entry *entry, const motion_record *next) {
    rtk_fine_quat a = entry->motion->rotation;
    rtk_fine_quat b = next->rotation;
    int64_t half_angle = abs64((int64_t)a.x - b.x) + abs64((int64_t)a.y - b.y) +
                         abs64((int64_t)a.z - b.z) + abs64((int64_t)a.w - b.w);
    int32_t angle = (int32_t)(half_angle >> (QUAT_BITS - FIX16_BITS - 1));
    return fine_multiply(entry->body->cache.reach, angle, FIX16_BITS) >
           entry->body->cache.thickness / 2;
}

/* Contacts are linear in the turn, so a fast turn can swing a tip through a thin wall. */
static void stop_tips(const pass *p, member *m) {
    const body_entry *entry = body_at(p->world, m->slot);

    for (int halvings = 0; pierces_any_wall(p, m, m->next); halvings++) {
        if (halvings == MAX_HALVINGS) {
            m->next->center = entry->motion->center;
            m->next->rotation = entry->motion->rotation;
            return;
        }
        go_half_way_back(entry->motion, m->next);
    }
}

void rtk_stop_at_walls(const pass *p, member *m) {
    const body_entry *entry = body_at(p->world, m->slot);
    if (!p->settings->continuous) {
        return;
    }
    bool strayed = !is_safe(entry, fine3_sub(m->next->center, entry->motion->center));
    if (strayed) {
        stop_cores(p, m);
    }
    if (!entry->body->cache.round && (strayed || turned_far(entry, m->next))) {
        stop_tips(p, m);
    }
}
