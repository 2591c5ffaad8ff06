/* Lines and keys that make contact rules. */
#include <inttypes.h>

#include "engine/scene/parser.h"

static bool is_zero(rtk_vec3 v) {
    return (v.x | v.y | v.z) == 0;
}

bool rtk_keep_rules(parser *reader, uint32_t shape) {
    rtk_scene *scene = reader->scene;
    scene_rules kept = {reader->line.surface, reader->line.dominance, shape, scene->items.count};
    kept.surface.one_way = !is_zero(kept.surface.solid_side);
    bool has_none = is_zero(kept.surface.velocity) && !kept.surface.one_way &&
                    kept.surface.material == 0 && kept.dominance == 0;
    return has_none || stored(reader, array_push(&scene->allocator, &scene->rules, kept));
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
