/* A network fuzzer's input is a list of records, each closed by SCRIPT_SEPARATOR: unlike a length,
 * that survives bytes being put in or taken out. A record is a byte that holds a verb and a number,
 * and then any bytes. */
#ifndef RETICK_TESTS_SCRIPT_H
#define RETICK_TESTS_SCRIPT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define SCRIPT_SEPARATOR "\n--\n"

enum {
    SCRIPT_VERBS = 8,
    SCRIPT_NUMBERS = 256 / SCRIPT_VERBS,
};

typedef struct script {
    const uint8_t *data;
    size_t size;
} script;

typedef struct record {
    uint32_t verb;
    uint32_t number;
    const uint8_t *data;
    size_t size;
} record;

/* False at the end. */
bool script_take(script *rest, record *next);

void script_write(FILE *file, record next);

/* A block of exactly that size, so that a sanitizer sees a read past its end. Free it. */
uint8_t *exact_copy(const uint8_t *data, size_t size);

#endif
