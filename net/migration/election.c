#include "net/migration/election.h"

#include "net/session/ticket.h"
#include "rollback/frames.h"

enum {
    PLEDGE_LIFE_US = 1500000 /* without a knock */
};

/* The member that has made a caller's pledge, or null if there is none that still holds. */
static const member_record *pledger(const ballot *votes, const caller *one) {
    if (one->pledge.peer == 0 || one->pledge.peer == votes->own.peer ||
        votes->search->now_us - one->heard_us > PLEDGE_LIFE_US) {
        return NULL;
    }
    const member_record *member = rtk_estate_find(votes->members, one->pledge.peer);
    rtk_ticket seal = rtk_ticket_hash(one->pledge.proof);
    return member != NULL && !ticket_is_blank(&seal) && rtk_tickets_match(&seal, &member->seal)
               ? member
               : NULL;
}

/* Where the match stands */

static void take_word(outcome *result, const comeback *word, reign current) {
    if (word->history.current > result->history.current) {
        result->history = word->history;
    }
    result->host_gone |= word->host_left && word->history.current == current;
    result->started |= word->started;
    if (word->last_frame != 0) {
        result->last_frame = earlier(result->last_frame, word->last_frame);
    }
}

static bool is_on_course(const lineage *history, const comeback *word) {
    return word->has_point && rtk_lineage_has(history, word->history.current, word->point);
}

static void find_latest(const ballot *votes, outcome *result) {
    match_point latest = votes->own.point;
    for (uint32_t i = 0; i < votes->callers->count; i++) {
        caller *one = &votes->callers->items[i];
        if (pledger(votes, one) != NULL && !one->fetched &&
            is_on_course(&result->history, &one->pledge) &&
            !point_is_within(one->pledge.point, latest)) {
            latest = one->pledge.point;
            result->ahead = one;
        }
    }
}

/* Counting heads */

/* Null unless it is a successor. */
static const spare_line *line_to(const host_search *search, rtk_peer id) {
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->successors[i].peer == id) {
            return &search->successors[i];
        }
    }
    return NULL;
}

static bool has_pledged(const ballot *votes, const member_record *member) {
    for (uint32_t i = 0; i < votes->callers->count; i++) {
        const caller *one = &votes->callers->items[i];
        if (one->pledge.peer == member->peer && pledger(votes, one) != NULL) {
            return true;
        }
    }
    return member->peer == votes->own.peer;
}

static bool is_gone(const ballot *votes, const outcome *result, rtk_peer id) {
    const spare_line *spare = line_to(votes->search, id);
    return (spare != NULL && spare->gone) ||
           (result->host_gone && id == host_of(votes->own.history.current));
}

static bool is_first_in_line(const ballot *votes) {
    for (uint32_t i = 0; i < votes->search->count; i++) {
        if (!votes->search->successors[i].gone) {
            return votes->search->successors[i].peer == votes->own.peer;
        }
    }
    return false;
}

static void count_heads(const ballot *votes, outcome *result) {
    /* The briefing may be from a host that has been replaced since, and so has no say. */
    uint32_t voters = !result->host_gone && votes->members->name == result->history.current;
    uint32_t pledges = 0;
    result->everyone = true;
    for (uint32_t i = 0; i < votes->members->entries.count; i++) {
        const member_record *member = &votes->members->entries.items[i].member;
        bool pledged = has_pledged(votes, member);
        if (member->standing != MEMBER_REMOTE || !member->ready ||
            (!pledged && is_gone(votes, result, member->peer))) {
            continue;
        }
        result->everyone &= pledged;
        if (member->seats != 0 || line_to(votes->search, member->peer) != NULL) {
            voters++;
            pledges += pledged;
        }
    }
    /* With the host gone, only one successor can be the first in line, so it may break a tie. */
    bool casting_vote = result->host_gone && is_first_in_line(votes);
    result->majority = 2 * pledges + casting_vote > voters;
}

outcome rtk_count_votes(const ballot *votes) {
    reign current = votes->own.history.current;
    outcome result = {.host_gone = votes->search->host.gone,
                      .history = votes->own.history,
                      .last_frame = NO_FRAME};
    take_word(&result, &votes->own, current);
    for (uint32_t i = 0; i < votes->callers->count; i++) {
        const caller *one = &votes->callers->items[i];
        if (pledger(votes, one) != NULL) {
            take_word(&result, &one->pledge, current);
        }
    }
    result.on_course = is_on_course(&result.history, &votes->own);
    find_latest(votes, &result);
    count_heads(votes, &result);
    return result;
}
