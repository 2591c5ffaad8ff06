/* Scenes as people save them, and what the reader says of those that are wrong. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/engine/scene/reading.h"

static const char plain[] = "world hz=120 sleep=off\n"
                            "box half=0.5,1,1000 pos=1,-2,3 type=static\n"
                            "sphere radius=0.5 mass=2\n";

static const char *const same_as_plain[] = {
    "world hz=120 sleep=off\r\nbox half=0.5,1,1000 pos=1,-2,3 type=static\r\nsphere radius=0.5 "
    "mass=2\r\n",
    "world hz=120 sleep=off\rbox half=0.5,1,1000 pos=1,-2,3 type=static\rsphere radius=0.5 mass=2",
    "\xEF\xBB\xBFworld hz=120 sleep=off\nbox half=0.5,1,1000 pos=1,-2,3 type=static\nsphere "
    "radius=0.5 mass=2",
    "\n \n\tworld\thz=120\t\tsleep=off \n\nbox half=0.5,1,1000 pos=1,-2,3 type=static\n  sphere "
    "radius=0.5 mass=2\n\n",
    "WORLD Hz=120 Sleep=OFF\nBox HALF=0.5,1,1E3 pos=1,-2,3 Type=Static\nSphere radius=0.5 mass=2",
    "world hz = 120 sleep =off\nbox half= 0.5, 1 ,1000 pos = 1 , -2,  3 type=static\nsphere "
    "radius=0.5 mass=2",
    "world hz=+120.0 sleep=false\nbox half=.5,+1,1e3 pos=1.,-2.000,30e-1 type=static\nsphere "
    "radius=5e-1 mass=2",
    "# caf\xE9 \"\nbox type=static pos=1,-2,3 half=0.5,1,1000#a\nsphere mass=2 "
    "radius=\"0.5\"\nworld sleep=off hz=120 # b",
    "world\xC2\xA0hz=120 sleep=off\nbox half=0.5,1,1000 pos=1,\xE2\x88\x92"
    "2,3 type=static\nsphere radius=0.5 mass=2",
};

START_TEST(other_spellings_give_the_same_world) {
    ck_assert_uint_eq(into_hash(read_text(same_as_plain[_i])), into_hash(read_text(plain)));
}
END_TEST

START_TEST(utf16_of_either_order_gives_the_same_world) {
    size_t low_byte = (size_t)_i % 2;
    bool marked = _i / 2 == 1;
    uint8_t wide[2 * sizeof plain] = {0};
    wide[low_byte] = 0xFF;
    wide[1 - low_byte] = 0xFE;
    for (size_t i = 0; i + 1 < sizeof plain; i++) {
        wide[2 + 2 * i + low_byte] = (uint8_t)plain[i];
    }
    size_t start = marked ? 0 : 2;
    ck_assert_uint_eq(into_hash(read_bytes(wide + start, sizeof wide - start)),
                      into_hash(read_text(plain)));
}
END_TEST

START_TEST(utf16_names_become_utf8) {
    static const char text[] = "m\0a\0r\0k\0e\0r\0 \0n\0a\0m\0e\0=\0\xE9\0\x3D\xD8\x80\xDE";
    rtk_scene *scene = read_bytes(text, sizeof text - 1);
    ck_assert_ptr_nonnull(rtk_scene_find(scene, "\xC3\xA9\xF0\x9F\x9A\x80"));
    rtk_scene_destroy(scene);
}
END_TEST

typedef struct fault {
    const char *text; /* its last line is the one at fault */
    const char *cause;
} fault;

#define TWO_BODIES "sphere radius=1 name=left\nsphere radius=1 name=right pos=3,0,0\n"

