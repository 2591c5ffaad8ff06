#define _DEFAULT_SOURCE

#include "demo/play/network.h"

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
#include <retick/secure.h>

#include "demo/show/game.h"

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

static rtk_status write_udp_invitation(struct network *network, const char *bind) {
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bind, ":"), bind);
    if (strcmp(name, EVERY_INTERFACE) == 0) {
        snprintf(name, sizeof name, "localhost");
        find_own_name(name);
    }
    rtk_join_key key = {""};
    rtk_status status = rtk_secure_get_key(&network->transport, &key);
    snprintf(network->invitation.text, sizeof network->invitation.text, "%s:%u/%s", name,
             rtk_enet_port(&network->bare), key.text);
    return status;
}

static rtk_status listen_on_udp(struct network *network, const char *bind) {
    rtk_enet_def def = rtk_enet_defaults();
    def.address = bind;
    def.port = DEFAULT_PORT;
    rtk_join_key key;
    rtk_status status = rtk_enet_listen(&def, &network->bare);
    network->transport = network->bare;
    status = status == RTK_OK ? rtk_secure_host(NULL, &network->transport, &key) : status;
    return status == RTK_OK ? write_udp_invitation(network, bind) : status;
}

/* `address` may be a whole invitation, whose key then counts. */
static rtk_status dial_on_udp(struct network *network, const char *address, const char *key) {
    address += strspn(address, " ");
    const char *slash = strchr(address, '/');
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(address, "/ "), address);

    rtk_enet_def def = rtk_enet_defaults();
    def.address = name;
    def.port = DEFAULT_PORT;
    rtk_status status = rtk_enet_dial(&def, &network->bare);
    network->transport = network->bare;
    return status == RTK_OK
               ? rtk_secure_join(NULL, slash != NULL ? slash + 1 : key, &network->transport)
               : status;
}

static const char *text_or_null(const char *text) {
    return text[0] != '\0' ? text : NULL;
}

static void choose_webrtc(struct network *network, const struct options *options) {
    network->is_webrtc = true;
    network->def = rtk_webrtc_defaults();
    network->def.address = strcmp(options->bind, EVERY_INTERFACE) != 0 ? options->bind : NULL;
    network->def.authorities = text_or_null(options->authorities);
    network->def.relay_only = options->relay_only;
}

rtk_status network_listen(struct network *network, const struct options *options) {
    if (options->via[0] == '\0') {
        return listen_on_udp(network, options->bind);
    }
    choose_webrtc(network, options);
    network->def.rendezvous = options->via;
    network->def.page = options->game->has_page ? text_or_null(options->page) : NULL;
    rtk_status status = rtk_webrtc_host(&network->def, &network->bare, &network->invitation);
    network->transport = network->bare;
    return status;
}

rtk_status network_dial(struct network *network, const struct options *options) {
    if (!is_link(options->address)) {
        return dial_on_udp(network, options->address, options->key);
    }
    choose_webrtc(network, options);
    snprintf(network->invitation.text, sizeof network->invitation.text, "%s", options->address);
    rtk_status status = rtk_webrtc_join(&network->def, options->address, &network->bare);
    network->transport = network->bare;
    return status;
}

void network_close(struct network *network) {
    rtk_transport_destroy(&network->transport);
}

void network_take_over(struct network *network) {
    if (!network->is_webrtc) {
        (void)write_udp_invitation(network, EVERY_INTERFACE);
    }
}

rtk_status network_room_status(const struct network *network) {
    return network->is_webrtc ? rtk_webrtc_room_status(&network->bare) : RTK_OK;
}

const char *network_explain(const struct network *network, rtk_status status) {
    return network->is_webrtc ? explain_opening(&network->def, status) : rtk_status_message(status);
}
