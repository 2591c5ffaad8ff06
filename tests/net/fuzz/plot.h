/* What the game does in the match of stage.h, whatever it hears. A round is one update. */
#ifndef RETICK_TESTS_PLOT_H
#define RETICK_TESTS_PLOT_H

#include "tests/net/yard.h"

enum {
    PLOT_HZ = 60,
    PLOT_SEATS = 3,
    ROUND_OF_ARRIVAL = 44, /* of a third player */
    ROUND_OF_DEPARTURE = 100,
};

/* Both lack their transport, and the host its world and state. */
rtk_host_def plot_host(rtk_net_mode mode);
rtk_client_def plot_client(void);

void plot_direct_host(rtk_host *host, uint32_t round);
void plot_direct_client(rtk_client *client, uint32_t round);

#endif
