/* Preparing for the host's loss: choosing successors, briefing them, and telling everyone who they
 * are. */
#include "net/host/host.h"
#include "net/transport/transport.h"

enum {
    /* A client that falls silent, as a hidden browser tab does, would make a poor host. */
    UNSTEADY_SILENCE_US = 500000,
    UNSTEADY_FOR_US = 3000000,
    LONGEST_TICK_US = 100000,
};

/* Briefing */

static member_record record_of(const peer *client) {
    return (member_record){.peer = client->id,
                           .standing = client->local ? MEMBER_LOCAL : MEMBER_REMOTE,
                           .ready = client->progress.ready,
                           .seats = client->seats,
                           .seal = client->seal};
}

static void send_record(peer *heir, const member_record *record) {
    packet message;
    rtk_write_member(record, &message);
    rtk_link_send_message(&heir->link, &message);
}

static void tell_successors(const roster *all, const member_record *record) {
    peer *heir = NULL;
    for (uint32_t at = 0; next_member(all, &at, &heir);) {
        if (heir->candidacy.told.briefed) {
            send_record(heir, record);
        }
    }
}

static void send_held_seats(const rtk_host *host, peer *heir) {
    rtk_seats left = rtk_seats_held(&host->seats, host->time.now_us);
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS; seat++) {
        const host_seat *place = &host->seats.places[seat];
        if (has_seat(left, seat)) {
            member_record record = {
                .peer = place->holder,
                .standing = MEMBER_LOST,
                .seats = rtk_seats_of_seal(&host->seats, &place->seal, host->time.now_us),
                .seal = place->seal,
                .hold_us = (uint32_t)(place->held_until_us - host->time.now_us)};
            send_record(heir, &record);
            left &= ~record.seats;
        }
    }
}

static void brief(const rtk_host *host, peer *heir) {
    packet message;
    rtk_write_briefing(&host->def, &message);
    rtk_link_send_message(&heir->link, &message);
    send_held_seats(host, heir);
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        if (client->reported.standing != MEMBER_GONE) {
            send_record(heir, &client->reported);
        }
    }
    rtk_begin_message(MESSAGE_BRIEFED, &message);
    rtk_put_bits(&message.bits, host->history.current, 64);
    put_value(&message.bits, host->roster.last_id);
    rtk_link_send_message(&heir->link, &message);
    heir->candidacy.told.briefed = true;
}

/* Successors hear of a client once its packets show that it has its ticket. Before then they would
 * hold a seat that nobody could claim. */
static void report_changes(const roster *all, peer *client) {
    member_record record = record_of(client);
    if (client->link.seen != 0 &&
        (record.standing != client->reported.standing || record.ready != client->reported.ready)) {
        client->reported = record;
        tell_successors(all, &record);
    }
}

void rtk_host_report_departure(const rtk_host *host, const peer *client, bool held) {
    if (client->reported.standing != MEMBER_GONE) {
        member_record record = record_of(client);
        record.standing = held && client->seats != 0 ? MEMBER_LOST : MEMBER_GONE;
        record.hold_us = host->def.seat_hold_us;
        tell_successors(&host->roster, &record);
    }
}

/* The order of succession */

/* Silence does not show while the host itself stands still, but a lack of packets does. */
static void judge_steadiness(const rtk_host *host, peer *client) {
    candidacy *offer = &client->candidacy;
    uint64_t packets = client->link.received_packets - offer->packets;
    if (silence_of(host, client) >= UNSTEADY_SILENCE_US ||
        packets < host->time.paused_us / LONGEST_TICK_US) {
        offer->unsteady_until_us = host->time.now_us + UNSTEADY_FOR_US;
    }
    offer->packets = client->link.received_packets;
}

/* Lower is better: the steady first, then players, then those who came earlier. */
static uint64_t rank_of(const rtk_host *host, const peer *client) {
    uint64_t unsteady = host->time.now_us < client->candidacy.unsteady_until_us;
    uint64_t spectator = client->seats == 0;
    return (2 * unsteady + spectator) << PEER_BITS | client->id;
}

