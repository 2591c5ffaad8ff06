/* How an exhibit looks. */
#include <retick/draw.h>
#include <retick/mesh.h>

#include "demo/gallery/exhibit.h"
#include "demo/show/party/show.h"

static const float WALL_HEIGHT = 1.2F; /* half of it; taller static boxes are drawn as glass */
static const float MIST_DEPTH = 12;
static const float FORESIGHT = 0.1F; /* seconds */

static const rgba STONE_COLOR = 0xE2DDF2FF;
static const rgba GRASS_COLOR = 0xBFE0A8FF;
static const rgba ICE_COLOR = 0xBFE6FAFF;

enum {
    ICY_FRICTION = RTK_MILLI(100),
    FRAMING_SAMPLES = 256 /* triangles of one shape */
};

static bool is_static(const rtk_world *world, rtk_id body) {
    rtk_body_properties properties;
    return rtk_body_get_properties(world, body, &properties) == RTK_OK &&
           properties.type == RTK_BODY_STATIC;
}

static rtk_shape_def first_shape(const rtk_world *world, rtk_id body) {
    rtk_shape_def shape = {0};
    rtk_body_get_shape(world, body, 0, &shape);
    return shape;
}

static void widen(vec3s bounds[2], vec3s point) {
    bounds[0] = glms_vec3_minv(bounds[0], point);
    bounds[1] = glms_vec3_maxv(bounds[1], point);
}

/* Around the bodies that can move, and where they are about to be. */
static void find_bounds(const struct exhibit *exhibit, vec3s bounds[2]) {
    const rtk_id *bodies = exhibit->bodies.items;
    glms_aabb_invalidate(bounds);
    for (size_t i = 0; i < exhibit->bodies.count; i++) {
        rtk_vec3 velocity;
        if (!is_static(exhibit->match.world, bodies[i]) &&
            rtk_body_get_velocity(exhibit->match.world, bodies[i], &velocity, NULL) == RTK_OK) {
            vec3s at = to_vec3(rtk_view_pose(exhibit->view, bodies[i]).position);
            widen(bounds, at);
            widen(bounds, glms_vec3_muladds(to_vec3(velocity), FORESIGHT, at));
        }
    }
}

/* A shape's middle stands for it, so that a vast floor does not count; or some of its corners. */
static void widen_for_shape(void *bounds, const rtk_shape_ref *shape, const rtk_geometry *geometry,
                            rtk_pose pose, uint32_t color) {
    (void)shape;
    (void)color;
    uint32_t count = rtk_baked_triangle_count(geometry->baked);
    if (count == 0) {
        widen(bounds, to_vec3(pose.position));
    }
    for (uint32_t part = 0; part < count; part += 1 + count / FRAMING_SAMPLES) {
        rtk_triangle triangle;
        if (rtk_baked_get_triangle(geometry->baked, part, &triangle) == RTK_OK) {
            vec3s corner =
                glms_vec3_mul(to_vec3(triangle.corners[part % 3]), to_vec3(geometry->half_extents));
            widen(bounds, glms_vec3_add(to_vec3(pose.position),
                                        glms_quat_rotatev(to_quat(pose.rotation), corner)));
        }
    }
}

static void find_level_bounds(const rtk_world *world, vec3s bounds[2]) {
    rtk_drawer drawer = rtk_drawer_defaults();
    drawer.shape = widen_for_shape;
    drawer.user = bounds;
    drawer.flags = RTK_DRAW_SHAPES;
    rtk_world_draw(world, &drawer);
}

/* It aims a little low, as things fall. */
struct camera exhibit_frame(const struct exhibit *exhibit) {
    struct camera camera = {.radius = 10, .yaw = -0.45F, .pitch = 0.55F};
    vec3s bounds[2];
    find_bounds(exhibit, bounds);
    if (bounds[0].x > bounds[1].x) {
        find_level_bounds(exhibit->match.world, bounds);
    }
    if (bounds[0].x <= bounds[1].x) {
        vec3s size = glms_vec3_sub(bounds[1], bounds[0]);
        camera.radius = 2.5F + fmaxf(0.44F * glms_vec3_norm(size), 0.58F * size.y);
        camera.target = glms_vec3_center(bounds[0], bounds[1]);
        camera.target.y -= 0.12F * fmaxf(size.x, size.z);
    }
    return camera;
}

static struct coat static_coat(const rtk_world *world, rtk_id body) {
    rtk_shape_def shape = first_shape(world, body);
    rtk_geometry geometry = shape.geometry;
    vec3s half = to_vec3(geometry.half_extents);
    if (geometry.kind == RTK_SHAPE_BOX && half.y > WALL_HEIGHT &&
        half.y > 2 * fminf(half.x, half.z)) {
        return (struct coat){.color = 0xE4F0FF30};
    }
    if (geometry.kind == RTK_SHAPE_MESH || geometry.kind == RTK_SHAPE_HEIGHT_FIELD) {
        return (struct coat){geometry.kind == RTK_SHAPE_MESH ? STONE_COLOR : GRASS_COLOR,
                             .box = PATTERN_TILES};
    }
    if (shape.friction < ICY_FRICTION) {
        return (struct coat){.color = ICE_COLOR};
    }
    bool is_floor = geometry.kind == RTK_SHAPE_BOX && fminf(half.x, half.z) > 3;
    return is_floor ? (struct coat){DECK_COLOR, .box = PATTERN_TILES}
                    : (struct coat){.color = 0xA9AFD9FF};
}

