/* A view gives the poses to draw: between the last two frames, and with corrections smoothed away.
 * It only reads the simulation, and its cost follows the bodies that changed. While a resimulation
 * is unfinished it goes on showing the present as last predicted. */
#ifndef RETICK_VIEW_H
#define RETICK_VIEW_H

#include <retick/timeline.h>

typedef struct rtk_view rtk_view;

typedef struct rtk_view_def {
    uint32_t smoothing_us; /* over which a correction fades; 0 shows it at once (150,000) */
    fix16_t snap_distance; /* a longer correction is shown at once (4 m) */
    uint64_t reserved[4];
} rtk_view_def;

enum {
    RTK_VIEW_APPEARED = 1,
    RTK_VIEW_VANISHED = 2,
    RTK_VIEW_REPLACED = 4,     /* the id now names another body: its tag, owner, kind of first
                                  shape or world is another, or it was gone in between */
    RTK_VIEW_CORRECTED = 8,    /* a correction changed its pose */
    RTK_VIEW_TELEPORTED = 16,  /* it snapped to a new place */
    RTK_VIEW_RESIMULATED = 32, /* a correction simulated it again instead of reusing it */
    RTK_VIEW_DISABLED = 64,    /* it became so, or appeared so; it stays in the view */
    RTK_VIEW_ENABLED = 128,    /* it is no longer disabled */
    RTK_VIEW_REDEFINED = 256   /* its shapes, its mass or its type changed */
};

typedef struct rtk_view_change {
    rtk_id body;
    uint32_t flags; /* RTK_VIEW_ bits */
    uint32_t reserved[3];
} rtk_view_change;

/* The defaults given above. */
RTK_API rtk_view_def rtk_view_defaults(void);

/* A null `def` means the defaults. The first update reports every body as having appeared. This and
 * rtk_view_update() give RTK_BAD_STATE from a game's callback or during a visit. */
RTK_API rtk_status rtk_view_create(rtk_timeline *timeline, const rtk_view_def *def,
                                   rtk_view **view);

/* Null is allowed. */
RTK_API void rtk_view_destroy(rtk_view *view);

/* Changes the definition's `smoothing_us`, also for the corrections that are fading now. */
RTK_API void rtk_view_set_smoothing(rtk_view *view, uint32_t smoothing_us);

/* Call once for each rendered frame, after running the timeline. `fraction`, clamped to 0 to 1, is
 * how far that frame lies from the state before the present to the present. `now_us` is any steady
 * clock. After RTK_NO_MEMORY the poses are stale, and a later update catches up. */
RTK_API rtk_status rtk_view_update(rtk_view *view, fix16_t fraction, uint64_t now_us);

/* Where to draw a body. RTK_UNKNOWN_BODY if it is not in the view. */
RTK_API rtk_status rtk_view_get_pose(const rtk_view *view, rtk_id id, rtk_pose *pose);

/* The same, but the identity for an unknown body. */
RTK_API rtk_pose rtk_view_pose(const rtk_view *view, rtk_id id);

/* Where to draw a wheel of a vehicle, in the world. Its axle lies along its x. Fails as
 * rtk_vehicle_get_wheel() does. */
RTK_API rtk_status rtk_view_get_wheel_pose(const rtk_view *view, rtk_id id, uint32_t wheel,
                                           rtk_pose *pose);

/* Returns how many bodies are in the view. Writes the lowest `capacity` of their ids, in order.
 * They are the world's, except while a resimulation is unfinished. */
RTK_API uint32_t rtk_view_bodies(const rtk_view *view, rtk_id *ids, uint32_t capacity);

/* What happened between the last two updates, ordered by body. Lasts until the next update. */
RTK_API const rtk_view_change *rtk_view_changes(const rtk_view *view, uint32_t *count);

#endif
