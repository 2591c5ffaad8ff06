#include "net/session/pacer.h"

#include "net/wire/protocol.h"
#include "net/wire/ticks.h"

enum {
    MIN_WINDOW = 8 * PROGRESS_STEP,
    MAX_WINDOW = 4096 * CHUNK_SIZE, /* which must fit a transport's queue */
    WINDOW_ROUND_TRIPS = 4,         /* a lost chunk holds up those behind it for one more */
    MIN_ROUND_TRIP_US = 16000,      /* a report waits for the next update */
};

/* By the bandwidth-delay product, so that the round trip does not hold the rate down. */
static uint64_t window_of(const peer_link *link, uint32_t rate) {
    uint64_t in_flight = (uint64_t)rate * later(link->round_trip_us, MIN_ROUND_TRIP_US) / SECOND_US;
    return earlier(later(WINDOW_ROUND_TRIPS * in_flight, MIN_WINDOW), MAX_WINDOW);
}

void rtk_pacer_refill(pacer *pace, const peer_link *link, uint32_t rate, uint64_t elapsed_us) {
    pace->window = window_of(link, rate);
    pace->credit = earlier(pace->credit, CHUNK_SIZE * SECOND_US) + elapsed_us * rate;
}

uint32_t rtk_pacer_send(pacer *pace, peer_link *link, uint32_t kind, const uint8_t *bytes,
                        size_t size) {
    uint32_t chunk = (uint32_t)earlier(size, CHUNK_SIZE);
    if (chunk == 0 || pace->sent - pace->taken >= pace->window ||
        pace->credit < chunk * SECOND_US) {
        return 0;
    }
    packet message;
    rtk_begin_message(kind, &message);
    put_rest(&message.bits, bytes, chunk);
    rtk_link_send_message(link, &message);
    pace->sent += chunk;
    pace->credit -= chunk * SECOND_US;
    return chunk;
}
