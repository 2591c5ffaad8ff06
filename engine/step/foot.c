#include "engine/step/foot.h"

#include "engine/collide/cast.h"
#include "engine/collide/polygon.h"
#include "engine/collide/surface.h"
#include "engine/shape/cylinder.h"
#include "engine/shape/polyhedron.h"
#include "engine/shape/sphere.h"

enum {
    /* A load leans once it is this share of the radius from the middle. The last one trembles. */
    FORESEEN_SHARE = 4,
    LAST_SHARE = 2,

    BRINK_BITS = 9, /* a brink is found to within this share of the foot */
    ALL_POINTS = (1 << MAX_POINTS) - 1,
    IMPULSE_SPARE_BITS = 16, /* keep the moment of a light load on a small foot precise */
    LEVEL_COSINE = UNIT_ONE - UNIT_ONE / 2048, /* two degrees */
};

/* In rad/s^2. More would overflow a moment, and lifts any foot. */
#define MOST_TWIST ((rtk_fine)FINE_ONE << 14)

/* Lengths are fine lengths, and vectors are in world axes. */
typedef struct foot {
    const shape_pair *pair;
    solid shape;
    vec3 down;        /* unit */
    rtk_fine3 middle; /* from the shape's centre */
    vec3 arm;         /* Q7.24: from the body's centre to the middle */
    int32_t radius;   /* Q7.24: the mean, if it is not round */
    rtk_fine lift;    /* raises any of it clear of the other shape */
} foot;

/* What presses on a foot, in any one unit. */
typedef struct load {
    int64_t weight;
    rtk_fine3 moment; /* the weight, times the way from the middle to the centre of pressure */
} load;

/* The points of the rim towards which a load leans, from the shape's centre. */
typedef struct toes {
    uint32_t count;
    rtk_fine3 points[2];
    rtk_fine reach; /* of the rim from the middle, that way */
} toes;

static bool turns_wide_face(const body_entry *entry, uint32_t shape, vec3 towards) {
    const shape_record *record = &entry->body->shapes[shape];
    if (!is_baked_kind(record->kind) || !is_convex(record)) {
        return false;
    }
    const solid placed = solid_of(record, entry->motion);
    const polyhedron p = polyhedron_of(&placed, 0);
    return p.surface->facets[facet_towards(&p, &placed, towards)].corner_count > MAX_POINTS;
}

bool rtk_is_on_wide_face(const shape_pair *pair, const manifold *m) {
    return m->count == MAX_POINTS &&
           (turns_wide_face(pair->a, pair->key.shape_a, m->normal) ||
            (pair->b->type == RTK_BODY_DYNAMIC &&
             turns_wide_face(pair->b, pair->key.shape_b, vec3_negate(m->normal))));
}

static uint32_t outline_of(const foot *f, triple corners[RTK_MAX_HULL_VERTICES]) {
    const polyhedron p = polyhedron_of(&f->shape, 0);
    return rtk_face_outline(&p, facet_towards(&p, &f->shape, f->down), corners);
}

static void measure_face(foot *f) {
    triple corners[RTK_MAX_HULL_VERTICES];
    const uint32_t count = outline_of(f, corners);
    const unit share = UNIT_ONE / max32((int32_t)count, 1);
    triple middle = {{0, 0, 0}};
    for (uint32_t i = 0; i < count; i++) {
        middle = triple_advance(middle, corners[i], share);
    }
    rtk_fine radius = 0;
    for (uint32_t i = 0; i < count; i++) {
        radius += times_unit(rough_length(triple_sub(corners[i], middle)), share);
    }
    f->middle = triple_to_fine(triple_to_world(&f->shape.axes, middle), 0);
    f->radius = saturate32(radius >> TO_ANCHOR);
}

