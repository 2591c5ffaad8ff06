/* Moves an assembly's bodies out of what they lie in, at the end of a pass, and gives them no
 * speed.
 *
 * The move is the least that opens the sunk contacts, as far as the joints and the other contacts
 * let it: a step of damped least squares. The joints may not allow it at all, as when two links
 * overlap at a pivot that they share. Steps would then go to and fro for ever, and pump energy in.
 * So, as in a trust-region method, a step is taken only if the shapes really do come apart by a
 * fair share of what was predicted. A contact that fails is asked for less, and then for nothing.
 *
 * To part two of its own links, an assembly might have to lift itself. It may spend on that only
 * the energy which it has lost in the same pass. */
#include <string.h>

#include "engine/collide/cast.h"
#include "engine/collide/surface.h"
#include "engine/solve/assembly_contacts.h"
#include "engine/solve/joint_energy.h"
#include "engine/world/contacts.h"
#include "engine/world/motion.h"

enum {
    MOST_TRIES = 3,
    MOST_TURN = FINE_ONE / 16,     /* of any body, in a pass */
    MOST_MISS = FINE_ONE / 2048,   /* by which a step may open a joint */
    SAME_FACE = UNIT_ONE / 10 * 9, /* the cosine between a triangle's normal and its contact's */

    /* As bits below what a contact asks for, and below what it is then promised. */
    LEAST_PROMISE_BITS = 6,
    FAIR_SHARE_BITS = 2,

    /* When rows oppose each other, a loop's joints give least, and a sunk contact between two links
     * gives most. These are bits below a row's usual give. */
    LOOP_FIRMNESS = 8,
    OUTER_FIRMNESS = 3,
    SUNK_INNER_FIRMNESS = -1,
};

static int64_t share_of_mass(const assembly *a, const assembly_body *body, int64_t energy) {
    return rtk_mul_div(energy, body->record->cache.mass, a->mass);
}

int64_t rtk_assembly_energy(const assembly *a, bool at_start) {
    int64_t sum = 0;
    FOR_EACH_BODY (body, a) {
        const solver_body *solved = body->solver;
        sum += share_of_mass(a, body,
                             body_energy(solved, at_start ? &solved->base : &solved->velocity));
    }
    return sum;
}

/* The share of the move in the bodies' `change` that the assembly has the energy for. */
static unit affordable_share(const assembly *a, unit share) {
    int64_t work = 0;
    FOR_EACH_BODY (body, a) {
        rtk_fine3 move = {body->change[0], body->change[1], body->change[2]};
        vec3 taken = fine3_narrow(fine3_scale(move, share), 0);
        work -= share_of_mass(a, body, energy_product(taken, body->solver->frame.gravity));
    }
    int64_t lost = max64(a->energy - rtk_assembly_energy(a, false), 0);
    return work <= lost ? share : (unit)rtk_mul_div(lost, share, work);
}

static solid foreseen_solid(const assembly *a, const assembly_joint *joint, int side,
                            const joint_context *context) {
    const constraint *source = joint->contact->source;
    const assembly_body *body = body_of(a, joint, side);
    const body_entry *entry = &context->entries[side == SIDE_A ? body->slot : source->other];
    motion_record pose = *entry->motion;
    if (entry->type != RTK_BODY_STATIC) {
        pose.center = body->foreseen.center;
        pose.rotation = body->foreseen.rotation;
        pose.cache.axes = body->foreseen.axes;
    }
    uint32_t shape = side == SIDE_A ? source->contact->shape_a : source->contact->shape_b;
    return solid_of(&entry->body->shapes[shape], &pose);
}

/* How deep the contact's shapes lie in each other at the foreseen poses; 0 if they do not. */
static rtk_fine true_depth(const assembly *a, const assembly_joint *joint,
                           const joint_context *context) {
    solid own = foreseen_solid(a, joint, SIDE_A, context);
    solid other = foreseen_solid(a, joint, SIDE_B, context);
    vec3 normal;
    if (!is_surface(&other)) {
        return max64(-rtk_separation_of(&own, &other, &normal), 0);
    }
    rtk_fine depth = 0;
    bounds box = solid_bounds(&own);
    FOR_EACH_PART (at, &other, &box) {
        rtk_fine in_part = -rtk_separation_of(&own, at.part, &normal);
        if (vec3_dot(normal, joint->contact->source->manifold->normal) > SAME_FACE) {
            depth = max64(depth, in_part);
        }
    }
    return depth;
}

