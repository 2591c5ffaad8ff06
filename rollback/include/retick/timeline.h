/* A timeline runs a game ahead on predicted inputs, and goes back to correct what was wrong.
 *
 *     oldest <= confirmed <= settled <= present
 *
 * The states from `oldest` on can be looked up, and those up to `confirmed` are final. A changed
 * input lowers `settled` to its frame; resimulating raises it to `present` again.
 *
 * Change the world and the state only from the callbacks. Calls made from a callback, or during a
 * visit, that would change the timeline give RTK_BAD_STATE. */
#ifndef RETICK_TIMELINE_H
#define RETICK_TIMELINE_H

#include <retick/game.h>
#include <retick/query.h>

#define RTK_MAX_DEPTH 16384    /* frames, of prediction and of the past each */
#define RTK_MAX_INPUT_DELAY 64 /* frames */

typedef struct rtk_timeline rtk_timeline;

typedef struct rtk_timeline_def {
    rtk_game game;
    rtk_world *world; /* borrowed, as are the state and the game's tables */
    void *state;      /* the struct that `game.state` describes */
    uint64_t frame;   /* to start at (0) */

    /* How far `present` may run ahead of `confirmed` (32). With 0, each frame is confirmed as it
     * runs, which is all that offline play needs. This and `past` are at most RTK_MAX_DEPTH. */
    uint32_t depth;
    uint32_t past;     /* confirmed frames to keep for look-ups (0) */
    size_t byte_limit; /* of the history (256 MiB). At it the past goes, then prediction stalls */

    /* Runs before the tick, each time a frame runs, to impose what is known from elsewhere. Its
     * changes are not recorded in replays. May be null. */
    void (*edit)(rtk_world *world, void *state, uint64_t frame, void *user);
    void *edit_user;
    uint64_t reserved[4];
} rtk_timeline_def;

typedef struct rtk_timeline_frames {
    uint64_t oldest;
    uint64_t confirmed;
    uint64_t settled;
    uint64_t present;
} rtk_timeline_frames;

typedef struct rtk_timeline_stats {
    uint64_t rollbacks;
    uint64_t resimulated_frames;
    uint64_t simulated_bodies; /* summed over the resimulated frames */
    uint64_t reused_bodies;    /* likewise */
    size_t history_bytes;      /* that the world's and the state's history hold now */
    uint32_t last_rollback;    /* how far the latest one went back from the present */
    uint32_t max_rollback;
    uint64_t reserved[4];
} rtk_timeline_stats;

typedef enum rtk_input_status {
    RTK_INPUT_ABSENT,    /* nobody is in the seat, or so it is predicted */
    RTK_INPUT_PREDICTED, /* a guess from the frame before */
    RTK_INPUT_GIVEN,     /* set, though it may yet be overridden */
    RTK_INPUT_CONFIRMED
} rtk_input_status;

/* The defaults given above, with a game of no seats. Give it a world. */
RTK_API rtk_timeline_def rtk_timeline_defaults(void);

/* Every seat starts empty. The timeline takes over the world's history, so a world can have only
 * one. All memory comes from the world's allocator. Fails as rtk_game_check() does. */
RTK_API rtk_status rtk_timeline_create(const rtk_timeline_def *def, rtk_timeline **timeline);

/* Destroy its ledger, views, recorders and sync tests first. Null is allowed. */
RTK_API void rtk_timeline_destroy(rtk_timeline *timeline);

/* At frame `present`, except while a resimulation is unfinished. Neither pointer ever changes. */
RTK_API rtk_world *rtk_timeline_world(const rtk_timeline *timeline);
RTK_API void *rtk_timeline_state(const rtk_timeline *timeline);

/* The four frames named at the top of this file. */
RTK_API rtk_timeline_frames rtk_timeline_get_frames(const rtk_timeline *timeline);

/* Totals since the timeline was made, and the present size of its history. */
RTK_API rtk_timeline_stats rtk_timeline_get_stats(const rtk_timeline *timeline);

/* Inputs. These calls give RTK_UNKNOWN_SEAT for a seat that the game lacks, RTK_FRAME_CONFIRMED
 * for a frame before `confirmed`, and RTK_FRAME_TOO_FAR for one more than 2 * depth +
 * RTK_MAX_INPUT_DELAY after it. */

/* Sets or overrides a seat's input; null means that the seat is empty. Frames with nothing set
 * repeat the one before, emptiness included. Only a real change causes a resimulation. */
RTK_API rtk_status rtk_timeline_set_input(rtk_timeline *timeline, uint64_t frame, rtk_seat seat,
                                          const void *input);

/* Sets by how many frames, up to RTK_MAX_INPUT_DELAY, rtk_timeline_submit() delays a seat (0). */
RTK_API rtk_status rtk_timeline_set_delay(rtk_timeline *timeline, rtk_seat seat, uint32_t frames);

/* Sets a local player's input for the present frame plus the seat's delay. Frames that a longer
 * delay skips get their prediction, and a frame that was already submitted is left alone. `next`,
 * which may be null, gets the seat's first frame that is not submitted yet. */
