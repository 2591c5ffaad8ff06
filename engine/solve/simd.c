/* Chooses among the kernels that were built, by what the processor has. */
#include "engine/solve/kernels.h"

/* clang's AddressSanitizer aligns the stack to 32 bytes, and then crashes on passing 64 there. */
#if defined(SANITIZED)
#undef RTK_WITH_AVX512_KERNELS
#endif

#if defined(RTK_WITH_X86_KERNELS)
#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#else
#include <cpuid.h>
#endif

typedef struct cpu_words {
    uint32_t eax, ebx, ecx, edx;
} cpu_words;

#if defined(_MSC_VER) && !defined(__clang__)
static cpu_words ask_cpu(uint32_t leaf) {
    int words[4];
    __cpuidex(words, (int)leaf, 0);
    return (cpu_words){(uint32_t)words[0], (uint32_t)words[1], (uint32_t)words[2],
                       (uint32_t)words[3]};
}

static uint32_t saved_registers(void) {
    return (uint32_t)_xgetbv(0);
}
#else
static cpu_words ask_cpu(uint32_t leaf) {
    cpu_words words;
    __cpuid_count(leaf, 0, words.eax, words.ebx, words.ecx, words.edx);
    return words;
}

static uint32_t saved_registers(void) {
    uint32_t low = 0;
    __asm__("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

enum {
    FEATURE_LEAF = 1,
    HAS_SSE41 = 1 << 19,
    HAS_XGETBV = 1 << 27,
    EXTENDED_LEAF = 7,
    HAS_AVX2 = 1 << 5,
    VECTOR_REGISTERS = 6, /* the operating system saves both halves */
};

static bool has_avx2(void) {
    return ask_cpu(0).eax >= EXTENDED_LEAF && (ask_cpu(FEATURE_LEAF).ecx & HAS_XGETBV) != 0 &&
           (saved_registers() & VECTOR_REGISTERS) == VECTOR_REGISTERS &&
           (ask_cpu(EXTENDED_LEAF).ebx & HAS_AVX2) != 0;
}
#endif

#if defined(RTK_WITH_AVX512_KERNELS)
/* The first processors with AVX-512 slow their clocks to run it. They lack VBMI. */
static bool has_avx512(void) {
    const uint32_t f_dq_cd_bw_vl = 0xD0030000;
    const uint32_t vbmi = 1 << 1;
    const uint32_t wide_registers = 0xE0;
    cpu_words features = ask_cpu(EXTENDED_LEAF);
    return has_avx2() && (saved_registers() & wide_registers) == wide_registers &&
           (features.ebx & f_dq_cd_bw_vl) == f_dq_cd_bw_vl && (features.ecx & vbmi) != 0;
}
#endif

const kernels *rtk_kernels_for(rtk_simd simd) {
    switch (simd) {
    case RTK_SIMD_SCALAR:
        return &rtk_scalar_kernels;
#if defined(RTK_WITH_AVX512_KERNELS)
    case RTK_SIMD_AVX512:
        return has_avx512() ? &rtk_avx512_kernels : NULL;
#endif
#if defined(RTK_WITH_X86_KERNELS)
    case RTK_SIMD_AVX2:
        return has_avx2() ? &rtk_avx2_kernels : NULL;
    case RTK_SIMD_SSE41:
        return (ask_cpu(FEATURE_LEAF).ecx & HAS_SSE41) != 0 ? &rtk_sse41_kernels : NULL;
#elif defined(RTK_WITH_NEON_KERNELS)
    case RTK_SIMD_NEON:
        return &rtk_neon_kernels;
#elif defined(RTK_WITH_WASM_KERNELS)
    case RTK_SIMD_WASM:
        return &rtk_wasm_kernels;
#endif
    default:
        return NULL;
    }
}

rtk_simd rtk_best_simd(void) {
    rtk_simd simd = RTK_SIMD_AVX512;
    while (rtk_kernels_for(simd) == NULL) {
        simd--;
    }
    return simd;
}

bool rtk_simd_available(rtk_simd simd) {
    return simd == RTK_SIMD_AUTO || rtk_kernels_for(simd) != NULL;
}

const char *rtk_simd_name(rtk_simd simd) {
    static const char *const names[] = {"auto", "scalar", "sse4.1", "avx2",
                                        "neon", "wasm",   "avx512"};
    return (uint32_t)simd < sizeof names / sizeof *names ? names[simd] : "unknown";
}
