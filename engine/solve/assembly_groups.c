/* Chooses the contacts that assemblies solve (assembly_contacts.h), and has their matrices planned.
 *
 * An assembly takes all its contacts with static and kinematic bodies, and those between its own
 * links. It takes one with another dynamic body only where the two overlap, or where a light body
 * of its own stands between much heavier things. The other side then joins the same matrix: a whole
 * assembly, or a body without joints, which is called a guest. */
#include "engine/solve/joints.h"

enum {
    HEAVY_RATIO = 8
};

/* An assembly or a guest. Those that contacts connect form a group, which is led by the first. */
typedef struct party {
    joint_set set;
    uint32_t first_joint;   /* in the room's list */
    uint32_t leader;        /* or an earlier party that leads to it */
    uint32_t next;          /* of its group */
    uint32_t first_contact; /* of a list of those taken whose body A is here */
    rtk_wide burden;        /* the heaviest mass that touches it */
} party;

static bool add_party(group_room *room, const rtk_allocator *allocator, joint_set set) {
    party added = {set, room->joints.count, room->parties.count, NO_INDEX, NO_INDEX, 0};
    return array_push(allocator, &room->parties, added);
}

bool rtk_note_assembly(joint_solver *s, const rtk_allocator *allocator, const joint_set *set) {
    group_room *room = &s->groups;
    if (!array_reserve(allocator, &room->joints, (size_t)room->joints.count + set->joint_count) ||
        !add_party(room, allocator, *set)) {
        return false;
    }
    for (uint32_t i = 0; i < set->joint_count; i++) {
        array_append(&room->joints, set->joints[i]);
    }
    return true;
}

static void find_members(joint_solver *s) {
    group_room *room = &s->groups;
    for (uint32_t i = 0; i < s->vertices.count; i++) {
        room->party_of.items[i] = NO_INDEX;
    }
    for (uint32_t i = 0; i < room->parties.count; i++) {
        joint_set *set = &room->parties.items[i].set;
        set->joints = room->joints.items + room->parties.items[i].first_joint;
        for (uint32_t end = 0; end < SIDES * set->joint_count; end++) {
            const solver_joint *joint = &s->joints.items[set->joints[end / 2]];
            if (joint->dynamic[end % 2]) {
                room->party_of.items[joint->bodies[end % 2]] = i;
            }
        }
    }
}

/* What stands behind a body. A guest is alone. */
static joint_set set_behind(const joint_solver *s, uint32_t body) {
    uint32_t index = s->groups.party_of.items[body];
    rtk_wide mass = mass_at(s, body);
    return index != NO_INDEX ? s->groups.parties.items[index].set
                             : (joint_set){.body_count = 1, .mass = mass, .heaviest = mass};
}

static bool is_in_lanes(const joint_solver *s, uint32_t body) {
    return s->groups.party_of.items[body] == NO_INDEX &&
           s->vertices.items[body].first_end != NO_INDEX;
}

/* One matrix cannot hold a push that goes one way only. */
static bool is_dominated(const joint_solver *s, const constraint *c) {
    const body_entry *entries = s->context.entries;
    return entries[s->context.bodies[c->body_a].slot].body->dominance !=
           entries[c->other].body->dominance;
}

/* The answer must not change as guests are added, since it is asked before and after. */
static bool needs_one_matrix(const joint_solver *s, const constraint *c) {
    if ((assembly_at(s, c->body_a) == NO_INDEX && assembly_at(s, c->body_b) == NO_INDEX) ||
        is_in_lanes(s, c->body_a) || is_in_lanes(s, c->body_b) || is_dominated(s, c)) {
        return false;
    }
    if ((c->needs & NEEDS_PARTING) != 0 || is_inner(s, c)) {
        return true;
    }
    rtk_wide heavy = HEAVY_RATIO * min64(mass_at(s, c->body_a), mass_at(s, c->body_b));
    joint_set a = set_behind(s, c->body_a);
    joint_set b = set_behind(s, c->body_b);
    return (a.heaviest > heavy && (b.heaviest > heavy || b.anchor_count > 0)) ||
           (b.heaviest > heavy && a.anchor_count > 0);
}

static uint32_t leader_of(party *parties, uint32_t index) {
    while (parties[index].leader != index) {
        index = parties[index].leader = parties[parties[index].leader].leader;
    }
    return index;
}

