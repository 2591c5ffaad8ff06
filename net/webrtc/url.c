#include "net/webrtc/url.h"

#include <string.h>

#include <glib.h>

enum {
    PLAIN_PORT = 80,
    SECURE_PORT = 443
};

static const struct {
    const char *plain, *secure;
} SCHEMES[] = {
    [URL_OF_RENDEZVOUS] = {"ws://", "wss://"},
    [URL_OF_PAGE] = {"http://", "https://"},
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool rtk_url_has_scheme(const char *text, url_kind kind) {
    return starts_with(text, SCHEMES[kind].plain) || starts_with(text, SCHEMES[kind].secure);
}

static bool fits_an_invitation(const char *text) {
    size_t length = 0;
    while (g_ascii_isgraph(text[length]) && text[length] != '#') {
        length++;
    }
    return text[length] == '\0' && length < URL_CAPACITY;
}

bool rtk_url_read(const char *text, url_kind kind, url_parts *parts) {
    if (!rtk_url_has_scheme(text, kind) || !fits_an_invitation(text)) {
        return false;
    }
    GUri *uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    if (uri == NULL) {
        return false;
    }
    const char *host = g_uri_get_host(uri);
    const char *path = g_uri_get_path(uri);
    const char *query = g_uri_get_query(uri);
    int port = g_uri_get_port(uri);
    bool valid = host != NULL && host[0] != '\0' && fits_an_invitation(host) && port != 0 &&
                 g_uri_get_userinfo(uri) == NULL;
    if (valid) {
        parts->secure = starts_with(text, SCHEMES[kind].secure);
        int usual_port = parts->secure ? SECURE_PORT : PLAIN_PORT;
        parts->port = (uint16_t)(port > 0 ? port : usual_port);
        g_strlcpy(parts->host, host, sizeof parts->host);
        g_snprintf(parts->path, sizeof parts->path, "%s%s%s", path[0] != '\0' ? path : "/",
                   query != NULL ? "?" : "", query != NULL ? query : "");
    }
    g_uri_unref(uri);
    return valid;
}
