/* The text of an invitation: BASE#r1.BODY.CHECK, as docs/signalling.md specifies it. */
#ifndef RETICK_NET_WEBRTC_INVITATION_H
#define RETICK_NET_WEBRTC_INVITATION_H

#include <retick/webrtc.h>

#include "net/webrtc/keys.h"
#include "net/webrtc/url.h"

/* Up to the end of the URL, these are also the bytes that BODY holds and CHECK covers. */
typedef struct invitation_body {
    contact_card host;
    tag secret;
    char rendezvous[URL_CAPACITY];
} invitation_body;

/* Both URLs must be valid. `page` may be null. */
void rtk_invitation_write(const invitation_body *body, const char *page,
                          rtk_invitation *invitation);

rtk_status rtk_invitation_read(const char *text, invitation_body *body);

#endif