static bool join_parties(joint_solver *s, const rtk_allocator *allocator, const constraint *c) {
    group_room *room = &s->groups;
    uint32_t leaders[SIDES];
    for (int side = 0; side < SIDES; side++) {
        uint32_t body = side == SIDE_A ? c->body_a : c->body_b;
        if (room->party_of.items[body] == NO_INDEX) {
            if (!add_party(room, allocator, set_behind(s, body))) {
                return false;
            }
            room->party_of.items[body] = room->parties.count - 1;
        }
        leaders[side] = leader_of(room->parties.items, room->party_of.items[body]);
        party *touched = &room->parties.items[room->party_of.items[body]];
        touched->burden =
            max64(touched->burden, set_behind(s, side == SIDE_A ? c->body_b : c->body_a).heaviest);
    }
    room->parties.items[max64(leaders[SIDE_A], leaders[SIDE_B])].leader =
        (uint32_t)min64(leaders[SIDE_A], leaders[SIDE_B]);
    return true;
}

static bool is_between_bodies(const constraint *c) {
    return (c->needs & NEEDS_DYNAMIC_B) != 0;
}

/* Lists each party's contacts and each group's parties, in order. Returns how many contacts. */
static uint32_t list_groups(joint_solver *s) {
    group_room *room = &s->groups;
    party *parties = room->parties.items;
    uint32_t count = 0;
    for (uint32_t i = s->contact_count; i-- > 0;) {
        const constraint *c = s->contacts[i];
        uint32_t owner = room->party_of.items[c->body_a];
        if (owner != NO_INDEX && (!is_between_bodies(c) || needs_one_matrix(s, c))) {
            room->next_contacts.items[i] = parties[owner].first_contact;
            parties[owner].first_contact = i;
            count++;
        }
    }
    for (uint32_t i = room->parties.count; i-- > 0;) {
        uint32_t leader = leader_of(parties, i);
        if (leader != i) {
            parties[i].next = parties[leader].next;
            parties[leader].next = i;
        }
    }
    return count;
}

/* Plans one party alone, with only the contacts that tie it to no other; or its whole group. */
static plan_result plan_parties(joint_solver *s, const rtk_allocator *allocator, uint32_t first,
                                bool alone, bool cut) {
    group_room *room = &s->groups;
    assembly_parts parts = {room->sets.items, 0, room->chosen.items, 0, cut, 0};
    if (cut) {
        const party *web = &room->parties.items[first];
        parts.web_steps = rtk_web_steps(max64(web->set.heaviest, web->burden), web->set.lightest);
    }
    for (uint32_t i = first; i != NO_INDEX; i = alone ? NO_INDEX : room->parties.items[i].next) {
        room->sets.items[parts.set_count++] = room->parties.items[i].set;
        for (uint32_t k = room->parties.items[i].first_contact; k != NO_INDEX;
             k = room->next_contacts.items[k]) {
            if (!alone || !is_between_bodies(s->contacts[k])) {
                room->chosen.items[parts.contact_count++] = k;
            }
        }
    }
    return rtk_plan_assembly(s, allocator, &parts);
}

/* If a group is too dense, the lanes keep the contacts between its bodies. */
static bool plan_group(joint_solver *s, const rtk_allocator *allocator, uint32_t leader) {
    plan_result result = plan_parties(s, allocator, leader, false, false);
    if (result != PLAN_TOO_DENSE) {
        return result == PLAN_MADE;
    }
    const party *parties = s->groups.parties.items;
    for (uint32_t i = leader; i != NO_INDEX && parties[i].set.joint_count > 0;
         i = parties[i].next) {
        result = plan_parties(s, allocator, i, true, false);
        if (result == PLAN_TOO_DENSE) {
            result = plan_parties(s, allocator, i, true, true);
        }
        if (result != PLAN_MADE) {
            return false;
        }
    }
    return true;
}

bool rtk_plan_groups(joint_solver *s, const rtk_allocator *allocator) {
    group_room *room = &s->groups;
    if (!array_reserve(allocator, &room->party_of, s->vertices.count) ||
        !array_reserve(allocator, &room->next_contacts, s->contact_count)) {
        return false;
    }
    find_members(s);
    for (uint32_t i = 0; i < s->contact_count; i++) {
        const constraint *c = s->contacts[i];
        if (is_between_bodies(c) && needs_one_matrix(s, c) && !join_parties(s, allocator, c)) {
            return false;
        }
    }
    uint32_t taken = list_groups(s);
    s->taken.count = 0;
    if (!array_reserve(allocator, &s->taken, taken) ||
        !array_reserve(allocator, &room->chosen, taken) ||
        !array_reserve(allocator, &room->sets, room->parties.count)) {
        return false;
    }
    for (uint32_t i = 0; i < room->parties.count; i++) {
        if (room->parties.items[i].leader == i && !plan_group(s, allocator, i)) {
            return false;
        }
    }
    return rtk_place_assemblies(s, allocator);
}