/* False if the pair's owner does not turn a foot that way. */
static bool find_foot(const shape_pair *pair, vec3 down, foot *f) {
    *f = (foot){.pair = pair,
                .shape = solid_of(&pair->a->body->shapes[pair->key.shape_a], pair->a->motion),
                .down = down};
    const unit rise = vec3_dot(down, f->shape.axes.y);
    if (type_of(&f->shape)->has_rims && abs64(rise) >= CAP_COSINE) {
        f->middle =
            fine3_along(f->shape.axes.y, signed_like(fine_from_fix16(f->shape.half.y), rise));
        f->radius = (int32_t)shift_up(f->shape.half.x, ANCHOR_BITS - FIX16_BITS);
    } else if (turns_wide_face(pair->a, pair->key.shape_a, down)) {
        measure_face(f);
    } else {
        return false;
    }
    const rtk_fine3 offset = fine3_sub(f->shape.center, pair->a->motion->center);
    f->arm = fine3_narrow(fine3_add(offset, f->middle), TO_ANCHOR);
    return true;
}

/* The lengths are Q7.24. */
static rtk_fine3 times_lengths(rtk_fine3 v, vec3 lengths) {
    return (rtk_fine3){fine_multiply(v.x, lengths.x, ANCHOR_BITS),
                       fine_multiply(v.y, lengths.y, ANCHOR_BITS),
                       fine_multiply(v.z, lengths.z, ANCHOR_BITS)};
}

static rtk_fine3 times_arm(int64_t value, vec3 arm) {
    return times_lengths((rtk_fine3){value, value, value}, arm);
}

/* The game's torque, for each kilogram. */
static rtk_fine3 torque_on(const body_entry *entry) {
    const mat3 *axes = &entry->motion->cache.axes;
    const vec3 radii = entry->body->cache.radii;
    rtk_fine3 local =
        fine3_to_local(axes, fine3_clamp(angular_acceleration_of(entry->forces), MOST_TWIST));
    return fine3_to_world(axes, times_lengths(times_lengths(local, radii), radii));
}

/* What the foot must bear in this pass, if it alone holds the body against gravity and the game's
 * forces. */
static load foreseen_load(const foot *f) {
    const body_entry *entry = f->pair->a;
    const rtk_fine3 pull = acceleration_of(entry->forces, entry->body, f->pair->settings);
    const int32_t height = vec3_dot(f->arm, f->down);
    const rtk_fine weight = fine3_dot(pull, f->down);
    rtk_fine3 moment =
        fine3_sub(times_lengths(pull, (vec3){height, height, height}), times_arm(weight, f->arm));
    return (load){weight, fine3_add(moment, rtk_cross_fine(vec3_widen(f->down), torque_on(entry)))};
}

/* What it bore in the last pass, which includes what joints and other bodies did. */
static load last_load(const foot *f) {
    const contact_view old = f->pair->old;
    load sum = {0, {0, 0, 0}};
    for (uint32_t i = 0; old.contact != NULL && i < old.manifold->point_count; i++) {
        vec3 arm = mat3_to_world(&f->pair->a->motion->cache.axes, old.manifold->points[i].anchor_a);
        int64_t impulse = shift_up(old.contact->normal_impulses[i], IMPULSE_SPARE_BITS);
        sum.weight += impulse;
        sum.moment =
            fine3_add(sum.moment, fine3_sub(times_arm(impulse, arm), times_arm(impulse, f->arm)));
    }
    return sum;
}

/* False if the load is near the middle, where any four points will bear it. */
static bool find_lean(const foot *f, load l, int32_t share, vec3 *lean) {
    int64_t size = 0;
    *lean = rtk_direction_of(
        fine3_sub(l.moment, fine3_along(f->down, fine3_dot(l.moment, f->down))), &size);
    return l.weight > 0 && size > fine_multiply(l.weight, f->radius / share, ANCHOR_BITS);
}

