/* The demo game. docs/demo.md is its manual, and the map of these folders. */
#include <signal.h>
#include <stdio.h>

#include "demo/app/app.h"

int main(int count, char **arguments) {
    struct options options;
    int status = options_parse(&options, count, arguments);
    if (status != CARRY_ON) {
        return status;
    }
    setvbuf(stdout, NULL, _IONBF, 0); /* a script may be waiting for a line */
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_IGN); /* a match outlives the reader of its recording */
#endif
    return app_run(&options);
}
