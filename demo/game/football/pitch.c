#include "demo/game/football/pitch.h"

#include <retick/baked.h>
#include <retick/shortcuts.h>

#include "demo/assets/assets.h"

static const rtk_vec3 ball_spot = {0, PITCH_BALL_RADIUS, 0};

static rtk_status create_mesh(rtk_world *world, rtk_id id, struct asset file) {
    rtk_baked *mesh = NULL;
    rtk_status status = rtk_baked_load(file.bytes, file.size, NULL, &mesh, NULL);
    if (status != RTK_OK) {
        return status;
    }
    rtk_shape_def shape = rtk_baked_shape(mesh, (rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE});
    shape.friction = RTK_ONE;
    rtk_body_def def = rtk_body_defaults();
    def.id = id;
    def.properties.type = RTK_BODY_STATIC;
    status = rtk_body_create(world, &def, &shape, 1, NULL);
    rtk_baked_release(mesh);
    return status;
}

/* It floats a little, which gives players time to get under it. */
static rtk_status create_ball(rtk_world *world) {
    rtk_shape_def shape = rtk_sphere(PITCH_BALL_RADIUS);
    shape.friction = RTK_MILLI(150);
    shape.restitution = RTK_MILLI(600);
    rtk_body_def def = rtk_body_defaults();
    def.id = PITCH_BALL;
    def.pose.position = ball_spot;
    def.properties.mass = RTK_WIDE_INT(30);
    def.properties.gravity_scale = RTK_MILLI(700);
    def.properties.linear_damping = RTK_MILLI(300);
    def.properties.angular_damping = RTK_MILLI(300);
    return rtk_body_create(world, &def, &shape, 1, NULL);
}

rtk_status pitch_create(uint64_t seed, rtk_world **world) {
    rtk_world_def def = rtk_world_defaults();
    def.settings.seed = seed;
    def.settings.hz = GAME_HZ;
    def.settings.gravity.y = -PITCH_GRAVITY;
    def.settings.hit_speed = RTK_INT(2);
    *world = NULL;
    rtk_status status = rtk_world_create(&def, world);
    status = status == RTK_OK ? create_mesh(*world, PITCH_BOWL, asset_bowl_baked) : status;
    status = status == RTK_OK ? create_mesh(*world, PITCH_CAGE, asset_cage_baked) : status;
    status = status == RTK_OK ? create_ball(*world) : status;
    for (rtk_seat seat = 0; status == RTK_OK && seat < GAME_SEATS; seat++) {
        status = car_create(*world, pitch_car(seat), seat);
    }
    if (status != RTK_OK) {
        rtk_world_destroy(*world);
        *world = NULL;
    }
    return status;
}

static void place(rtk_world *world, rtk_id body, rtk_vec3 position, fix16_t heading) {
    rtk_quat rotation = rtk_quat_from_axis_angle((rtk_vec3){0, RTK_ONE, 0}, heading);
    rtk_body_set_enabled(world, body, true);
    rtk_body_teleport(world, body, (rtk_pose){.position = position, .rotation = rotation});
    rtk_body_set_velocity(world, body, (rtk_vec3){0}, (rtk_vec3){0});
}

void pitch_place_ball(rtk_world *world) {
    place(world, PITCH_BALL, ball_spot, 0);
}

/* Each team has a striker and a keeper, and both face the ball. */
void pitch_place_car(rtk_world *world, rtk_seat seat) {
    static const rtk_vec3 spots[] = {{-RTK_INT(9), RTK_ONE, -RTK_INT(21)},
                                     {RTK_INT(3), RTK_ONE, -RTK_INT(28)}};
    rtk_vec3 spot = pitch_turn(football_team(seat), spots[seat / FOOTBALL_TEAMS]);
    place(world, pitch_car(seat), spot, rtk_atan2(-spot.x, -spot.z));
}

/* Each half has the same pads, turned about the centre spot. */
struct pad pitch_pad(int index) {
    static const struct {
        int x, z;
        bool large;
    } half[FOOTBALL_PADS / FOOTBALL_TEAMS] = {{18, 0, true},   {16, 28, true},   {-16, 28, true},
                                              {10, 14, false}, {-10, 14, false}, {0, 12, false},
                                              {0, 32, false}};
    int which = index / FOOTBALL_TEAMS;
    rtk_vec3 at = pitch_turn(index % FOOTBALL_TEAMS,
                             (rtk_vec3){half[which].x * RTK_ONE, 0, half[which].z * RTK_ONE});
    return half[which].large ? (struct pad){at, RTK_INT(3), CAR_FULL_TANK, 8 * GAME_HZ}
                             : (struct pad){at, RTK_MILLI(2400), CAR_FULL_TANK / 5, 4 * GAME_HZ};
}
