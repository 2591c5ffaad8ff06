/* Decides what each object of a model is: a body, a shape of a body above it, a marker or nothing.
 * Custom properties overrule the OMI extensions and a name's suffix. */
#include <string.h>

#include "tools/import/names.h"
#include "tools/import/omi.h"
#include "tools/import/primitives.h"

/* What an object hands down to those below it. */
typedef struct scope {
    size_t item; /* that gathers shapes here, unless `gathers` is none */
    gathering gathers;
    const cJSON *members;
    key_list shape_keys; /* for all of that item's shapes */
    bool takes_meshes;   /* the item is an empty's, so even unmarked meshes are its shapes */
    bool has_physics;    /* something above has, so a mesh that is left out needs no warning */
    bool is_only_look;   /* the item is a character, so no unmarked mesh here is solid */
    bool is_skipped;
} scope;

typedef struct finder {
    import_job *job;
    level *made;
    omi extensions;
    bool is_marked; /* some object asks for collision, so those that do not go without */
} finder;

/* Godot takes a suffix from the mesh's name too. Only -noimp applies to more than meshes. */
static suffix suffix_on(const object *source) {
    suffix own = suffix_of(source->name);
    if (source->mesh == NULL) {
        return own == SUFFIX_SKIP ? own : SUFFIX_NONE;
    }
    suffix shared = suffix_of(source->mesh->name);
    return own == SUFFIX_NONE && (shared == SUFFIX_MESH || shared == SUFFIX_HULL) ? shared : own;
}

static bool asks_for_collision(const object *source) {
    suffix ending = suffix_on(source);
    return ending == SUFFIX_MESH || ending == SUFFIX_HULL || ending == SUFFIX_RIGID ||
           omi_describes(source);
}

static affine axes_to_world(const import_def *def) {
    double s = def->scale;
    if (def->up == 'z') {
        return (affine){.x = {s, 0, 0}, .y = {0, 0, -s}, .z = {0, s, 0}};
    }
    return def->up == 'x' ? (affine){.x = {0, s, 0}, .y = {-s, 0, 0}, .z = {0, 0, s}}
                          : (affine){.x = {s, 0, 0}, .y = {0, s, 0}, .z = {0, 0, s}};
}

affine object_frame(const level *made, const object *source) {
    return affine_after(affine_after(made->to_world, source->place),
                        affine_inverse(made->to_world));
}

/* The kind of shape that an object's own mesh gives, or that its property `shape` names. */
static rtk_shape_kind kind_asked(const finder *search, const scope *around, const request *asked,
                                 const key_list *keys) {
    const object *source = asked->source;
    int named = word_among(keys_find(keys, "shape"), shape_words);
    if (named >= 0) {
        return named == SHAPE_WORD_CHARACTER ? RTK_SHAPE_NONE : (rtk_shape_kind)named;
    }
    suffix ending = suffix_on(source);
    bool is_solid =
        keys->count > 0 || (!around->is_only_look && (!search->is_marked || around->takes_meshes));
    if (ending == SUFFIX_HULL || ending == SUFFIX_RIGID) {
        return RTK_SHAPE_HULL;
    }
    if (source->mesh == NULL || ending == SUFFIX_GHOST ||
        (ending != SUFFIX_MESH && (!is_solid || omi_describes(source)))) {
        return RTK_SHAPE_NONE;
    }
    return source->mesh->field != NULL ? RTK_SHAPE_HEIGHT_FIELD : RTK_SHAPE_MESH;
}

/* A primitive is fitted around the mesh. Blender draws an empty from -1 to 1. */
static bool add_own_collider(const finder *search, request *asked, rtk_shape_kind kind) {
    const object *source = asked->source;
    if (source->mesh == NULL && !is_primitive(kind)) {
        return job_fail_in(search->job, source->name, "a %s needs a mesh", shape_words[kind]);
    }
    collider *shape = request_collider(asked, kind);
    shape->mesh = source->mesh;
    if (is_primitive(kind)) {
        bool has_size = source->mesh != NULL && mesh_point_count(source->mesh) > 0;
        extent box = has_size ? source->mesh->bounds : extent_around((xyz){0}, (xyz){1, 1, 1});
        shape->place = affine_rigid(object_frame(search->made, asked->source));
        primitive_around(
            shape, extent_after(affine_after(affine_inverse(shape->place), asked->place), box));
    }
    return true;
}

