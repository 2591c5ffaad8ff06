/* The arena, the ball and the pads, and what is only there to be looked at: posts, stands and
 * floodlights. solid.frag paints the pitch's markings. */
#include "demo/show/football/show.h"

enum {
    TIERS = 5
};

static const float STAND_GAP = 11; /* from the wall, which leaves room for a chase camera */
static const float TIER_HEIGHT = 2.4F;
static const float TIER_DEPTH = 3.2F;
static const rgba COLOR_CONCRETE = 0x3A3F78FF;
static const rgba COLOR_BOOST = 0xFFC93CFF;

static void draw_disc(struct shot *shot, vec3s at, float radius, rgba color, enum pattern pattern) {
    shot_add_cylinder(shot, (struct solid){glms_quat_identity(), xyz(at.x, 0, at.z),
                                           xyz(radius, at.y, radius), color, pattern});
}

static void draw_pad(struct shot *shot, struct pad pad, bool full, float age) {
    vec3s at = to_vec3(pad.position);
    bool large = pad.boost == CAR_FULL_TANK;
    float radius = large ? 1.7F : 0.95F;
    draw_disc(shot, xyz(at.x, 0.05F, at.z), radius, COLOR_CONCRETE, PATTERN_PLAIN);
    if (full) {
        draw_disc(shot, xyz(at.x, 0.08F, at.z), 0.7F * radius, COLOR_BOOST, PATTERN_GLOW);
    }
    if (full && large) {
        at.y = 1.3F + 0.2F * sinf(3 * age + at.x);
        struct solid orb = {glms_quat_identity(), at, xyz(0.5F, 0, 0), 0xFFE9A0FF, PATTERN_GLOW};
        shot_add(shot, orb);
        shot_add(shot,
                 (struct solid){orb.rotation, at, xyz(0.8F, 0, 0), 0xFFA51E90, PATTERN_GHOST});
    }
}

/* The frame of the goal that a team defends. */
static void draw_goal(struct shot *shot, int team) {
    const float thickness = 0.3F;
    float x = to_float(PITCH_GOAL_HALF_WIDTH);
    float y = to_float(PITCH_GOAL_HEIGHT);
    float z = to_float(team == 0 ? -PITCH_HALF_LENGTH : PITCH_HALF_LENGTH);
    rgba color = color_mix(team_color(team), COLOR_TEXT, 0.75F);
    struct solid post = {glms_quat_identity(), xyz(x, y / 2, z), xyz(thickness, y / 2, 0), color,
                         PATTERN_GLOW};
    shot_add(shot, post);
    post.position.x = -x;
    shot_add(shot, post);
    shot_add(shot, (struct solid){glms_quatv(GLM_PI_2f, xyz(0, 0, 1)), xyz(0, y, z),
                                  xyz(thickness, x, 0), color, PATTERN_GLOW});
}

/* One side's, with a floodlight at its end. Before the turn, it stands along x and beyond +z. */
static void draw_stand(struct shot *shot, versors turn, float half_length, float distance) {
    float front = distance + STAND_GAP;
    for (int tier = 0; tier < TIERS; tier++) {
        float half_height = (to_float(PITCH_GOAL_HEIGHT) + TIER_HEIGHT * (float)tier) / 2;
        vec3s center = xyz(0, half_height, front + TIER_DEPTH * ((float)tier + 0.5F));
        shot_add(shot, (struct solid){turn, glms_quat_rotatev(turn, center),
                                      xyz(half_length + 4, half_height, TIER_DEPTH / 2),
                                      COLOR_CONCRETE, PATTERN_CROWD});
    }
    vec3s mast = glms_quat_rotatev(turn, xyz(half_length + STAND_GAP + 2, 12, front + 2));
    versors facing = glms_quatv(atan2f(mast.x, mast.z), xyz(0, 1, 0));
    shot_add(shot, (struct solid){turn, mast, xyz(0.5F, 12, 0), COLOR_CONCRETE, PATTERN_PLAIN});
    shot_add(shot, (struct solid){facing, xyz(mast.x, 25, mast.z), xyz(3.2F, 1.6F, 0.6F),
                                  0xFFFBE6FF, PATTERN_GLOW});
}

static void draw_surroundings(struct shot *shot) {
    float x = to_float(PITCH_HALF_WIDTH);
    float z = to_float(PITCH_HALF_LENGTH);
    float margin = STAND_GAP + TIERS * TIER_DEPTH + 2;
    shot_add_box(shot, xyz(0, -0.8F, 0), xyz(x + margin, 0.6F, z + margin), 0x565C9EFF,
                 PATTERN_PLAIN);
    for (int side = 0; side < 4; side++) {
        versors turn = glms_quatv(GLM_PI_2f * (float)side, xyz(0, 1, 0));
        draw_stand(shot, turn, side % 2 == 0 ? x : z, side % 2 == 0 ? z : x);
    }
}

/* A mark on the ground shows where a high ball is. */
static void draw_ball(const struct stage *stage, struct shot *shot) {
    rtk_pose pose = rtk_view_pose(stage->view, PITCH_BALL);
    vec3s at = to_vec3(pose.position);
    float radius = to_float(PITCH_BALL_RADIUS);
    rgba color = stage->shows_heat ? heat_tint(&stage->heat, PITCH_BALL, COLOR_TEXT) : COLOR_TEXT;
    shot_add(shot, (struct solid){to_quat(pose.rotation), at, xyz(radius, 0, 0), color,
                                  PATTERN_FOOTBALL});
    draw_disc(shot, xyz(at.x, 0.03F, at.z), radius, color_fade(0xFFFFFF60, at.y / radius - 1.2F),
              PATTERN_GLOW);
}

void stadium_draw(const struct stage *stage, struct shot *shot) {
    const rtk_world *world = rtk_timeline_world(stage->timeline);
    draw_body(shot, world, PITCH_BOWL, rtk_pose_identity(),
              (struct coat){COLOR_TEXT, .box = PATTERN_PITCH});
    draw_body(shot, world, PITCH_CAGE, rtk_pose_identity(),
              (struct coat){color_fade(COLOR_TEXT, 0.9F), .box = PATTERN_NET});
    draw_surroundings(shot);
    for (int team = 0; team < FOOTBALL_TEAMS; team++) {
        draw_goal(shot, team);
    }
    for (int index = 0; index < FOOTBALL_PADS; index++) {
        draw_pad(shot, pitch_pad(index), stage_football(stage)->pads[index] == 0, stage->age);
    }
    if (has_ball(stage)) {
        draw_ball(stage, shot);
    }
}
