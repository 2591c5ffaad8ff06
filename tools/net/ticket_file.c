#define _XOPEN_SOURCE 700

#include "tools/net/ticket_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <unistd.h>
#endif

#include "tools/cli/failure.h"

enum {
    FOLDER_CAPACITY = TICKET_PATH_CAPACITY - 64 /* leaves room for a file's name */
};

#ifdef _WIN32

static bool find_folder(char folder[FOLDER_CAPACITY]) {
    const char *temporary = getenv("TEMP");
    return temporary != NULL &&
           snprintf(folder, FOLDER_CAPACITY, "%s", temporary) < FOLDER_CAPACITY;
}

static int open_locked(const char *path, int flags) {
    return _sopen(path, O_RDWR | O_BINARY | flags, _SH_DENYRW, S_IREAD | S_IWRITE);
}

#else

/* Anyone may have made a folder of that name, so it is used only if nobody else can get in. */
static bool find_folder(char folder[FOLDER_CAPACITY]) {
    const char *temporary = getenv("TMPDIR");
    temporary = temporary != NULL && temporary[0] != '\0' ? temporary : "/tmp";
    struct stat found;
    if (snprintf(folder, FOLDER_CAPACITY, "%s/retick-%ju", temporary, (uintmax_t)getuid()) >=
            FOLDER_CAPACITY ||
        (mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) || lstat(folder, &found) != 0) {
        return false;
    }
    errno = EACCES;
    return S_ISDIR(found.st_mode) && found.st_uid == getuid() &&
           (found.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

static int open_locked(const char *path, int flags) {
    int descriptor = open(path, O_RDWR | flags, S_IRUSR | S_IWUSR);
    if (descriptor >= 0 && lockf(descriptor, F_TLOCK, 0) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

#endif

/* FNV-1a, over each text with its final zero. */
static uint64_t hash_of(const char *const *texts, size_t count) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < count; i++) {
        const char *text = texts[i] != NULL ? texts[i] : "";
        for (size_t at = 0, size = strlen(text) + 1; at < size; at++) {
            hash = (hash ^ (uint8_t)text[at]) * UINT64_C(0x100000001b3);
        }
    }
    return hash;
}

static bool open_any(ticket_file *file, const char *folder, uint64_t hash, int flags) {
    for (int number = 0; number < RTK_MAX_SEATS && !file->is_open; number++) {
        (void)snprintf(file->path, sizeof file->path, "%s/retick-%016" PRIx64 "-%d.ticket", folder,
                       hash, number);
        file->descriptor = open_locked(file->path, flags);
        file->is_open = file->descriptor >= 0;
    }
    return file->is_open;
}

static void warn(void) {
    (void)cli_fail("cannot keep the ticket in the temporary folder (%s), so a restart will not get "
                   "the seat back",
                   strerror(errno));
}

void ticket_file_open(const ticket_owner *owner, ticket_file *file) {
    *file = (ticket_file){0};
    char folder[FOLDER_CAPACITY];
    char seed[sizeof "4294967295"];
    (void)snprintf(seed, sizeof seed, "%" PRIu32, owner->seed);
    const char *texts[] = {owner->address, owner->key, owner->name, seed};
    uint64_t hash = hash_of(texts, sizeof texts / sizeof texts[0]);
    if (!find_folder(folder) ||
        !(open_any(file, folder, hash, 0) || open_any(file, folder, hash, O_CREAT))) {
        warn();
        return;
    }
    rtk_ticket found;
    file->has_ticket = read(file->descriptor, &found, sizeof found) == (int)sizeof found;
    file->ticket = file->has_ticket ? found : file->ticket;
}

void ticket_file_store(ticket_file *file, const rtk_ticket *ticket) {
    file->has_ticket = ticket != NULL;
    file->ticket = file->has_ticket ? *ticket : (rtk_ticket){{0}};
    if (file->is_open && file->has_ticket &&
        (lseek(file->descriptor, 0, SEEK_SET) != 0 ||
         write(file->descriptor, ticket, sizeof *ticket) != (int)sizeof *ticket)) {
        warn();
    }
}

void ticket_file_close(ticket_file *file) {
    if (file->is_open) {
        close(file->descriptor);
        if (!file->has_ticket) {
            (void)remove(file->path);
        }
    }
    file->is_open = false;
}
