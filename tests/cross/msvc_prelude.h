/* Read before each file, so that MinGW's C headers work for a compiler that is not GCC. They
 * define __attribute__ away, which clang's own vector headers need, and misplace two others. */
#include <_mingw.h>

#undef __attribute__
#undef __MINGW_ATTRIB_NORETURN
#define __MINGW_ATTRIB_NORETURN
#undef __MINGW_ATTRIB_DEPRECATED
#define __MINGW_ATTRIB_DEPRECATED
