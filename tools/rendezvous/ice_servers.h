/* The STUN and TURN servers that the rendezvous hands out. Calls that return an int say what went
 * wrong, and give CARRY_ON or EXIT_BAD_INPUT. */
#ifndef RETICK_TOOLS_RENDEZVOUS_ICE_SERVERS_H
#define RETICK_TOOLS_RENDEZVOUS_ICE_SERVERS_H

#include <stdint.h>

#include <cJSON.h>

enum {
    MAX_ICE_SERVERS = 8
};

/* All zero is an empty list. */
typedef struct ice_servers {
    char *urls[MAX_ICE_SERVERS];
    int count;
    char *secret;
    uint64_t lifetime; /* of credentials, in seconds */
} ice_servers;

/* `scheme` is "stun" or "turn". `list` is "HOST[:PORT],...", or null for none. */
int ice_servers_add(ice_servers *servers, const char *scheme, const char *list);

/* Reads the secret that the TURN servers share, which is the file's one line. */
int ice_servers_read_secret(ice_servers *servers, const char *path);

void ice_servers_free(ice_servers *servers);

/* The `ice` member of a welcome. A TURN server counts what is used against `account`. */
cJSON *ice_servers_describe(const ice_servers *servers, const char *account);

#endif
