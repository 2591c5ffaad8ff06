/* Recording the confirmed frames of a timeline, and playing them again. docs/formats.md has the
 * bytes. */
#ifndef RETICK_REPLAY_H
#define RETICK_REPLAY_H

#include <retick/timeline.h>

/* The version of the replays, traces and checkpoints that this release writes. */
#define RTK_RECORDING_FORMAT 1

typedef struct rtk_recorder rtk_recorder;
typedef struct rtk_replay rtk_replay;

/* The bytes go to the file at `path`, or else to `write`, which must not call the timeline, or else
 * stay in memory.
 *
 * If `path` already holds a file, they go to "PATH.part", which replaces it when the recording is
 * finished; retick/file.h has the rules. After a crash or a failed write, the earlier file is whole
 * and the part file plays. A recording of no frames replaces nothing. */
typedef struct rtk_recorder_def {
    const char *path;
    bool (*write)(const void *bytes, size_t size, void *user); /* false if it failed */
    void *user;

    const void *notes; /* whatever the game needs to play it, such as the level's name; copied */
    size_t notes_size;

    uint32_t keyframe_interval; /* frames; 0 for only the first and the last (600) */
    uint32_t hash_interval;     /* frames; at least 1 (1) */
    uint32_t block_frames; /* written at once, and so the most that a crash loses; to 4,096 (60) */
    bool playable;         /* holds inputs and keyframes (true); without them it is a trace */
    bool digests;          /* each hash comes with a byte for each changed body (false) */
    uint64_t reserved[4];
} rtk_recorder_def;

/* The defaults given above. */
RTK_API rtk_recorder_def rtk_recorder_defaults(void);

/* Records from frame `confirmed` on. A null `def` means the defaults. RTK_IO_FAILED if the start
 * cannot be written, RTK_UNSUPPORTED on a client in state mode, and RTK_BAD_STATE from a
 * game's callback or during a visit. */
RTK_API rtk_status rtk_recorder_create(rtk_timeline *timeline, const rtk_recorder_def *def,
                                       rtk_recorder **recorder);

/* The same, and `error` names the file and the cause of a failure. */
RTK_API rtk_status rtk_recorder_open(rtk_timeline *timeline, const rtk_recorder_def *def,
                                     rtk_recorder **recorder, rtk_error *error);

/* RTK_IO_FAILED, RTK_NO_MEMORY or RTK_UNSUPPORTED once recording has stopped for that cause. The
 * timeline goes on, and what was written still plays. */
RTK_API rtk_status rtk_recorder_status(const rtk_recorder *recorder);

/* The same, and `error` names the cause and says where the recording so far is. */
RTK_API rtk_status rtk_recorder_get_error(const rtk_recorder *recorder, rtk_error *error);

/* Ends the recording at frame `confirmed`, closes its file, and gives its status. It may be called
 * again. RTK_BAD_STATE, and the recording goes on, from a game's callback or during a visit. */
RTK_API rtk_status rtk_recorder_finish(rtk_recorder *recorder);

/* What a recorder with neither `path` nor `write` has written. Lasts until it writes more. */
RTK_API const void *rtk_recorder_bytes(const rtk_recorder *recorder, size_t *size);

/* Finishes, if that is still to do. Where rtk_recorder_finish() would be refused, the recording
 * keeps its frames but is not marked complete. Null is allowed. */
RTK_API void rtk_recorder_destroy(rtk_recorder *recorder);

typedef struct rtk_recording_info {
    uint32_t format;
    uint32_t revision; /* the writer's RTK_SIMULATION_REVISION */
    uint64_t game_id;
    uint32_t seats;
    uint32_t keyframes;
    uint64_t first_frame;
    uint64_t last_frame;
    const void *notes; /* within the recording's bytes */
    size_t notes_size;
    bool playable;
    bool complete; /* false if it was cut short; it then ends with its last whole block */
    uint64_t reserved[4];
} rtk_recording_info;

/* Describes a replay or a trace, which need not be trusted: RTK_FOREIGN_DATA, RTK_NEWER_FORMAT,
 * RTK_DAMAGED_DATA, or RTK_TRUNCATED_DATA if not even its start is whole. */
RTK_API rtk_status rtk_recording_inspect(const void *data, size_t size, rtk_recording_info *info,
                                         rtk_error *error);

typedef struct rtk_replay_def {
    const char *path; /* to read; or null, and then `data` is borrowed for the replay's life */
    const void *data;
    size_t size;
    const rtk_game *game; /* copied; null shows the keyframes only */
    rtk_world_def world;  /* for its allocator, threads and instruction set */
    uint64_t reserved[4];
} rtk_replay_def;

typedef struct rtk_replay_progress {
    uint64_t frame;
    uint64_t recorded_hash;  /* the latest one up to that frame */
    uint64_t checked;        /* hashes compared so far */
    uint64_t mismatches;     /* of those */
    uint64_t first_mismatch; /* its frame, if there was one */
    bool approximate; /* no hash is compared, and each keyframe resets: another revision wrote it */
    uint64_t reserved[4];
} rtk_replay_progress;

/* No source and no game, with the default world. */
RTK_API rtk_replay_def rtk_replay_defaults(void);

/* Opens a replay at its first frame. Fails as rtk_recording_inspect() does, with RTK_IO_FAILED,
 * with RTK_GAME_DIFFERS, and with RTK_UNSUPPORTED for a trace. */
RTK_API rtk_status rtk_replay_create(const rtk_replay_def *def, rtk_replay **replay,
                                     rtk_error *error);

/* An instant replay of a running timeline's last confirmed frames, or of as many as its `past` has
 * kept. It plays by the timeline's game, and does not need the timeline afterwards. On a client in
 * state mode it is approximate. RTK_OUTSIDE_HISTORY if no frame is kept, and RTK_BAD_STATE from a
 * game's callback or during a visit. */
RTK_API rtk_status rtk_replay_create_instant(rtk_timeline *timeline, uint32_t frames,
                                             rtk_replay **replay, rtk_error *error);

/* Destroy what is attached to its timeline first. Null is allowed. */
RTK_API void rtk_replay_destroy(rtk_replay *replay);

/* What rtk_recording_inspect() says of it. The notes last as long as the replay. */
RTK_API rtk_recording_info rtk_replay_get_info(const rtk_replay *replay);

/* Where it has got to, and how the hashes have compared. */
RTK_API rtk_replay_progress rtk_replay_get_progress(const rtk_replay *replay);

/* The timeline that plays it: for its world, state and hash, and to attach a view or a ledger. */
RTK_API rtk_timeline *rtk_replay_timeline(const rtk_replay *replay);

/* Plays one frame, or without a game goes to the next keyframe. RTK_END_OF_REPLAY if there is none.
 * RTK_DESYNC means that the frame did play, but to another hash than the recorded one; the next
 * keyframe puts that right. */
RTK_API rtk_status rtk_replay_step(rtk_replay *replay, rtk_error *error);

/* Goes to a frame by way of the keyframe before it. Where the recording skips that frame, or there
 * is no game, it stops at the last one before. RTK_OUTSIDE_HISTORY beyond either end, and
 * RTK_DESYNC as above. */
RTK_API rtk_status rtk_replay_seek(rtk_replay *replay, uint64_t frame, rtk_error *error);

/* Plays from the first frame to the last, counting afresh. RTK_DESYNC if any hash differed. */
RTK_API rtk_status rtk_replay_verify(rtk_replay *replay, rtk_error *error);

#endif
