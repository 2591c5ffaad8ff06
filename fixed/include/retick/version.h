/* Which Retick this is, and whether it was built to give the same bits as every other. */
#ifndef RETICK_VERSION_H
#define RETICK_VERSION_H

#include <stdint.h>

#include <retick/api.h>
#include <retick/status.h>

/* The version of these headers. */
#define RTK_VERSION_MAJOR 1
#define RTK_VERSION_MINOR 1
#define RTK_VERSION_PATCH 0
#define RTK_VERSION_STRING "1.1.0"
#define RTK_VERSION (RTK_VERSION_MAJOR * 1000000 + RTK_VERSION_MINOR * 1000 + RTK_VERSION_PATCH)

/* The version of the library that is running, in the form of the macros above. */
RTK_API uint32_t rtk_version(void);
RTK_API const char *rtk_version_string(void);

/* Call rtk_version_check(RTK_VERSION) at start-up. It fails with RTK_VERSION_DIFFERS if the
 * library is of another major version than the headers, or of an earlier minor one. */
RTK_API rtk_status rtk_version_check(uint32_t header_version);

/* A digest of what libfixmath and Retick's own maths answer to a fixed set of questions. Two
 * machines can play together only if theirs are equal. */
RTK_API uint64_t rtk_math_fingerprint(void);

/* Fails with RTK_BAD_MATH if the fingerprint is not the expected one. */
RTK_API rtk_status rtk_math_check(void);

#endif
