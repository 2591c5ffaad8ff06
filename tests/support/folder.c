#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "tests/support/folder.h"

#include <dirent.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include <check.h>

enum {
    TEXT_CAPACITY = 4096,
    OPEN_FOLDERS = 8,
};

static char folder[TEXT_CAPACITY];
static char previous[TEXT_CAPACITY];
static struct rlimit usual_limit;

void enter_new_folder(void) {
    snprintf(folder, sizeof folder, "/tmp/retick-test-XXXXXX");
    ck_assert_ptr_nonnull(getcwd(previous, sizeof previous));
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
}

static int remove_entry(const char *path, const struct stat *found, int kind, struct FTW *walk) {
    (void)found;
    (void)kind;
    (void)walk;
    return remove(path);
}

void leave_new_folder(void) {
    ck_assert_int_eq(chdir(previous), 0);
    ck_assert_int_eq(nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS), 0);
}

void put_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    ck_assert_int_eq(fclose(file), 0);
}

void assert_text(const char *path, const char *text) {
    char found[TEXT_CAPACITY] = {0};
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file != NULL, "there is no %s", path);
    size_t size = fread(found, 1, sizeof found - 1, file);
    fclose(file);
    ck_assert_str_eq(found, text);
    ck_assert_uint_eq(size, strlen(text));
}

static int is_visible(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

const char *folder_listing(void) {
    static char listing[TEXT_CAPACITY];
    struct dirent **entries = NULL;
    int count = scandir(".", &entries, is_visible, alphasort);
    ck_assert_int_ge(count, 0);
    listing[0] = '\0';
    for (int i = 0; i < count; i++) {
        size_t length = strlen(listing);
        snprintf(listing + length, sizeof listing - length, "%s%s", i > 0 ? " " : "",
                 entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
    return listing;
}

void fill_disk_at(size_t size) {
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual_limit), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)size, usual_limit.rlim_max});
}

void free_disk(void) {
    (void)setrlimit(RLIMIT_FSIZE, &usual_limit);
}
