#include "demo/show/banner.h"

#include <string.h>

#include "demo/ui/theme.h"

enum {
    POP_FRAMES = 10,
    BELOW_SCORES = 98 /* where a detail goes if it has no headline */
};

void banner_draw(struct canvas *canvas, struct rect area, const struct banner *banner) {
    float pop = glm_ease_back_out(fminf((float)banner->age / POP_FRAMES, 1));
    float size = area.height * (strlen(banner->headline) > 3 ? 0.1F : 0.19F);
    vec2s center = xy(rect_center(area).x, area.y + 0.34F * area.height);
    float width = area.width - 4 * MARGIN;
    canvas_text(canvas, rect_around(center, width, size),
                (struct pen){size * glm_lerp(0.5F, 1, pop), banner->color, ALIGN_CENTER, COLOR_INK},
                banner->headline);
    if (banner->detail[0] != '\0') {
        bool alone = banner->headline[0] == '\0';
        center.y = alone ? area.y + BELOW_SCORES : center.y + size / 2 + TEXT_LARGE + GAP;
        struct rect strip = rect_around(
            center, canvas_text_width(canvas, TEXT_NORMAL, banner->detail) + 2 * MARGIN, 36);
        canvas_box(canvas, strip, CORNER, COLOR_PANEL);
        canvas_text(canvas, strip, (struct pen){TEXT_NORMAL, COLOR_TEXT, ALIGN_CENTER, 0},
                    banner->detail);
    }
}
