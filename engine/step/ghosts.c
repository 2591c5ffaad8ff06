/* Ghost collisions: findings with edges that lie within a surface, or with faces that are buried in
 * it. A body would trip on them, so each is replaced by what the surface really does there.
 *
 * Two tests tell a ghost. One is whether the edge is covered (collide/surface.h). The other uses
 * *floors*: planes that hold the shape's lowest point throughout the pass. Whatever lies behind one
 * is out of reach, although a shape that has sunk in a little may seem to run into it. */
#include "engine/collide/cast.h"
#include "engine/state/compound.h"
#include "engine/step/candidates.h"

enum {
    MAX_FLOORS = 12,
    BACKWARD = -UNIT_ONE / 2, /* a cosine: such a normal would push a shape through the face */
};

typedef struct floor_plane {
    vec3 up;
    rtk_fine level;  /* along `up`, from the shape's centre */
    uint32_t frame;  /* see frame_of() */
    uint32_t points; /* at which it holds the shape */
    bool is_exposed; /* not all of it is buried behind other floors */
} floor_plane;

typedef struct ghost_hunt {
    const candidate_list *list;
    const solid *shape;
    uint32_t shape_index;
    uint32_t floor_count;
    floor_plane floors[MAX_FLOORS];
} ghost_hunt;

/* The same for bodies that move as one. */
static uint32_t frame_of(const ghost_hunt *hunt, const body_entry *entry) {
    return is_fixed(entry) ? NO_SLOT : slot_of_entry(&hunt->list->world->index, entry);
}

static vec3 outward_of(const finding *found) {
    return vec3_negate(found->points.normal);
}

static rtk_fine level_of(const ghost_hunt *hunt, const solid *part, vec3 up) {
    return support_along(part, up, hunt->shape->center);
}

static rtk_fine clearance_over(const ghost_hunt *hunt, const floor_plane *floor) {
    return -level_of(hunt, hunt->shape, vec3_negate(floor->up)) - floor->level;
}

static bool lies_behind(const ghost_hunt *hunt, const solid *part, const floor_plane *floor) {
    return level_of(hunt, part, floor->up) <= floor->level + LARGEST_STEP;
}

/* Null if there is no room. */
static floor_plane *find_or_add_floor(ghost_hunt *hunt, floor_plane wanted) {
    for (floor_plane *floor = hunt->floors; floor < hunt->floors + hunt->floor_count; floor++) {
        if (floor->frame == wanted.frame && vec3_dot(floor->up, wanted.up) > SAME_SURFACE &&
            abs64(floor->level - wanted.level) <= LARGEST_STEP) {
            return floor;
        }
    }
    if (hunt->floor_count == MAX_FLOORS) {
        return NULL;
    }
    hunt->floors[hunt->floor_count] = wanted;
    return &hunt->floors[hunt->floor_count++];
}

static floor_plane *floor_of_finding(ghost_hunt *hunt, const listed_finding *listed) {
    const finding *found = &listed->found;
    if (!found->on_face || least_gap(&found->points) > found->clearance + LARGEST_STEP) {
        return NULL;
    }
    rtk_fine level = -height_over_triangle(&found->triangle, hunt->shape->center);
    return find_or_add_floor(hunt, (floor_plane){outward_of(found), level,
                                                 frame_of(hunt, listed->of->pair.b), 0, false});
}

/* The contacts that are listed already, with convex shapes or recycled, count if they bear a load.
 */
static void add_listed_floors(ghost_hunt *hunt) {
    const candidate_list *list = hunt->list;
    for (uint32_t i = 0; i < list->all.count; i++) {
        const candidate *c = &list->all.items[i];
        contact_view records = records_of(list, c);
        const body_entry *other = body_at(list->world, c->other);
        if (records.contact->shape_a != hunt->shape_index || other->type == RTK_BODY_DYNAMIC ||
            normal_impulse_of(records.contact) == 0) {
            continue;
        }
        solid part = other_part(other, records.contact);
        vec3 up = vec3_negate(records.manifold->normal);
        floor_plane plane = {up, level_of(hunt, &part, up), frame_of(hunt, other), 0, false};
        bool holds = gap_of_candidate(list, c) <= clearance_over(hunt, &plane) + LARGEST_STEP;
        floor_plane *floor = holds ? find_or_add_floor(hunt, plane) : NULL;
        if (floor != NULL) {
            floor->points += records.manifold->point_count;
            floor->is_exposed = true;
        }
    }
}

/* Such as the side of a tile. A face at a gentle angle is the surface going on. */
static bool is_buried(const ghost_hunt *hunt, const listed_finding *listed, bool by_any_floor) {
    uint32_t frame = frame_of(hunt, listed->of->pair.b);
    for (const floor_plane *floor = hunt->floors; floor < hunt->floors + hunt->floor_count;
         floor++) {
        if ((by_any_floor || floor->is_exposed) && floor->frame == frame &&
            vec3_dot(floor->up, outward_of(&listed->found)) <= GENTLE_BEND &&
            lies_behind(hunt, &listed->found.triangle, floor)) {
            return true;
        }
    }
    return false;
}

