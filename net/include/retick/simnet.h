/* A seeded simulated network: in memory, or as added trouble around a real transport. */
#ifndef RETICK_SIMNET_H
#define RETICK_SIMNET_H

#include <retick/allocator.h>
#include <retick/transport.h>

/* Chances are in parts per million. */
#define RTK_PERCENT 10000

/* What happens to each message, in each direction. All zero is a perfect network. A lost reliable
 * message arrives a round trip later, and holds up those behind it. After 16 losses it arrives
 * regardless, so total loss cuts only the unreliable channel. */
typedef struct rtk_conditions {
    uint32_t round_trip_us; /* half of it each way; at most 60 s */
    uint32_t jitter_us;     /* each way, evenly within plus or minus this; at most 60 s */
    uint32_t loss;          /* the share of messages lost */
    uint32_t burst;         /* the mean length of a run of losses; 0 or 1 for independent ones */
    uint32_t reorder;       /* the chance of being held back by up to 50 ms more */
    uint32_t duplicate;     /* the chance of arriving twice */
    uint64_t reserved[2];
} rtk_conditions;

typedef struct rtk_simnet_def {
    rtk_conditions conditions;
    uint64_t seed;
    rtk_allocator allocator;
    uint64_t reserved[4];
} rtk_simnet_def;

/* What can happen to a whole machine. The others are told nothing. */
typedef enum rtk_simnet_fault {
    RTK_FAULT_NONE,
    RTK_FAULT_OUTAGE,      /* nothing gets in or out, until RTK_FAULT_NONE */
    RTK_FAULT_NEW_ADDRESS, /* its connections carry nothing more, but new ones work */
    RTK_FAULT_CRASH        /* for good. Whoever redials it learns that nobody is there */
} rtk_simnet_fault;

typedef struct rtk_simnet rtk_simnet;

/* A perfect network with seed 1. */
RTK_API rtk_simnet_def rtk_simnet_defaults(void);

/* A null `def` means the defaults. RTK_BAD_ARGUMENT if a condition is out of range. */
RTK_API rtk_status rtk_simnet_create(const rtk_simnet_def *def, rtk_simnet **network);

/* Also destroys the transports that are left on it, which must not be used or destroyed afterwards.
 * Null is allowed. */
RTK_API void rtk_simnet_destroy(rtk_simnet *network);

/* Moves the network's clock, which decides what has arrived. Call it before each round of host and
 * client updates. Their own clocks need not agree with it. */
RTK_API void rtk_simnet_update(rtk_simnet *network, uint64_t now_us);

/* Changes the conditions for messages sent from now on. */
RTK_API rtk_status rtk_simnet_set_conditions(rtk_simnet *network, const rtk_conditions *conditions);

/* Gives a transport conditions of its own, or with null the network's again. Between two that have
 * their own, the worse apply. */
RTK_API rtk_status rtk_simnet_set_link(rtk_simnet *network, const rtk_transport *transport,
                                       const rtk_conditions *conditions);

/* Has a fault befall a transport that listens or has dialled. RTK_BAD_STATE if it has crashed. */
RTK_API rtk_status rtk_simnet_set_fault(rtk_simnet *network, const rtk_transport *transport,
                                        rtk_simnet_fault fault);

/* The host's end. RTK_ADDRESS_IN_USE if the network has one. A successor takes its place. */
RTK_API rtk_status rtk_simnet_listen(rtk_simnet *network, rtk_transport *transport);

/* A client's end. Without a listener it reports a disconnection with RTK_UNREACHABLE. */
RTK_API rtk_status rtk_simnet_dial(rtk_simnet *network, rtk_transport *transport);

/* Replaces `transport` with one that owns it and applies the conditions in both directions, so
 * wrap only one end of a connection. */
RTK_API rtk_status rtk_simnet_wrap(rtk_simnet *network, rtk_transport *transport);

#endif