/* The move is kept in the bodies' `correction`. */
static void foresee_move(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        solver_velocity move = pack(body->correction);
        body->foreseen = rtk_pose_after(body, &move);
    }
}

static void forget_move(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        memset(body->correction, 0, sizeof body->correction);
        body->foreseen = body->pose;
        body->trusted_turn = MOST_TURN;
    }
}

/* The points know of a link's turn only to the first order, so it may have sunk unseen. */
static bool may_have_rolled_in(const assembly *a, const assembly_joint *joint) {
    const assembly_body *body = body_of(a, joint, SIDE_A);
    rtk_fine3 turn = radians_turned(body->solver->travel.angular, body->record);
    int32_t angle = (int32_t)min64(fine3_taxicab(turn), FINE_ONE);
    rtk_fine arc = fine_multiply(body->record->cache.reach, angle, FINE_BITS);
    return !joint->contact->inner && !body->record->cache.round && joint->contact->total > 0 &&
           fine_multiply(arc, angle, FINE_BITS + 1) > SUNK_DEPTH;
}

static void deepen_points(const assembly_joint *joint, rtk_fine depth) {
    rtk_fine least = INT64_MAX;
    FOR_EACH_POINT (row, joint) {
        least = min64(least, row->value);
    }
    FOR_EACH_POINT (row, joint) {
        row->value -= max64(depth + least, 0);
    }
}

/* The shapes' true depth is believed before the points'. But on a surface it may not be found. */
static void ask_for_lift(const assembly *a, const assembly_joint *joint,
                         const joint_context *context) {
    assembly_contact *contact = joint->contact;
    rtk_fine sunk = sunk_depth(joint);
    contact->depth = sunk > 0 || may_have_rolled_in(a, joint) ? true_depth(a, joint, context) : 0;
    if (contact->inner) {
        sunk = min64(sunk, contact->depth);
    } else if (contact->depth > (sunk > 0 ? 0 : SUNK_DEPTH)) {
        deepen_points(joint, contact->depth);
        sunk = contact->depth;
    }
    contact->lift =
        min64(sunk, (rtk_fine)context->contacts->push_speed * context->timing->substeps);
}

static bool any_lift(const assembly *a) {
    bool any = false;
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        any = any || joint->contact->lift > 0;
    }
    return any;
}

/* Coming out of anything else goes before parting two links. Returns whether it is left to those.
 */
static bool give_way_to_outer(const assembly *a) {
    bool outer = false;
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        outer = outer || (joint->contact->lift > 0 && !joint->contact->inner);
    }
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        joint->contact->lift = outer && joint->contact->inner ? 0 : joint->contact->lift;
    }
    return !outer;
}

/* Friction, motors and springs do not resist the move. */
static void keep_only_bounds(assembly_joint *joint) {
    if (joint->contact != NULL) {
        joint->row_count = joint->contact->source->points;
        memset(joint->contact->resistances, 0, sizeof joint->contact->resistances);
    }
    FOR_EACH_ROW (row, joint) {
        bool drives = row->role == ROW_MOTOR || row->role == ROW_SPRING;
        row->most = drives ? 0 : MAX_JOINT_IMPULSE;
        row->active = row->active && !drives;
        row->give = rescaled(row->give, -LOOP_FIRMNESS);
        row->passed = row->waits = false;
        row->foreseen = 0;
    }
}

static void aim_points(const assembly_joint *joint) {
    const assembly_contact *contact = joint->contact;
    int firmness = !contact->inner ? OUTER_FIRMNESS : contact->lift > 0 ? SUNK_INNER_FIRMNESS : 0;
    FOR_EACH_POINT (row, joint) {
        row->speed = min64(-row->value, contact->lift);
        row->give = rescaled(contact->give, -firmness);
        row->active = row->active || row->speed > 0;
    }
}

