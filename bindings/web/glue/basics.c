/* What JavaScript needs of the C library and of libfixmath. */
#include "bindings/web/glue/boundary.h"

#include <stdlib.h>

#include <retick/types.h>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

void *WEB_EXPORT(allocate)(size_t size) {
    return calloc(1, size > 0 ? size : 1);
}

void WEB_EXPORT(release)(void *memory) {
    free(memory);
}

#ifdef __wasm_simd128__
void *WEB_EXPORT(stack_position)(void) {
    return __builtin_frame_address(0);
}

/* Replaces the C library's, which goes byte by byte through all of a game's state in each frame. */
__attribute__((no_builtin)) int memcmp(const void *first, const void *second, size_t size) {
    const uint8_t *a = first;
    const uint8_t *b = second;
    size_t i = 0;
    while (size - i >= sizeof(v128_t) &&
           !wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(a + i), wasm_v128_load(b + i)))) {
        i += sizeof(v128_t);
    }
    while (i < size && a[i] == b[i]) {
        i++;
    }
    return i < size ? a[i] - b[i] : 0;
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