/* The ends of the edge that a line from the middle crosses. */
static toes toes_of_hull(const foot *f, vec3 lean) {
    const mat3 *axes = &f->shape.axes;
    const triple right = triple_of(mat3_to_local(axes, vec3_cross(lean, f->down, UNIT_BITS)));
    const int64_t line = triple_dot(triple_to_local(axes, triple_from_fine(f->middle, 0)), right);
    triple corners[RTK_MAX_HULL_VERTICES];
    const uint32_t count = outline_of(f, corners);
    for (uint32_t from = count - 1, to = 0; to < count; from = to++) {
        const int64_t before = triple_dot(corners[from], right) - line;
        const int64_t after = line - triple_dot(corners[to], right);
        if (before >= 0 && after > 0) {
            const rtk_fine3 first = triple_to_fine(triple_to_world(axes, corners[from]), 0);
            const rtk_fine3 second = triple_to_fine(triple_to_world(axes, corners[to]), 0);
            const rtk_fine3 crossing =
                fine3_add(first, fine3_scale(fine3_sub(second, first),
                                             (unit)ratio_of(before, before + after)));
            return (toes){2, {first, second}, fine3_dot(fine3_sub(crossing, f->middle), lean)};
        }
    }
    return (toes){.count = 0};
}

static rtk_fine3 rim_towards(const foot *f, vec3 spoke) {
    vec3 outward = vec3_scale(vec3_add(f->down, spoke), 1, 1);
    return type_of(&f->shape)->support_point(&f->shape, outward);
}

static toes toes_of(const foot *f, vec3 lean) {
    return type_of(&f->shape)->has_rims
               ? (toes){1, {rim_towards(f, lean)}, shift_up(f->radius, TO_ANCHOR)}
               : toes_of_hull(f, lean);
}

/* Adds a point of the foot to a manifold, unless it overhangs the other shape. */
static bool set_down(const foot *f, rtk_fine3 toe, manifold *found) {
    const body_entry *other = f->pair->b;
    const solid whole = solid_of(&other->body->shapes[f->pair->key.shape_b], other->motion);
    const rtk_fine3 place = fine3_add(f->shape.center, toe);
    const solid probe = ball_at(fine3_sub(place, fine3_along(f->down, f->lift)), 0);
    const bounds box =
        bounds_around(place, (rtk_fine3){CONTACT_MARGIN, CONTACT_MARGIN, CONTACT_MARGIN});
    FOR_EACH_PART (at, &whole, &box) {
        solid_gap gap = rtk_gap_between(&probe, at.part);
        if (vec3_dot(gap.normal, f->down) > LEVEL_COSINE &&
            within(gap.distance, 0, f->lift + CONTACT_MARGIN) && is_facing(at.part, probe.center)) {
            found->points[found->count++] =
                (manifold_point){toe, fine3_sub(gap.point_b, whole.center), gap.distance - f->lift};
            return true;
        }
    }
    return false;
}

/* Adds the last point that is borne, on the way from the middle to the rim. */
static void find_brink(const foot *f, vec3 lean, rtk_fine reach, manifold *found) {
    rtk_fine borne = 0;
    rtk_fine step = reach;
    for (int i = 0; i < BRINK_BITS; i++) {
        manifold tried = {.count = 0};
        step /= 2;
        if (set_down(f, fine3_add(f->middle, fine3_along(lean, borne + step)), &tried)) {
            found->points[0] = tried.points[0];
            found->count = 1;
            borne += step;
        }
    }
}

static void set_toes_down(const foot *f, vec3 lean, manifold *found) {
    const toes wanted = toes_of(f, lean);
    for (uint32_t i = 0; i < wanted.count; i++) {
        if (!set_down(f, wanted.points[i], found)) {
            found->count = 0;
            find_brink(f, lean, wanted.reach, found);
            return;
        }
    }
}

/* Lopsided points beside the toes would rock the foot sideways. A cap that leans has its own. */
static void set_sides_down(const foot *f, vec3 lean, manifold *found) {
    const vec3 tilt = vec3_cross(f->down, f->shape.axes.y, UNIT_BITS);
    if (!type_of(&f->shape)->has_rims || fine3_within(vec3_widen(tilt), RIM_TILT)) {
        const vec3 right = vec3_cross(lean, f->down, UNIT_BITS);
        set_down(f, rim_towards(f, right), found);
        set_down(f, rim_towards(f, vec3_negate(right)), found);
    }
}

