/* SCTP is made for bulk transfer. After a loss it shrinks its congestion window to one or two
 * packets, and every message then queues for that window, unreliable ones too. usrsctp has no
 * setting for the least window, but counts it in packets of the path's size. So it is told that
 * packets are huge, and the bundler cuts them down. Reliable data is kept to a fixed window below
 * that one, as in ENet, which always leaves room for an unreliable message.
 *
 * usrsctp's state belongs to the process, and its timers run for all associations at once. So one
 * lock guards every call, and packets wait in an outbox for the thread that owns them. */
#define _DEFAULT_SOURCE
#include "net/webrtc/sctp.h"

#include <errno.h>
#include <string.h>

#include <usrsctp.h>

#include "net/webrtc/sdp.h"

enum {
    CLAIMED_MTU = 64000,
    RELIABLE_WINDOW = 48000,             /* in bytes that are not yet acknowledged */
    UNRELIABLE_WINDOW = 2 * CLAIMED_MTU, /* beyond it, a message counts as lost */
    RECEIVE_WINDOW = 1 << 20,
    MAX_OUTBOX = 1 << 20,
    MAX_CHUNKS = 16384, /* more than a window holds */
    STREAMS = 16,
    PROTOCOL_TEXT = 51,
    PROTOCOL_BINARY = 53,

    /* The time before a chunk is sent again follows the round trip, within these bounds. */
    SHORTEST_REPEAT_MS = 150,
    HANDSHAKE_REPEAT_MS = 250,
    LONGEST_REPEAT_MS = 1000,
    ACKNOWLEDGEMENT_DELAY_MS = 20, /* and then the bundler's wait */
};

/* The state of the process */

static GMutex lock;
static GPtrArray *slots; /* of associations, or null where one has closed */
static gint64 timers_run_us;

/* usrsctp calls this within some other call, and so under the lock. */
static int on_packet(void *address, void *packet, size_t size, uint8_t service, uint8_t whole) {
    (void)service;
    (void)whole;
    association *link = g_ptr_array_index(slots, GPOINTER_TO_UINT(address) - 1);
    if (link != NULL && link->outbox->len < MAX_OUTBOX) {
        g_byte_array_append(link->outbox, (const guint8 *)&size, sizeof size);
        g_byte_array_append(link->outbox, packet, (guint)size);
    }
    return 0;
}

static void start_library(void) {
    slots = g_ptr_array_new();
    timers_run_us = g_get_monotonic_time();
    usrsctp_init_nothreads(0, on_packet, NULL);
    usrsctp_enable_crc32c_offload(); /* the bundler writes checksums, and DTLS has checked more */
    usrsctp_sysctl_set_sctp_ecn_enable(0);
    usrsctp_sysctl_set_sctp_auto_asconf(0);
    usrsctp_sysctl_set_sctp_asconf_enable(0);
    usrsctp_sysctl_set_sctp_auth_enable(0);
    /* With plain acknowledgements the sender gives up on only one lost message in each round trip,
     * so under heavy loss the list of gaps grows without end. These final ones let it pass all. */
    usrsctp_sysctl_set_sctp_nrsack_enable(1);
    usrsctp_sysctl_set_sctp_do_drain(0);
    usrsctp_sysctl_set_sctp_max_retran_chunk(0);
    usrsctp_sysctl_set_sctp_max_burst_default(0);
    usrsctp_sysctl_set_sctp_fr_max_burst_default(0);
    usrsctp_sysctl_set_sctp_max_chunks_on_queue(MAX_CHUNKS);
}

static void *address_of(const association *link) {
    return GUINT_TO_POINTER(link->slot); /* NOLINT(performance-no-int-to-ptr): it is only a name */
}

/* Addresses are used again, and never withdrawn: that would wake a thread of usrsctp's own. */
static void take_slot(association *link) {
    guint index = 0;
    bool vacant = g_ptr_array_find(slots, NULL, &index);
    link->slot = (vacant ? index : slots->len) + 1;
    if (vacant) {
        g_ptr_array_index(slots, index) = link;
    } else {
        g_ptr_array_add(slots, link);
        usrsctp_register_address(address_of(link));
    }
}

void rtk_sctp_run_timers(void) {
    g_mutex_lock(&lock);
    gint64 elapsed_ms = (g_get_monotonic_time() - timers_run_us) / 1000;
    if (slots != NULL && elapsed_ms > 0) {
        timers_run_us += elapsed_ms * 1000;
        usrsctp_handle_timers((uint32_t)MIN(elapsed_ms, LONGEST_REPEAT_MS));
    }
    g_mutex_unlock(&lock);
}

/* Opening and closing */

