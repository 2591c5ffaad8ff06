#define _XOPEN_SOURCE 700

#include "tools/rendezvous/server.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include <openssl/ssl.h>
#include <uv.h>

#include "tools/cli/failure.h"
#include "tools/rendezvous/visitors.h"

enum {
    SPARE_FILES = 256, /* for handshakes and health checks, and to say "busy" */
    FAREWELL_TICKS = TICKS_PER_SECOND
};

/* The loop is libuv's. That of libwebsockets itself looks at every socket for each message. */
typedef struct server {
    uv_loop_t loop;
    lws_sorted_usec_list_t timer;
    struct lws_context *context;
    reception desk;
    int farewell_ticks; /* so far */
} server;

static volatile sig_atomic_t stopping;

/* libwebsockets says why it cannot listen only in its log. */
static int first_error;

static void note_signal(int number) {
    (void)number;
    stopping = 1;
}

static void note_error(int level, const char *line) {
    (void)level;
    (void)line;
    first_error = first_error != 0 ? first_error : errno;
}

static void tick(lws_sorted_usec_list_t *timer) {
    server *self = lws_container_of(timer, server, timer);
    if (stopping && self->farewell_ticks++ == 0) {
        switchboard_close(self->desk.board);
    }
    if (self->farewell_ticks > FAREWELL_TICKS ||
        (stopping && switchboard_count_peers(self->desk.board) == 0)) {
        uv_stop(&self->loop);
    }
    switchboard_tick(self->desk.board);
    origins_tick(&self->desk.clients);
    lws_sul_schedule(self->context, 0, timer, tick, LWS_US_PER_SEC / TICKS_PER_SECOND);
}

/* Each connection is an open file. Returns how many of those wanted the system allows. */
static uint64_t make_room_for(uint64_t connections) {
    struct rlimit files;
    (void)getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit wanted = {MIN((rlim_t)connections + SPARE_FILES, files.rlim_max), files.rlim_max};
    uint64_t allowed = setrlimit(RLIMIT_NOFILE, &wanted) == 0 ? wanted.rlim_cur : files.rlim_cur;
    return MIN(connections, allowed > SPARE_FILES ? allowed - SPARE_FILES : allowed / 2);
}

static int check_tls_files(const server_options *chosen) {
    SSL_CTX *trial = cli_require(SSL_CTX_new(TLS_server_method()));
    int status = CARRY_ON;
    if (SSL_CTX_use_certificate_chain_file(trial, chosen->certificate) != 1) {
        status = cli_fail("cannot read a PEM certificate from %s", chosen->certificate);
    } else if (SSL_CTX_use_PrivateKey_file(trial, chosen->private_key, SSL_FILETYPE_PEM) != 1 ||
               SSL_CTX_check_private_key(trial) != 1) {
        status = cli_fail("cannot read the certificate's PEM key from %s", chosen->private_key);
    }
    SSL_CTX_free(trial);
    return status;
}

static int read_options(const server_options *chosen, ice_servers *servers, ip_address *proxy) {
    ip_address own;
    if (!ip_address_parse(chosen->address, &own)) {
        return cli_fail("--bind takes an IP address in numbers, not '%s'", chosen->address);
    }
    if (chosen->proxy != NULL && !ip_address_parse(chosen->proxy, proxy)) {
        return cli_fail("--proxy takes an IP address in numbers, not '%s'", chosen->proxy);
    }
    int status = ice_servers_add(servers, "stun", chosen->stun);
    status = status == CARRY_ON ? ice_servers_add(servers, "turn", chosen->turn) : status;
    if (status == CARRY_ON && chosen->turn_secret != NULL) {
        status = ice_servers_read_secret(servers, chosen->turn_secret);
    }
    return status == CARRY_ON && chosen->certificate != NULL ? check_tls_files(chosen) : status;
}

static bool is_ipv6(const server_options *chosen) {
    return strchr(chosen->address, ':') != NULL;
}

/* Given an IPv4 address while IPv6 is on, libwebsockets 4.1 would listen on every address. */
static uint64_t flags_for(const server_options *chosen) {
    uint64_t flags = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                     LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND;
    flags |=
        is_ipv6(chosen) ? LWS_SERVER_OPTION_IPV6_V6ONLY_MODIFY : LWS_SERVER_OPTION_DISABLE_IPV6;
    return flags | (chosen->certificate != NULL ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0);
}

static int start_listening(server *self, const server_options *chosen) {
    static const lws_retry_bo_t no_pings = {0}; /* the switchboard keeps its own time */
    struct lws_context_creation_info info = {.iface = chosen->address,
                                             .port = (int)chosen->port,
                                             .protocols = visitor_protocols,
                                             .ssl_cert_filepath = chosen->certificate,
                                             .ssl_private_key_filepath = chosen->private_key,
                                             .alpn = "http/1.1",
                                             .retry_and_idle_policy = &no_pings,
                                             .options = flags_for(chosen),
                                             .foreign_loops = (void *[]){&self->loop},
                                             .pcontext = &self->context,
                                             .user = &self->desk};
    lws_set_log_level(LLL_ERR, note_error);
    self->context = lws_create_context(&info);
    if (self->context == NULL) {
        return cli_fail("libwebsockets cannot start; it needs its plug-in for libuv");
    }
    first_error = 0;
    struct lws_vhost *site = lws_create_vhost(self->context, &info);
    if (site == NULL) {
        return cli_fail("cannot listen on %s, port %" PRIu64 ": %s", chosen->address, chosen->port,
                        strerror(first_error));
    }
    printf(is_ipv6(chosen) ? "%s://[%s]:%d\n" : "%s://%s:%d\n",
           chosen->certificate != NULL ? "wss" : "ws", chosen->address,
           lws_get_vhost_listen_port(site));
    (void)fflush(stdout);
    return CARRY_ON;
}

static void serve(server *self) {
    tick(&self->timer);
    (void)uv_run(&self->loop, UV_RUN_DEFAULT);
    lws_sul_cancel(&self->timer);
}

/* Sockets close in the loop, so a context goes in two steps. It sets `context` to null when gone.
 */
static void stop_listening(server *self) {
    lws_context_destroy(self->context);
    (void)uv_run(&self->loop, UV_RUN_DEFAULT);
    lws_context_destroy(self->context);
    (void)uv_loop_close(&self->loop);
}

int server_run(const server_options *chosen) {
    ice_servers servers = {.lifetime = chosen->turn_lifetime};
    switchboard_def def = {.max_peers = make_room_for(chosen->connections),
                           .max_rooms = chosen->rooms,
                           .rate = chosen->rate,
                           .idle_seconds = chosen->idle,
                           .servers = &servers,
                           .wake = visitor_wake,
                           .drop = visitor_drop};
    server self = {.desk = {switchboard_create(&def), origins_create(chosen->per_address), {{0}}}};
    if (uv_loop_init(&self.loop) != 0) {
        exit(cli_fail("cannot make an event loop"));
    }
    (void)signal(SIGTERM, note_signal);
    (void)signal(SIGINT, note_signal);
    int status = read_options(chosen, &servers, &self.desk.proxy);
    status = status == CARRY_ON ? start_listening(&self, chosen) : status;
    if (status == CARRY_ON && def.max_peers < chosen->connections) {
        (void)cli_fail("the limit on open files allows only %" PRIu64 " connections",
                       def.max_peers);
    }
    if (status == CARRY_ON) {
        serve(&self);
    }
    stop_listening(&self);
    switchboard_destroy(self.desk.board);
    origins_destroy(&self.desk.clients);
    ice_servers_free(&servers);
    return status == CARRY_ON ? EXIT_FINE : status;
}
