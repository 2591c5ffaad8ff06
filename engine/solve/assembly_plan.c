/* Lays out an assembly and its matrix.
 *
 * The joints are taken breadth first from the ground, or from the heaviest body, and eliminated in
 * reverse. A tree then fills in nothing, and a loop only along itself, so the cost is linear. Two
 * things would spoil that, and both are met by splitting a body into equal shares:
 *  - All the joints of a hub are coupled. So it becomes a chain of shares, welded together, with a
 *    few joints on each. That is still exact.
 *  - A dense web of loops fills in too much. So it is cut: each joint that closes a loop gets
 *    shares of its own, whose velocities are averaged with the rest (Tonge and others, "Mass
 *    splitting for jitter-free parallel rigid body simulation", 2012). See assembly_web.c. */
#include <string.h>

#include "engine/solve/joints.h"

enum {
    NODE_JOINTS = 6, /* that one share of a hub takes */

    /* Products in a factorisation. This admits a net of ball joints about twenty knots wide. */
    FREE_WORK = 1 << 19,
    WORK_PER_JOINT = 12000,
};

#define MAX_CARRIED (INT64_C(1) << 46)

/* A body's place in the spanning tree. */
typedef struct plan_body {
    uint32_t parent;
    uint32_t parent_joint;
    uint32_t depth;
    uint32_t node;    /* that takes its next joint */
    rtk_wide carried; /* its mass, and that of all below it */
    rtk_fine reach;   /* of all those, from its own joint */
    bool meets_locks; /* some body of its assembly has locks */
} plan_body;

typedef struct plan_node {
    uint32_t last_end; /* of a list, each 2 * joint + side */
    uint32_t joint_count;
} plan_node;

typedef struct plan_joint {
    uint32_t earlier_ends[SIDES];
    uint32_t first_child; /* in the elimination tree */
    uint32_t next_sibling;
    uint32_t listed_in; /* the last column to have listed it */
    bool closes_loop;
} plan_joint;

/* Its indices count from the start of the assembly. */
typedef struct planner {
    joint_solver *s;
    assembly a;
    plan_body *tree;
    plan_node *nodes;
    plan_joint *joints;
    uint32_t ground; /* the body that stands for the static side of every contact */
} planner;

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

/* The later joints that one is coupled with when its turn comes, in order of elimination. */
typedef struct coupled_list {
    uint32_t joint;
    uint32_t count;
    uint32_t items[MAX_BLOCKS];
} coupled_list;

static void list_coupled(const planner *p, coupled_list *list, uint32_t other) {
    if (p->joints[other].listed_in == list->joint || list->count == MAX_BLOCKS) {
        return;
    }
    p->joints[other].listed_in = list->joint;
    uint32_t place = list->count++;
    for (; place > 0 && list->items[place - 1] < other; place--) {
        list->items[place] = list->items[place - 1];
    }
    list->items[place] = other;
}

/* The symbolic factorisation of one column: its own neighbours, and its children's. */
static void find_coupled(const planner *p, coupled_list *list, const matrix_block *blocks) {
    const plan_joint *joint = &p->joints[list->joint];
    list_coupled(p, list, list->joint);
    for (uint32_t side = 0; side < SIDES; side++) {
        for (uint32_t end = joint->earlier_ends[side]; end != NO_INDEX;
             end = p->joints[end / 2].earlier_ends[end % 2]) {
            list_coupled(p, list, end / 2);
        }
    }
    for (uint32_t i = joint->first_child; i != NO_INDEX; i = p->joints[i].next_sibling) {
        const matrix_column *child = &p->a.matrix.columns[i];
        for (uint32_t k = 1; k < child->block_count; k++) {
            list_coupled(p, list, blocks[child->first_block + k].row);
        }
    }
}

static void add_column(planner *p, const coupled_list *list, uint32_t first_block) {
    joint_solver *s = p->s;
    uint32_t width = p->a.joints[list->joint].row_count;
    p->a.matrix.columns[list->joint] =
        (matrix_column){s->blocks.count - first_block, list->count, p->a.row_count, 0};
    p->a.row_count += width;
    for (uint32_t i = 0; i < list->count; i++) {
        array_append(&s->blocks, ((matrix_block){list->items[i], p->a.entry_count, true}));
        p->a.entry_count += width * p->a.joints[list->items[i]].row_count;
    }
    if (list->count > 1) {
        plan_joint *parent = &p->joints[list->items[1]];
        p->joints[list->joint].next_sibling = parent->first_child;
        parent->first_child = list->joint;
    }
}

/* A joint has at most six rows active at once, or nearly so. */
static int64_t work_of(const planner *p, const coupled_list *list) {
    int64_t height = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        height += min64(p->a.joints[list->items[i]].row_count, FREEDOMS);
    }
    return min64(p->a.joints[list->joint].row_count, FREEDOMS) * height * height;
}

