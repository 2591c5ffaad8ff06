#include "net/host/upload.h"

#include "net/checks.h"

static void free_contents(shared_blob *contents, const rtk_allocator *allocator) {
    rtk_blob_free(&contents->bytes, allocator);
    rtk_baked_set_release(&contents->geometry, allocator);
}

rtk_status rtk_blob_share(rtk_status status, shared_blob contents, const rtk_allocator *allocator,
                          shared_blob **shared) {
    *shared = status == RTK_OK ? rtk_allocate(allocator, 1, sizeof **shared) : NULL;
    if (*shared == NULL) {
        free_contents(&contents, allocator);
        return first_failure(status, RTK_NO_MEMORY);
    }
    **shared = contents;
    (*shared)->holders = 1;
    return RTK_OK;
}

void rtk_blob_let_go(shared_blob **shared, const rtk_allocator *allocator) {
    if (*shared != NULL && --(*shared)->holders == 0) {
        free_contents(*shared, allocator);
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

void rtk_upload_send(upload *sending, geometry_supply *supply, uint32_t rate, uint64_t elapsed_us) {
    if (sending->source == NULL ||
        !rtk_supply_need_all(supply, &sending->source->geometry, &sending->settled)) {
        return;
    }
    const blob *source = &sending->source->bytes;
    pacer *pace = &sending->pace;
    rtk_pacer_refill(pace, supply->link, rate, elapsed_us);
    while (rtk_pacer_send(pace, supply->link, MESSAGE_CHUNK, source->items + pace->sent,
                          (size_t)(source->count - pace->sent)) > 0) {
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
    if (taken > sending->pace.sent) {
        return false;
    }
    sending->pace.taken = taken;
    return true;
}
