/* What the server does with each connection, from the moment that it is accepted. */
#ifndef RETICK_TOOLS_RENDEZVOUS_VISITORS_H
#define RETICK_TOOLS_RENDEZVOUS_VISITORS_H

#include <libwebsockets.h>

#include "tools/rendezvous/origins.h"
#include "tools/rendezvous/switchboard.h"

/* The `user` of the libwebsockets context. */
typedef struct reception {
    switchboard *board;
    origins clients;
    ip_address proxy; /* all zero for none */
} reception;

extern const struct lws_protocols visitor_protocols[];

/* The switchboard's hooks. */
void visitor_wake(void *link);
void visitor_drop(void *link);

#endif
