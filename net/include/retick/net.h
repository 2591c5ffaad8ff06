/* Many timelines in agreement. UDP is in <retick/enet.h>, encryption in <retick/secure.h>, and
 * WebRTC in <retick/webrtc.h>. <retick/api.h> has the rules of the whole API. */
#ifndef RETICK_NET_H
#define RETICK_NET_H

#include <retick/client.h>
#include <retick/host.h>
#include <retick/migration.h>
#include <retick/rig.h>
#include <retick/rollback.h>
#include <retick/session.h>
#include <retick/simnet.h>
#include <retick/transport.h>

#endif
