/* Scenes: worlds described in text, one thing to a line. docs/scenes.md gives the format.
 *
 * A scene is read and checked once. It never changes after that, makes any number of worlds, and
 * may be shared between threads. Names and keys are compared without regard to ASCII case. */
#ifndef RETICK_SCENE_H
#define RETICK_SCENE_H

#include <stddef.h>

#include <retick/body.h>

#define RTK_SCENE_MAX_BYTES (256 * 1024 * 1024)
#define RTK_SCENE_MAX_LINE 4096 /* bytes of UTF-8, not counting a comment */
#define RTK_SCENE_MAX_KEYS 64   /* on one line */

typedef struct rtk_scene rtk_scene;

typedef enum rtk_scene_kind {
    RTK_SCENE_WORLD,
    RTK_SCENE_BODY,
    RTK_SCENE_SHAPE, /* a further shape of the body above it */
    RTK_SCENE_JOINT,
    RTK_SCENE_MARKER,  /* a pose for the game, such as a spawn point; it is in no world */
    RTK_SCENE_RAGDOLL, /* the humanoid of <retick/ragdoll.h>; its `id` is that of its root */
    RTK_SCENE_AXIS,    /* of the general joint above it, whose `id` it has */
    RTK_SCENE_WHEEL,   /* of the vehicle above it, whose `id` it has */
    RTK_SCENE_RULE     /* a pair of materials, or of bodies that ignore each other */
} rtk_scene_kind;

/* A key with a dot in it, such as "game.color". Its meaning is the game's. */
typedef struct rtk_scene_property {
    const char *key;
    const char *value;
} rtk_scene_property;

/* One line of a scene. Its pointers last as long as the scene. */
typedef struct rtk_scene_item {
    const char *name; /* "" if it has none */
    const rtk_scene_property *properties;
    rtk_id id;       /* in a new world: bodies count from 1, then joints, then ragdolls */
    rtk_wide drive;  /* a player's force, in newtons */
    rtk_pose pose;   /* of a body or a marker in the world, or of a shape on its body */
    rtk_seat player; /* the seat that steers this body, or RTK_NO_SEAT */
    rtk_scene_kind kind;
    uint32_t shape; /* a shape's index on its body */
    uint32_t line;
    uint32_t property_count;
    uint64_t reserved[4];
} rtk_scene_item;

/* Reads UTF-8 or UTF-16 text, and checks every value against its valid range. `name` stands
 * for the file in messages. It, `allocator` and `error` may be null. Fails with RTK_BAD_SCENE or
 * RTK_NO_MEMORY, and a message such as "arena.scene:7: unknown key 'mas'; did you mean 'mass'?".
 * It reads no file, so it refuses a line that names one. */
RTK_API rtk_status rtk_scene_parse(const void *text, size_t size, const char *name,
                                   const rtk_allocator *allocator, rtk_scene **scene,
                                   rtk_error *error);

/* Gives the geometry that a line names with `file=`, and one reference to it, or fills in `error`.
 * The path has forward slashes and is not absolute, but may have "..". It is asked for once. */
typedef rtk_status rtk_baked_finder(void *user, const char *path, rtk_baked **baked,
                                    rtk_error *error);

typedef struct rtk_scene_files {
    rtk_baked_finder *find;
    void *user;
} rtk_scene_files;

/* rtk_scene_parse() for a game that keeps baked files in its own way, such as in an archive. */
RTK_API rtk_status rtk_scene_parse_with_files(const void *text, size_t size, const char *name,
                                              rtk_scene_files files, const rtk_allocator *allocator,
                                              rtk_scene **scene, rtk_error *error);

/* The same for a file, which may also fail with RTK_IO_FAILED. The paths of baked files lead from
 * its folder. The scene's worlds share its geometry, so `allocator` must outlast them. */
RTK_API rtk_status rtk_scene_load(const char *path, const rtk_allocator *allocator,
                                  rtk_scene **scene, rtk_error *error);

/* Null is allowed. */
RTK_API void rtk_scene_destroy(rtk_scene *scene);

/* The default definition of a world, with the scene's settings and allocator. */
RTK_API rtk_world_def rtk_scene_world_def(const rtk_scene *scene);

/* Makes a world that holds the scene, and does not need it afterwards. A null `def` means
 * rtk_scene_world_def(). Fails as rtk_world_create() and rtk_scene_fill() do. */
RTK_API rtk_status rtk_scene_create_world(const rtk_scene *scene, const rtk_world_def *def,
                                          rtk_world **world);

/* Adds the scene's bodies and joints to a world, all of them or none, and leaves its settings but
 * for any rules of materials. They take the match's next ids: each is the item's `id` plus
 * `*id_offset`, which may be null. RTK_ID_IN_USE if one of those is taken, and RTK_LIMIT_REACHED if
 * the world is full. */
RTK_API rtk_status rtk_scene_fill(const rtk_scene *scene, rtk_world *world, rtk_id *id_offset);

/* Every item, in file order. */
RTK_API const rtk_scene_item *rtk_scene_items(const rtk_scene *scene, uint32_t *count);

/* The item of that name, or null. rtk_scene_text() and rtk_scene_numbers() accept that null, as an
 * item with no properties. */
RTK_API const rtk_scene_item *rtk_scene_find(const rtk_scene *scene, const char *name);

/* The baked geometry of that name among the scene's shapes, or null. It is lent. */
RTK_API const rtk_baked *rtk_scene_find_baked(const rtk_scene *scene, rtk_content_name name);

/* The text of an item's property, or null. */
RTK_API const char *rtk_scene_text(const rtk_scene_item *item, const char *key);

/* Reads a property as exactly `count` numbers, 1 to 16. Fails with RTK_NOT_FOUND if the item lacks
 * it, leaving `values` at their defaults and `error` alone, or with RTK_BAD_SCENE. */
RTK_API rtk_status rtk_scene_numbers(const rtk_scene *scene, const rtk_scene_item *item,
                                     const char *key, fix16_t *values, uint32_t count,
                                     rtk_error *error);

/* Catches a game's misspelt properties: fails with RTK_BAD_SCENE, and suggests the nearest, at the
 * first key that starts with `prefix` and is not among the `count` known ones. */
RTK_API rtk_status rtk_scene_check_keys(const rtk_scene *scene, const char *prefix,
                                        const char *const *known, uint32_t count, rtk_error *error);

/* Reports a game's own objection to an item in the reader's manner, or with a null item to the
 * whole scene. Returns RTK_BAD_SCENE. */
RTK_API rtk_status rtk_scene_reject(const rtk_scene *scene, const rtk_scene_item *item,
                                    const char *cause, rtk_error *error);

#endif
