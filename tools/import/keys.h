/* The key=value pairs of a line of scene text, and how custom properties become them. */
#ifndef RETICK_TOOLS_IMPORT_KEYS_H
#define RETICK_TOOLS_IMPORT_KEYS_H

#include <cJSON.h>
#include <retick/decimal.h>

#include "tools/import/job.h"
#include "tools/import/space.h"

typedef LIST(rtk_scene_property) key_list;

/* What a key describes. */
typedef enum key_group {
    KEYS_OF_GAME = 1,
    KEYS_OF_BODY = 2,
    KEYS_OF_SHAPE = 4,
    KEYS_OF_CHARACTER = 8,
    KEYS_OF_WORLD = 16,
    KEYS_OF_IMPORTER = 32 /* `type` and `shape`, which decide what lines are written */
} key_group;

/* Each replaces any earlier value. */
void keys_set(import_job *job, key_list *keys, const char *key, const char *value);
void keys_set_number(import_job *job, key_list *keys, const char *key, double value);
void keys_set_vector(import_job *job, key_list *keys, const char *key, xyz value);
void keys_set_all(import_job *job, key_list *keys, const key_list *others);

/* Fixed point in decimal, which reads back to the same bits. */
rtk_decimal fixed_text(fix16_t value);
const char *vector_text(import_job *job, rtk_vec3 v);
const char *rotation_text(import_job *job, rtk_quat q);

/* The value, or null. The second gives false unless it is three numbers. */
const char *keys_find(const key_list *keys, const char *key);
bool keys_find_vector(const key_list *keys, const char *key, rtk_vec3 *vector);
bool keys_make_sensor(const key_list *keys);

/* The custom properties that are keys of these groups. `properties` may be null. */
key_list scene_keys_in(import_job *job, const cJSON *properties, unsigned groups);

/* All the others, as a game's keys: "team" becomes "game.team". `owner` is named in warnings. */
key_list game_keys_in(import_job *job, const cJSON *properties, unsigned groups, const char *owner);

/* The place of a word in a list that ends with null, or -1. The word may be null. */
int word_among(const char *word, const char *const *words);

extern const char *const body_type_words[]; /* in the order of rtk_body_type */

/* The values of the property `shape`: in the order of rtk_shape_kind, and then a character. */
extern const char *const shape_words[];

enum {
    SHAPE_WORD_CHARACTER = RTK_SHAPE_MESH + 1
};

#endif
