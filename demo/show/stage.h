/* Presents a match from its timeline, whoever runs that: this machine, a client or a replay.
 * A view gives the poses, and a ledger gives the sparks and sounds. */
#ifndef DEMO_SHOW_STAGE_H
#define DEMO_SHOW_STAGE_H

#include "demo/play/names.h"
#include "demo/show/bodies.h"
#include "demo/show/game.h"
#include "demo/show/particles.h"

struct stage {
    const struct game *game;
    void *props; /* the game's own `props_size` bytes, which start as zero */
    rtk_timeline *timeline;
    rtk_view *view;
    rtk_ledger *ledger;

    /* The screen sets these. */
    rtk_seats own;             /* played at this machine */
    rtk_seats followed;        /* by the camera, as if they were */
    const struct names *names; /* of the people in an online match; otherwise null */
    const char *recording;     /* the file that the timeline plays, if it does */
    bool silent;
    bool shows_ghosts; /* of the confirmed poses */
    bool shows_heat;

    struct camera camera;
    struct particles particles;
    struct heat heat;
    float shake; /* metres */
    float age;   /* seconds */
};

/* Takes a zeroed stage. Close it, whether this fails or not, before the timeline goes. That zeroes
 * it again. */
rtk_status stage_open(struct stage *stage, const struct game *game, rtk_timeline *timeline);
void stage_close(struct stage *stage);

/* Once for each rendered frame, in this order. `fraction` is the view's. `focus` is the part of the
 * area that panels leave free. The HUD is the scores, name tags and announcements. */
void stage_update(struct stage *stage, struct app *app, fix16_t fraction);
void stage_draw(struct stage *stage, struct app *app, struct rect area, struct rect focus);
void stage_draw_hud(const struct stage *stage, struct canvas *canvas);

/* The rest is for the games. */

/* The camera shakes with the stage. */
struct shot *stage_add_shot(const struct stage *stage, struct app *app, struct rect area,
                            struct camera camera);

/* Of the bodies from `first` to before `end`, if the screen asks for them. */
void stage_draw_ghosts(const struct stage *stage, struct shot *shot, rtk_id first, rtk_id end,
                       uint32_t hidden_layers);

static inline vec3s stage_position(const struct stage *stage, rtk_id body) {
    return to_vec3(rtk_view_pose(stage->view, body).position);
}

static inline bool stage_owns(const struct stage *stage, rtk_seat seat) {
    return is_seat(seat) && (stage->own & RTK_SEAT_BIT(seat)) != 0;
}

/* What the person in a seat is called, if they have said. */
static inline const char *stage_name_or(const struct stage *stage, rtk_seat seat,
                                        const char *otherwise) {
    const char *name = stage->names != NULL ? names_of(stage->names, seat) : NULL;
    return name != NULL ? name : otherwise;
}

/* One player at a machine is "you"; several need their names. */
static inline bool stage_is_you(const struct stage *stage, rtk_seat seat) {
    return is_seat(seat) && stage->own == RTK_SEAT_BIT(seat);
}

#endif
