/* Turns the bytes of a file into lines of UTF-8 without comments. */
#ifndef RETICK_ENGINE_SCENE_LINES_H
#define RETICK_ENGINE_SCENE_LINES_H

#include <retick/scene.h>

#include "engine/scene/place.h"

typedef enum text_encoding {
    UTF_8,
    UTF_16_LITTLE,
    UTF_16_BIG
} text_encoding;

typedef struct line_reader {
    const uint8_t *next;
    const uint8_t *end;
    text_encoding encoding;
    size_t length;
    char line[RTK_SCENE_MAX_LINE + 1];
} line_reader;

void rtk_lines_open(line_reader *lines, const uint8_t *text, size_t size);

static inline bool lines_remain(const line_reader *lines) {
    return lines->next < lines->end;
}

/* Reads the next line. Outside double quotes, every kind of blank becomes a space. */
bool rtk_lines_read(line_reader *lines, const place *at);

#endif
