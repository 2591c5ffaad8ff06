/* The values of keys: numbers, lists of numbers and choices of a word. */
#ifndef RETICK_ENGINE_SCENE_VALUES_H
#define RETICK_ENGINE_SCENE_VALUES_H

#include "engine/scene/words.h"

enum {
    MAX_NUMBERS = 16
};

/* Exactly `count` numbers with commas between them, `count` being at most MAX_NUMBERS. One that
 * ends in "deg" is turned from degrees to radians. */
bool rtk_read_numbers(const place *at, rtk_scene_property pair, uint32_t count, fix16_t *values);
bool rtk_read_wide(const place *at, rtk_scene_property pair, rtk_wide *value);

/* Any number of points up to `capacity`, each three numbers. */
bool rtk_read_cloud(const place *at, rtk_scene_property pair, rtk_vec3 *points, size_t capacity,
                    uint32_t *count);

/* A whole number from 0 to `most`, in decimal or after "0x" in hexadecimal. */
bool rtk_read_whole(const place *at, rtk_scene_property pair, uint64_t most, uint64_t *value);

/* One of the words in a list that ends in null, as its index. */
bool rtk_read_choice(const place *at, rtk_scene_property pair, const char *const *words,
                     uint32_t *index);

/* Any of those words, with commas between them, as one bit for each. */
bool rtk_read_choices(const place *at, rtk_scene_property pair, const char *const *words,
                      uint32_t *bits);

/* "all", "none", or numbers from 0 to 31 with commas between them, as one bit for each. */
bool rtk_read_layers(const place *at, rtk_scene_property pair, uint32_t *bits);

#endif
