/* A transport around another, through which a test reads and changes what one end receives. */
#ifndef RETICK_TESTS_TAP_H
#define RETICK_TESTS_TAP_H

#include <retick/fixed.h>
#include <retick/transport.h>

typedef struct tapped_message {
    rtk_connection connection;
    rtk_channel channel;
    size_t size;
    uint8_t data[2 * RTK_TRANSPORT_MESSAGE_LIMIT];
} tapped_message;

typedef struct tap {
    rtk_transport inner;

    /* May change the message. Returning true has the original delivered after it. */
    bool (*inspect)(tapped_message *message, void *user);
    void *user;

    tapped_message changed;
    rtk_transport_event original;
    bool original_is_due;
    rtk_random random; /* for tickets, so that every run of a test sends the same bytes */
} tap;

/* Makes `transport` go through the tap, which does not own what it wraps. */
void tap_into(tap *wire, rtk_transport *transport);

/* Gives a changed packet the check that an honest one would have. */
void reseal(tapped_message *message);

#endif
