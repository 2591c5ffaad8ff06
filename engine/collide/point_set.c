#include "engine/collide/point_set.h"

#include "engine/base/memory.h"
#include "engine/collide/polygon.h"

void rtk_add_point(point_set *set, const manifold_point *point) {
    if (set->count == COUNT_OF(set->points)) {
        manifold best;
        rtk_choose_points(set, &best);
        for (set->count = 0; set->count < best.count; set->count++) {
            set->points[set->count] = best.points[set->count];
        }
    }
    set->points[set->count++] = *point;
}

static bool is_same_point(const manifold_point *a, const local_point *b) {
    return a->separation == b->separation &&
           fine3_is_zero(fine3_sub(a->anchor_a, triple_to_fine(b->anchor, 0)));
}

void rtk_choose_points(const point_set *set, manifold *result) {
    result->normal = set->normal;
    result->count = 1;
    result->points[0] = set->points[0];
    if (set->count == 1) {
        return;
    }
    local_point points[COUNT_OF(set->points)];
    for (uint32_t i = 0; i < set->count; i++) {
        points[i] =
            (local_point){triple_from_fine(set->points[i].anchor_a, 0), set->points[i].separation};
    }
    local_manifold chosen = {.normal = triple_of(set->normal)};
    rtk_reduce_rough_points(points, set->count, set->tolerance,
                            set->is_curved ? GROUND_CURVED : GROUND_FLAT, &chosen);
    for (result->count = 0; result->count < chosen.count; result->count++) {
        uint32_t place = 0;
        while (!is_same_point(&set->points[place], &chosen.points[result->count])) {
            place++;
        }
        result->points[result->count] = set->points[place];
    }
}
