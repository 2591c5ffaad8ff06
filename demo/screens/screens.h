#ifndef DEMO_SCREENS_SCREENS_H
#define DEMO_SCREENS_SCREENS_H

#include "demo/app/app.h"

extern const struct screen menu_screen;
extern const struct screen local_screen;
extern const struct screen online_screen;
extern const struct screen replay_screen;
extern const struct screen gallery_screen;
extern const struct screen lab_screen;

static inline const struct screen *screen_for(enum mode mode) {
    switch (mode) {
    case MODE_PLAY:
        return &local_screen;
    case MODE_HOST:
    case MODE_JOIN:
        return &online_screen;
    case MODE_REPLAY:
        return &replay_screen;
    case MODE_GALLERY:
        return &gallery_screen;
    case MODE_LAB:
        return &lab_screen;
    default:
        return &menu_screen;
    }
}

#endif
