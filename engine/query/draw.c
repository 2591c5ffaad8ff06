/* Debug drawing. */
#include <retick/draw.h>
#include <retick/rotation.h>
#include <retick/scalar.h>

#include "engine/base/union_find.h"
#include "engine/query/draw_joints.h"
#include "engine/world/contacts.h"
#include "engine/world/world.h"

enum {
    STATIC_COLOR = 0x8C939C,
    KINEMATIC_COLOR = 0x4C8DF0,
    AWAKE_COLOR = 0xF0A43C,
    ASLEEP_COLOR = 0x8A7660,
    SENSOR_COLOR = 0x4CD98A,
    TOUCHING_COLOR = 0xFF4040,
    NEARING_COLOR = 0xFFE060,
    ISLAND_COLOR = 0x40E0E0,

    MARK_LENGTH = RTK_ONE / 4 /* of normals */
};

/* A member of a disjoint set. The root holds the set's box. */
typedef struct island_outline {
    bounds box;
    bool asleep;
} island_outline;

enum {
    KNOWN_FLAGS = RTK_DRAW_SHAPES | RTK_DRAW_CONTACTS | RTK_DRAW_JOINTS | RTK_DRAW_ISLANDS
};

rtk_drawer rtk_drawer_defaults(void) {
    return (rtk_drawer){.flags = KNOWN_FLAGS};
}

static void draw_line(const rtk_drawer *drawer, rtk_vec3 from, rtk_vec3 to, uint32_t color) {
    if (drawer->line != NULL) {
        drawer->line(drawer->user, from, to, color);
    }
}

static uint32_t color_of(const body_entry *entry, const shape_record *shape) {
    if (shape->sensor) {
        return SENSOR_COLOR;
    }
    if (entry->type == RTK_BODY_DYNAMIC) {
        return is_asleep(entry->motion) ? ASLEEP_COLOR : AWAKE_COLOR;
    }
    return entry->type == RTK_BODY_STATIC ? STATIC_COLOR : KINEMATIC_COLOR;
}

static void draw_shapes(const rtk_world *world, const rtk_drawer *drawer, const body_entry *entry) {
    rtk_pose pose;
    rtk_body_get_pose(world, entry->id, &pose);
    for (uint32_t i = 0; i < entry->body->shape_count; i++) {
        rtk_shape_def shape;
        if (rtk_body_get_shape(world, entry->id, i, &shape) == RTK_OK &&
            shape.geometry.kind != RTK_SHAPE_NONE) {
            rtk_shape_ref name = shape_ref_of(entry, i);
            drawer->shape(drawer->user, &name, &shape.geometry, rtk_pose_mul(pose, shape.pose),
                          color_of(entry, &entry->body->shapes[i]));
        }
    }
}

/* The owner of a contact is never static, so its anchors are real. */
static rtk_fine3 contact_position(const body_entry *owner, const contact_point *point) {
    vec3 lever = owner->body->cache.round
                     ? point->anchor_a
                     : mat3_to_world(&owner->motion->cache.axes, point->anchor_a);
    const int shift = FINE_BITS - ANCHOR_BITS;
    rtk_fine3 fine = {shift_up(lever.x, shift), shift_up(lever.y, shift), shift_up(lever.z, shift)};
    return fine3_add(owner->motion->center, fine);
}

static void draw_contacts(const rtk_world *world, const rtk_drawer *drawer,
                          const body_entry *owner) {
    FOR_EACH_CONTACT (each, &world->records, slot_of_entry(&world->index, owner)) {
        const manifold_record *points = each.at.manifold;
        bool touching = (each.at.contact->flags & CONTACT_TOUCHING) != 0;
        uint32_t color = touching ? TOUCHING_COLOR : NEARING_COLOR;
        rtk_fine3 mark = fine3_along(points->normal, fine_from_fix16(MARK_LENGTH));
        for (uint32_t p = 0; p < points->point_count; p++) {
            rtk_fine3 at = contact_position(owner, &points->points[p]);
            if (drawer->point != NULL) {
                drawer->point(drawer->user, fine3_to_fix16(at), color);
            }
            draw_line(drawer, fine3_to_fix16(at), fine3_to_fix16(fine3_sub(at, mark)), color);
        }
    }
}

static void draw_joints(const rtk_world *world, const rtk_drawer *drawer) {
    FOR_EACH_SLOT (slot, &world->records.columns[RECORD_JOINT].live) {
        rtk_draw_joint(world, drawer, store_key(&world->records, slot));
    }
}

static bool is_islander(const rtk_world *world, uint32_t slot) {
    return slot != NO_SLOT && body_at(world, slot)->type == RTK_BODY_DYNAMIC &&
           body_at(world, slot)->placed;
}

