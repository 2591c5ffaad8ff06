#include "tools/import/names.h"

#include <stdlib.h>
#include <string.h>

#include <utf8proc.h>

#include "tools/cli/text.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD, /* which a scene's reader takes for a fault of encoding */
    LONGEST_CHARACTER = 4
};

static const struct {
    const char *word;
    suffix meaning;
} suffixes[] = {
    {"col", SUFFIX_MESH},      {"colonly", SUFFIX_MESH},     {"convcol", SUFFIX_HULL},
    {"rigid", SUFFIX_RIGID},   {"convcolonly", SUFFIX_HULL}, {"rigidonly", SUFFIX_RIGID},
    {"navmesh", SUFFIX_GHOST}, {"occonly", SUFFIX_GHOST},    {"noimp", SUFFIX_SKIP},
};

/* As in Godot, a suffix starts with '-', '_' or '$', is in any case, and may come before the number
 * of a copy, as in "Crate-rigid.001". It lies from `*start` to `*end`. */
static suffix find_suffix(const char *name, size_t *start, size_t *end) {
    *end = strlen(name);
    while (*end > 0 && strchr("0123456789._ ", name[*end - 1]) != NULL) {
        --*end;
    }
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        size_t length = strlen(suffixes[i].word);
        char ending[sizeof "convcolonly"] = "";
        if (*end > length && strchr("-_$", name[*end - length - 1]) != NULL &&
            compare_words(memcpy(ending, name + *end - length, length), suffixes[i].word) == 0) {
            *start = *end - length - 1;
            return suffixes[i].meaning;
        }
    }
    return SUFFIX_NONE;
}

suffix suffix_of(const char *name) {
    size_t start = 0;
    size_t end = 0;
    return find_suffix(name, &start, &end);
}

const char *without_suffix(import_job *job, const char *name) {
    size_t start = 0;
    size_t end = 0;
    return find_suffix(name, &start, &end) != SUFFIX_NONE && start > 0
               ? job_format(job, "%.*s%s", (int)start, name, name + end)
               : name;
}

static int32_t for_value(int32_t character) {
    if (character == '"') {
        return '\'';
    }
    if (utf8proc_category(character) == UTF8PROC_CATEGORY_CC) {
        return ' ';
    }
    return character == REPLACEMENT_CHARACTER ? '?' : character;
}

static int32_t for_word(int32_t character) {
    /* The categories from LU to NO are the letters, the accents and the digits. */
    utf8proc_category_t category = utf8proc_category(character);
    bool is_kept = (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) ||
                   character == '.' || character == '-';
    return is_kept ? character : '_';
}

static const char *translate(import_job *job, const char *text, size_t most,
                             int32_t (*replace)(int32_t)) {
    size_t longest = 2 * strlen(text); /* if all of it is Latin-1 */
    most = longest < most ? longest : most;
    uint8_t *copy = job_allocate(job, most + LONGEST_CHARACTER, 1);
    for (size_t length = 0; *text != '\0' && length < most;) {
        length += (size_t)utf8proc_encode_char(replace(text_take(&text)), copy + length);
    }
    return (const char *)copy;
}

const char *as_value(import_job *job, const char *text, size_t most) {
    return translate(job, text, most, for_value);
}

const char *as_word(import_job *job, const char *text, size_t most) {
    return translate(job, text, most, for_word);
}

typedef struct bearer {
    const char *name;
    size_t index;
} bearer;

static int compare_names(const void *a, const void *b) {
    return compare_words(((const bearer *)a)->name, ((const bearer *)b)->name);
}

static int compare_bearers(const void *a, const void *b) {
    size_t first = ((const bearer *)a)->index;
    size_t second = ((const bearer *)b)->index;
    int order = compare_names(a, b);
    return order != 0 ? order : (first > second) - (first < second);
}

void make_unique(import_job *job, const char **const *names, size_t count) {
    bearer *sorted = job_allocate(job, count, sizeof *sorted);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (bearer){*names[i], i};
    }
    qsort(sorted, count, sizeof *sorted, compare_bearers);
    size_t number = 1;
    for (size_t i = 1; i < count; i++) {
        if (*sorted[i].name == '\0' || compare_names(&sorted[i - 1], &sorted[i]) != 0) {
            number = 1;
            continue;
        }
        bearer renamed;
        do {
            renamed.name = job_format(job, "%s.%zu", sorted[i].name, ++number);
        } while (bsearch(&renamed, sorted, count, sizeof *sorted, compare_names) != NULL);
        *names[sorted[i].index] = renamed.name;
        job_warn(job, "numbered names that were already taken", 1, renamed.name);
    }
}

char *file_name_in(const char *path) {
#ifdef _WIN32
    const char *separators = "/\\:";
#else
    const char *separators = "/";
#endif
    for (const char *next = path; (next = strpbrk(next, separators)) != NULL;) {
        path = ++next;
    }
    return (char *)path;
}

const char *folder_of(import_job *job, const char *path) {
    return job_format(job, "%.*s", (int)(file_name_in(path) - path), path);
}