/* Of the points that have no bit in `kept`. */
static uint32_t nearest_point(const manifold *m, rtk_fine3 toe, uint32_t kept) {
    uint32_t nearest = 0;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < MAX_POINTS; i++) {
        int64_t distance = rtk_length_of(fine3_sub(m->points[i].anchor_a, toe));
        if ((kept >> i & 1) == 0 && distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

/* The least separation once the body has turned so, and the point that has it. */
static rtk_fine lowest_after(const manifold *m, rtk_fine3 turn, uint32_t *lowest) {
    rtk_fine least = INT64_MAX;
    for (uint32_t i = 0; i < m->count; i++) {
        rtk_fine separation = m->points[i].separation -
                              fine3_dot(moved_by_turn(turn, m->points[i].anchor_a), m->normal);
        *lowest = separation < least ? i : *lowest;
        least = min64(separation, least);
    }
    return least;
}

/* A bit for the lowest point, if such a turn rests the foot on that and not on a toe. */
static uint32_t pivot_after(const manifold *m, const manifold *toe_points, rtk_fine3 turn) {
    uint32_t lowest = 0;
    const rtk_fine of_toes = lowest_after(toe_points, turn, &lowest);
    return lowest_after(m, turn, &lowest) < of_toes - LEAST_DIP ? 1U << lowest : 0;
}

/* Each takes the place of the nearest point, except those that the foot rocks on in this pass. */
static void take_points(const foot *f, const manifold *found, manifold *m) {
    const rtk_fine3 spin = fine3_sub(f->pair->a->motion->spin, f->pair->b->motion->spin);
    const rtk_fine3 turn =
        fine3_clamp(fine3_scale(spin, f->pair->settings->cache.pass_time), FINE_ONE);
    uint32_t kept = pivot_after(m, found, (rtk_fine3){0, 0, 0}) | pivot_after(m, found, turn);
    for (uint32_t i = 0; i < found->count && kept != ALL_POINTS; i++) {
        uint32_t place = nearest_point(m, found->points[i].anchor_a, kept);
        m->points[place] = found->points[i];
        kept |= 1U << place;
    }
}

void rtk_follow_load(const shape_pair *pair, manifold *m) {
    foot f;
    if (m->count < MAX_POINTS || !find_foot(pair, m->normal, &f)) {
        return;
    }
    f.lift = LARGEST_STEP - min64(least_gap(m), 0);

    /* A cap's points already follow the tilt that its last load gave it. */
    vec3 lean;
    if (!find_lean(&f, foreseen_load(&f), FORESEEN_SHARE, &lean) &&
        (type_of(&f.shape)->has_rims || !find_lean(&f, last_load(&f), LAST_SHARE, &lean))) {
        return;
    }
    manifold found = {.normal = m->normal};
    set_toes_down(&f, lean, &found);
    set_sides_down(&f, lean, &found);
    take_points(&f, &found, m);
}

static bool is_pulled_aside(const shape_pair *pair) {
    foot f;
    vec3 lean;
    return pair->a->forces != NULL && find_foot(pair, pair->old.manifold->normal, &f) &&
           find_lean(&f, foreseen_load(&f), FORESEEN_SHARE, &lean);
}

/* It may if the game pulls the body hard. It may also once the load is on the chord between two
 * points, or on one point, where friction can hold a pull from any side. */
bool rtk_load_may_shift(const shape_pair *pair) {
    const contact_view old = pair->old;
    uint32_t loaded = 0;
    for (uint32_t i = 0; i < MAX_POINTS; i++) {
        loaded += old.contact->normal_impulses[i] > 0;
    }
    const bool is_at_edge = loaded == 2 || (loaded == 1 && old.manifold->friction > 0);
    return old.manifold->point_count == MAX_POINTS && (is_at_edge || is_pulled_aside(pair));
}
