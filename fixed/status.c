#include <retick/status.h>

const char *rtk_status_message(rtk_status status) {
    switch (status) {
    case RTK_OK:
        return "success";
    case RTK_NO_MEMORY:
        return "an allocation failed";
    case RTK_BAD_ARGUMENT:
        return "an argument is null, unknown or out of range, or a reserved field is not zero";
    case RTK_BAD_STATE:
        return "the call is not allowed at this moment";
    case RTK_LIMIT_REACHED:
        return "a capacity limit is reached";
    case RTK_BUFFER_TOO_SMALL:
        return "the buffer is too small for the result";
    case RTK_UNSUPPORTED:
        return "this build or this processor does not support that";
    case RTK_NOT_FOUND:
        return "there is nothing of that name";
    case RTK_BAD_NUMBER:
        return "the text is not a decimal number";
    case RTK_NUMBER_TOO_LARGE:
        return "the number is too large";
    case RTK_BAD_MATH:
        return "libfixmath was built with options that change its results";
    case RTK_VERSION_DIFFERS:
        return "the Retick library is older than its headers, or of another major version";
    case RTK_UNKNOWN_BODY:
        return "no body has that id";
    case RTK_UNKNOWN_SHAPE:
        return "the body has no shape with that index";
    case RTK_UNKNOWN_JOINT:
        return "no joint has that id";
    case RTK_ID_IN_USE:
        return "that id is in use";
    case RTK_WRONG_BODY_TYPE:
        return "the call or the shape does not apply to a body of that type";
    case RTK_BAD_SIZE:
        return "a radius or half extent must be 0.005 to 50 m (to 16,000 m on a static body), and "
               "a moving body must stay within 100 m of its origin and its centre";
    case RTK_BAD_MASS:
        return "a mass must be 0.001 to 10,000,000 kg, and a radius of gyration at most 100 m";
    case RTK_BAD_POSITION:
        return "a position must be within 32,000 m of the origin on each axis";
    case RTK_BAD_ROTATION:
        return "a rotation must not be the zero quaternion";
    case RTK_BAD_SPEED:
        return "a velocity must be at most 240 m/s on each axis, and a spin within the body's "
               "limit";
    case RTK_BAD_FORCE:
        return "a force, torque or impulse must be below 2^40 on each axis";
    case RTK_BAD_MATERIAL:
        return "friction must be 0 to 4, and restitution and rolling resistance 0 to 1";
    case RTK_BAD_DAMPING:
        return "damping must be 0 to 1,000 per second, and gravity scale -100 to 100";
    case RTK_BAD_GRAVITY:
        return "gravity must be at most 1,000 m/s^2 on each axis";
    case RTK_BAD_TICK_RATE:
        return "the tick rate must be 10 to 240 Hz";
    case RTK_BAD_DIRECTION:
        return "a direction or an axis must not be zero";
    case RTK_BAD_JOINT_BODIES:
        return "a joint needs two different bodies, and keeps them for life";
    case RTK_BAD_JOINT_LIMITS:
        return "a joint's lower limit is above its upper limit, or out of range";
    case RTK_BAD_JOINT_SETTING:
        return "a joint's anchor, motor, spring or breaking force is out of range, or its kind was "
               "changed";
    case RTK_BAD_CHARACTER:
        return "a character's setting is out of range, or the body is not a character";
    case RTK_BAD_SCENE:
        return "the scene text has an error";
    case RTK_BAD_FIELDS:
        return "a field table does not fit its struct";
    case RTK_BAD_GEOMETRY:
        return "the points, triangles or heights do not make usable geometry";
    case RTK_MISSING_GEOMETRY:
        return "a shape needs baked geometry that is not there";
    case RTK_UNKNOWN_MATERIAL:
        return "there is no such material: they are numbered from 0 to 255";
    case RTK_BAD_VEHICLE:
        return "a vehicle's setting or control is out of range";
    case RTK_BAD_WHEEL:
        return "a wheel's size, place, spring, tyre or steering is out of range, or there is no "
               "such wheel";
    case RTK_NO_HEADROOM:
        return "there is no room for the character to be that tall";
    case RTK_IO_FAILED:
        return "a file could not be read or written";
    case RTK_FOREIGN_DATA:
        return "the data is not of the expected kind, or belongs to another game";
    case RTK_NEWER_FORMAT:
        return "the data was written by a newer version of Retick";
    case RTK_TRUNCATED_DATA:
        return "the data ends early";
    case RTK_DAMAGED_DATA:
        return "the data is damaged";
    case RTK_OUTSIDE_HISTORY:
        return "that frame is not in the history";
    case RTK_HISTORY_FULL:
        return "the history is full of unconfirmed frames";
    case RTK_FRAME_CONFIRMED:
        return "that frame is already confirmed";
    case RTK_FRAME_TOO_FAR:
        return "that frame is too far ahead";
    case RTK_UNKNOWN_SEAT:
        return "there is no such seat or local player";
    case RTK_DESYNC:
        return "two runs of the same inputs gave different states";
    case RTK_END_OF_REPLAY:
        return "the replay has no more frames";
    case RTK_BAD_ADDRESS:
        return "the address is not valid";
    case RTK_ADDRESS_IN_USE:
        return "the port is already in use";
    case RTK_UNREACHABLE:
        return "the host does not answer";
    case RTK_NOT_CONNECTED:
        return "there is no such connection";
    case RTK_MESSAGE_TOO_LARGE:
        return "the message is too large";
    case RTK_MATCH_FULL:
        return "the match is full";
    case RTK_BAD_KEY:
        return "the join key is malformed";
    case RTK_WRONG_KEY:
        return "the join key is not the key of this match";
    case RTK_PROTOCOL_DIFFERS:
        return "the host uses another protocol version";
    case RTK_REVISION_DIFFERS:
        return "the host uses another simulation revision";
    case RTK_MATH_DIFFERS:
        return "the host's maths self-check gives another result";
    case RTK_CONFIGURATION_DIFFERS:
        return "the host uses another match configuration";
    case RTK_GAME_DIFFERS:
        return "the host runs another game";
    case RTK_NOT_YOUR_SEAT:
        return "that seat belongs to someone else";
    case RTK_KICKED:
        return "the host removed this player";
    case RTK_HOST_LOST:
        return "the connection to the host is lost";
    case RTK_PROTOCOL_VIOLATION:
        return "the other side sent nonsense";
    case RTK_BUDGET_TOO_SMALL:
        return "the byte budget is too small for one body, or for the events of the match";
    case RTK_SHARING_MISSING:
        return "state mode must be told what clients may know: set sharing.shared to a table of "
               "the state's public members, or to game.state if none is secret";
    case RTK_CANNOT_MIGRATE:
        return "the match cannot migrate: that needs a transport that can redial, and is "
               "impossible in "
               "state mode";
    case RTK_INVITATION_MISTYPED:
        return "that is not an invitation, or part of it is mistyped: copy it again";
    case RTK_INVITATION_CUT:
        return "the end of the invitation is missing: copy all of it, with what follows the #";
    case RTK_INVITATION_EXPIRED:
        return "the invitation has expired, as nobody is hosting its match any more";
    case RTK_RENDEZVOUS_UNREACHABLE:
        return "the rendezvous server, which introduces the players, cannot be reached";
    case RTK_RENDEZVOUS_BUSY:
        return "the rendezvous server is too busy: try again later";
    case RTK_ROOM_FULL:
        return "the room is full: its host takes no more connections";
    case RTK_NO_PATH:
        return "the host was found, but the networks allow no path to it: a TURN relay is needed";
    case RTK_REFUSED:
        return "the host refused the request to join";
    case RTK_NOT_ANSWERED:
        return "the host did not answer the request to join in time";
    case RTK_FELL_BEHIND:
        return "the client is too slow to catch up with the match, or its connection is";
    }
    return "unknown status";
}
