/* One direction of a simulated link: decides whether and when each message arrives. */
#ifndef RETICK_NET_PATH_H
#define RETICK_NET_PATH_H

#include <retick/random.h>
#include <retick/simnet.h>

enum {
    PATH_MAX_COPIES = 2
};

typedef struct path {
    rtk_random random;
    uint64_t reliable_due_us; /* of the last ordered message, which none may overtake */
    bool in_burst;
} path;

bool rtk_conditions_are_valid(const rtk_conditions *conditions);

/* When something that keeps its order arrives: a reliable message, or news of a connection. */
uint64_t rtk_path_ordered(path *way, const rtk_conditions *conditions, uint64_t now_us);

/* How many copies of an unreliable message arrive, and when. */
uint32_t rtk_path_unreliable(path *way, const rtk_conditions *conditions, uint64_t now_us,
                             uint64_t due_us[PATH_MAX_COPIES]);

#endif
