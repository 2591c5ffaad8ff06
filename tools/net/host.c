/* retick host */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/commands.h"
#include "tools/net/allow_list.h"
#include "tools/net/socket.h"

enum {
    STATUS_INTERVAL_US = 5000000,
    SHUTDOWN_US = 3000000, /* for the clients to reach the last frame, after a signal */
};

typedef struct host_options {
    stage_options stage;
    rule_options rules;
    socket_options socket;
    const char *record;
    const char *allow;
    bool play;
} host_options;

/* What is last known of a client, which outlasts its connection. */
typedef struct peer_account {
    rtk_peer_info info;
    rtk_net_stats before; /* when it began to play */
    uint64_t since_us, until_us;
} peer_account;

typedef struct server {
    FILE *log;
    stage stage;
    udp_socket socket;
    rtk_host *host;
    rtk_client *player;
    allow_list allowed;
    cli_recording recording;
    peer_account accounts[MAX_REPORTED_PEERS];
    uint32_t account_count;
    outcome result;
} server;

static void log_detail(const server *self, const rtk_net_event *event) {
    if (event->kind == RTK_NET_ADMITTED && event->size > 0) {
        char *name = net_event_text(event);
        fprintf(self->log, " as %s", name);
        free(name);
    } else if (event->reason == RTK_NOT_CONNECTED) {
        fprintf(self->log, " (connection lost)");
    } else if (event->reason != RTK_OK) {
        fprintf(self->log, " (%s)", rtk_status_message(event->reason));
    }
}

static void log_event(const server *self, const rtk_net_event *event) {
    static const char *const verbs[] = {
        [RTK_NET_ADMITTED] = "joined",
        [RTK_NET_READY] = "is ready",
        [RTK_NET_LEFT] = "left",
        [RTK_NET_DESYNC] = "is out of sync",
        [RTK_NET_REPAIRED] = "is in sync again",
    };
    uint64_t frame = event->frame != 0 ? event->frame : rtk_host_get_info(self->host).frame;
    if (event->kind == RTK_NET_REFUSED) {
        fprintf(self->log, "refused a client: %s\n", rtk_status_message(event->reason));
    } else if (event->kind == RTK_NET_STARTED) {
        fprintf(self->log, "starting\n");
    } else if (event->kind < sizeof verbs / sizeof verbs[0] && verbs[event->kind] != NULL) {
        fprintf(self->log, "frame %" PRIu64 ": %s %" PRIu32 " %s", frame,
                event->seats != 0 ? "player" : "client", event->peer, verbs[event->kind]);
        log_detail(self, event);
        fputc('\n', self->log);
    }
}

static void log_status(const server *self) {
    rtk_host_info info = rtk_host_get_info(self->host);
    fprintf(self->log, "frame %" PRIu64 ": %" PRIu32 " connected, %" PRIu64 " packets dropped\n",
            info.frame, self->account_count, info.dropped_packets);
    for (uint32_t i = 0; i < self->account_count; i++) {
        const rtk_peer_info *peer = &self->accounts[i].info;
        fprintf(self->log, "  %" PRIu32 ": %.0f ms, %.1f%% loss, %" PRIu64 " late inputs\n",
                peer->peer, peer->stats.round_trip_us / 1000.0,
                (double)peer->stats.loss / RTK_PERCENT, peer->stats.late_inputs);
    }
}

static void close_account(server *self, const peer_account *account) {
    outcome *result = &self->result;
    const rtk_peer_info *info = &account->info;
    outcome_add_counts(result, &info->stats);
    if (!info->local) {
        outcome_add_traffic(result, info->stats.received_bytes - account->before.received_bytes,
                            info->stats.sent_bytes - account->before.sent_bytes,
                            account->until_us - account->since_us);
    }
    if (info->checked.hash != 0 && result->hash_count + 1 < MAX_REPORTED_PEERS) {
        result->hashes[result->hash_count++] = info->checked.hash;
    }
}

static peer_account *find_account(server *self, rtk_peer peer) {
    for (uint32_t i = 0; i < self->account_count; i++) {
        if (self->accounts[i].info.peer == peer) {
            return &self->accounts[i];
        }
    }
    return NULL;
}

static void note_accounts(server *self, uint64_t now_us) {
    rtk_peer_info peers[MAX_REPORTED_PEERS];
    uint32_t count = rtk_host_peers(self->host, peers, MAX_REPORTED_PEERS);
    bool playing = rtk_host_get_info(self->host).phase >= RTK_PHASE_PLAYING;
    for (uint32_t i = 0; i < count; i++) {
        peer_account *account = find_account(self, peers[i].peer);
        if (account == NULL || !playing || !peers[i].ready) {
            account = account != NULL ? account : &self->accounts[self->account_count++];
            *account = (peer_account){.before = peers[i].stats, .since_us = now_us};
        }
        account->info = peers[i];
        account->until_us = now_us;
    }
}

static void take_events(server *self) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_host_events(self->host, &count);
    for (uint32_t i = 0; i < count; i++) {
        log_event(self, &events[i]);
        if (events[i].kind == RTK_NET_JOIN_REQUESTED) {
            allow_list_answer(&self->allowed, self->host, &events[i]);
        }
        peer_account *account =
            events[i].kind == RTK_NET_LEFT ? find_account(self, events[i].peer) : NULL;
        if (account != NULL) {
            close_account(self, account);
            *account = self->accounts[--self->account_count];
        }
    }
}

