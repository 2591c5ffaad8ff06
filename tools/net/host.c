/* retick host */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <retick/migration.h>

#include "tools/commands.h"
#include "tools/net/accounts.h"
#include "tools/net/allow_list.h"
#include "tools/net/host_log.h"
#include "tools/net/socket.h"
#include "tools/net/ticket_file.h"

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
    bool migrate, no_migrate;
} host_options;

typedef struct server {
    FILE *log;
    stage stage;
    net_socket socket;
    rtk_host *host;
    rtk_client *player;
    ticket_file saved; /* the player's, with which `retick join` gets its seat after a crash */
    bool endless;
    rtk_status room;
    rtk_peer successor;
    allow_list allowed;
    cli_recording recording;
    const char *to_record; /* from the player, once that has the world */
    accounts book;
} server;

static void answer_requests(server *self) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_host_events(self->host, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_NET_JOIN_REQUESTED) {
            allow_list_answer(&self->allowed, self->host, &events[i]);
        }
    }
}

static void log_successor(server *self) {
    rtk_peer successor = rtk_host_get_info(self->host).successor;
    if (successor != self->successor && successor != 0) {
        fprintf(self->log, "client %" PRIu32 " is next in line as host\n", successor);
    }
    self->successor = successor;
}

/* A host that was cut off finds that the match has gone on without it. */
static bool is_deposed(const server *self) {
    return rtk_host_get_info(self->host).phase == RTK_PHASE_CLOSED;
}

static int start_recording(server *self, rtk_timeline *timeline) {
    rtk_recorder_def def = rtk_recorder_defaults();
    def.path = self->to_record;
    self->to_record = NULL;
    return def.path != NULL ? cli_start_recording(timeline, &def, &self->recording) : CARRY_ON;
}

/* The player of a deposed host follows the match to its new one, and may take over in its turn. */
static int update_player(server *self, uint64_t now_us) {
    int status = cli_check(rtk_client_update(self->player, now_us), "the match broke off");
    rtk_client_info info = rtk_client_get_info(self->player);
    if (info.seats != 0 && !self->saved.has_ticket) {
        ticket_file_store(&self->saved, &info.ticket);
    }
    if (is_deposed(self)) {
        (void)rtk_client_stand_by(self->player);
    }
    return status == CARRY_ON && info.phase >= RTK_PHASE_LOBBY
               ? start_recording(self, rtk_client_timeline(self->player))
               : status;
}

static bool is_over(const server *self) {
    if (!is_deposed(self) || self->player == NULL) {
        return rtk_host_get_info(self->host).phase >= RTK_PHASE_ENDED;
    }
    const rtk_host *inherited = rtk_client_host(self->player);
    rtk_client_info info = rtk_client_get_info(self->player);
    return inherited != NULL ? rtk_host_get_info(inherited).phase == RTK_PHASE_ENDED
                             : info.phase >= RTK_PHASE_ENDED && !info.connected;
}

/* A signal is how an endless match ends. Any other is left to a successor, if there is one. */
static uint64_t begin_to_quit(const server *self, uint64_t now_us) {
    if (is_deposed(self) || (self->successor != 0 && !self->endless)) {
        fprintf(self->log, "leaving the match to the others\n");
        return now_us;
    }
    rtk_host_end(self->host);
    return now_us + SHUTDOWN_US;
}

static int serve(server *self) {
    int status = CARRY_ON;
    uint64_t now_us = socket_wait(&self->socket);
    uint64_t status_us = now_us + STATUS_INTERVAL_US;
    uint64_t quit_us = UINT64_MAX;
    while (status == CARRY_ON && now_us < quit_us && !is_over(self)) {
        now_us = socket_wait(&self->socket);
        if (socket_interrupted() && quit_us == UINT64_MAX) {
            quit_us = begin_to_quit(self, now_us);
        }
        status = cli_check(rtk_host_update(self->host, now_us), "the match broke off");
        if (status == CARRY_ON && self->player != NULL) {
            status = update_player(self, now_us);
        }
        (void)cli_check_recording(&self->recording); /* the match goes on without it */
        log_host_events(self->log, self->host);
        answer_requests(self);
        accounts_update(&self->book, self->host, now_us);
        log_successor(self);
        log_room(self->log, &self->socket, &self->room);
        if (now_us >= status_us && !is_deposed(self)) {
            status_us = now_us + STATUS_INTERVAL_US;
            accounts_log(&self->book, self->host, self->log);
        }
        fflush(self->log);
    }
    return status;
}

/* A successor would not have the list of --allow. And the players of a dedicated or open UDP server
 * may be strangers, who should not be given each other's addresses unasked. */
static int choose_migration(const host_options *chosen, rtk_host_def *def) {
    if (chosen->migrate && (chosen->no_migrate || chosen->allow != NULL)) {
        return cli_fail("--migrate goes with neither --no-migrate nor --allow");
    }
    bool among_friends =
        chosen->socket.webrtc.rendezvous != NULL || (chosen->play && !chosen->socket.open);
    def->migrate = chosen->migrate || (among_friends && def->mode == RTK_MODE_INPUTS &&
                                       chosen->allow == NULL && !chosen->no_migrate);
    return CARRY_ON;
}

static int seat_player(const host_options *chosen, server *self) {
    rtk_client_def player = net_client_def(&self->stage, 0);
    if (chosen->socket.webrtc.rendezvous != NULL) {
        allow_for_calls(&player);
        ticket_file_open(&(ticket_owner){.address = self->socket.invitation.text,
                                         .seed = (uint32_t)chosen->stage.seed},
                         &self->saved);
    }
    return cli_check(rtk_host_join(self->host, &player, &self->player), "--play");
}

