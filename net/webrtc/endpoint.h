/* The state of one WebRTC transport. A *call* is a connection from its first signal to its end.
 *
 *   transport.c   the public functions, and events
 *   redial.c      what a match needs to reconnect, and to change its host
 *   endpoint.c    the loop that runs the libraries, and sorts the news from the rendezvous
 *   caller.c      making a call
 *   callee.c      answering one
 *   call.c        the table of calls, and how they end */
#ifndef RETICK_NET_WEBRTC_ENDPOINT_H
#define RETICK_NET_WEBRTC_ENDPOINT_H

#include "net/webrtc/invitation.h"
#include "net/webrtc/peer.h"
#include "net/webrtc/rendezvous.h"
#include "net/webrtc/signals.h"

#define FAREWELL_TEXT "bye"
#define HEIR_TEXT "heir "

typedef enum call_kind {
    CALL_INCOMING,
    CALL_JOINING, /* a client's first */
    CALL_REDIALLED,
} call_kind;

typedef enum call_stage {
    CALL_WAITING,    /* for the rendezvous, and the servers that it names */
    CALL_OFFERED,    /* and not yet answered */
    CALL_CONNECTING, /* by ICE, DTLS and SCTP */
    CALL_OPEN,       /* as far as the game knows */
    CALL_FAILED,     /* and the game is yet to be told */
    CALL_PARTING,    /* the game is done with it, but its last messages are under way */
    CALL_OVER,
} call_stage;

typedef struct webrtc_call {
    rtk_connection connection;
    call_kind kind;
    call_stage stage;
    uint64_t since_us; /* when it began; once it is parting, when it last got anywhere */
    uint32_t unsent;   /* the backlog at that time */
    peer_link peer;

    tag id;
    contact_card remote; /* of an incoming call, only the name to write to, as its room */
    char *offer;         /* of an outgoing call, until it is answered */
    uint64_t offer_due_us;
    uint64_t patience_ends_us; /* 0 until the rendezvous first refuses it */
    rtk_status failure;
    rtk_status forecast; /* the reason that the game has been given to expect */
} webrtc_call;

typedef struct endpoint {
    rtk_allocator allocator;
    uint32_t max_connections;
    rtk_redialler redialler;

    invitation_body invitation;
    key_pair keys[ROOM_KINDS];
    bool has_keys[ROOM_KINDS];
    bool hosting;

    rendezvous server;
    ice_site site;
    dtls_identity identity;

    ARRAY(webrtc_call *) calls; /* with nulls where calls have ended */
    uint32_t calls_made;

    /* A clock that stands still while the game is too busy to poll, so that no call times out
     * without having had its chance. */
    uint64_t now_us;
    gint64 real_time_us;

    bool polling;            /* a round of events has begun */
    uint32_t next_polled;    /* the call that the round has come to */
    channel_message message; /* holds the data of the last event */
} endpoint;

/* endpoint.c */

/* Does all the work that is due, without waiting. */
void rtk_endpoint_update(endpoint *self);
void rtk_endpoint_flush(endpoint *self);
void rtk_endpoint_wait(endpoint *self, uint32_t timeout_ms);

/* Ends every call, with a brief wait for their last messages, and leaves the rendezvous. */
void rtk_endpoint_shut_down(endpoint *self);

/* call.c */

rtk_status rtk_call_create(endpoint *self, call_kind kind, webrtc_call **created);

/* Null unless the game knows of the connection, and has not seen it end. */
webrtc_call *rtk_call_find(const endpoint *self, rtk_connection connection);
webrtc_call *rtk_call_find_by_id(const endpoint *self, const tag *id);

void rtk_call_fail(webrtc_call *call, rtk_status reason);
void rtk_call_hang_up(const endpoint *self, webrtc_call *call);

/* Moves every call on, and frees those that are over. */
void rtk_calls_update(endpoint *self);

void rtk_call_signal(endpoint *self, const tag *to, const call_signal *message);

/* caller.c */

rtk_status rtk_caller_dial(endpoint *self, call_kind kind, const contact_card *callee,
                           rtk_connection *connection);

/* For a call that has not been answered. */
void rtk_caller_update(endpoint *self, webrtc_call *call);
void rtk_caller_take_notice(const endpoint *self, webrtc_call *call, const notice *news);
void rtk_caller_take_answer(webrtc_call *call, const call_signal *answer);

/* The reason why a call would have failed, if its time were up now. */
rtk_status rtk_caller_forecast(const endpoint *self, const webrtc_call *call);

/* callee.c */

void rtk_callee_take_offer(endpoint *self, const tag *from, const call_signal *offer);

/* redial.c */

rtk_redialler rtk_redial_functions(endpoint *self);

/* Makes this the host, which claims the invitation's room as soon as it has the keys. */
void rtk_redial_become_host(endpoint *self);

/* Takes the keys of the invitation from what follows HEIR_TEXT. False if they are not those. */
bool rtk_redial_inherit(endpoint *self, const char *text);

#endif
