/* Lays out an assembly's bodies, nodes and joints.
 *
 * The joints are taken breadth first from the ground, or from the heaviest body, and eliminated in
 * reverse. A tree then fills in nothing, and a loop only along itself, so the cost is linear. Two
 * things would spoil that, and both are met by splitting a body into equal shares:
 *  - All the joints of a hub are coupled. So it becomes a chain of shares, welded together, with a
 *    few joints on each. That is still exact.
 *  - A dense web of loops fills in too much. So it is cut: each joint that closes a loop gets
 *    shares of its own, whose velocities are averaged with the rest (Tonge and others, "Mass
 *    splitting for jitter-free parallel rigid body simulation", 2012). See assembly_web.c. */
#include "engine/solve/assembly_plan.h"

enum {
    NODE_JOINTS = 6, /* that one share of a hub takes */
};

#define MAX_CARRIED (INT64_C(1) << 46)

static uint32_t add_node(planner *p, uint32_t body) {
    p->a.nodes[p->a.node_count] =
        (assembly_node){.body = body, .share = p->a.bodies[body].shares++};
    p->nodes[p->a.node_count] = (plan_node){NO_INDEX, 0};
    return p->a.node_count++;
}

static uint32_t add_body(planner *p, uint32_t solver_index, uint32_t slot) {
    const joint_context *context = &p->s->context;
    uint32_t index = p->a.body_count++;
    const body_record *record = context->entries[slot].body;
    bool dynamic = context->entries[slot].type == RTK_BODY_DYNAMIC;
    p->a.bodies[index] = (assembly_body){.solver = &context->bodies[solver_index],
                                         .record = record,
                                         .slot = slot,
                                         .dynamic = dynamic};
    p->tree[index] = (plan_body){.parent = NO_INDEX,
                                 .parent_joint = NO_INDEX,
                                 .node = add_node(p, index),
                                 .carried = record->cache.mass};
    if (dynamic) {
        p->s->vertices.items[solver_index].member = p->s->bodies.count + index;
    }
    return index;
}

static uint32_t add_end(planner *p, const solver_joint *joint, uint32_t side) {
    return add_body(p, joint->bodies[side], joint->slots[side]);
}

static uint32_t join_nodes(planner *p, solver_joint *source, uint32_t a, uint32_t b) {
    uint32_t index = p->a.joint_count++;
    p->a.joints[index] =
        (assembly_joint){.source = source,
                         .nodes = {a, b},
                         .row_count = source != NULL ? rtk_count_rows(source->record) : FREEDOMS};
    p->joints[index] = (plan_joint){.first_child = NO_INDEX, .listed_in = NO_INDEX};
    for (uint32_t side = 0; side < SIDES; side++) {
        plan_node *node = &p->nodes[p->a.joints[index].nodes[side]];
        p->joints[index].earlier_ends[side] = node->last_end;
        *node = (plan_node){2 * index + side, node->joint_count + 1};
    }
    return index;
}

static uint32_t node_with_room(planner *p, uint32_t body) {
    uint32_t node = p->tree[body].node;
    if (p->nodes[node].joint_count >= NODE_JOINTS) {
        p->tree[body].node = add_node(p, body);
        join_nodes(p, NULL, node, p->tree[body].node);
    }
    return p->tree[body].node;
}

static uint32_t known_body(const planner *p, const solver_joint *joint, uint32_t side) {
    uint32_t member = p->s->vertices.items[joint->bodies[side]].member;
    return joint->dynamic[side] && member != NO_INDEX ? member - p->s->bodies.count : NO_INDEX;
}

static void add_joint(planner *p, uint32_t number) {
    solver_joint *joint = &p->s->joints.items[number];
    p->s->plan.placed.items[number] = true;
    uint32_t bodies[SIDES];
    uint32_t fresh = SIDES; /* the side whose body this joint brings into the tree */
    for (uint32_t side = 0; side < SIDES; side++) {
        bodies[side] = joint->dynamic[side] ? known_body(p, joint, side) : add_end(p, joint, side);
        fresh = bodies[side] == NO_INDEX ? side : fresh;
    }
    if (fresh != SIDES) {
        bodies[fresh] = add_end(p, joint, fresh);
    }
    uint32_t nodes[SIDES];
    for (uint32_t side = 0; side < SIDES; side++) {
        bool apart = p->a.cut && fresh == SIDES && joint->dynamic[side];
        nodes[side] = apart ? add_node(p, bodies[side]) : node_with_room(p, bodies[side]);
    }
    uint32_t index = join_nodes(p, joint, nodes[SIDE_A], nodes[SIDE_B]);
    joint->member = p->s->members.count + index;
    p->joints[index].closes_loop = fresh == SIDES;
    if (fresh != SIDES) {
        plan_body *child = &p->tree[bodies[fresh]];
        child->parent = bodies[1 - fresh];
        child->parent_joint = index;
        child->depth = p->tree[child->parent].depth + 1;
    }
}

