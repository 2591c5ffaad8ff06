#include "net/host/upload.h"

#include "net/wire/ticks.h"

void rtk_upload_start(upload *sending, peer_link *link, transfer_purpose purpose, uint64_t frame,
                      uint32_t size) {
    *sending = (upload){.purpose = purpose,
                        .number = sending->number + 1,
                        .checkpoint = sending->checkpoint,
                        .size = size};
    packet message;
    rtk_begin_message(MESSAGE_TRANSFER, &message);
    put_value(&message.bits, purpose);
    put_value(&message.bits, sending->number);
    put_value(&message.bits, frame);
    put_value(&message.bits, size);
    rtk_link_send_message(link, &message);
}

void rtk_upload_stop(upload *sending, const rtk_allocator *allocator) {
    rtk_blob_free(&sending->checkpoint, allocator);
    *sending = (upload){.number = sending->number};
}

void rtk_upload_send(upload *sending, peer_link *link, const blob *source, bool paced,
                     uint64_t earned) {
    sending->credit = earlier(sending->credit, PIECE_SIZE * SECOND_US) + earned;
    while (sending->sent < sending->size && sending->sent - sending->taken < TRANSFER_WINDOW) {
        uint32_t size = (uint32_t)earlier(sending->size - sending->sent, PIECE_SIZE);
        if (paced && sending->credit < size * SECOND_US) {
            return;
        }
        packet message;
        rtk_begin_message(MESSAGE_CHUNK, &message);
        put_rest(&message.bits, source->items + sending->sent, size);
        rtk_link_send_message(link, &message);
        sending->sent += size;
        sending->credit -= earlier(sending->credit, size * SECOND_US);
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
