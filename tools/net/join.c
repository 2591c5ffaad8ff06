/* retick join */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <retick/baked.h>
#include <retick/migration.h>
#include <retick/snapshot.h>

#include "tools/cli/clock.h"
#include "tools/commands.h"
#include "tools/net/host_log.h"
#include "tools/net/socket.h"
#include "tools/net/ticket_file.h"

enum {
    PATH_CAPACITY = 4096,
    LINGER_US = 2000000, /* at the end, for the host to hear the last hash and hang up */
};

typedef struct join_options {
    stage_options stage;
    socket_options socket;
    const char *name;
    const char *level;
    const char *record;
    const char *desync;
    uint64_t delay;
    bool spectate;
    bool no_stand_by;
} join_options;

typedef struct traffic {
    uint64_t at_us;
    rtk_net_stats stats;
    uint64_t wire_up, wire_down;
} traffic;

typedef struct joiner {
    const join_options *chosen;
    FILE *log;
    stage stage;
    net_socket socket;
    rtk_client *client;
    ticket_file saved;
    char *refusal; /* the host's own words */
    cli_recording recording;
    traffic first, last;          /* while playing */
    uint64_t started_us, join_us; /* when it began to dial, and how long it took to be ready */
    rtk_webrtc_path path;         /* to the host, as last known; all zero over UDP */
    bool reconnecting;
    rtk_status room;
} joiner;

static int write_state(const char *prefix, const char *whose, const void *data, size_t size) {
    char path[PATH_CAPACITY];
    snprintf(path, sizeof path, "%s.%s", prefix, whose);
    return cli_write_file(path, (file_bytes){(void *)data, size});
}

/* A file that cannot be written is reported, and the match goes on. */
static void write_desync(const joiner *self) {
    rtk_desync desync;
    if (self->chosen->desync != NULL && rtk_client_get_desync(self->client, &desync) == RTK_OK) {
        (void)write_state(self->chosen->desync, "own", desync.own, desync.own_size);
        (void)write_state(self->chosen->desync, "host", desync.host, desync.host_size);
    }
}

static int start_recording(joiner *self) {
    rtk_recorder_def def = rtk_recorder_defaults();
    def.path = self->chosen->record;
    if (rtk_client_get_info(self->client).mode == RTK_MODE_STATE) {
        return cli_fail("in state mode only the host can record");
    }
    return cli_start_recording(rtk_client_timeline(self->client), &def, &self->recording);
}

static void take_seat(joiner *self) {
    rtk_ticket ticket = rtk_client_get_info(self->client).ticket;
    ticket_file_store(&self->saved, &ticket);
    fprintf(self->log, "seat %d\n", (int)rtk_client_seat(self->client, 0));
}

static int become_ready(joiner *self, uint64_t frame) {
    fprintf(self->log, "frame %" PRIu64 ": ready\n", frame);
    if (self->join_us != 0) {
        return CARRY_ON;
    }
    self->join_us = clock_ns() / 1000 - self->started_us;
    return self->chosen->record != NULL ? start_recording(self) : CARRY_ON;
}

static void log_return(const joiner *self, uint64_t frame) {
    rtk_seat seat = rtk_client_seat(self->client, 0);
    fprintf(self->log, "frame %" PRIu64 ": reconnected", frame);
    if (seat != RTK_NO_SEAT) {
        fprintf(self->log, " to seat %d", (int)seat);
    }
    fputc('\n', self->log);
}

static void log_new_host(const joiner *self, const rtk_net_event *event) {
    if (event->local) {
        fprintf(self->log, "frame %" PRIu64 ": this machine is the host now\n", event->frame);
        socket_print_new_way_in(&self->socket, self->log);
    } else {
        fprintf(self->log, "frame %" PRIu64 ": client %" PRIu32 " is the host now\n", event->frame,
                event->peer);
    }
}

