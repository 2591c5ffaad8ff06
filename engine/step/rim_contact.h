/* What a contact needs if one of its shapes is a cylinder. The solver holds a contact's points
 * still on their bodies, while a cylinder's run round it as it rolls or tips. */
#ifndef RETICK_ENGINE_STEP_RIM_CONTACT_H
#define RETICK_ENGINE_STEP_RIM_CONTACT_H

#include "engine/step/contact.h"

static inline bool has_rims(const body_entry *entry, uint32_t shape) {
    return rtk_shape_types[entry->body->shapes[shape].kind]->has_rims;
}

/* Which turns a contact may resist. */
typedef struct resistances {
    bool twisting;
    bool rolling; /* not on a cap that stands flat, which that would prop up */
} resistances;

/* Adapts the manifold of such a pair to how it turns. */
resistances rtk_adapt_to_rims(const shape_pair *pair, manifold *m);

/* Whether the pair has tilted too far for its old manifold to be recycled. */
bool rtk_rims_have_tilted(const shape_pair *pair);

#endif
