/* Linkage of the public functions. */
#ifndef RETICK_API_H
#define RETICK_API_H

#if defined(_WIN32) && defined(RTK_BUILDING_SHARED)
#define RTK_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RTK_EXPORT __attribute__((visibility("default")))
#else
#define RTK_EXPORT
#endif

#ifdef __cplusplus
#define RTK_API extern "C" RTK_EXPORT
#else
#define RTK_API RTK_EXPORT
#endif

#endif
