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
    HEAR_DISCONNECTION, /* with any bytes, a witness says that nobody is there */
    HEAR_UPDATE,        /* begins the next update; the number says how much later */
} ear_verb;

typedef struct ear {
    rtk_transport network; /* all zero while it reads a script */
    FILE *notes;           /* may be null */
    script rest;
    uint8_t *message;
    uint8_t tickets; /* made so far */

    /* It names connections in the order in which they appear, so that a script can too. */
    rtk_connection last_name;
    rtk_connection real_names[SCRIPT_NUMBERS + 1]; /* the network's */
    rtk_redialler redialler;
} ear;

rtk_transport ear_transport(ear *self, bool redials);

/* Has a closed one read a script, from where it had given out that name. */
void ear_listen(ear *self, script text, rtk_connection last_name);

/* Skips to the script's next update, and gives its number. False at the end. */
bool ear_next_update(ear *self, uint32_t *number);

void ear_close(ear *self);

#endif
