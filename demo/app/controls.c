#include "demo/app/controls.h"

/* The directions come first, in the order of `struct device`. */
enum action {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    JUMP,
    DASH,
    JOIN
};

struct binding {
    int code;
    enum action action;
};

/* Keys are bound by place, so the left set is ZQSD on a French keyboard. */
static const struct binding left_keys[] = {
    {SDL_SCANCODE_W, UP},    {SDL_SCANCODE_S, DOWN},     {SDL_SCANCODE_A, LEFT},
    {SDL_SCANCODE_D, RIGHT}, {SDL_SCANCODE_SPACE, JUMP}, {SDL_SCANCODE_LSHIFT, DASH},
    {SDL_SCANCODE_E, DASH},
};
static const struct binding right_keys[] = {
    {SDL_SCANCODE_UP, UP},       {SDL_SCANCODE_DOWN, DOWN},   {SDL_SCANCODE_LEFT, LEFT},
    {SDL_SCANCODE_RIGHT, RIGHT}, {SDL_SCANCODE_RETURN, JUMP}, {SDL_SCANCODE_RSHIFT, DASH},
    {SDL_SCANCODE_RETURN, JOIN},
};
static const struct binding pad_buttons[] = {
    {SDL_CONTROLLER_BUTTON_DPAD_UP, UP},     {SDL_CONTROLLER_BUTTON_DPAD_DOWN, DOWN},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, LEFT}, {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, RIGHT},
    {SDL_CONTROLLER_BUTTON_A, JUMP},         {SDL_CONTROLLER_BUTTON_X, DASH},
    {SDL_CONTROLLER_BUTTON_B, DASH},         {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, DASH},
    {SDL_CONTROLLER_BUTTON_START, JOIN},
};

static const float DEAD_ZONE = 0.2F;

/* A stick that moves in steps changes less often, so it is predicted better and sent in less. */
static const float STICK_STEPS = 12;

void controls_reset(struct controls *controls, uint32_t players, bool open) {
    controls->open = open;
    for (int i = 0; i < DEVICE_COUNT; i++) {
        struct device *device = &controls->devices[i];
        device->player = i < (int)players ? i : 0;
        device->jumped = false;
        device->dashed = false;
    }
}

bool controls_has_player(const struct controls *controls, int player) {
    for (int i = 0; i < DEVICE_COUNT; i++) {
        if (controls->devices[i].player == player) {
            return true;
        }
    }
    return false;
}

bool controls_has_pad(const struct controls *controls) {
    for (int i = DEVICE_FIRST_PAD; i < DEVICE_COUNT; i++) {
        if (controls->devices[i].pad != NULL) {
            return true;
        }
    }
    return false;
}

static void take_seat(const struct controls *controls, struct device *device) {
    for (int player = 1; device->player == 0 && player < GAME_SEATS; player++) {
        if (!controls_has_player(controls, player)) {
            device->player = player;
        }
    }
}

static void press(struct controls *controls, struct device *device, const struct binding *bindings,
                  size_t count, int code, bool down) {
    for (const struct binding *binding = bindings; binding < bindings + count; binding++) {
        if (binding->code != code) {
            continue;
        }
        if (binding->action <= RIGHT) {
            device->directions[binding->action] = down;
        }
        if (binding->action == DASH) {
            device->boosting = down;
        }
        device->jumped |= down && binding->action == JUMP;
        device->dashed |= down && binding->action == DASH;
        if (down && binding->action == JOIN && controls->open) {
            take_seat(controls, device);
        }
    }
}

static void handle_key(struct controls *controls, const SDL_KeyboardEvent *event) {
    int code = (int)event->keysym.scancode;
    bool down = event->state == SDL_PRESSED;
    if (event->repeat == 0) {
        press(controls, &controls->devices[DEVICE_LEFT_KEYS], left_keys, SDL_arraysize(left_keys),
              code, down);
        press(controls, &controls->devices[DEVICE_RIGHT_KEYS], right_keys,
              SDL_arraysize(right_keys), code, down);
    }
}

/* Given null, it finds a free place. */
static struct device *find_pad(struct controls *controls, const SDL_GameController *pad) {
    for (int i = DEVICE_FIRST_PAD; i < DEVICE_COUNT; i++) {
        if (controls->devices[i].pad == pad) {
            return &controls->devices[i];
        }
    }
    return NULL;
}

static void plug_in(struct controls *controls, int index) {
    struct device *device = find_pad(controls, NULL);
    bool known = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index)) != NULL;
    if (device != NULL && !known) {
        device->pad = SDL_GameControllerOpen(index);
    }
}

/* Online the seats are fixed, so its seat waits for the next controller. */
static void unplug(const struct controls *controls, struct device *device) {
    SDL_GameControllerClose(device->pad);
    *device = (struct device){.player = controls->open ? 0 : device->player};
}

static void handle_pad(struct controls *controls, SDL_JoystickID id, const SDL_Event *event) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    struct device *device = pad != NULL ? find_pad(controls, pad) : NULL;
    if (device == NULL) {
        return;
    }
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(controls, device);
    } else if (event->type != SDL_CONTROLLERAXISMOTION) {
        press(controls, device, pad_buttons, SDL_arraysize(pad_buttons), event->cbutton.button,
              event->cbutton.state == SDL_PRESSED);
    } else if (event->caxis.axis <= SDL_CONTROLLER_AXIS_LEFTY) {
        device->stick.raw[event->caxis.axis] = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
    } else if (event->caxis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        bool right = event->caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
        device->triggers[right] = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
    }
}

void controls_handle_event(struct controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(controls, &event->key);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(controls, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        /* All three kinds of event begin alike. */
        handle_pad(controls, event->cdevice.which, event);
        break;
    default:
        break;
    }
}

static vec2s steering(const struct device *device) {
    if (glms_vec2_norm(device->stick) > DEAD_ZONE) {
        return device->stick;
    }
    const bool *held = device->directions;
    return xy((float)(held[RIGHT] - held[LEFT]), (float)(held[DOWN] - held[UP]));
}

static float throttle_of(const struct device *device) {
    float pedals = device->triggers[1] - device->triggers[0];
    return fabsf(pedals) > DEAD_ZONE ? pedals : -steering(device).y;
}

static int8_t quantize(float axis) {
    return (int8_t)(roundf(glm_clamp(axis, -1, 1) * STICK_STEPS) * STICK_RANGE / STICK_STEPS);
}

struct input controls_read(struct controls *controls, int player) {
    struct input input = {0};
    vec2s stick = xy(0, 0);
    float throttle = 0;
    for (int i = 0; i < DEVICE_COUNT; i++) {
        struct device *device = &controls->devices[i];
        if (device->player == player) {
            stick = glms_vec2_add(stick, steering(device));
            throttle += throttle_of(device);
            input.boost |= device->boosting || device->dashed;
            input.jump |= device->jumped;
            input.dash |= device->dashed;
            device->jumped = false;
            device->dashed = false;
        }
    }
    input.x = quantize(stick.x);
    input.z = quantize(stick.y);
    input.throttle = quantize(throttle);
    return input;
}
