#include "demo/gallery/catalog.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include "tools/import/import.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void add_file(struct catalog *catalog, const char *folder, const char *file) {
    const char *dot = strrchr(file, '.');
    if (dot != NULL && SDL_strcasecmp(dot, ".scene") == 0 && catalog->count < CATALOG_CAPACITY) {
        struct catalog_entry *entry = &catalog->entries[catalog->count++];
        snprintf(entry->name, sizeof entry->name, "%.*s", (int)(dot - file), file);
        snprintf(entry->path, sizeof entry->path, "%s/%s", folder, file);
    }
}

static void add_folder(struct catalog *catalog, const char *folder) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *file = readdir(listing); file != NULL; file = readdir(listing)) {
        add_file(catalog, folder, file->d_name);
    }
    closedir(listing);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const struct catalog_entry *)a)->name, ((const struct catalog_entry *)b)->name);
}

static void add_installed_folder(struct catalog *catalog) {
    char *program_folder = SDL_GetBasePath();
    char folder[OPTION_TEXT / 2];
    if (program_folder != NULL) {
        snprintf(folder, sizeof folder, "%s%s", program_folder, DEMO_INSTALLED_SCENES);
        add_folder(catalog, folder);
    }
    SDL_free(program_folder);
}

void catalog_load(struct catalog *catalog) {
    catalog->count = 0;
    add_installed_folder(catalog);
    if (catalog->count == 0) {
        add_folder(catalog, DEMO_SCENES);
        add_folder(catalog, DEMO_GENERATED_SCENES);
    }
    qsort(catalog->entries, (size_t)catalog->count, sizeof catalog->entries[0], compare_names);
}

int catalog_find(const struct catalog *catalog, const char *name) {
    for (int i = 0; i < catalog->count; i++) {
        if (strcmp(catalog->entries[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

void catalog_describe(const char *path, char text[OPTION_TEXT]) {
    char start[OPTION_TEXT] = {0};
    SDL_RWops *file = import_knows(path) ? NULL : SDL_RWFromFile(path, "rb");
    if (file != NULL) {
        SDL_RWread(file, start, 1, sizeof start - 1);
        SDL_RWclose(file);
    }
    size_t mark = strlen(BYTE_ORDER_MARK);
    const char *line = start + (strncmp(start, BYTE_ORDER_MARK, mark) == 0 ? mark : 0);
    const char *comment = line[0] == '#' ? line + strspn(line, "# ") : "";
    snprintf(text, OPTION_TEXT, "%.*s", (int)strcspn(comment, "\r\n"), comment);
}
