/* Whatever its clients send, a host plays on in bounded memory, and its own player comes to no
 * harm.
 */
#include "tests/net/fuzz/stage.h"
#include "tests/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    (void)stage_play(SUBJECT_HOST, data, size);
    return 0;
}
