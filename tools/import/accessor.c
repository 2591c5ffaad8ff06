#include "tools/import/accessor.h"

#include <math.h>
#include <string.h>

/* The format's codes for the type of a number. */
enum {
    INT8 = 5120,
    UINT8 = 5121,
    INT16 = 5122,
    UINT16 = 5123,
    INT32 = 5124,
    UINT32 = 5125,
    FLOAT32 = 5126
};

/* 0 for an unknown type. */
static size_t size_of(int type) {
    return type < INT8 || type > FLOAT32 ? 0 : type <= UINT8 ? 1 : type <= UINT16 ? 2 : 4;
}

static double read_number(const uint8_t *bytes, int type, bool normalized) {
    size_t size = size_of(type);
    uint32_t bits = 0;
    for (size_t i = 0; i < size; i++) {
        bits |= (uint32_t)bytes[i] << (8 * i);
    }
    if (type == FLOAT32) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    double range = (double)(UINT64_C(1) << (8 * size));
    if (type == INT8 || type == INT16 || type == INT32) {
        double whole = bits >= range / 2 ? bits - range : bits;
        return normalized ? fmax(whole / (range / 2 - 1), -1) : whole;
    }
    return normalized ? bits / (range - 1) : bits;
}

static bool locate(const gltf *file, gltf_array array, size_t count, int width, strided *located) {
    gltf_view view;
    size_t element = size_of(array.component_type) * (size_t)width;
    if (element == 0 || !gltf_get_view(file, array.view, &view) || view.offset > view.buffer_size ||
        view.size > view.buffer_size - view.offset || array.offset > view.size) {
        return false;
    }
    *located = (strided){view.buffer + view.offset + array.offset,
                         view.stride != 0 ? view.stride : element, array.component_type};
    size_t room = view.size - array.offset;
    return count == 0 || (room >= element && (room - element) / located->stride >= count - 1);
}

static double sparse_index(const accessor *of, size_t entry) {
    const strided *indices = &of->sparse_indices;
    return read_number(indices->first + entry * indices->stride, indices->component_type, false);
}

static bool locate_sparse(const gltf *file, const gltf_accessor *given, accessor *opened) {
    size_t count = given->sparse_count;
    if (!locate(file, given->sparse_indices, count, 1, &opened->sparse_indices) ||
        !locate(file, given->sparse_values, count, given->width, &opened->sparse_values)) {
        return false;
    }
    for (size_t i = 1; i < count; i++) {
        if (sparse_index(opened, i - 1) >= sparse_index(opened, i)) {
            return false;
        }
    }
    return true;
}

bool accessor_open(import_job *job, const gltf *file, int index, int width, accessor *opened) {
    gltf_accessor given;
    *opened = (accessor){.width = width};
    if (!gltf_get_accessor(file, index, &given)) {
        return job_fail(job, "it names accessor %d, and has no such", index);
    }
    if (given.width != width) {
        return job_fail(job, "accessor %d has %d numbers to an element, where %d are needed", index,
                        given.width, width);
    }
    opened->count = given.count;
    opened->sparse_count = given.sparse_count;
    opened->normalized = given.normalized;
    if (given.dense.view >= 0 && !locate(file, given.dense, given.count, width, &opened->dense)) {
        return job_fail(job, "accessor %d does not lie within its buffer", index);
    }
    return given.sparse_count == 0 || locate_sparse(file, &given, opened) ||
           job_fail(job, "the sparse part of accessor %d is out of order, or outside its buffer",
                    index);
}

/* A binary search. Returns the count of entries if none replaces the element. */
static size_t find_sparse_entry(const accessor *in, size_t element) {
    size_t low = 0;
    size_t high = in->sparse_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        double index = sparse_index(in, middle);
        if (index == (double)element) {
            return middle;
        }
        low = index < (double)element ? middle + 1 : low;
        high = index < (double)element ? high : middle;
    }
    return in->sparse_count;
}

void accessor_read(const accessor *from, size_t element, double *numbers) {
    size_t entry = find_sparse_entry(from, element);
    bool is_replaced = entry < from->sparse_count;
    const strided *array = is_replaced ? &from->sparse_values : &from->dense;
    size_t offset = (is_replaced ? entry : element) * array->stride;
    for (int i = 0; i < from->width; i++) {
        numbers[i] = array->first != NULL ? read_number(array->first + offset,
                                                        array->component_type, from->normalized)
                                          : 0;
        offset += size_of(array->component_type);
    }
}

xyz accessor_vector(const accessor *from, size_t element) {
    double numbers[4] = {0};
    accessor_read(from, element, numbers);
    return (xyz){numbers[0], numbers[1], numbers[2]};
}
