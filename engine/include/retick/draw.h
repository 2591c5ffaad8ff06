/* Debug drawing: a world describes itself to the game's renderer. */
#ifndef RETICK_DRAW_H
#define RETICK_DRAW_H

#include <retick/body.h>

/* What to draw. */
enum {
    RTK_DRAW_SHAPES = 1,   /* coloured by body type, sleep and being a sensor */
    RTK_DRAW_CONTACTS = 2, /* a point and a line along the normal for each contact point */
    RTK_DRAW_JOINTS = 4,   /* both frames, lines to them from the bodies, limits and targets */
    RTK_DRAW_ISLANDS = 8   /* a box around each group of bodies in contact or joined */
};

/* Any callback may be null. Positions are in the world, and colours are 0xRRGGBB. */
typedef struct rtk_drawer {
    void (*shape)(void *user, const rtk_shape_ref *shape, const rtk_geometry *geometry,
                  rtk_pose pose, uint32_t color);
    void (*line)(void *user, rtk_vec3 from, rtk_vec3 to, uint32_t color);
    void (*point)(void *user, rtk_vec3 at, uint32_t color);
    void *user;
    uint32_t flags; /* RTK_DRAW_ bits (all) */
    uint64_t reserved[4];
} rtk_drawer;

/* The defaults given above. */
RTK_API rtk_drawer rtk_drawer_defaults(void);

/* Draws the enabled bodies, in no defined order. The callbacks must not change the world. Only
 * islands need memory, and so can give RTK_NO_MEMORY. */
RTK_API rtk_status rtk_world_draw(const rtk_world *world, const rtk_drawer *drawer);

#endif
