/* What a body, a joint or a world is, as opposed to how it moves. Each travels as the bytes by
 * which its encoding differs from the default's. The engine checks it when it is created. */
#ifndef RETICK_NET_DEFINITION_H
#define RETICK_NET_DEFINITION_H

#include <retick/fields.h>
#include <retick/joint.h>

#include "net/wire/bits.h"

enum {
    MAX_PART_SIZE = 256
}; /* bytes on the wire, of any one struct here */

/* Equal for bodies with the same properties and shapes. Zero if there is no such body. */
uint64_t rtk_digest_body(const rtk_world *world, rtk_id id);
uint64_t rtk_digest_parts(const rtk_body_properties *properties, const rtk_shape_def *shapes,
                          uint32_t shape_count);
uint64_t rtk_digest_joint(const rtk_joint_def *joint);
uint64_t rtk_digest_settings(const rtk_world_settings *settings);

/* The properties, the number of shapes, then each shape. */
void rtk_put_body(bit_writer *writer, const rtk_world *world, rtk_id id);
rtk_body_properties rtk_get_properties(bit_reader *reader);
uint32_t rtk_get_shape_count(bit_reader *reader);
rtk_shape_def rtk_get_shape(bit_reader *reader);

void rtk_put_joint(bit_writer *writer, const rtk_joint_def *joint);
rtk_joint_def rtk_get_joint(bit_reader *reader);

void rtk_put_settings(bit_writer *writer, const rtk_world_settings *settings);
rtk_world_settings rtk_get_settings(bit_reader *reader);

#endif
