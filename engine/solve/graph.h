/* The solver's contacts one at a time: which of them each body has, and what the lanes hold for
 * each. Only a group with an impact or an overlap needs this. */
#ifndef RETICK_ENGINE_SOLVE_GRAPH_H
#define RETICK_ENGINE_SOLVE_GRAPH_H

#include "engine/base/memory.h"
#include "engine/solve/kernels.h"

struct solver;

#define NO_CONTACT UINT32_MAX

enum {
    /* A body with more contacts is not looked beyond, or each of them would look at all the rest.
     */
    MOST_DEGREE = 256
};

typedef struct graph_node {
    uint32_t first; /* of a list of contact ends, each 2 * constraint + side */
    uint32_t degree;
} graph_node;

typedef struct contact_graph {
    bool built;
    ARRAY(graph_node) nodes; /* by solver body; only dynamic ones have contacts */
    ARRAY(uint32_t) next;    /* by contact end */
} contact_graph;

/* Does nothing if it is built already. False if memory runs out. */
bool rtk_graph_build(struct solver *s, const rtk_allocator *allocator);

static inline uint32_t first_end_of(const contact_graph *graph, uint32_t body) {
    const graph_node *node = &graph->nodes.items[body];
    return node->degree <= MOST_DEGREE ? node->first : NO_CONTACT;
}

/* Visits a dynamic body's constraints, whose numbers are `end / 2`. */
#define FOR_EACH_CONTACT_OF(end, graph, body)                                                      \
    for (uint32_t end = first_end_of(graph, body); (end) != NO_CONTACT;                            \
         (end) = (graph)->next.items[end])

void rtk_read_points(const struct solver *s, const constraint *c, point_values *points);

/* Adds to every separation of the contact, in Q5.26. */
void rtk_widen_gaps(const struct solver *s, const constraint *c, int32_t amount);

#endif
