/* For a build without the server's libraries: the command exists, and says why it cannot run. */
#include "tools/cli/failure.h"
#include "tools/rendezvous/server.h"

int server_run(const server_options *chosen) {
    (void)chosen;
    return cli_fail(
        "this build has no rendezvous, which needs libwebsockets, libuv, OpenSSL and GLib");
}
