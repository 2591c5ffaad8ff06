#include <retick/transport.h>

void rtk_transport_destroy(rtk_transport *transport) {
    if (transport == NULL) {
        return;
    }
    if (transport->destroy != NULL) {
        transport->destroy(transport->self);
    }
    *transport = (rtk_transport){0};
}
