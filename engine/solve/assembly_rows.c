/* The rows that each kind of joint has. Locks come first. */
#include "engine/solve/assembly.h"

/* Far beyond any position. */
#define UNBOUNDED (INT64_C(1) << 58)

typedef struct row_list {
    assembly_joint *joint; /* null if the rows are only counted */
    const settings_cache *timing;
    const joint_result *stored;
    uint32_t count;
    joint_row spare;
} row_list;

static joint_row *add_row(row_list *list, int coordinate_id, row_role role, const int64_t *stored) {
    joint_row *row = list->joint != NULL ? &list->joint->rows[list->count] : &list->spare;
    list->count++;
    if (list->joint != NULL) {
        *row = (joint_row){.coordinate = (uint8_t)coordinate_id,
                           .role = (uint8_t)role,
                           .most = MAX_JOINT_IMPULSE,
                           .stored = (int64_t *)stored,
                           .impulse = stored != NULL ? *stored : 0};
    }
    return row;
}

static void bound_impulse(const row_list *list, joint_row *row, rtk_wide force) {
    if (list->joint != NULL && force != 0) {
        row->most = impulse_of_force(force, list->joint->mass_bits, list->timing->substep_rate);
        row->impulse = clamp64(row->impulse, -row->most, row->most);
    }
}

static void set_range(joint_row *row, rtk_fine lower, rtk_fine upper) {
    row->lower = lower;
    row->upper = upper;
}

static void lock_three(row_list *list, int first, const rtk_fine3 *stored) {
    add_row(list, first, ROW_LOCK, stored != NULL ? &stored->x : NULL);
    add_row(list, first + 1, ROW_LOCK, stored != NULL ? &stored->y : NULL);
    add_row(list, first + 2, ROW_LOCK, stored != NULL ? &stored->z : NULL);
}

static bool is_locked(const axis_record *axis) {
    return axis->limited && axis->lower == axis->upper;
}

static void add_limit(row_list *list, int id, const axis_record *axis, const int64_t *stored) {
    if (axis->limited) {
        set_range(add_row(list, id, is_locked(axis) ? ROW_LOCK : ROW_LIMIT, stored),
                  fine_from_fix16(axis->lower), fine_from_fix16(axis->upper));
    }
}

static void add_motor(row_list *list, int id, const axis_record *axis, const int64_t *stored) {
    if (axis->motor_force == 0 || is_locked(axis)) {
        return;
    }
    joint_row *row = add_row(list, id, ROW_MOTOR, stored);
    set_range(row, axis->limited ? fine_from_fix16(axis->lower) : -UNBOUNDED,
              axis->limited ? fine_from_fix16(axis->upper) : UNBOUNDED);
    bound_impulse(list, row, axis->motor_force);
    if (list->joint != NULL) {
        row->speed = divide_rounded(fine_from_fix16(axis->motor_speed), list->timing->substep_rate);
    }
}

/* An implicit spring, as in softness_of(), has the compliance 1 / (x a) times the row's inverse
 * mass. Until that mass is known, `give` holds the root of x a, with SPRING_BITS. */
static void add_spring(row_list *list, int id, const axis_record *axis, const int64_t *stored) {
    if (axis->spring_hertz == 0 || is_locked(axis)) {
        return;
    }
    joint_row *row = add_row(list, id, ROW_SPRING, stored);
    set_range(row, fine_from_fix16(axis->spring_rest), fine_from_fix16(axis->spring_rest));
    bound_impulse(list, row, axis->spring_force);
    if (list->joint != NULL) {
        int64_t x = shift_down(2 * (int64_t)FINE_PI * axis->spring_hertz, FIX16_BITS) /
                    list->timing->substep_rate;
        int64_t a = 2 * fine_from_fix16(axis->spring_damping_ratio) + x;
        row->rate = (unit)rtk_mul_div(x, UNIT_ONE, a);
        row->give = rtk_sqrt64((uint64_t)rtk_mul_shift(x, a, 2 * (FINE_BITS - SPRING_BITS)));
    }
}

static void add_position_rows(row_list *list, int id, const joint_record *record) {
    const int64_t *stored = extras_of(list->stored)->drives;
    axis_record axis = position_axis(record);
    add_limit(list, id, &axis, &stored[DRIVE_LIMIT]);
    add_motor(list, id, &axis, &stored[DRIVE_MOTOR]);
    add_spring(list, id, &axis, &stored[DRIVE_SPRING]);
}

static void add_cone(row_list *list, const joint_record *record) {
    if (record->cone != 0) {
        set_range(add_row(list, ROW_CONE, ROW_LIMIT, &extras_of(list->stored)->drives[DRIVE_CONE]),
                  -UNBOUNDED, fine_from_fix16(record->cone));
    }
}

