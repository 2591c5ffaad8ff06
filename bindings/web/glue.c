#include "bindings/web/glue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <retick/draw.h>
#include <retick/fixed.h>
#include <retick/floats.h>
#include <retick/mesh.h>

#include "match/match.h"

_Static_assert(sizeof(web_shape) == 22 * sizeof(int32_t), "retick.js knows this layout");

struct web_match {
    match game;
    rtk_timeline *timeline;
    rtk_view *view;
};

/* A module has one thread, and retick.js reads this at once. */
static rtk_error last_error;

const char *rtk_web_error(void) {
    return last_error.message;
}

static rtk_status explain(rtk_status status) {
    if (status != last_error.status) {
        snprintf(last_error.message, sizeof last_error.message, "%s", rtk_status_message(status));
    }
    return status;
}

static rtk_status start(web_match *web, const rtk_scene *scene, uint32_t depth) {
    rtk_status status = match_create(scene, NULL, &web->game, &last_error);
    if (status != RTK_OK) {
        return status;
    }
    rtk_timeline_def def = match_timeline(&web->game);
    def.depth = depth;
    status = rtk_timeline_create(&def, &web->timeline);
    return status == RTK_OK ? rtk_view_create(web->timeline, NULL, &web->view) : status;
}

typedef struct file_pack {
    const char *bytes;
    const web_file *files;
    uint32_t count;
} file_pack;

static rtk_status find_file(const char *path, rtk_baked **baked, rtk_error *error, void *user) {
    const file_pack *pack = user;
    for (uint32_t i = 0; i < pack->count; i++) {
        web_file file = pack->files[i];
        if (strcmp(pack->bytes + file.path, path) == 0) {
            return rtk_baked_load(pack->bytes + file.data, file.size, NULL, baked, error);
        }
    }
    error->status = RTK_NOT_FOUND;
    snprintf(error->message, sizeof error->message, "'%s' is not among the files given", path);
    return RTK_NOT_FOUND;
}

web_match *rtk_web_create(const char *text, size_t size, const char *name, uint32_t depth,
                          const char *pack, const web_file *files, uint32_t file_count) {
    rtk_scene_files source = {find_file, &(file_pack){pack, files, file_count}};
    last_error = (rtk_error){0};
    web_match *web = calloc(1, sizeof *web);
    rtk_scene *scene = NULL;
    rtk_status status = web != NULL ? RTK_OK : RTK_NO_MEMORY;
    status = status == RTK_OK
                 ? rtk_scene_parse_with_files(text, size, name, source, NULL, &scene, &last_error)
                 : status;
    status = status == RTK_OK ? start(web, scene, depth) : status;
    rtk_scene_destroy(scene);
    if (explain(status) != RTK_OK) {
        rtk_web_destroy(web);
        return NULL;
    }
    return web;
}

void rtk_web_destroy(web_match *web) {
    if (web != NULL) {
        rtk_view_destroy(web->view);
        rtk_timeline_destroy(web->timeline);
        rtk_world_destroy(web->game.world);
        free(web);
    }
}

rtk_timeline *rtk_web_timeline(const web_match *web) {
    return web->timeline;
}

uint32_t rtk_web_seats(const web_match *web) {
    return web->game.state.seats;
}

uint32_t rtk_web_hz(const web_match *web) {
    return rtk_world_get_settings(web->game.world).hz;
}

void rtk_web_script(uint32_t seed, rtk_seat seat, uint64_t frame, int8_t stick[2]) {
    match_stick scripted = match_script(seed, seat, frame);
    stick[0] = scripted.x;
    stick[1] = scripted.z;
}

void rtk_web_frames(const web_match *web, uint64_t frames[4]) {
    rtk_timeline_frames now = rtk_timeline_get_frames(web->timeline);
    frames[0] = now.oldest;
    frames[1] = now.confirmed;
    frames[2] = now.settled;
    frames[3] = now.present;
}

void rtk_web_stats(const web_match *web, uint64_t stats[4]) {
    rtk_timeline_stats totals = rtk_timeline_get_stats(web->timeline);
    stats[0] = totals.rollbacks;
    stats[1] = totals.resimulated_frames;
    stats[2] = totals.simulated_bodies;
    stats[3] = totals.reused_bodies;
}

rtk_status rtk_web_restore(web_match *web, const void *data, size_t size) {
    last_error = (rtk_error){0};
    return explain(rtk_timeline_restore(web->timeline, data, size, &last_error));
}

