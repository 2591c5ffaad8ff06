#include "demo/draw/models.h"

#include <stdlib.h>

#include "demo/draw/gl.h"

struct model {
    rtk_content_name name; /* first, so that a model compares as its name */
    struct mesh mesh;
    struct list instances;
    bool used;
};

static int compare_names(const void *first, const void *second) {
    const rtk_content_name *a = first;
    const rtk_content_name *b = second;
    return a->high != b->high ? (a->high > b->high) - (a->high < b->high)
                              : (a->low > b->low) - (a->low < b->low);
}

static struct model *model_of(struct models *models, const rtk_baked *geometry) {
    struct list *all = &models->by_name;
    rtk_content_name name = rtk_baked_name(geometry);
    struct model *found = all->count > 0
                              ? bsearch(&name, all->items, all->count, sizeof *found, compare_names)
                              : NULL;
    if (found != NULL) {
        return found;
    }
    struct model made = {.name = name, .mesh = mesh_create_baked(geometry)};
    list_append(all, &made, sizeof made);
    struct model *place = (struct model *)all->items + all->count - 1;
    for (; place != all->items && compare_names(place - 1, &made) > 0; place--) {
        place[0] = place[-1];
    }
    *place = made;
    return place;
}

void models_upload(struct models *models, const struct list *solids) {
    for (size_t i = 0; i < models->by_name.count; i++) {
        ((struct model *)models->by_name.items)[i].instances.count = 0;
    }
    for (size_t i = 0; i < solids->count; i++) {
        const struct baked_solid *each = (const struct baked_solid *)solids->items + i;
        list_append(&model_of(models, each->geometry)->instances, &each->solid, sizeof each->solid);
    }
    struct model *all = models->by_name.items;
    for (size_t i = 0; i < models->by_name.count; i++) {
        if (all[i].instances.count > 0) {
            mesh_upload(&all[i].mesh, &all[i].instances, sizeof(struct solid));
            all[i].used = true;
        }
    }
}

int models_draw(const struct models *models) {
    const struct model *all = models->by_name.items;
    int calls = 0;
    for (size_t i = 0; i < models->by_name.count; i++) {
        if (all[i].instances.count > 0) {
            mesh_draw(&all[i].mesh, all[i].instances.count);
            calls++;
        }
    }
    return calls;
}

void models_drop_unused(struct models *models) {
    struct model *all = models->by_name.items;
    size_t kept = 0;
    for (size_t i = 0; i < models->by_name.count; i++) {
        if (all[i].used) {
            all[i].used = false;
            all[kept++] = all[i];
        } else {
            mesh_destroy(&all[i].mesh);
            list_free(&all[i].instances);
        }
    }
    models->by_name.count = kept;
}

void models_free(struct models *models) {
    for (size_t i = 0; i < models->by_name.count; i++) {
        list_free(&((struct model *)models->by_name.items)[i].instances);
    }
    list_free(&models->by_name);
}
