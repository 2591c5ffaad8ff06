/* The baked geometry of stored worlds.
 *
 * A snapshot that a game saves holds its geometry. One within a replay or on the network holds only
 * the names, since the geometry is stored or sent once, apart from it. */
#ifndef RETICK_ENGINE_SNAPSHOT_GEOMETRY_H
#define RETICK_ENGINE_SNAPSHOT_GEOMETRY_H

#include <retick/snapshot.h>

#include "engine/shape/baked_set.h"

typedef enum geometry_form {
    WITH_GEOMETRY,
    NAMES_ONLY
} geometry_form;

/* Where to get the geometry that a snapshot only names. All zero has none. */
typedef struct geometry_source {
    /* Gives a reference, or leaves `*found` null if it has none of that name. */
    rtk_status (*fetch)(const void *context, rtk_content_name name, const rtk_baked **found,
                        rtk_error *error);
    const void *context;
} geometry_source;

typedef struct stored_world {
    const uint8_t *bytes;
    size_t size;
    geometry_source geometry;
} stored_world;

/* These borrow their argument. A world's includes what only its history needs. */
geometry_source rtk_source_of_set(const baked_set *set);
geometry_source rtk_source_of_world(const rtk_world *world);

/* Calls `visit` once for each geometry of the present state, in no defined order. Needs no memory.
 */
void rtk_visit_geometry(const rtk_world *world,
                        void (*visit)(void *context, const rtk_baked *baked), void *context);

/* Adds those to a set. */
rtk_status rtk_gather_geometry(const rtk_world *world, baked_set *set,
                               const rtk_allocator *allocator);

struct body_record;

/* Within a transaction, before the check of a body that came from outside: gives the world what the
 * source has of the geometry that the body names. */
rtk_status rtk_fetch_geometry(rtk_world *world, const struct body_record *body,
                              geometry_source source, rtk_error *error);

/* rtk_world_snapshot_size(), rtk_world_save() and rtk_world_restore(), for either form. `size` is
 * what the first gave. */
size_t rtk_snapshot_size(const rtk_world *world, geometry_form form);
rtk_status rtk_snapshot_write(const rtk_world *world, geometry_form form, uint8_t *bytes,
                              size_t size);
rtk_status rtk_snapshot_restore(rtk_world *world, stored_world stored, rtk_error *error);

#endif
