/* Three cameras: one that chases a car, one in the stands, and one that follows the ball into the
 * goal in a replay. */
#include "demo/show/football/show.h"

static const float CHASE_FIELD = 0.95F; /* of view, in radians */
static const float BOOST_FIELD = 1.08F;
static const float CHASE_DISTANCE = 9.5F;
static const float CHASE_LIFT = 2.3F; /* of its target above the car */
static const float CHASE_PITCH = 0.17F;
static const float TURN_RATE = 7;
static const float EASING_RATE = 4;
static const float CUT_BEYOND = 9; /* metres: its car has been moved, so it does not glide there */
static const float CLEAR_HEADING = 0.5F; /* the least length of a direction, seen from above */

static float radius_at(float distance, float field_of_view) {
    return distance * tanf(field_of_view / 2);
}

static float yaw_along(vec3s way) {
    return atan2f(-way.x, -way.z);
}

/* By the shorter way round. */
static float turn_towards(float yaw, float goal, float share) {
    return yaw + share * remainderf(goal - yaw, 2 * GLM_PIf);
}

bool is_chased(const struct stage *stage, rtk_seat seat) {
    return ((stage->own | stage->followed) & RTK_SEAT_BIT(seat)) != 0 &&
           stage_football(stage)->players[seat].entered;
}

/* It keeps its yaw while the car flips or points at the sky. */
static void chase(const struct stage *stage, struct camera *camera, rtk_seat seat, float seconds) {
    const struct football_props *props = stage->props;
    const struct car *car = &stage_football(stage)->players[seat].car;
    rtk_pose pose = rtk_view_pose(stage->view, pitch_car(seat));
    vec3s target = glms_vec3_add(to_vec3(pose.position), xyz(0, CHASE_LIFT, 0));
    bool cuts = glms_vec3_distance(target, camera->target) > CUT_BEYOND;
    float easing = cuts ? 1 : approach(EASING_RATE, seconds);

    bool watches_ball = props->watches_ball && has_ball(stage);
    vec3s way = watches_ball ? glms_vec3_sub(stage_position(stage, PITCH_BALL), target)
                             : glms_quat_rotatev(to_quat(pose.rotation), xyz(0, 0, 1));
    if (hypotf(way.x, way.z) > CLEAR_HEADING && (watches_ball || car->flipping == 0)) {
        camera->yaw =
            turn_towards(camera->yaw, yaw_along(way), cuts ? 1 : approach(TURN_RATE, seconds));
    }
    camera->target =
        xyz(target.x, glm_lerp(camera->target.y, target.y, fminf(3 * easing, 1)), target.z);
    camera->pitch = CHASE_PITCH;
    camera->field_of_view =
        glm_lerp(camera->field_of_view, car->boosting ? BOOST_FIELD : CHASE_FIELD, easing);
    camera->radius = radius_at(CHASE_DISTANCE, camera->field_of_view);
}

/* The yaw is left to the screen. */
static void watch_from_stands(struct stage *stage, float seconds) {
    vec3s ball = stage_position(stage, PITCH_BALL);
    struct camera *camera = &stage->camera;
    camera->target = glms_vec3_lerp(camera->target, xyz(0.6F * ball.x, 1, 0.8F * ball.z),
                                    approach(EASING_RATE / 2, seconds));
    camera->pitch = 0.6F;
    camera->field_of_view = 0.7F;
    camera->radius = radius_at(46, camera->field_of_view);
}

/* It looks at the goal that the replay ends in, and swings round as the ball gets there. */
static void follow_ball(struct stage *stage, float seconds) {
    struct camera *camera = &stage->camera;
    vec3s ball = stage_position(stage, PITCH_BALL);
    ball.y = glm_lerp(ball.y, 2.5F, 0.5F);
    camera->target =
        stage->age == 0 ? ball : glms_vec3_lerp(camera->target, ball, approach(TURN_RATE, seconds));
    camera->yaw += 0.14F * seconds;
    camera->pitch = 0.3F;
    camera->field_of_view = 0.8F;
    camera->radius = radius_at(21, camera->field_of_view);
}

void cameras_open(struct stage *stage) {
    struct football_props *props = stage->props;
    stage->camera = (struct camera){.yaw = GLM_PI_2f};
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        props->chasers[seat].field_of_view = CHASE_FIELD;
    }
}

void cameras_update(struct stage *stage, float seconds) {
    struct football_props *props = stage->props;
    const struct camera *first = NULL;
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (is_chased(stage, seat)) {
            chase(stage, &props->chasers[seat], seat, seconds);
            first = first != NULL ? first : &props->chasers[seat];
        }
    }
    if (first != NULL) {
        stage->camera = *first;
    } else if (props->is_rerun) {
        follow_ball(stage, seconds);
    } else {
        watch_from_stands(stage, seconds);
    }
}
