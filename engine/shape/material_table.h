/* The materials that the triangles of a mesh or a height field choose from. */
#ifndef RETICK_ENGINE_SHAPE_MATERIAL_TABLE_H
#define RETICK_ENGINE_SHAPE_MATERIAL_TABLE_H

#include <retick/mesh.h>

#include "engine/base/bytes.h"

/* It has one entry at least. Release `entries` in the end, also after a failure. */
typedef struct material_table {
    rtk_material *entries;
    uint32_t count;
} material_table;

/* Checks and copies the materials of a def. */
rtk_status rtk_take_materials(const rtk_material *given, uint32_t count,
                              const rtk_allocator *allocator, material_table *table,
                              rtk_error *error);

void rtk_write_materials(const material_table *table, byte_writer *out);
rtk_status rtk_read_materials(byte_reader *in, const rtk_allocator *allocator,
                              material_table *table, rtk_error *error);

#endif
