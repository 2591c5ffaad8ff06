/* retick rendezvous */
#include "tools/commands.h"
#include "tools/rendezvous/server.h"

enum {
    MILLION = 1000000,
    DAY = 86400
};

static int run(invocation *call) {
    server_options chosen = {.address = "127.0.0.1",
                             .port = 28418,
                             .turn_lifetime = 600,
                             .connections = 16000,
                             .rooms = 20000,
                             .per_address = 100,
                             .rate = 50,
                             .idle = 150};
    const cli_option options[] = {
        OPTION_HEADING("Listening"),
        TEXT_OPTION("bind", "ADDRESS", &chosen.address,
                    "to listen on; :: for all, 0.0.0.0 for IPv4"),
        WHOLE_OPTION("port", "N", &chosen.port, 0, UINT16_MAX, "0 takes any free one"),
        TEXT_OPTION("certificate", "FILE", &chosen.certificate, "serve TLS, with this PEM chain"),
        TEXT_OPTION("private-key", "FILE", &chosen.private_key, "and this key"),
        TEXT_OPTION("proxy", "ADDRESS", &chosen.proxy,
                    "believe its X-Forwarded-For, as well as loopback's"),

        OPTION_HEADING("Servers to hand out"),
        TEXT_OPTION("stun", "HOST:PORT,...", &chosen.stun,
                    "which tell peers their public addresses"),
        TEXT_OPTION("turn", "HOST:PORT,...", &chosen.turn, "relays, for peers with no direct path"),
        TEXT_OPTION("turn-secret", "FILE", &chosen.turn_secret,
                    "holds the relays' static-auth-secret"),
        WHOLE_OPTION("turn-lifetime", "S", &chosen.turn_lifetime, 1, DAY, "of their credentials"),

        OPTION_HEADING("Limits"),
        WHOLE_OPTION("connections", "N", &chosen.connections, 1, MILLION, "in all"),
        WHOLE_OPTION("rooms", "N", &chosen.rooms, 1, MILLION, "in all"),
        WHOLE_OPTION("per-address", "N", &chosen.per_address, 1, MILLION,
                     "connections at once, and new ones in 20 s"),
        WHOLE_OPTION("rate", "N", &chosen.rate, 1, MILLION, "messages a second on one connection"),
        WHOLE_OPTION("idle", "S", &chosen.idle, 1, DAY,
                     "of silence; a hidden browser tab needs 120"),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    if (status != CARRY_ON) {
        return status;
    }
    if ((chosen.certificate == NULL) != (chosen.private_key == NULL)) {
        return cli_fail("TLS needs both --certificate and --private-key");
    }
    if ((chosen.turn == NULL) != (chosen.turn_secret == NULL)) {
        return cli_fail("a relay needs both --turn and --turn-secret");
    }
    return server_run(&chosen);
}

const command rendezvous_command = {
    "retick rendezvous", "", "Introduces the players of matches to one another.", 0, 0, run};
