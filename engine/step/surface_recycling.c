/* Recycles a body's contacts with surfaces, or notes the pairs that need new ones. */
#include "engine/state/body_box.h"
#include "engine/step/candidates.h"

enum {
    DRIFT_SHARE = 10,              /* of a body's thickness */
    MOST_WOBBLE = FINE_ONE / 1024, /* radians in a pass */
};

#define MOST_DRIFT (CONTACT_MARGIN / 8 * 7)

/* Moves the cursor past a pair's contacts, and returns them. */
static contact_cursor take_old(contact_cursor *old, contact_key key) {
    key.part = 0;
    while (old->left > 0 && compare_contact(old->at.contact, key) < 0) {
        next_contact(old);
    }
    contact_cursor taken = {old->at, 0};
    for (; old->left > 0 && is_of_shapes(old->at.contact, key); next_contact(old)) {
        taken.left++;
    }
    return taken;
}

static rtk_fine3 turn_since(const motion_record *motion, coarse_quat then) {
    const int32_t step = 1 << (QUAT_BITS - COARSE_BITS);
    rtk_fine_quat middle = {then.x * step + step / 2, then.y * step + step / 2,
                            then.z * step + step / 2, then.w * step + step / 2};
    rtk_fine_quat since = quat_multiply(motion->rotation, quat_conjugate(middle));
    return fine3_shift_down((rtk_fine3){since.x, since.y, since.z}, QUAT_BITS - FINE_BITS - 1);
}

/* How far any point of a body has come since it had that rotation, or will have by the end of this
 * pass. Its centre has `moved` so far, and has `travel` to go. */
static rtk_fine drift_of(const body_entry *entry, coarse_quat then, rtk_fine3 moved,
                         rtk_fine3 travel, unit pass_time) {
    const motion_record *motion = entry->motion;
    const rtk_fine3 in_all = fine3_add(moved, travel);
    if (entry->body->cache.round || entry->type == RTK_BODY_STATIC) {
        return max64(rtk_length_of(moved), rtk_length_of(in_all));
    }
    const body_box box = rtk_box_around(entry->body, motion);
    const rtk_fine3 past = turn_since(motion, then);
    const rtk_fine3 coming = fine3_clamp(fine3_scale(motion->spin, pass_time), FINE_ONE / 4);
    const rtk_fine unforeseen =
        has_torque(entry->forces) ? shift_up(motion->cache.swing, TO_ANCHOR) : 0;
    return max64(rtk_length_of(rtk_furthest_moves(&box, moved, past)),
                 rtk_length_of(rtk_furthest_moves(&box, in_all, fine3_add(past, coming))) +
                     unforeseen);
}

static rtk_fine3 moved_since(const shape_pair *pair, const manifold_record *old) {
    return fine3_sub(fine3_sub(pair->b->motion->center, pair->a->motion->center),
                     old->frozen_offset);
}

/* No triangle is looked at meanwhile, so none may be reached that was beyond the margin. */
static bool has_kept_still(const shape_pair *pair, const manifold_record *old) {
    const unit pass_time = pair->settings->cache.pass_time;
    const rtk_fine3 none = {0, 0, 0};
    const rtk_fine3 moved = fine3_negate(moved_since(pair, old));
    const rtk_fine3 travel =
        fine3_from_anchor(vec3_sub(pair->a->motion->cache.travel, pair->b->motion->cache.travel));
    const rtk_fine most = min64(MOST_DRIFT, pair->a->body->cache.thickness / DRIFT_SHARE);
    return fine3_within(fine3_add(moved, travel), most) &&
           drift_of(pair->a, old->frozen_a, moved, travel, pass_time) +
                   drift_of(pair->b, old->frozen_b, none, none, pass_time) <=
               most;
}

/* A cylinder that stands in a crease would be kept rocking by points that lag behind its rim. */
static bool is_wobbling(const shape_pair *pair) {
    rtk_fine3 turn = fine3_scale(pair->a->motion->spin, pair->settings->cache.pass_time);
    return (pair->old.contact->flags & CONTACT_WITH_RIMS) != 0 && !fine3_within(turn, MOST_WOBBLE);
}

/* For all the owner's contacts with the surfaces of one body. They were built in one pass, and so
 * also vouch for the shapes that had none. */
static bool can_recycle_all(shape_pair pair, contact_cursor old) {
    const manifold_record *any = NULL;
    for (; old.left > 0 && old.at.contact->other <= pair.b->id; next_contact(&old)) {
        const contact_record *contact = old.at.contact;
        if (contact->other != pair.b->id) {
            continue;
        }
        pair.key = key_of(contact);
        pair.old = old.at;
        if (!rtk_is_current(&pair, old.at.manifold) ||
            contact->shape_a >= pair.a->body->shape_count ||
            contact->shape_b >= pair.b->body->shape_count) {
            return false;
        }
        const shape_record *shape = &pair.b->body->shapes[contact->shape_b];
        if (is_solid(shape) && !is_convex(shape)) {
            if (!rtk_may_be_recycled(&pair) || is_wobbling(&pair)) {
                return false;
            }
            any = old.at.manifold;
        }
    }
    return any != NULL && has_kept_still(&pair, any);
}

/* An earlier pair of the two bodies may have settled it. */
static bool is_recycled(const candidate_list *list, const shape_pair *pair, contact_cursor old) {
    const surface_work *work = &list->surfaces;
    if (work->passages.count > 0 &&
        work->passages.items[work->passages.count - 1].pair.b == pair->b) {
        return false;
    }
    for (uint32_t i = list->all.count; i-- > 0;) {
        const contact_record *listed = records_of(list, &list->all.items[i]).contact;
        if (listed->other != pair->b->id) {
            break;
        }
        if (!is_convex(&pair->b->body->shapes[listed->shape_b])) {
            return true;
        }
    }
    return can_recycle_all(*pair, old);
}

static bool recycle(candidate_list *list, const shape_pair *pair, contact_cursor old) {
    if (!array_reserve(allocator_of(list->world), &list->all, list->all.count + old.left)) {
        return false;
    }
    for (; old.left > 0; next_contact(&old)) {
        rtk_fine opened = fine3_dot(moved_since(pair, old.at.manifold), old.at.manifold->normal);
        candidate made = {.recycled = old.at,
                          .other = slot_of_entry(&list->world->index, pair->b),
                          .closing = saturate32(shift_down(opened, FINE_BITS - SEPARATION_BITS))};
        array_append(&list->all, made);
    }
    return true;
}

bool rtk_note_surface(candidate_list *list, const shape_pair *pair, contact_cursor *old) {
    surface_work *work = &list->surfaces;
    bool recycles = is_recycled(list, pair, *old);
    contact_cursor own = take_old(old, pair->key);
    if (recycles) {
        return recycle(list, pair, own);
    }
    if (!array_reserve(allocator_of(list->world), &work->passages, work->passages.count + 1)) {
        return false;
    }
    passage *noted = &work->passages.items[work->passages.count++];
    noted->pair = *pair;
    noted->old = own;
    noted->is_gathered = false;
    rtk_begin_passage(noted);
    return true;
}
