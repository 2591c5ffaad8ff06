#include "net/webrtc/invitation.h"

#include <glib.h>

#include "net/webrtc/text.h"

#define FORMAT_MARK "r1."

enum {
    KEYS_SIZE = offsetof(invitation_body, rendezvous),
    CHECK_LENGTH = 8,
};

typedef struct check_digits {
    char text[CHECK_LENGTH + 1];
} check_digits;

static size_t size_with_url(const invitation_body *body) {
    return KEYS_SIZE + strlen(body->rendezvous);
}

static check_digits check_of(const invitation_body *body) {
    digest sum = rtk_digest_of("", body, size_with_url(body));
    check_digits check;
    g_snprintf(check.text, sizeof check.text, "%02x%02x%02x%02x", sum.bytes[0], sum.bytes[1],
               sum.bytes[2], sum.bytes[3]);
    return check;
}

void rtk_invitation_write(const invitation_body *body, const char *page,
                          rtk_invitation *invitation) {
    char *encoded = rtk_base64_write(body, page != NULL ? size_with_url(body) : KEYS_SIZE);
    check_digits check = check_of(body);
    g_snprintf(invitation->text, sizeof invitation->text, "%s#" FORMAT_MARK "%s.%s",
               page != NULL ? page : body->rendezvous, encoded, check.text);
    g_free(encoded);
}

/* Copies as much as fits, without white space. */
static void extract(const char *text, rtk_invitation *found) {
    size_t length = 0;
    for (; *text != '\0' && length + 1 < sizeof found->text; text++) {
        if (!g_ascii_isspace(*text)) {
            found->text[length++] = *text;
        }
    }
    found->text[length] = '\0';
}

/* Whether `text` starts with all of `expected`, ends partway through it, or differs. */
static rtk_status expect(const char *text, const char *expected) {
    if (g_str_has_prefix(text, expected)) {
        return RTK_OK;
    }
    return g_str_has_prefix(expected, text) ? RTK_INVITATION_CUT : RTK_INVITATION_MISTYPED;
}

static rtk_status expect_format(const char *fragment) {
    size_t digits = fragment[0] == 'r' ? strspn(fragment + 1, "0123456789") : 0;
    rtk_status status = expect(fragment, FORMAT_MARK);
    return status != RTK_OK && digits > 0 && fragment[1 + digits] == '.' ? RTK_NEWER_FORMAT
                                                                         : status;
}

static bool read_body(const char *base, const char *encoded, invitation_body *body) {
    size_t size = 0;
    url_parts parts;
    *body = (invitation_body){0};
    if (!rtk_base64_read(encoded, body, sizeof *body - 1, &size) || size != size_with_url(body)) {
        return false;
    }
    if (rtk_url_has_scheme(base, URL_OF_RENDEZVOUS) &&
        (size != KEYS_SIZE || g_strlcpy(body->rendezvous, base, URL_CAPACITY) >= URL_CAPACITY)) {
        return false;
    }
    return rtk_url_read(body->rendezvous, URL_OF_RENDEZVOUS, &parts);
}

static rtk_status read_fragment(const char *base, char *fragment, invitation_body *body) {
    rtk_status status = expect_format(fragment);
    if (status != RTK_OK) {
        return status;
    }
    char *encoded = fragment + strlen(FORMAT_MARK);
    char *dot = encoded + strspn(encoded, BASE64_ALPHABET);
    status = expect(dot, ".");
    if (status != RTK_OK) {
        return status;
    }
    *dot = '\0';
    if (!read_body(base, encoded, body)) {
        return RTK_INVITATION_MISTYPED;
    }
    check_digits check = check_of(body);
    return expect(dot + 1, check.text);
}

static rtk_status read_from_scheme(const char *text, invitation_body *body) {
    rtk_invitation found;
    extract(text, &found);
    char *mark = strchr(found.text, '#');
    if (mark == NULL) {
        return RTK_INVITATION_CUT;
    }
    *mark = '\0';
    return read_fragment(found.text, mark + 1, body);
}

/* The text may have other links too. If none is an invitation, the last one gives the reason. */
rtk_status rtk_invitation_read(const char *text, invitation_body *body) {
    rtk_status status = RTK_INVITATION_MISTYPED;
    for (; *text != '\0' && status != RTK_OK; text++) {
        if (rtk_url_has_scheme(text, URL_OF_RENDEZVOUS) || rtk_url_has_scheme(text, URL_OF_PAGE)) {
            status = read_from_scheme(text, body);
        }
    }
    return status;
}

rtk_status rtk_invitation_check(const char *invitation) {
    invitation_body body;
    return invitation != NULL ? rtk_invitation_read(invitation, &body) : RTK_BAD_ARGUMENT;
}
