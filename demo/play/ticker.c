#include "demo/play/ticker.h"

#include <retick/scalar.h>

enum {
    MILLION = 1000000,
    LONGEST_GAP_US = 100000
};

uint32_t ticker_due(struct ticker *ticker, uint64_t now_us, uint32_t hz) {
    uint64_t gap_us = now_us - ticker->last_us;
    ticker->last_us = now_us;
    ticker->owed += hz * (gap_us < LONGEST_GAP_US ? gap_us : LONGEST_GAP_US);
    uint32_t frames = (uint32_t)(ticker->owed / MILLION);
    ticker->owed %= MILLION;
    return frames;
}

fix16_t ticker_fraction(const struct ticker *ticker) {
    return (fix16_t)(ticker->owed * RTK_ONE / MILLION);
}
