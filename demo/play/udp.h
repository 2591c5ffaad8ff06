/* Encrypted UDP between a host and those whom it invites. */
#ifndef DEMO_PLAY_UDP_H
#define DEMO_PLAY_UDP_H

#include <retick/secure.h>

/* As text, it is the address, a slash and the key. */
struct invitation {
    char address[300];
    rtk_join_key key;
};

/* Destroy the transport whether these fail or not. */
rtk_status udp_listen(const char *bind, rtk_transport *transport, struct invitation *invitation);

/* `address` may be a whole invitation, whose key then counts. */
rtk_status udp_dial(const char *address, const char *key, rtk_transport *transport);

#endif
