/* The twin of the game in twin.test.js, which keeps the result of every function of the maths in
 * its state. As a program, it prints the hash of each frame. */
#include <inttypes.h>
#include <stdio.h>

#include <retick/fixed.h>
#include <retick/rollback.h>

enum {
    SEATS = 2,
    FRAMES = 300
};

typedef struct stick {
    int8_t x;
    int8_t z;
} stick;

typedef struct twin {
    rtk_id balls[SEATS];
    uint32_t hit_count;
    rtk_random dice;
    uint32_t draws[2];
    fix16_t scalars[11];
    rtk_wide wides[8];
    rtk_vec3 vectors[13];
    rtk_wide3 push;
    rtk_quat turns[4];
    rtk_pose place;
} twin;

static const rtk_field stick_members[] = {RTK_FIELD(stick, x, RTK_FIELD_I8),
                                          RTK_FIELD(stick, z, RTK_FIELD_I8)};
static const rtk_fields stick_fields = RTK_FIELDS(stick, stick_members);

static const rtk_field twin_members[] = {
    RTK_ARRAY_FIELD(twin, balls, RTK_FIELD_ID),
    RTK_FIELD(twin, hit_count, RTK_FIELD_U32),
    RTK_FIELD(twin, dice, RTK_FIELD_U64),
    RTK_ARRAY_FIELD(twin, draws, RTK_FIELD_U32),
    RTK_ARRAY_FIELD(twin, scalars, RTK_FIELD_FIX16),
    RTK_ARRAY_FIELD(twin, wides, RTK_FIELD_WIDE),
    RTK_ARRAY_FIELD(twin, vectors, RTK_FIELD_VEC3),
    RTK_FIELD(twin, push, RTK_FIELD_WIDE3),
    RTK_ARRAY_FIELD(twin, turns, RTK_FIELD_QUAT),
    RTK_FIELD(twin, place.position, RTK_FIELD_VEC3),
    RTK_FIELD(twin, place.rotation, RTK_FIELD_QUAT),
};
static const rtk_fields twin_fields = RTK_FIELDS(twin, twin_members);

/* Of any size from tiny to the limit, so that results both vanish and saturate. */
static fix16_t any_number(rtk_random *dice) {
    int32_t most = INT32_MAX >> rtk_random_below(dice, 28);
    return rtk_random_between(dice, -most, most);
}

static rtk_vec3 any_vector(rtk_random *dice) {
    fix16_t x = any_number(dice);
    fix16_t y = any_number(dice);
    return (rtk_vec3){x, y, any_number(dice)};
}

static void calculate_numbers(twin *game) {
    fix16_t a = any_number(&game->dice);
    fix16_t b = any_number(&game->dice);
    fix16_t *out = game->scalars;
    out[0] = fix16_smul(a, b);
    out[1] = fix16_sdiv(a, b);
    out[2] = fix16_sqrt(a);
    out[3] = rtk_lerp(a, b, RTK_RATIO(3, 10));
    out[4] = rtk_sin(a);
    out[5] = rtk_cos(a);
    out[6] = rtk_asin(b);
    out[7] = rtk_acos(b);
    out[8] = rtk_atan2(a, b);
    out[9] = RTK_DEGREES(a / RTK_ONE);
    game->wides[0] = rtk_wide_mul(a, b);
    game->wides[1] = rtk_wide_div(a, b | 1);
    game->wides[2] = rtk_wide_sqrt(game->wides[0]);
}

static void calculate_vectors(twin *game) {
    rtk_vec3 a = any_vector(&game->dice);
    rtk_vec3 b = any_vector(&game->dice);
    rtk_vec3 *out = game->vectors;
    out[0] = rtk_vec3_add(a, b);
    out[1] = rtk_vec3_sub(a, rtk_vec3_negate(b));
    out[2] = rtk_vec3_scale(a, b.x);
    out[3] = rtk_vec3_lerp(a, b, RTK_RATIO(-7, 10));
    out[4] = rtk_vec3_cross(a, b);
    out[5] = rtk_vec3_normalize(a);
    out[6] = rtk_vec3_direction(a, b);
    game->wides[3] = rtk_vec3_dot(a, b);
    game->wides[4] = rtk_vec3_length(a);
    game->wides[5] = rtk_vec3_distance(a, b);
    game->wides[6] = rtk_vec3_length_squared(a);
    game->wides[7] = rtk_vec3_distance_squared(a, b);
    game->push = rtk_vec3_scale_wide(a, b.y);
}

