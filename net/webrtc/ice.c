#include "net/webrtc/ice.h"

#include <nice/interfaces.h>

enum {
    COMPONENT = 1, /* a stream's only one */
    MAX_REMOTE_CANDIDATES = 64,
    PROBE_SPACING_MS = 5, /* the least that RFC 8445 allows */
    /* Requests to STUN and TURN servers are repeated after this time, which then doubles. */
    FIRST_REPEAT_MS = 150,
    REQUESTS = 7,
    PARTING_REPEAT_MS = 50,
    PARTING_REQUESTS = 2,
};

/* Addresses */

static bool is_loopback(const char *host) {
    GInetAddress *address = g_inet_address_new_from_string(host);
    bool loopback = address != NULL ? g_inet_address_get_is_loopback(address)
                                    : g_ascii_strcasecmp(host, "localhost") == 0;
    g_clear_object(&address);
    return loopback;
}

bool rtk_ice_choose_addresses(ice_site *site, const char *address, const char *rendezvous_host) {
    nice_address_init(&site->only_address);
    site->loopback = is_loopback(address != NULL ? address : rendezvous_host);
    return address == NULL || nice_address_set_from_string(&site->only_address, address);
}

/* An IPv6 address that is local to a link means nothing without the name of an interface. */
static bool is_usable(const ice_site *site, const NiceAddress *address) {
    char text[NICE_ADDRESS_STRING_LEN];
    nice_address_to_string(address, text);
    GInetAddress *ip = g_inet_address_new_from_string(text);
    bool usable = ip != NULL && !g_inet_address_get_is_any(ip) &&
                  !g_inet_address_get_is_multicast(ip) && !g_inet_address_get_is_link_local(ip) &&
                  (site->loopback || !g_inet_address_get_is_loopback(ip));
    g_clear_object(&ip);
    return usable;
}

static bool add_own_addresses(const ice_path *path) {
    ice_site *site = path->site;
    if (nice_address_is_valid(&site->only_address)) {
        return nice_agent_add_local_address(path->agent, &site->only_address);
    }
    bool found = false;
    GList *all = nice_interfaces_get_local_ips(site->loopback);
    for (const GList *item = all; item != NULL; item = item->next) {
        NiceAddress address;
        nice_address_init(&address);
        if (nice_address_set_from_string(&address, item->data) && is_usable(site, &address)) {
            found = nice_agent_add_local_address(path->agent, &address) || found;
        }
    }
    g_list_free_full(all, g_free);
    return found;
}

/* Opening and closing */

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libnice's */
static void on_received(NiceAgent *agent, guint stream, guint component, guint size,
                        gchar *datagram, gpointer self) {
    (void)agent;
    (void)stream;
    (void)component;
    ice_path *path = self;
    path->site->traffic.received_packets++;
    path->site->traffic.received_bytes += size;
    path->on_datagram(path->self, (const uint8_t *)datagram, size);
}

static void on_candidate(NiceAgent *agent, NiceCandidate *found, gpointer self) {
    ice_path *path = self;
    if (found->type == NICE_CANDIDATE_TYPE_PEER_REFLEXIVE) {
        return; /* it is the peer that told us */
    }
    NiceCandidate *told = nice_candidate_copy(found);
    if (path->site->relay_only) {
        nice_address_set_ipv4(&told->base_addr, 0); /* or the text would name the hidden address */
    }
    g_queue_push_tail(&path->untold, nice_agent_generate_local_candidate_sdp(agent, told));
    nice_candidate_free(told);
}

static void on_pair_selected(ice_path *path) {
    path->connected = true;
}

typedef struct relay_lookup {
    ice_site *site;
    const ice_path *path; /* gone once this is cancelled */
    GCancellable *cancellable;
    ice_server server;
} relay_lookup;

