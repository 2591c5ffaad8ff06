/* A checkpoint or a level on its way from the host, in chunks. */
#ifndef RETICK_NET_CLIENT_DOWNLOAD_H
#define RETICK_NET_CLIENT_DOWNLOAD_H

#include "net/session/blob.h"
#include "net/wire/link.h"
#include "net/wire/protocol.h"

/* All zero is none. */
typedef struct download {
    transfer_purpose purpose;
    uint32_t number;
    uint64_t frame;
    uint32_t size;
    uint32_t reported; /* bytes that the host has been told of */
    blob bytes;
} download;

static inline bool download_is_whole(const download *coming, transfer_purpose purpose) {
    return coming->purpose == purpose && coming->bytes.count == coming->size;
}

static inline bool download_is_checkpoint(const download *coming) {
    return coming->purpose == TRANSFER_JOIN || coming->purpose == TRANSFER_REPAIR;
}

/* Reads MESSAGE_TRANSFER into a download that has no bytes yet. False if it is bad. */
bool rtk_download_read_start(download *coming, bit_reader *reader);

/* Reads MESSAGE_CHUNK. RTK_PROTOCOL_VIOLATION or RTK_NO_MEMORY. */
rtk_status rtk_download_read_chunk(download *coming, bit_reader *reader,
                                   const rtk_allocator *allocator, peer_link *link);

/* Tells the host that the download has been put to use, and hands over its bytes. */
blob rtk_download_finish(download *whole, peer_link *link);

#endif
