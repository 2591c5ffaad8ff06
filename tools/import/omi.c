/* In today's layout, a node's OMI_physics_body has a `motion`, a `collider` or a `trigger`, and the
 * last two name shapes in the file's OMI_physics_shape. Until 2023 the body's members were its
 * motion, and a node named its shape itself, by OMI_physics_shape or before that by OMI_collider.
 * Godot 4.0 to 4.2 write those layouts. */
#include "tools/import/omi.h"

#include <math.h>
#include <string.h>

#include "tools/import/primitives.h"

static json_table table_of(import_job *job, const cJSON *parent, const char *name) {
    const cJSON *array = json_member(parent, name);
    json_table table = {.count = cJSON_IsArray(array) ? (size_t)cJSON_GetArraySize(array) : 0};
    table.items = job_allocate(job, table.count, sizeof(const cJSON *));
    for (size_t i = 0; i < table.count; i++) {
        table.items[i] = i == 0 ? array->child : table.items[i - 1]->next;
    }
    return table;
}

omi omi_open(import_job *job, level *made) {
    const cJSON *extensions = made->file->extensions;
    const cJSON *body = json_member(extensions, "OMI_physics_body");
    return (omi){made, table_of(job, json_member(extensions, "OMI_physics_shape"), "shapes"),
                 table_of(job, json_member(extensions, "OMI_collider"), "colliders"),
                 table_of(job, body, "physicsMaterials"), table_of(job, body, "collisionFilters")};
}

bool omi_describes(const object *node) {
    return json_member(node->extensions, "OMI_physics_body") != NULL ||
           json_member(node->extensions, "OMI_physics_shape") != NULL ||
           json_member(node->extensions, "OMI_collider") != NULL;
}

/* The members that hold numbers, and how many. One is a number, and more are an array. */
static const struct {
    const char *name;
    int count;
} numeric_members[] = {
    {"shape", 1},
    {"physicsMaterial", 1},
    {"collisionFilter", 1},
    {"mesh", 1},
    {"radius", 1},
    {"radiusTop", 1},
    {"radiusBottom", 1},
    {"height", 1},
    {"size", 3},
    {"extents", 3},
    {"mass", 1},
    {"gravityFactor", 1},
    {"linearVelocity", 3},
    {"angularVelocity", 3},
    {"centerOfMass", 3},
    {"inertiaDiagonal", 3},
    {"inertiaOrientation", 4},
    {"dynamicFriction", 1},
    {"restitution", 1},
};

static bool holds_numbers(const cJSON *value, int count) {
    if (count == 1) {
        return cJSON_IsNumber(value);
    }
    bool all = cJSON_IsArray(value) && cJSON_GetArraySize(value) == count;
    for (const cJSON *each = value->child; all && each != NULL; each = each->next) {
        all = cJSON_IsNumber(each);
    }
    return all;
}

/* Comes before an object's numbers are read, or one that is text or null would take its default. */
static bool check_numbers(import_job *job, const request *asked, const cJSON *parent) {
    for (size_t i = 0; i < COUNT_OF(numeric_members); i++) {
        const cJSON *value = json_member(parent, numeric_members[i].name);
        int count = numeric_members[i].count;
        if (value != NULL && !holds_numbers(value, count)) {
            return job_fail_in(job, asked->source->name, "its '%s' must be %d number%s",
                               value->string, count, count > 1 ? "s" : "");
        }
    }
    return true;
}

/* Finds the entry whose index is the member `name` of `user`, or null if that is absent or -1. */
static bool look_up(import_job *job, const request *asked, const json_table *table,
                    const cJSON *user, const char *name, const cJSON **entry) {
    double index = json_number(user, name, -1);
    if (index >= (double)table->count) {
        return job_fail_in(job, asked->source->name, "it names %s %.0f, and the file has no such",
                           name, index);
    }
    *entry = index >= 0 ? table->items[(size_t)index] : NULL;
    return true;
}

/* Leaves the defaults in `numbers` if the member is absent. */
static void read_numbers(const cJSON *parent, const char *name, int count, double *numbers) {
    const cJSON *array = json_member(parent, name);
    for (int i = 0; array != NULL && i < count; i++) {
        numbers[i] = cJSON_GetArrayItem(array, i)->valuedouble;
    }
}

static xyz read_vector(const cJSON *parent, const char *name, double otherwise) {
    double numbers[3] = {otherwise, otherwise, otherwise};
    read_numbers(parent, name, 3, numbers);
    return (xyz){numbers[0], numbers[1], numbers[2]};
}

static void read_inertia(const import_job *job, const cJSON *motion, request *asked) {
    xyz center = read_vector(motion, "centerOfMass", 0);
    xyz moments = read_vector(motion, "inertiaDiagonal", 0);
    double mass = json_number(motion, "mass", 1);
    double axes[4] = {0, 0, 0, 1};
    read_numbers(motion, "inertiaOrientation", 4, axes);
    bool has_moments = moments.x > 0 && moments.y > 0 && moments.z > 0 && mass > 0;
    given_inertia *inertia = &asked->inertia;
    inertia->is_given = has_moments || xyz_largest(center) > 0;
    inertia->frame = affine_after(asked->place, affine_from_parts(center, axes, (xyz){1, 1, 1}));
    if (has_moments) {
        xyz radii = {sqrt(moments.x / mass), sqrt(moments.y / mass), sqrt(moments.z / mass)};
        inertia->radii = xyz_times(radii, job->def->scale);
    }
}

