/* The words of a line, and the nearest known word to a misspelt one. */
#ifndef RETICK_ENGINE_SCENE_WORDS_H
#define RETICK_ENGINE_SCENE_WORDS_H

#include <retick/scene.h>

#include "engine/scene/place.h"

/* Words as messages quote them: cut short, so that the advice after them fits. */
#define QUOTED "'%.60s'"

/* A line is a keyword of one or two words, then pairs. They all point into the line. */
typedef struct line_words {
    const char *keyword; /* "" on a blank line */
    rtk_scene_property pairs[RTK_SCENE_MAX_KEYS];
    uint32_t count;
} line_words;

/* Splits a line in place. */
bool rtk_words_split(char *line, const place *at, line_words *words);

static inline uint8_t folded(char letter) {
    uint8_t code = (uint8_t)letter;
    return code >= 'A' && code <= 'Z' ? (uint8_t)(code - 'A' + 'a') : code;
}

/* These ignore ASCII case. */
bool rtk_word_is(const char *word, const char *other);
bool rtk_word_starts(const char *word, const char *prefix);

/* A search for the known word that is fewest edits from `word`. Start it as {.word = ...}. */
typedef struct suggestion {
    const char *word;
    const char *nearest;
    uint32_t edits;
} suggestion;

void rtk_suggest(suggestion *search, const char *known);

/* Refuses the word as an unknown `what`, and names the nearest. */
bool rtk_refuse_unknown(const place *at, const char *what, const suggestion *search);

#endif