static void find_floors(ghost_hunt *hunt, const listed_finding *findings, uint32_t count) {
    add_listed_floors(hunt);
    for (uint32_t i = 0; i < count; i++) {
        floor_plane *floor = floor_of_finding(hunt, &findings[i]);
        if (floor != NULL) {
            floor->points += findings[i].found.points.count;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        floor_plane *floor = floor_of_finding(hunt, &findings[i]);
        if (floor != NULL && !floor->is_exposed) {
            floor->is_exposed = !is_buried(hunt, &findings[i], true);
        }
    }
}

/* On the triangle, in the world. */
static rtk_fine3 deepest_point(const finding *found) {
    const manifold_point *deepest = found->points.points;
    for (const manifold_point *p = deepest; p < found->points.points + found->points.count; p++) {
        deepest = p->separation < deepest->separation ? p : deepest;
    }
    return fine3_add(found->triangle.center, deepest->anchor_b);
}

/* Of the floors that an edge's finding lies behind, the one that it is steepest to; or null. */
static const floor_plane *floor_over(const ghost_hunt *hunt, const listed_finding *listed) {
    rtk_fine3 point = fine3_sub(deepest_point(&listed->found), hunt->shape->center);
    uint32_t frame = frame_of(hunt, listed->of->pair.b);
    const floor_plane *steepest = NULL;
    unit least = SAME_SURFACE;
    for (const floor_plane *floor = hunt->floors; floor < hunt->floors + hunt->floor_count;
         floor++) {
        unit alignment = vec3_dot(floor->up, outward_of(&listed->found));
        if (floor->is_exposed && floor->frame == frame && alignment < least &&
            fine3_dot(point, floor->up) <= floor->level + LARGEST_STEP) {
            steepest = floor;
            least = alignment;
        }
    }
    return steepest;
}

/* A shape can tip about the points of a floor, and may then need a support that is nearly level
 * with it. One that rolls cannot, if the floor bears all that it lies on. */
static bool makes_needless(const floor_plane *floor, const listed_finding *listed) {
    if (vec3_dot(floor->up, outward_of(&listed->found)) <= GENTLE_BEND) {
        return true;
    }
    const solid *shape = &listed->of->shape;
    return listed->of->way.rolling_radius > 0 &&
           floor->points >= type_of(shape)->supporting_face(shape, vec3_negate(floor->up)).count;
}

typedef struct cover {
    bool is_found;
    bool is_deeper; /* what covers the edge has the shape deeper in it, and so will hold it */
    vec3 face;      /* of the faces at the edge, the one whose normal is nearest to the finding's */
} cover;

static void note_cover(const ghost_hunt *hunt, const finding *found, const solid *part, cover *c) {
    vec3 outward = outward_of(found);
    vec3 normal;
    rtk_fine gap = least_gap(&found->points);
    c->is_found = true;
    c->is_deeper = gap >= 0 || rtk_separation_of(part, hunt->shape, &normal) < gap;
    if (!c->is_deeper) {
        vec3 face = type_of(part)->supporting_face(part, outward).normal;
        c->face = vec3_dot(face, outward) > vec3_dot(c->face, outward) ? face : c->face;
    }
}

static void search_body(const ghost_hunt *hunt, const listed_finding *listed,
                        const body_entry *other, const rim_touch *touch, cover *c) {
    const shape_pair *pair = &listed->of->pair;
    shape_list nearby;
    list_shapes_in(other->body, other->motion, &touch->box, &nearby);
    for (uint32_t i = 0; i < nearby.count && !c->is_deeper; i++) {
        const uint32_t k = nearby.items[i];
        if (!shapes_can_meet(&pair->a->body->shapes[hunt->shape_index], &other->body->shapes[k])) {
            continue;
        }
        solid whole = solid_of(&other->body->shapes[k], other->motion);
        bool is_own = other == pair->b && k == pair->key.shape_b;
        FOR_EACH_PART (at, &whole, &touch->box) {
            if (!(is_own && at.number == listed->found.part) && rtk_covers(at.part, touch) &&
                is_facing(at.part, hunt->shape->center)) {
                note_cover(hunt, &listed->found, at.part, c);
                at.finished |= c->is_deeper;
            }
        }
    }
}

static cover find_cover(const ghost_hunt *hunt, const listed_finding *listed) {
    const finding *found = &listed->found;
    vec3 outward = outward_of(found);
    cover c = {false, false, triangle_normal(&found->triangle)};
    bool is_apart = least_gap(&found->points) >= 0;
    if (is_apart && rtk_is_marked_internal(&found->triangle, outward)) {
        return (cover){true, true, c.face};
    }
    rim_touch touch = rtk_rim_touch(&found->triangle, deepest_point(found), outward);
    if (is_apart ? touch.covers_itself : vec3_dot(c.face, outward) < BACKWARD) {
        return (cover){true, is_apart, c.face};
    }
    const surface_work *work = &hunt->list->surfaces;
    for (uint32_t i = 0; i < work->other_count && !c.is_deeper; i++) {
        const body_entry *other = body_at(hunt->list->world, work->others[i]);
        if (other->type != RTK_BODY_DYNAMIC && bounds_overlap(&other->swept_bounds, &touch.box) &&
            frame_of(hunt, other) == frame_of(hunt, listed->of->pair.b)) {
            search_body(hunt, listed, other, &touch, &c);
        }
    }
    return c;
}

/* For a triangle that rises from a floor, such as a ramp. The shape's free flight meets its foot,
 * so it is swept again: just above the floor, from where it lands. A slow one is swept to the foot.
 */
static bool sweep_along_floor(const ghost_hunt *hunt, const floor_plane *floor,
                              listed_finding *listed) {
    approach way = listed->of->way;
    rtk_fine clearance = clearance_over(hunt, floor);
    rtk_fine descent = -fine3_dot(way.flight.travel, floor->up);
    unit time =
        descent > 0 && !way.is_slow ? (unit)ratio_of(clamp64(clearance, 0, descent), descent) : 0;
    rtk_fine lift = LARGEST_STEP + LARGEST_STEP / 8 - (clearance - fine_scale(descent, time));
    rtk_fine3 moved =
        fine3_add(fine3_scale(way.flight.travel, time), fine3_along(floor->up, max64(lift, 0)));
    rtk_fine3 rest = way.is_slow ? fine3_along(listed->found.points.normal, 2 * CONTACT_MARGIN)
                                 : fine3_scale(way.flight.travel, UNIT_ONE - time);
    solid lifted = *hunt->shape;
    lifted.center = fine3_add(lifted.center, moved);
    way.flight.start = &lifted;
    way.flight.travel =
        fine3_sub(rest, fine3_along(floor->up, min64(fine3_dot(rest, floor->up), 0)));
    way.is_slow = false;

    listed_finding again = *listed;
    if (!rtk_collide_again(&way, &again.found) ||
        (!again.found.on_face && find_cover(hunt, &again).is_found)) {
        return false;
    }
    manifold *m = &again.found.points;
    for (uint32_t i = 0; i < m->count; i++) {
        m->points[i].separation += fine3_dot(moved, m->normal);
    }
    listed->found = again.found;
    return true;
}

/* The rim of a buried side may bear the shape just as the floor does. */
static void level_with_floors(const ghost_hunt *hunt, finding *found) {
    for (const floor_plane *floor = hunt->floors; floor < hunt->floors + hunt->floor_count;
         floor++) {
        if (vec3_dot(floor->up, outward_of(found)) > SAME_SURFACE) {
            rtk_true_up(hunt->shape, &found->triangle, floor->up, &found->points);
            return;
        }
    }
}

/* False if the finding of an edge is a ghost that nothing replaces. */
static bool judge_edge(const ghost_hunt *hunt, listed_finding *listed) {
    finding *found = &listed->found;
    level_with_floors(hunt, found);
    const floor_plane *floor = floor_over(hunt, listed);
    if (floor == NULL && found->edge == EDGE_EXPOSED) {
        return true;
    }
    cover c = {true, true, {0, 0, 0}};
    if (found->edge != EDGE_COVERED && (floor == NULL || !makes_needless(floor, listed))) {
        c = find_cover(hunt, listed);
    }
    if (!c.is_found ||
        (floor != NULL && !lies_behind(hunt, &found->triangle, floor) &&
         sweep_along_floor(hunt, floor, listed)) ||
        rtk_take_corners(&listed->of->way, found)) {
        return true;
    }
    /* Two triangles may each push a shape at the other, as with a tip that is sunk in their seam.
     */
    found->points.normal = vec3_negate(c.face);
    return !c.is_deeper;
}

void rtk_drop_ghosts(candidate_list *list) {
    listed_finding *findings = list->surfaces.findings.items;
    uint32_t count = list->surfaces.findings.count;
    ghost_hunt hunt; /* most of its floors stay unused */
    hunt.list = list;
    hunt.shape = &findings->of->shape;
    hunt.shape_index = findings->of->pair.key.shape_a;
    hunt.floor_count = 0;
    find_floors(&hunt, findings, count);
    for (listed_finding *listed = findings; listed < findings + count; listed++) {
        listed->is_dropped = (!listed->found.on_face && !judge_edge(&hunt, listed)) ||
                             (listed->found.on_face && is_buried(&hunt, listed, false));
    }
}
