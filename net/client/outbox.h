/* A client's tick packets: what it acknowledges, and every input that the host may lack. */
#ifndef RETICK_NET_CLIENT_OUTBOX_H
#define RETICK_NET_CLIENT_OUTBOX_H

#include "net/client/local_inputs.h"
#include "net/replica/replica.h"
#include "net/wire/link.h"
#include "net/wire/tick_packet.h"

/* All zero is one that has sent nothing. */
typedef struct outbox {
    ticks sent_at;
    change_watch watch;
} outbox;

/* What goes into one tick's packets. */
typedef struct tick_contents {
    client_tick header;
    const replica_receiver *receiver; /* in state mode */
    const local_inputs *inputs;
    const input_log *final; /* what the host has broadcast, and so need not be sent */
    uint32_t loss;          /* on the way to the host, in parts per million */
} tick_contents;

/* Whether one frame of every stream is sure to fit in a packet. */
bool rtk_outbox_can_carry(const input_log *log);

/* A player sends with each new input; otherwise packets keep their own time. */
bool rtk_outbox_take_turn(outbox *box, ticks now, bool taking_part, bool has_new_input);

void rtk_outbox_send(outbox *box, const tick_contents *contents, peer_link *link, uint64_t now_us);

#endif
