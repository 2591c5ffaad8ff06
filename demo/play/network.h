/* The transport between a host and those whom it invites: WebRTC if they meet at a rendezvous, and
 * otherwise encrypted UDP. */
#ifndef DEMO_PLAY_NETWORK_H
#define DEMO_PLAY_NETWORK_H

#include "demo/app/options.h"
#include "tools/cli/invitations.h"

/* It starts zeroed. Close it whether opening it fails or not. */
struct network {
    rtk_transport transport;
    rtk_transport bare; /* the same, without the encryption that UDP needs */
    rtk_webrtc_def def; /* all zero over UDP */
    bool is_webrtc;

    /* To this machine, while it hosts. Over UDP it is the address, a slash and the join key. */
    rtk_invitation invitation;
};

rtk_status network_listen(struct network *network, const struct options *options);
rtk_status network_dial(struct network *network, const struct options *options);
void network_close(struct network *network);

/* Call it when this machine has become the host. A link stays as it was. */
void network_take_over(struct network *network);

/* RTK_OK if the invitation works now, RTK_NOT_CONNECTED if that is yet to be seen, or why not. */
rtk_status network_room_status(const struct network *network);

/* A status of any of these calls, in plain words. */
const char *network_explain(const struct network *network, rtk_status status);

#endif
