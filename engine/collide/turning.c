/* Conservative advancement, after Brian Mirtich: step on by the time that the gap would last if
 * every point closed it as fast as any can. */
#include "engine/collide/turning.h"

#include "engine/base/triple.h"
#include "engine/collide/cast.h"

enum {
    MAX_ADVANCES = 48,
    MAX_ONSET_ADVANCES = 128,
};

rtk_fine rtk_swing_of(const solid *s, rtk_fine3 arm, rtk_fine3 turn) {
    if (fine3_is_zero(turn)) {
        return 0;
    }
    rtk_fine3 local = fine3_to_local(&s->axes, turn);
    rtk_fine x = abs64(local.x);
    rtk_fine y = type_of(s)->has_rims ? 0 : abs64(local.y);
    rtk_fine z = abs64(local.z);
    rtk_fine own =
        shift_down((y + z) * s->half.x + (x + z) * s->half.y + (x + y) * s->half.z, FIX16_BITS);
    if (fine3_is_zero(arm)) {
        return own;
    }
    return own + fine3_taxicab(fine3_within(turn, FINE_ONE) ? moved_by_turn(turn, arm)
                                                            : rtk_cross_fine(turn, arm));
}

/* Of the solid's centre, along the tangent of its arc. Adds how far the arc strays from that. */
static rtk_fine3 tangent_of(const flight *f, rtk_fine *bulge) {
    if (fine3_is_zero(f->turn) || fine3_is_zero(f->arm)) {
        return f->travel;
    }
    rtk_fine3 swung = moved_by_turn(f->turn, f->arm);
    *bulge += fine_multiply(fine3_taxicab(swung), saturate32(fine3_largest(f->turn)), FINE_BITS);
    return fine3_add(f->travel, swung);
}

flight rtk_flight_past(const flight *a, const flight *b) {
    flight past = {.start = a->start, .turn = fine3_sub(a->turn, b->turn)};
    past.travel = fine3_sub(tangent_of(a, &past.bulge), tangent_of(b, &past.bulge));
    if (!fine3_is_zero(b->turn)) {
        past.bulge += fine3_taxicab(moved_by_turn(b->turn, past.travel));
    }
    past.swing = past.bulge + rtk_swing_of(a->start, past.arm, past.turn);
    return past;
}

bounds rtk_flight_bounds(const flight *f, rtk_fine margin) {
    bounds box = solid_bounds(f->start);
    box = bounds_sweep(&box, 1, fine3_narrow(f->travel, FINE_BITS - BOUNDS_BITS));
    return bounds_grow(&box, margin + f->swing);
}

/* The solid after a time, and how far the turn alone has moved its centre. It is written to `room`,
 * unless it has not moved. */
static const solid *solid_after(const flight *f, unit time, solid *room, rtk_fine3 *swung) {
    *swung = (rtk_fine3){0, 0, 0};
    if (time == 0) {
        return f->start;
    }
    *room = *f->start;
    if (f->swing > 0) {
        mat3 rotation = mat3_from_quat(rtk_rotation_from_turn(fine3_scale(f->turn, time)));
        room->axes = mat3_multiply(&rotation, &f->start->axes);
        *swung = fine3_sub(fine3_to_world(&rotation, f->arm), f->arm);
    }
    room->center = fine3_add(f->start->center, fine3_add(fine3_scale(f->travel, time), *swung));
    return room;
}

/* A point's move along the normal, for each length of its arm along the result. */
static vec3 leverage(const flight *f, vec3 normal) {
    return vec3_cross(normal, fine3_narrow(f->turn, FINE_BITS - UNIT_BITS), UNIT_BITS);
}

void rtk_lead_the_turn(const flight *a, const flight *b, unit time, manifold *m) {
    if (!b->driven || b->swing == 0) {
        return;
    }
    int64_t whole_angle = 0;
    vec3 outward = vec3_cross(m->normal, rtk_direction_of(b->turn, &whole_angle), UNIT_BITS);
    rtk_fine slide =
        fine_scale(fine3_dot(fine3_sub(a->travel, b->travel), outward), UNIT_ONE - time);
    vec3 angle = vec3_scale(leverage(b, m->normal), UNIT_ONE - time, UNIT_BITS);
    unit square = min32(vec3_dot(angle, angle), UNIT_ONE);
    unit factor = UNIT_ONE / 3 + square / 6;
    for (uint32_t i = 0; i < m->count; i++) {
        rtk_fine3 *anchor = &m->points[i].anchor_b;
        *anchor = fine3_add(*anchor, fine3_along(outward, slide));
        rtk_fine arc = fine3_dot(fine3_add(b->arm, *anchor), angle);
        *anchor = fine3_add(*anchor, fine3_along(angle, fine_scale(arc, factor)));
    }
}

