/* The names of connections and rooms, and the tokens that claim rooms. Each is 16 bytes, written
 * in URL-safe base64 without padding. */
#ifndef RETICK_TOOLS_RENDEZVOUS_NAMES_H
#define RETICK_TOOLS_RENDEZVOUS_NAMES_H

#include <stdbool.h>

enum {
    NAME_LENGTH = 22
};

typedef struct name {
    char text[NAME_LENGTH + 1];
} name;

/* Null is not one. */
bool is_name(const char *text);

name name_at_random(void);

/* A room is named by its token's hash, so those who are told the room cannot claim it. */
name name_of_room(const char *token);

#endif
