/* The network and the clock, as the libraries under test see them. This program's own sendmsg(),
 * clock_gettime() and gettimeofday() stand in for the C library's, so that ENet and WebRTC meet the
 * same loss and delay, and a busy machine changes no result. 64-bit Linux only. */
#ifndef RETICK_TESTS_WEBRTC_WIRE_H
#define RETICK_TESTS_WEBRTC_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What happens to each UDP datagram. */
typedef struct weather {
    uint32_t delay_us; /* one way */
    uint32_t loss_percent;
    bool doubled;
    void (*meddle)(uint8_t *datagram, size_t size); /* sees it first, and may change it */
} weather;

/* Of all that was sent. The bytes include the headers of UDP and IPv4. */
typedef struct wire_totals {
    uint64_t datagrams, bytes;
    bool last_was_lost;
} wire_totals;

void set_weather(weather coming);
wire_totals get_wire_totals(void);

/* Nothing more gets through from the sockets that have sent so far. */
void break_paths(void);

/* Sends the datagrams whose delay is over. */
void deliver_datagrams(void);

/* A clock that is held moves only when it is told to. */
void hold_clock(bool held);

/* A clock that is hurried jumps at each reading, held or not. So any wait is soon over. */
void hurry_clock(bool hurried);

/* Moves a clock that is held, and otherwise sleeps. */
void pass_time(uint32_t duration_us);

#endif
