/* The state of reading a scene's lines, which the files that give keywords their meaning share. */
#ifndef RETICK_ENGINE_SCENE_PARSER_H
#define RETICK_ENGINE_SCENE_PARSER_H

#include "engine/scene/contents.h"

typedef struct parser {
    rtk_scene *scene;
    place at;
    line_words words;
    draft line;
    rtk_shape_def inherited;     /* the material of the latest body, for its further shapes */
    uint32_t inherited_material; /* its number */
    uint32_t body_given;         /* the keys that the latest body gave */
    bool takes_shapes;           /* there is a latest body, and it is no ragdoll */
    uint32_t axis_lines[RTK_JOINT_AXES]; /* that describe the latest joint */
    uint32_t player_lines[RTK_MAX_SEATS];
    rtk_scene_files files;
    id_map geometry_of_path; /* from a hash of the text to a place in the scene's geometry */
    id_map geometry_of_points;
} parser;

static inline bool is_surface_kind(rtk_shape_kind kind) {
    return kind == RTK_SHAPE_MESH || kind == RTK_SHAPE_HEIGHT_FIELD;
}

static inline bool stored(const parser *reader, bool had_memory) {
    return had_memory || rtk_refuse_status(&reader->at, RTK_NO_MEMORY);
}

/* Gives the draft's shape its baked geometry, if it is of such a kind, or refuses the line. */
bool rtk_parse_geometry(parser *reader);

/* Each of these adds what the line's draft holds to the scene, or refuses it. */
bool rtk_parse_body(parser *reader);
bool rtk_parse_character(parser *reader);
bool rtk_parse_shape(parser *reader);
bool rtk_parse_ragdoll(parser *reader);
bool rtk_parse_joint(parser *reader);
bool rtk_parse_axis(parser *reader);
bool rtk_parse_vehicle(parser *reader);
bool rtk_parse_wheel(parser *reader);
bool rtk_parse_materials(parser *reader);
bool rtk_parse_ignore(parser *reader);

/* Keeps the contact rules of a line that makes a body, a ragdoll or a further shape. */
bool rtk_keep_rules(parser *reader, uint32_t shape);

/* Finds the bodies that the keys 'a' and 'b' name, or refuses the line. */
bool rtk_find_both_bodies(const parser *reader, body_reference *a, body_reference *b);

/* Fills a draft with the defaults of a 'vehicle' line. */
void rtk_start_vehicle(draft *line);

/* Gives joints and ragdolls their ids, which follow those of the bodies. */
void rtk_scene_number(rtk_scene *scene);

#endif
