#include "tools/net/host_log.h"

#include <inttypes.h>
#include <stdlib.h>

static void log_detail(FILE *log, const rtk_net_event *event) {
    if (event->kind == RTK_NET_ADMITTED && event->size > 0) {
        char *name = net_event_text(event);
        fprintf(log, " as %s", name);
        free(name);
    } else if (event->reason == RTK_NOT_CONNECTED) {
        fprintf(log, " (connection lost)");
    } else if (event->reason != RTK_OK) {
        fprintf(log, " (%s)", rtk_status_message(event->reason));
    }
}

static void log_event(FILE *log, const rtk_host *host, const rtk_net_event *event) {
    static const char *const verbs[] = {
        [RTK_NET_ADMITTED] = "joined",
        [RTK_NET_READY] = "is ready",
        [RTK_NET_LEFT] = "left",
        [RTK_NET_DESYNC] = "is out of sync",
        [RTK_NET_REPAIRED] = "is in sync again",
        [RTK_NET_RECONNECTED] = "is back",
    };
    uint64_t frame = event->frame != 0 ? event->frame : rtk_host_get_info(host).frame;
    if (event->kind == RTK_NET_REFUSED) {
        fprintf(log, "refused a client: %s\n", rtk_status_message(event->reason));
    } else if (event->kind == RTK_NET_STARTED) {
        fprintf(log, "starting\n");
    } else if (event->kind == RTK_NET_DEPOSED) {
        fprintf(log, "frame %" PRIu64 ": the others have gone on with another host\n", frame);
    } else if (event->kind < sizeof verbs / sizeof verbs[0] && verbs[event->kind] != NULL) {
        fprintf(log, "frame %" PRIu64 ": %s %" PRIu32 " %s", frame,
                event->seats != 0 ? "player" : "client", event->peer, verbs[event->kind]);
        log_detail(log, event);
        fputc('\n', log);
    }
}

void log_host_events(FILE *log, const rtk_host *host) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_host_events(host, &count);
    for (uint32_t i = 0; i < count; i++) {
        log_event(log, host, &events[i]);
    }
}

void log_room(FILE *log, const net_socket *socket, rtk_status *last) {
    rtk_status status = rtk_webrtc_room_status(&socket->bare);
    if (status == *last || status == RTK_BAD_ARGUMENT || status == RTK_NOT_CONNECTED) {
        return;
    }
    *last = status;
    if (status == RTK_OK) {
        fprintf(log, "the invitation works again\n");
    } else {
        fprintf(log, "nobody can join for now: %s\n",
                explain_opening(&(rtk_webrtc_def){0}, status));
    }
}
