#include "rollback/mismatch.h"

#include <inttypes.h>

#include "engine/snapshot/inventory.h"
#include "engine/state/describe.h"

/* Text that is too long is cut short. */
static void append(char *text, size_t capacity, const char *more) {
    size_t length = strlen(text);
    size_t added = strlen(more);
    added = added < capacity - length ? added : capacity - length - 1;
    memcpy(text + length, more, added);
    text[length + added] = '\0';
}

void rtk_mismatch_remark(rtk_mismatch *mismatch, const char *format, ...) {
    size_t length = strlen(mismatch->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mismatch->message + length, sizeof mismatch->message - length, format, arguments);
    va_end(arguments);
}

static void describe(rtk_mismatch *mismatch, const char *whole, const char *field,
                     const rtk_field_difference *values, const char *key_name, uint64_t key) {
    rtk_field_difference found = values != NULL ? *values : (rtk_field_difference){0};
    found.path[0] = '\0';
    append(found.path, sizeof found.path, whole);
    append(found.path, sizeof found.path, field[0] != '\0' ? "." : "");
    append(found.path, sizeof found.path, field);
    *mismatch = (rtk_mismatch){.found = true, .frame = mismatch->frame, .field = found};
    rtk_mismatch_remark(mismatch, "frame %" PRIu64 ": %s", mismatch->frame, found.path);
    if (key_name != NULL) {
        rtk_mismatch_remark(mismatch, " of %s %" PRIu64, key_name, key);
    }
    if (values != NULL) {
        rtk_mismatch_remark(mismatch, " is %s versus %s", found.a, found.b);
    } else {
        rtk_mismatch_remark(mismatch, " differs");
    }
}

void rtk_mismatch_place(rtk_mismatch *mismatch, const char *whole, const char *field,
                        const rtk_field_difference *values) {
    describe(mismatch, whole, field, values, NULL, 0);
}

void rtk_mismatch_in_record(rtk_mismatch *mismatch, uint32_t kind, uint64_t key, const char *field,
                            const rtk_field_difference *values) {
    const record_description *description = rtk_describe(kind);
    const char *key_name = description != NULL ? description->key_name : NULL;
    describe(mismatch, rtk_record_kind_name(kind), field, values, key_name, key);
    if (key_name != NULL && kind != RECORD_COUNTER && kind != RECORD_RANDOM) {
        mismatch->body = key;
    }
}

void rtk_mismatch_of_numbers(rtk_mismatch *mismatch, const char *what, uint64_t a, uint64_t b) {
    rtk_field_difference values = {0};
    snprintf(values.a, sizeof values.a, "%" PRIu64, a);
    snprintf(values.b, sizeof values.b, "%" PRIu64, b);
    rtk_mismatch_place(mismatch, what, "", &values);
}

void rtk_mismatch_of_hashes(rtk_mismatch *mismatch, const char *what, uint64_t a, uint64_t b) {
    rtk_field_difference values = {0};
    snprintf(values.a, sizeof values.a, "%016" PRIx64, a);
    snprintf(values.b, sizeof values.b, "%016" PRIx64, b);
    rtk_mismatch_place(mismatch, what, "", &values);
}

static void name_byte(rtk_mismatch *mismatch, const char *whole, const uint8_t *const encodings[2],
                      size_t size) {
    uint32_t at = 0;
    while (at + 1 < size && encodings[0][at] == encodings[1][at]) {
        at++;
    }
    rtk_field_difference values = {0};
    snprintf(values.path, sizeof values.path, "bytes[%" PRIu32 "]", at);
    snprintf(values.a, sizeof values.a, "%d", encodings[0][at]);
    snprintf(values.b, sizeof values.b, "%d", encodings[1][at]);
    rtk_mismatch_place(mismatch, whole, values.path, &values);
}

bool rtk_mismatch_in_encodings(rtk_mismatch *mismatch, const char *whole, const rtk_fields *fields,
                               const uint8_t *const encodings[2], size_t size,
                               const rtk_allocator *allocator) {
    name_byte(mismatch, whole, encodings, size);
    if (fields == NULL) {
        return true;
    }
    uint8_t *objects = rtk_allocate(allocator, 2, fields->size);
    if (objects == NULL) {
        return false;
    }
    rtk_field_difference values;
    if (rtk_fields_decode(fields, encodings[0], size, objects) == RTK_OK &&
        rtk_fields_decode(fields, encodings[1], size, objects + fields->size) == RTK_OK &&
        rtk_fields_differ(fields, objects, objects + fields->size, &values)) {
        rtk_mismatch_place(mismatch, whole, values.path, &values);
    }
    rtk_release(allocator, objects);
    return true;
}
