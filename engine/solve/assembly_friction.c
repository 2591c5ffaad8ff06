/* Coulomb's friction for the contacts that an assembly solves, by a semismooth Newton's method.
 *
 * Friction that sticks has all its rows in the matrix. Friction that slips is turned so that its
 * first row faces the slip, and that row pushes with all that the load allows. A push across the
 * slip only turns it, so the second row is a damper, whose compliance is the slip over that bound.
 */
#include "engine/solve/assembly_contacts.h"

enum {
    /* Within a stage an impulse may miss its bound by 2^-this of it. The next stage mends that. */
    TOLERANCE_BITS = 4,
    ASKEW_BITS = 2, /* likewise for the second row of a slip */
};

#define MAX_GIVE (INT64_C(1) << 56)

/* NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared needs none. */
#define FOR_EACH_RESISTANCE(friction, joint)                                                       \
    for (resistance *friction = (joint)->contact->resistances;                                     \
         (friction) < (joint)->contact->resistances + RESISTANCE_KINDS; (friction)++)              \
        if ((friction)->row_count > 0)
/* NOLINTEND(bugprone-macro-parentheses) */

static int64_t bound_of(const assembly_joint *joint, const resistance *friction) {
    return min64(fine_multiply(contact_load(joint), friction->limit, UNIT_BITS), MAX_JOINT_IMPULSE);
}

rtk_fine3 rtk_friction_impulse(const resistance *friction) {
    rtk_fine3 sum = {0, 0, 0};
    for (int i = 0; i < friction->row_count; i++) {
        sum = fine3_add(sum, fine3_along(friction->directions[i], friction->rows[i].impulse));
    }
    return sum;
}

static int64_t strength_of(const resistance *friction) {
    int64_t across = friction->row_count > 1 ? friction->rows[1].impulse : 0;
    return rtk_length_of((rtk_fine3){friction->rows[0].impulse, across, 0});
}

static void point_rows(const assembly_joint *joint, resistance *friction, vec3 first) {
    friction->directions[0] = first;
    friction->directions[1] =
        vec3_cross(joint->contact->source->manifold->normal, first, UNIT_BITS);
    for (int i = 0; i < friction->row_count; i++) {
        joint_row *row = &friction->rows[i];
        if (friction->lever == 0) {
            row->push = vec3_scale(friction->directions[i], 1, UNIT_BITS - ANCHOR_BITS);
        }
        row->twist[SIDE_B] = vec3_scale(friction->directions[i], friction->lever, UNIT_BITS);
        row->twist[SIDE_A] = vec3_negate(row->twist[SIDE_B]);
    }
}

/* Turns the first row towards the vector that has these parts along the two, and returns its
 * length. The bodies are left as they are. */
static int64_t face(const assembly_joint *joint, resistance *friction, int64_t along,
                    int64_t across) {
    int64_t length = 0;
    vec3 in_plane = rtk_direction_of((rtk_fine3){along, across, 0}, &length);
    if (length > 0) {
        int64_t one = 0;
        vec3 sum = vec3_add(vec3_scale(friction->directions[0], in_plane.x, UNIT_BITS),
                            vec3_scale(friction->directions[1], in_plane.y, UNIT_BITS));
        point_rows(joint, friction, rtk_direction_of(vec3_widen(sum), &one));
    }
    return min64(length, MAX_JOINT_IMPULSE);
}

static void face_own_impulse(const assembly_joint *joint, resistance *friction) {
    joint_row *last = &friction->rows[friction->row_count - 1];
    int64_t across = last != friction->rows ? last->impulse : 0;
    int64_t length = face(joint, friction, friction->rows->impulse, across);
    last->impulse = 0;
    friction->rows->impulse = length;
}

static void soften_across(const assembly_joint *joint, const resistance *friction, rtk_fine slip) {
    if (friction->row_count > 1) {
        int bits = 2 * WEIGHT_BITS + FIX16_BITS + JOINT_IMPULSE_BITS - FINE_BITS - joint->mass_bits;
        int64_t give = root_of_ratio(abs64(slip) + 1, bound_of(joint, friction) + 1, bits);
        friction->rows[1].give = clamp64(give, joint->contact->give, MAX_GIVE);
    }
}

void rtk_start_friction(assembly_joint *joint, const rtk_fine3 impulses[RESISTANCE_KINDS]) {
    vec3 normal = joint->contact->source->manifold->normal;
    FOR_EACH_RESISTANCE (friction, joint) {
        point_rows(joint, friction, friction->row_count > 1 ? any_tangent(normal) : normal);
        int64_t bound = bound_of(joint, friction);
        for (int i = 0; i < friction->row_count && bound > 0; i++) {
            friction->rows[i].impulse = fine3_dot(impulses[friction - joint->contact->resistances],
                                                  friction->directions[i]);
        }
        friction->sticks = strength_of(friction) < bound - (bound >> TOLERANCE_BITS);
    }
}

void rtk_follow_friction(const assembly *a, const assembly_joint *joint) {
    FOR_EACH_RESISTANCE (friction, joint) {
        if (!friction->sticks && friction->rows->impulse != 0) {
            face_own_impulse(joint, friction);
            rtk_fine slip = conveyor_speed(joint, friction->rows);
            for (int side = 0; side < SIDES; side++) {
                slip += rtk_side_speed(a, joint, friction->rows, side,
                                       &body_of(a, joint, side)->solver->velocity);
            }
            soften_across(joint, friction, slip);
        }
    }
}

