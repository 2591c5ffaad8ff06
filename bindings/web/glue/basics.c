/* What JavaScript needs of the C library and of libfixmath. */
#include "bindings/web/glue/boundary.h"

#include <stdlib.h>

#include <retick/types.h>

void *WEB_EXPORT(allocate)(size_t size) {
    return calloc(1, size > 0 ? size : 1);
}

void WEB_EXPORT(release)(void *memory) {
    free(memory);
}

#ifdef __wasm__
void *WEB_EXPORT(stack_position)(void) {
    return __builtin_frame_address(0);
}
#endif

fix16_t WEB_EXPORT(multiply)(fix16_t a, fix16_t b) {
    return fix16_smul(a, b);
}

fix16_t WEB_EXPORT(divide)(fix16_t a, fix16_t b) {
    return fix16_sdiv(a, b);
}

fix16_t WEB_EXPORT(square_root)(fix16_t value) {
    return fix16_sqrt(value);
}
