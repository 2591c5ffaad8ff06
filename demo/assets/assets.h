/* Files that embed.py builds into the program, so that it runs from anywhere. */
#ifndef DEMO_ASSETS_ASSETS_H
#define DEMO_ASSETS_ASSETS_H

#include <stddef.h>

struct asset {
    const unsigned char *bytes;
    size_t size;
};

extern const struct asset asset_bowl_baked, asset_cage_baked; /* arena.py makes these two */
extern const struct asset asset_quicksand_bold_ttf;
extern const struct asset asset_common_glsl;
extern const struct asset asset_solid_vert, asset_solid_frag, asset_shadow_frag;
extern const struct asset asset_sky_vert, asset_sky_frag;
extern const struct asset asset_canvas_vert, asset_canvas_frag;

#endif