static void calculate_rotations(twin *game) {
    rtk_vec3 v = any_vector(&game->dice);
    rtk_quat q = rtk_quat_from_axis_angle(rtk_random_direction(&game->dice), v.x);
    rtk_pose pose = {v, q};
    game->turns[0] = rtk_quat_mul(q, game->turns[0]);
    game->turns[1] = rtk_quat_inverse(q);
    game->turns[2] = rtk_quat_nlerp(q, game->turns[0], RTK_RATIO(1, 3));
    game->turns[3] = rtk_quat_normalize((rtk_quat){v.x, v.y, v.z, RTK_ONE});
    game->scalars[10] = rtk_quat_angle(q);
    game->vectors[7] = rtk_quat_axis(q);
    game->vectors[8] = rtk_quat_rotate(q, v);
    game->vectors[9] = rtk_quat_unrotate(q, v);
    game->vectors[10] = rtk_pose_to_world(game->place, v);
    game->vectors[11] = rtk_pose_to_local(game->place, v);
    rtk_pose product = rtk_pose_mul(rtk_pose_inverse(pose), game->place);
    game->place = rtk_pose_lerp(pose, product, RTK_RATIO(1, 4));
}

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    twin *game = state;
    calculate_numbers(game);
    calculate_vectors(game);
    calculate_rotations(game);
    game->draws[0] = rtk_random_next(&game->dice);
    rtk_world_random(world, 5, 1000, &game->draws[1]);
    for (rtk_seat seat = 0; seat < SEATS; seat++) {
        const stick *input = rtk_frame_input(frame, seat);
        if (input != NULL) {
            rtk_vec3 way = rtk_vec3_normalize((rtk_vec3){RTK_INT(input->x), 0, RTK_INT(input->z)});
            rtk_body_add_force(world, game->balls[seat], rtk_vec3_scale_wide(way, RTK_MILLI(3300)));
        }
    }
    rtk_body_get_velocity(world, game->balls[0], &game->vectors[12], NULL);
}

static void count_hits(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)frame;
    (void)user;
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        ((twin *)state)->hit_count += events[i].kind == RTK_EVENT_HIT;
    }
}

rtk_game twin_game(void) {
    rtk_game game = rtk_game_defaults();
    game.seats = SEATS;
    game.tick = tick;
    game.after_step = count_hits;
    game.state = &twin_fields;
    game.input = &stick_fields;
    return game;
}

void twin_setup(rtk_world *world, twin *game) {
    rtk_shape_def ground = rtk_box((rtk_vec3){RTK_INT(200), RTK_ONE, RTK_INT(200)});
    rtk_body_def floor = rtk_body_defaults();
    floor.properties.type = RTK_BODY_STATIC;
    floor.pose.position.y = -RTK_ONE;
    rtk_body_create(world, &floor, &ground, 1, NULL);
    for (int seat = 0; seat < SEATS; seat++) {
        rtk_body_def ball = rtk_body_defaults();
        rtk_shape_def shape = rtk_sphere(RTK_MILLI(400));
        ball.pose.position = (rtk_vec3){RTK_INT(seat), RTK_INT(2), 0};
        rtk_body_create(world, &ball, &shape, 1, &game->balls[seat]);
    }
    game->dice = rtk_random_stream(UINT64_MAX - 1, 7);
}

#ifndef __wasm__
int main(void) {
    twin game = {0};
    rtk_world_def settings = rtk_world_defaults();
    rtk_timeline_def def = rtk_timeline_defaults();
    rtk_timeline *timeline = NULL;
    rtk_world_create(&settings, &def.world);
    twin_setup(def.world, &game);
    def.game = twin_game();
    def.state = &game;
    def.depth = 0;
    rtk_timeline_create(&def, &timeline);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (rtk_seat seat = 0; seat < SEATS; seat++) {
            stick input = {(int8_t)(frame / 10 % 7 - 3), (int8_t)(seat - frame / 25 % 2)};
            rtk_timeline_set_input(timeline, (uint64_t)frame, seat, &input);
        }
        rtk_timeline_advance(timeline);
        uint64_t hash = 0;
        rtk_timeline_hash(timeline, (uint64_t)frame + 1, &hash);
        printf("%016" PRIx64 "\n", hash);
    }
    rtk_timeline_destroy(timeline);
    rtk_world_destroy(def.world);
    return 0;
}
#endif
