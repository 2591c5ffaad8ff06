#include "engine/scene/words.h"

#include <string.h>

/* Only this much of a word counts towards a suggestion. */
enum {
    MAX_COMPARED = 48
};

static char *skip_spaces(char *text) {
    return text + strspn(text, " ");
}

static bool starts_pair(const char *text) {
    text += strcspn(text, " =");
    return text[strspn(text, " ")] == '=';
}

/* Terminates a word at `end`, and returns the start of the next. */
static char *cut(char *end) {
    char *rest = skip_spaces(end);
    *end = '\0';
    return rest;
}

/* Takes the words before the first pair, with one space between them. */
static char *take_keyword(char *text) {
    char *end = text;
    for (const char *start = text; *text != '\0' && !starts_pair(text);) {
        size_t length = strcspn(text, " ");
        char *rest = skip_spaces(text + length);
        if (end != start) {
            *end++ = ' ';
        }
        memmove(end, text, length);
        end += length;
        text = rest;
    }
    *end = '\0';
    return text;
}

/* Takes a value without quotes, and closes up the spaces around its commas. */
static char *take_list(char *text) {
    char *end = text;
    bool continues = true;
    while (continues) {
        size_t length = strcspn(text, " ");
        memmove(end, text, length);
        end += length;
        text = skip_spaces(text + length);
        continues = *text == ',' || (end[-1] == ',' && *text != '\0' && !starts_pair(text));
    }
    *end = '\0';
    return text;
}

/* Returns the rest of the line, or null after an error. */
static char *take_pair(char *text, const place *at, rtk_scene_property *pair) {
    pair->key = text;
    if (*text == '=' || !starts_pair(text)) {
        cut(text + strcspn(text, " "));
        rtk_refuse(at, "expected key=value but found " QUOTED "; join numbers with commas", text);
        return NULL;
    }
    char *value = skip_spaces(strchr(text, '=') + 1);
    text[strcspn(text, " =")] = '\0';
    char *closing_quote = *value == '"' ? strchr(value + 1, '"') : NULL;
    if (closing_quote != NULL) {
        pair->value = value + 1;
        *closing_quote = '\0';
        return skip_spaces(closing_quote + 1);
    }
    if (*value == '\0' || (value[-1] == ' ' && starts_pair(value))) {
        rtk_refuse(at, QUOTED " has no value", pair->key);
        return NULL;
    }
    pair->value = value;
    return take_list(value);
}

static bool repeats_key(const line_words *words, const char *key) {
    for (uint32_t i = 0; i < words->count; i++) {
        if (rtk_word_is(words->pairs[i].key, key)) {
            return true;
        }
    }
    return false;
}

bool rtk_words_split(char *line, const place *at, line_words *words) {
    char *text = skip_spaces(line);
    words->keyword = text;
    words->count = 0;
    if (starts_pair(text)) {
        return rtk_refuse(at, "a line must start with a keyword, such as 'box'");
    }
    text = take_keyword(text);
    while (*text != '\0') {
        if (words->count == RTK_SCENE_MAX_KEYS) {
            return rtk_refuse(at, "the line has more than %d keys", RTK_SCENE_MAX_KEYS);
        }
        rtk_scene_property pair;
        text = take_pair(text, at, &pair);
        if (text == NULL) {
            return false;
        }
        if (repeats_key(words, pair.key)) {
            return rtk_refuse(at, QUOTED " is given twice", pair.key);
        }
        words->pairs[words->count++] = pair;
    }
    return true;
}

bool rtk_word_starts(const char *word, const char *prefix) {
    while (*prefix != '\0' && folded(*word) == folded(*prefix)) {
        word++;
        prefix++;
    }
    return *prefix == '\0';
}

bool rtk_word_is(const char *word, const char *other) {
    return rtk_word_starts(word, other) && word[strlen(other)] == '\0';
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours each count as one. */
static uint32_t edit_distance(const char *a, const char *b) {
    uint32_t rows = least((uint32_t)strlen(a), MAX_COMPARED);
    uint32_t columns = least((uint32_t)strlen(b), MAX_COMPARED);
    uint8_t edits[MAX_COMPARED + 1][MAX_COMPARED + 1];
    for (uint32_t i = 0; i <= rows; i++) {
        for (uint32_t j = 0; j <= columns; j++) {
            uint32_t best = i + j;
            if (i > 0 && j > 0) {
                best = 1 + least(edits[i - 1][j], edits[i][j - 1]);
                best =
                    least(best, 0U + edits[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            }
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1])) {
                best = least(best, 1U + edits[i - 2][j - 2]);
            }
            edits[i][j] = (uint8_t)best;
        }
    }
    return edits[rows][columns];
}

void rtk_suggest(suggestion *search, const char *known) {
    uint32_t edits = edit_distance(search->word, known);
    /* People spell out what the format shortens, as in "position". */
    bool spelt_out = strlen(known) > 2 && rtk_word_starts(search->word, known);
    if (spelt_out) {
        edits = least(edits, 2);
    }
    if (search->nearest == NULL || edits < search->edits) {
        search->nearest = known;
        search->edits = edits;
    }
}

bool rtk_refuse_unknown(const place *at, const char *what, const suggestion *search) {
    if (search->nearest == NULL) {
        return rtk_refuse(at, "unknown %s " QUOTED, what, search->word);
    }
    return rtk_refuse(at, "unknown %s " QUOTED "; did you mean " QUOTED "?", what, search->word,
                      search->nearest);
}
