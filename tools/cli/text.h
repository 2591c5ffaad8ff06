/* Text for JSON and XML, which must be UTF-8. A file's name can be any bytes. */
#ifndef RETICK_TOOLS_TEXT_H
#define RETICK_TOOLS_TEXT_H

#include <stdint.h>

/* Takes the next character of UTF-8 text, and gives its code point. A byte that is not UTF-8 is
 * taken as Latin-1, the usual encoding of such names. Do not call it at the end of the text. */
int32_t text_take(const char **text);

/* A copy of those characters in UTF-8, to free(). */
char *text_to_utf8(const char *text);

/* The same with a question mark for each control character, which a terminal would obey. */
char *text_to_printable(const char *text);

#endif
