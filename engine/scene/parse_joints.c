/* Lines that make joints, and how they name the bodies that they join. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <retick/rotation.h>

#include "engine/scene/parser.h"
#include "engine/scene/values.h"

/* A body or a bone above the line, and where it stands. */
typedef struct named_body {
    body_reference reference;
    rtk_vec3 position;
} named_body;

static named_body body_numbered(const rtk_scene *scene, uint32_t index) {
    return (named_body){{index, false}, scene->bodies.items[index].def.pose.position};
}

static bool refuse_body_name(const parser *reader, const char *name) {
    const rtk_scene *scene = reader->scene;
    suggestion search = {.word = name};
    for (uint32_t i = 0; i < scene->bodies.count; i++) {
        const char *known = scene->items.items[scene->bodies.items[i].item].name;
        if (*known != '\0') {
            rtk_suggest(&search, known);
        }
    }
    return rtk_refuse_unknown(&reader->at, "body above this line", &search);
}

/* The ragdoll that a name such as "ann.head" starts with, or null. */
static const rtk_scene_item *ragdoll_before_dot(const rtk_scene *scene, const char *name) {
    const char *dot = strrchr(name, '.');
    if (dot == NULL) {
        return NULL;
    }
    char owner[RTK_SCENE_MAX_LINE];
    snprintf(owner, sizeof owner, "%.*s", (int)(dot - name), name);
    const rtk_scene_item *item = rtk_scene_find(scene, owner);
    return item != NULL && item->kind == RTK_SCENE_RAGDOLL ? item : NULL;
}

static bool find_bone(const parser *reader, const rtk_scene_item *item, const char *name,
                      named_body *found) {
    uint32_t index = (uint32_t)item->id; /* until the scene is numbered */
    const scene_ragdoll *ragdoll = &reader->scene->ragdolls.items[index];
    rtk_bone bones[RTK_HUMANOID_BONES];
    rtk_scene_bones(ragdoll, bones);
    suggestion search = {.word = name};
    for (uint32_t i = 0; i < RTK_HUMANOID_BONES; i++) {
        if (rtk_word_is(name, rtk_humanoid_bone_name(i))) {
            found->reference = (body_reference){index * IDS_PER_RAGDOLL + i, true};
            found->position = rtk_pose_to_world(ragdoll->def.pose, bones[i].pose.position);
            return true;
        }
        rtk_suggest(&search, rtk_humanoid_bone_name(i));
    }
    return rtk_refuse_unknown(&reader->at, "bone", &search);
}

static bool take_item(const parser *reader, const rtk_scene_item *item, named_body *found) {
    if (item->kind == RTK_SCENE_RAGDOLL) {
        return rtk_refuse(&reader->at, QUOTED " is a ragdoll; name a bone, as in '%.60s.pelvis'",
                          item->name, item->name);
    }
    if (item->kind != RTK_SCENE_BODY) {
        return rtk_refuse(&reader->at, QUOTED " is not a body", item->name);
    }
    *found = body_numbered(reader->scene, (uint32_t)item->id - 1);
    return true;
}

/* Finds a body by its name, as a bone of a ragdoll, or else by its number. */
static bool find_named_body(const parser *reader, rtk_scene_property pair, named_body *found) {
    const rtk_scene *scene = reader->scene;
    const rtk_scene_item *item = rtk_scene_find(scene, pair.value);
    if (item != NULL) {
        return take_item(reader, item, found);
    }
    item = ragdoll_before_dot(scene, pair.value);
    if (item != NULL) {
        return find_bone(reader, item, strrchr(pair.value, '.') + 1, found);
    }
    if (scene->bodies.count == 0 || pair.value[strspn(pair.value, "0123456789")] != '\0') {
        return refuse_body_name(reader, pair.value);
    }
    uint64_t number = 0;
    if (!rtk_read_whole(&reader->at, pair, scene->bodies.count - 1, &number)) {
        return false;
    }
    *found = body_numbered(scene, (uint32_t)number);
    return true;
}

static bool find_both(const parser *reader, named_body *a, named_body *b) {
    return find_named_body(reader, (rtk_scene_property){"a", reader->line.body_a}, a) &&
           find_named_body(reader, (rtk_scene_property){"b", reader->line.body_b}, b);
}

