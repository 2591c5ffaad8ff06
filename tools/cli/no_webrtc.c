/* Stands in for the WebRTC transport where its libraries are missing, so that the command and the
 * demo still build. Nothing can be opened, and so every transport is one of another kind. */
#include <retick/webrtc.h>

rtk_webrtc_def rtk_webrtc_defaults(void) {
    return (rtk_webrtc_def){0};
}

rtk_status rtk_webrtc_host(const rtk_webrtc_def *def, rtk_transport *transport,
                           rtk_invitation *invitation) {
    (void)def;
    (void)transport;
    (void)invitation;
    return RTK_UNSUPPORTED;
}

rtk_status rtk_webrtc_join(const rtk_webrtc_def *def, const char *invitation,
                           rtk_transport *transport) {
    (void)def;
    (void)invitation;
    (void)transport;
    return RTK_UNSUPPORTED;
}

rtk_status rtk_webrtc_room_status(const rtk_transport *transport) {
    (void)transport;
    return RTK_BAD_ARGUMENT;
}

uint32_t rtk_webrtc_paths(const rtk_transport *transport, rtk_webrtc_path *paths,
                          uint32_t capacity) {
    (void)transport;
    (void)paths;
    (void)capacity;
    return 0;
}

rtk_webrtc_traffic rtk_webrtc_get_traffic(const rtk_transport *transport) {
    (void)transport;
    return (rtk_webrtc_traffic){0};
}

void rtk_webrtc_wait(const rtk_transport *transport, uint32_t timeout_ms) {
    (void)transport;
    (void)timeout_ms;
}
