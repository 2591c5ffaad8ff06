/* `retick host --allow`: the names that may join, in the order of their seats. */
#ifndef RETICK_TOOLS_NET_ALLOW_LIST_H
#define RETICK_TOOLS_NET_ALLOW_LIST_H

#include <retick/host.h>

typedef struct allow_list {
    const char *names;   /* with commas between them */
    uint32_t first_seat; /* those before it are the host's own */
} allow_list;

/* Says what is wrong with it for a match of so many seats. CARRY_ON or EXIT_BAD_INPUT. */
int allow_list_check(const allow_list *list, uint32_t seats);

/* Admits or refuses the client of an RTK_NET_JOIN_REQUESTED, whose payload is its name. */
void allow_list_answer(const allow_list *list, rtk_host *host, const rtk_net_event *request);

#endif
