/* A new, empty working folder for a test of files, and a disk that fills up. POSIX only. */
#ifndef RETICK_TESTS_FOLDER_H
#define RETICK_TESTS_FOLDER_H

#include <stddef.h>

/* A fixture's two halves. The second removes the folder and all that is in it. */
void enter_new_folder(void);
void leave_new_folder(void);

void put_text(const char *path, const char *text);
void assert_text(const char *path, const char *text);

/* The names in the working folder, in order and with spaces between. */
const char *folder_listing(void);

/* Until the disk is freed, a write past `size` fails. So does Check's log: assert only after. */
void fill_disk_at(size_t size);
void free_disk(void);

#endif