/* A path may start out relayed, and become direct a moment later. */
static void watch_connection(joiner *self, const rtk_client_info *info) {
    rtk_webrtc_path path;
    if (find_path(&self->socket.bare, info->connection, &path) &&
        (path.connection != self->path.connection || path.relayed != self->path.relayed ||
         path.ipv6 != self->path.ipv6)) {
        self->path = path;
        fprintf(self->log, "the path is %s, over IPv%d\n", path_name(&path), path.ipv6 ? 6 : 4);
    }
    if (info->reconnecting && !self->reconnecting) {
        fprintf(self->log, "out of touch with the host\n");
    }
    self->reconnecting = info->reconnecting;
}

static int take_events(joiner *self) {
    int status = CARRY_ON;
    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(self->client, &count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t frame = events[i].frame;
        if (events[i].kind == RTK_NET_ADMITTED && events[i].seats != 0) {
            take_seat(self);
        } else if (events[i].kind == RTK_NET_CLOSED && events[i].size > 0) {
            self->refusal = net_event_text(&events[i]);
        } else if (events[i].kind == RTK_NET_READY) {
            status = become_ready(self, frame);
        } else if (events[i].kind == RTK_NET_RECONNECTED) {
            log_return(self, frame);
        } else if (events[i].kind == RTK_NET_HOST_CHANGED) {
            log_new_host(self, &events[i]);
        } else if (events[i].kind == RTK_NET_DESYNC) {
            fprintf(self->log, "frame %" PRIu64 ": out of sync\n", frame);
        } else if (events[i].kind == RTK_NET_REPAIRED) {
            fprintf(self->log, "frame %" PRIu64 ": in sync again\n", frame);
            write_desync(self);
        }
    }
    return status;
}

static void note_traffic(joiner *self, uint64_t now_us) {
    self->last = (traffic){.at_us = now_us, .stats = rtk_client_get_stats(self->client)};
    socket_traffic(&self->socket, &self->last.wire_up, &self->last.wire_down);
    if (self->first.at_us == 0) {
        self->first = self->last;
    }
}

/* A client that has taken over stays until all the others have reached the last frame. */
static bool is_needed_as_host(const joiner *self) {
    const rtk_host *host = rtk_client_host(self->client);
    return host != NULL && rtk_host_get_info(host).phase < RTK_PHASE_ENDED;
}

static void log_hosting(joiner *self) {
    const rtk_host *host = rtk_client_host(self->client);
    if (host != NULL) {
        log_host_events(self->log, host);
        log_room(self->log, &self->socket, &self->room);
    }
}

static int play(joiner *self) {
    int status = CARRY_ON;
    uint64_t quit_us = UINT64_MAX;
    while (status == CARRY_ON && !socket_interrupted()) {
        uint64_t now_us = socket_wait(&self->socket);
        status = cli_check(rtk_client_update(self->client, now_us), "the match broke off");
        status = status == CARRY_ON ? take_events(self) : status;
        (void)cli_check_recording(&self->recording); /* the match goes on without it */
        rtk_client_info info = rtk_client_get_info(self->client);
        watch_connection(self, &info);
        log_hosting(self);
        fflush(self->log);
        if (info.phase == RTK_PHASE_PLAYING && info.role != RTK_ROLE_HOST) {
            note_traffic(self, now_us);
        } else if (info.phase == RTK_PHASE_ENDED && quit_us == UINT64_MAX &&
                   !is_needed_as_host(self)) {
            quit_us = info.role == RTK_ROLE_HOST ? now_us : now_us + LINGER_US;
        }
        if ((!info.connected && info.phase >= RTK_PHASE_ENDED) || now_us > quit_us) {
            break;
        }
    }
    return status;
}

