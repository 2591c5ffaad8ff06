/* From a game's vertex array to fixed-point. */
#include <inttypes.h>
#include <string.h>

#include <retick/baked.h>
#include <retick/floats.h>

#include "engine/base/error.h"

typedef struct float_point {
    float at[3];
} float_point;

static float_point vertex_at(const float *vertices, size_t stride, uint32_t index) {
    float_point vertex;
    memcpy(&vertex, (const uint8_t *)vertices + index * stride, sizeof vertex);
    return vertex;
}

/* By its bits, since a build with fast maths assumes that there is none. */
static bool is_nan(float value) {
    const uint32_t infinity = 0x7F800000;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (bits & INT32_MAX) > infinity;
}

static rtk_status check_vertex(float_point vertex, uint32_t index, rtk_error *error) {
    for (int axis = 0; axis < 3; axis++) {
        float value = vertex.at[axis];
        if (is_nan(value)) {
            return fail_with(error, RTK_BAD_NUMBER, "%c of vertex %" PRIu32 " is not a number",
                             "xyz"[axis], index);
        }
        if (value < -RTK_WORLD_EXTENT || value > RTK_WORLD_EXTENT) {
            return fail_with(error, RTK_NUMBER_TOO_LARGE,
                             "%c of vertex %" PRIu32 " is more than %d m from the origin",
                             "xyz"[axis], index, RTK_WORLD_EXTENT);
        }
    }
    return RTK_OK;
}

rtk_status rtk_points_from_floats(const float *vertices, size_t stride, uint32_t count,
                                  rtk_vec3 *points, rtk_error *error) {
    stride = stride != 0 ? stride : sizeof(float_point);
    if (stride < sizeof(float_point) || (count > 0 && (vertices == NULL || points == NULL))) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    for (uint32_t i = 0; i < count; i++) {
        rtk_status status = check_vertex(vertex_at(vertices, stride, i), i, error);
        if (status != RTK_OK) {
            return status;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        float_point vertex = vertex_at(vertices, stride, i);
        points[i] = rtk_vec3_from_doubles(vertex.at[0], vertex.at[1], vertex.at[2]);
    }
    return RTK_OK;
}