static void clear_impulses(const assembly *a, const assembly_joint *joint,
                           const resistance *friction) {
    for (int i = 0; i < friction->row_count; i++) {
        rtk_set_impulse(a, joint, &friction->rows[i], 0);
        friction->rows[i].relaxed = 0;
    }
}

static void reweigh(assembly *a, assembly_joint *joint) {
    rtk_weigh_rows(a, joint);
    a->factored = false;
}

static void choose_rows(assembly *a, const resistance *friction) {
    for (int i = 0; i < friction->row_count; i++) {
        joint_row *row = &friction->rows[i];
        row->relaxed = friction->sticks ? row->impulse : 0;
        set_active(a, row, friction->sticks || (i > 0 && friction->rows->impulse != 0));
    }
}

static void stick(assembly *a, assembly_joint *joint, resistance *friction) {
    clear_impulses(a, joint, friction);
    friction->sticks = true;
    friction->rows[friction->row_count - 1].give = joint->contact->give;
    reweigh(a, joint);
    choose_rows(a, friction);
}

/* Pushes as hard as the load allows, towards the vector that has these parts along the rows. */
static void slip(assembly *a, assembly_joint *joint, resistance *friction, const int64_t way[2],
                 rtk_fine speed) {
    clear_impulses(a, joint, friction);
    friction->sticks = false;
    face(joint, friction, way[0], way[1]);
    soften_across(joint, friction, speed);
    reweigh(a, joint);
    rtk_set_impulse(a, joint, friction->rows, bound_of(joint, friction));
    choose_rows(a, friction);
}

static void slip_as_it_pushes(assembly *a, assembly_joint *joint, resistance *friction) {
    const int64_t way[] = {friction->rows[0].impulse,
                           friction->row_count > 1 ? friction->rows[1].impulse : 0};
    slip(a, joint, friction, way, rtk_row_speed(a, joint, friction->rows));
}

/* For a contact that has just taken a load. */
static void oppose_motion(assembly *a, assembly_joint *joint, resistance *friction) {
    int64_t way[] = {0, 0};
    for (int i = 0; i < friction->row_count; i++) {
        way[i] = -rtk_row_speed(a, joint, &friction->rows[i]);
    }
    rtk_fine speed = rtk_length_of((rtk_fine3){way[0], way[1], 0});
    if (speed > SPEED_SLOP) {
        slip(a, joint, friction, way, speed);
    } else {
        stick(a, joint, friction);
    }
}

bool rtk_release_friction(assembly *a, const assembly_joint *joint) {
    FOR_EACH_POINT (row, joint) {
        if (row->active) {
            return false;
        }
    }
    bool changed = false;
    FOR_EACH_RESISTANCE (friction, joint) {
        if (friction->sticks || strength_of(friction) != 0) {
            clear_impulses(a, joint, friction);
            friction->sticks = false;
            choose_rows(a, friction);
            changed = true;
        }
    }
    return changed;
}

void rtk_begin_friction(assembly *a, const assembly_joint *joint) {
    FOR_EACH_RESISTANCE (friction, joint) {
        choose_rows(a, friction);
    }
}

bool rtk_renew_friction(assembly *a, assembly_joint *joint) {
    bool changed = rtk_release_friction(a, joint);
    FOR_EACH_RESISTANCE (friction, joint) {
        int64_t bound = bound_of(joint, friction);
        if (friction->sticks && strength_of(friction) > bound) {
            slip_as_it_pushes(a, joint, friction);
            changed = true;
        } else if (!friction->sticks && friction->rows->impulse != 0) {
            rtk_set_impulse(a, joint, friction->rows, bound);
            changed = true;
        }
    }
    return changed;
}

bool rtk_grip_friction(assembly *a, assembly_joint *joint) {
    bool changed = false;
    FOR_EACH_RESISTANCE (friction, joint) {
        if (!friction->sticks && friction->rows->impulse != 0 &&
            rtk_row_speed(a, joint, friction->rows) > SPEED_SLOP) {
            stick(a, joint, friction);
            changed = true;
        }
    }
    return changed;
}

static bool fit(assembly *a, assembly_joint *joint, resistance *friction) {
    int64_t bound = bound_of(joint, friction);
    int64_t tolerance = bound >> TOLERANCE_BITS;
    const joint_row *rows = friction->rows;
    bool askew = friction->row_count > 1 && abs64(rows[1].impulse) > bound >> ASKEW_BITS;
    if (bound == 0) {
        return false;
    }
    if (friction->sticks ? strength_of(friction) > bound + tolerance : askew) {
        slip_as_it_pushes(a, joint, friction);
    } else if (!friction->sticks && rows->impulse == 0) {
        oppose_motion(a, joint, friction);
    } else if (!friction->sticks && abs64(rows->impulse - bound) > tolerance) {
        rtk_set_impulse(a, joint, friction->rows, bound);
    } else {
        return false;
    }
    return true;
}

bool rtk_fit_friction(assembly *a, assembly_joint *joint) {
    bool changed = false;
    FOR_EACH_RESISTANCE (friction, joint) {
        changed = fit(a, joint, friction) || changed;
    }
    return changed;
}