static bool request_by_name_and_keys(const finder *search, const scope *around, request *asked) {
    const object *source = asked->source;
    key_list keys = scene_keys_in(search->job, source->properties,
                                  KEYS_OF_IMPORTER | KEYS_OF_BODY | KEYS_OF_SHAPE);
    rtk_shape_kind kind = kind_asked(search, around, asked, &keys);
    int shape = word_among(keys_find(&keys, "shape"), shape_words);
    int type = word_among(keys_find(&keys, "type"), body_type_words);
    bool is_moved = keys_find(&keys, "mass") != NULL || keys_find(&keys, "player") != NULL;
    asked->is_character = shape == SHAPE_WORD_CHARACTER;
    asked->collider_count = shape >= 0 ? 0 : asked->collider_count;
    if (type >= 0) {
        asked->gathers = GATHERS_ALL;
        asked->type = (rtk_body_type)type;
    } else if (asked->is_character || (kind != RTK_SHAPE_NONE && asked->gathers != GATHERS_ALL &&
                                       (is_moved || suffix_on(source) == SUFFIX_RIGID))) {
        asked->gathers = GATHERS_ALL;
        asked->type = RTK_BODY_DYNAMIC;
    }
    if (kind == RTK_SHAPE_NONE && source->mesh != NULL && shape < 0 && !around->has_physics &&
        suffix_on(source) == SUFFIX_NONE && !omi_describes(source)) {
        job_warn(search->job, "left out meshes without physics data, since others have some", 1,
                 source->name);
    }
    return kind == RTK_SHAPE_NONE || add_own_collider(search, asked, kind);
}

static bool is_member(const scope *around, const object *source) {
    const cJSON *member = around->members != NULL ? around->members->child : NULL;
    bool is_listed = member == NULL;
    for (; member != NULL && !is_listed; member = member->next) {
        is_listed = member->valueint == source->node;
    }
    return is_listed;
}

static bool needs_own_body(const scope *around, const request *asked) {
    if (asked->gathers == GATHERS_ALL || around->gathers == GATHERS_ALL) {
        return asked->gathers == GATHERS_ALL;
    }
    if (asked->gathers != GATHERS_NONE || asked->collider_count == 0) {
        return asked->gathers != GATHERS_NONE;
    }
    return keys_make_sensor(&asked->colliders[0].keys)
               ? around->gathers != GATHERS_SENSORS || !is_member(around, asked->source)
               : around->gathers != GATHERS_SOLIDS;
}

static const char *name_of(import_job *job, const object *source) {
    const char *name = source->mesh != NULL ? without_suffix(job, source->name) : source->name;
    return as_value(job, name, LONGEST_NAME);
}

static item *add_item(const finder *search, const request *asked, item_kind kind) {
    item added = {.kind = kind,
                  .type = asked->type,
                  .frame = object_frame(search->made, asked->source),
                  .source = asked->source,
                  .name = name_of(search->job, asked->source),
                  .keys = asked->body_keys,
                  .inertia = asked->inertia};
    size_t index = LIST_ADD(search->job, &search->made->items, added);
    return &search->made->items.items[index];
}

static void add_colliders(const finder *search, const request *asked, const key_list *inherited,
                          const key_list *own, item *body) {
    for (size_t i = 0; i < asked->collider_count; i++) {
        collider shape = asked->colliders[i];
        shape.name = name_of(search->job, asked->source);
        shape.keys = (key_list){0};
        keys_set_all(search->job, &shape.keys, inherited);
        keys_set_all(search->job, &shape.keys, &asked->colliders[i].keys);
        keys_set_all(search->job, &shape.keys, own);
        LIST_ADD(search->job, &body->colliders, shape);
    }
}

static void add_body(const finder *search, const request *asked, scope *below) {
    import_job *job = search->job;
    const object *source = asked->source;
    unsigned on_line =
        KEYS_OF_BODY | (asked->is_character ? KEYS_OF_SHAPE | KEYS_OF_CHARACTER : 0U);
    key_list body_keys = scene_keys_in(job, source->properties, on_line);
    key_list shape_keys = scene_keys_in(job, source->properties, KEYS_OF_SHAPE);
    key_list game_keys = game_keys_in(job, source->properties,
                                      on_line | KEYS_OF_SHAPE | KEYS_OF_IMPORTER, source->name);
    if (asked->makes_sensors) {
        keys_set(job, &shape_keys, "sensor", "on");
    }
    item *body = add_item(search, asked, asked->is_character ? ITEM_CHARACTER : ITEM_BODY);
    keys_set_all(job, &body->keys, &body_keys);
    keys_set_all(job, &body->keys, &game_keys);
    add_colliders(search, asked, &(key_list){0}, &shape_keys, body);
    if (asked->gathers != GATHERS_NONE) {
        *below = (scope){.item = search->made->items.count - 1,
                         .gathers = asked->gathers,
                         .members = asked->members,
                         .shape_keys = shape_keys,
                         .takes_meshes = source->mesh == NULL && !omi_describes(source),
                         .is_only_look = asked->is_character};
    }
}

