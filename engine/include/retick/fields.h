/* Field tables, by which a game describes its state and input structs.
 *
 *     static const rtk_field player_members[] = {
 *         RTK_FIELD(player, ball, RTK_FIELD_ID),
 *         RTK_FIELD(player, score, RTK_FIELD_I32),
 *         RTK_BYTES_FIELD(player, name),
 *     };
 *     static const rtk_fields player_fields = RTK_FIELDS(player, player_members);
 *
 *     static const rtk_field game_members[] = {
 *         RTK_STRUCT_ARRAY_FIELD(game, players, &player_fields),
 *         RTK_ARRAY_FIELD(game, spawns, RTK_FIELD_VEC3),
 *     };
 *     static const rtk_fields game_fields = RTK_FIELDS(game, game_members);
 *
 * A struct's encoding is its fields in the table's order, little-endian, with nothing between them.
 * Hashes, stored data and the wire all use it, so neither padding nor byte order can cause a
 * desync. A member that the table leaves out is not state.
 *
 * All calls but rtk_fields_check() need a table that has passed it. A null table has no fields. */
#ifndef RETICK_FIELDS_H
#define RETICK_FIELDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <retick/api.h>
#include <retick/status.h>

#define RTK_MAX_FIELD_DEPTH 8 /* structs within structs, counting the outermost */

/* The values are stable. */
typedef enum rtk_field_kind {
    RTK_FIELD_U8 = 1,
    RTK_FIELD_U16,
    RTK_FIELD_U32,
    RTK_FIELD_U64,
    RTK_FIELD_I8,
    RTK_FIELD_I16,
    RTK_FIELD_I32,
    RTK_FIELD_I64,
    RTK_FIELD_BOOL,
    RTK_FIELD_ID,        /* rtk_id */
    RTK_FIELD_FIX16,     /* fix16_t */
    RTK_FIELD_WIDE,      /* rtk_wide */
    RTK_FIELD_VEC3,      /* rtk_vec3 */
    RTK_FIELD_WIDE3,     /* rtk_wide3 */
    RTK_FIELD_FINE3,     /* rtk_fine3 */
    RTK_FIELD_QUAT,      /* rtk_quat */
    RTK_FIELD_FINE_QUAT, /* rtk_fine_quat */
    RTK_FIELD_BYTES,     /* taken as they are, so they must hold no padding or wider numbers */
    RTK_FIELD_STRUCT
} rtk_field_kind;

/* One member of a struct. The macros below fill it in. */
typedef struct rtk_field {
    const char *name;
    const struct rtk_fields *nested; /* for RTK_FIELD_STRUCT */
    rtk_field_kind kind;
    uint32_t offset;
    uint32_t size;          /* of the member, or of one element if it is an array */
    uint32_t length;        /* of the array; 0 if the member is not one */
    uint32_t fraction_bits; /* with which reports show the numbers, to 30; 0 for the kind's own */
    uint32_t reserved;
} rtk_field;

typedef struct rtk_fields {
    const rtk_field *items;
    uint32_t count;
    uint32_t size; /* of the struct */
} rtk_fields;

/* NOLINTBEGIN(bugprone-macro-parentheses): types and member names cannot be in parentheses. */
#define RTK_SIZE_OF_(type, member) ((uint32_t)sizeof(((type *)0)->member))
#define RTK_ONE_(type, member, kind, nested, bits)                                                 \
    {                                                                                              \
#member, nested, kind, (uint32_t)offsetof(type, member), RTK_SIZE_OF_(type, member), 0,    \
            bits, 0                                                                                \
    }
#define RTK_MANY_(type, member, kind, nested, bits)                                                \
    {                                                                                              \
#member, nested, kind, (uint32_t)offsetof(type, member), RTK_SIZE_OF_(type, member[0]),    \
            RTK_SIZE_OF_(type, member) / RTK_SIZE_OF_(type, member[0]), bits, 0                    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* A member, or an array of them. */
#define RTK_FIELD(type, member, kind) RTK_ONE_(type, member, kind, NULL, 0)
#define RTK_ARRAY_FIELD(type, member, kind) RTK_MANY_(type, member, kind, NULL, 0)

/* The same in a fixed-point format of your own. */
#define RTK_SCALED_FIELD(type, member, kind, bits) RTK_ONE_(type, member, kind, NULL, bits)
#define RTK_SCALED_ARRAY_FIELD(type, member, kind, bits) RTK_MANY_(type, member, kind, NULL, bits)

/* A struct, or an array of them, given a pointer to its own table. */
#define RTK_STRUCT_FIELD(type, member, table) RTK_ONE_(type, member, RTK_FIELD_STRUCT, table, 0)
#define RTK_STRUCT_ARRAY_FIELD(type, member, table)                                                \
    RTK_MANY_(type, member, RTK_FIELD_STRUCT, table, 0)

/* A member of any size, as a run of plain bytes. */
#define RTK_BYTES_FIELD(type, member) RTK_ONE_(type, member, RTK_FIELD_BYTES, NULL, 0)

/* The table of a struct, from an array of its fields. */
#define RTK_FIELDS(type, members)                                                                  \
    { (members), (uint32_t)(sizeof(members) / sizeof((members)[0])), (uint32_t)sizeof(type) }

#define RTK_PATH_CAPACITY 128
#define RTK_VALUE_CAPACITY 32

/* Where two structs first differ. A path that is too long is cut short. */
typedef struct rtk_field_difference {
    char path[RTK_PATH_CAPACITY]; /* such as "players[2].score" or "ball.y" */
    char a[RTK_VALUE_CAPACITY];   /* the two values, exactly */
    char b[RTK_VALUE_CAPACITY];
} rtk_field_difference;

/* RTK_BAD_FIELDS, with a message that names the field, if one has no name, has the wrong size for
 * its kind, lies outside the struct, overlaps another or is nested too deeply. */
RTK_API rtk_status rtk_fields_check(const rtk_fields *fields, rtk_error *error);

/* The length of the encoding, which is never more than the size of the struct. */
RTK_API size_t rtk_fields_encoded_size(const rtk_fields *fields);

/* Writes rtk_fields_encoded_size() bytes. */
RTK_API void rtk_fields_encode(const rtk_fields *fields, const void *object, void *bytes);

/* Reads `size` bytes into the object's fields, and leaves the rest of it alone. RTK_TRUNCATED_DATA
 * if they are too few; RTK_DAMAGED_DATA if they are too many, or a bool is neither 0 nor 1. */
RTK_API rtk_status rtk_fields_decode(const rtk_fields *fields, const void *bytes, size_t size,
                                     void *object);

/* XXH3 (64 bits) of the encoding. */
RTK_API uint64_t rtk_fields_hash(const rtk_fields *fields, const void *object);

/* Whether two objects have the same encoding. */
RTK_API bool rtk_fields_equal(const rtk_fields *fields, const void *a, const void *b);

/* Whether the objects differ. If so, describes the first difference, unless that is null. */
RTK_API bool rtk_fields_differ(const rtk_fields *fields, const void *a, const void *b,
                               rtk_field_difference *difference);

/* A digest of the fields' names, kinds, lengths and order, but not of their offsets. Two builds can
 * exchange encodings if theirs are equal. */
RTK_API uint64_t rtk_fields_signature(const rtk_fields *fields);

#endif
