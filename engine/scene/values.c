#include "engine/scene/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <retick/decimal.h>
#include <retick/scalar.h>

enum {
    MAX_WORD = 64,
    LAST_LAYER = 31
};

static uint32_t count_parts(const char *list) {
    uint32_t parts = 1;
    for (; *list != '\0'; list++) {
        parts += *list == ',';
    }
    return parts;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Whether some comma could be a decimal one: it lies between digits in a list without points. */
static bool may_have_decimal_comma(const char *list) {
    for (size_t i = 1; list[0] != '\0' && list[i] != '\0'; i++) {
        if (list[i] == ',' && is_digit(list[i - 1]) && is_digit(list[i + 1])) {
            return strchr(list, '.') == NULL;
        }
    }
    return false;
}

static bool check_count(const place *at, rtk_scene_property pair, uint32_t count) {
    uint32_t parts = count_parts(pair.value);
    bool semicolons = strchr(pair.value, ';') != NULL;
    if (parts == count && !semicolons) {
        return true;
    }
    const char *advice = "";
    if ((parts > count || semicolons) && may_have_decimal_comma(pair.value)) {
        advice = "; if that is a decimal comma, write a point instead, as in 0.5";
    } else if (semicolons) {
        advice = "; join numbers with commas";
    }
    return rtk_refuse(at, QUOTED " takes %" PRIu32 " %s, not " QUOTED "%s", pair.key, count,
                      count == 1 ? "number" : "numbers", pair.value, advice);
}

/* A number, or an angle such as "45deg", which becomes radians. */
static rtk_status parse_number(const char *text, size_t length, rtk_wide *value) {
    static const char unit[] = "deg";
    size_t digits = length - (sizeof unit - 1);
    if (length < sizeof unit || !rtk_word_starts(text + digits, unit)) {
        return rtk_decimal_parse(text, length, RTK_FIX16_BITS, value);
    }
    rtk_status status = rtk_decimal_parse(text, digits, RTK_FIX16_BITS, value);
    if (status == RTK_OK) {
        *value = rtk_wide_div(rtk_wide_mul(*value, RTK_FINE_PI), 180 * RTK_FINE_ONE);
    }
    return status;
}

/* Reads the number at the head of a list, and moves past it. */
static bool take_number(const place *at, rtk_scene_property *pair, rtk_wide most, rtk_wide *value) {
    size_t length = strcspn(pair->value, ",");
    int shown = length < MAX_WORD ? (int)length : MAX_WORD;
    rtk_status status = parse_number(pair->value, length, value);
    if (status == RTK_BAD_NUMBER) {
        return rtk_refuse(at, "'%.*s' in " QUOTED " is not a number", shown, pair->value,
                          pair->key);
    }
    if (status != RTK_OK || *value > most || *value < -most) {
        return rtk_refuse(at, "'%.*s' in " QUOTED " is too large", shown, pair->value, pair->key);
    }
    pair->value += length + (pair->value[length] == ',');
    return true;
}

bool rtk_read_numbers(const place *at, rtk_scene_property pair, uint32_t count, fix16_t *values) {
    if (!check_count(at, pair, count)) {
        return false;
    }
    fix16_t read[MAX_NUMBERS];
    for (uint32_t i = 0; i < count; i++) {
        rtk_wide value = 0;
        if (!take_number(at, &pair, INT32_MAX, &value)) {
            return false;
        }
        read[i] = (fix16_t)value;
    }
    memcpy(values, read, count * sizeof *values);
    return true;
}

bool rtk_read_wide(const place *at, rtk_scene_property pair, rtk_wide *value) {
    return check_count(at, pair, 1) && take_number(at, &pair, INT64_MAX, value);
}

bool rtk_read_cloud(const place *at, rtk_scene_property pair, rtk_vec3 *points, size_t capacity,
                    uint32_t *count) {
    uint32_t parts = count_parts(pair.value);
    *count = parts / 3;
    if (strchr(pair.value, ';') != NULL) {
        return rtk_refuse(at, "join all the numbers of " QUOTED " with commas", pair.key);
    }
    if (parts % 3 != 0 || *count > capacity) {
        return rtk_refuse(at, QUOTED " takes x, y and z for each point, not %" PRIu32 " numbers",
                          pair.key, parts);
    }
    for (uint32_t i = 0; i < *count; i++) {
        rtk_wide v[3] = {0};
        for (int axis = 0; axis < 3; axis++) {
            if (!take_number(at, &pair, INT32_MAX, &v[axis])) {
                return false;
            }
        }
        points[i] = (rtk_vec3){(fix16_t)v[0], (fix16_t)v[1], (fix16_t)v[2]};
    }
    return true;
}

/* Plain digits, which unlike a decimal number may fill all 64 bits. */
static bool parse_digits(const char *text, uint64_t *value) {
    static const char digits[] = "0123456789abcdef";
    bool hexadecimal = rtk_word_starts(text, "0x");
    uint32_t base = hexadecimal ? 16 : 10;
    text += hexadecimal ? 2 : 0;
    *value = 0;
    do {
        const char *found = memchr(digits, folded(*text), base);
        if (found == NULL || *value > (UINT64_MAX - (uint64_t)(found - digits)) / base) {
            return false;
        }
        *value = *value * base + (uint64_t)(found - digits);
    } while (*++text != '\0');
    return true;
}

/* Forms such as "+60", "60.0" and "6e1". */
static bool parse_whole_decimal(const char *text, uint64_t *value) {
    rtk_wide wide = 0;
    rtk_status status = rtk_decimal_parse(text, strlen(text), RTK_FIX16_BITS, &wide);
    *value = (uint64_t)wide >> RTK_FIX16_BITS;
    return status == RTK_OK && wide >= 0 && wide % RTK_ONE == 0;
}

bool rtk_read_whole(const place *at, rtk_scene_property pair, uint64_t most, uint64_t *value) {
    if (!check_count(at, pair, 1)) {
        return false;
    }
    bool whole = parse_digits(pair.value, value) || parse_whole_decimal(pair.value, value);
    return (whole && *value <= most) ||
           rtk_refuse(at, QUOTED " takes a whole number from 0 to %" PRIu64 ", not " QUOTED,
                      pair.key, most, pair.value);
}

bool rtk_read_choice(const place *at, rtk_scene_property pair, const char *const *words,
                     uint32_t *index) {
    for (uint32_t i = 0; words[i] != NULL; i++) {
        if (rtk_word_is(pair.value, words[i])) {
            *index = i;
            return true;
        }
    }
    char known[RTK_ERROR_CAPACITY / 4] = "";
    for (uint32_t i = 0; words[i] != NULL; i++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i > 0 ? ", " : "", words[i]);
    }
    return rtk_refuse(at, QUOTED " takes one of %s, not " QUOTED, pair.key, known, pair.value);
}

/* Reads a list in which each part names a bit: as one of `words`, or else as a layer's number. */
static bool read_bits(const place *at, rtk_scene_property pair, const char *const *words,
                      uint32_t *bits) {
    *bits = 0;
    for (uint32_t parts = count_parts(pair.value); parts > 0; parts--) {
        char word[MAX_WORD];
        size_t length = strcspn(pair.value, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, pair.value);
        rtk_scene_property part = {pair.key, word};
        uint32_t index = 0;
        uint64_t layer = 0;
        if (words != NULL ? !rtk_read_choice(at, part, words, &index)
                          : !rtk_read_whole(at, part, LAST_LAYER, &layer)) {
            return false;
        }
        *bits |= 1U << (index + layer);
        pair.value += length + (parts > 1);
    }
    return true;
}

bool rtk_read_choices(const place *at, rtk_scene_property pair, const char *const *words,
                      uint32_t *bits) {
    return read_bits(at, pair, words, bits);
}

bool rtk_read_layers(const place *at, rtk_scene_property pair, uint32_t *bits) {
    bool all = rtk_word_is(pair.value, "all");
    *bits = all ? UINT32_MAX : 0;
    return all || rtk_word_is(pair.value, "none") || read_bits(at, pair, NULL, bits);
}
