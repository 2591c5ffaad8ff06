#include "engine/solve/collision.h"

#include "engine/collide/cast.h"
#include "engine/collide/surface.h"
#include "engine/solve/joint_blow.h"
#include "engine/world/contacts.h"
#include "engine/world/motion.h"

enum {
    STALE_COSINE = UNIT_ONE / 1000 * 990, /* eight degrees */
    MOST_JACOBIAN = LONGEST_LEVER * UNIT_ONE,
};

_Static_assert((int)MAX_BLOW_ROWS <= (int)LCP_ROWS, "a joint's rows take the place of a contact's");

static struck_body *strike(solver *s, uint32_t index) {
    solver_body *body = &s->context.bodies[index];
    if (body->struck == 0) {
        struck_body added = {.index = index,
                             .pose = attitude_at_start(s->entries[body->slot].motion)};
        array_append(&s->impacts.struck, added);
        body->struck = s->impacts.struck.count;
    }
    return &s->impacts.struck.items[body->struck - 1];
}

/* A substep's velocity is that of its middle. Without this correction a bounce would gain or lose
 * height, depending on when it came. Pushing out of an overlap is no acceleration, so is left out.
 */
static vec3 gain_by(const solver_body *body, unit time) {
    rtk_fine3 gain = vec3_widen(vec3_sub(body->velocity.linear, body->base.linear));
    gain = fine3_clamp(gain, fine3_largest(vec3_widen(body->frame.gravity)));
    return vec3_scale(fine3_truncate(gain), time - UNIT_ONE / 2, UNIT_BITS);
}

static vec3 times_radii(rtk_fine3 spin, const body_record *body) {
    vec3 radii = body->cache.radii;
    return fine3_narrow((rtk_fine3){fine_multiply(spin.x, radii.x, ANCHOR_BITS),
                                    fine_multiply(spin.y, radii.y, ANCHOR_BITS),
                                    fine_multiply(spin.z, radii.z, ANCHOR_BITS)},
                        TUMBLE_BITS);
}

static collision_body body_now(const collision *hit, solver *s, uint32_t index) {
    const solver_body *solved = &s->context.bodies[index];
    collision_body body = {.solved = solved, .axes = solved->frame.axes};
    if (index == GROUND_BODY) {
        return body;
    }
    solver_velocity travel = travel_by(s, solved, hit->time);
    body.record = s->entries[solved->slot].body;
    body.center = fine3_add(s->entries[solved->slot].motion->center, vec3_widen(travel.linear));
    body.spin_capped = solved->struck != 0 && struck_of(s, solved)->spin_capped;
    body.in_solver = solved->velocity;
    body.velocity = solved->velocity;
    body.velocity.linear = vec3_add(body.velocity.linear, gain_by(solved, hit->time));
    const mat3 *own_axes = rtk_joints_tumbling_axes(&s->jointed, index);
    body.tumbled = tumbles(body.record) && own_axes == NULL;
    body.axes = own_axes != NULL ? *own_axes : body.axes;
    if (body.tumbled) {
        attitude *pose = &strike(s, index)->pose;
        rtk_fine3 spin = rtk_tumble(pose, solved, body.record, time_in_pass(s, hit->time),
                                    travel.angular, solved->velocity.angular);
        body.velocity.angular = times_radii(spin, body.record);
        body.axes = pose->axes;
    }
    return body;
}

/* How far the body is from where its free flight would have taken it. */
static rtk_fine distance_astray(const solver *s, const solver_body *body, unit time) {
    if (body->struck == 0) {
        return 0;
    }
    rtk_fine3 expected = fine3_scale(fine3_from_anchor(s->entries[body->slot].motion->cache.travel),
                                     time_in_pass(s, time) / s->timing->substeps);
    return fine3_largest(fine3_sub(vec3_widen(travel_by(s, body, time).linear), expected));
}

static solid solid_now(const solver *s, uint32_t slot, const solver_body *body, uint32_t shape,
                       unit time) {
    const body_entry *entry = &s->entries[slot];
    motion_record pose = *entry->motion;
    solver_velocity travel = travel_by(s, body, time);
    pose.center = fine3_add(pose.center, vec3_widen(travel.linear));
    if (entry->type != RTK_BODY_STATIC && !entry->body->cache.round) {
        turn_in_world(
            &pose, fine3_to_world(&body->frame.axes, radians_turned(travel.angular, entry->body)));
        pose.cache.axes = mat3_from_quat(pose.rotation);
    }
    return solid_of(&entry->body->shapes[shape], &pose);
}