static plan_result plan_matrix(planner *p, const rtk_allocator *allocator) {
    joint_solver *s = p->s;
    uint32_t first_block = s->blocks.count;
    int64_t work_left = FREE_WORK + (int64_t)WORK_PER_JOINT * p->a.joint_count;
    for (uint32_t i = p->a.joint_count; i-- > 0;) {
        if (!array_reserve(allocator, &s->blocks, (size_t)s->blocks.count + MAX_BLOCKS)) {
            return PLAN_NO_MEMORY;
        }
        coupled_list list;
        list.joint = i;
        list.count = 0;
        find_coupled(p, &list, s->blocks.items + first_block);
        work_left -= work_of(p, &list);
        if (list.count == MAX_BLOCKS || (work_left < 0 && !p->a.cut) ||
            p->a.entry_count > INT32_MAX) {
            s->blocks.count = first_block;
            return p->a.cut ? PLAN_NO_MEMORY : PLAN_TOO_DENSE;
        }
        add_column(p, &list, first_block);
    }
    p->a.block_count = s->blocks.count - first_block;
    return PLAN_MADE;
}

/* Of the body at one end of a joint: its arm, or its radius of gyration. */
static rtk_fine size_at(const planner *p, const assembly_joint *joint, int side) {
    const joint_record *record = joint->source->record;
    const assembly_body *body = body_of(&p->a, joint, side);
    const body_cache *cache = &body->record->cache;
    rtk_vec3 anchor = (side == SIDE_A ? record->frame_a : record->frame_b).position;
    rtk_fine arm = fine3_largest(fine3_sub(fine3_from_fix16(anchor), cache->center));
    rtk_fine radius = shift_up(fine3_largest(vec3_widen(cache->radii)), FINE_BITS - ANCHOR_BITS);
    return body->dynamic ? max64(arm, radius) : 0;
}

static rtk_fine size_of(const planner *p, const assembly_joint *joint) {
    return max64(size_at(p, joint, SIDE_A), size_at(p, joint, SIDE_B));
}

static void sum_subtrees(const planner *p) {
    for (uint32_t i = p->a.body_count; i-- > 0;) {
        plan_body *child = &p->tree[i];
        if (child->parent != NO_INDEX) {
            const assembly_joint *joint = &p->a.joints[child->parent_joint];
            int side = p->a.nodes[joint->nodes[SIDE_A]].body == i ? SIDE_A : SIDE_B;
            plan_body *parent = &p->tree[child->parent];
            child->reach += size_at(p, joint, side);
            parent->carried = min64(parent->carried + child->carried, p->a.mass);
            parent->reach = max64(parent->reach, child->reach + size_at(p, joint, SIDE_B - side));
        }
    }
}

static void widen_loop(loop_load *loop, loop_load other) {
    *loop = (loop_load){max64(loop->mass, other.mass), max64(loop->reach, other.reach),
                        max64(loop->size, other.size)};
}

/* Of a body and all below it, through a joint. */
static loop_load load_of(const planner *p, uint32_t body, const assembly_joint *joint) {
    rtk_fine size = size_of(p, joint);
    return (loop_load){p->tree[body].carried, max64(p->tree[body].reach, size), size};
}

/* Steps up the tree from the deeper of two bodies. Returns the body left, or NO_INDEX once the two
 * have met or are both on the ground. */
static uint32_t climb(const planner *p, uint32_t ends[SIDES]) {
    uint32_t *deeper = &ends[p->tree[ends[SIDE_B]].depth > p->tree[ends[SIDE_A]].depth];
    uint32_t left = *deeper;
    if (ends[SIDE_A] == ends[SIDE_B] || p->tree[left].depth == 0) {
        return NO_INDEX;
    }
    *deeper = p->tree[left].parent;
    return left;
}

/* Tells every joint of a loop the most that any of them carries. */
static void mark_loop(const planner *p, assembly_joint *closing) {
    for (int pass = 0; pass < 2; pass++) {
        uint32_t ends[] = {p->a.nodes[closing->nodes[SIDE_A]].body,
                           p->a.nodes[closing->nodes[SIDE_B]].body};
        for (uint32_t body = climb(p, ends); body != NO_INDEX; body = climb(p, ends)) {
            assembly_joint *joint = &p->a.joints[p->tree[body].parent_joint];
            if (pass == 0) {
                widen_loop(&closing->loop, load_of(p, body, joint));
            } else {
                widen_loop(&joint->loop, closing->loop);
            }
        }
    }
}

/* A body's locks close loops too, through the world. */
static void mark_loops(const planner *p) {
    sum_subtrees(p);
    for (uint32_t i = 0; i < p->a.joint_count; i++) {
        assembly_joint *joint = &p->a.joints[i];
        if (p->joints[i].closes_loop && !p->a.cut) {
            mark_loop(p, joint);
        }
        for (int side = 0; side < SIDES && p->joints[i].closes_loop && p->a.cut; side++) {
            uint32_t body = p->a.nodes[joint->nodes[side]].body;
            if (p->a.bodies[body].dynamic) {
                widen_loop(&joint->loop, load_of(p, body, joint));
            }
        }
    }
    for (uint32_t i = 0; i < p->a.body_count; i++) {
        if (p->tree[i].meets_locks && p->tree[i].parent != NO_INDEX) {
            assembly_joint *joint = &p->a.joints[p->tree[i].parent_joint];
            widen_loop(&joint->loop, load_of(p, i, joint));
        }
    }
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
        mark_loops(p);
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
    plan_result result = plan_matrix(&p, allocator);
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
