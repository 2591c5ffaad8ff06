#include "net/client/connection.h"

void rtk_connection_take_time(host_connection *connection, const update_time *time) {
    rtk_link_note_pause(&connection->link, time->paused_us);
    connection->waited_us += time->active_us;
}

rtk_status rtk_connection_check(const host_connection *connection, const rtk_client_def *def,
                                uint64_t now_us) {
    if (connection->local || connection->closed) {
        return RTK_OK;
    }
    if (!connection->answered) {
        return connection->waited_us > def->connect_timeout_us ? RTK_UNREACHABLE : RTK_OK;
    }
    bool silent = now_us - connection->link.heard_us > def->timeout_us;
    return connection->link.broken || silent ? RTK_HOST_LOST : RTK_OK;
}

void rtk_connection_close(host_connection *connection) {
    if (connection_is_open(connection)) {
        const rtk_transport *transport = connection->link.transport;
        transport->disconnect(transport->self, connection->link.connection);
    }
    connection->closed = true;
}