static void unite(const rtk_world *world, uint32_t *parents, uint32_t slot, uint32_t other) {
    if (is_islander(world, slot) && is_islander(world, other)) {
        unite_sets(parents, slot, other);
    }
}

static void unite_neighbours(const rtk_world *world, uint32_t *parents, uint32_t slot) {
    const body_entry *entry = body_at(world, slot);
    for (uint32_t i = 0; i < entry->motion->contact_count; i++) {
        unite(world, parents, slot, find_body_slot(world, contacts_of(entry->motion)[i].other));
    }
    FOR_EACH_JOINT_END (end, &world->index, entry) {
        unite(world, parents, slot, joint_partner(&world->index, end));
    }
}

/* Bit n of `corner` picks the high side of axis n. */
static rtk_vec3 corner_of(const bounds *box, uint32_t corner) {
    const int64_t scale = 1 << (FIX16_BITS - BOUNDS_BITS);
    return (rtk_vec3){saturate32(scale * ((corner & 1U) != 0 ? box->high.x : box->low.x)),
                      saturate32(scale * ((corner & 2U) != 0 ? box->high.y : box->low.y)),
                      saturate32(scale * ((corner & 4U) != 0 ? box->high.z : box->low.z))};
}

static void draw_box(const rtk_drawer *drawer, const bounds *box, uint32_t color) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t axis = 1; axis < 8; axis *= 2) {
            if ((corner & axis) == 0) {
                draw_line(drawer, corner_of(box, corner), corner_of(box, corner | axis), color);
            }
        }
    }
}

static void draw_islands(const rtk_world *world, const rtk_drawer *drawer, uint32_t *parents,
                         island_outline *outlines) {
    const bitset *bodies = &world->records.columns[RECORD_BODY].live;
    FOR_EACH_SLOT (slot, bodies) {
        parents[slot] = slot;
        outlines[slot] = (island_outline){BOUNDS_EMPTY, true};
    }
    FOR_EACH_SLOT (slot, bodies) {
        unite_neighbours(world, parents, slot);
    }
    FOR_EACH_SLOT (slot, bodies) {
        island_outline *outline = &outlines[find_root(parents, slot)];
        outline->box = bounds_union(&outline->box, &body_at(world, slot)->swept_bounds);
        outline->asleep = outline->asleep && is_asleep(body_at(world, slot)->motion);
    }
    FOR_EACH_SLOT (slot, bodies) {
        if (is_islander(world, slot) && parents[slot] == slot) {
            draw_box(drawer, &outlines[slot].box,
                     outlines[slot].asleep ? ASLEEP_COLOR : ISLAND_COLOR);
        }
    }
}

/* False if memory runs out. */
static bool outline_islands(const rtk_world *world, const rtk_drawer *drawer) {
    uint32_t slots = world->records.slots.count;
    uint32_t *parents = rtk_allocate(allocator_of(world), slots, sizeof *parents);
    island_outline *outlines = rtk_allocate(allocator_of(world), slots, sizeof *outlines);
    bool had_memory = parents != NULL && outlines != NULL;
    if (had_memory) {
        draw_islands(world, drawer, parents, outlines);
    }
    RELEASE_ALL(allocator_of(world), parents, outlines);
    return had_memory;
}

static void draw_bodies(const rtk_world *world, const rtk_drawer *drawer) {
    FOR_EACH_SLOT (slot, &world->records.columns[RECORD_BODY].live) {
        const body_entry *entry = body_at(world, slot);
        if (entry->body->enabled && (drawer->flags & RTK_DRAW_SHAPES) != 0 &&
            drawer->shape != NULL) {
            draw_shapes(world, drawer, entry);
        }
        if (entry->body->enabled && (drawer->flags & RTK_DRAW_CONTACTS) != 0) {
            draw_contacts(world, drawer, entry);
        }
    }
}

rtk_status rtk_world_draw(const rtk_world *world, const rtk_drawer *drawer) {
    if (world == NULL || drawer == NULL || drawer->flags > KNOWN_FLAGS ||
        !reserved_is_zero(drawer)) {
        return RTK_BAD_ARGUMENT;
    }
    if ((drawer->flags & RTK_DRAW_ISLANDS) != 0 && !outline_islands(world, drawer)) {
        return RTK_NO_MEMORY;
    }
    draw_bodies(world, drawer);
    if ((drawer->flags & RTK_DRAW_JOINTS) != 0 && drawer->line != NULL) {
        draw_joints(world, drawer);
    }
    FOR_EACH_SYSTEM (each, world->systems) {
        if (each->draw != NULL) {
            each->draw(world, drawer);
        }
    }
    return RTK_OK;
}
