#include "suite.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PATH_CAPACITY = 4096,
    TIMEOUT_SECONDS = 600, /* generous, for sanitizers and emulators */
};

const char *source_path(const char *relative) {
    static char path[PATH_CAPACITY];
    const char *root = getenv("RETICK_SOURCE_DIR");
    (void)snprintf(path, sizeof path, "%s/%s", root != NULL ? root : ".", relative);
    return path;
}

int main(int argc, char **argv) {
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);

    Suite *suite = suite_create(argc > 0 ? argv[0] : "retick");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
