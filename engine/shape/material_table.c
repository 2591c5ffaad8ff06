#include "engine/shape/material_table.h"

#include <inttypes.h>

#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/shape/shape.h"

rtk_material rtk_numbered_material(uint32_t number) {
    return (rtk_material){
        .friction = RTK_FROM_SHAPE, .restitution = RTK_FROM_SHAPE, .number = number};
}

/* What is wrong with a material, or null. */
static const char *fault_of(const rtk_material *material) {
    if (!within(material->friction, RTK_FROM_SHAPE, MOST_FRICTION)) {
        return "friction is not from 0 to 4";
    }
    if (!within(material->restitution, RTK_FROM_SHAPE, RTK_ONE)) {
        return "restitution is not from 0 to 1";
    }
    return material->number > UINT8_MAX ? "number is not from 0 to 255" : NULL;
}

rtk_status rtk_take_materials(const rtk_material *given, uint32_t count,
                              const rtk_allocator *allocator, material_table *table,
                              rtk_error *error) {
    if (count > RTK_MAX_BAKED_MATERIALS) {
        return fail_with(error, RTK_LIMIT_REACHED,
                         "there are %" PRIu32 " materials, but the limit is %d", count,
                         RTK_MAX_BAKED_MATERIALS);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (given == NULL || given[i].unused != 0 || !reserved_is_zero(&given[i])) {
            return report_status(error, RTK_BAD_ARGUMENT);
        }
        if (fault_of(&given[i]) != NULL) {
            return fail_with(error, RTK_BAD_MATERIAL, "material %" PRIu32 "'s %s", i,
                             fault_of(&given[i]));
        }
    }
    table->count = count > 0 ? count : 1;
    table->entries = rtk_allocate(allocator, table->count, sizeof *table->entries);
    if (table->entries == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    for (uint32_t i = 0; i < table->count; i++) {
        table->entries[i] = count > 0 ? given[i] : rtk_numbered_material(0);
    }
    return RTK_OK;
}

void rtk_write_materials(const material_table *table, byte_writer *out) {
    write_u8(out, (uint8_t)table->count);
    for (uint32_t i = 0; i < table->count; i++) {
        write_u32(out, (uint32_t)table->entries[i].friction);
        write_u32(out, (uint32_t)table->entries[i].restitution);
        write_u8(out, (uint8_t)table->entries[i].number);
    }
}

rtk_status rtk_read_materials(byte_reader *in, const rtk_allocator *allocator,
                              material_table *table, rtk_error *error) {
    table->count = read_u8(in);
    table->entries = rtk_allocate(allocator, table->count, sizeof *table->entries);
    if (table->entries == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    for (uint32_t i = 0; i < table->count; i++) {
        rtk_material *material = &table->entries[i];
        material->friction = (fix16_t)read_u32(in);
        material->restitution = (fix16_t)read_u32(in);
        material->number = read_u8(in);
        if (fault_of(material) != NULL) {
            return fail_with(error, RTK_DAMAGED_DATA, "baked material %" PRIu32 "'s %s", i,
                             fault_of(material));
        }
    }
    return table->count > 0
               ? RTK_OK
               : fail_with(error, RTK_DAMAGED_DATA, "the baked geometry has no materials");
}
