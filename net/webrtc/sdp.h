/* Session descriptions (SDP) for a connection that has data channels and nothing else, as RFC 8841
 * lays them out. A caller *offers* one, and the host *answers* with its own. */
#ifndef RETICK_NET_WEBRTC_SDP_H
#define RETICK_NET_WEBRTC_SDP_H

#include "net/webrtc/keys.h"

enum {
    SDP_CAPACITY = 8192,
    CREDENTIAL_CAPACITY = 257,
    MID_CAPACITY = 64,
    CANDIDATE_CAPACITY = 256,
    MAX_CANDIDATES = 24, /* in a description */
    SCTP_PORT = 5000,
};

/* Which side starts the DTLS handshake. */
typedef enum dtls_role {
    ROLE_EITHER,
    ROLE_ACTIVE,
    ROLE_PASSIVE
} dtls_role;

/* An address at which a peer may be reached, as "candidate:...". */
typedef struct candidate {
    char text[CANDIDATE_CAPACITY];
} candidate;

typedef struct description {
    char ice_name[CREDENTIAL_CAPACITY];
    char ice_password[CREDENTIAL_CAPACITY];
    digest fingerprint; /* of the DTLS certificate */
    dtls_role role;
    char mid[MID_CAPACITY]; /* the name of its one section, which an answer repeats */
    uint16_t sctp_port;
    candidate candidates[MAX_CANDIDATES];
    uint32_t candidate_count;
} description;

/* False if anything but a candidate is missing or malformed. */
bool rtk_sdp_read(const char *text, description *out);

/* `text` has room for SDP_CAPACITY characters, which is always enough. */
void rtk_sdp_write(const description *in, char *text);

#endif
