/* Keys and controllers, the latter as SDL's virtual devices. */
#include "demo/app/controls.h"
#include "tests/support/suite.h"

static void pump(struct controls *controls) {
    SDL_Event event;
    while (SDL_PollEvent(&event) != 0) {
        controls_handle_event(controls, &event);
    }
}

static void set_key(struct controls *controls, SDL_Scancode key, bool down) {
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down ? SDL_PRESSED : SDL_RELEASED,
                               .keysym.scancode = key}};
    controls_handle_event(controls, &event);
}

static void set_button(struct controls *controls, SDL_Joystick *pad, int button, bool down) {
    ck_assert_int_eq(SDL_JoystickSetVirtualButton(pad, button, down), 0);
    pump(controls);
}

START_TEST(a_press_between_two_frames_counts_once) {
    struct controls controls = {0};
    set_key(&controls, SDL_SCANCODE_SPACE, true);
    set_key(&controls, SDL_SCANCODE_SPACE, false);
    ck_assert(controls_read(&controls, 0).jump);
    ck_assert(!controls_read(&controls, 0).jump);
}
END_TEST

START_TEST(boost_lasts_while_it_is_held_and_up_is_the_throttle) {
    struct controls controls = {0};
    set_key(&controls, SDL_SCANCODE_LSHIFT, true);
    set_key(&controls, SDL_SCANCODE_W, true);
    ck_assert(controls_read(&controls, 0).dash);
    struct input held = controls_read(&controls, 0);
    ck_assert(held.boost && !held.dash);
    ck_assert_int_eq(held.throttle, STICK_RANGE);
    set_key(&controls, SDL_SCANCODE_LSHIFT, false);
    ck_assert(!controls_read(&controls, 0).boost);
}
END_TEST

START_TEST(the_arrows_steer_the_first_player_until_enter_seats_a_second) {
    struct controls controls = {0};
    controls_reset(&controls, 1, true);
    set_key(&controls, SDL_SCANCODE_RIGHT, true);
    ck_assert_int_eq(controls_read(&controls, 0).x, STICK_RANGE);
    ck_assert(!controls_has_player(&controls, 1));

    set_key(&controls, SDL_SCANCODE_RETURN, true);
    set_key(&controls, SDL_SCANCODE_A, true);
    ck_assert_int_eq(controls_read(&controls, 0).x, -STICK_RANGE);
    ck_assert_int_eq(controls_read(&controls, 1).x, STICK_RANGE);
    ck_assert(!controls_has_player(&controls, 2));
}
END_TEST

START_TEST(a_controller_is_plugged_in_takes_a_seat_and_leaves_it) {
    struct controls controls = {0};
    controls_reset(&controls, 1, true);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ck_assert_int_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0);
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    pump(&controls);
    ck_assert(controls_has_pad(&controls));
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));

    set_button(&controls, pad, SDL_CONTROLLER_BUTTON_A, true);
    ck_assert(controls_read(&controls, 0).jump);
    set_button(&controls, pad, SDL_CONTROLLER_BUTTON_START, true);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    pump(&controls);
    ck_assert_int_eq(controls_read(&controls, 1).z, -STICK_RANGE);
    ck_assert_int_eq(controls_read(&controls, 0).z, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    pump(&controls);
    ck_assert_int_eq(controls_read(&controls, 1).throttle, -STICK_RANGE);

    ck_assert_int_eq(SDL_JoystickDetachVirtual(index), 0);
    pump(&controls);
    ck_assert(!controls_has_player(&controls, 1));
    SDL_Quit();
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_press_between_two_frames_counts_once);
    tcase_add_test(tests, boost_lasts_while_it_is_held_and_up_is_the_throttle);
    tcase_add_test(tests, the_arrows_steer_the_first_player_until_enter_seats_a_second);
    tcase_add_test(tests, a_controller_is_plugged_in_takes_a_seat_and_leaves_it);
}