static void add_to_body_above(const finder *search, const request *asked, const scope *around) {
    import_job *job = search->job;
    const object *source = asked->source;
    key_list keys = scene_keys_in(job, source->properties, KEYS_OF_SHAPE);
    key_list game_keys =
        game_keys_in(job, source->properties, KEYS_OF_SHAPE | KEYS_OF_IMPORTER, source->name);
    keys_set_all(job, &keys, &game_keys);
    add_colliders(search, asked, &around->shape_keys, &keys,
                  &search->made->items.items[around->item]);
}

/* Whatever else has custom properties is one too, so that the game can find them. */
static void add_marker(const finder *search, const request *asked) {
    const object *source = asked->source;
    key_list keys = game_keys_in(search->job, source->properties, KEYS_OF_IMPORTER, source->name);
    if (keys.count > 0 || (source->is_empty && *source->name != '\0')) {
        add_item(search, asked, ITEM_MARKER)->keys = keys;
    }
}

static bool uses_nan(const request *asked) {
    bool found = false;
    for (size_t i = 0; i < asked->collider_count; i++) {
        found |= asked->colliders[i].mesh != NULL && asked->colliders[i].mesh->has_nan;
    }
    return found;
}

/* `here` comes as the parent's scope, and leaves as the object's. */
static bool visit(finder *search, const object *source, scope *here) {
    here->is_skipped |= suffix_on(source) == SUFFIX_SKIP;
    if (here->is_skipped) {
        return true;
    }
    request asked = {.source = source,
                     .place = affine_after(search->made->to_world, source->place),
                     .type = RTK_BODY_STATIC};
    if (!omi_request(search->job, &search->extensions, &asked) ||
        !request_by_name_and_keys(search, here, &asked)) {
        return false;
    }
    if (uses_nan(&asked)) {
        return job_fail_in(search->job, source->name, "a vertex is NaN or infinite");
    }
    if (needs_own_body(here, &asked)) {
        add_body(search, &asked, here);
    } else if (asked.collider_count > 0) {
        add_to_body_above(search, &asked, here);
    } else {
        add_marker(search, &asked);
    }
    here->has_physics |= omi_describes(source) || asked.is_character;
    return true;
}

/* A scene's other properties are mostly the settings of Blender's add-ons. */
static key_list world_keys_in(import_job *job, const cJSON *properties) {
    key_list keys = scene_keys_in(job, properties, KEYS_OF_WORLD);
    cJSON *dotted = cli_require(cJSON_CreateObject());
    for (cJSON *given = properties != NULL ? properties->child : NULL; given != NULL;
         given = given->next) {
        if (strchr(given->string, '.') != NULL) {
            cJSON_AddItemReferenceToObject(dotted, given->string, given);
        }
    }
    key_list game_keys = game_keys_in(job, dotted, 0, "");
    keys_set_all(job, &keys, &game_keys);
    cJSON_Delete(dotted);
    return keys;
}

bool find_bodies(import_job *job, level *made) {
    const model *file = made->file;
    made->to_world = file->is_converted ? AFFINE_IDENTITY : axes_to_world(job->def);
    made->world_keys = world_keys_in(job, file->properties);
    finder search = {job, made, omi_open(job, made), false};
    for (size_t i = 0; i < file->objects.count; i++) {
        search.is_marked |= asks_for_collision(&file->objects.items[i]);
    }
    scope *scopes = job_allocate(job, file->objects.count, sizeof *scopes);
    for (size_t i = 0; i < file->objects.count; i++) {
        const object *source = &file->objects.items[i];
        scopes[i] = source->parent != NO_INDEX ? scopes[source->parent] : (scope){0};
        if (!visit(&search, source, &scopes[i])) {
            return false;
        }
    }
    return true;
}
