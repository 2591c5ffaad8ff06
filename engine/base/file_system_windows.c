/* Windows' narrow calls take paths in the ANSI code page, so these use the wide ones. */
#include "engine/base/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef wchar_t wide_path[PATH_CAPACITY];

/* Passes on the result of a call to Windows, and sets errno if it failed. */
static bool succeeded(bool result) {
    if (result) {
        return true;
    }
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_INSUFFICIENT_BUFFER:
        errno = ENAMETOOLONG;
        break;
    case ERROR_NO_UNICODE_TRANSLATION:
        errno = EILSEQ;
        break;
    default:
        errno = EIO;
    }
    return false;
}

static bool widen(const char *path, wide_path wide) {
    return succeeded(
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PATH_CAPACITY) > 0);
}

/* A new file takes its permissions from its folder. */
int rtk_os_open(const char *path, open_mode mode) {
    static const int flags[] = {
        [OPEN_TO_READ] = _O_RDONLY,
        [OPEN_TO_WRITE] = _O_WRONLY,
        [OPEN_NEW] = _O_WRONLY | _O_CREAT | _O_EXCL,
        [OPEN_NEW_PRIVATE] = _O_WRONLY | _O_CREAT | _O_EXCL,
    };
    wide_path wide;
    if (!widen(path, wide)) {
        return NO_FILE;
    }
    return _wopen(wide, flags[mode] | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

bool rtk_os_close(int file) {
    return _close(file) == 0;
}

int rtk_os_read(int file, void *bytes, size_t size) {
    return _read(file, bytes, (unsigned)size);
}

int rtk_os_write(int file, const void *bytes, size_t size) {
    return _write(file, bytes, (unsigned)size);
}

bool rtk_os_sync(int file) {
    return _commit(file) == 0;
}

bool rtk_os_empty(int file) {
    return _chsize(file, 0) == 0;
}

void rtk_os_copy_permissions(int from, int to) {
    (void)from;
    (void)to;
}

static bool status_of_handle(HANDLE handle, file_status *status) {
    BY_HANDLE_FILE_INFORMATION found;
    *status = (file_status){0};
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        return true;
    }
    if (!succeeded(GetFileInformationByHandle(handle, &found))) {
        return false;
    }
    *status = (file_status){.is_regular = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0,
                            .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                            .volume = found.dwVolumeSerialNumber,
                            .index = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    return true;
}

bool rtk_os_status(int file, file_status *status) {
    return status_of_handle((HANDLE)_get_osfhandle(file), status);
}

/* Opens a file or a folder only to ask about it. */
static HANDLE look_up(const wide_path wide) {
    return CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

bool rtk_os_status_of_path(const char *path, file_status *status) {
    wide_path wide;
    if (!widen(path, wide)) {
        return false;
    }
    HANDLE handle = look_up(wide);
    if (!succeeded(handle != INVALID_HANDLE_VALUE)) {
        return false;
    }
    bool known = status_of_handle(handle, status);
    CloseHandle(handle);
    return known;
}

size_t rtk_os_name_start(const char *path) {
    size_t start = strlen(path);
    while (start > 0 && strchr("/\\", path[start - 1]) == NULL) {
        start--;
    }
    return start;
}

bool rtk_os_resolve(const char *path, char resolved[PATH_CAPACITY]) {
    wide_path wide;
    wide_path full;
    if (!widen(path, wide)) {
        return false;
    }
    DWORD length = 0;
    HANDLE handle = look_up(wide);
    if (handle != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(handle, full, PATH_CAPACITY, 0);
        CloseHandle(handle);
    }
    if (length == 0) {
        length = GetFullPathNameW(wide, PATH_CAPACITY, full, NULL);
    }
    if (length >= PATH_CAPACITY) {
        errno = ENAMETOOLONG;
        return false;
    }
    return succeeded(length > 0 && WideCharToMultiByte(CP_UTF8, 0, full, -1, resolved,
                                                       PATH_CAPACITY, NULL, NULL) > 0);
}

bool rtk_os_rename(const char *from, const char *to) {
    wide_path wide_from;
    wide_path wide_to;
    return widen(from, wide_from) && widen(to, wide_to) &&
           succeeded(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
}

bool rtk_os_remove(const char *path) {
    wide_path wide;
    return widen(path, wide) && succeeded(DeleteFileW(wide));
}
