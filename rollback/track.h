/* How a view draws one body. */
#ifndef RETICK_ROLLBACK_TRACK_H
#define RETICK_ROLLBACK_TRACK_H

#include <retick/view.h>

/* A body at one frame. */
typedef struct body_snapshot {
    rtk_pose pose;
    uint64_t tag;
    rtk_seat owner;
    uint32_t first_shape; /* its kind */
    uint32_t stamp;       /* a hash of its shapes, mass and type */
    uint32_t teleports;
    bool enabled;
    bool exists;
} body_snapshot;

/* The time of a rendered frame. */
typedef struct view_clock {
    uint64_t frame;   /* that time lies between the state before this one and this one */
    fix16_t fraction; /* of the way */
    uint64_t now_us;
    uint32_t smoothing_us;
} view_clock;

typedef struct track {
    rtk_id id;
    body_snapshot latest;
    rtk_pose from;  /* the pose a frame before `latest` */
    uint64_t frame; /* of `latest`; the body has rested since */

    /* The drawn pose less the true one, as of `error_us`. It fades from then on. */
    rtk_vec3 shift;
    rtk_quat turn;
    uint64_t error_us;
    bool has_error;

    body_snapshot before; /* during a correction, at the frame before the present */
    uint32_t news;        /* RTK_VIEW_ bits that are not yet reported */
    bool dirty;           /* it is in the view's list of that name */
    bool noted;           /* likewise */

    /* What the game was last told. */
    bool reported; /* that it exists */
    bool reported_enabled;
    uint32_t reported_stamp;
} track;

body_snapshot rtk_snapshot_body(const rtk_world *world, rtk_id id);

rtk_pose rtk_track_pose(const track *body, const view_clock *clock);

/* The track moves on to the next frame. */
void rtk_track_advance(track *body, const body_snapshot *seen, uint64_t frame);

/* The track changes to another version of the present, now called `frame`. Unless that is further
 * than `snap_distance`, the pose at `clock` stays as it is. */
void rtk_track_correct(track *body, const body_snapshot *seen, uint64_t frame,
                       const view_clock *clock, fix16_t snap_distance);

#endif
