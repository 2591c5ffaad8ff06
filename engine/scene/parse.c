/* From lines to a scene: what each keyword means. */
#include <inttypes.h>
#include <string.h>

#include <retick/rotation.h>
#include <retick/scalar.h>

#include "engine/scene/contents.h"
#include "engine/scene/lines.h"
#include "engine/scene/values.h"

typedef struct parser {
    rtk_scene *scene;
    place at;
    line_words words;
    draft line;
    rtk_shape_def inherited; /* the material of the latest body, for its further shapes */
    uint32_t body_given;     /* the keys that the latest body gave */
    uint32_t player_lines[RTK_MAX_SEATS];
} parser;

static bool stored(const parser *reader, bool had_memory) {
    return had_memory || rtk_refuse_status(&reader->at, RTK_NO_MEMORY);
}

static bool add_world(parser *reader) {
    rtk_scene *scene = reader->scene;
    if (scene->world_line != 0) {
        return rtk_refuse(&reader->at, "line %" PRIu32 " already describes the world",
                          scene->world_line);
    }
    scene->world_line = reader->at.line;
    scene->settings = reader->line.world;
    return true;
}

static bool add_marker(parser *reader) {
    (void)reader;
    return true;
}

static bool add_shape_to_latest(parser *reader) {
    rtk_scene *scene = reader->scene;
    scene_body *body = &scene->bodies.items[scene->bodies.count - 1];
    if (body->shape_count == RTK_MAX_SHAPES) {
        return rtk_refuse(&reader->at, "a body has at most %d shapes", RTK_MAX_SHAPES);
    }
    uint32_t given = reader->body_given | reader->line.given;
    if ((given & (GAVE_DENSITY | GAVE_MASS)) == GAVE_DENSITY) {
        body->def.properties.mass = 0;
    }
    reader->line.item.id = body->def.id;
    reader->line.item.shape = body->shape_count++;
    return stored(reader, array_push(&scene->allocator, &scene->shapes, reader->line.shape));
}

