/* From the steering control to each wheel's heading. Angles are radians in Q15.16. */
#include <retick/angle.h>
#include <retick/scalar.h>

#include "engine/systems/wheel_rows.h"
#include "engine/world/motion.h"
#include "fixed/trig.h"

enum {
    PARKING_SPEED = RTK_INT(2), /* m/s: the assist fades out towards this */
};

/* Along the body, where the centre of a turn lies: level with the wheels that do not steer. */
static fix16_t pivot_of(const vehicle_record *vehicle) {
    int64_t sum = 0;
    int64_t count = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        if (vehicle->wheels[i].steering == 0) {
            sum += vehicle->wheels[i].mount.z;
            count++;
        }
    }
    return (fix16_t)(sum / max64(count, 1));
}

/* Ackermann steering: the inner wheel turns further, so that all roll round one centre. */
static fix16_t ackermann(fix16_t angle, fix16_t lever, fix16_t left) {
    if (angle == 0 || lever == 0) {
        return angle;
    }
    int32_t sine = 0;
    int32_t cosine = 0;
    rtk_sin_cos_fine(fine_from_fix16(angle), &sine, &cosine);
    int64_t along = abs64(lever) * cosine - (lever > 0 ? left : -(int64_t)left) * sine;
    return fine_to_fix16(rtk_atan2_fine(abs64(lever) * sine, along));
}

/* How many times its nominal weight presses the chassis down, and at least once. Strong gravity and
 * downforce give a tyre more grip, which it reaches at a larger slip angle. */
static rtk_wide weight_of(const ride *r) {
    const body_entry *entry = r->body.entry;
    rtk_fine3 pull = acceleration_of(entry->forces, entry->body, r->body.world->index.settings);
    rtk_fine down = -fine3_dot(pull, r->body.axes.y);
    return max64(rtk_wide_from_fine(down / NOMINAL_ACCELERATION), RTK_ONE);
}

/* Keeps a wheel within the slip angle at which its tyre has all its grip, even on the outside of a
 * turn. More would only scrub. */
static fix16_t assist(const wheel_record *wheel, const wheel_motion *last, rtk_wide weight,
                      fix16_t wanted) {
    rtk_wide course = (rtk_wide)last->heading + rtk_atan2(last->slips[ROW_ACROSS], last->speed);
    rtk_wide parking = rtk_wide_div(PARKING_SPEED, last->speed);
    rtk_wide grip = rtk_wide_mul(wheel->friction, weight);
    rtk_wide useful = rtk_wide_mul(wheel->slip, grip) * 5 / 4 + rtk_wide_mul(parking, parking);
    rtk_wide most = max64(abs64(wheel->steering), abs64(wanted));
    return (fix16_t)clamp64(clamp64(wanted, course - useful, course + useful), -most, most);
}

void rtk_steer_wheels(const ride *r) {
    const vehicle_record *vehicle = r->vehicle;
    driving_record *driving = r->driving;
    fix16_t most = vehicle->steering_rate / (fix16_t)r->body.world->index.settings->hz;
    driving->steered += clamp32(driving->steering - driving->steered, -most, most);
    fix16_t pivot = pivot_of(vehicle);
    rtk_wide weight = weight_of(r);
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        const wheel_record *wheel = &vehicle->wheels[i];
        wheel_motion *motion = &driving->wheels[i];
        fix16_t lever = wheel->mount.z - pivot;
        fix16_t heading =
            ackermann(mul32(wheel->steering, driving->steered, FIX16_BITS), lever, wheel->mount.x);
        bool assisted = vehicle->assisted && wheel->steering != 0 && motion->speed > PARKING_SPEED;
        motion->heading = assisted ? assist(wheel, motion, weight, heading) : heading;
    }
}
