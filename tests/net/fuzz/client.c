/* Whatever its host sends, a client keeps a sound world, within its limits of work and memory. */
#include "tests/net/fuzz/stage.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    (void)stage_play(SUBJECT_CLIENT, data, size);
    return 0;
}
