#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <retick/file.h>

#include "engine/base/memory.h"
#include "tests/support/folder.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

enum {
    NOBODY = 65534,
    LARGE = 300000,
};

static rtk_error error;

static rtk_status replace(const char *path, const char *text) {
    return rtk_file_replace(path, text, strlen(text), &error);
}

static void assert_failure(rtk_status status, const char *path, int cause) {
    ck_assert_int_eq(status, RTK_IO_FAILED);
    ck_assert_msg(strstr(error.message, path) != NULL &&
                      strstr(error.message, strerror(cause)) != NULL,
                  "%s", error.message);
}

static struct stat stat_of(const char *path) {
    struct stat found;
    ck_assert_int_eq(lstat(path, &found), 0);
    return found;
}

START_TEST(what_is_written_is_read_back_at_any_size) {
    static const size_t sizes[] = {0, 1, 65535, 65536, 65537, 131072, LARGE, 5, 0};
    static uint8_t written[LARGE];
    for (size_t i = 0; i < LARGE; i++) {
        written[i] = (uint8_t)(i % 251);
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *bytes = NULL;
        size_t size = 0;
        assert_ok(rtk_file_replace("Jos\xC3\xA9", written, sizes[i], NULL));
        assert_ok(rtk_file_read("Jos\xC3\xA9", NULL, NULL, NULL, &bytes, &size, NULL));
        ck_assert_uint_eq(size, sizes[i]);
        ck_assert_int_eq(memcmp(bytes, written, size), 0);
        free(bytes);
    }
    ck_assert_str_eq(folder_listing(), "Jos\xC3\xA9");
}
END_TEST

static bool wants_little(const void *bytes, size_t size, void *user) {
    (void)user;
    (void)bytes;
    return size < LARGE;
}

START_TEST(an_endless_file_is_read_only_while_it_is_wanted_and_memory_lasts) {
    for (uint64_t failing = 0; failing < 4; failing++) {
        meter memory = {.fail_at = failing};
        rtk_allocator allocator = metered_allocator(&memory);
        void *bytes = NULL;
        size_t size = 0;
        rtk_status status =
            rtk_file_read("/dev/zero", wants_little, NULL, &allocator, &bytes, &size, &error);
        ck_assert_int_eq(status, failing == 0 ? RTK_OK : RTK_NO_MEMORY);
        ck_assert(failing > 0 || (size >= LARGE && size < 2 * (size_t)LARGE));
        rtk_release(&allocator, bytes);
        ck_assert_uint_eq(memory.bytes, 0);
    }
}
END_TEST

START_TEST(a_failure_names_the_file_and_the_cause) {
    void *bytes = NULL;
    size_t size = 0;
    ck_assert_int_eq(mkdir("folder", S_IRWXU), 0);
    ck_assert_int_eq(symlink("loop", "loop"), 0);
    assert_failure(rtk_file_read("absent", NULL, NULL, NULL, &bytes, &size, &error), "absent",
                   ENOENT);
    assert_failure(rtk_file_read("folder", NULL, NULL, NULL, &bytes, &size, &error), "folder",
                   EISDIR);
    assert_failure(replace("absent/file", "new"), "absent/file", ENOENT);
    assert_failure(replace("folder", "new"), "folder", EISDIR);
    assert_failure(replace("loop", "new"), "loop", ELOOP);
    assert_failure(replace("", "new"), "", ENOENT);
    ck_assert_int_eq(replace(NULL, "new"), RTK_BAD_ARGUMENT);
    ck_assert_str_eq(folder_listing(), "folder loop");
}
END_TEST

START_TEST(a_failed_write_changes_nothing) {
    static const char *const earlier[] = {NULL, "", "the earlier file"};
    if (earlier[_i] != NULL) {
        put_text("file", earlier[_i]);
    }
    fill_disk_at(4);
    rtk_status status = replace("file", "too long");
    free_disk();
    assert_failure(status, "file", EFBIG);
    ck_assert_str_eq(folder_listing(), earlier[_i] != NULL ? "file" : "");
    if (earlier[_i] != NULL) {
        assert_text("file", earlier[_i]);
    }
}
END_TEST

START_TEST(links_stay_and_their_targets_change) {
    ck_assert_int_eq(mkdir("folder", S_IRWXU), 0);
    ck_assert_int_eq(symlink("folder/second", "first"), 0);
    ck_assert_int_eq(symlink("../target", "folder/second"), 0);
    assert_ok(replace("first", "made"));
    assert_text("target", "made");
    assert_ok(replace("first", "replaced"));
    assert_text("target", "replaced");
    ck_assert(S_ISLNK(stat_of("first").st_mode) && S_ISLNK(stat_of("folder/second").st_mode));
    ck_assert_str_eq(folder_listing(), "first folder target");
}
END_TEST

