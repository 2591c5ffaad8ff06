/* The scenes that come with Retick, in order of name. */
#ifndef DEMO_GALLERY_CATALOG_H
#define DEMO_GALLERY_CATALOG_H

#include "demo/app/options.h"

enum {
    CATALOG_CAPACITY = 40,
    CATALOG_NAME = 32
};

struct catalog_entry {
    char name[CATALOG_NAME];
    char path[OPTION_TEXT];
};

struct catalog {
    struct catalog_entry entries[CATALOG_CAPACITY];
    int count;
};

void catalog_load(struct catalog *catalog);

/* The index of a name, or -1. */
int catalog_find(const struct catalog *catalog, const char *name);

/* The comment on a scene file's first line, or nothing. */
void catalog_describe(const char *path, char text[OPTION_TEXT]);

#endif
