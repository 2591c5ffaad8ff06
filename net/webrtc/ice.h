/* A path for datagrams to one peer, found by libnice with Interactive Connectivity Establishment
 * (ICE, RFC 8445). Each side lists its *candidates*: its own addresses, those that a STUN server
 * sees, and those that a TURN server lends it. Both then probe each pair, which opens their NATs.
 */
#ifndef RETICK_NET_WEBRTC_ICE_H
#define RETICK_NET_WEBRTC_ICE_H

#include <gio/gio.h>
#include <nice/agent.h>

#include <retick/webrtc.h>

#include "net/webrtc/notice.h"
#include "net/webrtc/sdp.h"

/* What the paths of one transport have in common. */
typedef struct ice_site {
    GMainContext *context;
    NiceAddress only_address; /* not valid if all are to be used */
    bool loopback;            /* peers may be on this machine */
    bool relay_only;
    uint32_t unfinished; /* lookups, and agents that are giving back what TURN lent them */
    rtk_webrtc_traffic traffic;
} ice_site;

typedef void datagram_handler(void *self, const uint8_t *datagram, size_t size);

typedef struct ice_path {
    ice_site *site;
    NiceAgent *agent;
    guint stream;
    GCancellable *lookups; /* of the relays' names */
    bool connected;
    GQueue untold; /* own candidates, as strings, that the peer has not been given */
    uint32_t remote_candidates;
    datagram_handler *on_datagram;
    void *self;
} ice_path;

/* False unless `address` is null or an IP address. */
bool rtk_ice_choose_addresses(ice_site *site, const char *address, const char *rendezvous_host);

/* Opens the sockets of a path whose site and handler are set. False if there is no network. */
bool rtk_ice_open(ice_path *path, const ice_servers *servers, bool calling);

/* Also for a path that was never opened. */
void rtk_ice_close(ice_path *path);

/* Fills in the credentials, and the candidates so far. */
void rtk_ice_describe(ice_path *path, description *own);

/* Takes a candidate that was found since. */
bool rtk_ice_next_candidate(ice_path *path, candidate *own);

/* Starts to probe. */
void rtk_ice_meet(ice_path *path, const description *remote);

/* False for a candidate that is of no use, such as a browser's ".local" name. That one's address is
 * learnt from its probes instead. */
bool rtk_ice_add_candidate(ice_path *path, const char *text);

/* A datagram that cannot be sent counts as lost. */
void rtk_ice_send(ice_path *path, const void *datagram, size_t size);

/* Fills in `relayed` and `ipv6`. */
void rtk_ice_report(const ice_path *path, rtk_webrtc_path *report);

#endif