#define SET_OPTION(link, level, name, type, ...)                                                   \
    (usrsctp_setsockopt((link)->socket, (level), (name), &(type){__VA_ARGS__}, sizeof(type)) == 0)

static bool set_longest_repeat(const association *link, uint32_t milliseconds) {
    return SET_OPTION(link, IPPROTO_SCTP, SCTP_RTOINFO, struct sctp_rtoinfo,
                      .srto_initial = HANDSHAKE_REPEAT_MS, .srto_min = SHORTEST_REPEAT_MS,
                      .srto_max = milliseconds);
}

/* It never gives up on a peer, because the match decides who is gone. */
static bool configure(const association *link) {
    return usrsctp_set_non_blocking(link->socket, 1) == 0 &&
           set_longest_repeat(link, HANDSHAKE_REPEAT_MS) &&
           SET_OPTION(link, SOL_SOCKET, SO_LINGER, struct linger, .l_onoff = 1) &&
           SET_OPTION(link, SOL_SOCKET, SO_RCVBUF, int, RECEIVE_WINDOW) &&
           SET_OPTION(link, IPPROTO_SCTP, SCTP_NODELAY, int, 1) &&
           SET_OPTION(link, IPPROTO_SCTP, SCTP_RECVRCVINFO, int, 1) &&
           SET_OPTION(link, IPPROTO_SCTP, SCTP_FRAGMENT_INTERLEAVE, int, 0) &&
           SET_OPTION(link, IPPROTO_SCTP, SCTP_INITMSG, struct sctp_initmsg,
                      .sinit_num_ostreams = STREAMS, .sinit_max_instreams = STREAMS,
                      .sinit_max_attempts = UINT16_MAX) &&
           SET_OPTION(link, IPPROTO_SCTP, SCTP_ASSOCINFO, struct sctp_assocparams,
                      .sasoc_asocmaxrxt = UINT16_MAX) &&
           SET_OPTION(link, IPPROTO_SCTP, SCTP_DELAYED_SACK, struct sctp_sack_info,
                      .sack_delay = ACKNOWLEDGEMENT_DELAY_MS) &&
           SET_OPTION(link, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS, struct sctp_paddrparams,
                      .spp_flags = SPP_PMTUD_DISABLE | SPP_HB_DISABLE, .spp_pathmtu = CLAIMED_MTU,
                      .spp_pathmaxrxt = UINT16_MAX);
}

static bool start_handshake(const association *link, uint16_t remote_port) {
    struct sockaddr_conn own = {
        .sconn_family = AF_CONN, .sconn_port = g_htons(SCTP_PORT), .sconn_addr = address_of(link)};
    struct sockaddr_conn remote = own;
    remote.sconn_port = g_htons(remote_port);
    return usrsctp_bind(link->socket, (struct sockaddr *)&own, sizeof own) == 0 &&
           (usrsctp_connect(link->socket, (struct sockaddr *)&remote, sizeof remote) == 0 ||
            errno == EINPROGRESS);
}

bool rtk_sctp_open(association *link, uint16_t remote_port) {
    *link = (association){.outbox = g_byte_array_new(), .sending = g_byte_array_new()};
    rtk_sctp_run_timers(); /* so that the new ones start from the present */
    g_mutex_lock(&lock);
    if (slots == NULL) {
        start_library();
    }
    take_slot(link);
    link->socket = usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, NULL, NULL, 0, NULL);
    bool opened = link->socket != NULL && configure(link) && start_handshake(link, remote_port);
    g_mutex_unlock(&lock);
    return opened;
}

void rtk_sctp_close(association *link) {
    if (link->slot == 0) {
        return;
    }
    g_mutex_lock(&lock);
    g_ptr_array_index(slots, link->slot - 1) = NULL;
    if (link->socket != NULL) {
        usrsctp_close(link->socket);
    }
    g_mutex_unlock(&lock);
    g_byte_array_unref(link->outbox);
    g_byte_array_unref(link->sending);
    *link = (association){0};
}

/* All zero once the association is over. */
static struct sctp_status status_of(const association *link) {
    struct sctp_status status = {0};
    socklen_t size = sizeof status;
    g_mutex_lock(&lock);
    bool known = usrsctp_getsockopt(link->socket, IPPROTO_SCTP, SCTP_STATUS, &status, &size) == 0;
    g_mutex_unlock(&lock);
    return known ? status : (struct sctp_status){0};
}

bool rtk_sctp_finish_handshake(association *link) {
    if (status_of(link).sstat_state != SCTP_ESTABLISHED) {
        return false;
    }
    g_mutex_lock(&lock);
    bool finished = set_longest_repeat(link, LONGEST_REPEAT_MS);
    g_mutex_unlock(&lock);
    return finished;
}

