/* Paths such as "players[2].score", built from the inside out as a search returns. */
#ifndef RETICK_ENGINE_FIELD_PATH_H
#define RETICK_ENGINE_FIELD_PATH_H

#include <retick/fields.h>

/* Put a member's name, or an index in brackets, before the path. */
void rtk_path_prepend_name(rtk_field_difference *difference, const char *name);
void rtk_path_prepend_index(rtk_field_difference *difference, size_t index);

#endif
