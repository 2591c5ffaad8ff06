/* The panel that an online match shows until it starts. */
#ifndef DEMO_SCREENS_LOBBY_H
#define DEMO_SCREENS_LOBBY_H

#include <retick/host.h>

#include "demo/app/app.h"
#include "demo/play/udp.h"

/* All zero for a client. */
struct lobby {
    rtk_host *host;
    struct invitation invitation;
    uint64_t copied_until_us;
};

void lobby_draw(struct lobby *lobby, struct app *app, const rtk_client_info *info);

void lobby_copy_invitation(struct lobby *lobby, const struct app *app);

/* True for a moment after copying. */
bool lobby_has_copied(const struct lobby *lobby, const struct app *app);

#endif
