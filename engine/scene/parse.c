/* From lines to a scene: the keywords, and the keys that each takes. */
#include <inttypes.h>
#include <string.h>

#include <retick/rotation.h>
#include <retick/scalar.h>

#include "engine/scene/lines.h"
#include "engine/scene/parser.h"
#include "engine/shape/shape.h"

static bool add_world(parser *reader) {
    rtk_scene *scene = reader->scene;
    if (scene->world_line != 0) {
        return rtk_refuse(&reader->at, "line %" PRIu32 " already describes the world",
                          scene->world_line);
    }
    scene->world_line = reader->at.line;
    scene->settings = reader->line.world;
    scene->combine = reader->line.combine;
    return true;
}

static bool add_marker(parser *reader) {
    (void)reader;
    return true;
}

typedef struct keyword {
    const char *name;
    bool (*add)(parser *reader);
    rtk_scene_kind kind;
    uint32_t variant; /* the kind of shape or joint, or the axis */
    uint32_t groups;
    uint32_t needed;
} keyword;

enum {
    A_SHAPE = KEYS_POSE | KEYS_MATERIAL | KEYS_DENSITY | KEYS_SHAPE,
    A_BODY = A_SHAPE | KEYS_BODY | KEYS_ONE_BODY,
    A_ROD = KEYS_RADIUS | KEYS_HEIGHT,
    A_HULL = KEYS_BAKED | KEYS_POINTS,
    GAVE_ROD = GAVE_RADIUS | GAVE_HEIGHT,
    A_JOINT = KEYS_JOINT | KEYS_ANCHOR | KEYS_AXIS,
    AN_AXLE = A_JOINT | KEYS_CONTROL,
    GAVE_BODIES = GAVE_A | GAVE_B
};

