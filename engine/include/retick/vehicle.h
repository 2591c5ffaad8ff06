/* Vehicles: a dynamic body, the chassis, carried by wheels on sprung suspension.
 *
 * Every rtk_body_ call works on a vehicle's id, and rtk_body_destroy() removes it. On the body +z
 * is ahead, +y is up and +x is left. A wheel is no body: each step casts it down from its mount, at
 * whatever the chassis's first solid shape can meet. Springs, engine and brakes are given per
 * kilogram of the chassis, so they suit any mass.
 *
 * Calls give RTK_UNKNOWN_BODY for a dead id, RTK_WRONG_BODY_TYPE for a body that is no vehicle,
 * RTK_BAD_VEHICLE for a setting or a control out of range, and RTK_BAD_WHEEL for a wheel that is,
 * or that the vehicle does not have. */
#ifndef RETICK_VEHICLE_H
#define RETICK_VEHICLE_H

#include <retick/body.h>

#define RTK_MAX_WHEELS 64
#define RTK_CAR_WHEELS 4

typedef struct rtk_wheel {
    rtk_vec3 mount;        /* of the hub, when the spring is fully compressed; within 100 m */
    fix16_t radius;        /* 0.02 to 10 m (0.35) */
    fix16_t travel;        /* of the hub, down from its mount; 0.01 to 10 m (0.3) */
    fix16_t hertz;         /* of the spring under an equal share of the mass; 0.1 to 20 (1.5) */
    fix16_t damping_ratio; /* 0 to 4; 1 is critical (0.5) */
    fix16_t anti_roll;     /* 0 to 10 springs (0.5). A bar joins wheels 0 and 1, 2 and 3, and so on,
                              and is as stiff as the lesser says */
    fix16_t friction;      /* of the tyre, 0 to 4 (1.6); it combines with the ground's */
    uint32_t material;     /* see <retick/contact_rules.h> (0) */
    fix16_t slip;          /* how fast the tyre creeps under a pull of 10 m/s^2, as a share of its
                              speed; 0.01 to 1 (0.06) */
    fix16_t steering;      /* radians to the left at full lock, within 80 degrees either way (0) */
    fix16_t drive;         /* its weight in sharing out the engine's force, 0 to 1 (1) */
    bool handbrake;        /* the handbrake locks it (false) */
    uint64_t reserved[4];
} rtk_wheel;

typedef struct rtk_vehicle_settings {
    fix16_t acceleration;       /* at full throttle, if the tyres grip; 0 to 1,000 m/s^2 (7) */
    fix16_t braking;            /* likewise (30) */
    fix16_t top_speed;          /* that the engine turns the wheels at; 0 to 240 m/s (50) */
    fix16_t reverse_speed;      /* the same backward (12) */
    fix16_t steering_rate;      /* full locks per second, 0.1 to 1,000 (5) */
    fix16_t rolling_resistance; /* of a wheel that is not driven, as a ratio to its load (0.02) */
    bool assisted; /* wheels neither lock nor spin, and steering cannot spin the vehicle (true) */
    uint64_t reserved[4];
} rtk_vehicle_settings;

/* The driver's controls, which stay as they were last set. */
typedef struct rtk_vehicle_controls {
    fix16_t throttle; /* -1 to 1; backward below 0 */
    fix16_t steering; /* -1 to 1; to the left above 0 */
    fix16_t brake;    /* 0 to 1; any at all cuts the throttle */
    bool handbrake;
    uint64_t reserved[2];
} rtk_vehicle_controls;

/* A wheel after the last step. In the air, `ground` and all that follows it are zero. */
typedef struct rtk_wheel_state {
    rtk_pose pose;  /* on the body. The axle lies along its x */
    fix16_t length; /* of the suspension, from 0 to its travel */
    fix16_t speed;  /* of the tread about the hub, in m/s ahead */
    rtk_shape_ref ground;
    rtk_vec3 point; /* where it stood when the step began */
    rtk_vec3 normal;
    rtk_wide load; /* newtons along that normal */
    fix16_t skid;  /* how fast the tread slides over the ground, in m/s */
    uint64_t reserved[4];
} rtk_wheel_state;

/* The defaults given above. */
RTK_API rtk_wheel rtk_wheel_defaults(void);
RTK_API rtk_vehicle_settings rtk_vehicle_defaults(void);

/* Fills in the RTK_CAR_WHEELS wheels of a car whose chassis is a centred box, sized to fit it:
 * front left, front right, rear left, rear right. The front ones steer, all are driven, and the
 * handbrake locks the rear. */
RTK_API void rtk_car_wheels(rtk_vec3 half_extents, rtk_wheel *wheels);

/* Makes a body a vehicle of 1 to RTK_MAX_WHEELS wheels, or replaces its settings and wheels. A null
 * `settings` means the defaults. RTK_WRONG_BODY_TYPE unless it is dynamic and no character. While
 * it is not dynamic later, its wheels only follow the ground. */
RTK_API rtk_status rtk_vehicle_attach(rtk_world *world, rtk_id id,
                                      const rtk_vehicle_settings *settings, const rtk_wheel *wheels,
                                      uint32_t wheel_count);

/* Takes the wheels away, and leaves the body. */
RTK_API rtk_status rtk_vehicle_detach(rtk_world *world, rtk_id id);

/* How many wheels a body has: 0 unless it is a vehicle. */
RTK_API uint32_t rtk_vehicle_wheel_count(const rtk_world *world, rtk_id id);

/* The settings, and one wheel, as they were attached. */
RTK_API rtk_status rtk_vehicle_get_settings(const rtk_world *world, rtk_id id,
                                            rtk_vehicle_settings *settings);
RTK_API rtk_status rtk_vehicle_get_wheel(const rtk_world *world, rtk_id id, uint32_t index,
                                         rtk_wheel *wheel);

/* Set and read the controls. A change wakes the vehicle, and it stays awake while it has throttle
 * and no brake. */
RTK_API rtk_status rtk_vehicle_set_controls(rtk_world *world, rtk_id id,
                                            const rtk_vehicle_controls *controls);
RTK_API rtk_status rtk_vehicle_get_controls(const rtk_world *world, rtk_id id,
                                            rtk_vehicle_controls *controls);

/* Where a wheel is, and what it stands on. To draw it, rtk_view_get_wheel_pose() is smoother. */
RTK_API rtk_status rtk_vehicle_get_wheel_state(const rtk_world *world, rtk_id id, uint32_t index,
                                               rtk_wheel_state *state);

#endif