static void add_ball_rows(row_list *list, const joint_record *record) {
    const int64_t *stored = extras_of(list->stored)->drives;
    axis_record swing = {.motor_force = record->motor_force,
                         .spring_force = record->spring_force,
                         .spring_hertz = record->spring_hertz,
                         .spring_damping_ratio = record->spring_damping_ratio};
    axis_record twist = position_axis(record);
    add_limit(list, RTK_AXIS_TWIST, &twist, &stored[DRIVE_LIMIT]);
    add_motor(list, RTK_AXIS_TWIST, &twist, &stored[DRIVE_MOTOR]);
    add_motor(list, ROW_TURN + 1, &swing, &stored[DRIVE_MOTOR_Y]);
    add_motor(list, ROW_TURN + 2, &swing, &stored[DRIVE_MOTOR_Z]);
    for (int i = 0; i < 3; i++) {
        if (has_target(record)) {
            add_spring(list, ROW_AIM + i, &swing, &stored[DRIVE_SPRING + i]);
        } else {
            add_spring(list, RTK_AXIS_TWIST + i, i == 0 ? &twist : &swing,
                       &stored[DRIVE_SPRING + i]);
        }
    }
    add_cone(list, record);
}

static void add_general_rows(row_list *list, const joint_record *record) {
    const axis_record *axes = record->axes;
    const axis_impulses *stored = extras_of(list->stored)->axes;
    for (int i = 0; i < RTK_JOINT_AXES; i++) {
        if (is_locked(&axes[i])) {
            add_limit(list, i, &axes[i], &stored[i].limit);
        }
    }
    for (int i = 0; i < RTK_JOINT_AXES; i++) {
        if (!is_locked(&axes[i])) {
            add_limit(list, i, &axes[i], &stored[i].limit);
            add_motor(list, i, &axes[i], &stored[i].motor);
            add_spring(list, i, &axes[i], &stored[i].spring);
        }
    }
    add_cone(list, record);
}

static void add_rows(row_list *list, const joint_record *record) {
    const rtk_fine3 *linear = &list->stored->linear;
    const joint_extras *stored = extras_of(list->stored);
    switch (record->kind) {
    case RTK_JOINT_BALL:
        lock_three(list, ROW_GAP, linear);
        if (!is_pivot(record)) {
            add_ball_rows(list, record);
        }
        break;
    case RTK_JOINT_HINGE:
        lock_three(list, ROW_GAP, linear);
        add_row(list, ROW_LEAN, ROW_LOCK, &stored->angular.y);
        add_row(list, ROW_LEAN + 1, ROW_LOCK, &stored->angular.z);
        add_position_rows(list, RTK_AXIS_TWIST, record);
        break;
    case RTK_JOINT_SLIDER:
        lock_three(list, ROW_TURN, &stored->angular);
        add_row(list, RTK_AXIS_Y, ROW_LOCK, &linear->y);
        add_row(list, RTK_AXIS_Z, ROW_LOCK, &linear->z);
        add_position_rows(list, RTK_AXIS_X, record);
        break;
    case RTK_JOINT_DISTANCE:
        add_position_rows(list, ROW_DISTANCE, record);
        break;
    case RTK_JOINT_WELD:
        lock_three(list, ROW_TURN, &stored->angular);
        lock_three(list, ROW_GAP, linear);
        break;
    case RTK_JOINT_GEAR:
        add_row(list, ROW_GEAR, ROW_LOCK, &stored->angular.x)->value = stored->drives[GEAR_SLIP];
        break;
    default:
        add_general_rows(list, record);
        break;
    }
}

uint32_t rtk_count_rows(const joint_record *record) {
    static const union {
        joint_result result;
        uint8_t room[LARGEST_JOINT_RESULT];
    } unsolved = {.room = {0}};
    row_list list;
    list.joint = NULL;
    list.stored = &unsolved.result;
    list.count = 0;
    add_rows(&list, record);
    return list.count;
}

void rtk_define_rows(assembly_joint *joint, const settings_cache *timing) {
    row_list list;
    list.joint = joint;
    list.timing = timing;
    list.count = 0;
    if (joint->source != NULL) {
        list.stored = joint->source->result;
        add_rows(&list, joint->source->record);
    } else {
        lock_three(&list, ROW_TURN, NULL);
        lock_three(&list, ROW_GAP, NULL);
    }
    joint->turns = false;
    joint->only_locks = true;
    FOR_EACH_ROW (row, joint) {
        joint->only_locks = joint->only_locks && row->role == ROW_LOCK;
        joint->turns = joint->turns || !within(row->coordinate, ROW_GAP, ROW_GAP + 2);
    }
}
