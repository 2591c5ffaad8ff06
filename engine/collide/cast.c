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
    triple pace = into_frame(pair.reference, triple_of(path.direction));
    sweep move = {&pair, pair.reference_is_a ? pace : triple_negate(pace), length >> pair.shift,
                  touch_tolerance(&pair)};
    probe at;
    if (!probe_at(&move, 0, move.end + move.tolerance, &at)) {
        return false;
    }
    bool inside = at.axis.gap < -move.tolerance;
    if (!inside && !rtk_advance_to(&move, 0, &at)) {
        return false;
    }
    hit->started_inside = inside;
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
