#include "engine/solve/graph.h"

#include "engine/solve/solver.h"

static void link_end(contact_graph *graph, uint32_t body, uint32_t end) {
    graph_node *node = &graph->nodes.items[body];
    graph->next.items[end] = node->first;
    node->first = end;
    node->degree++;
}

static void note_lanes(const schedule *batches) {
    for (uint32_t number = 0; number < batches->plans.count; number++) {
        const batch_plan *plan = &batches->plans.items[number];
        for (uint32_t i = 0; i < plan->count; i++) {
            plan->members[i]->lane = number * MAX_LANES + i;
        }
    }
}

bool rtk_graph_build(solver *s, const rtk_allocator *allocator) {
    contact_graph *graph = &s->graph;
    if (graph->built) {
        return true;
    }
    if (!array_reserve(allocator, &graph->nodes, s->body_count) ||
        !array_reserve(allocator, &graph->next, (size_t)SIDES * s->constraints.count)) {
        return false;
    }
    for (uint32_t i = 0; i < s->body_count; i++) {
        graph->nodes.items[i] = (graph_node){NO_CONTACT, 0};
    }
    for (uint32_t i = 0; i < s->constraints.count; i++) {
        const constraint *c = s->constraints.items[i];
        link_end(graph, c->body_a, SIDES * i + SIDE_A);
        if ((c->needs & NEEDS_DYNAMIC_B) != 0) {
            link_end(graph, c->body_b, SIDES * i + SIDE_B);
        }
    }
    note_lanes(&s->all);
    graph->built = true;
    return true;
}

static const kernels *kernels_of(const solver *s, const constraint *c) {
    bool serial = c->lane / MAX_LANES < s->all.color_end[SERIAL_COLOR];
    return serial ? &rtk_scalar_kernels : s->kernel_set;
}

static const batch_plan *plan_of(const solver *s, const constraint *c) {
    return &s->all.plans.items[c->lane / MAX_LANES];
}

void rtk_read_points(const solver *s, const constraint *c, point_values *points) {
    kernels_of(s, c)->read_points(&s->context, plan_of(s, c), c->lane % MAX_LANES, points);
}

void rtk_widen_gaps(const solver *s, const constraint *c, int32_t amount) {
    kernels_of(s, c)->widen_gaps(&s->context, plan_of(s, c), c->lane % MAX_LANES, amount);
}