START_TEST(permissions_and_the_owner_are_kept) {
    umask(022);
    assert_ok(replace("file", "new"));
    ck_assert_uint_eq(stat_of("file").st_mode & 0777, 0644);
    uid_t owner = geteuid() == 0 ? NOBODY : geteuid();
    ck_assert_int_eq(chown("file", owner, (gid_t)-1), 0);
    ck_assert_int_eq(chmod("file", 0660), 0);
    assert_ok(replace("file", "newer"));
    ck_assert_uint_eq(stat_of("file").st_mode & 0777, 0660);
    ck_assert_uint_eq(stat_of("file").st_uid, owner);
}
END_TEST

/* The superuser may write anything, so the test gives that up. */
START_TEST(a_protected_file_or_folder_is_refused) {
    uid_t user = geteuid();
    put_text("file", "earlier");
    ck_assert_int_eq(chmod("file", _i == 0 ? 0444 : 0666), 0);
    ck_assert_int_eq(chmod(".", _i == 0 ? 0777 : 0555), 0);
    ck_assert_int_eq(seteuid(user == 0 ? NOBODY : user), 0);
    rtk_status status = replace("file", "new");
    ck_assert_int_eq(seteuid(user), 0);
    ck_assert_int_eq(chmod(".", S_IRWXU), 0);
    assert_failure(status, "file", EACCES);
    assert_text("file", "earlier");
    ck_assert_str_eq(folder_listing(), "file");
}
END_TEST

START_TEST(a_pipe_or_a_device_is_written_directly) {
    char received[8] = {0};
    ck_assert_int_eq(mkfifo("pipe", S_IRWXU), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    ck_assert_int_ge(reader, 0);
    assert_ok(replace("pipe", "through"));
    ck_assert_int_eq(read(reader, received, sizeof received - 1), 7);
    ck_assert_str_eq(received, "through");
    close(reader);
    ck_assert(S_ISFIFO(stat_of("pipe").st_mode));
    ck_assert_str_eq(folder_listing(), "pipe");
}
END_TEST

/* As with /dev/stdout, whoever holds the descriptor must see the bytes. */
START_TEST(a_descriptors_file_is_written_if_it_is_empty_or_has_no_name) {
    char path[32];
    char received[8] = {0};
    put_text("file", _i == 0 ? "" : "the earlier file");
    int held = open("file", O_RDWR);
    ck_assert_int_ge(held, 0);
    ck_assert(_i == 0 || unlink("file") == 0);
    snprintf(path, sizeof path, "/dev/fd/%d", held);
    assert_ok(replace(path, "new"));
    ck_assert_int_eq(pread(held, received, sizeof received - 1, 0), 3);
    ck_assert_str_eq(received, "new");
    close(held);
    ck_assert_str_eq(folder_listing(), _i == 0 ? "file" : "");
}
END_TEST

START_TEST(other_part_files_and_the_longest_name_are_no_obstacle) {
    put_text("file", "earlier");
    put_text("file.part", "someone's");
    assert_ok(replace("file", "new"));
    assert_text("file", "new");
    assert_text("file.part", "someone's");
    ck_assert_str_eq(folder_listing(), "file file.part");

    char longest[256] = {0};
    memset(longest, 'n', sizeof longest - 1);
    assert_ok(replace(longest, "made"));
    assert_ok(replace(longest, "replaced"));
    assert_text(longest, "replaced");
}
END_TEST

START_TEST(one_file_is_known_under_any_name_even_before_it_is_made) {
    ck_assert_int_eq(mkdir("folder", S_IRWXU), 0);
    ck_assert_int_eq(symlink("file", "link"), 0);
    for (int made = 0; made < 2; made++) {
        ck_assert(rtk_file_is_same("file", "folder/../file"));
        ck_assert(rtk_file_is_same("./link", "file"));
        ck_assert(!rtk_file_is_same("file", "folder/file"));
        ck_assert(!rtk_file_is_same("file", "other"));
        put_text("file", "made");
    }
    ck_assert_int_eq(link("file", "other"), 0);
    ck_assert(rtk_file_is_same("file", "other"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_new_folder, leave_new_folder);
    tcase_add_test(tests, what_is_written_is_read_back_at_any_size);
    tcase_add_test(tests, an_endless_file_is_read_only_while_it_is_wanted_and_memory_lasts);
    tcase_add_test(tests, a_failure_names_the_file_and_the_cause);
    tcase_add_loop_test(tests, a_failed_write_changes_nothing, 0, 3);
    tcase_add_test(tests, links_stay_and_their_targets_change);
    tcase_add_test(tests, permissions_and_the_owner_are_kept);
    tcase_add_loop_test(tests, a_protected_file_or_folder_is_refused, 0, 2);
    tcase_add_test(tests, a_pipe_or_a_device_is_written_directly);
    tcase_add_loop_test(tests, a_descriptors_file_is_written_if_it_is_empty_or_has_no_name, 0, 2);
    tcase_add_test(tests, other_part_files_and_the_longest_name_are_no_obstacle);
    tcase_add_test(tests, one_file_is_known_under_any_name_even_before_it_is_made);
}
