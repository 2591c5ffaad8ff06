#include <retick/floats.h>

#include <retick/rotation.h>
#include <retick/scalar.h>

/* Rounds half away from zero without the maths library, which the core does not link. */
static int64_t nearest_integer(double value) {
    const double limit = 9223372036854775808.0; /* 2^63 */
    if (value > -limit && value < limit) {
        int64_t whole = (int64_t)value;
        double rest = value - (double)whole;
        return whole + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0);
    }
    if (value > 0) {
        return INT64_MAX;
    }
    return value < 0 ? -INT64_MAX : 0;
}

double rtk_fix16_to_double(fix16_t value) {
    return rtk_wide_to_double(value);
}

double rtk_wide_to_double(rtk_wide value) {
    return (double)value / RTK_ONE;
}

double rtk_fine_to_double(rtk_fine value) {
    return (double)value / (double)RTK_FINE_ONE;
}

fix16_t rtk_fix16_from_double(double value) {
    return rtk_fix16_from_wide(rtk_wide_from_double(value));
}

rtk_wide rtk_wide_from_double(double value) {
    return nearest_integer(value * RTK_ONE);
}

rtk_fine rtk_fine_from_double(double value) {
    return nearest_integer(value * (double)RTK_FINE_ONE);
}

rtk_vec3 rtk_vec3_from_doubles(double x, double y, double z) {
    return (rtk_vec3){rtk_fix16_from_double(x), rtk_fix16_from_double(y), rtk_fix16_from_double(z)};
}

static float to_float(fix16_t value) {
    return (float)rtk_fix16_to_double(value);
}

void rtk_vec3_to_floats(rtk_vec3 v, float xyz[3]) {
    xyz[0] = to_float(v.x);
    xyz[1] = to_float(v.y);
    xyz[2] = to_float(v.z);
}

void rtk_quat_to_floats(rtk_quat q, float xyzw[4]) {
    rtk_vec3_to_floats((rtk_vec3){q.x, q.y, q.z}, xyzw);
    xyzw[3] = to_float(q.w);
}

void rtk_pose_to_float_matrix(rtk_pose pose, float matrix[16]) {
    rtk_fine_quat q = rtk_fine_quat_from_quat(pose.rotation);
    float x = (float)q.x / (float)RTK_FINE_QUAT_ONE;
    float y = (float)q.y / (float)RTK_FINE_QUAT_ONE;
    float z = (float)q.z / (float)RTK_FINE_QUAT_ONE;
    float w = (float)q.w / (float)RTK_FINE_QUAT_ONE;
    const float columns[4][4] = {
        {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y), 0},
        {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x), 0},
        {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y), 0},
        {to_float(pose.position.x), to_float(pose.position.y), to_float(pose.position.z), 1},
    };
    for (int i = 0; i < 16; i++) {
        matrix[i] = columns[i / 4][i % 4];
    }
}
