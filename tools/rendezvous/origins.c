#define _POSIX_C_SOURCE 200809L

#include "tools/rendezvous/origins.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

enum {
    IPV4_START = 12,
    IPV4_SIZE = 4,
    IPV4_LOOPBACK_NETWORK = 127,
    IPV6_NETWORK_SIZE = 8
};

static const ip_address ipv4_prefix = {{[10] = 0xff, [11] = 0xff}};

static bool is_ipv4(ip_address address) {
    return memcmp(address.bytes, ipv4_prefix.bytes, IPV4_START) == 0;
}

bool ip_address_parse(const char *text, ip_address *address) {
    ip_address read = ipv4_prefix;
    if (inet_pton(AF_INET, text, read.bytes + IPV4_START) != 1 &&
        inet_pton(AF_INET6, text, read.bytes) != 1) {
        return false;
    }
    *address = read;
    return true;
}

bool ip_address_is_loopback(ip_address address) {
    return is_ipv4(address) ? address.bytes[IPV4_START] == IPV4_LOOPBACK_NETWORK
                            : memcmp(address.bytes, &in6addr_loopback, sizeof address.bytes) == 0;
}

bool ip_address_parse_forwarded(const char *header, ip_address *address) {
    const char *comma = strrchr(header, ',');
    char *last = g_strstrip(g_strdup(comma != NULL ? comma + 1 : header));
    bool is_address = ip_address_parse(last, address);
    g_free(last);
    return is_address;
}

/* It has no colon, since it also goes into the user name for a TURN server. */
static void name_origin(ip_address address, origin *named) {
    bool ipv4 = is_ipv4(address);
    const uint8_t *bytes = ipv4 ? address.bytes + IPV4_START : address.bytes;
    uint64_t network = 0;
    for (int i = 0; i < (ipv4 ? IPV4_SIZE : IPV6_NETWORK_SIZE); i++) {
        network = network << 8 | bytes[i];
    }
    (void)snprintf(named->name, sizeof named->name, "%c-%" G_GINT64_MODIFIER "x", ipv4 ? '4' : '6',
                   (guint64)network);
}

origins origins_create(uint64_t max_connections) {
    return (origins){g_tree_new((GCompareFunc)g_strcmp0), max_connections};
}

static gboolean free_origin(void *name, void *freed, void *unused) {
    (void)name;
    (void)unused;
    g_free(freed);
    return FALSE;
}

void origins_destroy(origins *all) {
    g_tree_foreach(all->by_name, free_origin, NULL);
    g_tree_destroy(all->by_name);
}

/* An arrival weighs BURST_SECONDS against a rate of `max_connections`. The bucket is twice as deep
 * as the limit, and its upper half is for those that are told that the server is busy. */
origin_verdict origins_enter(origins *all, ip_address address, origin **entered) {
    origin wanted = {0};
    name_origin(address, &wanted);
    origin *found = g_tree_lookup(all->by_name, wanted.name);
    if (found == NULL) {
        found = g_memdup2(&wanted, sizeof wanted);
        g_tree_insert(all->by_name, found->name, found);
    }
    *entered = found;
    uint64_t limit = all->max_connections;
    allowance trial = found->arrivals;
    bool too_many = ++found->connections > limit || !allowance_spend(&trial, BURST_SECONDS, limit);
    if (found->connections > 2 * limit ||
        !allowance_spend(&found->arrivals, BURST_SECONDS, 2 * limit)) {
        return ORIGIN_FLOODING;
    }
    return too_many ? ORIGIN_BUSY : ORIGIN_WELCOME;
}

void origin_leave(origin *entered) {
    entered->connections--;
}

void origins_tick(origins *all) {
    GSList *forgotten = NULL;
    for (GTreeNode *node = g_tree_node_first(all->by_name); node != NULL;
         node = g_tree_node_next(node)) {
        origin *each = g_tree_node_value(node);
        allowance_tick(&each->arrivals, all->max_connections);
        if (each->connections == 0 && each->arrivals.spent == 0) {
            forgotten = g_slist_prepend(forgotten, each);
        }
    }
    for (GSList *link = forgotten; link != NULL; link = link->next) {
        g_tree_remove(all->by_name, ((origin *)link->data)->name);
    }
    g_slist_free_full(forgotten, g_free);
}
