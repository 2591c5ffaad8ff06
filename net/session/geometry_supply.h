/* The host's side of getting baked geometry to one client. net/client/geometry_cache.h is the
 * other.
 *
 * The host offers each geometry by name before it sends anything that names it. The client answers
 * that it has it, or wants it and is sent it. From then on the host relies on the client to keep
 * it, until it tells the client to forget it. All of that is reliable, and so in order.
 *
 * What is said depends only on what this client is to be sent, so it gives away no secret. */
#ifndef RETICK_NET_SESSION_GEOMETRY_SUPPLY_H
#define RETICK_NET_SESSION_GEOMETRY_SUPPLY_H

#include "engine/shape/baked_set.h"
#include "net/session/pacer.h"

/* The bytes of a geometry, which all the clients that are being sent it share. */
typedef struct saved_geometry saved_geometry;

typedef struct supplied_geometry {
    rtk_content_name name;
    uint32_t idle_sweeps; /* since it was last needed */
    bool settled;         /* the client will have it before any later message */
} supplied_geometry;

typedef ARRAY(const rtk_baked *) baked_queue; /* which holds a reference to each */

/* Zero all but the first three members. */
typedef struct geometry_supply {
    const rtk_allocator *allocator;
    peer_link *link;
    saved_geometry **saved; /* the host's list */

    ARRAY(supplied_geometry) supplied;
    id_map places; /* by the low half of the name */
    baked_queue offered;
    uint32_t announced; /* of those, how many the client has been told of */
    baked_queue wanted;
    saved_geometry *sending; /* the first that is wanted, or null */
    size_t position;         /* within that */
    pacer pace;
    bool lacked_memory;
} geometry_supply;

void rtk_supply_release(geometry_supply *supply);

/* Whether a message may name the geometry now. If not, it sets about that: ask again later. */
bool rtk_supply_need(geometry_supply *supply, const rtk_baked *baked);

/* The same for all of a set. `*settled` starts at 0, and saves asking about its members again. */
bool rtk_supply_need_all(geometry_supply *supply, const baked_set *set, uint32_t *settled);

/* Has the client forget what has not been needed since more than `patience` sweeps ago. */
void rtk_supply_sweep(geometry_supply *supply, uint32_t patience);

/* Sends new offers, and the chunks that `rate` bytes a second allow in that time. RTK_NO_MEMORY if
 * that has delayed anything since the last call. */
rtk_status rtk_supply_send(geometry_supply *supply, uint32_t rate, uint64_t elapsed_us);

/* These read MESSAGE_GEOMETRY_ANSWER and MESSAGE_GEOMETRY_PROGRESS. False if it is bad. */
bool rtk_supply_read_answer(geometry_supply *supply, bit_reader *message);
bool rtk_supply_read_progress(geometry_supply *supply, bit_reader *message);

#endif