static int print_result(const joiner *self, bool json) {
    const traffic *first = &self->first;
    const traffic *last = &self->last;
    rtk_net_stats stats = rtk_client_get_stats(self->client);
    outcome result = {0};
    outcome wire = {0};
    outcome_add_hash(&result, rtk_client_timeline(self->client));
    outcome_add_counts(&result, &stats);
    outcome_add_traffic(&result, last->stats.sent_bytes - first->stats.sent_bytes,
                        last->stats.received_bytes - first->stats.received_bytes,
                        last->at_us - first->at_us);
    outcome_add_traffic(&wire, last->wire_up - first->wire_up, last->wire_down - first->wire_down,
                        last->at_us - first->at_us);
    report out = {.json = json};
    outcome_report(&result, &out);
    report_real(&out, "wire_up_bytes_per_s", wire.up_rate, 0);
    report_real(&out, "wire_down_bytes_per_s", wire.down_rate, 0);
    report_real(&out, "join_ms", (double)self->join_us / 1000, 0);
    if (self->path.connection != 0) {
        report_text(&out, "path", path_name(&self->path));
    } else {
        report_none(&out, "path");
    }
    report_whole(&out, "reconnections", stats.reconnections);
    report_whole(&out, "migrations", stats.migrations);
    report_real(&out, "migration_pause_ms", (double)stats.migration_pause_us / 1000, 0);
    return report_finish(&out, result.desyncs > 0 ? EXIT_DIVERGED : EXIT_FINE);
}

static const rtk_baked *find_in_level(rtk_content_name name, void *user) {
    const stage *level = user;
    const rtk_baked *baked = rtk_world_find_baked(level->game.world, name);
    rtk_baked_retain(baked);
    return baked;
}

/* Dials and plays, until the match ends or the client is closed. */
static int attend(joiner *self) {
    const join_options *chosen = self->chosen;
    self->started_us = clock_ns() / 1000;
    int status = socket_dial(&chosen->socket, &self->socket);
    if (status == CARRY_ON) {
        rtk_client_def def = net_client_def(&self->stage, chosen->delay);
        def.players = chosen->spectate ? 0 : 1;
        def.transport = self->socket.transport;
        def.find_baked = chosen->level != NULL ? find_in_level : NULL;
        def.ticket = self->saved.ticket;
        if (is_link(chosen->socket.address)) {
            allow_for_calls(&def);
        }
        status = cli_check(rtk_client_create(&def, &self->client), "cannot join");
    }
    if (status == CARRY_ON && !chosen->no_stand_by) {
        status = cli_check(rtk_client_stand_by(self->client), "cannot stand by");
    }
    if (status == CARRY_ON && chosen->name != NULL) {
        status =
            cli_check(rtk_client_set_join_payload(self->client, chosen->name, strlen(chosen->name)),
                      "--name");
    }
    return status == CARRY_ON ? play(self) : status;
}

static void hang_up(joiner *self) {
    rtk_client_destroy(self->client);
    socket_close(&self->socket);
    self->client = NULL;
    self->socket = (net_socket){0};
}

static rtk_status reason_of(const joiner *self) {
    return self->client != NULL ? rtk_client_get_info(self->client).reason : RTK_OK;
}

/* Whether the host may still be holding the seat. */
static bool may_come_back(rtk_status reason) {
    return reason == RTK_HOST_LOST || reason == RTK_UNREACHABLE || reason == RTK_FELL_BEHIND ||
           reason == RTK_RENDEZVOUS_UNREACHABLE || reason == RTK_RENDEZVOUS_BUSY ||
           reason == RTK_NO_PATH || reason == RTK_ROOM_FULL || reason == RTK_INVITATION_EXPIRED;
}

/* With the ticket of an earlier run if there is one, and as a newcomer if that is out of date. */
static int attend_with_ticket(joiner *self) {
    const join_options *chosen = self->chosen;
    if (!chosen->spectate) {
        ticket_file_open(&(ticket_owner){chosen->socket.address, chosen->socket.key, chosen->name,
                                         (uint32_t)chosen->stage.seed},
                         &self->saved);
    }
    int status = attend(self);
    if (status == CARRY_ON && reason_of(self) == RTK_NOT_YOUR_SEAT && self->saved.has_ticket) {
        ticket_file_store(&self->saved, NULL);
        hang_up(self);
        status = attend(self);
    }
    if (self->client != NULL && !may_come_back(reason_of(self))) {
        ticket_file_store(&self->saved, NULL);
    }
    ticket_file_close(&self->saved);
    return status;
}