static const fault faults[] = {
    {"\n\nsphere raduis=1", "unknown key 'raduis'; did you mean 'radius'?"},
    {"sphere radius=1 position=0,0,0", "did you mean 'pos'?"},
    {"sphere radius=1 game.team=1 fricton=1", "did you mean 'friction'?"},
    {"sphere radius=1 teamcolour=red", "as in 'game.teamcolour'"},
    {"box radius=1", "'radius' is not a key of 'box'"},
    {"# one\r\n\r\nspehre radius=1", "unknown keyword 'spehre'; did you mean 'sphere'?"},
    {"hinge a=0 b=1", "did you mean 'joint hinge'?"},
    {"sphere radius=0,5", "decimal comma"},
    {"sphere radius=1 pos=0,5,1,5,2", "decimal comma"},
    {"sphere radius=1 pos=0,5;1;2", "decimal comma"},
    {"sphere radius=1 mass=2,5", "decimal comma"},
    {"sphere radius=1 pos=1,2", "'pos' takes 3 numbers, not '1,2'"},
    {"sphere radius=1 pos=1,,2", "'' in 'pos' is not a number"},
    {"sphere radius=1 pos=1 2 3", "expected key=value but found '2'"},
    {"sphere radius 1", "expected key=value but found 'radius 1'"},
    {"sphere radius=1m", "'1m' in 'radius' is not a number"},
    {"sphere radius=nan", "is not a number"},
    {"sphere radius= mass=1", "'radius' has no value"},
    {"sphere radius=1 Radius=2", "'Radius' is given twice"},
    {"radius=1", "must start with a keyword"},
    {"sphere", "'sphere' needs the key 'radius'"},
    {"capsule radius=1", "needs the key 'half_height'"},
    {"sphere radius=1 pos=40000,0,0", "'40000' in 'pos' is too large"},
    {"sphere radius=1\nsphere radius=1 pos=32500,0,0", "within 32,000 m"},
    {"sphere radius=-1", "0.005 to 50 m"},
    {"sphere radius=1 mass=1e9", "0.001 to 10,000,000 kg"},
    {"sphere radius=1 mass=0", "type=static"},
    {"sphere radius=1 vel=300,0,0", "240 m/s"},
    {"sphere radius=1 rot=0,0,0,0", "zero quaternion"},
    {"sphere radius=1 turn=0,0,0,1", "must not be zero"},
    {"sphere radius=1 rot=0,0,0,1 turn=0,1,0,1", "not both"},
    {"sphere radius=1 center=0,1,0", "need the key 'gyration'"},
    {"sphere radius=1 type=fixed", "one of static, kinematic, dynamic, not 'fixed'"},
    {"sphere radius=1 lock=x,w", "not 'w'"},
    {"sphere radius=1 layers=1,32", "from 0 to 31"},
    {"sphere radius=1 player=64", "from 0 to 63"},
    {"sphere radius=1 tag=18446744073709551616", "whole number"},
    {"sphere radius=1 player=1\nsphere radius=1 player=1", "line 1 already has player 1"},
    {"marker name=a\nmarker name=A", "line 1 already has the name 'A'"},
    {"marker name=\"a", "not closed"},
    {"world\nworld", "line 1 already describes the world"},
    {"sphere radius=1\nworld hz=5", "10 to 240 Hz"},
    {"world hz=59.5", "whole number"},
    {"world max_bodies=1\nsphere radius=1\nsphere radius=1", "limit"},
    {"shape sphere radius=1", "needs a body"},
    {"body\nshape sphere radius=1\nshape sphere radius=1 friction=9", "friction must be 0 to 4"},
    {"character max_slope=89deg", "character's setting"},
    {TWO_BODIES "joint ball a=left", "needs the key 'b'"},
    {TWO_BODIES "joint ball a=left b=rihgt", "did you mean 'right'?"},
    {TWO_BODIES "joint ball a=0 b=2", "from 0 to 1"},
    {TWO_BODIES "joint ball a=0 b=left", "two different bodies"},
    {TWO_BODIES "joint hinge a=0 b=1 limit=1,-1", "lower limit"},
    {TWO_BODIES "joint hinge a=0 b=1 axis=0,0,0", "must not be zero"},
    {TWO_BODIES "marker name=here\njoint weld a=0 b=here", "'here' is not a body"},
    {TWO_BODIES "joint gear a=0 b=1", "needs the key 'ratio'"},
    {TWO_BODIES "joint gear a=0 b=1 ratio=1 axis_b=0,0,0", "must not be zero"},
    {TWO_BODIES "joint gear a=0 b=1 ratio=1:2", "is not a number"},
    {TWO_BODIES "joint ball a=0 b=1 target=0,1,0,1", "'target' needs the key 'spring_hz'"},
    {TWO_BODIES "joint ball a=0 b=1 count_turns=on", "not a key of 'joint ball'"},
    {TWO_BODIES "joint general a=0 b=1 lock=x,roll", "not 'roll'"},
    {TWO_BODIES "joint hinge a=0 b=1\naxis x", "'joint general'"},
    {TWO_BODIES "joint general a=0 b=1\naxis y\naxis Y", "line 4 already describes that axis"},
    {TWO_BODIES "joint general a=0 b=1\naxis x\naxis y limit=1,0", "lower limit"},
    {"axis twist", "'joint general'"},
    {"ragdoll muscle_hz=500", "joint"},
    {"ragdoll height=0.1", "height is 0.3 to 30 m"},
    {"ragdoll mass=0", "mass 0.1 to 1e6 kg"},
    {"ragdoll player=0", "'player' is not a key of 'ragdoll'"},
    {"body\nragdoll friction=9", "friction must be 0 to 4"},
    {"body\nragdoll\nshape sphere radius=1", "no ragdoll between"},
    {"body\nragdoll name=ann\njoint ball a=0 b=ann", "as in 'ann.pelvis'"},
    {"body\nragdoll name=ann\njoint ball a=0 b=ann.haed", "did you mean 'head'?"},
    {"\x89PNG", "not text"},
    {"\x1B[32msphere radius=1", "control character 0x1B"},
};

