/* What one object asks to be, by the OMI extensions, its name's suffix and its properties. */
#ifndef RETICK_TOOLS_IMPORT_REQUEST_H
#define RETICK_TOOLS_IMPORT_REQUEST_H

#include "tools/import/level.h"

/* Which of the shapes below it in the tree an object takes for its own. */
typedef enum gathering {
    GATHERS_NONE,
    GATHERS_ALL,     /* it is a body */
    GATHERS_SOLIDS,  /* it is a compound collider */
    GATHERS_SENSORS, /* it is a compound trigger */
} gathering;

enum {
    MOST_OWN_COLLIDERS = 4 /* a collider, a trigger, a shape in an older layout, and its mesh */
};

typedef struct request {
    const object *source;
    affine place; /* from the object's frame to the world */
    gathering gathers;
    const cJSON *members; /* the nodes of a compound trigger; null means all below it */
    bool makes_sensors;   /* of all the shapes that it gathers */
    bool is_character;
    rtk_body_type type;
    key_list body_keys;
    given_inertia inertia;
    collider colliders[MOST_OWN_COLLIDERS];
    size_t collider_count;
} request;

static inline collider *request_collider(request *asked, rtk_shape_kind kind) {
    collider *added = &asked->colliders[asked->collider_count++];
    *added = (collider){
        .kind = kind, .place = asked->place, .source = asked->source, .name = asked->source->name};
    return added;
}

#endif
