/* usage: capture host|client FOLDER
 *
 * Writes what a host or a client hears in a real match, as inputs for its fuzzer. Being made afresh
 * for each run, they follow every change of format. */
#include <string.h>

#include "tests/net/fuzz/stage.h"
#include "tests/support/fuzz.h"

enum {
    PATH_CAPACITY = 4096,
    INPUT_CAPACITY = 1 << 16,
};

static FILE *open_input(const char *folder, uint32_t stage, const char *mode) {
    char path[PATH_CAPACITY];
    (void)snprintf(path, sizeof path, "%s/captured-%u", folder, (unsigned)stage);
    FILE *file = fopen(path, mode);
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

/* An input that is dropped on the way in would start the fuzzer from nowhere. */
static void require_accepted(subject who, FILE *file) {
    static uint8_t input[INPUT_CAPACITY];
    size_t size = fread(input, 1, sizeof input, file);
    require(feof(file) && stage_play(who, input, size) == 0);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: capture host|client FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    subject who = strcmp(argv[1], "host") == 0 ? SUBJECT_HOST : SUBJECT_CLIENT;
    for (uint32_t stage = 0; stage < STAGES; stage++) {
        FILE *file = open_input(argv[2], stage, "wb");
        stage_capture(who, stage, file);
        require(fclose(file) == 0);
    }
    for (uint32_t stage = 0; stage < STAGES; stage++) {
        FILE *file = open_input(argv[2], stage, "rb");
        require_accepted(who, file);
        fclose(file);
    }
    return EXIT_SUCCESS;
}