static uint32_t count_lines(const char *text) {
    uint32_t lines = 1;
    for (; *text != '\0'; text++) {
        lines += *text == '\n';
    }
    return lines;
}

static void expect_refusal(const char *text, size_t size, uint32_t line, const char *cause) {
    rtk_scene *scene = NULL;
    rtk_error error = {0};
    ck_assert_int_eq(rtk_scene_parse(text, size, "bad.scene", NULL, &scene, &error), RTK_BAD_SCENE);
    ck_assert_ptr_null(scene);
    char start[32];
    snprintf(start, sizeof start, line > 0 ? "bad.scene:%u: " : "bad.scene: ", (unsigned)line);
    ck_assert_msg(strstr(error.message, start) == error.message && strstr(error.message, cause),
                  "%s", error.message);
    ck_assert_uint_eq(error.line, line);
    ck_assert_int_eq(error.status, RTK_BAD_SCENE);
}

START_TEST(an_error_names_the_file_the_line_and_the_cause) {
    const char *text = faults[_i].text;
    expect_refusal(text, strlen(text), count_lines(text), faults[_i].cause);
}
END_TEST

START_TEST(an_empty_file_is_refused) {
    expect_refusal(NULL, 0, 0, "empty");
    expect_refusal("# nothing\n", 10, 0, "empty");
}
END_TEST

START_TEST(the_limit_on_a_line_is_exact_and_spares_comments) {
    char text[2 * RTK_SCENE_MAX_LINE];
    int start = snprintf(text, sizeof text, "marker name=");
    memset(text + start, 'x', sizeof text - (size_t)start);
    rtk_scene_destroy(read_bytes(text, RTK_SCENE_MAX_LINE));
    expect_refusal(text, RTK_SCENE_MAX_LINE + 1, 1, "longer than 4096 bytes");
    text[RTK_SCENE_MAX_LINE] = '#';
    rtk_scene_destroy(read_bytes(text, sizeof text));
}
END_TEST

START_TEST(too_many_keys_are_refused) {
    char text[RTK_SCENE_MAX_LINE] = "marker";
    for (int i = 0; i <= RTK_SCENE_MAX_KEYS; i++) {
        rtk_scene_destroy(read_text(text));
        snprintf(text + strlen(text), 16, " game.%d=1", i);
    }
    expect_refusal(text, strlen(text), 1, "more than 64 keys");
}
END_TEST

START_TEST(too_large_a_file_is_refused_unread) {
    char *text = calloc(RTK_SCENE_MAX_BYTES + 1, 1);
    ck_assert_ptr_nonnull(text);
    expect_refusal(text, RTK_SCENE_MAX_BYTES + 1, 0, "at most 256 MiB");
    free(text);
}
END_TEST

void add_text_tests(TCase *tests) {
    tcase_add_loop_test(tests, other_spellings_give_the_same_world, 0, LENGTH_OF(same_as_plain));
    tcase_add_loop_test(tests, utf16_of_either_order_gives_the_same_world, 0, 4);
    tcase_add_test(tests, utf16_names_become_utf8);
    tcase_add_loop_test(tests, an_error_names_the_file_the_line_and_the_cause, 0,
                        LENGTH_OF(faults));
    tcase_add_test(tests, an_empty_file_is_refused);
    tcase_add_test(tests, the_limit_on_a_line_is_exact_and_spares_comments);
    tcase_add_test(tests, too_many_keys_are_refused);
    tcase_add_test(tests, too_large_a_file_is_refused_unread);
}