static void grow_tree(planner *p, const joint_set *set) {
    joint_solver *s = p->s;
    uint32_t first_body = p->a.body_count;
    if (set->anchor_count == 0) {
        add_end(p, &s->joints.items[set->heaviest_end / 2], set->heaviest_end % 2);
    }
    for (uint32_t i = 0; i < set->joint_count; i++) {
        const solver_joint *joint = &s->joints.items[set->joints[i]];
        s->plan.placed.items[set->joints[i]] = false;
        if (!joint->dynamic[SIDE_A] || !joint->dynamic[SIDE_B]) {
            add_joint(p, set->joints[i]);
        }
    }
    for (uint32_t i = first_body; i < p->a.body_count; i++) {
        p->a.bodies[i].anchored = set->anchor_count > 0;
        p->tree[i].meets_locks = set->has_locks;
        FOR_EACH_END (end, s, p->a.bodies[i].solver - s->context.bodies) {
            if (!s->plan.placed.items[end / 2]) {
                add_joint(p, end / 2);
            }
        }
    }
}

static void add_assembly(planner *p, const joint_set *set) {
    uint32_t first_joint = p->a.joint_count;
    grow_tree(p, set);
    bool rigid = true;
    for (uint32_t i = 0; i < set->joint_count; i++) {
        rigid = rigid && p->s->joints.items[set->joints[i]].record->kind == RTK_JOINT_WELD;
    }
    for (uint32_t i = first_joint; i < p->a.joint_count; i++) {
        p->a.joints[i].rigid = rigid;
    }
    p->a.has_loops = p->a.has_loops || set->has_locks ||
                     set->joint_count + (set->anchor_count == 0) != set->body_count;
}

/* A node for one side of a contact. A guest is added when it is first met. */
static uint32_t node_touched(planner *p, uint32_t solver_index, uint32_t slot) {
    if (solver_index == GROUND_BODY && p->ground != NO_INDEX) {
        return add_node(p, p->ground);
    }
    uint32_t member = p->s->vertices.items[solver_index].member;
    uint32_t body =
        member != NO_INDEX ? member - p->s->bodies.count : add_body(p, solver_index, slot);
    p->ground = solver_index == GROUND_BODY ? body : p->ground;
    return node_with_room(p, body);
}

static void add_contact(planner *p, constraint *source, assembly_contact *room) {
    uint32_t a = node_touched(p, source->body_a, p->s->context.bodies[source->body_a].slot);
    uint32_t b = node_touched(p, source->body_b, source->other);
    assembly_joint *joint = &p->a.joints[join_nodes(p, NULL, a, b)];
    *room = (assembly_contact){.source = source, .inner = is_inner(p->s, source)};
    joint->contact = room;
    joint->row_count = rtk_count_contact_rows(source);

    /* The whole mass may come to bear on a contact, and so on any loop that it leads to. */
    p->tree[p->a.nodes[a].body].carried = p->a.mass;
    p->tree[p->a.nodes[b].body].carried = p->a.mass;
}

static bool reserve(joint_solver *s, const rtk_allocator *allocator, const assembly_parts *parts) {
    size_t bodies = parts->contact_count;
    size_t columns = parts->contact_count;
    for (const joint_set *set = parts->sets; set < parts->sets + parts->set_count; set++) {
        bodies += (size_t)set->body_count + set->anchor_count;
        columns += set->joint_count;
    }
    size_t welds = 2 * columns / (NODE_JOINTS - 2);
    size_t nodes = bodies + welds + (parts->cut ? 2 * columns : 0);
    size_t joints = columns + welds;
    return array_reserve(allocator, &s->plan.bodies, bodies) &&
           array_reserve(allocator, &s->plan.nodes, nodes) &&
           array_reserve(allocator, &s->plan.joints, joints) &&
           array_reserve(allocator, &s->plan.placed, s->joints.count) &&
           array_reserve(allocator, &s->assemblies, (size_t)s->assemblies.count + 1) &&
           array_reserve(allocator, &s->bodies, s->bodies.count + bodies) &&
           array_reserve(allocator, &s->nodes, s->nodes.count + nodes) &&
           array_reserve(allocator, &s->members, s->members.count + joints) &&
           array_reserve(allocator, &s->columns, s->members.count + joints);
}