static bool add_shape(parser *reader) {
    if (reader->scene->bodies.count == 0) {
        return rtk_refuse(&reader->at, "a shape needs a body on a line above it");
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

static bool add_body(parser *reader) {
    rtk_scene *scene = reader->scene;
    draft *line = &reader->line;
    if (scene->bodies.count == RTK_MAX_BODIES) {
        return rtk_refuse(&reader->at, "a scene has at most %d bodies", RTK_MAX_BODIES);
    }
    if (!settle_mass(reader) || !seat_player(reader)) {
        return false;
    }
    line->item.id = scene->bodies.count + 1;
    line->body.id = line->item.id;
    line->body.pose = line->item.pose;
    reader->body_given = line->given;
    reader->inherited = line->shape;
    scene_body body = {line->body, scene->items.count, scene->shapes.count, 0, NO_SLOT};
    return stored(reader, array_push(&scene->allocator, &scene->bodies, body)) &&
           (line->shape.geometry.kind == RTK_SHAPE_NONE || add_shape_to_latest(reader));
}

static bool add_character(parser *reader) {
    rtk_scene *scene = reader->scene;
    if (!add_body(reader)) {
        return false;
    }
    scene->bodies.items[scene->bodies.count - 1].character = scene->characters.count;
    return stored(reader,
                  array_push(&scene->allocator, &scene->characters, reader->line.character));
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

/* Finds a body above this line by its name, or else by its number. */
static bool find_joint_body(const parser *reader, rtk_scene_property pair, rtk_id *id) {
    const rtk_scene_item *item = rtk_scene_find(reader->scene, pair.value);
    if (item != NULL) {
        *id = item->id;
        return item->kind == RTK_SCENE_BODY ||
               rtk_refuse(&reader->at, QUOTED " is not a body", pair.value);
    }
    uint32_t count = reader->scene->bodies.count;
    if (count == 0 || pair.value[strspn(pair.value, "0123456789")] != '\0') {
        return refuse_body_name(reader, pair.value);
    }
    uint64_t number = 0;
    bool read = rtk_read_whole(&reader->at, pair, count - 1, &number);
    *id = number + 1;
    return read;
}

static bool add_joint(parser *reader) {
    rtk_scene *scene = reader->scene;
    scene_joint joint = reader->line.joint;
    if (!find_joint_body(reader, (rtk_scene_property){"a", reader->line.body_a},
                         &joint.def.body_a) ||
        !find_joint_body(reader, (rtk_scene_property){"b", reader->line.body_b},
                         &joint.def.body_b)) {
        return false;
    }
    if (scene->joints.count == RTK_MAX_JOINTS) {
        return rtk_refuse(&reader->at, "a scene has at most %d joints", RTK_MAX_JOINTS);
    }
    rtk_vec3 at_a = scene->bodies.items[joint.def.body_a - 1].def.pose.position;
    rtk_vec3 at_b = scene->bodies.items[joint.def.body_b - 1].def.pose.position;
    joint.given = reader->line.given;
    joint.item = scene->items.count;
    if ((joint.given & GAVE_ANCHOR) == 0) {
        joint.anchor = joint.def.kind == RTK_JOINT_DISTANCE ? at_a : at_b;
    }
    if ((joint.given & GAVE_ANCHOR_B) == 0) {
        joint.anchor_b = at_b;
    }
    return stored(reader, array_push(&scene->allocator, &scene->joints, joint));
}

typedef struct keyword {
    const char *name;
    bool (*add)(parser *reader);
    rtk_scene_kind kind;
    uint32_t variant; /* the kind of shape or joint */
    uint32_t groups;
    uint32_t needed;
} keyword;

enum {
    A_SHAPE = KEYS_POSE | KEYS_MATERIAL | KEYS_SHAPE,
    A_BODY = A_SHAPE | KEYS_BODY,
    A_CAPSULE = KEYS_RADIUS | KEYS_HEIGHT,
    GAVE_CAPSULE = GAVE_RADIUS | GAVE_HEIGHT,
    AN_AXLE = KEYS_JOINT | KEYS_AXIS | KEYS_CONTROL,
    GAVE_BODIES = GAVE_A | GAVE_B
};

static const keyword keywords[] = {
    {"box", add_body, RTK_SCENE_BODY, RTK_SHAPE_BOX, A_BODY | KEYS_HALF, GAVE_HALF},
    {"sphere", add_body, RTK_SCENE_BODY, RTK_SHAPE_SPHERE, A_BODY | KEYS_RADIUS, GAVE_RADIUS},
    {"capsule", add_body, RTK_SCENE_BODY, RTK_SHAPE_CAPSULE, A_BODY | A_CAPSULE, GAVE_CAPSULE},
    {"body", add_body, RTK_SCENE_BODY, RTK_SHAPE_NONE, A_BODY & ~KEYS_SHAPE, 0},
    {"character", add_character, RTK_SCENE_BODY, RTK_SHAPE_CAPSULE,
     A_BODY | A_CAPSULE | KEYS_CHARACTER, 0},
    {"shape box", add_shape, RTK_SCENE_SHAPE, RTK_SHAPE_BOX, A_SHAPE | KEYS_HALF, GAVE_HALF},
    {"shape sphere", add_shape, RTK_SCENE_SHAPE, RTK_SHAPE_SPHERE, A_SHAPE | KEYS_RADIUS,
     GAVE_RADIUS},
    {"shape capsule", add_shape, RTK_SCENE_SHAPE, RTK_SHAPE_CAPSULE, A_SHAPE | A_CAPSULE,
     GAVE_CAPSULE},
    {"joint ball", add_joint, RTK_SCENE_JOINT, RTK_JOINT_BALL, AN_AXLE | KEYS_CONE, GAVE_BODIES},
    {"joint hinge", add_joint, RTK_SCENE_JOINT, RTK_JOINT_HINGE, AN_AXLE, GAVE_BODIES},
    {"joint slider", add_joint, RTK_SCENE_JOINT, RTK_JOINT_SLIDER, AN_AXLE, GAVE_BODIES},
    {"joint distance", add_joint, RTK_SCENE_JOINT, RTK_JOINT_DISTANCE,
     KEYS_JOINT | KEYS_SPAN | KEYS_CONTROL, GAVE_BODIES},
    {"joint weld", add_joint, RTK_SCENE_JOINT, RTK_JOINT_WELD, KEYS_JOINT | KEYS_AXIS, GAVE_BODIES},
    {"marker", add_marker, RTK_SCENE_MARKER, 0, KEYS_POSE, 0},
    {"world", add_world, RTK_SCENE_WORLD, 0, KEYS_WORLD, 0},
};

static const keyword *find_keyword(const char *word) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (rtk_word_is(word, keywords[i].name)) {
            return &keywords[i];
        }
    }
    return NULL;
}

static bool refuse_keyword(const char *word, const place *at) {
    suggestion search = {.word = word};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        const char *known = keywords[i].name;
        const char *second = strchr(known, ' ');
        if (rtk_word_starts(word, known) && word[strlen(known)] == ' ') {
            return rtk_refuse(at, "expected key=value but found " QUOTED, word + strlen(known) + 1);
        }
        if (second != NULL && rtk_word_is(word, second + 1)) {
            search.nearest = known;
            search.edits = 0;
        }
        rtk_suggest(&search, known);
    }
    return rtk_refuse_unknown(at, "keyword", &search);
}

