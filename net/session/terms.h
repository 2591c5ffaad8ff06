/* What two machines must share to play together. On the wire: protocol 32 bits, revision 32, then
 * maths, game and configuration at 64 each. */
#ifndef RETICK_NET_TERMS_H
#define RETICK_NET_TERMS_H

#include <retick/session.h>

#include "net/wire/bits.h"

typedef struct terms {
    uint32_t protocol;
    uint32_t revision;
    uint64_t maths;
    uint64_t game;
    uint64_t configuration;
} terms;

/* Whether a game can be played online at all. */
rtk_status rtk_check_rules(const rtk_game *game, const rtk_sharing *sharing);

terms rtk_terms_of(const rtk_game *game, const rtk_sharing *sharing);
void rtk_put_terms(bit_writer *writer, const terms *own);

/* Reads the other side's terms, and names the first that differs. */
rtk_status rtk_compare_terms(bit_reader *reader, const terms *own);

/* A host in state mode must give a table. A client that gives none expects the whole state. */
static inline const rtk_fields *shared_fields(const rtk_game *game, const rtk_sharing *sharing) {
    return sharing->shared != NULL ? sharing->shared : game->state;
}

static inline size_t struct_size(const rtk_fields *fields) {
    return fields != NULL ? fields->size : 0;
}

#endif
