/* What the command and the demo share in playing through a rendezvous. */
#ifndef RETICK_TOOLS_INVITATIONS_H
#define RETICK_TOOLS_INVITATIONS_H

#include <retick/client.h>
#include <retick/webrtc.h>

/* Gives a client the time that a call takes, and that a machine takes to change networks. */
void allow_for_calls(rtk_client_def *def);

/* Whether a text is meant as a URL, however mangled, and not as the address of a UDP host. */
bool is_link(const char *text);

/* Why opening a transport from this definition, or claiming its room, gave a status. */
const char *explain_opening(const rtk_webrtc_def *def, rtk_status status);

/* False unless the transport is WebRTC's, and has that connection open. */
bool find_path(const rtk_transport *transport, rtk_connection connection, rtk_webrtc_path *path);

/* "direct" or "relayed". */
const char *path_name(const rtk_webrtc_path *path);

#endif
