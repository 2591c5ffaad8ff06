/* The smallest whole program: drops a ball, goes back in time, and gets the same bits again. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <retick/engine.h>

enum {
    FRAMES = 120,
    FRAMES_PER_LINE = 20
};

static void check(rtk_status status) {
    if (status != RTK_OK) {
        fprintf(stderr, "%s\n", rtk_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static void add_floor(rtk_world *world) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = RTK_BODY_STATIC;
    def.pose.position.y = RTK_INT(-1);
    rtk_shape_def slab = rtk_box(rtk_vec3_make(RTK_INT(10), RTK_INT(1), RTK_INT(10)));
    check(rtk_body_create(world, &def, &slab, 1, NULL));
}

static rtk_id add_ball(rtk_world *world) {
    rtk_body_def def = rtk_body_defaults();
    def.pose.position.y = RTK_INT(3);
    rtk_shape_def sphere = rtk_sphere(RTK_MILLI(500));
    sphere.restitution = RTK_RATIO(3, 4);
    rtk_id ball = 0;
    check(rtk_body_create(world, &def, &sphere, 1, &ball));
    return ball;
}

static void print_height(const rtk_world *world, rtk_id ball) {
    rtk_pose pose;
    check(rtk_body_get_pose(world, ball, &pose));
    printf("frame %3" PRIu64 ": y = %s\n", rtk_world_frame(world),
           rtk_decimal_print(pose.position.y, RTK_FIX16_BITS).text);
}

static uint64_t play(rtk_world *world, rtk_id ball) {
    for (int frame = 1; frame <= FRAMES; frame++) {
        check(rtk_world_step(world));
        if (frame % FRAMES_PER_LINE == 0) {
            print_height(world, ball);
        }
    }
    uint64_t hash = rtk_world_hash(world);
    printf("hash %016" PRIx64 "\n", hash);
    return hash;
}

int main(void) {
    rtk_world *world = NULL;
    check(rtk_world_create(NULL, &world));
    add_floor(world);
    rtk_id ball = add_ball(world);

    check(rtk_world_mark(world));
    uint64_t first = play(world, ball);
    check(rtk_world_rewind(world, 0));
    uint64_t second = play(world, ball);

    rtk_world_destroy(world);
    return first == second ? EXIT_SUCCESS : EXIT_FAILURE;
}
