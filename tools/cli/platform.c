#define _XOPEN_SOURCE 700

#include "tools/cli/platform.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

#include "tools/cli/failure.h"
#elif !defined(__wasi__)
#include <signal.h>
#endif

/* NOLINTNEXTLINE(readability-non-const-parameter): it is written on Windows */
char **platform_arguments(int *count, char **arguments) {
#ifdef _WIN32
    wchar_t **wide = cli_require(CommandLineToArgvW(GetCommandLineW(), count));
    arguments = cli_allocate((size_t)*count + 1, sizeof *arguments);
    for (int i = 0; i < *count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        arguments[i] = cli_allocate((size_t)size, 1);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL);
    }
    LocalFree(wide);
#else
    (void)count;
#endif
    return arguments;
}

void platform_survive_size_limit(void) {
#ifdef SIGXFSZ
    (void)signal(SIGXFSZ, SIG_IGN);
#endif
}