/* Any triangle will do, since one contact stands for many. */
static bool is_near_surface(const solid *own, const solid *surface, vec3 normal, rtk_fine margin) {
    bounds box = solid_bounds(own);
    box = bounds_grow(&box, margin);
    FOR_EACH_PART (at, surface, &box) {
        vec3 towards;
        if (rtk_separation_of(own, at.part, &towards) <= margin &&
            vec3_dot(towards, normal) >= STALE_COSINE) {
            return true;
        }
    }
    return false;
}

bool rtk_contact_is_stale(const solver *s, const constraint *c, unit time) {
    const solver_body *a = &s->context.bodies[c->body_a];
    const solver_body *b = &s->context.bodies[c->body_b];
    rtk_fine thickness = s->entries[a->slot].body->cache.thickness;
    if (c->on_course ||
        distance_astray(s, a, time) + distance_astray(s, b, time) <= thickness / 16) {
        return false;
    }
    solid own = solid_now(s, a->slot, a, c->contact->shape_a, time);
    solid other = solid_now(s, c->other, b, c->contact->shape_b, time);
    if (is_surface(&other)) {
        return !is_near_surface(&own, &other, c->manifold->normal, thickness / 8);
    }
    solid_gap gap = rtk_gap_between(&own, &other);
    return gap.distance > thickness / 8 || vec3_dot(gap.normal, c->manifold->normal) < STALE_COSINE;
}

/* A contact while its rows are made. */
typedef struct row_maker {
    lcp_contact *contact;
    const collision_body *bodies[SIDES];
    vec3 surface_slip;
} row_maker;

static vec3 jacobian_of(const collision_body *body, vec3 moment) {
    if (body->record == NULL) {
        return (vec3){0, 0, 0};
    }
    rtk_fine3 scaled = times_each(vec3_widen(mat3_to_local(&body->axes, moment)),
                                  body->solved->frame.inverse_radii, JACOBIAN_SHIFT);
    return unlocked_spin(body->solved, fine3_truncate(fine3_clamp(scaled, MOST_JACOBIAN)));
}

/* The moments are about each body's centre, in world axes and Q7.24. */
static lcp_row *add_row(const row_maker *maker, vec3 linear, vec3 moment_a, vec3 moment_b) {
    lcp_row *row = &maker->contact->rows[maker->contact->row_count++];
    *row = (lcp_row){.linear = linear,
                     .angular = {vec3_negate(jacobian_of(maker->bodies[SIDE_A], moment_a)),
                                 jacobian_of(maker->bodies[SIDE_B], moment_b)}};
    row->speed = row_speed(linear, row->angular, &maker->bodies[SIDE_A]->velocity,
                           &maker->bodies[SIDE_B]->velocity);
    for (int side = 0; side < SIDES; side++) {
        row->angular[side] =
            maker->bodies[side]->spin_capped ? (vec3){0, 0, 0} : row->angular[side];
    }
    return row;
}

static lcp_row *add_push(const row_maker *maker, vec3 direction, const vec3 arms[SIDES]) {
    return add_row(maker, direction, vec3_cross(arms[SIDE_A], direction, UNIT_BITS),
                   vec3_cross(arms[SIDE_B], direction, UNIT_BITS));
}

static void add_turn(const row_maker *maker, vec3 axis, int32_t lever) {
    vec3 moment = vec3_scale(axis, lever, UNIT_BITS);
    add_row(maker, (vec3){0, 0, 0}, moment, moment);
}

/* From each centre to a point, in world axes. Angular momentum is kept only if both arms end at one
 * place, so B's follows from A's; unless B is a ball, whose arm must lie along the normal. */
static void find_arms(const row_maker *maker, const contact_point *point, vec3 arms[SIDES]) {
    const collision_body *a = maker->bodies[SIDE_A];
    const collision_body *b = maker->bodies[SIDE_B];
    vec3 a_to_b = fine3_narrow(fine3_sub(b->center, a->center), TO_ANCHOR);
    bool both_move = maker->contact->body[SIDE_B] != LCP_FIXED_BODY;
    if (both_move && b->record->cache.round && !a->record->cache.round) {
        arms[SIDE_B] = point->anchor_b;
        arms[SIDE_A] = vec3_add(arms[SIDE_B], a_to_b);
        return;
    }
    arms[SIDE_A] = mat3_to_world(&a->solved->frame.axes, point->anchor_a);
    arms[SIDE_B] = both_move ? vec3_sub(arms[SIDE_A], a_to_b)
                             : mat3_to_world(&b->solved->frame.axes, point->anchor_b);
}

