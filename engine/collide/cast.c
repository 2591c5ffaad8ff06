#include "engine/collide/cast.h"

#include "engine/collide/sweep.h"

/* Points within this many tolerances of a touch share in the point that is reported. */
enum {
    FLAT_TOLERANCES = 16
};

/* The points at the separating axis's own gap: several only where two boxes meet flat. */
static void find_nearest_manifold(const solid_pair *pair, const separating_axis *at,
                                  local_manifold *found) {
    int64_t flat = at->gap + FLAT_TOLERANCES * touch_tolerance(pair);
    find_touching_manifold(pair, at, are_polyhedra(pair) ? flat : -NO_LIMIT, found);
    found->normal = at->normal;
}

/* The middle of where a cast touches its target, which is the pair's A. */
static void report_touch(const sweep *move, const probe *at, vec3 direction, cast_hit *hit) {
    const solid_pair *pair = move->pair;
    local_manifold found;
    find_nearest_manifold(pair, &at->axis, &found);
    manifold touch = {0};
    publish_manifold(pair, &found, fine3_along(direction, shift_up(at->progress, pair->shift)),
                     &touch);
    rtk_fine3 sum = touch.points[0].anchor_a;
    int64_t count = 1;
    for (; count < touch.count; count++) {
        sum = fine3_add(sum, touch.points[count].anchor_a);
    }
    const solid *target = pair->reference_is_a ? pair->reference : pair->incident;
    rtk_fine3 middle = {sum.x / count, sum.y / count, sum.z / count};
    hit->point = fine3_add(target->center, middle);
    hit->normal = touch.normal;
}

/* B's move along a path. */
static sweep sweep_along(const solid_pair *pair, cast_path path) {
    triple pace = into_frame(pair->reference, triple_of(path.direction));
    return (sweep){pair, pair->reference_is_a ? pace : triple_negate(pace),
                   path.length >> pair->shift, touch_tolerance(pair)};
}

bool rtk_cast_solid(const solid *target, const solid *moving, cast_path path, cast_hit *hit) {
    /* Only the stretch that passes the target matters, and a short one keeps all its bits. */
    rtk_fine reach = solid_span(target) + solid_span(moving) + CONTACT_MARGIN;
    rtk_fine abreast = fine3_dot(fine3_sub(target->center, moving->center), path.direction);
    rtk_fine skipped = max64(abreast - reach, 0);
    rtk_fine length = min64(path.length, abreast + reach) - skipped;
    solid near = *moving;
    near.center = fine3_add(near.center, fine3_along(path.direction, skipped));
    if (length < 0 || !fine3_within(fine3_sub(near.center, target->center), 2 * reach)) {
        return false;
    }

    solid_pair pair;
    pair_up(target, &near, length, &pair);
    sweep move = sweep_along(&pair, (cast_path){path.direction, length});
    probe at;
    if (!probe_at(&move, 0, move.end + move.tolerance, &at)) {
        return false;
    }
    bool inside = at.axis.gap < -move.tolerance;
    if (!inside && !rtk_advance_to(&move, 0, &at)) {
        return false;
    }
    hit->started_inside = inside;
    hit->depth = 0;
    hit->part = 0;
    hit->distance = skipped + shift_up(at.progress, pair.shift);
    report_touch(&move, &at, path.direction, hit);
    return true;
}

bool rtk_solids_overlap(const solid *a, const solid *b) {
    solid_pair pair;
    pair_up(a, b, 0, &pair);
    separating_axis at;
    return find_separating_axis(&pair, pair.offset, 0, &at);
}

rtk_fine rtk_separation_of(const solid *a, const solid *b, vec3 *normal) {
    solid_pair pair;
    pair_up(a, b, 0, &pair);
    separating_axis at;
    find_separating_axis(&pair, pair.offset, NO_LIMIT, &at);
    triple outward = out_of_frame(pair.reference, at.normal);
    *normal = triple_narrow(pair.reference_is_a ? outward : triple_negate(outward));
    return shift_up(at.gap, pair.shift);
}

static sweep_outcome approach_of_parts(const solid *a, const solid *b, cast_path path,
                                       rtk_fine margin, rtk_fine slop) {
    solid_pair pair;
    pair_up(a, b, path.length + margin + slop, &pair);
    sweep move = sweep_along(&pair, path);
    probe at;
    if (!probe_at(&move, 0, move.end + (margin >> pair.shift), &at)) {
        return SWEEP_MISS;
    }
    return rtk_find_least_gap(&move, margin >> pair.shift, slop >> pair.shift, &at);
}

static bounds swept_bounds(const solid *s, rtk_fine3 travel, rtk_fine margin) {
    bounds box = solid_bounds(s);
    box = bounds_sweep(&box, 1, fine3_narrow(travel, FINE_BITS - BOUNDS_BITS));
    return bounds_grow(&box, margin);
}

sweep_outcome rtk_closest_approach(const solid *a, const solid *b, rtk_fine3 travel,
                                   rtk_fine margin, rtk_fine slop) {
    cast_path path = cast_path_of(travel);
    sweep_outcome closest = SWEEP_MISS;
    bounds near_b = swept_bounds(b, travel, margin);
    FOR_EACH_PART (of_a, a, &near_b) {
        bounds near_a = swept_bounds(of_a.part, fine3_negate(travel), margin);
        FOR_EACH_PART (of_b, b, &near_a) {
            sweep_outcome outcome = approach_of_parts(of_a.part, of_b.part, path, margin, slop);
            if (outcome == SWEEP_HIT) {
                return SWEEP_HIT;
            }
            closest = outcome == SWEEP_GRAZE ? SWEEP_GRAZE : closest;
        }
    }
    return closest;
}

solid_gap rtk_gap_between(const solid *a, const solid *b) {
    solid_pair pair;
    pair_up(a, b, 0, &pair);
    separating_axis at;
    find_separating_axis(&pair, pair.offset, NO_LIMIT, &at);
    local_manifold found;
    if (are_polyhedra(&pair) && at.gap > FLAT_TOLERANCES * touch_tolerance(&pair)) {
        pair.routines->closest(&pair, pair.offset, &found);
    } else {
        find_nearest_manifold(&pair, &at, &found);
        found.points[0].separation = at.gap;
    }
    found.count = 1;
    manifold closest;
    publish_manifold(&pair, &found, (rtk_fine3){0, 0, 0}, &closest);
    const manifold_point *point = &closest.points[0];
    return (solid_gap){point->separation, closest.normal, fine3_add(a->center, point->anchor_a),
                       fine3_add(b->center, point->anchor_b)};
}
