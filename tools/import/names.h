/* Names: of files, of objects with Godot's suffixes, and as scene text can hold them. */
#ifndef RETICK_TOOLS_IMPORT_NAMES_H
#define RETICK_TOOLS_IMPORT_NAMES_H

#include "tools/import/format.h"
#include "tools/import/job.h"

enum {
    LONGEST_NAME = 200 /* bytes */
};

/* What the end of an object's name asks for. */
typedef enum suffix {
    SUFFIX_NONE,
    SUFFIX_MESH,  /* -col, -colonly */
    SUFFIX_HULL,  /* -convcol, -convcolonly */
    SUFFIX_RIGID, /* -rigid, -rigidonly */
    SUFFIX_GHOST, /* -navmesh, -occonly: its mesh is not solid */
    SUFFIX_SKIP   /* -noimp: neither it nor its children are imported */
} suffix;

suffix suffix_of(const char *name);
const char *without_suffix(import_job *job, const char *name);

/* The text in UTF-8 without control characters and double quotes, and cut to about `most` bytes. */
const char *as_value(import_job *job, const char *text, size_t most);

/* The same with an underscore for all but letters, digits, dots and dashes. */
const char *as_word(import_job *job, const char *text, size_t most);

/* Gives the second and later bearers of a name the endings ".2", ".3" and so on, but none that is
 * taken. Empty names stay. */
void make_unique(import_job *job, const char **const *names, size_t count);

/* What follows a path's last separator, and all before that. */
char *file_name_in(const char *path);
const char *folder_of(import_job *job, const char *path);

#endif
