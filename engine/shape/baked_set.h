/* Baked geometry by name. A set holds one reference to each member, and counts its uses. */
#ifndef RETICK_ENGINE_SHAPE_BAKED_SET_H
#define RETICK_ENGINE_SHAPE_BAKED_SET_H

#include <retick/body.h>

#include "engine/base/id_map.h"

typedef struct baked_member {
    const rtk_baked *baked;
    uint32_t uses;
    bool listed; /* in `maybe_unused` */
} baked_member;

/* All zero is an empty set. Members stay in the order of their arrival, until one is pruned. */
typedef struct baked_set {
    ARRAY(baked_member) members;
    id_map places;                /* by the low half of the name */
    ARRAY(uint64_t) maybe_unused; /* such halves; it has room for every member */
} baked_set;

/* The member's place, or NO_SLOT. */
uint32_t rtk_baked_set_place(const baked_set *set, rtk_content_name name);

/* Null if there is none of that name. */
const rtk_baked *rtk_baked_set_find(const baked_set *set, rtk_content_name name);

/* Adds geometry with no uses, unless there is some of that name. RTK_NO_MEMORY, or RTK_BAD_GEOMETRY
 * if half of its name is another's, which takes a forgery. */
rtk_status rtk_baked_set_add(baked_set *set, const rtk_allocator *allocator,
                             const rtk_baked *baked);

/* Counts one use of a member more, or one fewer. */
void rtk_baked_set_use(baked_set *set, rtk_content_name name);
void rtk_baked_set_end_use(baked_set *set, rtk_content_name name);

/* Lets go of the members that have no uses. It costs nothing for the others. */
void rtk_baked_set_prune(baked_set *set);

/* Leaves the set empty. */
void rtk_baked_set_release(baked_set *set, const rtk_allocator *allocator);

#endif
