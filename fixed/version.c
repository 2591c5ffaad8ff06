#include <retick/version.h>

#include <stdbool.h>

enum {
    MINOR_STEP = 1000,
    MAJOR_STEP = 1000000
};

uint32_t rtk_version(void) {
    return RTK_VERSION;
}

const char *rtk_version_string(void) {
    return RTK_VERSION_STRING;
}

rtk_status rtk_version_check(uint32_t header_version) {
    bool same_major = header_version / MAJOR_STEP == RTK_VERSION_MAJOR;
    bool new_enough = header_version / MINOR_STEP <= RTK_VERSION / MINOR_STEP;
    return same_major && new_enough ? RTK_OK : RTK_VERSION_DIFFERS;
}
