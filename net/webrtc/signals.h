/* The sealed messages by which two peers set up a call. See docs/signalling.md. */
#ifndef RETICK_NET_WEBRTC_SIGNALS_H
#define RETICK_NET_WEBRTC_SIGNALS_H

#include "net/webrtc/sdp.h"

typedef enum signal_type {
    SIGNAL_OFFER,
    SIGNAL_ANSWER,
    SIGNAL_FULL,
    SIGNAL_CANDIDATE,
    SIGNAL_UNKNOWN, /* it opened, but is malformed or of a later version */
} signal_type;

typedef struct call_signal {
    signal_type type;
    tag call;
    char text[SDP_CAPACITY];             /* a description or a candidate */
    tag key_name;                        /* of an offer: who is to answer */
    uint8_t public_key[PUBLIC_KEY_SIZE]; /* of an answer, as is the signature */
    uint8_t signature[SIGNATURE_SIZE];
} call_signal;

/* Gives base64 for g_free(), or null if memory ran out. */
char *rtk_signal_seal(const tag *secret, const call_signal *in);

/* False unless `data` was sealed with this secret. */
bool rtk_signal_unseal(const tag *secret, const char *data, call_signal *out);

/* Reads the JSON that was inside a seal. */
void rtk_signal_read(const char *json, size_t size, call_signal *out);

#endif