/* The velocities are along the file's axes, as in Godot. */
static void read_dynamics(import_job *job, const omi *file, const cJSON *motion, request *asked) {
    affine to_world = file->made->to_world;
    xyz velocity = affine_vector(to_world, read_vector(motion, "linearVelocity", 0));
    xyz spin = affine_vector(to_world, read_vector(motion, "angularVelocity", 0));
    if (xyz_largest(velocity) > 0) {
        keys_set_vector(job, &asked->body_keys, "vel", velocity);
    }
    if (xyz_largest(spin) > 0) {
        keys_set_vector(job, &asked->body_keys, "spin", xyz_times(spin, 1 / job->def->scale));
    }
    if (asked->type != RTK_BODY_DYNAMIC) {
        return;
    }
    if (json_number(motion, "mass", 1) != 1) {
        keys_set_number(job, &asked->body_keys, "mass", json_number(motion, "mass", 1));
    }
    if (json_number(motion, "gravityFactor", 1) != 1) {
        keys_set_number(job, &asked->body_keys, "gravity_scale",
                        json_number(motion, "gravityFactor", 1));
    }
    read_inertia(job, motion, asked);
}

static bool read_motion(import_job *job, const omi *file, const cJSON *motion, request *asked) {
    static const char *const words[] = {"static",  "trigger", "kinematic", "character",
                                        "dynamic", "rigid",   "vehicle",   NULL};
    static const rtk_body_type types[] = {RTK_BODY_STATIC,    RTK_BODY_STATIC,  RTK_BODY_KINEMATIC,
                                          RTK_BODY_KINEMATIC, RTK_BODY_DYNAMIC, RTK_BODY_DYNAMIC,
                                          RTK_BODY_DYNAMIC};
    const char *type = json_member(motion, "type") != NULL ? json_text(motion, "type") : "dynamic";
    int index = word_among(type, words);
    if (index < 0) {
        return job_fail_in(job, asked->source->name, "'%.40s' is not a type of physics body", type);
    }
    if (!check_numbers(job, asked, motion)) {
        return false;
    }
    asked->gathers = GATHERS_ALL;
    asked->type = types[index];
    asked->makes_sensors = strcmp(words[index], "trigger") == 0;
    if (asked->type != RTK_BODY_STATIC) {
        read_dynamics(job, file, motion, asked);
    }
    return true;
}

/* A capsule with one `radius` is of the older kind, whose height includes its caps. */
static void read_round(import_job *job, const cJSON *sizes, bool is_old, collider *shape) {
    double radius = json_number(sizes, "radius", 0.5);
    double bottom = json_number(sizes, "radiusBottom", radius);
    double top = json_number(sizes, "radiusTop", radius);
    double height = 0;
    if (shape->kind == RTK_SHAPE_CYLINDER) {
        height = json_number(sizes, "height", 2);
    } else if (shape->kind == RTK_SHAPE_CAPSULE) {
        height = is_old || json_member(sizes, "radius") != NULL
                     ? fmax(json_number(sizes, "height", 2) - 2 * radius, 0)
                     : json_number(sizes, "height", 1);
    }
    shape->half = (xyz){bottom, height / 2, bottom};
    if (top != bottom) {
        primitive_taper(job, shape, top);
    }
}

/* Adds a collider to the request, unless it fails. */
static bool read_shape(import_job *job, const omi *file, const cJSON *given, bool is_old,
                       request *asked) {
    static const char *const words[] = {"hull",     "sphere", "capsule", "box",
                                        "cylinder", "convex", "trimesh", NULL};
    static const rtk_shape_kind kinds[] = {RTK_SHAPE_HULL, RTK_SHAPE_SPHERE,   RTK_SHAPE_CAPSULE,
                                           RTK_SHAPE_BOX,  RTK_SHAPE_CYLINDER, RTK_SHAPE_HULL,
                                           RTK_SHAPE_MESH};
    const char *type = json_text(given, "type");
    int index = word_among(type, words);
    if (index < 0) {
        return job_fail_in(job, asked->source->name, "'%.40s' is not a type of physics shape",
                           type);
    }
    const cJSON *sizes = cJSON_GetObjectItem(given, type); /* in any case, as the type may be */
    sizes = sizes != NULL ? sizes : given;
    if (!check_numbers(job, asked, sizes)) {
        return false;
    }
    collider *shape = request_collider(asked, kinds[index]);
    if (cJSON_IsTrue(json_member(given, "isTrigger")) ||
        cJSON_IsTrue(json_member(sizes, "isTrigger"))) {
        keys_set(job, &shape->keys, "sensor", "on");
    }
    if (shape->kind == RTK_SHAPE_BOX) {
        shape->half = json_member(sizes, "extents") != NULL
                          ? read_vector(sizes, "extents", 0.5)
                          : xyz_times(read_vector(sizes, "size", 1), 0.5);
    } else if (is_primitive(shape->kind)) {
        read_round(job, sizes, is_old, shape);
    } else {
        double number = json_number(sizes, "mesh", -1);
        if (number < 0 || number >= (double)file->made->file->mesh_count) {
            return job_fail_in(job, shape->name, "its shape names no mesh of the file");
        }
        shape->mesh = &file->made->file->meshes[(size_t)number];
    }
    return (shape->half.x >= 0 && shape->half.y >= 0 && shape->half.z >= 0) ||
           job_fail_in(job, shape->name, "its shape has a negative size");
}

