#include "tools/cli/invitations.h"

#include <string.h>

enum {
    MAX_PATHS = 256, /* the connections of rtk_webrtc_defaults() */
    ADMISSION_US = 1000000,
    RECONNECTION_US = 30000000
};

void allow_for_calls(rtk_client_def *def) {
    def->connect_timeout_us = RTK_WEBRTC_CALL_TIMEOUT_US + ADMISSION_US;
    def->timeout_us = RECONNECTION_US;
}

bool is_link(const char *text) {
    return strchr(text, '#') != NULL || strstr(text, ":/") != NULL || strstr(text, "//") != NULL;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *explain_bad_address(const rtk_webrtc_def *def) {
    if (def->rendezvous != NULL && !starts_with(def->rendezvous, "ws://") &&
        !starts_with(def->rendezvous, "wss://")) {
        return "the URL of a rendezvous starts with ws:// or wss://";
    }
    if (def->page != NULL && !starts_with(def->page, "http://") &&
        !starts_with(def->page, "https://")) {
        return "the URL of a web page starts with http:// or https://";
    }
    return def->address != NULL
               ? "a URL is malformed, or --bind is not an IP address in numbers with no port"
               : "a URL is malformed or too long";
}

const char *explain_opening(const rtk_webrtc_def *def, rtk_status status) {
    switch (status) {
    case RTK_UNSUPPORTED:
        return "this build has no WebRTC, which needs libnice, usrsctp, OpenSSL and libwebsockets";
    case RTK_BAD_ADDRESS:
        return explain_bad_address(def);
    case RTK_IO_FAILED:
        return "no PEM certificate can be read from the file of --authorities";
    case RTK_NEWER_FORMAT:
        return "the invitation is from a newer version of this program";
    case RTK_PROTOCOL_DIFFERS:
        return "the rendezvous server is of another version";
    case RTK_ADDRESS_IN_USE:
        return "another host holds the room";
    default:
        return rtk_status_message(status);
    }
}

bool find_path(const rtk_transport *transport, rtk_connection connection, rtk_webrtc_path *path) {
    rtk_webrtc_path paths[MAX_PATHS];
    uint32_t count = rtk_webrtc_paths(transport, paths, MAX_PATHS);
    for (uint32_t i = 0; i < count && i < MAX_PATHS; i++) {
        if (paths[i].connection == connection) {
            *path = paths[i];
            return true;
        }
    }
    return false;
}

const char *path_name(const rtk_webrtc_path *path) {
    return path->relayed ? "relayed" : "direct";
}
