/* The panel that an online match shows until it starts. */
#ifndef DEMO_SCREENS_LOBBY_H
#define DEMO_SCREENS_LOBBY_H

#include <retick/host.h>

#include "demo/app/app.h"
#include "demo/play/names.h"
#include "demo/play/network.h"

struct lobby {
    const struct network *network;
    const struct names *names;
    rtk_host *host; /* null unless this machine is hosting */
    uint64_t copied_until_us;
};

void lobby_draw(struct lobby *lobby, struct app *app, const rtk_client_info *info);

void lobby_copy_invitation(struct lobby *lobby, const struct app *app);

/* True for a moment after copying. */
bool lobby_has_copied(const struct lobby *lobby, const struct app *app);

#endif