static void start_draft(parser *reader, const keyword *statement) {
    draft *line = &reader->line;
    *line = (draft){
        .world = reader->scene->settings, .body = rtk_body_defaults(), .shape = rtk_sphere(0)};
    line->item = (rtk_scene_item){.name = "",
                                  .pose = rtk_pose_identity(),
                                  .player = RTK_NO_SEAT,
                                  .kind = statement->kind,
                                  .line = reader->at.line};
    line->body.properties.inertia.axes = rtk_quat_identity();
    if (statement->kind == RTK_SCENE_JOINT) {
        line->joint = (scene_joint){.def = rtk_joint_defaults(), .axis = {RTK_ONE, 0, 0}};
        line->joint.def.kind = (rtk_joint_kind)statement->variant;
    } else if (statement->add == add_character) {
        rtk_character_def character = rtk_character_defaults();
        line->body = character.body;
        line->shape = character.shape;
        line->character = character.settings;
    } else {
        if (statement->kind == RTK_SCENE_SHAPE) {
            line->shape = reader->inherited;
            line->shape.sensor = false;
            line->shape.tag = 0;
        }
        line->shape.geometry = (rtk_geometry){.kind = (rtk_shape_kind)statement->variant};
    }
}

static bool parse_line(parser *reader, char *text) {
    const line_words *words = &reader->words;
    const place *at = &reader->at;
    if (!rtk_words_split(text, at, &reader->words)) {
        return false;
    }
    if (*words->keyword == '\0') {
        return true;
    }
    const keyword *statement = find_keyword(words->keyword);
    if (statement == NULL) {
        return refuse_keyword(words->keyword, at);
    }
    start_draft(reader, statement);
    return rtk_draft_read(&reader->line, statement->groups | KEYS_NAME, words, at) &&
           rtk_draft_require(&reader->line, statement->needed, statement->name, at) &&
           statement->add(reader) &&
           rtk_scene_add_item(reader->scene, reader->line.item, words, at);
}

static void number_joints(rtk_scene *scene) {
    for (uint32_t i = 0; i < scene->joints.count; i++) {
        scene_joint *joint = &scene->joints.items[i];
        joint->def.id = scene->bodies.count + 1 + i;
        scene->items.items[joint->item].id = joint->def.id;
    }
}

static bool parse_text(rtk_scene *scene, const uint8_t *text, size_t size, place file) {
    if (size > (size_t)RTK_SCENE_MAX_BYTES) {
        return rtk_refuse(&file, "a scene is at most %d MiB", RTK_SCENE_MAX_BYTES >> 20);
    }
    parser reader = {.scene = scene, .at = file, .words.keyword = ""};
    line_reader lines;
    rtk_lines_open(&lines, text, size);
    while (lines_remain(&lines)) {
        reader.at.line++;
        if (!rtk_lines_read(&lines, &reader.at) || !parse_line(&reader, lines.line)) {
            return false;
        }
    }
    if (scene->items.count == 0) {
        return rtk_refuse(&file, "the scene is empty");
    }
    number_joints(scene);
    return rtk_scene_try(scene, file);
}

rtk_status rtk_scene_parse(const void *text, size_t size, const char *name,
                           const rtk_allocator *allocator, rtk_scene **scene, rtk_error *error) {
    rtk_error unread;
    place file = {name != NULL ? name : "scene", 0, error != NULL ? error : &unread};
    if (scene == NULL || (text == NULL && size > 0)) {
        rtk_refuse_status(&file, RTK_BAD_ARGUMENT);
        return file.error->status;
    }
    rtk_scene *made = rtk_scene_new(allocator != NULL ? allocator : &(rtk_allocator){0}, file.file);
    if (made == NULL) {
        rtk_refuse_status(&file, RTK_NO_MEMORY);
        return RTK_NO_MEMORY;
    }
    if (!parse_text(made, text, size, file)) {
        rtk_scene_destroy(made);
        return file.error->status;
    }
    *scene = made;
    return RTK_OK;
}