/* An invitation is a secret, which is kept out of logs. */
static int check_reason(const joiner *self) {
    const char *address = self->chosen->socket.address;
    if (is_link(address)) {
        address = self->join_us != 0 ? "the match broke off" : "cannot join";
    }
    if (self->refusal != NULL) {
        return cli_fail("%s: %s: %s", address, rtk_status_message(RTK_REFUSED), self->refusal);
    }
    return cli_check(reason_of(self), address);
}

static int join(const join_options *chosen, bool json) {
    joiner self = {.chosen = chosen, .log = json ? stderr : stdout};
    int status = stage_open(chosen->level, &chosen->stage, &self.stage);
    status = status == CARRY_ON ? attend_with_ticket(&self) : status;
    status = status == CARRY_ON ? check_reason(&self) : status;
    if (cli_finish_recording(&self.recording) != CARRY_ON) {
        status = EXIT_BAD_INPUT;
    }
    status = status == CARRY_ON ? print_result(&self, json) : status;
    rtk_recorder_destroy(self.recording.recorder);
    hang_up(&self);
    free(self.refusal);
    stage_close(&self.stage);
    return status;
}

static int check_network(const invocation *call) {
    return is_link(call->words[0])
               ? cli_refuse_any(call, (const char *[]){"key", "open", NULL},
                                "does not go with an invitation")
               : cli_refuse_any(call, (const char *[]){"bind", "relay-only", "authorities", NULL},
                                "needs an invitation, and that is not one");
}

static int run(invocation *call) {
    join_options chosen = {.stage = STAGE_DEFAULTS,
                           .socket = {.port = DEFAULT_PORT, .webrtc = rtk_webrtc_defaults()}};
    const cli_option options[] = {
        TEXT_OPTION("key", "KEY", &chosen.socket.key, "the join key that the host printed"),
        FLAG_OPTION("open", &chosen.socket.open, "join a host that has no key"),
        TEXT_OPTION("bind", "ADDRESS", &chosen.socket.webrtc.address,
                    "with an invitation: the one local address to use"),
        WEBRTC_OPTIONS(&chosen.socket.webrtc),
        FLAG_OPTION("no-stand-by", &chosen.no_stand_by, "never take over from a host that goes"),
        TEXT_OPTION("name", "NAME", &chosen.name, "by which the host knows this player"),
        FLAG_OPTION("spectate", &chosen.spectate, "take no seat"),
        TEXT_OPTION("level", "SCENE", &chosen.level,
                    "a scene whose geometry need not be downloaded"),
        TEXT_OPTION("record", "FILE", &chosen.record, "write a replay"),
        TEXT_OPTION("desync", "NAME", &chosen.desync,
                    "after a desync, write NAME.own and NAME.host for 'diff'"),
        WHOLE_OPTION("seed", "S", &chosen.stage.seed, 0, UINT32_MAX, "seed of the scripted input"),
        DELAY_OPTION(&chosen.delay),
        LINK_OPTIONS(&chosen.socket.link),
        MACHINE_OPTIONS(&chosen.stage),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    status = status == CARRY_ON ? check_network(call) : status;
    status = status == CARRY_ON ? cli_check_output(chosen.record, chosen.level) : status;
    status = status == CARRY_ON ? cli_check_output(chosen.record, chosen.socket.webrtc.authorities)
                                : status;
    if (status != CARRY_ON) {
        return status;
    }
    chosen.socket.address = call->words[0];
    return join(&chosen, call->json);
}

const command join_command = {"retick join",
                              "HOST",
                              "Joins by an invitation or an address, and plays the script.",
                              1,
                              1,
                              run};
