#include "engine/scene/place.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A longer path loses its start, so that the cause always fits. */
enum {
    MAX_SHOWN_PATH = 200
};

/* In UTF-8, the bytes of a character after its first are 10xxxxxx. */
static bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static size_t character_size(char first) {
    uint8_t lead = (uint8_t)first;
    return 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
}

/* printf shortens text by bytes, which can leave the start of a character behind. */
static void drop_cut_characters(char *text) {
    char *kept = text;
    while (*text != '\0') {
        size_t size = 1;
        while (continues_character(text[size])) {
            size++;
        }
        if (size >= character_size(*text)) {
            memmove(kept, text, size);
            kept += size;
        }
        text += size;
    }
    *kept = '\0';
}

static size_t write_prefix(const place *at) {
    char *message = at->error->message;
    size_t length = strlen(at->file);
    const char *dots = length > MAX_SHOWN_PATH ? "..." : "";
    const char *path = length > MAX_SHOWN_PATH ? at->file + length - MAX_SHOWN_PATH : at->file;
    while (path != at->file && continues_character(*path)) {
        path++;
    }
    if (at->line == 0) {
        snprintf(message, RTK_ERROR_CAPACITY, "%s%s: ", dots, path);
    } else {
        snprintf(message, RTK_ERROR_CAPACITY, "%s%s:%" PRIu32 ": ", dots, path, at->line);
    }
    return strlen(message);
}

bool rtk_refuse(const place *at, const char *format, ...) {
    size_t used = write_prefix(at);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(at->error->message + used, RTK_ERROR_CAPACITY - used, format, arguments);
    va_end(arguments);
    drop_cut_characters(at->error->message + used);
    at->error->status = RTK_BAD_SCENE;
    at->error->line = at->line;
    return false;
}

bool rtk_refuse_status(const place *at, rtk_status status) {
    rtk_refuse(at, "%s", rtk_status_message(status));
    if (status == RTK_NO_MEMORY || (status == RTK_BAD_ARGUMENT && at->line == 0)) {
        at->error->status = status;
    }
    return false;
}