RTK_API rtk_status rtk_timeline_submit(rtk_timeline *timeline, rtk_seat seat, const void *input,
                                       uint64_t *next);

/* Reads the input that a frame from `oldest` on has, or would have if it ran now. `input` is zeroed
 * if it is absent. Either output may be null. */
RTK_API rtk_status rtk_timeline_get_input(rtk_timeline *timeline, uint64_t frame, rtk_seat seat,
                                          void *input, rtk_input_status *status);

/* Adds a command from a seat, or from RTK_NO_SEAT. RTK_MESSAGE_TOO_LARGE beyond
 * RTK_MAX_COMMAND_SIZE, and RTK_LIMIT_REACHED beyond RTK_MAX_COMMANDS. */
RTK_API rtk_status rtk_timeline_add_command(rtk_timeline *timeline, uint64_t frame, rtk_seat seat,
                                            const void *bytes, size_t size);

/* Has a frame run again with the same inputs, because `edit` would now act otherwise. */
RTK_API rtk_status rtk_timeline_invalidate(rtk_timeline *timeline, uint64_t frame);

/* Running. A frame in which memory runs out is undone whole, and can be tried again. */

/* Goes back to `settled` if need be, and runs at most `max_steps` frames towards `present`. `steps`
 * may be null. */
RTK_API rtk_status rtk_timeline_resimulate(rtk_timeline *timeline, uint32_t max_steps,
                                           uint32_t *steps);

/* Finishes any resimulation, then runs one new frame. RTK_HISTORY_FULL, before either, at the depth
 * or the byte limit: confirm something first. */
RTK_API rtk_status rtk_timeline_advance(rtk_timeline *timeline);

/* Makes the state at `frame` final, and with it the inputs before it, predicted ones too.
 * RTK_FRAME_TOO_FAR beyond `settled`. A frame that is already confirmed is no error. */
RTK_API rtk_status rtk_timeline_confirm(rtk_timeline *timeline, uint64_t frame);

/* Takes `present` back to a frame from `confirmed` on, or to `settled` if that is earlier. Inputs
 * and commands stay. RTK_OUTSIDE_HISTORY for any other frame. */
RTK_API rtk_status rtk_timeline_rewind(rtk_timeline *timeline, uint64_t frame);

/* Says that the match is over. It takes `present` back to `confirmed`, and at its next update a
 * ledger cancels every event that is still in doubt. A client does this for its own timeline. */
RTK_API rtk_status rtk_timeline_finish(rtk_timeline *timeline);

/* Looking back. These calls give RTK_OUTSIDE_HISTORY for a frame that is not from `oldest` to
 * `present`, or that an unfinished resimulation has yet to reach. They show a state before its
 * frame's `edit`, and after `settled` they show what was last predicted. They are not for the tick,
 * as a late joiner has no past: send what they found in a command. */

/* Puts the world and the state as they were, for reading only, until rtk_timeline_end_visit().
 * Visits to one frame nest; a visit to another meanwhile gives RTK_BAD_STATE. */
RTK_API rtk_status rtk_timeline_visit(rtk_timeline *timeline, uint64_t frame);
RTK_API void rtk_timeline_end_visit(rtk_timeline *timeline);

/* rtk_world_hash(), plus rtk_fields_hash() of the state if the game has one. */
RTK_API rtk_status rtk_timeline_hash(rtk_timeline *timeline, uint64_t frame, uint64_t *hash);

/* rtk_body_get_pose() and rtk_world_cast_ray() at a past frame. For many, make one visit. */
RTK_API rtk_status rtk_timeline_get_pose(rtk_timeline *timeline, uint64_t frame, rtk_id id,
                                         rtk_pose *pose);
RTK_API rtk_status rtk_timeline_cast_ray(rtk_timeline *timeline, uint64_t frame, rtk_ray ray,
                                         const rtk_filter *filter, rtk_cast_hit *hit);

/* Writes a checkpoint: the frame's number, the seats taken, the state and a snapshot of the world.
 * `size` gets its length, also with RTK_BUFFER_TOO_SMALL, so a null buffer measures. */
RTK_API rtk_status rtk_timeline_save(rtk_timeline *timeline, uint64_t frame, void *buffer,
                                     size_t capacity, size_t *size);

/* Starting afresh at a frame, which becomes `oldest`, `confirmed` and `settled`. `present` stays if
 * it is at most `depth` after that frame, and otherwise moves to it. Inputs and commands stay,
 * unless the frame is before `confirmed`. Views, the ledger and recorders carry on. */

/* Takes a checkpoint, for a late join or a repair. Fails as rtk_world_restore() does, and with
 * RTK_GAME_DIFFERS. */
RTK_API rtk_status rtk_timeline_restore(rtk_timeline *timeline, const void *data, size_t size,
                                        rtk_error *error);

/* Copies another world into the timeline's own at frame `confirmed`, for a new level. `state` is
 * the new state, or null to keep the confirmed one. The seats stay taken. The two worlds share
 * their baked geometry. */
RTK_API rtk_status rtk_timeline_replace(rtk_timeline *timeline, const rtk_world *world,
                                        const void *state);

#endif
