/* Links both optional transports. It opens no socket: each call must refuse its null definition. */
#include <stddef.h>

#include <retick/enet.h>
#include <retick/secure.h>

int main(void) {
    rtk_transport transport = {0};
    rtk_join_key key;
    bool refused = rtk_enet_dial(NULL, &transport) == RTK_BAD_ARGUMENT &&
                   rtk_secure_host(NULL, &transport, &key) == RTK_BAD_ARGUMENT;
    return refused ? 0 : 1;
}
