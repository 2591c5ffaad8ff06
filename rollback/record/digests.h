/* Digests, which place a difference between two recordings without holding the states.
 *
 * They are a byte for each field of a body's motion, a byte for each field of the game's state, and
 * a byte for each record that changed since the digests before. */
#ifndef RETICK_ROLLBACK_DIGESTS_H
#define RETICK_ROLLBACK_DIGESTS_H

#include <retick/snapshot.h>
#include <retick/trace.h>

#include "engine/snapshot/inventory.h"
#include "rollback/record/format.h"

typedef ARRAY(record_info) record_array;

typedef struct digester {
    record_array previous;
    record_array current;
    record_array changed;
    byte_writer out;
} digester;

void rtk_digester_release(digester *work);

/* Sets `work->out` to the digests of what the timeline shows. False if memory runs out. */
bool rtk_digester_run(digester *work, const rtk_timeline *timeline);

/* The names of the state's fields, as rtk_digests_explain() reads them. */
void rtk_write_state_names(byte_writer *out, const rtk_fields *state);

/* Names the body and field of a mismatch, from two runs' digests that follow equal states. One time
 * in 256 unlike records have the same digest, and then those of the `next` frame, which may be
 * empty, name the body. False if they cannot tell. */
bool rtk_digests_explain(const byte_reader first[2], const byte_reader next[2],
                         byte_reader state_names, rtk_mismatch *mismatch);

#endif
