/* For a build without ENet: the commands exist, and say why they cannot run. */
#include "tools/net/socket.h"
#include "tools/net/ticket_file.h"

int socket_listen(const socket_options *chosen, net_socket *opened) {
    (void)chosen;
    (void)opened;
    return cli_fail("this build has no ENet, so it cannot use UDP; try 'retick netsim'");
}

int socket_dial(const socket_options *chosen, net_socket *opened) {
    return socket_listen(chosen, opened);
}

void socket_close(net_socket *opened) {
    (void)opened;
}

void socket_print_new_way_in(const net_socket *opened, FILE *log) {
    (void)opened;
    (void)log;
}

uint64_t socket_wait(net_socket *opened) {
    (void)opened;
    return 0;
}

bool socket_interrupted(void) {
    return true;
}

void socket_traffic(const net_socket *opened, uint64_t *sent, uint64_t *received) {
    (void)opened;
    *sent = 0;
    *received = 0;
}

void ticket_file_open(const ticket_owner *owner, ticket_file *file) {
    (void)owner;
    *file = (ticket_file){0};
}

void ticket_file_store(ticket_file *file, const rtk_ticket *ticket) {
    (void)file;
    (void)ticket;
}

void ticket_file_close(ticket_file *file) {
    (void)file;
}
