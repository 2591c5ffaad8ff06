/* The rules of the whole API, and the linkage of its functions. Other headers say what is
 * particular to a call, and where it departs from these.
 *
 * Units       Metres, kilograms, seconds and radians, in the fixed-point types of <retick/types.h>.
 *             Axes are right-handed, and y is up. A name that ends in _us is in microseconds.
 * Arguments   The object comes first, and outputs last. A pointer may be null only where that is
 *             said. A game's hook gets its `user` last; the functions of a table (such as an
 *             allocator, a drawer or a transport) get the table's pointer first.
 * Definitions Start from rtk_X_defaults(), and change what you need. A default stands in brackets
 *             in its member's comment; otherwise it is zero. A definition is copied, but what it
 *             points to is borrowed unless it says so.
 * Reserved    Members named `reserved`, `unused` or `padding_` are room for later releases. Give
 *             zero, and do not read them.
 * Errors      A call that can fail returns an rtk_status, and on failure has changed nothing. Any
 *             such call may give RTK_BAD_ARGUMENT, and RTK_NO_MEMORY if it changes or makes
 *             something. Nothing aborts, prints or reads a clock.
 * Ownership   What rtk_X_create() or another call makes, you give to rtk_X_destroy(), before you
 *             destroy what it borrows. A pointer that a call returns is only lent. Baked geometry
 *             counts its references instead: see <retick/baked.h>.
 * Lists       A call with a `capacity` gives the count of all items, and writes as many of the
 *             first as fit. With a capacity of 0 the buffer may be null.
 * Threads     There is no global state, so objects that share nothing may be used on different
 *             threads. A world or a scene may be read by many at once, through const pointers.
 *             Any other object, with all that it borrows and all that is attached to it, belongs to
 *             one thread at a time. Callbacks run on the caller's thread, unless a world has tasks.
 * Enums       A later release may add values. Treat a status that you do not know as a failure, and
 *             pass over such an event. */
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
