/* How far joints give. Stretch is the sum of the gaps between their anchors, in percent of the
 * length of the chain that they form, from one end to the other in the order listed. Overbend is
 * the greatest angle by which any is beyond a limit or a cone. */
#include <math.h>

#include "tools/compare/measures.h"

#define DEGREES_PER_RADIAN 57.29578

static float3 cross(float3 a, float3 b) {
    return (float3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static float3 add_scaled(float3 a, float3 b, float factor) {
    return (float3){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static float3 to_world(peer_pose pose, float3 point) {
    float3 axis = {pose.rotation.x, pose.rotation.y, pose.rotation.z};
    float3 half_change = cross(axis, add_scaled(cross(axis, point), point, pose.rotation.w));
    return add_scaled(add_scaled(point, half_change, 2), pose.position, 1);
}

static double distance(float3 a, float3 b) {
    return hypotf(a.x - b.x, hypotf(a.y - b.y, a.z - b.z));
}

static double chain_length(const peer_scene *scene) {
    double length = 0;
    for (uint32_t i = 1; i < scene->joint_count; i++) {
        length +=
            distance(scene->joints[i - 1].frame_b.position, scene->joints[i].frame_a.position);
    }
    return length;
}

static double stretch_percent(const contender *runner) {
    const peer_scene *scene = &runner->course->scene;
    double sum = 0;
    for (uint32_t i = 0; i < scene->joint_count; i++) {
        const peer_joint *joint = &scene->joints[i];
        sum += distance(to_world(contender_pose(runner, joint->body_a), joint->frame_a.position),
                        to_world(contender_pose(runner, joint->body_b), joint->frame_b.position));
    }
    double length = chain_length(scene);
    return length > 0 ? 100 * sum / length : NAN;
}

static float4 multiply(float4 a, float4 b) {
    float3 u = {a.x, a.y, a.z};
    float3 v = {b.x, b.y, b.z};
    float3 axis = add_scaled(add_scaled(cross(u, v), u, b.w), v, a.w);
    return (float4){axis.x, axis.y, axis.z, a.w * b.w - u.x * v.x - u.y * v.y - u.z * v.z};
}

static double overbend_of(const contender *runner, const peer_joint *joint) {
    float4 a = multiply(contender_pose(runner, joint->body_a).rotation, joint->frame_a.rotation);
    float4 b = multiply(contender_pose(runner, joint->body_b).rotation, joint->frame_b.rotation);
    float4 q = multiply((float4){-a.x, -a.y, -a.z, a.w}, b);
    double twist = 2 * atanf(q.x / q.w);
    double swing = 2 * atan2f(hypotf(q.y, q.z), hypotf(q.x, q.w));
    double beyond_limit = joint->limited ? fmax(twist - joint->upper, joint->lower - twist) : 0;
    bool swings_freely = joint->kind == PEER_BALL && joint->cone == 0;
    return fmax(beyond_limit, swings_freely ? 0 : swing - joint->cone);
}

static double overbend_degrees(const contender *runner) {
    const peer_scene *scene = &runner->course->scene;
    double worst = NAN;
    for (uint32_t i = 0; i < scene->joint_count; i++) {
        worst = fmax(worst, DEGREES_PER_RADIAN * overbend_of(runner, &scene->joints[i]));
    }
    return worst;
}

/* Reads a gauge after every frame that counts, on each engine. */
static void follow(const contest *rules, const heat *played,
                   double (*gauge)(const contender *runner), row *last, row *peak) {
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        contender runner;
        contender_open(&played->course, rules->engines[i], &runner);
        contender_play(&runner, played->from);
        for (uint64_t frame = played->from; frame < played->to; frame++) {
            contender_play(&runner, 1);
            last->figures[i] = gauge(&runner);
            peak->figures[i] = fmax(peak->figures[i], last->figures[i]);
        }
        contender_close(&runner);
    }
    last->without_ratios = true; /* either may be zero */
    peak->without_ratios = true;
    row_print(rules, last);
    row_print(rules, peak);
}

void measure_stretch(const contest *rules, heat *played) {
    row last = row_start("stretch_percent", played);
    row peak = row_start("peak_percent", played);
    follow(rules, played, stretch_percent, &last, &peak);
}

void measure_overbend(const contest *rules, heat *played) {
    row last = row_start("overbend_deg", played);
    row peak = row_start("peak_deg", played);
    follow(rules, played, overbend_degrees, &last, &peak);
}
