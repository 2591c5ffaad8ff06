/* The lists of bodies that interest management needs and the world's index lacks. They follow the
 * journal, so keeping them costs only what changes. */
#ifndef RETICK_NET_REPLICA_BODY_LISTS_H
#define RETICK_NET_REPLICA_BODY_LISTS_H

#include <retick/game.h>

#include "engine/snapshot/record_codec.h"

/* In place of a set of seats: every client, spectators too. */
#define EVERYONE UINT64_MAX

typedef struct listed_body {
    rtk_id id;
    rtk_seats seats; /* for which it is listed */
    uint64_t since;  /* the frame from which that owner has had it */
    bounds box;      /* of an unplaced one */
} listed_body;

/* In no defined order. All zero is an empty one. */
typedef struct body_list {
    ARRAY(listed_body) bodies;
    id_map places;
} body_list;

/* A body that the last frame created. */
typedef struct newborn {
    rtk_id id;
    rtk_seat owner;
    bounds box;
} newborn;

typedef struct body_lists {
    const rtk_world *world;
    body_list owned;
    body_list unplaced; /* in no tree, being disabled or without a shape */
    body_list always_relevant;
    body_list viewpoints; /* that the game has named */
    ARRAY(newborn) newborns;
    bool scanned; /* `owned` and `unplaced` have been filled from the whole world */
    record_buffer scratch;
} body_lists;

void rtk_lists_init(body_lists *lists, const rtk_world *world);
void rtk_lists_release(body_lists *lists);

/* For a new world. */
void rtk_lists_reset(body_lists *lists);

/* Each of the following gives false if memory runs out, and can then be called again. */

/* Call before reading the lists. */
bool rtk_lists_scan(body_lists *lists);

/* Takes in the changes of a frame, which has run but has no mark yet. */
bool rtk_lists_follow_frame(body_lists *lists, uint64_t frame);

/* Adds those seats to a body in a list, or takes them away. A body with none is not listed. */
bool rtk_list_set_seats(body_lists *lists, body_list *list, rtk_id id, rtk_seats seats, bool add);

#endif
