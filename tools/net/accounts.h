/* What `retick host` keeps of each client, for its log and its result. */
#ifndef RETICK_TOOLS_NET_ACCOUNTS_H
#define RETICK_TOOLS_NET_ACCOUNTS_H

#include <stdio.h>

#include "tools/net/common.h"

/* What is last known of a client, which outlasts its connection. */
typedef struct peer_account {
    rtk_peer_info info;
    rtk_net_stats before; /* when it began to play */
    uint64_t since_us, until_us;
} peer_account;

/* All zero is empty. */
typedef struct accounts {
    peer_account open[MAX_REPORTED_PEERS];
    uint32_t count;
    outcome closed; /* with room for one more hash */
} accounts;

/* Call after each update of the host. */
void accounts_update(accounts *book, const rtk_host *host, uint64_t now_us);

void accounts_log(const accounts *book, const rtk_host *host, FILE *log);

/* Closes them all. The result's frame, and its first hash, are those of the host's own timeline. */
outcome accounts_close(accounts *book, rtk_timeline *own);

#endif
