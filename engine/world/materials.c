/* The world's pairs of materials are a sorted list at the end of its settings. */
#include "engine/world/materials.h"

#include <string.h>

#include "engine/shape/triangle_set.h"
#include "engine/world/edit.h"

enum {
    TO_UNIT = UNIT_BITS - FIX16_BITS
};

static pair_record pair_named(uint32_t a, uint32_t b) {
    return (pair_record){.lower = a < b ? a : b, .higher = a < b ? b : a};
}

static bool pair_precedes(const pair_record *a, const pair_record *b) {
    return a->lower != b->lower ? a->lower < b->lower : a->higher < b->higher;
}

/* Whether the pair is listed. `place` is where it is, or would go. */
static bool find_pair(const settings_record *settings, pair_record wanted, uint32_t *place) {
    uint32_t end = settings->pair_count;
    for (*place = 0; *place < end;) {
        uint32_t middle = (*place + end) / 2;
        if (pair_precedes(&settings->pairs[middle], &wanted)) {
            *place = middle + 1;
        } else {
            end = middle;
        }
    }
    return *place < settings->pair_count && !pair_precedes(&wanted, &settings->pairs[*place]);
}

static ALWAYS_INLINE unit combine(rtk_combine how, fix16_t a, fix16_t b) {
    switch (how) {
    case RTK_COMBINE_MEAN:
        return (a + b) << (TO_UNIT - 1);
    case RTK_COMBINE_SMALLER:
        return min32(a, b) << TO_UNIT;
    case RTK_COMBINE_LARGER:
        return max32(a, b) << TO_UNIT;
    case RTK_COMBINE_PRODUCT:
        return min32(mul32(a, b, FIX16_BITS), MOST_FRICTION) << TO_UNIT;
    default:
        return a == b ? a << TO_UNIT : (unit)rtk_sqrt64((uint64_t)a * (uint64_t)b << 2 * TO_UNIT);
    }
}

combined_material rtk_combine_materials(const settings_record *settings, material a, material b) {
    bool slides = a.friction == 0 || b.friction == 0;
    uint32_t place = 0;
    if (settings->pair_count > 0 && find_pair(settings, pair_named(a.number, b.number), &place)) {
        const pair_record *pair = &settings->pairs[place];
        return (combined_material){slides ? 0 : pair->friction << TO_UNIT,
                                   pair->restitution << TO_UNIT};
    }
    rtk_combine bounce = (rtk_combine)settings->restitution_combine;
    return (combined_material){
        slides ? 0 : combine((rtk_combine)settings->friction_combine, a.friction, b.friction),
        combine(bounce != RTK_COMBINE_DEFAULT ? bounce : RTK_COMBINE_LARGER, a.restitution,
                b.restitution)};
}

fix16_t rtk_friction_underfoot(const settings_record *settings, material feet, material ground) {
    uint32_t place = 0;
    return find_pair(settings, pair_named(feet.number, ground.number), &place)
               ? settings->pairs[place].friction
               : ground.friction;
}

static rtk_status check_pair(const pair_record *pair) {
    if (pair->higher >= RTK_MAX_MATERIALS) {
        return RTK_UNKNOWN_MATERIAL;
    }
    bool in_range =
        within(pair->friction, 0, MOST_FRICTION) && within(pair->restitution, 0, RTK_ONE);
    return in_range ? RTK_OK : RTK_BAD_MATERIAL;
}

rtk_status rtk_materials_derive(settings_record *settings) {
    if (settings->friction_combine > RTK_COMBINE_PRODUCT ||
        settings->restitution_combine > RTK_COMBINE_PRODUCT) {
        return RTK_BAD_ARGUMENT;
    }
    uint32_t stamp =
        (uint32_t)settings->friction_combine * RTK_MAX_MATERIALS + settings->restitution_combine;
    for (uint32_t i = 0; i < settings->pair_count; i++) {
        const pair_record *pair = &settings->pairs[i];
        if (pair->lower > pair->higher || (i > 0 && !pair_precedes(pair - 1, pair))) {
            return RTK_BAD_ARGUMENT;
        }
        if (check_pair(pair) != RTK_OK) {
            return check_pair(pair);
        }
        stamp = stir(stamp + 1, pair->lower * RTK_MAX_MATERIALS + pair->higher);
        stamp = stir(stir(stamp, (uint32_t)pair->friction), (uint32_t)pair->restitution);
    }
    settings->cache.materials_stamp = stamp;
    return RTK_OK;
}