static void use_relay(const relay_lookup *lookup, const GList *addresses, GSocketFamily family) {
    while (addresses != NULL && g_inet_address_get_family(addresses->data) != family) {
        addresses = addresses->next;
    }
    if (addresses != NULL) {
        const ice_server *server = &lookup->server;
        char *address = g_inet_address_to_string(addresses->data);
        nice_agent_set_relay_info(lookup->path->agent, lookup->path->stream, COMPONENT, address,
                                  server->port, server->username, server->password,
                                  NICE_RELAY_TYPE_TURN_UDP);
        g_free(address);
    }
}

static void on_relay_found(GObject *resolver, GAsyncResult *result, gpointer self) {
    relay_lookup *lookup = self;
    GList *addresses = g_resolver_lookup_by_name_finish(G_RESOLVER(resolver), result, NULL);
    if (!g_cancellable_is_cancelled(lookup->cancellable)) {
        use_relay(lookup, addresses, G_SOCKET_FAMILY_IPV4);
        use_relay(lookup, addresses, G_SOCKET_FAMILY_IPV6);
    }
    lookup->site->unfinished--;
    g_resolver_free_addresses(addresses);
    g_object_unref(lookup->cancellable);
    g_free(lookup);
}

/* libnice could look the name up, but then ignores the replies of a relay with several addresses.
 */
static void find_relay(const ice_path *path, const ice_server *server) {
    relay_lookup *lookup = g_new(relay_lookup, 1);
    *lookup = (relay_lookup){path->site, path, g_object_ref(path->lookups), *server};
    GResolver *resolver = g_resolver_get_default();
    path->site->unfinished++;
    g_resolver_lookup_by_name_async(resolver, server->host, path->lookups, on_relay_found, lookup);
    g_object_unref(resolver);
}

/* libnice takes one STUN server, and also learns this machine's address from each TURN server. */
static void use_server(const ice_path *path, const ice_server *server) {
    if (server->kind == SERVER_STUN) {
        g_object_set(path->agent, "stun-server", server->host, "stun-server-port",
                     (guint)server->port, NULL);
    } else {
        find_relay(path, server);
    }
}

bool rtk_ice_open(ice_path *path, const ice_servers *servers, bool calling) {
    GMainContext *context = path->site->context;
    path->agent = g_object_new(
        NICE_TYPE_AGENT, "main-context", context, "compatibility", NICE_COMPATIBILITY_RFC5245,
        "controlling-mode", (gboolean)calling, "ice-trickle", TRUE, "upnp", FALSE, "ice-tcp", FALSE,
        "force-relay", (gboolean)path->site->relay_only, "stun-pacing-timer",
        (guint)PROBE_SPACING_MS, "stun-initial-timeout", (guint)FIRST_REPEAT_MS,
        "stun-max-retransmissions", (guint)REQUESTS, NULL);
    path->lookups = g_cancellable_new();
    path->stream = nice_agent_add_stream(path->agent, 1);
    g_signal_connect(path->agent, "new-candidate-full", G_CALLBACK(on_candidate), path);
    g_signal_connect_swapped(path->agent, "new-selected-pair-full", G_CALLBACK(on_pair_selected),
                             path);
    nice_agent_attach_recv(path->agent, path->stream, COMPONENT, context, on_received, path);
    for (uint32_t i = 0; i < servers->count; i++) {
        use_server(path, &servers->items[i]);
    }
    return add_own_addresses(path) && nice_agent_gather_candidates(path->agent, path->stream);
}

/* NOLINTBEGIN(readability-non-const-parameter): the type is libnice's */
static void on_received_late(NiceAgent *agent, guint stream, guint component, guint size,
                             gchar *datagram, gpointer self) {
    (void)agent;
    (void)stream;
    (void)component;
    (void)size;
    (void)datagram;
    (void)self;
}
/* NOLINTEND(readability-non-const-parameter) */

static void on_closed(GObject *agent, GAsyncResult *result, gpointer self) {
    (void)result;
    ice_site *site = self;
    site->unfinished--;
    g_object_unref(agent);
}

