/* How a match reaches other machines. Implement this for Steam, WebRTC or a relay. */
#ifndef RETICK_TRANSPORT_H
#define RETICK_TRANSPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <retick/api.h>
#include <retick/status.h>

/* A transport carries messages of 1 to this many bytes, whole, on either channel. */
#define RTK_TRANSPORT_MESSAGE_LIMIT 1200

/* The transport's own name for a connection. Zero is none. */
typedef uint32_t rtk_connection;

typedef enum rtk_channel {
    RTK_CHANNEL_UNRELIABLE, /* may lose, reorder and duplicate */
    RTK_CHANNEL_RELIABLE    /* exactly once and in order */
} rtk_channel;

typedef enum rtk_transport_event_kind {
    RTK_TRANSPORT_CONNECTED,
    RTK_TRANSPORT_DISCONNECTED, /* also when a connection could not be made */
    RTK_TRANSPORT_RECEIVED,
    RTK_TRANSPORT_REJECTED /* the transport threw a bad message away; the match counts it */
} rtk_transport_event_kind;

typedef struct rtk_transport_event {
    rtk_transport_event_kind kind;
    rtk_connection connection;
    rtk_status reason;   /* of a disconnection; RTK_OK if there is nothing to tell */
    rtk_channel channel; /* of a received message */
    const uint8_t *data; /* valid until the next poll */
    size_t size;
    /* Not zero if a connection could not be made, and the transport is trying again. A client then
     * waits out its connect_timeout_us. */
    uint64_t retrying;
    uint64_t reserved[1];
} rtk_transport_event;

/* No function may block, but for a brief wait in `destroy`. A client takes its first connection to
 * be the host, whoever dialled. */
typedef struct rtk_transport {
    void *self;

    /* Fills in the next event, which arrives zeroed. False when there is none. */
    bool (*poll)(void *self, uint64_t now_us, rtk_transport_event *event);

    /* Copies a message for sending. A failure on the reliable channel ends the connection. */
    rtk_status (*send)(void *self, rtk_connection connection, rtk_channel channel, const void *data,
                       size_t size);

    /* Closes a connection. The other side gets the reliable messages sent so far, and then the
     * disconnection. No event need follow on this side. */
    void (*disconnect)(void *self, rtk_connection connection);

    /* Optional. Called at the end of each update, to put queued messages on the wire. */
    void (*flush)(void *self);

    /* Optional. Unpredictable bytes, for tickets, in place of the operating system's. */
    void (*random)(void *self, void *bytes, size_t size);

    /* Optional. Called by rtk_transport_destroy(). Last messages should still get out. */
    void (*destroy)(void *self);

    uint64_t reserved[4];
} rtk_transport;

/* Closes and zeroes a transport, after the host or client that uses it. A zeroed one is allowed. */
RTK_API void rtk_transport_destroy(rtk_transport *transport);

#endif