/* The best candidate whose rank is after `rank`, or null. */
static peer *next_candidate(const rtk_host *host, uint64_t rank) {
    peer *best = NULL;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        if (client->candidacy.contact.size > 0 && client->progress.ready && !client->local &&
            rank_of(host, client) > rank &&
            (best == NULL || rank_of(host, client) < rank_of(host, best))) {
            best = client;
        }
    }
    return best;
}

static bool endorse(rtk_host *host, peer *client) {
    candidacy *offer = &client->candidacy;
    if (offer->endorsed) {
        return true;
    }
    rtk_host_contact contact = offer->contact;
    rtk_status status = transport_endorse(&host->def.transport, client->link.connection, &contact);
    offer->endorsed = status == RTK_OK && contact.size <= sizeof contact.bytes;
    if (offer->endorsed) {
        offer->contact = contact;
        host->order.edition++;
    } else if (status != RTK_NOT_ANSWERED) {
        offer->contact.size = 0;
    }
    return offer->endorsed;
}

static uint32_t choose_successors(rtk_host *host, peer *heirs[MAX_SUCCESSORS]) {
    uint32_t count = 0;
    uint32_t pending = 0;
    peer *client = next_candidate(host, 0);
    for (; client != NULL && count + pending < MAX_SUCCESSORS;
         client = next_candidate(host, rank_of(host, client))) {
        if (endorse(host, client)) {
            heirs[count++] = client;
        } else {
            pending++;
        }
    }
    succession *order = &host->order;
    bool changed = count != order->count;
    for (uint32_t i = 0; i < count; i++) {
        changed |= order->peers[i] != heirs[i]->id;
        order->peers[i] = heirs[i]->id;
    }
    order->count = count;
    order->edition += changed;
    return count;
}

static void send_order(const succession *order, peer *const *heirs, peer *client) {
    for (uint32_t rank = 0; rank == 0 || rank < order->count; rank++) {
        packet message;
        rtk_begin_message(MESSAGE_SUCCESSOR, &message);
        rtk_put_bits(&message.bits, order->edition, 64);
        put_value(&message.bits, order->count);
        if (rank < order->count) {
            const rtk_host_contact *contact = &heirs[rank]->candidacy.contact;
            put_value(&message.bits, rank);
            put_value(&message.bits, order->peers[rank]);
            put_rest(&message.bits, contact->bytes, contact->size);
        }
        rtk_link_send_message(&client->link, &message);
    }
    client->candidacy.told.edition = order->edition;
}

void rtk_host_review_succession(rtk_host *host) {
    if (!host->def.migrate) {
        return;
    }
    peer *client = NULL;
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        report_changes(&host->roster, client);
        judge_steadiness(host, client);
    }
    peer *heirs[MAX_SUCCESSORS] = {0};
    uint32_t count = choose_successors(host, heirs);
    for (uint32_t i = 0; i < count; i++) {
        rtk_rivals_add(&host->rivals, &host->def.transport, heirs[i]->id,
                       &heirs[i]->candidacy.contact);
        if (!heirs[i]->candidacy.told.briefed) {
            brief(host, heirs[i]);
        }
    }
    for (uint32_t at = 0; next_member(&host->roster, &at, &client);) {
        if (client->candidacy.told.edition != host->order.edition) {
            send_order(&host->order, heirs, client);
        }
    }
}

bool rtk_host_read_stand_by(const rtk_host *host, peer *client, bit_reader *message) {
    candidacy *offer = &client->candidacy;
    rtk_host_contact contact;
    rtk_get_contact(message, &contact);
    /* Once on each connection, since every offer is passed on to all. */
    if (message->failed || !host->def.migrate || offer->told.offered) {
        return false;
    }
    offer->contact = contact;
    offer->endorsed = false;
    offer->told.offered = true;
    return true;
}
