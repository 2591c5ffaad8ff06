#include "engine/scene/lines.h"

enum {
    NO_BREAK_SPACE = 0xA0,
    MINUS_SIGN = 0x2212,
    NARROW_NO_BREAK_SPACE = 0x202F,
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT = 0xFFFD, /* stands for bytes that encode nothing */
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_COUNT = 0x400
};

/* A scene starts with an ASCII character, so UTF-16 shows even without its mark. */
static text_encoding detect_encoding(const uint8_t *text, size_t size) {
    if (size < 2) {
        return UTF_8;
    }
    if ((text[0] == 0xFF && text[1] == 0xFE) || (text[0] != 0 && text[1] == 0)) {
        return UTF_16_LITTLE;
    }
    if ((text[0] == 0xFE && text[1] == 0xFF) || (text[0] == 0 && text[1] != 0)) {
        return UTF_16_BIG;
    }
    return UTF_8;
}

void rtk_lines_open(line_reader *lines, const uint8_t *text, size_t size) {
    lines->next = text;
    lines->end = size > 0 ? text + size : text;
    lines->encoding = detect_encoding(text, size);
}

static uint32_t take_utf8(line_reader *lines) {
    uint32_t lead = *lines->next++;
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return REPLACEMENT;
    }
    uint32_t tail = 1U + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t code = lead & (0x3FU >> tail);
    for (; tail > 0 && lines_remain(lines) && (*lines->next & 0xC0) == 0x80; tail--) {
        code = code << 6 | (*lines->next++ & 0x3FU);
    }
    return tail == 0 && code >= 0x80 ? code : REPLACEMENT;
}

static uint32_t take_unit(line_reader *lines) {
    uint32_t first = *lines->next++;
    if (!lines_remain(lines)) {
        return REPLACEMENT;
    }
    uint32_t second = *lines->next++;
    return lines->encoding == UTF_16_LITTLE ? second << 8 | first : first << 8 | second;
}

static uint32_t take_utf16(line_reader *lines) {
    uint32_t unit = take_unit(lines);
    if (unit - HIGH_SURROGATES >= SURROGATE_COUNT || !lines_remain(lines)) {
        return unit;
    }
    const uint8_t *after_high = lines->next;
    uint32_t low = take_unit(lines) - LOW_SURROGATES;
    if (low >= SURROGATE_COUNT) {
        lines->next = after_high;
        return REPLACEMENT;
    }
    return 0x10000 + (unit - HIGH_SURROGATES) * SURROGATE_COUNT + low;
}

static uint32_t take_code(line_reader *lines) {
    return lines->encoding == UTF_8 ? take_utf8(lines) : take_utf16(lines);
}

/* The next character, where CR, LF, CRLF and the end of the text are all a newline. */
static uint32_t take_character(line_reader *lines) {
    if (!lines_remain(lines)) {
        return '\n';
    }
    uint32_t code = take_code(lines);
    if (code != '\r') {
        return code;
    }
    const uint8_t *after_return = lines->next;
    if (lines_remain(lines) && take_code(lines) != '\n') {
        lines->next = after_return;
    }
    return '\n';
}

/* Undoes what word processors and web pages do to plain text. */
static uint32_t plain_form(uint32_t code) {
    switch (code) {
    case '\t':
    case '\f':
    case NO_BREAK_SPACE:
    case NARROW_NO_BREAK_SPACE:
    case BYTE_ORDER_MARK:
        return ' ';
    case MINUS_SIGN:
        return '-';
    default:
        return code;
    }
}

static bool append(line_reader *lines, uint32_t code) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    uint32_t tail = 0U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    if (lines->length + tail >= RTK_SCENE_MAX_LINE) {
        return false;
    }
    uint8_t *bytes = (uint8_t *)lines->line;
    bytes[lines->length++] = (uint8_t)(leads[tail] | code >> (6 * tail));
    while (tail-- > 0) {
        bytes[lines->length++] = (uint8_t)(0x80 | (code >> (6 * tail) & 0x3F));
    }
    return true;
}

static bool keep(line_reader *lines, uint32_t code, const place *at) {
    if (code == REPLACEMENT) {
        return rtk_refuse(at, "this is not text in UTF-8 or UTF-16");
    }
    if (code < ' ' && code != '\t') {
        return rtk_refuse(at, "the line holds the control character 0x%02X", (unsigned)code);
    }
    return append(lines, code) ||
           rtk_refuse(at, "the line is longer than %d bytes", RTK_SCENE_MAX_LINE);
}

bool rtk_lines_read(line_reader *lines, const place *at) {
    bool quoted = false;
    bool comment = false;
    lines->length = 0;
    for (uint32_t code = take_character(lines); code != '\n'; code = take_character(lines)) {
        comment = comment || (code == '#' && !quoted);
        if (comment) {
            continue;
        }
        quoted = quoted != (code == '"');
        if (!keep(lines, quoted ? code : plain_form(code), at)) {
            return false;
        }
    }
    lines->line[lines->length] = '\0';
    return !quoted || rtk_refuse(at, "a quotation mark is not closed");
}
