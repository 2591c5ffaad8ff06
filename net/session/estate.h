/* What a successor must know to become the host: the host's settings, and who has which seats. The
 * host briefs each client that it names as one, and tells it of every change from then on. */
#ifndef RETICK_NET_SESSION_ESTATE_H
#define RETICK_NET_SESSION_ESTATE_H

#include <retick/host.h>

#include "engine/base/memory.h"
#include "net/session/lineage.h"
#include "net/wire/link.h"

enum {
    MAX_SPECTATORS = 1024,
    MAX_MEMBERS = 2 * MAX_SPECTATORS, /* that an estate lists; room for players and local clients */
};

typedef enum member_standing {
    MEMBER_GONE,
    MEMBER_LOST,  /* its seats are held for it */
    MEMBER_LOCAL, /* on the host's machine */
    MEMBER_REMOTE,
} member_standing;

/* MESSAGE_MEMBER */
typedef struct member_record {
    rtk_peer peer;
    member_standing standing;
    bool ready;
    rtk_seats seats;
    rtk_ticket seal;  /* see net/session/ticket.h */
    uint32_t hold_us; /* that is left, of one that is lost */
} member_record;

typedef struct estate_entry {
    member_record member;
    uint64_t heard_us; /* when the record came */
    bool stale;        /* it is from before the briefing that is under way */
} estate_entry;

/* All zero is none. */
typedef struct estate {
    bool known;
    reign name;            /* of the host that gave the last whole briefing */
    rtk_host_def settings; /* only those that MESSAGE_BRIEFING carries */
    ARRAY(estate_entry) entries;
    rtk_peer last_peer;
} estate;

void rtk_write_briefing(const rtk_host_def *settings, packet *message);
void rtk_write_member(const member_record *member, packet *message);

/* Reads MESSAGE_BRIEFING, MESSAGE_MEMBER or MESSAGE_BRIEFED. RTK_PROTOCOL_VIOLATION if it is bad,
 * RTK_LIMIT_REACHED or RTK_NO_MEMORY. */
rtk_status rtk_estate_read(estate *held, const rtk_allocator *allocator, uint32_t kind,
                           bit_reader *message, uint64_t now_us);

/* Null for an unknown one. */
const member_record *rtk_estate_find(const estate *held, rtk_peer id);

#endif