rtk_status rtk_web_update_view(web_match *web, double fraction, uint64_t now_us) {
    return rtk_view_update(web->view, rtk_fix16_from_double(fraction), now_us);
}

typedef struct picture {
    const web_match *web;
    web_shape *shapes;
    uint32_t capacity;
    uint32_t count;
} picture;

static int compare_with_change(const void *body, const void *change) {
    rtk_id a = *(const rtk_id *)body;
    rtk_id b = ((const rtk_view_change *)change)->body;
    return (a > b) - (a < b);
}

static bool was_resimulated(const rtk_view *view, rtk_id body) {
    uint32_t count = 0;
    const rtk_view_change *changes = rtk_view_changes(view, &count);
    const rtk_view_change *change =
        count > 0 ? bsearch(&body, changes, count, sizeof *changes, compare_with_change) : NULL;
    return change != NULL && (change->flags & RTK_VIEW_RESIMULATED) != 0;
}

static rtk_seat player_of(const match_state *state, rtk_id body) {
    for (rtk_seat seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (state->players[seat].body == body) {
            return seat;
        }
    }
    return RTK_NO_SEAT;
}

static void write_geometry(const rtk_geometry *geometry, web_shape *shape) {
    fix16_t radius = geometry->radius;
    rtk_vec3 half = geometry->half_extents;
    if (geometry->kind == RTK_SHAPE_CAPSULE) {
        half.y = geometry->half_height;
    } else if (geometry->kind == RTK_SHAPE_CYLINDER) {
        half = (rtk_vec3){radius, geometry->half_height, radius};
        radius = 0;
    }
    shape->kind = (int32_t)geometry->kind;
    shape->geometry = geometry->baked != NULL ? rtk_baked_name(geometry->baked).low : 0;
    shape->radius = (float)rtk_fix16_to_double(radius);
    rtk_vec3_to_floats(half, shape->half_extents);
}

/* The world's own pose is passed over for the view's, which is interpolated and smoothed. */
static void add_shape(void *user, const rtk_shape_ref *ref, const rtk_geometry *geometry,
                      rtk_pose pose, uint32_t color) {
    (void)color;
    picture *list = user;
    const web_match *web = list->web;
    rtk_body_properties body;
    rtk_shape_def def;
    if (rtk_view_get_pose(web->view, ref->body, &pose) != RTK_OK ||
        rtk_body_get_properties(web->game.world, ref->body, &body) != RTK_OK ||
        rtk_body_get_shape(web->game.world, ref->body, ref->shape, &def) != RTK_OK) {
        return;
    }
    web_shape shape = {.body = ref->body,
                       .type = (int32_t)body.type,
                       .player = player_of(&web->game.state, ref->body),
                       .sensor = def.sensor,
                       .resimulated = was_resimulated(web->view, ref->body),
                       .index = ref->shape};
    pose = rtk_pose_mul(pose, def.pose);
    rtk_vec3_to_floats(pose.position, shape.position);
    rtk_quat_to_floats(pose.rotation, shape.rotation);
    write_geometry(geometry, &shape);
    if (list->count < list->capacity) {
        list->shapes[list->count] = shape;
    }
    list->count++;
}

rtk_status rtk_web_shapes(const web_match *web, web_shape *shapes, uint32_t capacity,
                          uint32_t *count) {
    picture list = {.web = web, .shapes = shapes, .capacity = capacity};
    rtk_drawer drawer = rtk_drawer_defaults();
    drawer.shape = add_shape;
    drawer.user = &list;
    drawer.flags = RTK_DRAW_SHAPES;
    rtk_status status = rtk_world_draw(web->game.world, &drawer);
    *count = list.count;
    return status;
}

uint32_t rtk_web_triangles(const web_match *web, rtk_id body, uint32_t shape, float *corners,
                           uint32_t capacity) {
    rtk_shape_def def;
    if (rtk_body_get_shape(web->game.world, body, shape, &def) != RTK_OK) {
        return 0;
    }
    uint32_t count = 0;
    for (uint32_t part = 0; part < rtk_baked_triangle_count(def.geometry.baked); part++) {
        rtk_triangle triangle;
        if (rtk_baked_triangle(def.geometry.baked, part, &triangle) == RTK_OK &&
            count++ < capacity) {
            for (int i = 0; i < 3; i++, corners += 3) {
                rtk_vec3_to_floats(triangle.corners[i], corners);
            }
        }
    }
    return count;
}