static int open_server(const char *scene, const host_options *chosen, server *self) {
    rtk_host_def def;
    int status = stage_open(scene, &chosen->stage, &self->stage);
    if (status == CARRY_ON) {
        status = net_host_def(&self->stage, &chosen->rules, chosen->stage.frames, &def);
    }
    status = status == CARRY_ON ? choose_migration(chosen, &def) : status;
    if (status == CARRY_ON && chosen->allow != NULL) {
        def.approve_joins = true;
        self->allowed = (allow_list){chosen->allow, chosen->play ? 1 : 0};
        status = allow_list_check(&self->allowed, def.open_seats);
    }
    status = status == CARRY_ON ? socket_listen(&chosen->socket, &self->socket) : status;
    def.transport = self->socket.transport;
    status = status == CARRY_ON ? cli_check(rtk_host_create(&def, &self->host), scene) : status;
    status = status == CARRY_ON && chosen->play ? seat_player(chosen, self) : status;
    /* Only the player's timeline outlasts a change of host. */
    self->to_record = chosen->record;
    return status == CARRY_ON && !(def.migrate && chosen->play)
               ? start_recording(self, rtk_host_timeline(self->host))
               : status;
}

static int print_result(server *self, bool json) {
    outcome result =
        accounts_close(&self->book, is_deposed(self) ? rtk_client_timeline(self->player)
                                                     : rtk_host_timeline(self->host));
    report out = {.json = json};
    outcome_report(&result, &out);
    return report_finish(&out, result.desyncs > 0 ? EXIT_DIVERGED : EXIT_FINE);
}

static void print_way_in(const server *self, const socket_options *chosen) {
    if (chosen->webrtc.rendezvous != NULL) {
        fprintf(self->log, "invitation %s\n", self->socket.invitation.text);
        return;
    }
    fprintf(self->log, "listening on %.*s:%u\n", (int)strcspn(chosen->address, ":"),
            chosen->address, self->socket.port);
    fprintf(self->log, chosen->open ? "open to anyone%s\n" : "key %s\n", self->socket.key.text);
}

static int check_deposition(const server *self) {
    if (!is_deposed(self)) {
        return CARRY_ON;
    }
    return self->player != NULL
               ? cli_check(rtk_client_get_info(self->player).reason, "the match broke off")
               : cli_fail("this host was cut off, and the match has gone on under another");
}

static int host_scene(const char *scene, const host_options *chosen, bool json) {
    server self = {.log = json ? stderr : stdout, .endless = chosen->stage.frames == 0};
    int status = open_server(scene, chosen, &self);
    if (status == CARRY_ON) {
        print_way_in(&self, &chosen->socket);
        status = serve(&self);
    }
    status = status == CARRY_ON ? check_deposition(&self) : status;
    status = status == CARRY_ON ? cli_finish_recording(&self.recording) : status;
    status = status == CARRY_ON ? print_result(&self, json) : status;
    rtk_recorder_destroy(self.recording.recorder);
    ticket_file_store(&self.saved, NULL);
    ticket_file_close(&self.saved);
    rtk_client_destroy(self.player);
    rtk_host_destroy(self.host);
    socket_close(&self.socket);
    stage_close(&self.stage);
    return status;
}

static int check_network(const invocation *call, socket_options *chosen) {
    if (chosen->webrtc.rendezvous == NULL) {
        return cli_refuse_any(call, (const char *[]){"page", "relay-only", "authorities", NULL},
                              "needs --via");
    }
    chosen->webrtc.address = cli_given(call, "bind") ? chosen->address : NULL;
    return cli_refuse_any(call, (const char *[]){"port", "open", NULL}, "does not go with --via");
}

static int run(invocation *call) {
    host_options chosen = {
        .stage = STAGE_DEFAULTS,
        .rules = net_rule_defaults(),
        .socket = {.address = "127.0.0.1", .port = DEFAULT_PORT, .webrtc = rtk_webrtc_defaults()}};
    const cli_option options[] = {
        WHOLE_OPTION("frames", "N", &chosen.stage.frames, 0, UINT32_MAX,
                     "frames to play; 0 goes on until SIGTERM"),
        TEXT_OPTION("via", "URL", &chosen.socket.webrtc.rendezvous,
                    "a rendezvous: host over WebRTC, and print an invitation"),
        TEXT_OPTION("page", "URL", &chosen.socket.webrtc.page, "a web page for it to open"),
        WEBRTC_OPTIONS(&chosen.socket.webrtc),
        TEXT_OPTION("bind", "ADDRESS", &chosen.socket.address,
                    "to listen on; 0.0.0.0 for all, as is the default with --via"),
        WHOLE_OPTION("port", "N", &chosen.socket.port, 0, UINT16_MAX, "0 takes any free one"),
        FLAG_OPTION("open", &chosen.socket.open, "admit anyone, with no key and no encryption"),
        TEXT_OPTION("allow", "NAME,...", &chosen.allow, "admit only these, and seat them in order"),
        FLAG_OPTION("migrate", &chosen.migrate, "a client takes over when this host goes"),
        FLAG_OPTION("no-migrate", &chosen.no_migrate, "the match ends with this host"),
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
    status = status == CARRY_ON ? check_network(call, &chosen.socket) : status;
    status = status == CARRY_ON ? cli_check_output(chosen.record, call->words[0]) : status;
    status = status == CARRY_ON ? cli_check_output(chosen.record, chosen.socket.webrtc.authorities)
                                : status;
    return status == CARRY_ON ? host_scene(call->words[0], &chosen, call->json) : status;
}

const command host_command = {
    "retick host", "SCENE", "Hosts a scene, over UDP or by invitation.", 1, 1, run};
