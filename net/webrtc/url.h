/* The URLs of a rendezvous and of a page. */
#ifndef RETICK_NET_WEBRTC_URL_H
#define RETICK_NET_WEBRTC_URL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    URL_CAPACITY = 256
};

typedef enum url_kind {
    URL_OF_RENDEZVOUS,
    URL_OF_PAGE
} url_kind;

typedef struct url_parts {
    bool secure;
    char host[URL_CAPACITY]; /* a name or an address, without brackets */
    uint16_t port;
    char path[URL_CAPACITY]; /* with the query */
} url_parts;

bool rtk_url_has_scheme(const char *text, url_kind kind);

/* False unless an invitation could hold this URL. */
bool rtk_url_read(const char *text, url_kind kind, url_parts *parts);

#endif
