/* Characters: upright capsules that walk, climb steps, jump and ride what they stand on.
 *
 * A character is a dynamic body that each step steers, so every rtk_body_ call works on its id, and
 * rtk_body_destroy() removes it. Up is +y, unless rtk_character_set_up() says otherwise. While its
 * body is disabled or not dynamic, or shape 0 is no solid capsule, it is not steered.
 *
 * Calls give RTK_UNKNOWN_BODY for a dead id, RTK_WRONG_BODY_TYPE for a body that is no character,
 * and RTK_BAD_CHARACTER for a setting outside its range. */
#ifndef RETICK_CHARACTER_H
#define RETICK_CHARACTER_H

#include <retick/body.h>

typedef struct rtk_character_settings {
    fix16_t max_slope;        /* that it walks up; radians, to RTK_DEGREES(80) (45 degrees) */
    fix16_t step_height;      /* that it climbs, and follows downward; 0 to 10 m (0.35) */
    fix16_t acceleration;     /* on the ground, 0 to 1,000 m/s^2 (40); times its mass, its push */
    fix16_t air_acceleration; /* off the ground, 0 to 1,000 m/s^2 (8) */
    fix16_t full_grip;        /* on ground of less friction than this, its acceleration is less in
                                 proportion; 0 to 4 (0: all ground grips) */
    uint32_t unused;
    uint64_t reserved[3];
} rtk_character_settings;

typedef struct rtk_character_def {
    /* Dynamic, with RTK_LOCK_SPIN, and turned only about y (80 kg). Its origin is its middle. */
    rtk_body_def body;
    /* A solid, centred capsule without friction, which becomes shape 0 (radius 0.3, 1.8 m tall). */
    rtk_shape_def shape;
    rtk_character_settings settings;
    uint64_t reserved[2];
} rtk_character_def;

typedef enum rtk_footing {
    RTK_FOOTING_AIR,
    RTK_FOOTING_GROUND,
    RTK_FOOTING_STEEP /* on a slope that it slides down */
} rtk_footing;

/* What a character stood on when the last step began. In the air, the ground's fields are zero, but
 * for the velocity of the ground that it left, which it keeps. */
typedef struct rtk_character_state {
    rtk_footing footing;
    uint32_t ground_shape;
    rtk_id ground;
    rtk_vec3 ground_normal;
    rtk_vec3 ground_velocity; /* under its feet */
    fix16_t ground_spin; /* about its up: add it to a heading that should turn with the ground */
    rtk_vec3 walk;       /* as last set */
    rtk_vec3 up;
    uint32_t knocked_frames; /* until it has control again */
    uint64_t reserved[2];
} rtk_character_state;

/* A person standing at the origin, with the defaults given above. */
RTK_API rtk_character_def rtk_character_defaults(void);

/* Fails as rtk_body_create() does, and with RTK_BAD_CHARACTER if the body or the shape is not as
 * above. `id` may be null. */
RTK_API rtk_status rtk_character_create(rtk_world *world, const rtk_character_def *def, rtk_id *id);

/* Whether the id names a body that was made as a character. */
RTK_API bool rtk_character_exists(const rtk_world *world, rtk_id id);

/* Read and replace all the settings. A change wakes the character. */
RTK_API rtk_status rtk_character_get_settings(const rtk_world *world, rtk_id id,
                                              rtk_character_settings *settings);
RTK_API rtk_status rtk_character_set_settings(rtk_world *world, rtk_id id,
                                              const rtk_character_settings *settings);

/* Sets the velocity, over the ground, that it tries to keep from now on; the part along its up is
 * ignored. RTK_BAD_SPEED beyond RTK_MAX_SPEED. */
RTK_API rtk_status rtk_character_walk(rtk_world *world, rtk_id id, rtk_vec3 velocity);

/* Makes it leave the ground in the next step at `speed` upward. If it is not on the ground then,
 * nothing happens. RTK_BAD_SPEED below 0 or beyond RTK_MAX_SPEED. */
RTK_API rtk_status rtk_character_jump(rtk_world *world, rtk_id id, fix16_t speed);

/* Adds to its velocity, and takes its control away for 0 to 600 seconds: it slides, and neither
 * walks nor jumps. A longer knock that is under way goes on. RTK_BAD_SPEED beyond RTK_MAX_SPEED. */
RTK_API rtk_status rtk_character_knock(rtk_world *world, rtk_id id, rtk_vec3 velocity,
                                       fix16_t seconds);

/* Turns it about its middle to stand along a direction. From then on gravity, as strong as the
 * world's, pulls it the opposite way. RTK_BAD_DIRECTION for zero. */
RTK_API rtk_status rtk_character_set_up(rtk_world *world, rtk_id id, rtk_vec3 up);

/* Crouches or stands: makes its capsule this tall from tip to tip, and leaves its feet where they
 * are. RTK_NO_HEADROOM if something is in the way, RTK_BAD_SIZE below twice its radius, and
 * RTK_BAD_CHARACTER while it is not steered. */
RTK_API rtk_status rtk_character_set_height(rtk_world *world, rtk_id id, fix16_t height);

/* What it stands on, and how it was told to walk. */
RTK_API rtk_status rtk_character_get_state(const rtk_world *world, rtk_id id,
                                           rtk_character_state *state);

#endif