static void find_tangents(vec3 normal, vec3 tangents[2]) {
    tangents[0] = any_tangent(normal);
    tangents[1] = vec3_cross(normal, tangents[0], UNIT_BITS);
}

/* Friction acts at the middle of the points that touch, and twist over their spread. */
static void add_resistances(const lcp *problem, const row_maker *maker,
                            const manifold_record *record, vec3 arms[SIDES][MAX_POINTS]) {
    lcp_contact *contact = maker->contact;
    uint32_t count = contact->point_count;
    vec3 tangents[2];
    find_tangents(record->normal, tangents);
    if (record->friction > 0) {
        const vec3 middle[SIDES] = {rtk_centroid(arms[SIDE_A], count),
                                    rtk_centroid(arms[SIDE_B], count)};
        for (int i = 0; i < 2; i++) {
            lcp_row *row = add_push(maker, tangents[i], middle);
            row->speed = wrapping_add32(row->speed, vec3_dot(maker->surface_slip, tangents[i]));
        }
        rtk_lcp_add_resistance(problem, contact, 2, record->friction);
    }
    unit twist_limit = count > 1 ? record->friction : record->roll_limit;
    if (twist_limit > 0) {
        add_turn(maker, record->normal,
                 count > 1 ? rtk_spread(arms[SIDE_A], count) : record->roll_lever);
        rtk_lcp_add_resistance(problem, contact, 1, twist_limit);
    }
    if (record->roll_limit > 0) {
        add_turn(maker, tangents[0], record->roll_lever);
        add_turn(maker, tangents[1], record->roll_lever);
        rtk_lcp_add_resistance(problem, contact, 2, record->roll_limit);
    }
}

static void add_rows(const lcp *problem, const row_maker *maker, const manifold_record *record,
                     uint32_t points, unit restitution) {
    vec3 arms[SIDES][MAX_POINTS];
    for (; points != 0; points &= points - 1) {
        vec3 both[SIDES];
        find_arms(maker, &record->points[lowest_bit(points)], both);
        arms[SIDE_A][maker->contact->point_count] = both[SIDE_A];
        arms[SIDE_B][maker->contact->point_count++] = both[SIDE_B];
        lcp_row *row = add_push(maker, record->normal, both);
        row->target = mul32(min32(row->speed, 0), -restitution, UNIT_BITS);
    }
    add_resistances(problem, maker, record, arms);
}

/* Brings the new contact's bodies up to the instant. `known` were in the problem before it. */
static row_maker meet_bodies(collision *hit, solver *s, lcp_contact *contact, uint32_t known,
                             uint32_t body_b) {
    row_maker maker = {.contact = contact};
    for (; known < hit->problem.body_count; known++) {
        strike(s, hit->problem.bodies[known].index);
        hit->bodies[known] = body_now(hit, s, hit->problem.bodies[known].index);
    }
    if (contact->body[SIDE_B] == LCP_FIXED_BODY) {
        hit->bodies[LCP_FIXED_BODY] = body_now(hit, s, body_b);
    }
    for (int side = 0; side < SIDES; side++) {
        maker.bodies[side] = &hit->bodies[contact->body[side]];
    }
    bool a_dominates = contact->share[SIDE_A] == 0 && contact->body[SIDE_B] != LCP_FIXED_BODY;
    int moved = a_dominates ? SIDE_B : SIDE_A;
    contact->reduced_mass =
        fine_scale(maker.bodies[moved]->record->cache.mass, contact->share[moved]);
    return maker;
}

void rtk_collision_add(collision *hit, solver *s, uint32_t number, uint32_t points,
                       unit restitution) {
    const constraint *c = s->constraints.items[number];
    uint32_t known = hit->problem.body_count;
    row_maker maker = meet_bodies(hit, s, add_to_lcp(&hit->problem, s, number), known, c->body_b);
    maker.surface_slip = rtk_surface_slip(&s->context, c);
    add_rows(&hit->problem, &maker, c->manifold, points, restitution);
}

