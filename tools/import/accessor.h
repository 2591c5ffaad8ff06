/* A glTF accessor is an array of numbers or vectors within a buffer. Its elements may be
 * interleaved with others, or quantised to integers. If it is sparse, a sorted list replaces some
 * of them, and the rest may then be left out as zeroes. */
#ifndef RETICK_TOOLS_IMPORT_ACCESSOR_H
#define RETICK_TOOLS_IMPORT_ACCESSOR_H

#include "tools/import/job.h"
#include "tools/import/space.h"
#include "tools/import/tinygltf.h"

typedef struct strided {
    const uint8_t *first; /* null for zeroes */
    size_t stride;
    int component_type;
} strided;

typedef struct accessor {
    strided dense, sparse_indices, sparse_values;
    size_t count, sparse_count;
    int width;
    bool normalized;
} accessor;

/* Checks that each element has `width` numbers, 1 to 4, and that all lie within their buffers. */
bool accessor_open(import_job *job, const gltf *file, int index, int width, accessor *opened);

/* The element must be below the count. */
void accessor_read(const accessor *from, size_t element, double *numbers);
xyz accessor_vector(const accessor *from, size_t element);

#endif
