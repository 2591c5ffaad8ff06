/* What a host tells of its clients, whether it began the match or took it over. */
#ifndef RETICK_TOOLS_NET_HOST_LOG_H
#define RETICK_TOOLS_NET_HOST_LOG_H

#include <stdio.h>

#include "tools/net/socket.h"

/* A line for each event of the host's last update that a person would want to know of. */
void log_host_events(FILE *log, const rtk_host *host);

/* A line whenever the invitation stops working, or works again. `last` starts as RTK_OK. */
void log_room(FILE *log, const net_socket *socket, rtk_status *last);

#endif
