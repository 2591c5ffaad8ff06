#include "net/client/download.h"

static void report_progress(download *coming, peer_link *link) {
    coming->reported = coming->bytes.count;
    packet message;
    rtk_begin_message(MESSAGE_PROGRESS, &message);
    put_value(&message.bits, coming->number);
    put_value(&message.bits, coming->reported);
    rtk_link_send_message(link, &message);
}

bool rtk_download_read_start(download *coming, bit_reader *reader) {
    *coming = (download){.purpose = (transfer_purpose)get_value(reader, TRANSFER_LEVEL)};
    coming->number = get_value(reader, UINT32_MAX);
    coming->frame = get_frame(reader);
    coming->size = get_value(reader, UINT32_MAX);
    return read_exactly(reader) && coming->purpose != TRANSFER_NONE && coming->size > 0;
}

rtk_status rtk_download_read_chunk(download *coming, bit_reader *reader,
                                   const rtk_allocator *allocator, peer_link *link) {
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || size == 0 || size > coming->size - coming->bytes.count) {
        return RTK_PROTOCOL_VIOLATION;
    }
    /* Memory grows with what arrives, not with what was promised. */
    if (!rtk_blob_append(&coming->bytes, allocator, bytes, size)) {
        return RTK_NO_MEMORY;
    }
    if (coming->bytes.count < coming->size &&
        coming->bytes.count - coming->reported >= PROGRESS_STEP) {
        report_progress(coming, link);
    }
    return RTK_OK;
}

blob rtk_download_finish(download *whole, peer_link *link) {
    report_progress(whole, link);
    blob bytes = whole->bytes;
    *whole = (download){0};
    return bytes;
}
