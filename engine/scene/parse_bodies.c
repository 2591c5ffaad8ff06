/* Lines that make bodies, their shapes, characters and ragdolls. */
#include <inttypes.h>

#include "engine/scene/parser.h"

static bool has_room(const parser *reader, uint32_t more_bodies) {
    const rtk_scene *scene = reader->scene;
    uint32_t bodies = scene->bodies.count + scene->ragdolls.count * RTK_HUMANOID_BONES;
    return bodies + more_bodies <= RTK_MAX_BODIES ||
           rtk_refuse(&reader->at, "a scene has at most %d bodies", RTK_MAX_BODIES);
}

static bool suits_surface(const parser *reader, const scene_body *body) {
    if (body->def.properties.type == RTK_BODY_DYNAMIC) {
        return rtk_refuse(&reader->at, "a mesh or a height field needs a body with type=static or "
                                       "type=kinematic; make a dynamic one of hulls");
    }
    return !reader->line.shape.sensor ||
           rtk_refuse(&reader->at, "a mesh or a height field has no inside, so it cannot be a "
                                   "sensor; use a hull");
}

static bool add_shape_to_latest(parser *reader) {
    rtk_scene *scene = reader->scene;
    scene_body *body = &scene->bodies.items[scene->bodies.count - 1];
    if (body->shape_count == RTK_MAX_SHAPES) {
        return rtk_refuse(&reader->at, "a body has at most %d shapes", RTK_MAX_SHAPES);
    }
    if (is_surface_kind(reader->line.shape.geometry.kind) && !suits_surface(reader, body)) {
        return false;
    }
    uint32_t given = reader->body_given | reader->line.given;
    if ((given & (GAVE_DENSITY | GAVE_MASS)) == GAVE_DENSITY) {
        body->def.properties.mass = 0;
    }
    reader->line.item.id = body->def.id;
    reader->line.item.shape = body->shape_count++;
    return stored(reader, array_push(&scene->allocator, &scene->shapes, reader->line.shape)) &&
           rtk_keep_rules(reader, reader->line.item.shape);
}

bool rtk_parse_shape(parser *reader) {
    if (!reader->takes_shapes) {
        return rtk_refuse(&reader->at,
                          "a shape needs a body on a line above it, with no ragdoll between");
    }
    reader->line.shape.pose = reader->line.item.pose;
    return add_shape_to_latest(reader);
}

static bool settle_mass(parser *reader) {
    rtk_body_properties *properties = &reader->line.body.properties;
    uint32_t given = reader->line.given;
    if (properties->mass == 0 && properties->type == RTK_BODY_DYNAMIC) {
        return rtk_refuse(&reader->at, "a mass cannot be 0: write type=static for a fixed body, or "
                                       "leave the mass out and give a density");
    }
    if ((given & (GAVE_MASS_FRAME | GAVE_GYRATION)) == GAVE_MASS_FRAME) {
        return rtk_refuse(&reader->at, "'center' and 'axes' need the key 'gyration'");
    }
    properties->custom_inertia = (given & GAVE_GYRATION) != 0;
    return true;
}

static bool seat_player(parser *reader) {
    draft *line = &reader->line;
    if (line->item.player == RTK_NO_SEAT) {
        return true;
    }
    uint32_t *taken_at = &reader->player_lines[line->item.player];
    if (*taken_at != 0) {
        return rtk_refuse(&reader->at, "line %" PRIu32 " already has player %" PRId32, *taken_at,
                          line->item.player);
    }
    *taken_at = reader->at.line;
    if ((line->given & GAVE_OWNER) == 0) {
        line->body.properties.owner = line->item.player;
    }
    return true;
}

bool rtk_parse_body(parser *reader) {
    rtk_scene *scene = reader->scene;
    draft *line = &reader->line;
    if (!has_room(reader, 1) || !settle_mass(reader) || !seat_player(reader)) {
        return false;
    }
    line->item.id = scene->bodies.count + 1;
    line->body.id = line->item.id;
    line->body.pose = line->item.pose;
    reader->body_given = line->given;
    reader->takes_shapes = true;
    reader->inherited = line->shape;
    reader->inherited_material = line->surface.material;
    scene_body body = {line->body, scene->items.count, scene->shapes.count, 0, NO_SLOT};
    return stored(reader, array_push(&scene->allocator, &scene->bodies, body)) &&
           (line->shape.geometry.kind == RTK_SHAPE_NONE ? rtk_keep_rules(reader, NO_SLOT)
                                                        : add_shape_to_latest(reader));
}

bool rtk_parse_character(parser *reader) {
    rtk_scene *scene = reader->scene;
    if (!rtk_parse_body(reader)) {
        return false;
    }
    scene->bodies.items[scene->bodies.count - 1].character = scene->characters.count;
    return stored(reader,
                  array_push(&scene->allocator, &scene->characters, reader->line.character));
}

bool rtk_parse_ragdoll(parser *reader) {
    rtk_scene *scene = reader->scene;
    draft *line = &reader->line;
    scene_ragdoll ragdoll = line->ragdoll;
    ragdoll.def = line->body;
    ragdoll.def.pose = line->item.pose;
    ragdoll.material = line->shape;
    ragdoll.item = scene->items.count;
    rtk_bone bones[RTK_HUMANOID_BONES];
    if (rtk_scene_bones(&ragdoll, bones) != RTK_OK) {
        return rtk_refuse(&reader->at,
                          "a ragdoll's height is 0.3 to 30 m, and its mass 0.1 to 1e6 kg");
    }
    line->item.id = scene->ragdolls.count;
    reader->takes_shapes = false;
    return has_room(reader, RTK_HUMANOID_BONES) && rtk_keep_rules(reader, 0) &&
           stored(reader, array_push(&scene->allocator, &scene->ragdolls, ragdoll));
}
