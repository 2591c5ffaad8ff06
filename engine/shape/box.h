/* A box: `half` is its half extents, and `radius` is zero. */
#ifndef RETICK_ENGINE_SHAPE_BOX_H
#define RETICK_ENGINE_SHAPE_BOX_H

#include "engine/shape/shape.h"

extern const shape_type rtk_box_type;

#endif
