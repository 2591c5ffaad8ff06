/* What kind of file a path names. This needs none of the importer's libraries. */
#ifndef RETICK_TOOLS_IMPORT_FORMAT_H
#define RETICK_TOOLS_IMPORT_FORMAT_H

typedef enum file_format {
    FORMAT_UNKNOWN,
    FORMAT_SCENE,
    FORMAT_GLTF,
    FORMAT_OBJ,
    FORMAT_PNG
} file_format;

/* By its ending, in any case. */
file_format format_of(const char *path);

/* Like strcmp(), but without regard to ASCII case, as a scene compares names and keys. */
int compare_words(const char *a, const char *b);

#endif
