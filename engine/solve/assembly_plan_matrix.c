/* The symbolic factorisation of an assembly's matrix: which of its blocks can be other than zero.
 */
#include "engine/solve/assembly_plan.h"

enum {
    /* Products in a factorisation. This admits a net of ball joints about twenty knots wide. */
    FREE_WORK = 1 << 19,
    WORK_PER_JOINT = 12000,
};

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

/* A column's own neighbours, and its children's. */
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

plan_result rtk_plan_matrix(planner *p, const rtk_allocator *allocator) {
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
