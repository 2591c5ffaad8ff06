/* What the descriptions of several kinds share. */
#include "engine/state/describe.h"

/* Of the squared length. A step makes normals from rotations, and multiplies their error in doing
 * so, so a rotation that loads must be far closer to unit length than a normal. */
enum {
    VECTOR_TOLERANCE_BITS = 12,
    ROTATION_TOLERANCE_BITS = 20,
};

static const rtk_field pose_members[] = {
    RTK_FIELD(rtk_pose, position, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_pose, rotation, RTK_FIELD_QUAT),
};

const rtk_fields rtk_pose_fields = RTK_FIELDS(rtk_pose, pose_members);

static bool has_unit_length(const int32_t *components, size_t count, int bits, int tolerance_bits) {
    const int64_t one = INT64_C(1) << bits;
    int64_t square = 0;
    for (size_t i = 0; i < count; i++) {
        if (abs64(components[i]) > one + (one >> tolerance_bits)) {
            return false;
        }
        square += (int64_t)components[i] * components[i];
    }
    return abs64(square - one * one) <= (one * one) >> tolerance_bits;
}

bool rtk_is_unit_vector(vec3 v) {
    return has_unit_length((const int32_t[]){v.x, v.y, v.z}, 3, UNIT_BITS, VECTOR_TOLERANCE_BITS);
}

bool rtk_is_unit_rotation(rtk_fine_quat q) {
    return has_unit_length((const int32_t[]){q.x, q.y, q.z, q.w}, 4, QUAT_BITS,
                           ROTATION_TOLERANCE_BITS);
}