static const keyword keywords[] = {
    {"box", rtk_parse_body, RTK_SCENE_BODY, RTK_SHAPE_BOX, A_BODY | KEYS_HALF, GAVE_HALF},
    {"sphere", rtk_parse_body, RTK_SCENE_BODY, RTK_SHAPE_SPHERE, A_BODY | KEYS_RADIUS, GAVE_RADIUS},
    {"capsule", rtk_parse_body, RTK_SCENE_BODY, RTK_SHAPE_CAPSULE, A_BODY | A_ROD, GAVE_ROD},
    {"cylinder", rtk_parse_body, RTK_SCENE_BODY, RTK_SHAPE_CYLINDER, A_BODY | A_ROD, GAVE_ROD},
    {"hull", rtk_parse_body, RTK_SCENE_BODY, RTK_SHAPE_HULL, A_BODY | A_HULL, 0},
    {"mesh", rtk_parse_body, RTK_SCENE_BODY, RTK_SHAPE_MESH, A_BODY | KEYS_BAKED, GAVE_FILE},
    {"height_field", rtk_parse_body, RTK_SCENE_BODY, RTK_SHAPE_HEIGHT_FIELD, A_BODY | KEYS_BAKED,
     GAVE_FILE},
    {"body", rtk_parse_body, RTK_SCENE_BODY, RTK_SHAPE_NONE, A_BODY & ~KEYS_SHAPE, 0},
    {"character", rtk_parse_character, RTK_SCENE_BODY, RTK_SHAPE_CAPSULE,
     A_BODY | A_ROD | KEYS_CHARACTER, 0},
    {"shape box", rtk_parse_shape, RTK_SCENE_SHAPE, RTK_SHAPE_BOX, A_SHAPE | KEYS_HALF, GAVE_HALF},
    {"shape sphere", rtk_parse_shape, RTK_SCENE_SHAPE, RTK_SHAPE_SPHERE, A_SHAPE | KEYS_RADIUS,
     GAVE_RADIUS},
    {"shape capsule", rtk_parse_shape, RTK_SCENE_SHAPE, RTK_SHAPE_CAPSULE, A_SHAPE | A_ROD,
     GAVE_ROD},
    {"shape cylinder", rtk_parse_shape, RTK_SCENE_SHAPE, RTK_SHAPE_CYLINDER, A_SHAPE | A_ROD,
     GAVE_ROD},
    {"shape hull", rtk_parse_shape, RTK_SCENE_SHAPE, RTK_SHAPE_HULL, A_SHAPE | A_HULL, 0},
    {"shape mesh", rtk_parse_shape, RTK_SCENE_SHAPE, RTK_SHAPE_MESH, A_SHAPE | KEYS_BAKED,
     GAVE_FILE},
    {"shape height_field", rtk_parse_shape, RTK_SCENE_SHAPE, RTK_SHAPE_HEIGHT_FIELD,
     A_SHAPE | KEYS_BAKED, GAVE_FILE},
    {"joint ball", rtk_parse_joint, RTK_SCENE_JOINT, RTK_JOINT_BALL,
     AN_AXLE | KEYS_CONE | KEYS_TARGET, GAVE_BODIES},
    {"joint hinge", rtk_parse_joint, RTK_SCENE_JOINT, RTK_JOINT_HINGE, AN_AXLE | KEYS_TURNS,
     GAVE_BODIES},
    {"joint slider", rtk_parse_joint, RTK_SCENE_JOINT, RTK_JOINT_SLIDER, AN_AXLE, GAVE_BODIES},
    {"joint distance", rtk_parse_joint, RTK_SCENE_JOINT, RTK_JOINT_DISTANCE,
     KEYS_JOINT | KEYS_SPAN | KEYS_CONTROL, GAVE_BODIES},
    {"joint weld", rtk_parse_joint, RTK_SCENE_JOINT, RTK_JOINT_WELD, A_JOINT, GAVE_BODIES},
    {"joint gear", rtk_parse_joint, RTK_SCENE_JOINT, RTK_JOINT_GEAR,
     KEYS_JOINT | KEYS_SPAN | KEYS_AXIS | KEYS_GEAR, GAVE_BODIES | GAVE_RATIO},
    {"joint general", rtk_parse_joint, RTK_SCENE_JOINT, RTK_JOINT_GENERAL,
     KEYS_JOINT | KEYS_ANCHOR | KEYS_ROTATION | KEYS_CONE | KEYS_GENERAL, GAVE_BODIES},
    {"axis x", rtk_parse_axis, RTK_SCENE_AXIS, RTK_AXIS_X, KEYS_CONTROL, 0},
    {"axis y", rtk_parse_axis, RTK_SCENE_AXIS, RTK_AXIS_Y, KEYS_CONTROL, 0},
    {"axis z", rtk_parse_axis, RTK_SCENE_AXIS, RTK_AXIS_Z, KEYS_CONTROL, 0},
    {"axis twist", rtk_parse_axis, RTK_SCENE_AXIS, RTK_AXIS_TWIST, KEYS_CONTROL, 0},
    {"axis swing_y", rtk_parse_axis, RTK_SCENE_AXIS, RTK_AXIS_SWING_Y, KEYS_CONTROL, 0},
    {"axis swing_z", rtk_parse_axis, RTK_SCENE_AXIS, RTK_AXIS_SWING_Z, KEYS_CONTROL, 0},
    {"ragdoll", rtk_parse_ragdoll, RTK_SCENE_RAGDOLL, 0,
     KEYS_POSE | KEYS_BODY | KEYS_MATERIAL | KEYS_RAGDOLL, 0},
    {"vehicle", rtk_parse_vehicle, RTK_SCENE_BODY, RTK_SHAPE_BOX, A_BODY | KEYS_HALF | KEYS_VEHICLE,
     0},
    {"wheel", rtk_parse_wheel, RTK_SCENE_WHEEL, 0, KEYS_POSITION | KEYS_WHEEL, GAVE_POSITION},
    {"materials", rtk_parse_materials, RTK_SCENE_RULE, 0, KEYS_MATERIAL_PAIR,
     GAVE_FIRST_MATERIAL | GAVE_SECOND_MATERIAL | GAVE_FRICTION},
    {"ignore", rtk_parse_ignore, RTK_SCENE_RULE, 0, KEYS_TWO_BODIES, GAVE_BODIES},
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

static void start_geometry(draft *line, rtk_shape_kind kind) {
    line->shape.geometry = (rtk_geometry){.kind = kind};
    if (is_baked_kind(kind)) {
        line->shape.geometry.half_extents = (rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE};
    }
    if (is_surface_kind(kind)) {
        line->body.properties.type = RTK_BODY_STATIC;
    }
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
    line->variant = statement->variant;
    line->body.properties.inertia.axes = rtk_quat_identity();
    if (statement->kind == RTK_SCENE_JOINT) {
        line->joint = (scene_joint){.def = rtk_joint_defaults(), .axis = {RTK_ONE, 0, 0}};
        line->joint.def.kind = (rtk_joint_kind)statement->variant;
    } else if (statement->kind == RTK_SCENE_RAGDOLL) {
        line->ragdoll.muscle.damping_ratio = rtk_muscle_defaults().damping_ratio;
        line->ragdoll.height = RTK_HUMANOID_HEIGHT;
        line->body.properties.mass = RTK_HUMANOID_MASS;
    } else if (statement->add == rtk_parse_character) {
        rtk_character_def character = rtk_character_defaults();
        line->body = character.body;
        line->shape = character.shape;
        line->character.settings = character.settings;
    } else if (statement->add == rtk_parse_vehicle) {
        rtk_start_vehicle(line);
    } else if (statement->kind == RTK_SCENE_WHEEL) {
        line->wheel = rtk_wheel_defaults();
    } else if (statement->kind != RTK_SCENE_AXIS) {
        if (statement->kind == RTK_SCENE_SHAPE) {
            line->shape = reader->inherited;
            line->shape.sensor = false;
            line->shape.tag = 0;
            line->surface.material = reader->inherited_material;
        }
        start_geometry(line, (rtk_shape_kind)statement->variant);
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
           rtk_parse_geometry(reader) && statement->add(reader) &&
           rtk_scene_add_item(reader->scene, reader->line.item, words, at);
}

static bool parse_lines(parser *reader, const uint8_t *text, size_t size) {
    line_reader lines;
    rtk_lines_open(&lines, text, size);
    while (lines_remain(&lines)) {
        reader->at.line++;
        if (!rtk_lines_read(&lines, &reader->at) || !parse_line(reader, lines.line)) {
            return false;
        }
    }
    return true;
}

static bool parse_text(rtk_scene *scene, const uint8_t *text, size_t size, rtk_scene_files files,
                       place file) {
    if (size > (size_t)RTK_SCENE_MAX_BYTES) {
        return rtk_refuse(&file, "a scene is at most %d MiB", RTK_SCENE_MAX_BYTES >> 20);
    }
    parser reader = {.scene = scene, .at = file, .words.keyword = "", .files = files};
    bool parsed = parse_lines(&reader, text, size);
    RELEASE_ALL(&scene->allocator, reader.geometry_of_path.buckets,
                reader.geometry_of_points.buckets);
    if (!parsed) {
        return false;
    }
    if (scene->items.count == 0) {
        return rtk_refuse(&file, "the scene is empty");
    }
    rtk_scene_number(scene);
    return rtk_scene_try(scene, file);
}

rtk_status rtk_scene_parse_with_files(const void *text, size_t size, const char *name,
                                      rtk_scene_files files, const rtk_allocator *allocator,
                                      rtk_scene **scene, rtk_error *error) {
    rtk_error unread;
    place file = {name != NULL ? name : "scene", 0, error != NULL ? error : &unread};
    if (scene == NULL || (text == NULL && size > 0) || !accept_allocator(&allocator)) {
        rtk_refuse_status(&file, RTK_BAD_ARGUMENT);
        return file.error->status;
    }
    rtk_scene *made = rtk_scene_new(allocator, file.file);
    if (made == NULL) {
        rtk_refuse_status(&file, RTK_NO_MEMORY);
        return RTK_NO_MEMORY;
    }
    if (!parse_text(made, text, size, files, file)) {
        rtk_scene_destroy(made);
        return file.error->status;
    }
    *scene = made;
    return RTK_OK;
}

rtk_status rtk_scene_parse(const void *text, size_t size, const char *name,
                           const rtk_allocator *allocator, rtk_scene **scene, rtk_error *error) {
    return rtk_scene_parse_with_files(text, size, name, (rtk_scene_files){0}, allocator, scene,
                                      error);
}
