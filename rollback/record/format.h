/* What the writer and the reader of recordings share. docs/formats.md describes the bytes.
 *
 *     recording = preamble, START, cut keyframe, (FRAMES | keyframe)..., END
 *     keyframe  = GEOMETRY..., KEYFRAME
 *     block     = kind, size, guard, payload, checksum */
#ifndef RETICK_ROLLBACK_FORMAT_H
#define RETICK_ROLLBACK_FORMAT_H

#include "engine/snapshot/digest.h"
#include "rollback/checkpoint.h"
#include "rollback/preamble.h"

enum {
    BLOCK_GUARDED_SIZE = 5, /* the kind and the size */
    BLOCK_HEADER_SIZE = 9,
    MAX_BLOCK_FRAMES = 4096,
};

typedef enum block_kind {
    BLOCK_START = 1,
    BLOCK_KEYFRAME,
    BLOCK_FRAMES,
    BLOCK_END,
    BLOCK_GEOMETRY
} block_kind;

/* How a keyframe follows from what came before it. */
typedef enum keyframe_cut {
    NO_CUT,
    CUT_TO_RESTORED,
    CUT_TO_NEW_LEVEL
} keyframe_cut;

enum {
    RECORDING_PLAYABLE = 1,
    RECORDING_DIGESTS = 2,
};

/* What follows the first byte of a frame's inputs. */
enum {
    HAS_SEATS = 1,
    HAS_INPUTS = 2,
    HAS_COMMANDS = 4,
};

static inline uint32_t block_guard(const uint8_t *header) {
    return (uint32_t)rtk_checksum(header, BLOCK_GUARDED_SIZE);
}

#endif
