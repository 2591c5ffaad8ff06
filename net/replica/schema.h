/* How each kind of record travels. It is worked out from the descriptions that snapshots use
 * (engine/state/describe.h), so a new field, or a new kind that belongs to a body or a joint,
 * travels with no change here. Only the exceptions are listed, in schema.c. */
#ifndef RETICK_NET_REPLICA_SCHEMA_H
#define RETICK_NET_REPLICA_SCHEMA_H

#include <retick/session.h>

#include "engine/state/describe.h"

enum {
    MAX_EXTRAS_SIZE = 512, /* bytes; see `schema.extras_size` */
    MAX_LISTED_FIELDS = 8,
};

typedef enum record_route {
    ROUTE_UNDECIDED,
    ROUTE_LOCAL,      /* it never travels */
    ROUTE_CHECKPOINT, /* once, when the client starts */
    ROUTE_HEADER,     /* in the header of every update */
    ROUTE_SAMPLE,     /* unreliably, with its body's motion, so it may change in every frame */
    ROUTE_NEWS,       /* reliably and whole, each time that it changes */
} record_route;

/* What a record's key names, which decides who gets it. */
typedef enum record_scope {
    SCOPE_WORLD,
    SCOPE_BODY,
    SCOPE_JOINT
} record_scope;

/* The exceptions for one kind. A name is that of a field of the head or of its items, and also
 * stands for its members, such as "name.x". */
typedef struct record_policy {
    record_route route;                       /* where the description does not settle it */
    const char *local[MAX_LISTED_FIELDS];     /* each machine works these out for itself */
    const char *quantized[MAX_LISTED_FIELDS]; /* a sample has its own code for these */
    const char *secret;                       /* local, unless the game shares the seed */
    const char *item_count;                   /* lets items that name a hidden body be left out */
    bool is_definition;                       /* only the game changes it, and no step does */
} record_policy;

typedef struct kind_schema {
    record_route route;
    record_scope scope;
    const record_part *head;
    rtk_fields fields;           /* those of the head that travel as they are */
    uint32_t encoded_size;       /* of those */
    const record_part *item;     /* null if no items travel */
    rtk_fields item_fields;      /* those of an item that travel */
    const rtk_field *item_count; /* or null */
    uint32_t extras_offset; /* for ROUTE_SAMPLE: of a byte that says if it exists, then `fields` */
} kind_schema;

typedef struct schema {
    kind_schema kinds[RECORD_KINDS];
    rtk_field *field_storage;

    /* A sample's extras are all that it holds beside the quantized motion: a byte that says whether
     * the body has game data, that data, then each record that takes ROUTE_SAMPLE. */
    const rtk_sharing *sharing;
    uint32_t data_size;
    uint32_t extras_size;

    /* For each byte of the records among them, whether a prediction must have it exactly. Numbers
     * finer than a fix16_t come from the motion, and so have its rounding errors. */
    bool must_match[MAX_EXTRAS_SIZE];
} schema;

const record_policy *rtk_record_policy(record_kind kind);

/* Whether a name in a policy stands for the field. A null name stands for none. */
bool rtk_names_field(const char *name, const rtk_field *field);

/* `sharing` is borrowed. Release the schema even after a failure. */
rtk_status rtk_schema_init(schema *layout, const rtk_sharing *sharing,
                           const rtk_allocator *allocator);
void rtk_schema_release(schema *layout, const rtk_allocator *allocator);

/* Structural records say what exists and what it is. The other records that travel as news are
 * contents, such as what is inside a sensor, which a client's own step also works out. */
static inline bool is_structural(const schema *layout, record_kind kind) {
    return rtk_record_policy(kind)->is_definition || kind == RECORD_SETTINGS ||
           kind == RECORD_BODY ||
           (layout->kinds[kind].scope == SCOPE_JOINT && layout->kinds[kind].route != ROUTE_LOCAL);
}

#endif
