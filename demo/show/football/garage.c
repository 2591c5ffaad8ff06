/* How a car looks. To the physics it is one box. Lengths are metres on the chassis. */
#include <retick/hull.h>
#include <retick/vehicle.h>

#include "demo/show/football/show.h"

enum {
    MOST_CORNERS = 8 /* of one side of a hull */
};

static const rgba COLOR_GLASS = 0x1B2247FF;
static const rgba COLOR_RUBBER = 0x24252EFF;
static const rgba COLOR_TRIM = 0xF4F1EAFF;

/* A box, which is there once on each side unless its x is 0. Colour 0 is the car's own. */
static const struct fitting {
    vec3s center, half;
    rgba color;
    enum pattern pattern;
} fittings[] = {
    {{{0, 0.61F, -0.27F}}, {{0.53F, 0.03F, 0.41F}}, 0, PATTERN_PLAIN},             /* roof */
    {{{0, 0.62F, -0.27F}}, {{0.13F, 0.03F, 0.42F}}, 0xF4F1EAFF, PATTERN_PLAIN},    /* its stripe */
    {{{0, 0.60F, -1.50F}}, {{0.95F, 0.035F, 0.2F}}, 0xF4F1EAFF, PATTERN_PLAIN},    /* wing */
    {{{0.95F, 0.60F, -1.50F}}, {{0.03F, 0.12F, 0.25F}}, 0, PATTERN_PLAIN},         /* its ends */
    {{{0.45F, 0.38F, -1.44F}}, {{0.04F, 0.2F, 0.08F}}, 0x24252EFF, PATTERN_PLAIN}, /* its struts */
    {{{0, -0.37F, 1.52F}}, {{0.8F, 0.05F, 0.18F}}, 0x24252EFF, PATTERN_PLAIN},     /* splitter */
    {{{0, -0.3F, -1.55F}}, {{0.76F, 0.09F, 0.1F}}, 0x24252EFF, PATTERN_PLAIN},     /* bumper */
    {{{0.44F, -0.17F, 1.62F}}, {{0.16F, 0.06F, 0.05F}}, 0xFFF8D8FF, PATTERN_GLOW}, /* headlights */
    {{{0.52F, 0.07F, -1.58F}},
     {{0.19F, 0.055F, 0.04F}},
     0xFF2A3CFF,
     PATTERN_GLOW}, /* tail lights */
};

/* From the corners of its left side, in centimetres. */
static rtk_status bake_shell(const int (*corners)[3], size_t count, rtk_baked **hull) {
    rtk_vec3 points[2 * MOST_CORNERS];
    for (size_t i = 0; i < 2 * count; i++) {
        const int *corner = corners[i / 2];
        points[i] = (rtk_vec3){(i % 2 == 0 ? corner[0] : -corner[0]) * RTK_ONE / 100,
                               corner[1] * RTK_ONE / 100, corner[2] * RTK_ONE / 100};
    }
    rtk_hull_def def = rtk_hull_defaults();
    def.points = points;
    def.point_count = (uint32_t)(2 * count);
    return rtk_bake_hull(&def, NULL, hull, NULL, NULL);
}

rtk_status garage_open(struct garage *garage) {
    static const int body[MOST_CORNERS][3] = {{70, -38, 160}, {62, -10, 164}, {80, 12, 95},
                                              {84, -42, 110}, {86, 20, -90},  {84, -42, -120},
                                              {76, 20, -158}, {74, -32, -160}};
    static const int cabin[][3] = {{68, 10, 80}, {72, 18, -120}, {52, 60, 12}, {52, 60, -66}};
    rtk_status status = bake_shell(body, SDL_arraysize(body), &garage->body);
    return status == RTK_OK ? bake_shell(cabin, SDL_arraysize(cabin), &garage->cabin) : status;
}

void garage_close(struct garage *garage) {
    rtk_baked_release(garage->body);
    rtk_baked_release(garage->cabin);
}

