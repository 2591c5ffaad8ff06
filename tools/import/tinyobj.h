/* tinyobjloader, for C. */
#ifndef RETICK_TOOLS_IMPORT_TINYOBJ_H
#define RETICK_TOOLS_IMPORT_TINYOBJ_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Is told each statement that matters to collision. Names last only for the call. */
typedef struct obj_listener {
    void *context;
    void (*vertex)(void *context, double x, double y, double z);
    /* The vertices are as written: from 1, or back from -1. `end` is the offset of the next line.
     */
    void (*face)(void *context, const int *vertices, size_t count, size_t end);
    void (*object)(void *context, const char *name);
    void (*group)(void *context, const char *name);
    void (*material)(void *context, const char *name);
} obj_listener;

/* Opens no file of materials. Returns false if memory runs out. */
bool obj_parse(char *text, size_t size, const obj_listener *listener);

#ifdef __cplusplus
}
#endif

#endif
