#include "tools/cli/text.h"

#include <string.h>

#include <utf8proc.h>

#include "tools/cli/failure.h"

enum {
    UNTIL_ZERO = -1,    /* as a length, for utf8proc */
    LATIN_1_GROWTH = 2, /* the most bytes of UTF-8 for one of Latin-1 */
};

int32_t text_take(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    int32_t code_point = 0;
    utf8proc_ssize_t length = utf8proc_iterate(bytes, UNTIL_ZERO, &code_point);
    *text += length > 0 ? length : 1;
    return length > 0 ? code_point : bytes[0];
}

char *text_to_utf8(const char *text) {
    uint8_t *copy = cli_allocate(strlen(text) + 1, LATIN_1_GROWTH);
    for (uint8_t *end = copy; *text != '\0';) {
        end += utf8proc_encode_char(text_take(&text), end);
    }
    return (char *)copy;
}