/* Velocities stand for the move, so nothing else may be moving. */
static void find_move(assembly *a) {
    rtk_weigh_assembly(a);
    rtk_clear_nodes(a);
    FOR_EACH_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            row->impulse = row->relaxed = row->outer_speed = 0;
        }
    }
    rtk_solve_bounds(a);
}

static rtk_fine promised_lift(const assembly *a, const assembly_joint *joint) {
    rtk_fine left = 0;
    FOR_EACH_POINT (row, joint) {
        left = max64(left, -row->value - rtk_row_speed(a, joint, row));
    }
    return sunk_depth(joint) - left;
}

/* Gives up the contacts that the joints hold fast. False if none is left. */
static bool note_promises(const assembly *a, unit share) {
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        assembly_contact *contact = joint->contact;
        rtk_fine promise = contact->lift > 0 ? promised_lift(a, joint) : 0;
        bool opens = share > 0 && promise > contact->lift >> LEAST_PROMISE_BITS;
        contact->lift = opens ? contact->lift : 0;
        contact->promise = fine_scale(min64(promise, contact->lift), share);
    }
    return any_lift(a);
}

/* Returns the most by which the move opens a joint. */
static rtk_fine foresee_joints(const assembly *a) {
    foresee_move(a);
    rtk_fine worst = 0;
    for (assembly_joint *joint = a->joints; joint < a->joints + a->first_contact; joint++) {
        rtk_foresee_rows(a, joint);
        FOR_EACH_ROW (row, joint) {
            worst = max64(worst, row->active ? abs64(miss_of(row)) : 0);
        }
    }
    return worst;
}

/* Takes a share of the move, and then closes what its arcs open. False if that fails. */
static bool take_move(assembly *a, unit share) {
    FOR_EACH_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            bool may_close = row->role == ROW_LIMIT && row->active;
            rtk_fine travel = may_close ? fine_scale(rtk_row_speed(a, joint, row), share) : 0;
            row->aim = error_of(row, row->value + travel);
        }
    }
    rtk_take_step(a, share);
    for (int round = 0; foresee_joints(a) > MOST_MISS / 8 && round < 2; round++) {
        rtk_find_correction(a);
        rtk_take_step(a, rtk_trusted_share(a));
    }
    return a->cut || foresee_joints(a) <= MOST_MISS;
}

/* Asks less of each contact that has not opened as promised. False if there is one. */
static bool check_promises(const assembly *a, const joint_context *context, bool closed,
                           bool last) {
    bool kept = closed;
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        assembly_contact *contact = joint->contact;
        if (contact->lift > 0 && contact->depth > 0 &&
            (!closed || contact->depth - true_depth(a, joint, context) <= contact->promise >>
                            FAIR_SHARE_BITS)) {
            contact->lift = last && closed ? 0 : contact->promise >> FAIR_SHARE_BITS;
            kept = false;
        }
    }
    return kept;
}

/* Otherwise no move can shift its centre of mass. */
static bool is_supported(const assembly *a) {
    bool found = false;
    FOR_EACH_BODY (body, a) {
        found = found || !body->dynamic;
    }
    return found;
}

static bool try_move(assembly *a, const joint_context *context, bool last) {
    bool only_links = give_way_to_outer(a);
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        aim_points(joint);
    }
    find_move(a);
    if (rtk_trusted_share(a) < UNIT_ONE / 2) {
        rtk_damp_turns(a);
        find_move(a);
    }
    unit share = rtk_trusted_share(a);
    if (only_links && is_supported(a)) {
        share = affordable_share(a, share);
    }
    return note_promises(a, share) && check_promises(a, context, take_move(a, share), last);
}

bool rtk_part_assembly(assembly *a, const joint_context *context) {
    forget_move(a);
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        ask_for_lift(a, joint, context);
    }
    if (!any_lift(a)) {
        return false;
    }
    FOR_EACH_JOINT (joint, a) {
        keep_only_bounds(joint);
    }
    for (int tries = 0; tries < MOST_TRIES && any_lift(a); tries++) {
        if (try_move(a, context, tries > 0)) {
            FOR_EACH_BODY (body, a) {
                if (body->dynamic) {
                    body->solver->travel =
                        velocity_add(body->solver->travel, pack(body->correction));
                }
            }
            return true;
        }
        forget_move(a);
    }
    return false;
}
