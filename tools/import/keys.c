#include "tools/import/keys.h"

#include <math.h>
#include <string.h>

#include <retick/scalar.h>

#include "tools/import/names.h"

/* A game's keys take only so much of a line, which leaves room for the others. */
enum {
    MOST_GAME_KEYS = RTK_SCENE_MAX_KEYS / 2,
    MOST_GAME_BYTES = RTK_SCENE_MAX_LINE * 3 / 4,
    LONGEST_LIST = 16
};

#define LARGEST_EXACT_WHOLE 9007199254740992.0 /* 2^53 */

const char *const body_type_words[] = {"static", "kinematic", "dynamic", NULL};
const char *const shape_words[] = {"none", "sphere", "capsule",   "box", "cylinder",
                                   "hull", "mesh",   "character", NULL};

static const char *const body_keys[] = {
    "mass",    "vel",       "spin",   "linear_damping", "angular_damping", "gravity_scale", "lock",
    "enabled", "can_sleep", "asleep", "drive",          "gyration",        "dominance",     NULL};
static const char *const shape_keys[] = {
    "friction", "restitution", "rolling_resistance", "density", "layers", "mask",
    "sensor",   "shape_tag",   "surface_velocity",   "one_way", NULL};
static const char *const character_keys[] = {"radius",      "half_height",  "max_slope",
                                             "step_height", "acceleration", "air_acceleration",
                                             "full_grip",   "up",           NULL};
static const char *const world_keys[] = {
    "gravity",   "hz",   "sleep",      "sleep_speed",      "continuous",
    "hit_speed", "seed", "max_bodies", "friction_combine", "restitution_combine",
    NULL};

/* Keys of a body that are also everyday words, which a game may use in its own sense. */
static const char *const whole_number_keys[] = {"tag", "owner", "player", NULL};
static const char *const keys_beside_gyration[] = {"center", "axes", NULL};