static rtk_status serve(server *self) {
    rtk_status status = RTK_OK;
    uint64_t now_us = socket_wait(&self->socket);
    uint64_t status_us = now_us + STATUS_INTERVAL_US;
    uint64_t quit_us = UINT64_MAX;
    while (status == RTK_OK && now_us < quit_us &&
           rtk_host_get_info(self->host).phase != RTK_PHASE_ENDED) {
        now_us = socket_wait(&self->socket);
        if (socket_interrupted() && quit_us == UINT64_MAX) {
            quit_us = now_us + SHUTDOWN_US;
            rtk_host_end(self->host);
        }
        status = rtk_host_update(self->host, now_us);
        if (status == RTK_OK && self->player != NULL) {
            status = rtk_client_update(self->player, now_us);
        }
        (void)cli_check_recording(&self->recording); /* the match goes on without it */
        take_events(self);
        note_accounts(self, now_us);
        if (now_us >= status_us) {
            status_us = now_us + STATUS_INTERVAL_US;
            log_status(self);
        }
        fflush(self->log);
    }
    return status;
}

static int open_server(const char *scene, const host_options *chosen, server *self) {
    rtk_host_def def;
    int status = stage_open(scene, &chosen->stage, &self->stage);
    if (status == CARRY_ON) {
        status = net_host_def(&self->stage, &chosen->rules, chosen->stage.frames, &def);
    }
    if (status == CARRY_ON && chosen->allow != NULL) {
        def.approve_joins = true;
        self->allowed = (allow_list){chosen->allow, chosen->play ? 1 : 0};
        status = allow_list_check(&self->allowed, def.open_seats);
    }
    status = status == CARRY_ON ? socket_listen(&chosen->socket, &self->socket) : status;
    def.transport = self->socket.transport;
    status = status == CARRY_ON ? cli_check(rtk_host_create(&def, &self->host), scene) : status;
    if (status == CARRY_ON && chosen->play) {
        rtk_client_def player = net_client_def(&self->stage, 0);
        status = cli_check(rtk_host_join(self->host, &player, &self->player), "--play");
    }
    if (status == CARRY_ON && chosen->record != NULL) {
        rtk_recorder_def recorder = rtk_recorder_defaults();
        recorder.path = chosen->record;
        status = cli_start_recording(rtk_host_timeline(self->host), &recorder, &self->recording);
    }
    return status;
}

static int print_result(server *self, bool json) {
    outcome *result = &self->result;
    for (uint32_t i = 0; i < self->account_count; i++) {
        close_account(self, &self->accounts[i]);
    }
    /* The host's own hash goes first. */
    outcome own = {0};
    outcome_add_hash(&own, rtk_host_timeline(self->host));
    memmove(result->hashes + 1, result->hashes, result->hash_count++ * sizeof own.hashes[0]);
    result->hashes[0] = own.hashes[0];
    result->confirmed_frames = own.confirmed_frames;
    report out = {.json = json};
    outcome_report(result, &out);
    return report_finish(&out, result->desyncs > 0 ? EXIT_DIVERGED : EXIT_FINE);
}

static int host_scene(const char *scene, const host_options *chosen, bool json) {
    server self = {.log = json ? stderr : stdout};
    int status = open_server(scene, chosen, &self);
    if (status == CARRY_ON) {
        const char *address = chosen->socket.address;
        fprintf(self.log, "listening on %.*s:%u\n", (int)strcspn(address, ":"), address,
                self.socket.port);
        fprintf(self.log, chosen->socket.open ? "open to anyone%s\n" : "key %s\n",
                self.socket.key.text);
        status = cli_check(serve(&self), "the match broke off");
    }
    status = status == CARRY_ON ? cli_finish_recording(&self.recording) : status;
    status = status == CARRY_ON ? print_result(&self, json) : status;
    rtk_recorder_destroy(self.recording.recorder);
    rtk_client_destroy(self.player);
    rtk_host_destroy(self.host);
    socket_close(&self.socket);
    stage_close(&self.stage);
    return status;
}

static int run(invocation *call) {
    host_options chosen = {.stage = STAGE_DEFAULTS,
                           .rules = net_rule_defaults(),
                           .socket = {.address = "127.0.0.1", .port = DEFAULT_PORT}};
    const cli_option options[] = {
        WHOLE_OPTION("frames", "N", &chosen.stage.frames, 0, UINT32_MAX,
                     "frames to play; 0 goes on until SIGTERM"),
        TEXT_OPTION("bind", "ADDRESS", &chosen.socket.address, "to listen on; 0.0.0.0 for all"),
        WHOLE_OPTION("port", "N", &chosen.socket.port, 0, UINT16_MAX, "0 takes any free one"),
        FLAG_OPTION("open", &chosen.socket.open, "admit anyone, with no key and no encryption"),
        TEXT_OPTION("allow", "NAME,...", &chosen.allow, "admit only these, and seat them in order"),
        TEXT_OPTION("record", "FILE", &chosen.record, "write a replay"),
        FLAG_OPTION("play", &chosen.play, "take a seat, and play the script in it"),
        WHOLE_OPTION("seed", "S", &chosen.stage.seed, 0, UINT32_MAX, "seed of that script"),
        RULE_OPTIONS(&chosen.rules),
        LINK_OPTIONS(&chosen.socket.link),
        MACHINE_OPTIONS(&chosen.stage),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    status = status == CARRY_ON ? cli_check_output(chosen.record, call->words[0]) : status;
    return status == CARRY_ON ? host_scene(call->words[0], &chosen, call->json) : status;
}

const command host_command = {"retick host", "SCENE", "Hosts a scene over UDP.", 1, 1, run};