/* Puts `added`, unless it is null, in the place of `removed` pairs: none or one. */
static rtk_status splice_pairs(rtk_world *world, uint32_t place, uint32_t removed,
                               const pair_record *added) {
    const settings_record *old = world->index.settings;
    uint32_t after = old->pair_count - place - removed;
    uint32_t count = place + (added != NULL) + after;
    if (count > RTK_MAX_MATERIAL_PAIRS) {
        return RTK_LIMIT_REACHED;
    }
    transaction work = rtk_begin(world);
    settings_record *settings = rtk_edit(world, RECORD_SETTINGS, 0, settings_size(count));
    if (settings != NULL) {
        settings->pair_count = (uint16_t)count;
        memcpy(settings->pairs + count - after, old->pairs + place + removed,
               after * sizeof(pair_record));
        if (added != NULL) {
            settings->pairs[place] = *added;
        }
    }
    return rtk_finish(world, work, rtk_adopt_settings(world, settings));
}

rtk_status rtk_world_set_material_pair(rtk_world *world, const rtk_material_pair *pair) {
    if (pair == NULL || !reserved_is_zero(pair)) {
        return RTK_BAD_ARGUMENT;
    }
    pair_record wanted = pair_named(pair->a, pair->b);
    wanted.friction = pair->friction;
    wanted.restitution = pair->restitution;
    uint32_t place = 0;
    bool listed = find_pair(world->index.settings, wanted, &place);
    rtk_status status = check_pair(&wanted);
    return status == RTK_OK ? splice_pairs(world, place, listed, &wanted) : status;
}

static rtk_status locate_pair(const rtk_world *world, uint32_t a, uint32_t b, uint32_t *place) {
    if (a >= RTK_MAX_MATERIALS || b >= RTK_MAX_MATERIALS) {
        return RTK_UNKNOWN_MATERIAL;
    }
    return find_pair(world->index.settings, pair_named(a, b), place) ? RTK_OK : RTK_NOT_FOUND;
}

rtk_status rtk_world_get_material_pair(const rtk_world *world, uint32_t a, uint32_t b,
                                       rtk_material_pair *pair) {
    uint32_t place = 0;
    rtk_status status = pair != NULL ? locate_pair(world, a, b, &place) : RTK_BAD_ARGUMENT;
    if (status == RTK_OK) {
        const pair_record *found = &world->index.settings->pairs[place];
        *pair = (rtk_material_pair){
            .a = a, .b = b, .friction = found->friction, .restitution = found->restitution};
    }
    return status;
}

rtk_status rtk_world_remove_material_pair(rtk_world *world, uint32_t a, uint32_t b) {
    uint32_t place = 0;
    rtk_status status = locate_pair(world, a, b, &place);
    return status == RTK_OK ? splice_pairs(world, place, 1, NULL) : status;
}

rtk_status rtk_world_set_combine(rtk_world *world, rtk_combine friction, rtk_combine restitution) {
    if ((uint32_t)friction > RTK_COMBINE_PRODUCT || (uint32_t)restitution > RTK_COMBINE_PRODUCT) {
        return RTK_BAD_ARGUMENT;
    }
    transaction work = rtk_begin(world);
    settings_record *settings = rtk_edit_settings(world);
    if (settings != NULL) {
        settings->friction_combine = (uint8_t)friction;
        settings->restitution_combine = (uint8_t)restitution;
    }
    return rtk_finish(world, work, rtk_adopt_settings(world, settings));
}

void rtk_world_get_combine(const rtk_world *world, rtk_combine *friction,
                           rtk_combine *restitution) {
    if (friction != NULL) {
        *friction = (rtk_combine)world->index.settings->friction_combine;
    }
    if (restitution != NULL) {
        *restitution = (rtk_combine)world->index.settings->restitution_combine;
    }
}

material rtk_material_of_baked(const shape_record *shape, uint32_t part) {
    rtk_material own = {.friction = shape->friction, .restitution = shape->restitution};
    if (is_triangle_set(shape->kind)) {
        own = rtk_part_material(shape->cache.baked, part, own.friction, own.restitution);
    }
    return (material){own.friction, own.restitution,
                      own.number != 0 ? own.number : (uint32_t)shape->rules.material};
}

rtk_status rtk_world_get_material(const rtk_world *world, rtk_shape_ref ref, rtk_material *found) {
    uint32_t slot = 0;
    rtk_status status = world != NULL && found != NULL
                            ? rtk_find_shape(world, ref.body, ref.shape, &slot)
                            : RTK_BAD_ARGUMENT;
    if (status != RTK_OK) {
        return status;
    }
    const shape_record *shape = &body_at(world, slot)->body->shapes[ref.shape];
    rtk_triangle triangle;
    if (is_triangle_set(shape->kind)) {
        status = rtk_baked_get_triangle(shape->cache.baked, ref.part, &triangle);
    } else if (ref.part != 0) {
        status = RTK_NOT_FOUND;
    }
    if (status == RTK_OK) {
        material own = material_of_part(shape, ref.part);
        *found = (rtk_material){
            .friction = own.friction, .restitution = own.restitution, .number = own.number};
    }
    return status;
}
