#include "net/host/inheritance.h"

enum {
    /* For so long no input counts as late, since the clients have yet to send those of the pause.
     */
    SETTLING_US = 400000,
    UNHEARD_PEERS = 4096, /* ids that the old host may have given out without saying so */
};

static rtk_status take_history(rtk_host *host, const inheritance *legacy) {
    const chronicle *story = legacy->story;
    input_log *log = &host->seats.inputs;
    uint32_t count = rtk_chronicle_place(story, legacy->point);
    if (!rtk_log_reserve(log, &host->allocator, log_frames_at(host->hz)) ||
        !array_reserve(&host->allocator, &host->story.entries, count)) {
        return RTK_NO_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        array_append(&host->story.entries, story->entries.items[i]);
    }
    uint64_t frame = legacy->point.frame;
    uint64_t first =
        earlier(later(story->first_frame, frame - earlier(frame, log->capacity)), frame);
    host->story.first_frame = first;
    host->story.total = rtk_chronicle_tally(story, legacy->point);
    rtk_log_restart(log, first);
    for (uint32_t seat = 0; seat < log->seats; seat++) {
        while (log->end[seat] < frame) {
            rtk_log_append(log, seat, log_slot(legacy->inputs, seat, log->end[seat]));
        }
    }
    return RTK_OK;
}

static rtk_status take_level(rtk_host *host, const inheritance *legacy) {
    if (legacy->level->count == 0) {
        return RTK_OK;
    }
    shared_blob level = {0};
    rtk_status status = rtk_gather_level_geometry(
        legacy->level, legacy->level_geometry, &host->def.game, &level.geometry, &host->allocator);
    if (status == RTK_OK && !rtk_blob_append(&level.bytes, &host->allocator, legacy->level->items,
                                             legacy->level->count)) {
        status = RTK_NO_MEMORY;
    }
    return rtk_host_send_level(host, status, level);
}

/* Members */

static rtk_status await_member(rtk_host *host, const inheritance *legacy,
                               const member_record *member) {
    peer *client =
        rtk_roster_connect(&host->roster, &host->def.transport, 0, false, legacy->now_us);
    if (client == NULL) {
        return RTK_NO_MEMORY;
    }
    client->stage = PEER_MEMBER;
    client->id = member->peer;
    client->seats = member->seats;
    client->seal = member->seal;
    client->inherited = true;
    client->reported = *member;
    client->progress.ready = member->ready;
    for (uint32_t i = 0; i < legacy->successor_count; i++) {
        if (legacy->successors[i].peer == member->peer) {
            client->candidacy.contact = legacy->successors[i].contact;
            client->candidacy.endorsed = true;
        }
    }
    return RTK_OK;
}

/* The players on the old host's machine are lost with it. */
static rtk_status take_member(rtk_host *host, const inheritance *legacy,
                              const estate_entry *entry) {
    const member_record *member = &entry->member;
    if ((member->seats & ~all_seats(host->seats.inputs.seats)) != 0) {
        return RTK_PROTOCOL_VIOLATION;
    }
    rtk_seats_occupy(&host->seats, member->seats, member->peer, &member->seal);
    if (member->standing == MEMBER_REMOTE) {
        return await_member(host, legacy, member);
    }
    rtk_seats_vacate(&host->seats, member->seats,
                     member->standing == MEMBER_LOST ? entry->heard_us + member->hold_us
                                                     : legacy->now_us + host->def.seat_hold_us);
    return RTK_OK;
}

static rtk_status take_members(rtk_host *host, const inheritance *legacy) {
    const estate *members = legacy->members;
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; i < members->entries.count && status == RTK_OK; i++) {
        status = take_member(host, legacy, &members->entries.items[i]);
    }
    host->roster.last_id = members->last_peer + UNHEARD_PEERS;
    if (legacy->former_host != NULL) {
        rtk_rivals_add(&host->rivals, &host->def.transport, FORMER_HOST, legacy->former_host);
        rtk_rivals_note_loss(&host->rivals, FORMER_HOST, legacy->now_us);
    }
    return status;
}

static void take_progress(rtk_host *host, const inheritance *legacy) {
    host_progress *match = &host->progress;
    match->frame = legacy->point.frame;
    match->clock = legacy->clock;
    match->settling_us = SETTLING_US;
    if (match->frame > host->def.first_frame) {
        match->phase = RTK_PHASE_PLAYING;
        match->starters = rtk_checkpoint_seats(legacy->checkpoint) & host->seats.taken;
    } else if (legacy->started) {
        match->phase = RTK_PHASE_COUNTDOWN;
        match->starters = rtk_roster_ready_seats(&host->roster);
    }
    rtk_seats_start(&host->seats, match->starters);
    host->def.last_frame = legacy->last_frame != NO_FRAME ? legacy->last_frame : 0;
    if (legacy->last_frame <= match->frame) {
        rtk_host_end(host);
    }
}

rtk_status rtk_host_inherit(const inheritance *legacy, rtk_host **host) {
    rtk_host *heir = NULL;
    rtk_status status = rtk_host_create(&legacy->def, &heir);
    if (status != RTK_OK) {
        return status;
    }
    take_update_time(&heir->time, legacy->now_us);
    heir->history = legacy->history;
    heir->order.edition = (legacy->history.current >> PEER_BITS << PEER_BITS) + 1;
    status = rtk_take_checkpoint(legacy->checkpoint, legacy->geometry, heir->timeline);
    status = status == RTK_OK ? take_history(heir, legacy) : status;
    status = status == RTK_OK ? take_level(heir, legacy) : status;
    status = status == RTK_OK ? take_members(heir, legacy) : status;
    if (status != RTK_OK) {
        rtk_host_discard(heir);
        return status;
    }
    take_progress(heir, legacy);
    *host = heir;
    return RTK_OK;
}

void rtk_host_adopt(rtk_host *host, rtk_connection connection, const comeback *back) {
    peer *caller = rtk_roster_connect(&host->roster, &host->def.transport, connection, false,
                                      host->time.now_us);
    if (caller != NULL && back->peer != 0) {
        caller->back = *back;
        rtk_host_take_back(host, caller);
    }
}
