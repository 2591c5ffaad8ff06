#include <retick/version.h>

enum {
    PATCHES_PER_MINOR = 1000
};

uint32_t rtk_version(void) {
    return RTK_VERSION;
}

const char *rtk_version_string(void) {
    return RTK_VERSION_STRING;
}

rtk_status rtk_version_check(uint32_t header_version) {
    return header_version / PATCHES_PER_MINOR == RTK_VERSION / PATCHES_PER_MINOR
               ? RTK_OK
               : RTK_VERSION_DIFFERS;
}
