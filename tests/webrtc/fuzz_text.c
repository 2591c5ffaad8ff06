/* Gives one text to each reader of text in the transport. What one accepts must survive being
 * written and read again. */
#include "net/webrtc/ice.h"
#include "net/webrtc/invitation.h"
#include "net/webrtc/signals.h"
#include "net/webrtc/text.h"
#include "tests/support/fuzz.h"

static void try_invitation(const char *text) {
    invitation_body body;
    invitation_body again;
    rtk_invitation written;
    if (rtk_invitation_read(text, &body) == RTK_OK) {
        rtk_invitation_write(&body, "https://game.example/", &written);
        require(rtk_invitation_read(written.text, &again) == RTK_OK);
        require(same_tag(&body.secret, &again.secret) &&
                strcmp(body.rendezvous, again.rendezvous) == 0);
    }
}

/* Nothing in a URL may end a line of the request that it goes into. */
static void try_url(const char *text) {
    url_parts url;
    if (rtk_url_read(text, URL_OF_RENDEZVOUS, &url)) {
        require(url.host[0] != '\0' && url.port != 0 && url.path[0] == '/');
        require(strpbrk(url.host, " \r\n") == NULL && strpbrk(url.path, " \r\n") == NULL);
    }
}

static void try_notice(const char *text) {
    static notice news;
    rtk_notice_read(text, &news);
    require(news.servers.count <= MAX_ICE_SERVERS);
    for (uint32_t i = 0; i < news.servers.count; i++) {
        require(news.servers.items[i].host[0] != '\0' && news.servers.items[i].port != 0);
    }
}

static void try_signal(const char *text) {
    static const tag SECRET = {{1}};
    static call_signal first;
    static call_signal again;
    (void)rtk_signal_unseal(&SECRET, text, &first);
    rtk_signal_read(text, strlen(text), &first);
    if (first.type != SIGNAL_UNKNOWN) {
        char *sealed = rtk_signal_seal(&SECRET, &first);
        require(rtk_signal_unseal(&SECRET, sealed, &again));
        require(first.type == again.type && same_tag(&first.call, &again.call));
        require(strcmp(first.text, again.text) == 0);
        g_free(sealed);
    }
    if (first.type == SIGNAL_ANSWER) {
        require(!rtk_keys_verify(first.public_key, "", first.text, first.signature));
    }
}

/* The agent has no address of its own, and so probes nothing. */
static void try_candidate(const char *text) {
    static ice_site site;
    if (site.context == NULL) {
        site.context = g_main_context_new();
    }
    ice_path path = {.site = &site,
                     .agent = nice_agent_new(site.context, NICE_COMPATIBILITY_RFC5245)};
    path.stream = nice_agent_add_stream(path.agent, 1);
    require(rtk_ice_add_candidate(&path, text) == (path.remote_candidates == 1));
    g_object_unref(path.agent);
}

static void try_description(const char *text) {
    static description first;
    static description again;
    static char written[SDP_CAPACITY];
    if (rtk_sdp_read(text, &first)) {
        rtk_sdp_write(&first, written);
        require(rtk_sdp_read(written, &again));
        require(strcmp(first.ice_password, again.ice_password) == 0 && first.role == again.role);
        require(memcmp(&first.fingerprint, &again.fingerprint, sizeof(digest)) == 0);
        require(memcmp(first.candidates, again.candidates, sizeof first.candidates) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    char *text = g_strndup(size > 0 ? (const char *)data : "", size);
    try_invitation(text);
    try_url(text);
    try_notice(text);
    try_signal(text);
    try_candidate(text);
    try_description(text);
    g_free(text);
    return 0;
}
