/* A host that carries on another's match, from what one of its clients knows. */
#ifndef RETICK_NET_HOST_INHERITANCE_H
#define RETICK_NET_HOST_INHERITANCE_H

#include "net/host/host.h"

typedef struct inheritance {
    rtk_host_def def; /* with an empty world of the match's tick rate */
    uint64_t now_us;

    /* The match, at the point from which it goes on */
    match_point point;
    const blob *checkpoint;
    const blob *level; /* that was on its way; it may be empty */
    geometry_source geometry, level_geometry;
    const input_log *inputs;
    const chronicle *story;
    lineage history; /* with the new reign */
    bool started;
    uint64_t last_frame; /* or NO_FRAME */
    ticks clock;

    /* Its machines */
    const estate *members;
    const spare_line *successors;
    uint32_t successor_count;
    const rtk_host_contact *former_host; /* null if it is known to have gone */
} inheritance;

/* Makes the host, which has not yet touched its transport. Its members are awaited, as if they had
 * fallen silent just now. */
rtk_status rtk_host_inherit(const inheritance *legacy, rtk_host **host);

/* Gives it a connection that its transport has already reported, and any comeback made on that. */
void rtk_host_adopt(rtk_host *host, rtk_connection connection, const comeback *back);

#endif
