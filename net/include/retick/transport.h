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

    /* A connection could not be made, and the transport is trying again. A client then waits out
     * its `connect_timeout_us`. */
    bool retrying;
    uint8_t unused[7];
    uint64_t reserved[1];
} rtk_transport_event;

#define RTK_MAX_HOST_CONTACT_SIZE 512

/* How to reach one machine. Only transports read it. */
typedef struct rtk_host_contact {
    uint32_t size;
    uint8_t bytes[RTK_MAX_HOST_CONTACT_SIZE];
} rtk_host_contact;

/* What a transport adds so that a client can reconnect (`redial`), and a match can outlive its host
 * (`stand_by` too). A host's transport and a client's need the same functions, since either may
 * become the other. None of them disturbs the connections that exist. */
typedef struct rtk_redialler {
    void *self;

    /* Starts one more connection, and names it at once. RTK_TRANSPORT_CONNECTED or _DISCONNECTED
     * follows with that name, and `disconnect` abandons it. It need not retry. A null contact means
     * whoever now hosts at the address that was first dialled. Give RTK_HOST_LOST as the reason
     * only when a third party, which this machine can reach, says that nobody is there. */
    rtk_status (*redial)(void *self, const rtk_host_contact *contact, rtk_connection *connection);

    /* Optional. Accepts connections from now on, as a host does, and fills in how to reach this
     * machine. It may be called again. After RTK_NOT_ANSWERED it is asked in the next update. */
    rtk_status (*stand_by)(void *self, rtk_host_contact *contact);

    /* Optional. On a host, completes the contact of a successor before the others get it, for
     * instance with the address that its connection comes from. RTK_NOT_ANSWERED as above. */
    rtk_status (*endorse)(void *self, rtk_connection connection, rtk_host_contact *contact);

    /* Optional. This machine has become the host. The contact is its own, as it was endorsed. */
    void (*take_over)(void *self, const rtk_host_contact *contact);

    /* Optional. This machine is the host no longer. */
    void (*step_down)(void *self);

    uint64_t reserved[4];
} rtk_redialler;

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

#if UINTPTR_MAX == UINT32_MAX
    uint32_t padding_;
#endif
    /* Optional. It lasts as long as the transport. */
    const rtk_redialler *redialler;

    uint64_t reserved[3];
} rtk_transport;

/* Closes and zeroes a transport, after the host or client that uses it. A zeroed one is allowed. */
RTK_API void rtk_transport_destroy(rtk_transport *transport);

#endif
