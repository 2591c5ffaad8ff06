/* The recent commands and changes of level of a match. With the inputs, they bring a machine that
 * is behind up to date frame by frame: a joiner, a client that reconnects, or a successor. */
#ifndef RETICK_NET_SESSION_CHRONICLE_H
#define RETICK_NET_SESSION_CHRONICLE_H

#include "net/session/blob.h"
#include "net/session/lineage.h"
#include "net/wire/link.h"

enum {
    MAX_RETOLD_ENTRIES = 1024 /* which go all at once, and must fit a transport's queue */
};

/* How many of each there have been since the match began. A seat's count numbers its commands. */
typedef struct match_tally {
    uint32_t levels;
    uint32_t commands[RTK_MAX_SEATS];
} match_tally;

typedef struct chronicle_entry {
    uint64_t frame;
    uint32_t level;      /* which change of level it is, from 1; 0 for a command */
    uint64_t level_name; /* see rtk_level_name() */
    rtk_command command;
} chronicle_entry;

/* All zero is an empty one. */
typedef struct chronicle {
    ARRAY(chronicle_entry) entries; /* in the order in which they happen */
    uint64_t first_frame;           /* nothing from this frame on is missing, nor is any input */
    match_tally total;              /* after the last entry */
} chronicle;

/* Makes room for one more entry, which each of the next two needs. */
bool rtk_chronicle_reserve(chronicle *story, const rtk_allocator *allocator);
const chronicle_entry *rtk_chronicle_add_command(chronicle *story, uint64_t frame,
                                                 const rtk_command *command);
void rtk_chronicle_add_level(chronicle *story, uint64_t frame, uint64_t level_name);

/* How many entries lie before the point. */
uint32_t rtk_chronicle_place(const chronicle *story, match_point point);

match_tally rtk_chronicle_tally(const chronicle *story, match_point point);

/* Drops what comes after the point. */
void rtk_chronicle_cut(chronicle *story, match_point point);

/* Keeps all from frame `needed` on, and up to `span` frames before that while they are few. */
void rtk_chronicle_forget(chronicle *story, uint64_t needed, uint64_t span);

/* Whether it can take a machine from one point to the other, if that holds the named level. */
bool rtk_chronicle_leads(const chronicle *story, match_point from, match_point to,
                         uint64_t level_name);

/* Writes MESSAGE_COMMAND or MESSAGE_LEVEL. */
void rtk_write_entry(const chronicle_entry *entry, packet *message);

/* The counts of commands of those seats, in order. Reading leaves the other counts alone. */
void rtk_put_counts(bit_writer *writer, const uint32_t *counts, rtk_seats seats);
void rtk_get_counts(bit_reader *reader, uint32_t *counts, rtk_seats seats);

#endif
