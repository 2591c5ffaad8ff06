/* The gallery's list of scenes. */
#include "demo/gallery/catalog.h"
#include "tests/support/folder.h"
#include "tests/support/suite.h"

START_TEST(a_description_reads_alike_however_the_scene_was_saved) {
    static const char *const saved[] = {"# A ramp\nbox\n", "\xEF\xBB\xBF# A ramp\r\nbox\r\n"};
    char text[OPTION_TEXT];
    put_text("ramp.scene", saved[_i]);
    catalog_describe("ramp.scene", text);
    ck_assert_str_eq(text, "A ramp");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_new_folder, leave_new_folder);
    tcase_add_loop_test(tests, a_description_reads_alike_however_the_scene_was_saved, 0, 2);
}
