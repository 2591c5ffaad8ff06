#include "tests/support/fuzz.h"

#include <stdlib.h>
#include <string.h>

#include <retick/decimal.h>

/* Whatever parses must print as text that parses to the same value. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (uint32_t bits = 0; bits <= RTK_DECIMAL_MAX_BITS; bits += 2) {
        int64_t value = 0;
        if (rtk_decimal_parse((const char *)data, size, bits, &value) != RTK_OK) {
            continue;
        }
        rtk_decimal printed = rtk_decimal_print(value, bits);
        int64_t again = 0;
        if (rtk_decimal_parse(printed.text, strlen(printed.text), bits, &again) != RTK_OK ||
            again != value) {
            abort();
        }
    }
    return 0;
}
