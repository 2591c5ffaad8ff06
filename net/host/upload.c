#include "net/host/upload.h"

#include "net/checks.h"
#include "net/wire/ticks.h"

/* The window is the bytes that are sent, and not yet reported as progress. */
enum {
    MIN_WINDOW = 8 * PROGRESS_STEP,
    MAX_WINDOW = 4096 * CHUNK_SIZE, /* which must fit a transport's queue */
    WINDOW_ROUND_TRIPS = 4,         /* a lost chunk holds up those behind it for one more */
    MIN_ROUND_TRIP_US = 16000,      /* a report waits for the next update */
};

rtk_status rtk_blob_share(rtk_status status, blob bytes, const rtk_allocator *allocator,
                          shared_blob **shared) {
    *shared = status == RTK_OK ? rtk_allocate(allocator, 1, sizeof **shared) : NULL;
    if (*shared == NULL) {
        rtk_blob_free(&bytes, allocator);
        return first_failure(status, RTK_NO_MEMORY);
    }
    **shared = (shared_blob){.bytes = bytes, .holders = 1};
    return RTK_OK;
}

void rtk_blob_let_go(shared_blob **shared, const rtk_allocator *allocator) {
    if (*shared != NULL && --(*shared)->holders == 0) {
        rtk_blob_free(&(*shared)->bytes, allocator);
        rtk_release(allocator, *shared);
    }
    *shared = NULL;
}

void rtk_upload_start(upload *sending, peer_link *link, transfer_purpose purpose, uint64_t frame,
                      shared_blob *source) {
    *sending = (upload){.purpose = purpose, .number = sending->number + 1, .source = source};
    source->holders++;
    packet message;
    rtk_begin_message(MESSAGE_TRANSFER, &message);
    put_value(&message.bits, purpose);
    put_value(&message.bits, sending->number);
    put_value(&message.bits, frame);
    put_value(&message.bits, source->bytes.count);
    rtk_link_send_message(link, &message);
}

void rtk_upload_stop(upload *sending, const rtk_allocator *allocator) {
    rtk_blob_let_go(&sending->source, allocator);
    *sending = (upload){.number = sending->number};
}

/* By the bandwidth-delay product, so that the round trip does not hold the rate down. */
static uint64_t window_of(const peer_link *link, uint32_t rate) {
    uint64_t in_flight = (uint64_t)rate * later(link->round_trip_us, MIN_ROUND_TRIP_US) / SECOND_US;
    return earlier(later(WINDOW_ROUND_TRIPS * in_flight, MIN_WINDOW), MAX_WINDOW);
}

void rtk_upload_send(upload *sending, peer_link *link, uint32_t rate, uint64_t elapsed_us) {
    if (sending->source == NULL) {
        return;
    }
    const blob *source = &sending->source->bytes;
    uint64_t window = window_of(link, rate);
    sending->credit = earlier(sending->credit, CHUNK_SIZE * SECOND_US) + elapsed_us * rate;
    while (sending->sent < source->count && sending->sent - sending->taken < window) {
        uint32_t size = (uint32_t)earlier(source->count - sending->sent, CHUNK_SIZE);
        if (sending->credit < size * SECOND_US) {
            return;
        }
        packet message;
        rtk_begin_message(MESSAGE_CHUNK, &message);
        put_rest(&message.bits, source->items + sending->sent, size);
        rtk_link_send_message(link, &message);
        sending->sent += size;
        sending->credit -= size * SECOND_US;
    }
}

bool rtk_upload_read_progress(upload *sending, bit_reader *message) {
    uint32_t number = get_value(message, sending->number);
    uint32_t taken = get_value(message, UINT32_MAX);
    if (!read_exactly(message)) {
        return false;
    }
    if (number != sending->number || sending->purpose == TRANSFER_NONE) {
        return true; /* of a transfer that was given up */
    }
    if (taken > sending->sent) {
        return false;
    }
    sending->taken = taken;
    return true;
}