bool rtk_sctp_all_acknowledged(association *link) {
    return status_of(link).sstat_unackdata == 0;
}

/* Packets */

void rtk_sctp_take_packet(association *link, const uint8_t *packet, size_t size) {
    g_mutex_lock(&lock);
    usrsctp_conninput(address_of(link), packet, size, 0);
    g_mutex_unlock(&lock);
}

void rtk_sctp_give_packets(association *link, bundler *out) {
    g_mutex_lock(&lock);
    GByteArray *packets = link->outbox;
    link->outbox = link->sending;
    link->sending = packets;
    g_mutex_unlock(&lock);
    for (size_t start = 0, size = 0; start < packets->len; start += sizeof size + size) {
        memcpy(&size, packets->data + start, sizeof size);
        rtk_bundler_add(out, packets->data + start + sizeof size, size);
    }
    g_byte_array_set_size(packets, 0);
}

/* Messages */

static struct sctp_sendv_spa options_for(message_kind kind) {
    struct sctp_sendv_spa options = {
        .sendv_flags = SCTP_SEND_SNDINFO_VALID,
        .sendv_sndinfo = {.snd_sid = RTK_CHANNEL_RELIABLE, .snd_ppid = g_htonl(PROTOCOL_BINARY)}};
    if (kind == MESSAGE_UNRELIABLE) {
        options.sendv_sndinfo.snd_sid = RTK_CHANNEL_UNRELIABLE;
        options.sendv_sndinfo.snd_flags = SCTP_UNORDERED;
        options.sendv_flags |= SCTP_SEND_PRINFO_VALID;
        options.sendv_prinfo = (struct sctp_prinfo){.pr_policy = SCTP_PR_SCTP_RTX, .pr_value = 0};
    } else if (kind == MESSAGE_TEXT) {
        options.sendv_sndinfo.snd_ppid = g_htonl(PROTOCOL_TEXT);
        options.sendv_sndinfo.snd_flags = SCTP_SACK_IMMEDIATELY; /* a farewell is waiting for it */
    }
    return options;
}

/* The size of the send buffer serves as the window. */
bool rtk_sctp_send(association *link, message_kind kind, const void *data, size_t size) {
    struct sctp_sendv_spa options = options_for(kind);
    int limit = kind == MESSAGE_UNRELIABLE ? UNRELIABLE_WINDOW : RELIABLE_WINDOW;
    g_mutex_lock(&lock);
    if (limit != link->send_limit && SET_OPTION(link, SOL_SOCKET, SO_SNDBUF, int, limit)) {
        link->send_limit = limit;
    }
    ssize_t sent = usrsctp_sendv(link->socket, data, size, NULL, 0, &options, sizeof options,
                                 SCTP_SENDV_SPA, 0);
    g_mutex_unlock(&lock);
    return sent > 0;
}

static message_kind kind_of(const struct sctp_rcvinfo *info) {
    uint32_t protocol = g_ntohl(info->rcv_ppid);
    if (protocol == PROTOCOL_BINARY && info->rcv_sid <= RTK_CHANNEL_RELIABLE) {
        return (message_kind)info->rcv_sid;
    }
    return protocol == PROTOCOL_TEXT && info->rcv_sid == RTK_CHANNEL_RELIABLE ? MESSAGE_TEXT
                                                                              : MESSAGE_BAD;
}

/* Reads a message, or as much of one as fits. */
static bool read_piece(const association *link, channel_message *message, bool *last) {
    struct sctp_rcvinfo info = {0};
    socklen_t info_size = sizeof info;
    unsigned int info_type = 0;
    int flags = 0;
    g_mutex_lock(&lock);
    ssize_t size = usrsctp_recvv(link->socket, message->data, RTK_TRANSPORT_MESSAGE_LIMIT, NULL,
                                 NULL, &info, &info_size, &info_type, &flags);
    bool nothing = size < 0 && errno == EWOULDBLOCK;
    g_mutex_unlock(&lock);
    *last = size <= 0 || (flags & MSG_EOR) != 0;
    message->kind = size > 0 ? kind_of(&info) : MESSAGE_END;
    message->size = size > 0 ? (size_t)size : 0;
    message->data[message->size] = 0;
    return !nothing;
}

bool rtk_sctp_receive(association *link, channel_message *message) {
    bool last = false;
    while (read_piece(link, message, &last)) {
        if (last) {
            if (link->within_message && message->kind != MESSAGE_END) {
                message->kind = MESSAGE_BAD;
            }
            link->within_message = false;
            return true;
        }
        link->within_message = true;
    }
    return false;
}
