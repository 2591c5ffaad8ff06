/* A client's inputs: its own on their way to the host, and everyone's on their way back. */
#include "net/checks.h"
#include "net/client/client.h"
#include "net/session/slots.h"
#include "net/wire/tick_packet.h"

enum {
    CAUGHT_UP_FRAMES = 8,    /* how close a joiner must be to the present before it takes part */
    STRETCH_HEADER_SIZE = 8, /* bytes, at most */
};

/* From the host */

static uint64_t oldest_needed(const rtk_client *client) {
    return client->download.purpose == TRANSFER_JOIN ? client->download.frame
                                                     : client_frames(client).confirmed;
}

static void read_stretch(rtk_client *client, bit_reader *reader, uint32_t seat, uint64_t from,
                         uint32_t count, bool from_absence) {
    input_log *log = &client->relayed;
    /* Without the frame before it a stretch means nothing, but it will come again. */
    bool usable = from <= log->end[seat] &&
                  (from_absence || (from > client->origin && log->end[seat] - from < LOG_FRAMES));
    uint64_t limit = oldest_needed(client) + LOG_FRAMES - 1;
    stretch_reader stretch;
    rtk_stretch_begin(&stretch, reader, log->slot_size, count,
                      usable && !from_absence ? log_slot(log, seat, from - 1) : NULL);
    for (uint64_t frame = from; rtk_stretch_next(&stretch); frame++) {
        if (usable && frame == log->end[seat] && frame < limit) {
            rtk_log_append(log, seat, stretch.slot);
        }
    }
}

bool rtk_inputs_read_window(rtk_client *client, bit_reader *reader, uint64_t confirmed) {
    uint64_t from = rtk_get_frame_offset(reader, confirmed);
    bool from_absence = get_flag(reader);
    uint32_t seat = get_count(reader, 0, RTK_MAX_SEATS);
    for (int64_t count = 0; get_flag(reader); seat++) {
        count += get_signed(reader, 0, WINDOW_FRAMES);
        if (seat >= client->relayed.seats || count < 0 || count > WINDOW_FRAMES) {
            return false;
        }
        read_stretch(client, reader, seat, from, (uint32_t)count, from_absence);
    }
    return read_exactly(reader);
}

void rtk_inputs_restart(rtk_client *client, uint64_t frame) {
    for (uint32_t seat = 0; seat < client->relayed.seats; seat++) {
        client->relayed.end[seat] = later(client->relayed.end[seat], frame);
    }
    client->origin = frame;
    client->has_origin = true;
}

/* Sampling */

static void sample_frame(rtk_client *client, uint32_t index) {
    local_player *player = &client->players[index];
    const rtk_game *game = &client->def.game;
    if (client->def.read_input != NULL) {
        input_struct input;
        memset(&input, 0, struct_size(game->input));
        client->def.read_input(&input, client->own.end[index], player->seat, client->def.user);
        slot_from_input(game, &input, player->next);
    }
    rtk_log_append(&client->own, index, player->next);
    predict_slot(&client->own, game, (uint32_t)player->seat, player->next);
    client->stats.inputs++;
    client->sampled = true;
}

void rtk_inputs_sample(rtk_client *client) {
    client->sampled = false;
    if (!client->pace.running) {
        return;
    }
    bool awaited = (client->starters & client->info.seats) != 0;
    client->sampling |=
        client->loaded &&
        (awaited || client_frames(client).present + CAUGHT_UP_FRAMES >= client->due ||
         client_frames(client).confirmed >= client->horizon);
    uint64_t reach =
        rtk_log_complete(&client->relayed) + client->def.max_prediction + RTK_MAX_INPUT_DELAY;
    uint64_t due = earlier(earlier(frames_due(client->pace.position), reach), client->last_frame);
    for (uint32_t i = 0; i < client->def.players && client->sampling; i++) {
        /* Frames that the host has filled in are past helping. */
        client->own.end[i] =
            later(client->own.end[i], client->relayed.end[client->players[i].seat]);
        while (client->own.end[i] < due) {
            sample_frame(client, i);
        }
    }
}

/* Into the timeline */

static rtk_status feed_stream(rtk_client *client, const input_log *log, uint32_t stream,
                              uint32_t seat, uint64_t *fed) {
    uint64_t confirmed = client_frames(client).confirmed;
    uint64_t end =
        earlier(log->end[stream], confirmed + client->def.max_prediction + RTK_MAX_INPUT_DELAY);
    for (*fed = later(*fed, confirmed); *fed < end; ++*fed) {
        rtk_status status = feed_slot(client->timeline, log, &client->def.game, *fed, seat,
                                      log_slot(log, stream, *fed));
        if (status != RTK_OK) {
            return status;
        }
    }
    return RTK_OK;
}