/* The agent goes on reading, to hear from the TURN server, but does not wait long for that. */
void rtk_ice_close(ice_path *path) {
    NiceAgent *agent = g_steal_pointer(&path->agent);
    if (agent == NULL) {
        return;
    }
    g_cancellable_cancel(path->lookups);
    g_clear_object(&path->lookups);
    g_queue_clear_full(&path->untold, g_free);
    g_signal_handlers_disconnect_by_data(agent, path);
    nice_agent_attach_recv(agent, path->stream, COMPONENT, path->site->context, on_received_late,
                           NULL);
    g_object_set(agent, "stun-initial-timeout", (guint)PARTING_REPEAT_MS,
                 "stun-max-retransmissions", (guint)PARTING_REQUESTS, NULL);
    path->connected = false;
    path->site->unfinished++;
    nice_agent_close_async(agent, on_closed, path->site);
}

/* Candidates */

bool rtk_ice_next_candidate(ice_path *path, candidate *own) {
    char *line = g_queue_pop_head(&path->untold);
    if (line == NULL) {
        return false;
    }
    g_strlcpy(own->text, line + strlen("a="), sizeof own->text);
    g_free(line);
    return true;
}

void rtk_ice_describe(ice_path *path, description *own) {
    char *name = NULL;
    char *password = NULL;
    if (nice_agent_get_local_credentials(path->agent, path->stream, &name, &password)) {
        g_strlcpy(own->ice_name, name, sizeof own->ice_name);
        g_strlcpy(own->ice_password, password, sizeof own->ice_password);
    }
    g_free(name);
    g_free(password);
    while (own->candidate_count < MAX_CANDIDATES &&
           rtk_ice_next_candidate(path, &own->candidates[own->candidate_count])) {
        own->candidate_count++;
    }
}

/* Only UDP is used, and libnice's parser must be kept from a TCP candidate that lacks its type. */
static NiceCandidate *parse_candidate(const ice_path *path, const char *text) {
    char *line = g_strconcat("a=", text, NULL);
    char **words = g_strsplit(line, " ", 4);
    bool udp = g_strv_length(words) == 4 && g_ascii_strcasecmp(words[2], "udp") == 0;
    NiceCandidate *parsed =
        udp ? nice_agent_parse_remote_candidate_sdp(path->agent, path->stream, line) : NULL;
    g_strfreev(words);
    g_free(line);
    return parsed;
}

bool rtk_ice_add_candidate(ice_path *path, const char *text) {
    NiceCandidate *remote = parse_candidate(path, text);
    if (remote == NULL) {
        return false;
    }
    GSList list = {.data = remote};
    bool added = path->remote_candidates < MAX_REMOTE_CANDIDATES &&
                 remote->component_id == COMPONENT && nice_address_get_port(&remote->addr) != 0 &&
                 is_usable(path->site, &remote->addr) &&
                 nice_agent_set_remote_candidates(path->agent, path->stream, COMPONENT, &list) > 0;
    path->remote_candidates += added;
    nice_candidate_free(remote);
    return added;
}

void rtk_ice_meet(ice_path *path, const description *remote) {
    nice_agent_set_remote_credentials(path->agent, path->stream, remote->ice_name,
                                      remote->ice_password);
    for (uint32_t i = 0; i < remote->candidate_count; i++) {
        rtk_ice_add_candidate(path, remote->candidates[i].text);
    }
}

/* Using the path */

void rtk_ice_send(ice_path *path, const void *datagram, size_t size) {
    if (nice_agent_send(path->agent, path->stream, COMPONENT, (guint)size, datagram) > 0) {
        path->site->traffic.sent_packets++;
        path->site->traffic.sent_bytes += size;
    }
}

void rtk_ice_report(const ice_path *path, rtk_webrtc_path *report) {
    NiceCandidate *own = NULL;
    NiceCandidate *remote = NULL;
    if (nice_agent_get_selected_pair(path->agent, path->stream, COMPONENT, &own, &remote)) {
        report->relayed =
            own->type == NICE_CANDIDATE_TYPE_RELAYED || remote->type == NICE_CANDIDATE_TYPE_RELAYED;
        report->ipv6 = nice_address_ip_version(&remote->addr) == 6;
    }
}
