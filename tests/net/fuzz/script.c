#include "tests/net/fuzz/script.h"

#include <string.h>

#include "tests/support/fuzz.h"

enum {
    SEPARATOR_SIZE = sizeof SCRIPT_SEPARATOR - 1
};

static size_t size_before_separator(const uint8_t *data, size_t size) {
    const uint8_t *end = data + size;
    const uint8_t *at = memchr(data, SCRIPT_SEPARATOR[0], size);
    while (at != NULL && end - at >= SEPARATOR_SIZE) {
        if (memcmp(at, SCRIPT_SEPARATOR, SEPARATOR_SIZE) == 0) {
            return (size_t)(at - data);
        }
        at = memchr(at + 1, SCRIPT_SEPARATOR[0], (size_t)(end - at - 1));
    }
    return size;
}

bool script_take(script *rest, record *next) {
    if (rest->size == 0) {
        return false;
    }
    *next = (record){.verb = rest->data[0] % SCRIPT_VERBS,
                     .number = rest->data[0] / SCRIPT_VERBS,
                     .data = rest->data + 1,
                     .size = size_before_separator(rest->data + 1, rest->size - 1)};
    size_t taken = 1 + next->size + SEPARATOR_SIZE;
    taken = taken < rest->size ? taken : rest->size;
    rest->data += taken;
    rest->size -= taken;
    return true;
}

void script_write(FILE *file, record next) {
    require(next.verb < SCRIPT_VERBS && next.number < SCRIPT_NUMBERS);
    fputc((int)(next.number * SCRIPT_VERBS + next.verb), file);
    if (next.size > 0) {
        fwrite(next.data, 1, next.size, file);
    }
    fputs(SCRIPT_SEPARATOR, file);
}

uint8_t *exact_copy(const uint8_t *data, size_t size) {
    if (size == 0) {
        return NULL;
    }
    uint8_t *copy = malloc(size);
    require(copy != NULL);
    return memcpy(copy, data, size);
}
