#include "tools/net/allow_list.h"

#include <string.h>

#include "tools/cli/failure.h"

typedef struct name_span {
    const char *text;
    size_t size;
} name_span;

/* Takes the next name, without the spaces around it. `rest` is null after the last. */
static name_span take_name(const char **rest) {
    const char *text = *rest + strspn(*rest, " ");
    size_t size = strcspn(text, ",");
    *rest = text[size] == ',' ? text + size + 1 : NULL;
    while (size > 0 && text[size - 1] == ' ') {
        size--;
    }
    return (name_span){text, size};
}

static rtk_seat seat_of(const allow_list *list, name_span wanted) {
    rtk_seat seat = (rtk_seat)list->first_seat;
    for (const char *rest = list->names; rest != NULL && wanted.size > 0; seat++) {
        name_span name = take_name(&rest);
        if (name.size == wanted.size && memcmp(name.text, wanted.text, name.size) == 0) {
            return seat;
        }
    }
    return RTK_NO_SEAT;
}

int allow_list_check(const allow_list *list, uint32_t seats) {
    uint32_t seat = list->first_seat;
    for (const char *rest = list->names; rest != NULL; seat++) {
        name_span name = take_name(&rest);
        if (seat == seats) {
            return cli_fail("--allow has more names than the match has seats for");
        }
        if (name.size == 0) {
            return cli_fail("--allow has an empty name");
        }
        if (seat_of(list, name) != (rtk_seat)seat) {
            return cli_fail("--allow has '%.*s' twice", (int)name.size, name.text);
        }
    }
    return CARRY_ON;
}

static void refuse(rtk_host *host, rtk_peer peer, const char *reason) {
    (void)rtk_host_refuse(host, peer, reason, strlen(reason));
}

void allow_list_answer(const allow_list *list, rtk_host *host, const rtk_net_event *request) {
    rtk_seat seat = seat_of(list, (name_span){(const char *)request->bytes, request->size});
    if (request->local) {
        (void)rtk_host_admit(host, request->peer, RTK_SEAT_BIT(0));
    } else if (seat == RTK_NO_SEAT) {
        refuse(host, request->peer, "that --name is not on its list");
    } else if (rtk_host_admit(host, request->peer, request->players > 0 ? RTK_SEAT_BIT(seat) : 0) !=
               RTK_OK) {
        refuse(host, request->peer, "that --name is playing already");
    }
}
