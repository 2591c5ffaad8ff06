/* What happened in a step, and what touches what now. */
#ifndef RETICK_EVENT_H
#define RETICK_EVENT_H

#include <retick/body.h>

typedef enum rtk_event_kind {
    RTK_EVENT_CONTACT_BEGIN, /* a, b, point, normal */
    RTK_EVENT_CONTACT_END,   /* a, b; either may be destroyed by now */
    RTK_EVENT_HIT,           /* a, b, point, normal, speed, impulse */
    RTK_EVENT_SENSOR_ENTER,  /* a is the sensor, b the visitor */
    RTK_EVENT_SENSOR_EXIT,   /* a is the sensor, b the visitor; either may be destroyed by now */
    RTK_EVENT_BODY_WOKE,     /* a */
    RTK_EVENT_BODY_SLEPT,    /* a */
    RTK_EVENT_BODY_LEFT,     /* a reached the world's edge, and was stopped and disabled there */
    RTK_EVENT_JOINT_BROKE    /* joint, joint_tag, a, b; the joint is gone */
} rtk_event_kind;

/* Fields that the kind does not list are zero. In contacts and hits, `a` has the lower id. */
typedef struct rtk_event {
    rtk_shape_ref a;
    rtk_shape_ref b;
    rtk_id joint;
    uint64_t joint_tag;
    rtk_wide impulse; /* N s along the normal, over the step */
    rtk_vec3 point;
    rtk_vec3 normal; /* from a to b */
    fix16_t speed;   /* of approach */
    rtk_event_kind kind;
    uint64_t reserved[2];
} rtk_event;

/* The events of the last step, ordered by kind, bodies, shapes and joint. They are not state: the
 * next step, restore, rewind or history mark clears them, and ends the array's life. Under a
 * timeline, read them in `after_step` or through a ledger. */
RTK_API const rtk_event *rtk_world_events(const rtk_world *world, uint32_t *count);

/* Two shapes that the last step left touching. */
typedef struct rtk_contact {
    rtk_shape_ref other;
    rtk_wide force; /* newtons along the normal, at the end of the step */
    rtk_vec3 point;
    rtk_vec3 normal; /* towards the body that was asked about: up, when it stands on the ground */
    uint32_t shape;  /* on that body */
    uint32_t reserved[5];
} rtk_contact;

/* Writes the first `capacity` of a body's contacts, ordered by the other body and the shapes, and
 * sets `count` to how many there are in all. RTK_UNKNOWN_BODY for a dead id. */
RTK_API rtk_status rtk_body_contacts(const rtk_world *world, rtk_id id, rtk_contact *contacts,
                                     uint32_t capacity, uint32_t *count);

#endif
