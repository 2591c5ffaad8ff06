/* Presents a party match from its timeline, whoever runs that: this machine, a client or a replay.
 * A view gives the poses, and a ledger gives the sparks and sounds. */
#ifndef DEMO_SHOW_STAGE_H
#define DEMO_SHOW_STAGE_H

#include <retick/ledger.h>

#include "demo/app/app.h"
#include "demo/show/bodies.h"
#include "demo/show/particles.h"

static const rgba DECK_COLOR = 0xFAF3E8FF;

struct stage {
    rtk_timeline *timeline;
    rtk_view *view;
    rtk_ledger *ledger;

    /* The screen sets these. */
    rtk_seats own; /* played at this machine */
    bool silent;
    bool shows_ghosts; /* of the confirmed poses */
    bool shows_heat;

    struct camera camera;
    struct particles particles;
    struct heat heat;
    float flashes[PARTY_SEATS]; /* 1 just after a bump */
    float shake;                /* metres */
    float age;                  /* seconds */
};

/* Takes a zeroed stage. Close it, whether this fails or not, before the timeline goes. */
rtk_status stage_open(struct stage *stage, rtk_timeline *timeline);
void stage_close(struct stage *stage);

/* Once for each rendered frame. `fraction` is the view's. */
void stage_update(struct stage *stage, struct app *app, fix16_t fraction);
struct shot *stage_draw(struct stage *stage, struct app *app, struct rect area);

const struct party *stage_party(const struct stage *stage);
vec3s stage_ball_position(const struct stage *stage, rtk_seat seat);

/* Any other number gives the colour and the name of nobody. */
rgba seat_color(rtk_seat seat);
const char *seat_name(rtk_seat seat);

/* effects.c */
void effects_update(struct stage *stage, struct app *app);

/* scenery.c */
void scenery_draw(const struct stage *stage, struct shot *shot);

/* hud.c: scores, name tags and announcements, over the shot. */
void hud_draw(const struct stage *stage, struct canvas *canvas, const struct shot *shot);

#endif
