#include "net/webrtc/notice.h"

#include <gio/gio.h>

#include "net/webrtc/text.h"

enum {
    STUN_PORT = 3478
};

static const struct {
    const char *type, *reason;
} NAMES[] = {
    [NOTICE_UNKNOWN] = {"", ""},           [NOTICE_WELCOME] = {"welcome", ""},
    [NOTICE_CLAIMED] = {"claimed", ""},    [NOTICE_MESSAGE] = {"message", ""},
    [NOTICE_ABSENT] = {"error", "absent"}, [NOTICE_TAKEN] = {"error", "taken"},
    [NOTICE_BUSY] = {"error", "busy"},     [NOTICE_VERSION] = {"error", "version"},
};

static notice_type type_of(const cJSON *object) {
    const char *type = rtk_json_text(object, "type");
    const char *reason = strcmp(type, "error") == 0 ? rtk_json_text(object, "reason") : "";
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        if (strcmp(type, NAMES[i].type) == 0 && strcmp(reason, NAMES[i].reason) == 0) {
            return (notice_type)i;
        }
    }
    return NOTICE_UNKNOWN;
}

/* "HOST" or "HOST:PORT", up to any question mark. */
static bool read_host_and_port(const char *text, ice_server *server) {
    char *place = g_strndup(text, strcspn(text, "?"));
    GSocketConnectable *parsed = g_network_address_parse(place, STUN_PORT, NULL);
    g_free(place);
    if (parsed == NULL) {
        return false;
    }
    const char *host = g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed));
    server->port = g_network_address_get_port(G_NETWORK_ADDRESS(parsed));
    bool valid = server->port != 0 && host[0] != '\0' &&
                 host[strspn(host, LETTERS_AND_DIGITS "-_.:")] == '\0' &&
                 g_strlcpy(server->host, host, sizeof server->host) < sizeof server->host;
    g_object_unref(parsed);
    return valid;
}

/* The URLs are those of RFC 7064 and RFC 7065. Only UDP is used. */
static bool read_server(const cJSON *object, ice_server *server) {
    const char *url = rtk_json_text(object, "urls");
    if (g_str_has_prefix(url, "stun:")) {
        server->kind = SERVER_STUN;
    } else if (g_str_has_prefix(url, "turn:") && !g_str_has_suffix(url, "?transport=tcp")) {
        server->kind = SERVER_TURN;
    } else {
        return false;
    }
    return read_host_and_port(strchr(url, ':') + 1, server) &&
           rtk_json_copy_text(object, "username", server->username, sizeof server->username) &&
           rtk_json_copy_text(object, "credential", server->password, sizeof server->password);
}

static void read_servers(const cJSON *list, ice_servers *servers) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) {
        if (servers->count < MAX_ICE_SERVERS &&
            read_server(item, &servers->items[servers->count])) {
            servers->count++;
        }
    }
}

void rtk_notice_read(const char *json, notice *out) {
    cJSON *object = cJSON_Parse(json);
    *out = (notice){.type = type_of(object)};
    if (out->type == NOTICE_WELCOME) {
        read_servers(cJSON_GetObjectItemCaseSensitive(object, "ice"), &out->servers);
    } else if (out->type == NOTICE_MESSAGE) {
        bool whole = rtk_json_copy_bytes(object, "from", &out->name, sizeof out->name) &&
                     rtk_json_copy_text(object, "data", out->data, sizeof out->data);
        out->type = whole ? NOTICE_MESSAGE : NOTICE_UNKNOWN;
    } else if (!rtk_json_copy_bytes(object, "name", &out->name, sizeof out->name)) {
        out->name = (tag){0};
    }
    cJSON_Delete(object);
}
