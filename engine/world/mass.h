/* How the solid shapes of a body spread its mass. */
#ifndef RETICK_ENGINE_MASS_H
#define RETICK_ENGINE_MASS_H

#include "engine/state/records.h"

typedef struct mass_spread {
    rtk_wide mass;
    rtk_fine3 center;
    rtk_fine_quat axes; /* principal */
    vec3 radii;         /* of gyration, Q7.24 */
} mass_spread;

/* The shapes' caches must hold their poses on the body, within 100 m of its origin. */
mass_spread rtk_mass_spread(const body_record *body);

#endif
