/* The state of an online match's connection, in a corner of the screen and on standard output. */
#ifndef DEMO_SCREENS_CONNECTION_H
#define DEMO_SCREENS_CONNECTION_H

#include <retick/host.h>

#include "demo/app/app.h"
#include "demo/play/network.h"

/* All zero is ready. */
struct connection {
    const char *path; /* to the host: "direct", "relayed", or null while that is not known */
    const char *news;
    uint64_t news_until_us;
};

/* Call after each rtk_client_update(). */
void connection_update(struct connection *connection, const struct app *app,
                       const struct network *network, const rtk_client *client);

/* `host` is null unless this machine is hosting. */
void connection_draw(const struct connection *connection, struct app *app,
                     const struct network *network, const rtk_client *client, const rtk_host *host);

#endif
