/* Random arguments: mostly ordinary, often at the edge of the valid range, and now and then beyond
 * it. Each draw is a statement of its own, so that a seed means the same under every compiler. */
#ifndef RETICK_TESTS_DICE_H
#define RETICK_TESTS_DICE_H

#include <retick/engine.h>
#include <retick/fixed.h>

/* What the arguments of one world have in common, so that its bodies meet. */
typedef struct theme {
    rtk_vec3 center;
    fix16_t size;       /* of an ordinary shape */
    uint32_t extremity; /* one value in this many is drawn from its whole range, or its ends */
    bool
        has_every_kind; /* of shape; else only spheres, capsules and boxes, which are far cheaper */
} theme;

typedef struct dice {
    rtk_random random;
    theme style;
    bool hostile; /* some values are outside their ranges */
} dice;

theme any_theme(rtk_random *random);

uint32_t below(dice *d, uint32_t bound);
bool one_in(dice *d, uint32_t n);

/* Whether this is the moment for a value that no call should accept. */
bool misbehaves(dice *d);

/* Usually from `low` to `usual`, and at times up to `high`. */
fix16_t any_amount(dice *d, fix16_t low, fix16_t usual, fix16_t high);

/* The same on either side of zero. */
fix16_t any_signed(dice *d, fix16_t usual, fix16_t high);
rtk_vec3 any_vector(dice *d, fix16_t usual, fix16_t high);

rtk_wide any_wide(dice *d, rtk_wide low, rtk_wide usual, rtk_wide high);
rtk_wide3 any_force(dice *d, rtk_wide mass);
rtk_vec3 any_point(dice *d);
rtk_vec3 any_velocity(dice *d);
rtk_vec3 any_spin(dice *d);
rtk_quat any_rotation(dice *d);
rtk_pose any_pose(dice *d);
rtk_seat any_seat(dice *d);
const rtk_baked *any_baked(dice *d, rtk_shape_kind kind);
rtk_geometry any_geometry(dice *d, bool is_static);
rtk_shape_def any_shape(dice *d, bool is_static);
rtk_body_properties any_properties(dice *d);
rtk_world_settings any_settings(dice *d);
rtk_character_settings any_character_settings(dice *d);

rtk_joint_axis any_axis_settings(dice *d, rtk_axis axis);

/* Sets all but the kind, the bodies and the frames. */
void vary_joint(dice *d, rtk_joint_def *def);

#endif
