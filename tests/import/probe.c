/* usage: scene-probe SCENE
 *
 * Prints in JSON what a game would find in a scene: its items, and for each body the triangles of
 * its baked shapes. */
#include <stdio.h>

#include <cJSON.h>
#include <retick/floats.h>
#include <retick/mesh.h>
#include <retick/scene.h>

static void add_fixed(cJSON *to, const char *key, const fix16_t *values, int count) {
    cJSON *list = cJSON_AddArrayToObject(to, key);
    for (int i = 0; i < count; i++) {
        cJSON_AddItemToArray(list, cJSON_CreateNumber(rtk_fix16_to_double(values[i])));
    }
}

static void add_vector(cJSON *to, const char *key, rtk_vec3 v) {
    add_fixed(to, key, (fix16_t[]){v.x, v.y, v.z}, 3);
}

static void add_rotation(cJSON *to, const char *key, rtk_quat q) {
    add_fixed(to, key, (fix16_t[]){q.x, q.y, q.z, q.w}, 4);
}

static cJSON *add_row(cJSON *list) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(list, row);
    return row;
}

static void add_triangle(cJSON *list, const rtk_triangle *triangle) {
    cJSON *row = add_row(list);
    add_vector(row, "a", triangle->corners[0]);
    add_vector(row, "b", triangle->corners[1]);
    add_vector(row, "c", triangle->corners[2]);
    cJSON_AddNumberToObject(row, "number", triangle->material.number);
    cJSON_AddNumberToObject(row, "friction", rtk_fix16_to_double(triangle->material.friction));
}

static void add_triangles(cJSON *list, const rtk_baked *baked) {
    rtk_triangle triangle = {0};
    for (uint32_t i = 0; i < rtk_baked_triangle_count(baked); i++) {
        if (rtk_baked_get_triangle(baked, i, &triangle) == RTK_OK) {
            add_triangle(list, &triangle);
        }
    }
}

static void add_shape(cJSON *row, const rtk_shape_def *shape) {
    static const char *const kinds[] = {"none",     "sphere", "capsule", "box",
                                        "cylinder", "hull",   "mesh",    "height_field"};
    const rtk_geometry *geometry = &shape->geometry;
    cJSON_AddStringToObject(row, "kind", kinds[geometry->kind]);
    add_vector(row, "pos", shape->pose.position);
    add_rotation(row, "rot", shape->pose.rotation);
    add_vector(row, "half", geometry->half_extents);
    add_fixed(row, "round", (fix16_t[]){geometry->radius, geometry->half_height}, 2);
    add_fixed(row, "material", (fix16_t[]){shape->friction, shape->restitution}, 2);
    cJSON_AddBoolToObject(row, "sensor", shape->sensor);
    cJSON_AddNumberToObject(row, "layers", shape->layers);
    cJSON_AddNumberToObject(row, "mask", shape->mask);
    cJSON *triangles = cJSON_AddArrayToObject(row, "triangles");
    if (geometry->baked != NULL) {
        add_triangles(triangles, geometry->baked);
    }
}

static void add_body(cJSON *row, const rtk_world *world, rtk_id id) {
    static const char *const types[] = {"static", "kinematic", "dynamic"};
    rtk_body_properties properties = {0};
    rtk_vec3 velocity = {0};
    rtk_vec3 spin = {0};
    rtk_wide mass = 0;
    rtk_body_get_properties(world, id, &properties);
    rtk_body_get_velocity(world, id, &velocity, &spin);
    rtk_body_get_mass(world, id, &mass);
    cJSON_AddStringToObject(row, "type", types[properties.type]);
    cJSON_AddNumberToObject(row, "mass", rtk_wide_to_double(mass));
    add_vector(row, "vel", velocity);
    add_vector(row, "spin", spin);
    add_vector(row, "center", properties.inertia.center);
    add_vector(row, "gyration", properties.inertia.radii);
    cJSON *shapes = cJSON_AddArrayToObject(row, "shapes");
    rtk_shape_def shape;
    for (uint32_t i = 0; rtk_body_get_shape(world, id, i, &shape) == RTK_OK; i++) {
        add_shape(add_row(shapes), &shape);
    }
}

static void add_item(cJSON *row, const rtk_world *world, const rtk_scene_item *item) {
    static const char *const kinds[] = {"world", "body", "shape", "joint", "marker"};
    cJSON_AddStringToObject(row, "kind", item->kind <= RTK_SCENE_MARKER ? kinds[item->kind] : "");
    cJSON_AddStringToObject(row, "name", item->name);
    cJSON_AddNumberToObject(row, "player", item->player);
    add_vector(row, "pos", item->pose.position);
    add_rotation(row, "rot", item->pose.rotation);
    cJSON *properties = cJSON_AddObjectToObject(row, "properties");
    for (uint32_t i = 0; i < item->property_count; i++) {
        cJSON_AddStringToObject(properties, item->properties[i].key, item->properties[i].value);
    }
    if (item->kind == RTK_SCENE_BODY) {
        add_body(row, world, item->id);
    } else if (item->kind == RTK_SCENE_WORLD) {
        add_vector(row, "gravity", rtk_world_get_settings(world).gravity);
    }
}

int main(int count, char **arguments) {
    rtk_scene *scene = NULL;
    rtk_world *world = NULL;
    rtk_error error = {.message = "usage: scene-probe SCENE"};
    if (count != 2 || rtk_scene_load(arguments[1], NULL, &scene, &error) != RTK_OK ||
        rtk_scene_create_world(scene, NULL, &world) != RTK_OK) {
        fprintf(stderr, "%s\n", error.message);
        rtk_scene_destroy(scene);
        return 1;
    }
    uint32_t item_count = 0;
    const rtk_scene_item *items = rtk_scene_items(scene, &item_count);
    cJSON *rows = cJSON_CreateArray();
    for (uint32_t i = 0; i < item_count; i++) {
        add_item(add_row(rows), world, &items[i]);
    }
    char *text = cJSON_PrintUnformatted(rows);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(rows);
    rtk_world_destroy(world);
    rtk_scene_destroy(scene);
    return 0;
}
