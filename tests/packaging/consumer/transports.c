/* Links the optional transports. It opens no socket, as each call must refuse its definition. */
#include <retick/enet.h>
#include <retick/secure.h>
#include <retick/webrtc.h>

int main(void) {
    rtk_enet_def udp = rtk_enet_defaults();
    rtk_secure_def secure = rtk_secure_defaults();
    udp.max_connections = 0;
    secure.max_connections = 0;
    rtk_transport transport = {0};
    rtk_join_key key;
    bool refused = rtk_enet_listen(&udp, &transport) == RTK_BAD_ARGUMENT &&
                   rtk_secure_host(&secure, &transport, &key) == RTK_BAD_ARGUMENT &&
                   rtk_webrtc_join(NULL, "", &transport) == RTK_INVITATION_MISTYPED;
    return refused ? 0 : 1;
}