int word_among(const char *word, const char *const *words) {
    for (int i = 0; word != NULL && words[i] != NULL; i++) {
        if (compare_words(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static rtk_scene_property *find_pair(const key_list *keys, const char *key) {
    for (size_t i = 0; i < keys->count; i++) {
        if (compare_words(keys->items[i].key, key) == 0) {
            return &keys->items[i];
        }
    }
    return NULL;
}

void keys_set(import_job *job, key_list *keys, const char *key, const char *value) {
    rtk_scene_property *earlier = find_pair(keys, key);
    if (earlier != NULL) {
        earlier->value = value;
    } else {
        LIST_ADD(job, keys, ((rtk_scene_property){key, value}));
    }
}

/* Exporters write floats as doubles. Seven digits give back the 0.2 that was typed. */
static const char *number_text(import_job *job, double value) {
    bool is_whole = value == floor(value) && fabs(value) <= LARGEST_EXACT_WHOLE;
    if (is_whole) {
        return job_format(job, "%.0f", value + 0.0);
    }
    return job_format(job, "%.*g", (double)(float)value == value ? 7 : 15, value);
}

void keys_set_number(import_job *job, key_list *keys, const char *key, double value) {
    keys_set(job, keys, key, number_text(job, value));
}

void keys_set_vector(import_job *job, key_list *keys, const char *key, xyz value) {
    keys_set(job, keys, key,
             job_format(job, "%s,%s,%s", number_text(job, value.x), number_text(job, value.y),
                        number_text(job, value.z)));
}

void keys_set_all(import_job *job, key_list *keys, const key_list *others) {
    for (size_t i = 0; i < others->count; i++) {
        keys_set(job, keys, others->items[i].key, others->items[i].value);
    }
}

rtk_decimal fixed_text(fix16_t value) {
    return rtk_decimal_print(value, RTK_FIX16_BITS);
}

const char *vector_text(import_job *job, rtk_vec3 v) {
    return job_format(job, "%s,%s,%s", fixed_text(v.x).text, fixed_text(v.y).text,
                      fixed_text(v.z).text);
}

const char *rotation_text(import_job *job, rtk_quat q) {
    return job_format(job, "%s,%s", vector_text(job, (rtk_vec3){q.x, q.y, q.z}),
                      fixed_text(q.w).text);
}

const char *keys_find(const key_list *keys, const char *key) {
    const rtk_scene_property *pair = find_pair(keys, key);
    return pair != NULL ? pair->value : NULL;
}

bool keys_find_vector(const key_list *keys, const char *key, rtk_vec3 *vector) {
    const char *text = keys_find(keys, key);
    int64_t parts[3] = {0};
    for (int i = 0; i < 3; i++) {
        size_t length = text != NULL ? strcspn(text, ",") : 0;
        if (length == 0 || text[length] != (i < 2 ? ',' : '\0') ||
            rtk_decimal_parse(text, length, RTK_FIX16_BITS, &parts[i]) != RTK_OK ||
            parts[i] < INT32_MIN || parts[i] > INT32_MAX) {
            return false;
        }
        text += length + 1;
    }
    *vector = (rtk_vec3){(fix16_t)parts[0], (fix16_t)parts[1], (fix16_t)parts[2]};
    return true;
}

bool keys_make_sensor(const key_list *keys) {
    static const char *const on[] = {"on", "true", "yes", "1", NULL};
    return word_among(keys_find(keys, "sensor"), on) >= 0;
}

static const char *plain_text(import_job *job, const cJSON *value) {
    if (cJSON_IsNumber(value)) {
        return number_text(job, value->valuedouble);
    }
    if (cJSON_IsBool(value)) {
        return cJSON_IsTrue(value) ? "on" : "off";
    }
    return cJSON_IsString(value) ? as_value(job, value->valuestring, RTK_SCENE_MAX_LINE) : NULL;
}

/* Null for what a scene cannot hold: an object, or a list that is long or nested. */
static const char *value_text(import_job *job, const cJSON *value) {
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) > LONGEST_LIST) {
        return plain_text(job, value);
    }
    const char *joined = "";
    for (const cJSON *part = value->child; part != NULL; part = part->next) {
        const char *text = plain_text(job, part);
        if (text == NULL) {
            return NULL;
        }
        joined = job_format(job, "%s%s%s", joined, part == value->child ? "" : ",", text);
    }
    return joined;
}

static key_group group_of(const cJSON *properties, const char *key, const char *value) {
    if (compare_words(key, "type") == 0) {
        return word_among(value, body_type_words) >= 0 ? KEYS_OF_IMPORTER : KEYS_OF_GAME;
    }
    if (compare_words(key, "shape") == 0) {
        return word_among(value, shape_words) >= 0 ? KEYS_OF_IMPORTER : KEYS_OF_GAME;
    }
    bool is_number = *value >= '0' && *value <= '9';
    if (word_among(key, body_keys) >= 0 || (word_among(key, whole_number_keys) >= 0 && is_number) ||
        (word_among(key, keys_beside_gyration) >= 0 &&
         cJSON_HasObjectItem(properties, "gyration"))) {
        return KEYS_OF_BODY;
    }
    if (word_among(key, shape_keys) >= 0 || (compare_words(key, "material") == 0 && is_number)) {
        return KEYS_OF_SHAPE;
    }
    if (word_among(key, character_keys) >= 0) {
        return KEYS_OF_CHARACTER;
    }
    return word_among(key, world_keys) >= 0 ? KEYS_OF_WORLD : KEYS_OF_GAME;
}

/* A vector may be typed as text, such as "0, 1, 0". */
static const char *without_spaces_at_commas(import_job *job, const char *value) {
    char *copy = job_allocate(job, strlen(value) + 1, 1);
    char *end = copy;
    for (; *value != '\0'; value++) {
        const char *next = value + strspn(value, " ");
        if (*value != ' ' || !(end == copy || end[-1] == ',' || *next == ',' || *next == '\0')) {
            *end++ = *value;
        }
    }
    return copy;
}

static const cJSON *first_of(const cJSON *properties) {
    return properties != NULL ? properties->child : NULL;
}

key_list scene_keys_in(import_job *job, const cJSON *properties, unsigned groups) {
    key_list keys = {0};
    for (const cJSON *given = first_of(properties); given != NULL; given = given->next) {
        const char *value = value_text(job, given);
        if (value != NULL && (group_of(properties, given->string, value) & groups) != 0) {
            keys_set(job, &keys, given->string, without_spaces_at_commas(job, value));
        }
    }
    return keys;
}

key_list game_keys_in(import_job *job, const cJSON *properties, unsigned groups,
                      const char *owner) {
    key_list keys = {0};
    size_t bytes = 0;
    for (const cJSON *given = first_of(properties); given != NULL; given = given->next) {
        const char *value = value_text(job, given);
        if (value != NULL && (group_of(properties, given->string, value) & groups) != 0) {
            continue;
        }
        const char *key = as_word(job, given->string, LONGEST_NAME);
        bool has_dot = strchr(key, '.') != NULL;
        const char *full = has_dot ? key : job_format(job, "game.%s", key);
        size_t size = value != NULL ? strlen(full) + strlen(value) + sizeof " =\"\"" : 0;
        if (value == NULL || keys.count == MOST_GAME_KEYS || bytes + size > MOST_GAME_BYTES ||
            keys_find(&keys, full) != NULL) {
            job_warn(job, "left out custom properties that are nested, too long or too many", 1,
                     owner);
            continue;
        }
        if (!has_dot) {
            job_warn(job, "put 'game.' before custom properties that are not scene keys", 1,
                     job_format(job, "%s: %s", owner, key));
        }
        keys_set(job, &keys, full, value);
        bytes += size;
    }
    return keys;
}
