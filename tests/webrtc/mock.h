/* A rendezvous within the test's own process, which can be made to lie. While it runs, the clock is
 * held, and moves a millisecond in each round. */
#ifndef RETICK_TESTS_WEBRTC_MOCK_H
#define RETICK_TESTS_WEBRTC_MOCK_H

#include "tests/webrtc/meeting.h"

typedef struct mock_rendezvous {
    char url[64];
    GPtrArray *heard; /* every message, as it came */

    const char *greeting; /* what it answers to hello. With "" it answers nothing at all */
    const char *misroute; /* if not null, the room that gets what is sent to any room */
    /* If not null, gives the data to pass on, for g_free(), or null to lose it. */
    char *(*tamper)(const char *data);
} mock_rendezvous;

extern mock_rendezvous mock;

/* A fixture's two halves. The second closes every party too. */
void start_mock(void);
void stop_mock(void);

/* Nothing more is heard from the newest connection, as when a NAT forgets it. */
void mock_forget_newest(void);

/* Delivers data to the holder of a room, from nobody who exists. */
void mock_forge(const char *room, const char *data);

#endif