/* Bodies with one tag, such as the bones of a ragdoll, have one colour. */
static size_t color_number(const rtk_world *world, rtk_id body) {
    rtk_body_properties properties = {.tag = 0};
    rtk_body_get_properties(world, body, &properties);
    return (size_t)(properties.tag != 0 ? properties.tag : body * 0x9E3779B9U >> 16);
}

static struct coat coat_of(const struct exhibit *exhibit, rtk_id body) {
    static const rgba palette[] = {0xE8A866FF, 0x4FC4CFFF, 0xF08F8AFF, 0x8C9BEBFF, 0xA5D68AFF};
    const match_state *state = &exhibit->match.state;
    for (uint32_t seat = 0; seat < state->seats; seat++) {
        if (state->players[seat].body == body) {
            rtk_seat look = seat == 0 ? 0 : 1 + (rtk_seat)(seat - 1) % (GAME_SEATS - 1);
            return (struct coat){seat_color(look), .sphere = PATTERN_BALL};
        }
    }
    if (is_static(exhibit->match.world, body)) {
        return static_coat(exhibit->match.world, body);
    }
    size_t pick = exhibit->lateness > 0 ? 0 : color_number(exhibit->match.world, body);
    return (struct coat){palette[pick % SDL_arraysize(palette)], PATTERN_CRATE, PATTERN_BALL,
                         PATTERN_PLAIN, 0};
}

struct sketch {
    struct shot *shot;
    struct canvas *canvas;
};

static rgba opaque(uint32_t rgb) {
    return rgb << 8 | 0xFF;
}

static void sketch_shape(void *user, const rtk_shape_ref *shape, const rtk_geometry *geometry,
                         rtk_pose pose, uint32_t color) {
    (void)shape;
    const struct sketch *sketch = user;
    struct coat coat = {color_fade(opaque(color), 0.45F), PATTERN_CRATE, PATTERN_BALL,
                        PATTERN_PLAIN, 0};
    draw_shape(sketch->shot, geometry, pose, coat);
}

static void sketch_line(void *user, rtk_vec3 from, rtk_vec3 to, uint32_t color) {
    const struct sketch *sketch = user;
    vec2s start;
    vec2s end;
    if (shot_project(sketch->shot, to_vec3(from), &start) &&
        shot_project(sketch->shot, to_vec3(to), &end)) {
        canvas_line(sketch->canvas, start, end, 1.5F, opaque(color));
    }
}

static void sketch_point(void *user, rtk_vec3 at, uint32_t color) {
    const struct sketch *sketch = user;
    vec2s center;
    if (shot_project(sketch->shot, to_vec3(at), &center)) {
        canvas_disc(sketch->canvas, center, 2.5F, opaque(color));
    }
}

static void tag_player(const struct exhibit *exhibit, const struct sketch *sketch) {
    rtk_pose pose;
    vec2s at;
    if (rtk_view_get_pose(exhibit->view, exhibit->match.state.players[0].body, &pose) == RTK_OK &&
        shot_project(sketch->shot, glms_vec3_add(to_vec3(pose.position), xyz(0, 1.2F, 0)), &at)) {
        canvas_text(sketch->canvas, rect_around(xy(at.x, at.y - GAP), 80, 20),
                    (struct pen){TEXT_NORMAL, COLOR_TEXT, ALIGN_CENTER, COLOR_INK}, "You");
    }
}

void exhibit_draw(const struct exhibit *exhibit, struct shot *shot, struct canvas *canvas,
                  uint32_t debug_flags) {
    const rtk_id *bodies = exhibit->bodies.items;
    shot->mist_level = fminf(shot->camera.target.y - shot->camera.radius, -MIST_DEPTH);
    for (size_t i = 0; (debug_flags & RTK_DRAW_SHAPES) == 0 && i < exhibit->bodies.count; i++) {
        struct coat coat = coat_of(exhibit, bodies[i]);
        coat.color = heat_tint(&exhibit->heat, bodies[i], coat.color);
        draw_body(shot, exhibit->match.world, bodies[i], rtk_view_pose(exhibit->view, bodies[i]),
                  coat);
        draw_wheels(shot, exhibit->match.world, exhibit->view, bodies[i]);
    }
    struct sketch sketch = {shot, canvas};
    rtk_drawer drawer = rtk_drawer_defaults();
    drawer.shape = sketch_shape;
    drawer.line = sketch_line;
    drawer.point = sketch_point;
    drawer.user = &sketch;
    drawer.flags = debug_flags;
    rtk_world_draw(exhibit->match.world, &drawer);
    tag_player(exhibit, &sketch);
}