/* Until their inputs come, the players of the lobby are better guessed idle than absent. */
static rtk_status expect_starters(rtk_client *client) {
    static const uint8_t idle[SLOT_CAPACITY] = {1};
    rtk_status status = RTK_OK;
    uint64_t frame = client->first_frame;
    for (uint32_t seat = 0; seat < client->relayed.seats && status == RTK_OK; seat++) {
        if (has_seat(client->starters & ~client->info.seats, seat) &&
            client->relayed.end[seat] == frame) {
            status =
                feed_slot(client->timeline, &client->relayed, &client->def.game, frame, seat, idle);
        }
    }
    return status;
}

rtk_status rtk_inputs_feed(rtk_client *client) {
    bool at_start = client->first_frame == client_frames(client).present;
    rtk_status status = at_start ? expect_starters(client) : RTK_OK;
    for (uint32_t seat = 0; seat < client->relayed.seats && status == RTK_OK; seat++) {
        status = feed_stream(client, &client->relayed, seat, seat, &client->fed[seat]);
    }
    for (uint32_t i = 0; i < client->def.players && status == RTK_OK; i++) {
        local_player *player = &client->players[i];
        player->fed = later(player->fed, client->relayed.end[player->seat]);
        status = feed_stream(client, &client->own, i, (uint32_t)player->seat, &player->fed);
    }
    return status;
}

/* To the host */

static client_pulse pulse_of(const rtk_client *client) {
    rtk_timeline_stats stats = rtk_timeline_get_stats(client->timeline);
    return (client_pulse){.complete = rtk_log_complete(&client->relayed),
                          .has_orders = client->owes_orders,
                          .orders = client->orders_received,
                          .has_report = client->link.next_sequence % REPORT_INTERVAL == 0,
                          .rollback = stats.last_rollback,
                          .max_rollback = stats.max_rollback};
}

/* Sends up to `span` frames of each player, from `skip` after the first that the host may lack.
 * Returns whether there are more. */
static bool send_packet(rtk_client *client, uint32_t skip, uint32_t span) {
    packet out;
    client_pulse pulse = pulse_of(client);
    rtk_link_begin_packet(&client->link, PACKET_INPUTS, client->now_us, &out);
    rtk_put_client_pulse(&out.bits, &pulse);
    if (client->receiver != NULL) {
        rtk_receiver_put_receipt(client->receiver, &out.bits);
    }
    bool more = false;
    for (uint32_t i = 0; i < client->def.players; i++) {
        uint32_t seat = (uint32_t)client->players[i].seat;
        uint64_t from = client->relayed.end[seat] + skip;
        if (from < client->own.end[i]) {
            uint32_t count = (uint32_t)earlier(client->own.end[i] - from, span);
            put_flag(&out.bits, true);
            rtk_put_number(&out.bits, seat, OFFSET_ORDER);
            rtk_put_frame_offset(&out.bits, from, pulse.complete);
            rtk_put_number(&out.bits, count, OFFSET_ORDER);
            rtk_log_write(&client->own, i, from, count, NULL, &out.bits);
            more |= from + count < client->own.end[i];
        }
    }
    put_flag(&out.bits, false);
    rtk_link_send_packet(&client->link, &out, client->now_us);
    return more;
}

uint32_t rtk_inputs_per_packet(const input_log *own) {
    size_t room = STRETCH_ROOM / later(own->seats, 1) - STRETCH_HEADER_SIZE;
    return (uint32_t)earlier(rtk_log_frames_in(own, room), WINDOW_FRAMES);
}

static void send_backlog(rtk_client *client) {
    uint32_t span = rtk_inputs_per_packet(&client->own);
    bool more = true;
    for (uint32_t i = 0; i < MAX_PACKETS_PER_TICK && more; i++) {
        more = send_packet(client, i * span, span);
    }
}

void rtk_inputs_send(rtk_client *client) {
    /* A player sends with each new input; otherwise the pulse keeps its own time. */
    ticks now = client_ticks(client, client->now_us);
    ticks interval = client->sampling ? TICK + TICK / 2 : TICK - TICK / 8;
    if (!client->has_origin || (!client->sampled && now - client->sent_at < interval)) {
        return;
    }
    client->sent_at = now;
    uint32_t copies = rtk_copies_to_send(&client->watch, client->own.changes, client->loss_to_host);
    for (uint32_t i = 0; i < copies; i++) {
        send_backlog(client);
    }
}
