#include "net/client/search.h"

#include <string.h>

#include "rollback/frames.h"

enum {
    /* How long a successor that says nothing is waited for: from the start of the search, and from
     * the moment when the host counts as lost. A connection through WebRTC takes most of a second.
     */
    PATIENCE_US = 1400000,
    PATIENCE_AFTER_LOSS_US = 500000,

    REVIVAL_US = 150000, /* for which a host that only stood still may use the old connection */
    LINGER_US = 3000000, /* of the lines, after a false alarm */
};

/* The order of succession */

/* Null if it is not among those from `rank` on. */
static spare_line *find_successor(host_search *search, rtk_peer id, uint32_t rank) {
    for (; rank < search->count; rank++) {
        if (search->successors[rank].peer == id) {
            return &search->successors[rank];
        }
    }
    return NULL;
}

static void move_successor(host_search *search, spare_line *from, uint32_t rank) {
    for (spare_line *to = &search->successors[rank]; from != to;) {
        spare_line *next = from < to ? from + 1 : from - 1;
        spare_line moved = *from;
        *from = *next;
        *next = moved;
        from = next;
    }
}

static void keep_first(host_search *search, const rtk_transport *transport, uint32_t count) {
    while (search->count > count) {
        rtk_line_close(&search->successors[--search->count], transport);
    }
}

bool rtk_search_read_successor(host_search *search, const rtk_transport *transport,
                               bit_reader *message) {
    uint64_t edition = rtk_get_bits(message, 64);
    uint32_t count = get_value(message, MAX_SUCCESSORS);
    uint32_t rank = 0;
    spare_line named = {0};
    if (count > 0) {
        rank = get_value(message, (uint32_t)earlier(count - 1, search->count));
        named.peer = get_value(message, UINT32_MAX);
        rtk_get_contact(message, &named.contact);
    }
    if (!read_exactly(message) || (count > 0 && (named.peer == 0 || named.contact.size == 0))) {
        return false;
    }
    if (count > 0) {
        spare_line *known = find_successor(search, named.peer, rank);
        if (known == NULL) {
            keep_first(search, transport, MAX_SUCCESSORS - 1);
            known = &search->successors[search->count++];
            *known = named;
        }
        known->contact = named.contact;
        move_successor(search, known, rank);
    }
    if (rank + 1 >= count) {
        keep_first(search, transport, count);
        search->edition = edition;
    }
    return true;
}

/* The host may have been lost while it was telling of a new order. */
static void follow_order(host_search *search, succession order) {
    uint32_t rank = 0;
    for (uint32_t i = 0; i < order.count; i++) {
        spare_line *known = find_successor(search, order.peers[i], rank);
        if (known != NULL) {
            move_successor(search, known, rank++);
        }
    }
    search->edition = order.edition;
}

static void follow_newest_order(host_search *search) {
    succession newest = {.edition = search->edition};
    for (uint32_t i = 0; i < search->count; i++) {
        const presence *answer = &search->successors[i].answer;
        /* The order of a later host leaves that host out, so it counts only once that is lost. */
        bool counts =
            answer->bereft || answer->order.edition >> PEER_BITS == search->edition >> PEER_BITS;
        newest = counts && answer->order.edition > newest.edition ? answer->order : newest;
    }
    follow_order(search, newest);
}

succession rtk_search_order(const host_search *search) {
    succession order = {.edition = search->edition, .count = search->count};
    for (uint32_t i = 0; i < search->count; i++) {
        order.peers[i] = search->successors[i].peer;
    }
    return order;
}

void rtk_search_promote(host_search *search, const rtk_transport *transport, rtk_peer id) {
    spare_line *known = find_successor(search, id, 0);
    if (known != NULL) {
        search->host.contact = known->contact;
        move_successor(search, known, search->count - 1);
        keep_first(search, transport, search->count - 1);
    }
}

/* The lines */

/* The host's comes after the successors'. */
static spare_line *line_at(host_search *search, uint32_t place) {
    return place < search->count ? &search->successors[place] : &search->host;
}

spare_line *rtk_search_find(host_search *search, const rtk_transport_event *event) {
    for (uint32_t i = 0; i <= search->count; i++) {
        if (line_has(line_at(search, i), event)) {
            return line_at(search, i);
        }
    }
    return NULL;
}

bool rtk_search_has_asked(const host_search *search) {
    bool asked = search->host.asked;
    for (uint32_t i = 0; i < search->count; i++) {
        asked |= search->successors[i].asked;
    }
    return asked;
}