/* How far an anchor moves along the normal in the whole pass, as the solver will see it. */
static rtk_fine advance_of(const flight *f, rtk_fine3 anchor, vec3 normal) {
    rtk_fine turning = f->swing > 0 ? fine3_dot(fine3_add(f->arm, anchor), leverage(f, normal)) : 0;
    return fine3_dot(f->travel, normal) + turning;
}

static bool manifold_at(const flight *a, const flight *b, unit time, rtk_fine margin, manifold *m) {
    rtk_fine3 swung_a;
    rtk_fine3 swung_b;
    solid rooms[2];
    const solid *first = solid_after(a, time, &rooms[0], &swung_a);
    const solid *second = solid_after(b, time, &rooms[1], &swung_b);
    if (!rtk_collide(first, second, margin, m)) {
        return false;
    }
    for (uint32_t i = 0; i < m->count; i++) {
        m->points[i].anchor_a = fine3_add(m->points[i].anchor_a, swung_a);
        m->points[i].anchor_b = fine3_add(m->points[i].anchor_b, swung_b);
    }
    rtk_lead_the_turn(a, b, time, m);
    for (uint32_t i = 0; i < m->count; i++) {
        manifold_point *point = &m->points[i];
        rtk_fine opening =
            advance_of(b, point->anchor_b, m->normal) - advance_of(a, point->anchor_a, m->normal);
        /* They start apart, whatever a straight line back from here says. */
        point->separation = max64(point->separation - fine_scale(opening, time), 0);
    }
    return true;
}

static rtk_fine thickness_of(const solid *s) {
    return fine_from_fix16(type_of(s)->measures(s).thickness);
}

turning_outcome rtk_collide_turning(const flight *a, const flight *b, manifold *result) {
    /* Without a little overlap to aim for, the steps would only ever approach a touch. */
    rtk_fine overlap = min64(thickness_of(a->start) + thickness_of(b->start), CONTACT_MARGIN) / 2;
    rtk_fine3 travel = fine3_sub(b->travel, a->travel);
    unit time = 0;
    for (int advances = 0;; advances++) {
        rtk_fine3 swung;
        solid rooms[2];
        const solid *first = solid_after(a, time, &rooms[0], &swung);
        const solid *second = solid_after(b, time, &rooms[1], &swung);
        vec3 normal;
        rtk_fine gap = rtk_separation_of(first, second, &normal);
        if (advances == 0 && gap <= CONTACT_MARGIN) {
            return TURNING_NEAR;
        }
        rtk_fine closing = a->swing + b->swing - fine3_dot(travel, normal);
        rtk_fine left = fine_scale(closing, UNIT_ONE - time);
        if (gap <= 0 || advances == MAX_ADVANCES) {
            rtk_fine margin = CONTACT_MARGIN + max64(gap, left);
            return manifold_at(a, b, time, margin, result) ? TURNING_HIT : TURNING_MISS;
        }
        if (gap >= left) {
            return TURNING_MISS;
        }
        time += (unit)ratio_of(min64(gap + overlap, left), closing);
        time = min32(time, UNIT_ONE);
    }
}

/* A straight flight finds its level by Newton's method. One that turns only creeps up on it. */
bool rtk_find_overlap_onset(const flight *a, const flight *b, overlap_limit limit,
                            overlap_onset *onset) {
    rtk_fine3 travel = fine3_sub(b->travel, a->travel);
    rtk_fine swing = a->swing + b->swing;
    rtk_fine near_enough = limit.further / (swing > 0 ? 2 : 16);
    rtk_fine start = 0;
    onset->time = 0;
    for (int advances = 0;; advances++) {
        rtk_fine3 swung;
        solid rooms[2];
        const solid *first = solid_after(a, onset->time, &rooms[0], &swung);
        const solid *second = solid_after(b, onset->time, &rooms[1], &swung);
        rtk_fine gap = rtk_separation_of(first, second, &onset->normal);
        start = advances == 0 ? min64(gap, 0) : start;
        rtk_fine spare = gap - min64(-limit.depth, start - limit.further);
        rtk_fine closing = swing - fine3_dot(travel, onset->normal);
        if (closing > 0 && (spare <= near_enough || advances == MAX_ONSET_ADVANCES)) {
            rtk_fine sunk = min64(start - gap, closing);
            onset->touch_time = max32(onset->time - (unit)ratio_of(max64(sunk, 0), closing), 0);
            return true;
        }
        if (closing <= 0 || spare >= fine_scale(closing, UNIT_ONE - onset->time)) {
            return false;
        }
        onset->time = min32(onset->time + (unit)ratio_of(spare, closing), UNIT_ONE);
    }
}
