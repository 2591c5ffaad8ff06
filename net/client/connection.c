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
        rtk_status reason = connection->trouble != RTK_OK ? connection->trouble : RTK_UNREACHABLE;
        return connection->waited_us > def->connect_timeout_us ? reason : RTK_OK;
    }
    bool silent = now_us - connection->link.heard_us > def->timeout_us;
    return silent ? RTK_HOST_LOST : RTK_OK;
}

void rtk_connection_close(host_connection *connection) {
    rtk_link_cut(&connection->link);
    connection->closed = true;
}
