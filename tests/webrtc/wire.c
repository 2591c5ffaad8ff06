#define _DEFAULT_SOURCE
#include "tests/webrtc/wire.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include <glib.h>

#define STANDS_IN __attribute__((visibility("default")))

enum {
    LARGEST_DATAGRAM = 8192,
    UDP_AND_IP_HEADERS = 28,
    HURRIED_JUMP_US = 10000,
};

/* The clock */

static _Atomic int64_t held_at_us; /* 0 while it runs */
static _Atomic int64_t ahead_us;   /* of the machine's clock */
static _Atomic int64_t jump_us;

static int64_t machine_us(clockid_t clock) {
    struct timespec now = {0};
    syscall(SYS_clock_gettime, clock, &now);
    return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static int64_t steady_us(void) {
    int64_t jump = jump_us;
    if (held_at_us != 0) {
        held_at_us += jump;
        return held_at_us;
    }
    ahead_us += jump;
    return machine_us(CLOCK_MONOTONIC) + ahead_us;
}

static int64_t calendar_us(void) {
    static _Atomic int64_t start_us;
    if (start_us == 0) {
        start_us = machine_us(CLOCK_REALTIME) - machine_us(CLOCK_MONOTONIC);
    }
    return start_us + steady_us();
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): theirs are reserved names */

STANDS_IN int clock_gettime(clockid_t clock, struct timespec *now) {
    if (clock != CLOCK_MONOTONIC && clock != CLOCK_REALTIME) {
        return (int)syscall(SYS_clock_gettime, clock, now);
    }
    int64_t now_us = clock == CLOCK_MONOTONIC ? steady_us() : calendar_us();
    *now = (struct timespec){now_us / G_USEC_PER_SEC, now_us % G_USEC_PER_SEC * 1000};
    return 0;
}

STANDS_IN int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    int64_t now_us = calendar_us();
    *now = (struct timeval){now_us / G_USEC_PER_SEC, now_us % G_USEC_PER_SEC};
    return 0;
}

void hurry_clock(bool hurried) {
    jump_us = hurried ? HURRIED_JUMP_US : 0;
}

void hold_clock(bool held) {
    int64_t now_us = steady_us();
    ahead_us = now_us - machine_us(CLOCK_MONOTONIC);
    held_at_us = held ? now_us : 0;
}

void pass_time(uint32_t duration_us) {
    if (held_at_us != 0) {
        held_at_us += duration_us;
    } else {
        g_usleep(duration_us);
    }
}

/* The network */

typedef struct datagram {
    int64_t due_us;
    int socket; /* a duplicate, as the sender may close its own */
    struct sockaddr_storage to;
    socklen_t to_size;
    size_t size;
    uint8_t bytes[LARGEST_DATAGRAM];
} datagram;

G_LOCK_DEFINE_STATIC(network); /* for transports on several threads */
static weather present;
static wire_totals totals;
static GQueue under_way;
static bool used_ports[UINT16_MAX + 1], broken_ports[UINT16_MAX + 1];

void set_weather(weather coming) {
    present = coming;
}

wire_totals get_wire_totals(void) {
    return totals;
}

void break_paths(void) {
    memcpy(broken_ports, used_ports, sizeof broken_ports);
}

void deliver_datagrams(void) {
    G_LOCK(network);
    while (under_way.head != NULL && ((datagram *)under_way.head->data)->due_us <= steady_us()) {
        datagram *due = g_queue_pop_head(&under_way);
        for (int copies = present.doubled ? 2 : 1; copies > 0; copies--) {
            sendto(due->socket, due->bytes, due->size, 0, (void *)&due->to, due->to_size);
        }
        close(due->socket);
        g_free(due);
    }
    G_UNLOCK(network);
}

static bool is_udp(int socket) {
    int type = 0;
    socklen_t size = sizeof type;
    return getsockopt(socket, SOL_SOCKET, SO_TYPE, &type, &size) == 0 && type == SOCK_DGRAM;
}

static bool is_lost(int socket) {
    struct sockaddr_in6 own = {0}; /* IPv4 has its port in the same place */
    getsockname(socket, (void *)&own, &(socklen_t){sizeof own});
    used_ports[own.sin6_port] = true;

    static GRand *dice;
    dice = dice != NULL ? dice : g_rand_new_with_seed(1);
    return broken_ports[own.sin6_port] ||
           (uint32_t)g_rand_int_range(dice, 0, 100) < present.loss_percent;
}

static datagram *gather(const struct msghdr *message) {
    datagram *whole = g_new0(datagram, 1);
    memcpy(&whole->to, message->msg_name, message->msg_namelen);
    whole->to_size = message->msg_namelen;
    for (size_t i = 0; i < message->msg_iovlen; i++) {
        const struct iovec *piece = &message->msg_iov[i];
        g_assert(whole->size + piece->iov_len <= sizeof whole->bytes);
        if (piece->iov_len > 0) { /* or it may have no address */
            memcpy(whole->bytes + whole->size, piece->iov_base, piece->iov_len);
        }
        whole->size += piece->iov_len;
    }
    return whole;
}

STANDS_IN ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
    if (!is_udp(socket) || message->msg_name == NULL) {
        return syscall(SYS_sendmsg, socket, message, flags);
    }
    G_LOCK(network);
    datagram *sent = gather(message);
    size_t size = sent->size;
    totals.datagrams++;
    totals.bytes += size + UDP_AND_IP_HEADERS;
    if (present.meddle != NULL) {
        present.meddle(sent->bytes, size);
    }
    totals.last_was_lost = is_lost(socket);
    if (totals.last_was_lost) {
        g_free(sent);
    } else {
        sent->due_us = steady_us() + present.delay_us;
        sent->socket = dup(socket);
        g_queue_push_tail(&under_way, sent);
    }
    G_UNLOCK(network);
    deliver_datagrams();
    return (ssize_t)size;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
