/* Every seat's inputs as the host broadcasts them, on their way into the timeline. */
#ifndef RETICK_NET_CLIENT_REMOTE_INPUTS_H
#define RETICK_NET_CLIENT_REMOTE_INPUTS_H

#include "net/session/slots.h"

typedef struct remote_inputs {
    input_log log;
    uint64_t fed[RTK_MAX_SEATS]; /* each seat's inputs before this frame are in the timeline */
    bool started;                /* there is an origin */
    uint64_t origin;             /* the frame from which the host sends them */
} remote_inputs;

/* The timeline, and the first frame for which it takes no input yet. */
typedef struct input_sink {
    rtk_timeline *timeline;
    const rtk_game *game;
    uint64_t limit;
} input_sink;

void rtk_remote_inputs_restart(remote_inputs *inputs, uint64_t origin);

/* Forgets the inputs from that frame on, which becomes the origin. */
void rtk_remote_inputs_rewind(remote_inputs *inputs, uint64_t frame);

/* Makes room for every input from frame `oldest` on and `spare` frames more, unless that is over
 * the limit. False if memory runs out. */
bool rtk_remote_inputs_make_room(remote_inputs *inputs, const rtk_allocator *allocator,
                                 uint64_t oldest, uint32_t spare, size_t byte_limit);

/* Reads the window of a tick packet, keeping every frame from `oldest`. False if it is bad. */
bool rtk_remote_inputs_read(remote_inputs *inputs, bit_reader *reader, uint64_t hosts_frame,
                            uint64_t oldest);

rtk_status rtk_remote_inputs_feed(remote_inputs *inputs, const input_sink *sink);

/* Until their inputs for the first frame come, these seats are better guessed idle than absent. */
rtk_status rtk_remote_inputs_expect(const remote_inputs *inputs, const input_sink *sink,
                                    rtk_seats seats, uint64_t first_frame);

/* The first frame for which the timeline lacks any seat's input. */
uint64_t rtk_remote_inputs_fed(const remote_inputs *inputs);

/* Gives the timeline one stream of a log as a seat's inputs, and moves `fed` past them. */
rtk_status rtk_sink_take_stream(const input_sink *sink, const input_log *log, uint32_t stream,
                                uint32_t seat, uint64_t *fed);

#endif
