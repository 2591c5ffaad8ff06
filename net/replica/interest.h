/* Interest management: which bodies are relevant to a client. docs/state-mode.md has the rules. */
#ifndef RETICK_NET_REPLICA_INTEREST_H
#define RETICK_NET_REPLICA_INTEREST_H

#include <retick/host.h>

#include "net/replica/body_lists.h"

/* Where a viewpoint is, in the format of bounds. */
typedef struct view_position {
    uint64_t cell; /* of a grid, by which those that are close together share a search */
    vec3 at;
} view_position;

/* What one client sees from, and what it saw last. */
typedef struct viewer {
    rtk_seats seats; /* its own, and any whose view it has been given */
    bool sees_whole_world;

    ARRAY(view_position) positions;
    id_map relevant;         /* the area of interest, with the bodies created in it since */
    rtk_seats visible_seats; /* whose viewpoints are in it */
} viewer;

typedef struct relevant_body {
    rtk_id id;
    uint32_t slot;
    uint32_t distance; /* in whole metres, from the nearest viewpoint */
    bool own;          /* one of the viewer's seats owns it */
    bool touching;     /* a viewpoint */
} relevant_body;

typedef struct interest_manager {
    const rtk_host_def *def; /* borrowed */
    body_lists lists;

    /* What the last query found. */
    ARRAY(relevant_body) bodies; /* the viewer's own first, then the nearest */
    ARRAY(uint32_t) joint_slots; /* of the joints between them, in no defined order */

    ARRAY(listed_body) viewpoints; /* of every seat */
    ARRAY(uint32_t) verdicts;      /* by slot; zero between queries */
    ARRAY(rtk_id) retired;
} interest_manager;

void rtk_interest_init(interest_manager *interest, const rtk_host_def *def);
void rtk_interest_release(interest_manager *interest);

/* Finds what is relevant to a viewer now. False if memory runs out. */
bool rtk_interest_query(interest_manager *interest, viewer *client);

/* Adds the newborn bodies that are relevant, so that their first events need not wait for a query.
 * False if memory runs out. */
bool rtk_interest_add_newborns(const interest_manager *interest, viewer *client);

#endif