bool rtk_find_both_bodies(const parser *reader, body_reference *a, body_reference *b) {
    named_body named[2] = {{.position = {0}}, {.position = {0}}};
    bool found = find_both(reader, &named[0], &named[1]);
    *a = named[0].reference;
    *b = named[1].reference;
    return found;
}

/* Gives the anchors and the axis that the line left out, from where the bodies are. */
static void fill_in_places(scene_joint *joint, rtk_vec3 at_a, rtk_vec3 at_b) {
    bool has_two_anchors =
        joint->def.kind == RTK_JOINT_DISTANCE || joint->def.kind == RTK_JOINT_GEAR;
    if ((joint->given & GAVE_ANCHOR) == 0) {
        joint->anchor = has_two_anchors ? at_a : at_b;
    }
    if ((joint->given & GAVE_ANCHOR_B) == 0) {
        joint->anchor_b = at_b;
    }
    if ((joint->given & GAVE_AXIS_B) == 0) {
        joint->axis_b = joint->axis;
    }
}

bool rtk_parse_joint(parser *reader) {
    rtk_scene *scene = reader->scene;
    named_body a = {.position = {0}};
    named_body b = a;
    if (!find_both(reader, &a, &b)) {
        return false;
    }
    if (scene->joints.count == RTK_MAX_JOINTS) {
        return rtk_refuse(&reader->at, "a scene has at most %d joints", RTK_MAX_JOINTS);
    }
    if ((reader->line.given & GAVE_TARGET) != 0 && reader->line.joint.def.spring.hertz == 0) {
        return rtk_refuse(&reader->at, "'target' needs the key 'spring_hz'");
    }
    scene_joint joint = reader->line.joint;
    joint.a = a.reference;
    joint.b = b.reference;
    joint.given = reader->line.given;
    joint.item = scene->items.count;
    fill_in_places(&joint, a.position, b.position);
    memset(reader->axis_lines, 0, sizeof reader->axis_lines);
    return stored(reader, array_push(&scene->allocator, &scene->joints, joint));
}

bool rtk_parse_axis(parser *reader) {
    rtk_scene *scene = reader->scene;
    uint32_t latest = scene->joints.count - 1;
    if (scene->joints.count == 0 || scene->joints.items[latest].def.kind != RTK_JOINT_GENERAL) {
        return rtk_refuse(&reader->at, "an axis needs the latest joint to be a 'joint general'");
    }
    rtk_axis axis = (rtk_axis)reader->line.variant;
    if (reader->axis_lines[axis] != 0) {
        return rtk_refuse(&reader->at, "line %" PRIu32 " already describes that axis",
                          reader->axis_lines[axis]);
    }
    reader->axis_lines[axis] = reader->at.line;
    const rtk_joint_def *said = &reader->line.joint.def;
    rtk_joint_axis settings = {.limit = said->limit,
                               .motor = said->motor,
                               .spring = said->spring,
                               .max_spring_force = said->max_spring_force};
    scene_axis added = {settings, axis, latest, scene->items.count};
    return stored(reader, array_push(&scene->allocator, &scene->axes, added));
}

void rtk_scene_number(rtk_scene *scene) {
    rtk_id first_joint = scene->bodies.count + 1;
    rtk_id first_bone = first_joint + scene->joints.count;
    for (uint32_t i = 0; i < scene->joints.count; i++) {
        scene_joint *joint = &scene->joints.items[i];
        joint->def.id = first_joint + i;
        joint->def.body_a = id_of_reference(scene, joint->a);
        joint->def.body_b = id_of_reference(scene, joint->b);
        scene->items.items[joint->item].id = joint->def.id;
    }
    for (uint32_t i = 0; i < scene->axes.count; i++) {
        const scene_axis *axis = &scene->axes.items[i];
        scene->items.items[axis->item].id = first_joint + axis->joint;
    }
    for (uint32_t i = 0; i < scene->ragdolls.count; i++) {
        scene_ragdoll *ragdoll = &scene->ragdolls.items[i];
        ragdoll->def.id = first_bone + (rtk_id)i * IDS_PER_RAGDOLL;
        scene->items.items[ragdoll->item].id = ragdoll->def.id;
    }
}