/* Each collision system gets a layer when it is first named. Layer 0 is for shapes in none. */
static bool read_systems(import_job *job, omi *file, const cJSON *names, uint32_t *layers) {
    const char **systems = file->made->layer_names;
    for (const cJSON *name = names != NULL ? names->child : NULL; name != NULL; name = name->next) {
        const char *text = cJSON_IsString(name) ? name->valuestring : "";
        uint32_t layer = 1;
        while (layer < LAYERS && systems[layer] != NULL && strcmp(systems[layer], text) != 0) {
            layer++;
        }
        if (layer == LAYERS) {
            return job_fail(job, "it has more than 31 collision systems");
        }
        systems[layer] = text;
        *layers |= 1U << layer;
    }
    return true;
}

static void set_layers(import_job *job, key_list *keys, const char *key, uint32_t layers) {
    const char *list = "";
    for (uint32_t layer = 0; layer < LAYERS; layer++) {
        if ((layers >> layer & 1) != 0) {
            list = job_format(job, "%s,%u", list, (unsigned)layer);
        }
    }
    if (layers != 0) {
        keys_set(job, keys, key, list + 1);
    }
}

static bool read_filter(import_job *job, omi *file, const cJSON *filter, key_list *keys) {
    uint32_t layers = 0;
    uint32_t wanted = 0;
    uint32_t unwanted = 0;
    if (!read_systems(job, file, json_member(filter, "collisionSystems"), &layers) ||
        !read_systems(job, file, json_member(filter, "collideWithSystems"), &wanted) ||
        !read_systems(job, file, json_member(filter, "notCollideWithSystems"), &unwanted)) {
        return false;
    }
    set_layers(job, keys, "layers", layers);
    set_layers(job, keys, "mask", unwanted != 0 ? ~unwanted : wanted);
    return true;
}

/* `use` is a node's `collider` or `trigger`. With no shape, it gathers those below the node. */
static bool read_use(import_job *job, omi *file, const cJSON *use, bool is_trigger,
                     request *asked) {
    const cJSON *shape = NULL;
    const cJSON *material = NULL;
    const cJSON *filter = NULL;
    if (!check_numbers(job, asked, use) ||
        !look_up(job, asked, &file->shapes, use, "shape", &shape) ||
        !look_up(job, asked, &file->materials, use, "physicsMaterial", &material) ||
        !look_up(job, asked, &file->filters, use, "collisionFilter", &filter) ||
        !check_numbers(job, asked, material)) {
        return false;
    }
    if (shape == NULL) {
        if (cJSON_IsObject(use) && asked->gathers == GATHERS_NONE) {
            asked->gathers = is_trigger ? GATHERS_SENSORS : GATHERS_SOLIDS;
            asked->members = json_member(use, "nodes");
        }
        return true;
    }
    key_list *keys = &asked->colliders[asked->collider_count].keys;
    if (!read_shape(job, file, shape, false, asked)) {
        return false;
    }
    if (is_trigger) {
        keys_set(job, keys, "sensor", "on");
    }
    if (material != NULL) {
        keys_set_number(job, keys, "friction", json_number(material, "dynamicFriction", 0.6));
        keys_set_number(job, keys, "restitution", json_number(material, "restitution", 0));
    }
    return read_filter(job, file, filter, keys);
}

static bool read_old_shape(import_job *job, const omi *file, request *asked) {
    const cJSON *named = json_member(asked->source->extensions, "OMI_physics_shape");
    const cJSON *oldest = json_member(asked->source->extensions, "OMI_collider");
    const cJSON *shape = named != NULL ? named : oldest; /* it may be described in place */
    if (!check_numbers(job, asked, shape)) {
        return false;
    }
    if (json_member(shape, "type") == NULL &&
        !(named != NULL ? look_up(job, asked, &file->shapes, named, "shape", &shape)
                        : look_up(job, asked, &file->old_colliders, oldest, "collider", &shape))) {
        return false;
    }
    return shape == NULL || read_shape(job, file, shape, true, asked);
}

bool omi_request(import_job *job, omi *file, request *asked) {
    const cJSON *body = json_member(asked->source->extensions, "OMI_physics_body");
    const cJSON *motion = json_member(body, "type") != NULL ? body : json_member(body, "motion");
    return (!cJSON_IsObject(motion) || read_motion(job, file, motion, asked)) &&
           read_use(job, file, json_member(body, "collider"), false, asked) &&
           read_use(job, file, json_member(body, "trigger"), true, asked) &&
           read_old_shape(job, file, asked);
}