static void set_active(host_search *search, bool active) {
    search->changed_us = active != search->active ? search->now_us : search->changed_us;
    search->active = active;
    search->host_left &= active;
    search->bereft = false;
    search->backed = 0;
}

void rtk_search_stop(host_search *search, const rtk_transport *transport) {
    for (uint32_t i = 0; i <= search->count; i++) {
        rtk_line_close(line_at(search, i), transport);
    }
    set_active(search, false);
}

/* A player keeps a line to the first successor, so that a change of host need not wait for it. */
static void rest(host_search *search, const seeker *client) {
    for (uint32_t i = 0; i <= search->count; i++) {
        spare_line *spare = line_at(search, i);
        bool warm = i == 0 && search->count > 0 && client->plays && spare->peer != client->id;
        if (spare->asked && !spare->recanted) {
            rtk_line_recant(spare, client->transport, search->now_us);
        }
        if (warm || spare->asked) {
            rtk_line_keep(spare, client->transport, search->now_us, false);
        } else if ((spare->stage != LINE_CLOSED || spare->failed) &&
                   search->now_us - search->changed_us > LINGER_US) {
            rtk_line_close(spare, client->transport);
        }
    }
}

/* Choosing */

static spare_line *find_host(host_search *search, const seeker *client) {
    for (uint32_t i = 0; i < search->count; i++) {
        spare_line *spare = &search->successors[i];
        if (line_is_live(spare, search->now_us) && spare->answer.hosting &&
            spare->answer.name > client->name) {
            return spare;
        }
    }
    return line_is_live(&search->host, search->now_us) && search->host.answer.hosting
               ? &search->host
               : NULL;
}

/* The host may answer on two lines. To leave the one that has the comeback would be to leave it. */
static bool has_asked_host(host_search *search, reign name) {
    for (uint32_t i = 0; i <= search->count; i++) {
        const spare_line *spare = line_at(search, i);
        bool same = spare->answer.hosting ? spare->answer.name == name
                                          : spare->peer != 0 && spare->peer == host_of(name);
        if (spare->asked && same) {
            return true;
        }
    }
    return false;
}

static bool is_viable(const host_search *search, const seeker *client, const spare_line *spare,
                      bool patient) {
    if (spare->peer == client->id) {
        return client->able;
    }
    if (line_is_live(spare, search->now_us)) {
        return spare->answer.able && (spare->answer.bereft || patient);
    }
    return patient && !spare->failed;
}

static spare_line *choose_successor(host_search *search, const seeker *client) {
    uint64_t age_us = search->now_us - search->changed_us;
    uint64_t loss_us = later(client->takeover_us, DOUBT_US) - DOUBT_US;
    search->bereft = client->takeover_us != 0 && (search->host_left || age_us >= loss_us ||
                                                  (search->host.gone && !client->connected));
    bool patient =
        age_us < later(PATIENCE_US, search->host_left ? 0 : loss_us + PATIENCE_AFTER_LOSS_US);
    for (uint32_t i = 0; i < search->count && search->bereft; i++) {
        spare_line *spare = &search->successors[i];
        if (is_viable(search, client, spare, patient)) {
            search->backed = spare->peer;
            return spare;
        }
    }
    return NULL;
}

spare_line *rtk_search_update(host_search *search, const seeker *client) {
    set_active(search, client->in_doubt);
    if (!search->active) {
        rest(search, client);
        return NULL;
    }
    follow_newest_order(search);
    for (uint32_t i = 0; i <= search->count; i++) {
        if (i == search->count || search->successors[i].peer != client->id) {
            rtk_line_keep(line_at(search, i), client->transport, search->now_us, true);
        }
    }
    spare_line *chosen = find_host(search, client);
    if (chosen == &search->host && client->connected && chosen->answer.name == client->name &&
        search->now_us - chosen->live_since_us < REVIVAL_US) {
        return NULL;
    }
    if (chosen != NULL && has_asked_host(search, chosen->answer.name)) {
        return NULL;
    }
    chosen = chosen != NULL ? chosen : choose_successor(search, client);
    /* A client has one vote. */
    for (uint32_t i = 0; i <= search->count && chosen != NULL; i++) {
        if (line_at(search, i) != chosen && line_at(search, i)->asked) {
            rtk_line_close(line_at(search, i), client->transport);
        }
    }
    return chosen != NULL && chosen->stage == LINE_OPEN && !chosen->asked ? chosen : NULL;
}
