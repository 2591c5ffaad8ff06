/* A scene being played. You steer its first player, and a script steers the others.
 *
 * Their inputs can arrive late, which is rollback with no network: the timeline guesses them, and
 * goes back when a guess proves wrong. */
#ifndef DEMO_GALLERY_EXHIBIT_H
#define DEMO_GALLERY_EXHIBIT_H

#include "demo/draw/canvas.h"
#include "demo/show/bodies.h"
#include "match/match.h"

enum {
    EXHIBIT_LATE_MS = 100
};

struct exhibit {
    match match;
    rtk_timeline *timeline;
    rtk_view *view;
    uint32_t lateness; /* frames */
    struct list bodies;
    struct heat heat;
};

/* Takes a zeroed exhibit. Close it whether this fails or not. */
rtk_status exhibit_open(struct exhibit *exhibit, const char *path, bool late, rtk_error *error);
void exhibit_close(struct exhibit *exhibit);

rtk_status exhibit_run_frame(struct exhibit *exhibit, match_stick stick);

/* Call once for each rendered frame, before the two below. */
void exhibit_update_view(struct exhibit *exhibit, fix16_t fraction, uint64_t now_us, float seconds);

/* A camera that takes in what can move, or the whole level if nothing can. */
struct camera exhibit_frame(const struct exhibit *exhibit);

/* `debug_flags` are RTK_DRAW_ bits. */
void exhibit_draw(const struct exhibit *exhibit, struct shot *shot, struct canvas *canvas,
                  uint32_t debug_flags);

#endif
