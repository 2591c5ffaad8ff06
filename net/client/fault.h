/* Fault injection for rtk_client_corrupt(): one body is moved in one frame, on one machine. */
#ifndef RETICK_NET_CLIENT_FAULT_H
#define RETICK_NET_CLIENT_FAULT_H

#include <retick/body.h>

/* All zero is none. */
typedef struct injected_fault {
    rtk_id body;
    rtk_vec3 shift;
    uint64_t frame;
} injected_fault;

/* Call before each run of a frame. */
void rtk_fault_apply(const injected_fault *fault, rtk_world *world, uint64_t frame);

#endif
