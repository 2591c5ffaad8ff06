#include "tools/rendezvous/names.h"

#include <stdlib.h>
#include <string.h>

#include <glib.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "tools/cli/failure.h"

enum {
    NAME_BYTES = 16
};

bool is_name(const char *text) {
    return text != NULL &&
           strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_") == NAME_LENGTH &&
           text[NAME_LENGTH] == '\0';
}

static name name_of(const unsigned char bytes[NAME_BYTES]) {
    name written;
    char *text = g_base64_encode(bytes, NAME_BYTES);
    g_strlcpy(written.text, g_strdelimit(g_strdelimit(text, "+", '-'), "/", '_'),
              sizeof written.text);
    g_free(text);
    return written;
}

name name_at_random(void) {
    unsigned char bytes[NAME_BYTES];
    if (RAND_bytes(bytes, sizeof bytes) != 1) {
        exit(cli_fail("the system gives no random numbers"));
    }
    return name_of(bytes);
}

name name_of_room(const char *token) {
    char *text = g_strdelimit(g_strdelimit(g_strconcat(token, "==", NULL), "-", '+'), "_", '/');
    gsize size = 0;
    const unsigned char *bytes = g_base64_decode_inplace(text, &size);
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256(bytes, size, digest);
    g_free(text);
    return name_of(digest);
}
