/* Credentials follow "A REST API For Access To TURN Services" (draft-uberti-behave-turn-rest),
 * which is coturn's `use-auth-secret`. The user name starts with the time at which they expire, and
 * the password is its HMAC-SHA1 under the shared secret. So the two servers need never talk. */
#include "tools/rendezvous/ice_servers.h"

#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include <glib.h>

#include "tools/cli/failure.h"

enum {
    SHA1_SIZE = 20,
    SHORTEST_SECRET = 16, /* any client holds an HMAC against which to try guesses */
    LONGEST_SECRET = 256
};

#define USUAL_PORT "3478"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A name or an address, and a port. The rest of a URL may stand around them. */
#define SERVER_PATTERN                                                                             \
    "^\\s*(?:%s:)?([A-Za-z0-9.-]{1,253}|\\[[0-9A-Fa-f:.]{2,45}\\])(?::([0-9]{1,5}))?"              \
    "(?:\\?transport=udp)?\\s*$"

/* Returns null if the text is no server. */
static char *url_of(const char *scheme, const char *text) {
    char *pattern = g_strdup_printf(SERVER_PATTERN, scheme);
    GRegex *regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    GMatchInfo *match = NULL;
    char *url = NULL;
    if (g_regex_match(regex, text, 0, &match)) {
        char **parts = g_match_info_fetch_all(match);
        const char *port = parts[2] != NULL ? parts[2] : USUAL_PORT;
        if (g_ascii_string_to_unsigned(port, 10, 1, UINT16_MAX, NULL, NULL)) {
            url = g_strdup_printf("%s:%s:%s%s", scheme, parts[1], port,
                                  strcmp(scheme, "turn") == 0 ? "?transport=udp" : "");
        }
        g_strfreev(parts);
    }
    g_match_info_free(match);
    g_regex_unref(regex);
    g_free(pattern);
    return url;
}

static int add_server(ice_servers *servers, const char *scheme, const char *text) {
    if (servers->count == MAX_ICE_SERVERS) {
        return cli_fail("--stun and --turn take at most %d servers in all", MAX_ICE_SERVERS);
    }
    char *url = url_of(scheme, text);
    if (url == NULL) {
        return cli_fail("--%s takes HOST or HOST:PORT, with an IPv6 address in brackets, not '%s'",
                        scheme, text);
    }
    servers->urls[servers->count++] = url;
    return CARRY_ON;
}

int ice_servers_add(ice_servers *servers, const char *scheme, const char *list) {
    char **items = g_strsplit(list != NULL ? list : "", ",", -1);
    int status = CARRY_ON;
    for (char **item = items; status == CARRY_ON && *item != NULL; item++) {
        status = add_server(servers, scheme, *item);
    }
    g_strfreev(items);
    return status;
}

static bool is_secret(const char *text) {
    size_t length = 0;
    while (g_ascii_isgraph(text[length])) {
        length++;
    }
    return text[length] == '\0' && length >= SHORTEST_SECRET && length <= LONGEST_SECRET;
}

int ice_servers_read_secret(ice_servers *servers, const char *path) {
    char text[4 * LONGEST_SECRET] = {0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return cli_fail("cannot read %s: %s", path, strerror(errno));
    }
    (void)fread(text, 1, sizeof text - 1, file);
    (void)fclose(file);
    size_t start = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    servers->secret = g_strstrip(g_strdup(text + start));
    return is_secret(servers->secret)
               ? CARRY_ON
               : cli_fail("%s must hold only the secret: %d to %d ASCII characters, with no spaces",
                          path, SHORTEST_SECRET, LONGEST_SECRET);
}

void ice_servers_free(ice_servers *servers) {
    for (int i = 0; i < servers->count; i++) {
        g_free(servers->urls[i]);
    }
    g_free(servers->secret);
}

static void add_credentials(const ice_servers *servers, const char *account, cJSON *server) {
    char *user =
        g_strdup_printf("%" PRIu64 ":%s", (uint64_t)time(NULL) + servers->lifetime, account);
    uint8_t digest[SHA1_SIZE];
    gsize size = sizeof digest;
    GHmac *hmac =
        g_hmac_new(G_CHECKSUM_SHA1, (const guchar *)servers->secret, strlen(servers->secret));
    g_hmac_update(hmac, (const guchar *)user, -1);
    g_hmac_get_digest(hmac, digest, &size);
    char *password = g_base64_encode(digest, size);
    cli_require(cJSON_AddStringToObject(server, "username", user));
    cli_require(cJSON_AddStringToObject(server, "credential", password));
    g_hmac_unref(hmac);
    g_free(password);
    g_free(user);
}

cJSON *ice_servers_describe(const ice_servers *servers, const char *account) {
    cJSON *list = cli_require(cJSON_CreateArray());
    for (int i = 0; i < servers->count; i++) {
        cJSON *server = cli_require(cJSON_CreateObject());
        cli_require(cJSON_AddStringToObject(server, "urls", servers->urls[i]));
        if (g_str_has_prefix(servers->urls[i], "turn:")) {
            add_credentials(servers, account, server);
        }
        cJSON_AddItemToArray(list, server);
    }
    return list;
}
