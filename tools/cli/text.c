#include "tools/cli/text.h"

#include <stdbool.h>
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

static char *copy_text(const char *text, bool with_controls) {
    uint8_t *copy = cli_allocate(strlen(text) + 1, LATIN_1_GROWTH);
    for (uint8_t *end = copy; *text != '\0';) {
        int32_t character = text_take(&text);
        bool kept = with_controls || utf8proc_category(character) != UTF8PROC_CATEGORY_CC;
        end += utf8proc_encode_char(kept ? character : '?', end);
    }
    return (char *)copy;
}

char *text_to_utf8(const char *text) {
    return copy_text(text, true);
}

char *text_to_printable(const char *text) {
    return copy_text(text, false);
}