/* Moves a solid from a pose's own frame into the world. */
static struct solid mounted(rtk_pose pose, struct solid solid) {
    versors rotation = to_quat(pose.rotation);
    solid.position =
        glms_vec3_add(to_vec3(pose.position), glms_quat_rotatev(rotation, solid.position));
    solid.rotation = glms_quat_mul(rotation, solid.rotation);
    return solid;
}

static void draw_fittings(struct shot *shot, rtk_pose pose, rgba paint) {
    for (const struct fitting *one = fittings; one < fittings + SDL_arraysize(fittings); one++) {
        struct solid box = {glms_quat_identity(), one->center, one->half,
                            one->color != 0 ? one->color : paint, one->pattern};
        shot_add(shot, mounted(pose, box));
        if (box.position.x != 0) {
            box.position.x = -box.position.x;
            shot_add(shot, mounted(pose, box));
        }
    }
}

/* A cylinder's axis is y, and a wheel's is x. The hub's stripe shows it turning. */
static void draw_wheel(struct shot *shot, rtk_pose pose, rgba paint) {
    versors on_axle = glms_quatv(GLM_PI_2f, xyz(0, 0, 1));
    float radius = to_float(CAR_WHEEL_RADIUS);
    struct solid tyre = {on_axle, .size = xyz(radius, 0.2F, radius), .color = COLOR_RUBBER};
    struct solid hub = {on_axle, .size = xyz(0.6F * radius, 0.22F, 0.6F * radius), .color = paint,
                        .pattern = PATTERN_BALL};
    shot_add_cylinder(shot, mounted(pose, tyre));
    shot_add_cylinder(shot, mounted(pose, hub));
}

/* The flame is three tongues, each inside the next. */
static void draw_rocket(struct shot *shot, rtk_pose pose, bool burns, float age) {
    static const rgba heats[] = {0xFFFFF0FF, 0xFFD23CC0, 0xFF6A1E80};
    const vec3s mouth = xyz(0, -0.04F, -1.66F);
    versors backward = glms_quatv(GLM_PI_2f, xyz(1, 0, 0));
    struct solid nozzle = {backward, mouth, xyz(0.22F, 0.12F, 0.22F), COLOR_RUBBER, PATTERN_PLAIN};
    shot_add_cylinder(shot, mounted(pose, nozzle));
    for (int i = 0; burns && i < (int)SDL_arraysize(heats); i++) {
        float layer = (float)i;
        float length = (0.3F + 0.25F * layer) * (1 + 0.25F * sinf(57 * age + 2 * layer));
        float radius = 0.15F + 0.08F * layer;
        struct solid tongue = {backward, xyz(0, mouth.y, mouth.z - length - radius),
                               xyz(radius, length, 0), heats[i], PATTERN_GLOW};
        shot_add(shot, mounted(pose, tongue));
    }
}

/* A tint on the paint would hide whose car it is, so heat shows on the glass. */
void garage_draw_car(const struct stage *stage, struct shot *shot, rtk_seat seat) {
    const struct football_props *props = stage->props;
    rtk_id car = pitch_car(seat);
    rgba paint = look_of(&the_football, seat).color;
    rtk_pose pose;
    if (rtk_view_get_pose(stage->view, car, &pose) != RTK_OK) {
        return;
    }
    struct solid shell = {glms_quat_identity(), .size = glms_vec3_one(), .color = paint};
    shot_add_baked(shot, props->garage.body, mounted(pose, shell));
    shell.color = stage->shows_heat ? heat_tint(&stage->heat, car, COLOR_GLASS) : COLOR_GLASS;
    shot_add_baked(shot, props->garage.cabin, mounted(pose, shell));
    draw_fittings(shot, pose, paint);
    draw_rocket(shot, pose, stage_football(stage)->players[seat].car.boosting, stage->age);
    for (uint32_t wheel = 0; wheel < RTK_CAR_WHEELS; wheel++) {
        if (rtk_view_get_wheel_pose(stage->view, car, wheel, &pose) == RTK_OK) {
            draw_wheel(shot, pose, color_mix(paint, COLOR_TRIM, 0.2F));
        }
    }
}
