#include "engine/scene/contents.h"

#include <inttypes.h>
#include <string.h>

#include "engine/base/error.h"
#include "engine/scene/values.h"

/* Memory that lasts as long as the scene, or null. */
static void *keep_block(rtk_scene *scene, size_t count, size_t item_size) {
    void *block = rtk_allocate(&scene->allocator, count, item_size);
    if (block != NULL && !array_push(&scene->allocator, &scene->blocks, block)) {
        rtk_release(&scene->allocator, block);
        return NULL;
    }
    return block;
}

static const char *keep_text(rtk_scene *scene, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = keep_block(scene, size, 1);
    return copy != NULL ? memcpy(copy, text, size) : NULL;
}

rtk_scene *rtk_scene_new(const rtk_allocator *allocator, const char *file) {
    rtk_scene *scene = rtk_allocate(allocator, 1, sizeof *scene);
    if (scene == NULL) {
        return NULL;
    }
    scene->allocator = *allocator;
    scene->settings = rtk_world_defaults().settings;
    scene->file = keep_text(scene, file);
    if (scene->file == NULL) {
        rtk_scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void rtk_scene_destroy(rtk_scene *scene) {
    if (scene == NULL) {
        return;
    }
    rtk_allocator allocator = scene->allocator;
    for (uint32_t i = 0; i < scene->blocks.count; i++) {
        rtk_release(&allocator, scene->blocks.items[i]);
    }
    rtk_baked_set_release(&scene->geometry, &allocator);
    RELEASE_ALL(&allocator, scene->blocks.items, scene->items.items, scene->bodies.items,
                scene->shapes.items, scene->characters.items, scene->joints.items,
                scene->axes.items, scene->ragdolls.items, scene->vehicles.items,
                scene->wheels.items, scene->rules.items, scene->material_pairs.items,
                scene->ignores.items, scene->item_of_name.buckets, scene);
}

/* FNV-1a of the name in lower case. */
static uint64_t hash_name(const char *name) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *name != '\0'; name++) {
        hash = (hash ^ folded(*name)) * UINT64_C(0x100000001B3);
    }
    return hash;
}

/* The key that holds the name, or else the free one that would. Equal hashes take the next key. */
static uint64_t key_of_name(const rtk_scene *scene, const char *name) {
    for (uint64_t key = hash_name(name);; key++) {
        uint32_t item = rtk_id_map_find(&scene->item_of_name, key);
        if (item == NO_SLOT || rtk_word_is(scene->items.items[item].name, name)) {
            return key;
        }
    }
}

const rtk_scene_item *rtk_scene_find(const rtk_scene *scene, const char *name) {
    if (scene == NULL || name == NULL) {
        return NULL;
    }
    uint32_t item = rtk_id_map_find(&scene->item_of_name, key_of_name(scene, name));
    return item < scene->items.count ? &scene->items.items[item] : NULL;
}

const rtk_baked *rtk_scene_find_baked(const rtk_scene *scene, rtk_content_name name) {
    return scene != NULL ? rtk_baked_set_find(&scene->geometry, name) : NULL;
}

static bool keep_name(rtk_scene *scene, rtk_scene_item *item) {
    if (*item->name == '\0') {
        return true;
    }
    uint64_t key = key_of_name(scene, item->name);
    item->name = keep_text(scene, item->name);
    return item->name != NULL &&
           rtk_id_map_insert(&scene->item_of_name, &scene->allocator, key, scene->items.count);
}

static bool keep_properties(rtk_scene *scene, rtk_scene_item *item, const line_words *words) {
    rtk_scene_property *kept = NULL;
    for (uint32_t i = 0; i < words->count; i++) {
        if (!is_property(words->pairs[i].key)) {
            continue;
        }
        kept = kept != NULL ? kept : keep_block(scene, words->count - i, sizeof *kept);
        rtk_scene_property copy = {keep_text(scene, words->pairs[i].key),
                                   keep_text(scene, words->pairs[i].value)};
        if (kept == NULL || copy.key == NULL || copy.value == NULL) {
            return false;
        }
        kept[item->property_count++] = copy;
    }
    item->properties = kept;
    return true;
}

bool rtk_scene_add_item(rtk_scene *scene, rtk_scene_item item, const line_words *words,
                        const place *at) {
    const rtk_scene_item *namesake = *item.name != '\0' ? rtk_scene_find(scene, item.name) : NULL;
    if (namesake != NULL) {
        return rtk_refuse(at, "line %" PRIu32 " already has the name " QUOTED, namesake->line,
                          item.name);
    }
    bool kept = keep_properties(scene, &item, words) && keep_name(scene, &item) &&
                array_push(&scene->allocator, &scene->items, item);
    return kept || rtk_refuse_status(at, RTK_NO_MEMORY);
}

const rtk_scene_item *rtk_scene_items(const rtk_scene *scene, uint32_t *count) {
    *count = scene->items.count;
    return scene->items.items;
}

const char *rtk_scene_text(const rtk_scene_item *item, const char *key) {
    for (uint32_t i = 0; item != NULL && key != NULL && i < item->property_count; i++) {
        if (rtk_word_is(item->properties[i].key, key)) {
            return item->properties[i].value;
        }
    }
    return NULL;
}

rtk_status rtk_scene_numbers(const rtk_scene *scene, const rtk_scene_item *item, const char *key,
                             fix16_t *values, uint32_t count, rtk_error *error) {
    if (scene == NULL || values == NULL || count == 0 || count > MAX_NUMBERS) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    rtk_scene_property pair = {key, rtk_scene_text(item, key)};
    if (pair.value == NULL) {
        return RTK_NOT_FOUND;
    }
    rtk_error unread;
    place at = {scene->file, item->line, error != NULL ? error : &unread};
    return rtk_read_numbers(&at, pair, count, values) ? RTK_OK : RTK_BAD_SCENE;
}

static bool check_key(const char *key, const char *const *known, uint32_t count, const place *at) {
    for (uint32_t i = 0; i < count; i++) {
        if (rtk_word_is(key, known[i])) {
            return true;
        }
    }
    suggestion search = {.word = key};
    for (uint32_t i = 0; i < count; i++) {
        rtk_suggest(&search, known[i]);
    }
    return rtk_refuse_unknown(at, "key", &search);
}

rtk_status rtk_scene_check_keys(const rtk_scene *scene, const char *prefix,
                                const char *const *known, uint32_t count, rtk_error *error) {
    if (scene == NULL || prefix == NULL || (known == NULL && count > 0)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    rtk_error unread;
    for (uint32_t i = 0; i < scene->items.count; i++) {
        const rtk_scene_item *item = &scene->items.items[i];
        place at = {scene->file, item->line, error != NULL ? error : &unread};
        for (uint32_t p = 0; p < item->property_count; p++) {
            const char *key = item->properties[p].key;
            if (rtk_word_starts(key, prefix) && !check_key(key, known, count, &at)) {
                return RTK_BAD_SCENE;
            }
        }
    }
    return RTK_OK;
}

rtk_status rtk_scene_reject(const rtk_scene *scene, const rtk_scene_item *item, const char *cause,
                            rtk_error *error) {
    if (error != NULL) {
        place at = {scene->file, item != NULL ? item->line : 0, error};
        rtk_refuse(&at, "%s", cause);
    }
    return RTK_BAD_SCENE;
}
