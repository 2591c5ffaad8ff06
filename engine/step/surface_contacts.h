/* The contacts of a body with meshes and height fields. For each of its shapes:
 *
 *  1. Every triangle near it gives a finding (triangle_contact.c).
 *  2. The findings with edges that lie within a surface are mended or dropped (ghosts.c).
 *  3. Those of one surface that share a normal and a material are merged into one contact, which is
 *     named after one of their triangles (surface_contacts.c).
 *
 * So a flat floor gives the one manifold that a slab would, however it is cut up. A body's
 * contacts with another's surfaces are recycled all together or not at all (surface_recycling.c).
 */
#ifndef RETICK_ENGINE_STEP_SURFACE_CONTACTS_H
#define RETICK_ENGINE_STEP_SURFACE_CONTACTS_H

#include "engine/step/triangle_contact.h"
#include "engine/world/world.h"

struct candidate_list;

typedef struct listed_finding {
    finding found;
    const passage *of;
    bool is_dropped;  /* as a ghost, or by being merged into another */
    contact_view old; /* that it takes over */
} listed_finding;

/* Working memory. */
typedef struct surface_work {
    ARRAY(passage) passages;        /* that are not recycled, in the order of their keys */
    ARRAY(listed_finding) findings; /* of one shape, in the order of the passages */
    keyed_list deepest;

    const uint32_t *others; /* the slots of the bodies near the owner */
    uint32_t other_count;
} surface_work;

/* Lists a pair's contacts if they can be recycled, and otherwise notes the pair. `old` is at or
 * before them. False if memory runs out. */
bool rtk_note_surface(struct candidate_list *list, const shape_pair *pair, contact_cursor *old);

/* Adds the contacts of the pairs that were noted, given all the bodies near the owner. False if
 * memory runs out. */
bool rtk_collide_surfaces(struct candidate_list *list, const uint32_t *others, uint32_t count);

/* For the findings, of which there is at least one. */
void rtk_drop_ghosts(struct candidate_list *list);

#endif
