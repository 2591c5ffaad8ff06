#include "net/webrtc/sdp.h"

#include <glib.h>

#include "net/webrtc/text.h"

#define ICE_CHARACTERS LETTERS_AND_DIGITS "+/"
#define MID_CHARACTERS LETTERS_AND_DIGITS "-_."

static const char *const ROLE_NAMES[] = {
    [ROLE_EITHER] = "actpass", [ROLE_ACTIVE] = "active", [ROLE_PASSIVE] = "passive"};

/* Reading */

typedef struct sdp_reader {
    description *out;
    uint32_t sections;
    bool has_fingerprint;
} sdp_reader;

static bool read_word(const char *value, const char *characters, char *word, size_t capacity) {
    return value[strspn(value, characters)] == '\0' && g_strlcpy(word, value, capacity) < capacity;
}

/* Pairs of hexadecimal digits, with colons between them. Other hashes are passed over. */
static bool read_fingerprint(sdp_reader *reader, const char *value) {
    static const char HASH[] = "sha-256 ";
    if (g_ascii_strncasecmp(value, HASH, strlen(HASH)) != 0) {
        return true;
    }
    const char *pair = value + strlen(HASH);
    for (size_t i = 0; i < DIGEST_SIZE; i++, pair += 3) {
        if (!g_ascii_isxdigit(pair[0]) || !g_ascii_isxdigit(pair[1]) ||
            pair[2] != (i + 1 < DIGEST_SIZE ? ':' : '\0')) {
            return false;
        }
        reader->out->fingerprint.bytes[i] =
            (uint8_t)(g_ascii_xdigit_value(pair[0]) * 16 + g_ascii_xdigit_value(pair[1]));
    }
    reader->has_fingerprint = true;
    return true;
}

static bool read_role(const char *value, dtls_role *role) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROLE_NAMES); i++) {
        if (strcmp(value, ROLE_NAMES[i]) == 0) {
            *role = (dtls_role)i;
            return true;
        }
    }
    return false;
}

static bool read_port(const char *value, uint16_t *port) {
    guint64 number = 0;
    bool valid = g_ascii_string_to_unsigned(value, 10, 1, UINT16_MAX, &number, NULL);
    *port = (uint16_t)number;
    return valid;
}

static void read_candidate(const char *attribute, description *out) {
    if (out->candidate_count < MAX_CANDIDATES && strlen(attribute) < CANDIDATE_CAPACITY) {
        g_strlcpy(out->candidates[out->candidate_count++].text, attribute, CANDIDATE_CAPACITY);
    }
}

/* An attribute is "name:value", or a name alone. */
static bool read_attribute(sdp_reader *reader, const char *attribute) {
    description *out = reader->out;
    const char *colon = strchr(attribute, ':');
    const char *value = colon != NULL ? colon + 1 : "";
    if (g_str_has_prefix(attribute, "ice-ufrag:")) {
        return read_word(value, ICE_CHARACTERS, out->ice_name, sizeof out->ice_name);
    }
    if (g_str_has_prefix(attribute, "ice-pwd:")) {
        return read_word(value, ICE_CHARACTERS, out->ice_password, sizeof out->ice_password);
    }
    if (g_str_has_prefix(attribute, "mid:")) {
        return read_word(value, MID_CHARACTERS, out->mid, sizeof out->mid);
    }
    if (g_str_has_prefix(attribute, "fingerprint:")) {
        return read_fingerprint(reader, value);
    }
    if (g_str_has_prefix(attribute, "setup:")) {
        return read_role(value, &out->role);
    }
    if (g_str_has_prefix(attribute, "sctp-port:")) {
        return read_port(value, &out->sctp_port);
    }
    if (g_str_has_prefix(attribute, "candidate:")) {
        read_candidate(attribute, out);
    }
    return true;
}

static bool read_line(sdp_reader *reader, const char *line) {
    if (g_str_has_prefix(line, "m=")) {
        reader->sections++;
        return g_str_has_prefix(line, "m=application ") &&
               g_str_has_suffix(line, "DTLS/SCTP webrtc-datachannel");
    }
    return !g_str_has_prefix(line, "a=") || read_attribute(reader, line + strlen("a="));
}

bool rtk_sdp_read(const char *text, description *out) {
    *out = (description){.sctp_port = SCTP_PORT};
    sdp_reader reader = {.out = out};
    char **lines = g_strsplit_set(text, "\r\n", -1);
    bool valid = true;
    for (char **line = lines; valid && *line != NULL; line++) {
        valid = read_line(&reader, *line);
    }
    g_strfreev(lines);
    return valid && reader.sections == 1 && reader.has_fingerprint && out->ice_name[0] != '\0' &&
           out->ice_password[0] != '\0' && out->mid[0] != '\0';
}

/* Writing */

void rtk_sdp_write(const description *in, char *text) {
    GString *out = g_string_new("v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\n");
    g_string_append_printf(out,
                           "a=group:BUNDLE %s\r\n"
                           "m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n"
                           "c=IN IP4 0.0.0.0\r\n"
                           "a=mid:%s\r\n"
                           "a=ice-ufrag:%s\r\n"
                           "a=ice-pwd:%s\r\n"
                           "a=ice-options:trickle\r\n"
                           "a=setup:%s\r\n"
                           "a=sctp-port:%d\r\n"
                           "a=fingerprint:sha-256",
                           in->mid, in->mid, in->ice_name, in->ice_password, ROLE_NAMES[in->role],
                           in->sctp_port);
    for (size_t i = 0; i < DIGEST_SIZE; i++) {
        g_string_append_printf(out, "%c%02X", i == 0 ? ' ' : ':', in->fingerprint.bytes[i]);
    }
    g_string_append(out, "\r\n");
    for (uint32_t i = 0; i < in->candidate_count; i++) {
        g_string_append_printf(out, "a=%s\r\n", in->candidates[i].text);
    }
    g_strlcpy(text, out->str, SDP_CAPACITY);
    g_string_free(out, TRUE);
}
