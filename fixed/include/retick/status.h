/* How a call reports failure. A call that fails has changed nothing. */
#ifndef RETICK_STATUS_H
#define RETICK_STATUS_H

#include <stdint.h>

#include <retick/api.h>

/* The values are stable. rtk_status_message() explains each one. */
typedef enum rtk_status {
    /* Any call */
    RTK_OK = 0,
    RTK_NO_MEMORY,
    RTK_BAD_ARGUMENT,
    RTK_BAD_STATE,
    RTK_LIMIT_REACHED,
    RTK_BUFFER_TOO_SMALL,
    RTK_UNSUPPORTED,
    RTK_NOT_FOUND,
    RTK_BAD_NUMBER,
    RTK_NUMBER_TOO_LARGE,
    RTK_BAD_MATH,
    RTK_VERSION_DIFFERS,

    /* Worlds */
    RTK_UNKNOWN_BODY = 100,
    RTK_UNKNOWN_SHAPE,
    RTK_UNKNOWN_JOINT,
    RTK_ID_IN_USE,
    RTK_WRONG_BODY_TYPE,
    RTK_BAD_SIZE,
    RTK_BAD_MASS,
    RTK_BAD_POSITION,
    RTK_BAD_ROTATION,
    RTK_BAD_SPEED,
    RTK_BAD_FORCE,
    RTK_BAD_MATERIAL,
    RTK_BAD_DAMPING,
    RTK_BAD_GRAVITY,
    RTK_BAD_TICK_RATE,
    RTK_BAD_DIRECTION,
    RTK_BAD_JOINT_BODIES,
    RTK_BAD_JOINT_LIMITS,
    RTK_BAD_JOINT_SETTING,
    RTK_BAD_CHARACTER,
    RTK_BAD_SCENE,
    RTK_BAD_FIELDS,
    RTK_BAD_GEOMETRY,
    RTK_MISSING_GEOMETRY,
    RTK_UNKNOWN_MATERIAL,
    RTK_BAD_VEHICLE,
    RTK_BAD_WHEEL,
    RTK_NO_HEADROOM,

    /* Stored data */
    RTK_IO_FAILED = 200,
    RTK_FOREIGN_DATA,
    RTK_NEWER_FORMAT,
    RTK_TRUNCATED_DATA,
    RTK_DAMAGED_DATA,

    /* Timelines */
    RTK_OUTSIDE_HISTORY = 300,
    RTK_HISTORY_FULL,
    RTK_FRAME_CONFIRMED,
    RTK_FRAME_TOO_FAR,
    RTK_UNKNOWN_SEAT,
    RTK_DESYNC,
    RTK_END_OF_REPLAY,

    /* Networking */
    RTK_BAD_ADDRESS = 400,
    RTK_ADDRESS_IN_USE,
    RTK_UNREACHABLE,
    RTK_NOT_CONNECTED,
    RTK_MESSAGE_TOO_LARGE,
    RTK_MATCH_FULL,
    RTK_BAD_KEY,
    RTK_WRONG_KEY,
    RTK_PROTOCOL_DIFFERS,
    RTK_REVISION_DIFFERS,
    RTK_MATH_DIFFERS,
    RTK_CONFIGURATION_DIFFERS,
    RTK_GAME_DIFFERS,
    RTK_NOT_YOUR_SEAT,
    RTK_KICKED,
    RTK_HOST_LOST,
    RTK_PROTOCOL_VIOLATION,
    RTK_BUDGET_TOO_SMALL,
    RTK_REFUSED,
    RTK_NOT_ANSWERED,
    RTK_FELL_BEHIND,
    RTK_SHARING_MISSING,
    RTK_CANNOT_MIGRATE,

    /* Invitations */
    RTK_INVITATION_MISTYPED = 500,
    RTK_INVITATION_CUT,
    RTK_INVITATION_EXPIRED,
    RTK_RENDEZVOUS_UNREACHABLE,
    RTK_RENDEZVOUS_BUSY,
    RTK_ROOM_FULL,
    RTK_NO_PATH
} rtk_status;

/* A sentence for people that names the cause and any range. Never null; lives for ever. */
RTK_API const char *rtk_status_message(rtk_status status);

#define RTK_ERROR_CAPACITY 512

/* The particulars of a failure to read text or stored data. A call fills it in only when it fails,
 * and may be given null instead. */
typedef struct rtk_error {
    rtk_status status;
    uint32_t line; /* from 1; 0 where the data has no lines */
    char message[RTK_ERROR_CAPACITY];
    uint64_t reserved[2];
} rtk_error;

#endif
