/* Saving baked geometry, and loading what nobody vouches for. */
#include "engine/shape/baked_file.h"

#include <inttypes.h>

#include <retick/file.h>

#include "engine/base/error.h"
#include "engine/base/file_system.h"
#include "engine/base/memory.h"

size_t rtk_baked_size(const rtk_baked *baked) {
    return (size_t)BAKED_HEADER_SIZE + baked->content_size;
}

void rtk_write_baked(const rtk_baked *baked, byte_writer *out) {
    uint8_t *room = write_span(out, rtk_baked_size(baked));
    if (room == NULL) {
        return;
    }
    byte_writer file = writer_of(room, rtk_baked_size(baked));
    write_bytes(&file, BAKED_MAGIC, BAKED_FORMAT_AT);
    write_u32(&file, RTK_BAKED_FORMAT);
    write_u32(&file, baked->content_size);
    write_name(&file, baked->name);
    rtk_write_content(baked, &file);
}

rtk_status rtk_baked_save(const rtk_baked *baked, void *buffer, size_t capacity) {
    if (baked == NULL || (buffer == NULL && capacity > 0)) {
        return RTK_BAD_ARGUMENT;
    }
    byte_writer out = writer_of(buffer, capacity);
    rtk_write_baked(baked, &out);
    return writer_fits(&out) ? RTK_OK : RTK_BUFFER_TOO_SMALL;
}

static bool starts_like_baked(const uint8_t *data, size_t size) {
    size_t magic_size = size < BAKED_FORMAT_AT ? size : BAKED_FORMAT_AT;
    return size == 0 || memcmp(data, BAKED_MAGIC, magic_size) == 0;
}

static uint64_t stated_size(const uint8_t *header) {
    return BAKED_HEADER_SIZE + load_little(header + BAKED_SIZE_AT, sizeof(uint32_t));
}

static rtk_status check_header(const uint8_t *data, size_t size, rtk_error *error) {
    if (!starts_like_baked(data, size)) {
        return fail_with(error, RTK_FOREIGN_DATA, "the data is not Retick's baked geometry");
    }
    if (size < BAKED_HEADER_SIZE) {
        return fail_with(error, RTK_TRUNCATED_DATA, "the baked geometry ends after only %u bytes",
                         (unsigned)size);
    }
    uint64_t format = load_little(data + BAKED_FORMAT_AT, sizeof(uint32_t));
    if (format == 0 || format > RTK_BAKED_FORMAT) {
        return fail_with(error, format == 0 ? RTK_DAMAGED_DATA : RTK_NEWER_FORMAT,
                         "the baked geometry has format %" PRIu64
                         ", but this version reads 1 up to %d",
                         format, RTK_BAKED_FORMAT);
    }
    uint64_t stated = stated_size(data);
    if (stated > RTK_MAX_BAKED_SIZE) {
        return fail_with(error, RTK_DAMAGED_DATA,
                         "the baked geometry claims %" PRIu64 " bytes, but the limit is %d", stated,
                         RTK_MAX_BAKED_SIZE);
    }
    if (stated != size) {
        return fail_with(error, stated > size ? RTK_TRUNCATED_DATA : RTK_DAMAGED_DATA,
                         "the baked geometry is %s than the %" PRIu64 " bytes that it should have",
                         stated > size ? "shorter" : "longer", stated);
    }
    return RTK_OK;
}

rtk_status rtk_baked_inspect(const uint8_t *data, size_t size, rtk_content_name *name,
                             rtk_error *error) {
    rtk_status status = check_header(data, size, error);
    if (status != RTK_OK) {
        return status;
    }
    byte_reader in = reader_of(data + BAKED_NAME_AT, CONTENT_NAME_SIZE);
    *name = read_name(&in);
    if (!same_name(*name, rtk_name_content(data + BAKED_HEADER_SIZE, size - BAKED_HEADER_SIZE))) {
        return fail_with(error, RTK_DAMAGED_DATA,
                         "the baked geometry is damaged: it does not match its hash");
    }
    return RTK_OK;
}

static rtk_status read_content(byte_reader in, const rtk_allocator *allocator, rtk_baked **made,
                               rtk_error *error) {
    uint8_t kind = read_u8(&in);
    const baked_type *type = rtk_baked_type(kind);
    if (type == NULL) {
        return fail_with(error, kind > RTK_SHAPE_HEIGHT_FIELD ? RTK_NEWER_FORMAT : RTK_DAMAGED_DATA,
                         "the baked geometry is of a kind that this version does not know");
    }
    rtk_status status = type->read(&in, allocator, made, error);
    if (status != RTK_OK) {
        return status;
    }
    if (!reader_finished(&in)) {
        type->destroy(*made, allocator);
        return fail_with(error, RTK_DAMAGED_DATA,
                         "the baked geometry's length does not agree with its counts");
    }
    return rtk_baked_finish(*made, allocator, error);
}

rtk_status rtk_baked_load(const void *data, size_t size, const rtk_allocator *allocator,
                          rtk_baked **baked, rtk_error *error) {
    if (baked == NULL || (data == NULL && size > 0) || !accept_allocator(&allocator)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    rtk_content_name name;
    rtk_status status = rtk_baked_inspect(data, size, &name, error);
    if (status != RTK_OK) {
        return status;
    }
    byte_reader in = reader_of((const uint8_t *)data + BAKED_HEADER_SIZE, size - BAKED_HEADER_SIZE);
    rtk_baked *made = NULL;
    status = read_content(in, allocator, &made, error);
    if (status != RTK_OK) {
        return status;
    }
    if (!same_name(name, made->name)) {
        rtk_baked_release(made);
        return fail_with(error, RTK_DAMAGED_DATA,
                         "the baked geometry is damaged: it is not as Retick writes it");
    }
    *baked = made;
    return RTK_OK;
}

static bool wants_more(const void *bytes, size_t size, void *user) {
    (void)user;
    rtk_status so_far = check_header(bytes, size, NULL);
    return so_far == RTK_OK || so_far == RTK_TRUNCATED_DATA;
}

rtk_status rtk_baked_load_file(const char *path, const rtk_allocator *allocator, rtk_baked **baked,
                               rtk_error *error) {
    if (!accept_allocator(&allocator)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    void *bytes = NULL;
    size_t size = 0;
    rtk_status status = rtk_file_read(path, wants_more, NULL, allocator, &bytes, &size, error);
    if (status != RTK_OK) {
        return status;
    }
    rtk_error cause;
    status = rtk_baked_load(bytes, size, allocator, baked, &cause);
    rtk_release(allocator, bytes);
    return status == RTK_OK
               ? RTK_OK
               : fail_with(error, status, "%.*s: %.300s", QUOTED_PATH_LIMIT, path, cause.message);
}
