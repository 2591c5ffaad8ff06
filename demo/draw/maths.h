/* Floating point for drawing: cglm's vectors, colours, rectangles, and the way out of fixed point.
 */
#ifndef DEMO_DRAW_MATHS_H
#define DEMO_DRAW_MATHS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include <cglm/struct.h>
#include <retick/floats.h>

/* 0xRRGGBBAA, in sRGB. */
typedef uint32_t rgba;

struct rect {
    float x, y, width, height;
};

static inline vec2s xy(float x, float y) {
    return (vec2s){{x, y}};
}

static inline vec3s xyz(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

static inline float to_float(fix16_t value) {
    return (float)rtk_fix16_to_double(value);
}

static inline vec3s to_vec3(rtk_vec3 v) {
    vec3s result;
    rtk_vec3_to_floats(v, result.raw);
    return result;
}

static inline versors to_quat(rtk_quat q) {
    versors result;
    rtk_quat_to_floats(q, result.raw);
    return result;
}

/* The share of the way to a goal that is covered in `seconds`, whatever the frame rate. */
static inline float approach(float rate, float seconds) {
    return 1 - expf(-rate * seconds);
}

static inline rgba color_fade(rgba color, float opacity) {
    return (color & 0xFFFFFF00) | (rgba)((float)(color & 0xFF) * glm_clamp_zo(opacity));
}

static inline rgba color_mix(rgba from, rgba to, float share) {
    rgba mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        float channel =
            glm_lerpc((float)(from >> shift & 0xFF), (float)(to >> shift & 0xFF), share);
        mixed |= (rgba)channel << shift;
    }
    return mixed;
}

static inline vec2s rect_center(struct rect rect) {
    return xy(rect.x + rect.width / 2, rect.y + rect.height / 2);
}

static inline struct rect rect_around(vec2s center, float width, float height) {
    return (struct rect){center.x - width / 2, center.y - height / 2, width, height};
}

static inline struct rect rect_inset(struct rect rect, float margin) {
    return rect_around(rect_center(rect), rect.width - 2 * margin, rect.height - 2 * margin);
}

static inline bool rect_holds(struct rect rect, vec2s point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

/* Layout by cutting: each takes a strip and a gap off one side of `rest`, and returns the strip. */

static inline struct rect cut_top(struct rect *rest, float height, float gap) {
    struct rect strip = {rest->x, rest->y, rest->width, height};
    rest->y += height + gap;
    rest->height -= height + gap;
    return strip;
}

static inline struct rect cut_bottom(struct rect *rest, float height, float gap) {
    rest->height -= height + gap;
    return (struct rect){rest->x, rest->y + rest->height + gap, rest->width, height};
}

static inline struct rect cut_left(struct rect *rest, float width, float gap) {
    struct rect strip = {rest->x, rest->y, width, rest->height};
    rest->x += width + gap;
    rest->width -= width + gap;
    return strip;
}

static inline struct rect cut_right(struct rect *rest, float width, float gap) {
    rest->width -= width + gap;
    return (struct rect){rest->x + rest->width + gap, rest->y, width, rest->height};
}

/* One of `count` equal columns. */
static inline struct rect rect_column(struct rect rect, int index, int count, float gap) {
    float stride = (rect.width + gap) / (float)count;
    return (struct rect){rect.x + stride * (float)index, rect.y, stride - gap, rect.height};
}

#endif
