/* Lines and keys that make contact rules, and how those are put into a world. */
#include <inttypes.h>

#include "engine/scene/parser.h"
#include "engine/world/edit.h"
#include "engine/world/ignored.h"

bool rtk_keep_rules(parser *reader, uint32_t shape) {
    const draft *line = &reader->line;
    rtk_vec3 velocity = line->rules.velocity;
    rtk_vec3 side = line->rules.solid_side;
    if ((velocity.x | velocity.y | velocity.z | side.x | side.y | side.z | line->dominance) == 0 &&
        line->rules.material == 0) {
        return true;
    }
    rtk_scene *scene = reader->scene;
    scene_rules kept = {line->rules, line->dominance, shape, scene->items.count};
    return stored(reader, array_push(&scene->allocator, &scene->rules, kept));
}

bool rtk_parse_materials(parser *reader) {
    rtk_scene *scene = reader->scene;
    scene_material_pair added = {reader->line.materials, scene->items.count};
    for (uint32_t i = 0; i < scene->material_pairs.count; i++) {
        const scene_material_pair *known = &scene->material_pairs.items[i];
        if ((known->pair.a == added.pair.a && known->pair.b == added.pair.b) ||
            (known->pair.a == added.pair.b && known->pair.b == added.pair.a)) {
            return rtk_refuse(&reader->at, "line %" PRIu32 " already describes that pair",
                              scene->items.items[known->item].line);
        }
    }
    if (scene->material_pairs.count == RTK_MAX_MATERIAL_PAIRS) {
        return rtk_refuse(&reader->at, "a scene has at most %d pairs of materials",
                          RTK_MAX_MATERIAL_PAIRS);
    }
    return stored(reader, array_push(&scene->allocator, &scene->material_pairs, added));
}

bool rtk_parse_ignore(parser *reader) {
    rtk_scene *scene = reader->scene;
    scene_ignore added = {.item = scene->items.count};
    if (!rtk_find_both_bodies(reader, &added.a, &added.b)) {
        return false;
    }
    if (added.a.index == added.b.index && added.a.is_bone == added.b.is_bone) {
        return rtk_refuse(&reader->at, "'a' and 'b' are the same body");
    }
    return stored(reader, array_push(&scene->allocator, &scene->ignores, added));
}

rtk_status rtk_fill_materials(const rtk_scene *scene, rtk_world *world, uint32_t *item) {
    rtk_status status = RTK_OK;
    if (scene->combine.friction != RTK_COMBINE_DEFAULT ||
        scene->combine.restitution != RTK_COMBINE_DEFAULT) {
        status = rtk_world_set_combine(world, scene->combine.friction, scene->combine.restitution);
    }
    for (uint32_t i = 0; status == RTK_OK && i < scene->material_pairs.count; i++) {
        *item = scene->material_pairs.items[i].item;
        status = rtk_world_set_material_pair(world, &scene->material_pairs.items[i].pair);
    }
    return status;
}

/* The public calls would wake the bodies that the scene puts to sleep. */
static rtk_status give_rules(rtk_world *world, rtk_id id, const scene_rules *given) {
    transaction work = rtk_begin(world);
    body_record *body = rtk_edit(world, RECORD_BODY, id, block_size(find_body(world, id)->body));
    if (body == NULL) {
        return rtk_finish(world, work, RTK_NO_MEMORY);
    }
    body->dominance += given->dominance;
    if (given->shape < body->shape_count) {
        body->shapes[given->shape].rules = given->rules;
    }
    return rtk_finish(world, work, rtk_body_derive(body));
}

rtk_status rtk_fill_rules(const rtk_scene *scene, rtk_id offset, rtk_world *world, uint32_t *item) {
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < scene->rules.count; i++) {
        *item = scene->rules.items[i].item;
        const rtk_scene_item *owner = &scene->items.items[*item];
        uint32_t bodies = owner->kind == RTK_SCENE_RAGDOLL ? RTK_HUMANOID_BONES : 1;
        for (uint32_t k = 0; status == RTK_OK && k < bodies; k++) {
            status = give_rules(world, offset + owner->id + k, &scene->rules.items[i]);
        }
    }
    for (uint32_t i = 0; status == RTK_OK && i < scene->ignores.count; i++) {
        const scene_ignore *pair = &scene->ignores.items[i];
        *item = pair->item;
        transaction work = rtk_begin(world);
        status = rtk_finish(world, work,
                            rtk_list_ignored(world, offset + id_of_reference(scene, pair->a),
                                             offset + id_of_reference(scene, pair->b), true));
    }
    return status;
}
