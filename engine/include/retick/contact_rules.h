/* Contact rules: what a game can say about contacts, beyond a shape's friction and its filter. All
 * of it is state, so it is saved, hashed and rolled back. A change wakes what it may affect.
 *
 * Calls give RTK_UNKNOWN_BODY for a dead id, RTK_UNKNOWN_SHAPE unless the body has a shape at that
 * index, and RTK_UNKNOWN_MATERIAL for a material's number from RTK_MAX_MATERIALS on. */
#ifndef RETICK_CONTACT_RULES_H
#define RETICK_CONTACT_RULES_H

#include <retick/body.h>

#define RTK_MAX_MATERIALS 256       /* they are numbered from 0, and mean what the game likes */
#define RTK_MAX_MATERIAL_PAIRS 1024 /* in one world */
#define RTK_MAX_IGNORED 1024        /* bodies that one body ignores */

/* The rules of one shape. Vectors are in the shape's frame. A new shape's are all zero. */
typedef struct rtk_surface {
    rtk_vec3 velocity;   /* friction acts as if the surface slid at this, as a conveyor's does */
    rtk_vec3 solid_side; /* of a one-way shape: it stops only what comes from this direction */
    bool one_way;        /* false: `solid_side` is ignored */
    uint32_t material;   /* its number, by which pairs name it */
    uint64_t reserved[4];
} rtk_surface;

/* How two frictions, or two restitutions, make that of a contact. */
typedef enum rtk_combine {
    RTK_COMBINE_DEFAULT, /* the geometric mean of frictions, and the larger of restitutions */
    RTK_COMBINE_GEOMETRIC_MEAN,
    RTK_COMBINE_MEAN,
    RTK_COMBINE_SMALLER,
    RTK_COMBINE_LARGER,
    RTK_COMBINE_PRODUCT
} rtk_combine;

/* What holds between two materials, in place of their shapes' own values. But a shape whose
 * friction is 0, as a character's is, has none with anything. */
typedef struct rtk_material_pair {
    uint32_t a; /* their order does not matter */
    uint32_t b;
    fix16_t friction;    /* 0 to 4 */
    fix16_t restitution; /* 0 to 1 */
    uint64_t reserved[2];
} rtk_material_pair;

/* Read and replace a shape's rules. rtk_body_set_shape() keeps them. RTK_BAD_SPEED beyond
 * RTK_MAX_SPEED, and RTK_BAD_DIRECTION for a one-way shape whose solid side is zero. */
RTK_API rtk_status rtk_body_get_surface(const rtk_world *world, rtk_id id, uint32_t shape,
                                        rtk_surface *surface);
RTK_API rtk_status rtk_body_set_surface(rtk_world *world, rtk_id id, uint32_t shape,
                                        const rtk_surface *surface);

/* Adds a pair of materials, or replaces it. RTK_BAD_MATERIAL for a value out of range, and
 * RTK_LIMIT_REACHED beyond RTK_MAX_MATERIAL_PAIRS. */
RTK_API rtk_status rtk_world_set_material_pair(rtk_world *world, const rtk_material_pair *pair);

/* These two give RTK_NOT_FOUND if the world has no such pair. */
RTK_API rtk_status rtk_world_get_material_pair(const rtk_world *world, uint32_t a, uint32_t b,
                                               rtk_material_pair *pair);
RTK_API rtk_status rtk_world_remove_material_pair(rtk_world *world, uint32_t a, uint32_t b);

/* Set and read how materials that are not a pair combine. A friction of 0 gives 0 in every mode.
 * Either output may be null. */
RTK_API rtk_status rtk_world_set_combine(rtk_world *world, rtk_combine friction,
                                         rtk_combine restitution);
RTK_API void rtk_world_get_combine(const rtk_world *world, rtk_combine *friction,
                                   rtk_combine *restitution);

/* Lets two bodies pass through each other, or ends that. Their sensors still see each other. The
 * rule goes with either body. RTK_BAD_ARGUMENT if they are the same, and RTK_LIMIT_REACHED beyond
 * RTK_MAX_IGNORED. */
RTK_API rtk_status rtk_body_set_ignored(rtk_world *world, rtk_id a, rtk_id b, bool ignored);
RTK_API bool rtk_body_ignores(const rtk_world *world, rtk_id a, rtk_id b);

/* In a contact between two dynamic bodies, the one of higher dominance acts as if its mass were
 * infinite: it pushes, and is not pushed. A new body's is 0. Joints take no notice. */
RTK_API rtk_status rtk_body_set_dominance(rtk_world *world, rtk_id id, int32_t dominance);
RTK_API rtk_status rtk_body_get_dominance(const rtk_world *world, rtk_id id, int32_t *dominance);

#endif
