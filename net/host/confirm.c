/* The host's clock, and the confirming of each frame: its inputs become final, and it is run. */
#include "net/client/client.h"
#include "net/host/host.h"
#include "rollback/borrow.h"

/* How far the clock may get ahead of a frame that is waiting for an input, and how far ahead of the
 * clock a frame that has them all may be confirmed. In frames, at BASE_HZ. */
enum {
    MAX_WAIT = 8,
    MAX_EARLY = 32
};

static bool can_confirm(const rtk_host *host) {
    ticks early = ticks_from_frame(host->progress.frame) - host->progress.clock;
    if (rtk_seats_missing(&host->seats, host->progress.frame) != 0) {
        return early <= 0 && host->def.policy == RTK_POLICY_DEADLINE &&
               host->progress.settling_us == 0;
    }
    return early <= (host->seats.playing != 0 ? ticks_at(host->hz, MAX_EARLY) : 0);
}

static rtk_status feed_inputs(rtk_host *host) {
    const input_log *inputs = &host->seats.inputs;
    uint64_t frame = host->progress.frame;
    rtk_status status = RTK_OK;
    for (uint32_t seat = 0; seat < inputs->seats && status == RTK_OK; seat++) {
        status = feed_slot(host->timeline, inputs, &host->def.game, frame, seat,
                           log_slot(inputs, seat, frame));
    }
    return status;
}

static void count_inputs(const roster *all, rtk_seats played, rtk_seats late) {
    peer *client = NULL;
    for (uint32_t at = 0; next_member(all, &at, &client);) {
        client->stats.inputs += count_seats(client->seats & played);
        client->stats.late_inputs += count_seats(client->seats & late);
    }
}

void rtk_host_take_hash(rtk_host *host) {
    rtk_checked_frame checked = {.frame = host->progress.frame};
    if (rtk_timeline_hash(host->timeline, checked.frame, &checked.hash) == RTK_OK) {
        host->progress.checked = checked;
    }
}

/* A player on this machine has usually predicted the next frames, and been right about most
 * islands. Null unless its state at the host's frame is the host's. */
static rtk_timeline *find_lender(const rtk_host *host) {
    const rtk_client *player = host->loopback.ties.lender;
    return player != NULL && client_stands_at(player, host_point(host)) ? player->timeline : NULL;
}

/* The host never predicts, so its timeline confirms each frame as it advances. The lender is set
 * to null once it has guessed wrong. */
static rtk_status confirm_frame(rtk_host *host, rtk_timeline **lender) {
    host_progress *match = &host->progress;
    rtk_commands_assign(&host->commands, host->timeline, match->frame, &host->story, &host->roster);
    rtk_seats late = rtk_seats_missing(&host->seats, match->frame);
    rtk_seats_fill(&host->seats, &host->def.game, match->frame);
    rtk_status status = feed_inputs(host);
    if (status == RTK_OK) {
        if (*lender != NULL && !rtk_timeline_borrow_frame(host->timeline, *lender)) {
            *lender = NULL;
        }
        status = rtk_timeline_advance(host->timeline);
    }
    count_inputs(&host->roster, status == RTK_OK ? host->seats.playing : 0, late);
    if (status != RTK_OK) {
        return status;
    }
    match->frame++;
    match->phase = RTK_PHASE_PLAYING;
    if (match->frame % host->def.hash_interval == 0) {
        rtk_host_take_hash(host);
    }
    return RTK_OK;
}

void rtk_host_run_clock(rtk_host *host) {
    const update_time *time = &host->time;
    host->progress.clock += ticks_from_us(time->now_us, host->hz) -
                            ticks_from_us(time->now_us - time->active_us, host->hz);
    host->progress.settling_us -= earlier(host->progress.settling_us, time->active_us);
}

/* Time that the host cannot make up is let go, and the clients slow down with it. */
static void hold_clock(rtk_host *host) {
    host_progress *match = &host->progress;
    ticks slack = host->def.policy == RTK_POLICY_WAIT ? ticks_at(host->hz, MAX_WAIT)
                                                      : host->def.max_steps * TICK;
    ticks limit = ticks_from_frame(match->frame) + slack;
    match->clock = match->clock < limit ? match->clock : limit;
}

static bool is_at_last_frame(const rtk_host *host) {
    return host->def.last_frame != 0 && host->progress.frame == host->def.last_frame;
}

rtk_status rtk_host_confirm_frames(rtk_host *host) {
    if (host->progress.phase == RTK_PHASE_LOBBY) {
        return RTK_OK;
    }
    rtk_status status = RTK_OK;
    rtk_timeline *lender = find_lender(host);
    for (uint32_t steps = 0; steps < host->def.max_steps && status == RTK_OK; steps++) {
        if (host_has_ended(host) || !can_confirm(host)) {
            break;
        }
        status = confirm_frame(host, &lender);
        if (is_at_last_frame(host)) {
            rtk_host_end(host);
        }
    }
    if (!host_has_ended(host) && host->progress.settling_us == 0) {
        hold_clock(host);
    }
    return status;
}
