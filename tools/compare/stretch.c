/* How far joints come apart: the sum of the gaps between their anchors, in percent of the length of
 * the chain that they form. The joints must be listed from one end of the chain to the other. */
#include <math.h>

#include "tools/compare/measures.h"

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

static double sum_of_gaps(const contender *runner) {
    const peer_scene *scene = &runner->course->scene;
    double sum = 0;
    for (uint32_t i = 0; i < scene->joint_count; i++) {
        const peer_joint *joint = &scene->joints[i];
        sum += distance(to_world(contender_pose(runner, joint->body_a), joint->frame_a.position),
                        to_world(contender_pose(runner, joint->body_b), joint->frame_b.position));
    }
    return sum;
}

void measure_stretch(const contest *rules, heat *played) {
    row last = row_start("stretch_percent", played);
    row peak = row_start("peak_percent", played);
    last.without_ratios = true; /* either may be zero */
    peak.without_ratios = true;
    double length = chain_length(&played->course.scene);
    for (uint32_t i = 0; length > 0 && i < rules->engine_count; i++) {
        contender runner;
        contender_open(&played->course, rules->engines[i], &runner);
        contender_play(&runner, played->from);
        for (uint64_t frame = played->from; frame < played->to; frame++) {
            contender_play(&runner, 1);
            last.figures[i] = 100 * sum_of_gaps(&runner) / length;
            peak.figures[i] = fmax(peak.figures[i], last.figures[i]);
        }
        contender_close(&runner);
    }
    row_print(rules, &last);
    row_print(rules, &peak);
}
