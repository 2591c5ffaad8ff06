/* The physics extensions of the Open Metaverse Interoperability Group, which Godot writes. */
#ifndef RETICK_TOOLS_IMPORT_OMI_H
#define RETICK_TOOLS_IMPORT_OMI_H

#include "tools/import/request.h"

/* The items of a JSON array, which cJSON itself can only walk. */
typedef struct json_table {
    const cJSON **items;
    size_t count;
} json_table;

/* The lists that a file's nodes share. */
typedef struct omi {
    level *made;
    json_table shapes, old_colliders, materials, filters;
} omi;

omi omi_open(import_job *job, level *made);
bool omi_describes(const object *node);

/* Adds to a request what the extensions say of its object. */
bool omi_request(import_job *job, omi *file, request *asked);

#endif