/* The contacts come last, and so are eliminated first. One with the ground fills in nothing. */
static void add_parts(planner *p, const assembly_parts *parts) {
    joint_solver *s = p->s;
    for (const joint_set *set = parts->sets; set < parts->sets + parts->set_count; set++) {
        p->a.mass = min64(p->a.mass + set->mass, MAX_CARRIED);
        if (set->joint_count > 0) {
            add_assembly(p, set);
        }
    }
    p->a.first_contact = p->a.joint_count;
    for (uint32_t i = 0; i < parts->contact_count; i++) {
        add_contact(p, s->contacts[parts->contacts[i]], &s->taken.items[s->taken.count + i]);
    }
}

static void adopt(planner *p, const assembly_parts *parts) {
    joint_solver *s = p->s;
    if (p->a.has_loops) {
        rtk_mark_loops(p);
    }
    for (uint32_t i = 0; i < parts->contact_count; i++) {
        s->contacts[parts->contacts[i]]->needs |= NEEDS_ASSEMBLY;
        s->contacts[parts->contacts[i]]->needs &= (uint8_t)~NEEDS_PARTING;
    }
    s->taken.count += parts->contact_count;
    s->bodies.count += p->a.body_count;
    s->nodes.count += p->a.node_count;
    s->members.count += p->a.joint_count;
    array_append(&s->assemblies, p->a);
}

plan_result rtk_plan_assembly(joint_solver *s, const rtk_allocator *allocator,
                              const assembly_parts *parts) {
    if (!reserve(s, allocator, parts)) {
        return PLAN_NO_MEMORY;
    }
    planner p = {.s = s,
                 .a = {.bodies = s->bodies.items + s->bodies.count,
                       .nodes = s->nodes.items + s->nodes.count,
                       .joints = s->members.items + s->members.count,
                       .matrix.columns = s->columns.items + s->members.count,
                       .web_steps = parts->web_steps,
                       .cut = parts->cut},
                 .tree = s->plan.bodies.items,
                 .nodes = s->plan.nodes.items,
                 .joints = s->plan.joints.items,
                 .ground = NO_INDEX};
    add_parts(&p, parts);
    plan_result result = rtk_plan_matrix(&p, allocator);
    if (result == PLAN_MADE) {
        adopt(&p, parts);
        return result;
    }
    FOR_EACH_BODY (body, &p.a) {
        s->vertices.items[body->solver - s->context.bodies].member = NO_INDEX;
    }
    return result;
}

bool rtk_place_assemblies(joint_solver *s, const rtk_allocator *allocator) {
    size_t rows = 0;
    size_t entries = 0;
    for (uint32_t i = 0; i < s->assemblies.count; i++) {
        rows += s->assemblies.items[i].row_count;
        entries += s->assemblies.items[i].entry_count;
    }
    if (!array_reserve(allocator, &s->rows, rows) ||
        !array_reserve(allocator, &s->unknowns, rows) ||
        !array_reserve(allocator, &s->entries, entries)) {
        return false;
    }
    assembly next = {
        .bodies = s->bodies.items,
        .nodes = s->nodes.items,
        .joints = s->members.items,
        .matrix = {s->columns.items, 0, s->blocks.items, s->entries.items, s->unknowns.items, 0}};
    joint_row *row = s->rows.items;
    for (uint32_t i = 0; i < s->assemblies.count; i++) {
        assembly *a = &s->assemblies.items[i];
        a->bodies = next.bodies;
        a->nodes = next.nodes;
        a->joints = next.joints;
        a->matrix = next.matrix;
        a->matrix.column_count = a->joint_count;
        FOR_EACH_JOINT (joint, a) {
            joint->rows = row;
            row += joint->row_count;
        }
        next.bodies += a->body_count;
        next.nodes += a->node_count;
        next.joints += a->joint_count;
        next.matrix.columns += a->joint_count;
        next.matrix.blocks += a->block_count;
        next.matrix.entries += a->entry_count;
        next.matrix.unknowns += a->row_count;
    }
    return true;
}
