/* What retick.js calls besides the library's own functions: whatever would otherwise need a struct
 * to cross into JavaScript. meson.build lists the exports. */
#ifndef RETICK_WEB_GLUE_H
#define RETICK_WEB_GLUE_H

#include <retick/rollback.h>

/* A scene match, with its timeline and a view. */
typedef struct web_match web_match;

/* One shape of the picture. retick.js reads it as 32-bit words, in this order. */
typedef struct web_shape {
    rtk_id body;
    uint64_t geometry; /* half the name of its baked geometry, or 0 */
    float position[3];
    float rotation[4];
    float half_extents[3]; /* or the scale of baked geometry */
    float radius;
    int32_t kind;   /* rtk_shape_kind */
    int32_t type;   /* rtk_body_type */
    int32_t player; /* the seat that steers the body, or RTK_NO_SEAT */
    int32_t sensor;
    int32_t resimulated; /* by a correction since the last picture */
    uint32_t index;      /* on its body */
    uint32_t unused;
} web_shape;

/* A baked file that a scene may name. Its path and its bytes are at these offsets in a pack. */
typedef struct web_file {
    uint32_t path, data, size;
} web_file;

/* Null on failure. */
web_match *rtk_web_create(const char *text, size_t size, const char *name, uint32_t depth,
                          const char *pack, const web_file *files, uint32_t file_count);
void rtk_web_destroy(web_match *web);

/* Why the last rtk_web_create() or rtk_web_restore() failed. */
const char *rtk_web_error(void);

rtk_timeline *rtk_web_timeline(const web_match *web);
uint32_t rtk_web_seats(const web_match *web);
uint32_t rtk_web_hz(const web_match *web);

void rtk_web_script(uint32_t seed, rtk_seat seat, uint64_t frame, int8_t stick[2]);

/* The oldest, confirmed, settled and present frames. */
void rtk_web_frames(const web_match *web, uint64_t frames[4]);

/* Rollbacks, resimulated frames, simulated bodies and reused bodies. */
void rtk_web_stats(const web_match *web, uint64_t stats[4]);

rtk_status rtk_web_restore(web_match *web, const void *data, size_t size);

rtk_status rtk_web_update_view(web_match *web, double fraction, uint64_t now_us);

/* Writes the first `capacity` shapes of the picture, and sets `count` to how many there are. */
rtk_status rtk_web_shapes(const web_match *web, web_shape *shapes, uint32_t capacity,
                          uint32_t *count);

/* Returns how many triangles a shape's baked geometry has, and writes the first `capacity`. Each is
 * three corners of three floats, before the shape's scale. */
uint32_t rtk_web_triangles(const web_match *web, rtk_id body, uint32_t shape, float *corners,
                           uint32_t capacity);

#endif