/* The problem's body A must be dynamic, so that may be the joint's B. The joint already holds, so
 * a lock only keeps its speed from changing. */
static void add_joint_row(const row_maker *maker, const blow_row *blow, int first) {
    vec3 linear = first == SIDE_A ? blow->linear : vec3_negate(blow->linear);
    lcp_row *row =
        add_row(maker, linear, vec3_negate(blow->moments[first]), blow->moments[SIDE_B - first]);
    row->speed = 0;
}

void rtk_collision_add_joint(collision *hit, solver *s, uint32_t number) {
    const solver_joint *joint = &s->jointed.joints.items[number];
    const solver_body *bodies = s->context.bodies;
    int first = joint->dynamic[SIDE_A] ? SIDE_A : SIDE_B;
    int second = SIDE_B - first;
    uint32_t known = hit->problem.body_count;
    lcp_contact *contact = rtk_lcp_add_contact(
        &hit->problem, bodies, &bodies[joint->bodies[first]],
        joint->dynamic[second] ? &bodies[joint->bodies[second]] : NULL,
        share_of(s->entries[joint->slots[first]].body, s->entries[joint->slots[second]].body));
    contact->constraint = number;
    contact->is_joint = true;
    row_maker maker = meet_bodies(hit, s, contact, known, joint->bodies[second]);
    blow_rows rows = rtk_blow_rows(&s->jointed, joint);
    for (uint32_t i = 0; i < rows.count; i++) {
        add_joint_row(&maker, &rows.items[i], first);
    }
    contact->point_count = rows.has_limit;
    contact->lock_count = (uint8_t)(rows.count - rows.has_limit);
}

void rtk_collision_load_joint(const solver *s, const lcp_contact *contact, unit fraction) {
    int64_t impulses[MAX_BLOW_ROWS];
    for (int i = 0; i < contact->row_count; i++) {
        impulses[i] = fine_scale(rtk_lcp_impulse(&contact->rows[i]), fraction);
    }
    rtk_take_blow(&s->jointed, &s->jointed.joints.items[contact->constraint], impulses,
                  contact->reduced_mass);
}

static vec3 spin_for_solver(const collision_body *body, vec3 angular) {
    rtk_fine3 spin = times_each(vec3_widen(angular), body->record->cache.inverse_radii,
                                INVERSE_RADIUS_BITS - TUMBLE_BITS);
    spin = fine3_to_local(&body->solved->frame.axes, fine3_to_world(&body->axes, spin));
    return times_radii(spin, body->record);
}

static void note_bend(const solver *s, struck_body *struck, const solver_body *body, vec3 kick,
                      unit time) {
    int32_t sharpness = saturate32(fine3_largest(vec3_widen(kick)));
    if (sharpness > struck->bend_sharpness) {
        struck->bend_sharpness = sharpness;
        struck->bend_time = time_in_pass(s, time);
        struck->bend_travel = travel_by(s, body, time);
    }
}

/* The base takes the change too, so that later substeps do not repeat it. */
static void change_velocity(solver_body *body, struck_body *struck, solver_velocity wanted,
                            unit time) {
    solver_velocity allowed = velocity_within(wanted, &body->limit);
    struck->spin_capped |= !fine3_is_zero(vec3_widen(vec3_sub(wanted.angular, allowed.angular)));
    solver_velocity kick = velocity_sub(allowed, body->velocity);
    body->velocity = allowed;
    body->base = velocity_add(body->base, kick);
    struck->offset = velocity_sub(struck->offset, velocity_scale(kick, time));
}

void rtk_collision_apply(collision *hit, solver *s, unit fraction) {
    for (uint32_t i = 1; i < hit->problem.body_count; i++) {
        const collision_body *body = &hit->bodies[i];
        uint32_t index = hit->problem.bodies[i].index;
        solver_body *solved = &s->context.bodies[index];
        solver_velocity kick = rtk_lcp_change(&hit->problem, i, fraction);
        solver_velocity wanted = velocity_add(body->in_solver, kick);
        if (body->tumbled) {
            wanted.angular = spin_for_solver(body, vec3_add(body->velocity.angular, kick.angular));
        }
        strike(s, index)->spin_capped = body->spin_capped;
        note_bend(s, strike(s, index), solved, kick.linear, hit->time);
        change_velocity(solved, strike(s, index), wanted, hit->time);
    }
}
