/* Stands in for libFuzzer: gives each file on the command line to the fuzzer once. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"

/* The block is exactly as long as the input, so that a sanitizer sees a read past its end. */
static bool play(FILE *file) {
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length < 0 || fseek(file, 0, SEEK_SET) != 0) {
        return false;
    }
    size_t size = (size_t)length;
    uint8_t *data = malloc(size > 0 ? size : 1);
    bool complete = data != NULL && fread(data, 1, size, file) == size;
    if (complete) {
        LLVMFuzzerTestOneInput(data, size);
    }
    free(data);
    return complete;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "playing %s\n", argv[i]);
        FILE *file = fopen(argv[i], "rb");
        bool played = file != NULL && play(file);
        if (file != NULL) {
            fclose(file);
        }
        if (!played) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
