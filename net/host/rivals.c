#include "net/host/rivals.h"

#include <string.h>

enum {
    OUT_OF_TOUCH_US = 1200000, /* longer than a hidden browser tab sleeps */
    MISSED_FOR_US = 60000000,
};

void rtk_rivals_add(rivals *all, const rtk_transport *transport, rtk_peer id,
                    const rtk_host_contact *contact) {
    uint32_t place = 0;
    while (place < all->count && all->lines[place].peer != id) {
        place++;
    }
    if (place == MAX_RIVALS) {
        rtk_line_close(&all->lines[0], transport);
        memmove(all->lines, all->lines + 1, --place * sizeof *all->lines);
        all->count--;
    }
    if (place == all->count) {
        all->lines[all->count++] = (spare_line){.peer = id};
    }
    all->lines[place].contact = *contact;
}

void rtk_rivals_note_loss(rivals *all, rtk_peer id, uint64_t now_us) {
    uint32_t place = 0;
    while (place < MAX_LOST_VOTERS && all->lost[place].peer != id) {
        place++;
    }
    place = place < MAX_LOST_VOTERS ? place : all->next_lost++ % MAX_LOST_VOTERS;
    all->lost[place] = (lost_voter){id, now_us + MISSED_FOR_US};
}

bool rtk_rivals_take_event(rivals *all, const rtk_transport_event *event, uint64_t now_us) {
    for (uint32_t i = 0; i < all->count; i++) {
        if (line_has(&all->lines[i], event)) {
            bit_reader unwanted;
            (void)rtk_line_take_event(&all->lines[i], event, now_us, &unwanted);
            return true;
        }
    }
    return false;
}

void rtk_rivals_close(rivals *all, const rtk_transport *transport) {
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->lines[i].stage != LINE_CLOSED) {
            rtk_line_close(&all->lines[i], transport);
        }
    }
}

/* Counting heads */

bool rtk_is_voter(const peer *client) {
    return !client->local && client->progress.ready &&
           (client->seats != 0 || client->candidacy.endorsed);
}

static bool is_in_touch(const peer *client, uint64_t now_us) {
    return client->link.connection != 0 && now_us - client->link.heard_us < OUT_OF_TOUCH_US;
}

static uint32_t count_voters(const roster *members, bool in_touch, uint64_t now_us) {
    uint32_t count = 0;
    peer *client = NULL;
    for (uint32_t at = 0; next_member(members, &at, &client);) {
        count += rtk_is_voter(client) && is_in_touch(client, now_us) == in_touch;
    }
    return count;
}

static bool is_lost(const lost_voter *voter, const roster *members, uint64_t now_us) {
    return now_us < voter->until_us &&
           rtk_roster_find_id(members, voter->peer, PEER_MEMBER) == NULL;
}

static uint32_t count_missing(const rivals *all, const roster *members, uint64_t now_us) {
    uint32_t count = count_voters(members, false, now_us);
    for (uint32_t i = 0; i < MAX_LOST_VOTERS; i++) {
        count += is_lost(&all->lost[i], members, now_us);
    }
    return count;
}

static bool is_missing(const rivals *all, const roster *members, rtk_peer id, uint64_t now_us) {
    for (uint32_t i = 0; i < MAX_LOST_VOTERS; i++) {
        if (all->lost[i].peer == id && is_lost(&all->lost[i], members, now_us)) {
            return true;
        }
    }
    const peer *client = rtk_roster_find_id(members, id, PEER_MEMBER);
    return client != NULL && !is_in_touch(client, now_us);
}

presence rtk_presence_of_host(const roster *members, reign name, uint64_t now_us) {
    return (presence){
        .hosting = true, .name = name, .following = 1 + count_voters(members, true, now_us)};
}

/* Of two hosts, the one with more followers stays, or else the later one. */
static bool has_better_claim(const presence *other, const presence *own) {
    return other->hosting && other->name != own->name &&
           (other->following != own->following ? other->following > own->following
                                               : other->name > own->name);
}

const spare_line *rtk_rivals_watch(rivals *all, const rtk_transport *transport,
                                   const roster *members, reign name, uint64_t now_us) {
    presence own = rtk_presence_of_host(members, name, now_us);
    if (count_missing(all, members, now_us) < own.following) {
        rtk_rivals_close(all, transport);
        return NULL;
    }
    for (spare_line *rival = all->lines; rival < all->lines + all->count; rival++) {
        if (!is_missing(all, members, rival->peer, now_us)) {
            rtk_line_close(rival, transport);
        } else if (rival->answered && has_better_claim(&rival->answer, &own)) {
            return rival;
        } else {
            rtk_line_keep(rival, transport, now_us, true);
        }
    }
    return NULL;
}
