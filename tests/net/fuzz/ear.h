/* The transport of the host or client that is fuzzed. At first it passes a real match through, and
 * can write down what it hears as a script. Later it reads a script out instead. */
#ifndef RETICK_TESTS_EAR_H
#define RETICK_TESTS_EAR_H

#include <retick/transport.h>

#include "tests/net/fuzz/script.h"

/* The number is the connection less one. Verbs beyond these are updates too. */
typedef enum ear_verb {
    HEAR_PACKET, /* with its check put right */
    HEAR_MESSAGE,
    HEAR_RAW_PACKET,
    HEAR_CONNECTION,
    HEAR_DISCONNECTION,
    HEAR_UPDATE, /* begins the next update; the number says how much later */
} ear_verb;

typedef struct ear {
    rtk_transport network; /* all zero while it reads a script */
    FILE *notes;           /* may be null */
    script rest;
    uint8_t *message;
    uint8_t tickets; /* made so far */
} ear;

rtk_transport ear_transport(ear *self);

/* Skips to the script's next update, and gives its number. False at the end. */
bool ear_next_update(ear *self, uint32_t *number);

void ear_close(ear *self);

#endif
