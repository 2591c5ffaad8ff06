#define _DEFAULT_SOURCE

#include "demo/play/udp.h"

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <stdlib.h>
#else
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#endif

#include <retick/enet.h>

#define EVERY_INTERFACE "0.0.0.0"

enum {
    DEFAULT_PORT = 47800,
    NAME_CAPACITY = 256
};

/* Writes a name by which the local network knows this machine, if it finds one. */
static void find_own_name(char name[NAME_CAPACITY]) {
#ifdef _WIN32
    if (getenv("COMPUTERNAME") != NULL) {
        snprintf(name, NAME_CAPACITY, "%s", getenv("COMPUTERNAME"));
    }
#else
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) {
        return;
    }
    for (const struct ifaddrs *one = all; one != NULL; one = one->ifa_next) {
        if (one->ifa_addr != NULL && one->ifa_addr->sa_family == AF_INET &&
            (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            struct sockaddr_in address;
            memcpy(&address, one->ifa_addr, sizeof address);
            inet_ntop(AF_INET, &address.sin_addr, name, NAME_CAPACITY);
            break;
        }
    }
    freeifaddrs(all);
#endif
}

rtk_status udp_listen(const char *bind, rtk_transport *transport, struct invitation *invitation) {
    rtk_enet_def def = rtk_enet_defaults();
    def.address = bind;
    def.port = DEFAULT_PORT;
    rtk_status status = rtk_enet_listen(&def, transport);
    if (status != RTK_OK) {
        return status;
    }
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bind, ":"), bind);
    if (strcmp(name, EVERY_INTERFACE) == 0) {
        snprintf(name, sizeof name, "localhost");
        find_own_name(name);
    }
    snprintf(invitation->address, sizeof invitation->address, "%s:%u", name,
             rtk_enet_port(transport));
    rtk_secure_def secure = rtk_secure_defaults();
    return rtk_secure_host(&secure, transport, &invitation->key);
}

rtk_status udp_dial(const char *address, const char *key, rtk_transport *transport) {
    address += strspn(address, " ");
    const char *slash = strchr(address, '/');
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(address, "/ "), address);

    rtk_enet_def def = rtk_enet_defaults();
    def.address = name;
    def.port = DEFAULT_PORT;
    rtk_status status = rtk_enet_dial(&def, transport);
    rtk_secure_def secure = rtk_secure_defaults();
    return status == RTK_OK ? rtk_secure_join(&secure, slash != NULL ? slash + 1 : key, transport)
                            : status;
}
