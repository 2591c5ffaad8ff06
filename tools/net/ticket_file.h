/* Where `retick join` keeps its ticket, so that after a crash the same command gets its seat back.
 *
 * The files are in a temporary folder of the user's own. Each is locked while its process lives, so
 * several players on one machine never take one another's. */
#ifndef RETICK_TOOLS_NET_TICKET_FILE_H
#define RETICK_TOOLS_NET_TICKET_FILE_H

#include <retick/client.h>

enum {
    TICKET_PATH_CAPACITY = 4096
};

typedef struct ticket_file {
    bool is_open;
    int descriptor;
    char path[TICKET_PATH_CAPACITY];
    rtk_ticket ticket; /* all zero if it has none */
    bool has_ticket;
} ticket_file;

/* What tells one player of one match from another. Each text may be null. */
typedef struct ticket_owner {
    const char *address; /* or the invitation */
    const char *key;
    const char *name;
    uint32_t seed;
} ticket_owner;

/* Takes over the file that a dead process left for this player of this match, or else makes one.
 * If it can do neither it says so, and the other calls then keep the ticket in memory only. */
void ticket_file_open(const ticket_owner *owner, ticket_file *file);

/* Null forgets the ticket. */
void ticket_file_store(ticket_file *file, const rtk_ticket *ticket);

/* The file is deleted unless it has a ticket. */
void ticket_file_close(ticket_file *file);

#endif
