#include "engine/snapshot/geometry.h"

#include <retick/baked.h>

#include "engine/base/error.h"
#include "engine/world/world.h"

enum {
    MARKED_AT_ONCE = 1 << 15 /* members of the world's set: 4 KiB of marks on the stack */
};

static rtk_status fetch_from_set(const void *set, rtk_content_name name, const rtk_baked **found,
                                 rtk_error *error) {
    (void)error;
    *found = rtk_baked_set_find(set, name);
    rtk_baked_retain(*found);
    return RTK_OK;
}

geometry_source rtk_source_of_set(const baked_set *set) {
    return (geometry_source){fetch_from_set, set};
}

geometry_source rtk_source_of_world(const rtk_world *world) {
    return rtk_source_of_set(&world->records.geometry);
}

const rtk_baked *rtk_world_find_baked(const rtk_world *world, rtk_content_name name) {
    return rtk_baked_set_find(&world->records.geometry, name);
}

/* A walk over the bodies, which visits the geometry in one stretch of the world's set. */
typedef struct geometry_walk {
    const store *records;
    void (*visit)(void *context, const rtk_baked *baked);
    void *context;
    uint32_t first;
    uint8_t visited[MARKED_AT_ONCE / 8];
} geometry_walk;

static void visit_shapes(geometry_walk *walk, const body_record *body) {
    for (const shape_record *shape = body->shapes; shape < body->shapes + body->shape_count;
         shape++) {
        if (shape->cache.baked == NULL) {
            continue;
        }
        uint32_t mark = rtk_baked_set_place(&walk->records->geometry, shape->baked) - walk->first;
        if (mark < MARKED_AT_ONCE && (walk->visited[mark / 8] >> mark % 8 & 1) == 0) {
            walk->visited[mark / 8] |= (uint8_t)(1U << mark % 8);
            walk->visit(walk->context, shape->cache.baked);
        }
    }
}

static void visit_bodies(geometry_walk *walk, record_kind kind) {
    FOR_EACH_SLOT (slot, &walk->records->columns[kind].live) {
        visit_shapes(walk, store_at(walk->records, kind, slot));
    }
}

void rtk_visit_geometry(const rtk_world *world,
                        void (*visit)(void *context, const rtk_baked *baked), void *context) {
    const store *records = &world->records;
    for (uint32_t first = 0; first < records->geometry.members.count; first += MARKED_AT_ONCE) {
        geometry_walk walk = {records, visit, context, first, {0}};
        visit_bodies(&walk, RECORD_BODY);
        visit_bodies(&walk, RECORD_RETIRED_BODY);
    }
}

typedef struct gathering {
    baked_set *set;
    const rtk_allocator *allocator;
    rtk_status status;
} gathering;

static void gather(void *context, const rtk_baked *baked) {
    gathering *job = context;
    if (job->status == RTK_OK) {
        job->status = rtk_baked_set_add(job->set, job->allocator, baked);
    }
}

rtk_status rtk_gather_geometry(const rtk_world *world, baked_set *set,
                               const rtk_allocator *allocator) {
    gathering job = {set, allocator, RTK_OK};
    rtk_visit_geometry(world, gather, &job);
    return job.status;
}

static rtk_status fetch_one(rtk_world *world, rtk_content_name name, geometry_source source,
                            rtk_error *error) {
    const rtk_baked *found = NULL;
    rtk_status status = source.fetch(source.context, name, &found, error);
    if (status != RTK_OK || found == NULL) {
        return status;
    }
    status = rtk_baked_set_add(&world->records.geometry, allocator_of(world), found);
    rtk_baked_release(found);
    return status == RTK_OK ? RTK_OK : report_status(error, status);
}

rtk_status rtk_fetch_geometry(rtk_world *world, const body_record *body, geometry_source source,
                              rtk_error *error) {
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; i < body->shape_count && source.fetch != NULL && status == RTK_OK; i++) {
        const shape_record *shape = &body->shapes[i];
        if (is_baked_kind(shape->kind) && rtk_world_find_baked(world, shape->baked) == NULL) {
            status = fetch_one(world, shape->baked, source, error);
        }
    }
    return status;
}
