#ifndef DEMO_SCREENS_SCREENS_H
#define DEMO_SCREENS_SCREENS_H

#include "demo/app/app.h"

extern const struct screen rtk_menu_screen;
extern const struct screen rtk_local_screen;
extern const struct screen rtk_online_screen;
extern const struct screen rtk_replay_screen;
extern const struct screen rtk_gallery_screen;
extern const struct screen rtk_lab_screen;

static inline const struct screen *screen_for(enum mode mode) {
    switch (mode) {
    case MODE_PLAY:
        return &rtk_local_screen;
    case MODE_HOST:
    case MODE_JOIN:
        return &rtk_online_screen;
    case MODE_REPLAY:
        return &rtk_replay_screen;
    case MODE_GALLERY:
        return &rtk_gallery_screen;
    case MODE_LAB:
        return &rtk_lab_screen;
    default:
        return &rtk_menu_screen;
    }
}

#endif
