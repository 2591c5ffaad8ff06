#include <retick/fields.h>
#include <retick/types.h>

#include "engine/snapshot/digest.h"
#include "tests/support/suite.h"

typedef struct player {
    bool alive;
    int32_t score;
    char name[3];
    uint64_t ball;
} player;

typedef struct game {
    uint16_t round;
    player players[3];
    rtk_vec3 spawns[2];
    rtk_quat facing;
    rtk_wide prize;
    int8_t lean;
    int32_t not_state;
} game;

static const rtk_field player_members[] = {
    RTK_FIELD(player, alive, RTK_FIELD_BOOL),
    RTK_FIELD(player, score, RTK_FIELD_I32),
    RTK_BYTES_FIELD(player, name),
    RTK_FIELD(player, ball, RTK_FIELD_ID),
};
static const rtk_fields player_fields = RTK_FIELDS(player, player_members);

static const rtk_field game_members[] = {
    RTK_FIELD(game, round, RTK_FIELD_U16),
    RTK_STRUCT_ARRAY_FIELD(game, players, &player_fields),
    RTK_ARRAY_FIELD(game, spawns, RTK_FIELD_VEC3),
    RTK_FIELD(game, facing, RTK_FIELD_QUAT),
    RTK_FIELD(game, prize, RTK_FIELD_WIDE),
    RTK_SCALED_FIELD(game, lean, RTK_FIELD_I8, 2),
};
static const rtk_fields game_fields = RTK_FIELDS(game, game_members);

enum {
    PLAYER_BYTES = 16,
    GAME_BYTES = 2 + 3 * PLAYER_BYTES + 24 + 16 + 8 + 1
};

START_TEST(the_encoding_is_little_endian_and_packed) {
    const player ann = {true, -2, "Ann", 0x0102030405060708};
    const uint8_t expected[] = {1, 0xfe, 0xff, 0xff, 0xff, 'A', 'n', 'n', 8, 7, 6, 5, 4, 3, 2, 1};
    uint8_t bytes[PLAYER_BYTES];
    ck_assert_uint_eq(rtk_fields_encoded_size(&player_fields), sizeof expected);
    rtk_fields_encode(&player_fields, &ann, bytes);
    ck_assert_mem_eq(bytes, expected, sizeof expected);
    ck_assert_uint_eq(rtk_fields_hash(&player_fields, &ann), rtk_checksum(bytes, sizeof bytes));
}

START_TEST(decoding_restores_the_fields_and_nothing_else) {
    const game original = {513, {[2] = {true, 70000, "Bo", 9}}, {{1, -2, 3}}, {4, 5, 6, 7}, -8, -9,
                           0};
    uint8_t bytes[GAME_BYTES];
    assert_ok(rtk_fields_check(&game_fields, NULL));
    rtk_fields_encode(&game_fields, &original, bytes);

    game copy;
    memset(&copy, 0x55, sizeof copy);
    assert_ok(rtk_fields_decode(&game_fields, bytes, sizeof bytes, &copy));
    ck_assert_int_eq(copy.players[2].score, 70000);
    ck_assert_int_eq(copy.spawns[0].y, -2);
    ck_assert_int_eq(copy.not_state, 0x55555555);
    ck_assert(rtk_fields_equal(&game_fields, &original, &copy));
    ck_assert_uint_eq(rtk_fields_hash(&game_fields, &original),
                      rtk_fields_hash(&game_fields, &copy));
}

START_TEST(bad_bytes_are_refused_and_change_nothing) {
    uint8_t bytes[GAME_BYTES + 1] = {7};
    game state = {.round = 1};
    ck_assert_int_eq(rtk_fields_decode(&game_fields, bytes, GAME_BYTES - 1, &state),
                     RTK_TRUNCATED_DATA);
    ck_assert_int_eq(rtk_fields_decode(&game_fields, bytes, GAME_BYTES + 1, &state),
                     RTK_DAMAGED_DATA);
    bytes[2 + 2 * PLAYER_BYTES] = 2;
    ck_assert_int_eq(rtk_fields_decode(&game_fields, bytes, GAME_BYTES, &state), RTK_DAMAGED_DATA);
    ck_assert_uint_eq(state.round, 1);
}

static void assert_difference(game changed, const char *path, const char *a, const char *b) {
    const game blank = {0};
    rtk_field_difference difference;
    ck_assert(rtk_fields_differ(&game_fields, &blank, &changed, &difference));
    ck_assert_str_eq(difference.path, path);
    ck_assert_str_eq(difference.a, a);
    ck_assert_str_eq(difference.b, b);
    ck_assert(!rtk_fields_equal(&game_fields, &blank, &changed));
}

START_TEST(a_difference_names_the_field_and_both_values) {
    assert_difference((game){.players[2].score = -3, .prize = 1}, "players[2].score", "0", "-3");
    assert_difference((game){.players[0].alive = true}, "players[0].alive", "false", "true");
    assert_difference((game){.players[1].name[2] = 'A'}, "players[1].name[2]", "0x00", "0x41");
    assert_difference((game){.players[1].ball = UINT64_MAX}, "players[1].ball", "0",
                      "18446744073709551615");
    assert_difference((game){.spawns[1].z = F16(-1.5)}, "spawns[1].z", "0", "-1.5");
    assert_difference((game){.facing.w = F16(1)}, "facing.w", "0", "1");
    assert_difference((game){.prize = INT64_C(1) << 56}, "prize", "0", "1099511627776");
    assert_difference((game){.lean = -6}, "lean", "0", "-1.5");
}

typedef struct terrain {
    player first;
    uint16_t heights[5000];
    player crowd[700];
} terrain;

START_TEST(a_large_struct_hashes_as_its_encoding) {
    static const rtk_field members[] = {
        RTK_STRUCT_FIELD(terrain, first, &player_fields),
        RTK_ARRAY_FIELD(terrain, heights, RTK_FIELD_U16),
        RTK_STRUCT_ARRAY_FIELD(terrain, crowd, &player_fields),
    };
    static const rtk_fields fields = RTK_FIELDS(terrain, members);
    static terrain land;
    static uint8_t bytes[sizeof land];
    for (size_t i = 0; i < 5000; i++) {
        land.heights[i] = (uint16_t)(i * 31);
        land.crowd[i % 700].score += (int32_t)i;
    }
    rtk_fields_encode(&fields, &land, bytes);
    ck_assert_uint_eq(rtk_fields_hash(&fields, &land),
                      rtk_checksum(bytes, rtk_fields_encoded_size(&fields)));
}

static uint64_t signature_with(rtk_field last) {
    const rtk_field members[] = {player_members[0], last};
    return rtk_fields_signature(&(rtk_fields)RTK_FIELDS(player, members));
}

START_TEST(the_signature_follows_the_encoding_and_not_the_offsets) {
    uint64_t original = signature_with((rtk_field){"a", NULL, RTK_FIELD_I32, 4, 4, 0, 0, 0});
    ck_assert(signature_with((rtk_field){"a", NULL, RTK_FIELD_I32, 8, 4, 0, 0, 0}) == original);
    ck_assert(signature_with((rtk_field){"b", NULL, RTK_FIELD_I32, 4, 4, 0, 0, 0}) != original);
    ck_assert(signature_with((rtk_field){"a", NULL, RTK_FIELD_U32, 4, 4, 0, 0, 0}) != original);
    ck_assert(signature_with((rtk_field){"a", NULL, RTK_FIELD_I32, 4, 4, 2, 0, 0}) != original);
}

static void assert_refused(rtk_field last, const char *cause) {
    const rtk_field members[] = {player_members[1], last};
    rtk_error error;
    ck_assert_int_eq(rtk_fields_check(&(rtk_fields)RTK_FIELDS(player, members), &error),
                     RTK_BAD_FIELDS);
    ck_assert_msg(strstr(error.message, cause) != NULL, "%s", error.message);
}

START_TEST(a_table_that_does_not_fit_is_refused) {
    assert_refused((rtk_field)RTK_FIELD(player, ball, RTK_FIELD_U32), "'ball' has a size");
    assert_refused((rtk_field)RTK_FIELD(game, prize, RTK_FIELD_WIDE), "'prize' lies outside");
    assert_refused((rtk_field)RTK_BYTES_FIELD(player, score), "overlaps 'score'");
    assert_refused((rtk_field)RTK_STRUCT_FIELD(player, name, NULL), "needs a table");
    assert_refused((rtk_field)RTK_STRUCT_FIELD(player, name, &game_fields), "has a size");
    assert_refused((rtk_field)RTK_SCALED_FIELD(player, ball, RTK_FIELD_I64, 31), "fraction");
    assert_refused((rtk_field){"a", NULL, 0, 0, 1, 0, 0, 0}, "unknown kind");
    assert_refused((rtk_field){NULL, NULL, RTK_FIELD_U8, 0, 1, 0, 0, 0}, "no name");
    assert_refused((rtk_field){"a", NULL, RTK_FIELD_U64, 8, 8, 1U << 29, 0, 0}, "lies outside");
}

START_TEST(a_table_that_contains_itself_is_refused) {
    rtk_fields loop = {NULL, 1, 4};
    ck_assert_int_eq(rtk_fields_check(&loop, NULL), RTK_BAD_FIELDS);
    loop.items = &(rtk_field){"again", &loop, RTK_FIELD_STRUCT, 0, 4, 0, 0, 0};
    ck_assert_int_eq(rtk_fields_check(&loop, NULL), RTK_BAD_FIELDS);
}

START_TEST(a_null_table_has_no_fields) {
    assert_ok(rtk_fields_check(NULL, NULL));
    assert_ok(rtk_fields_decode(NULL, NULL, 0, NULL));
    ck_assert_uint_eq(rtk_fields_encoded_size(NULL), 0);
    ck_assert(rtk_fields_equal(NULL, NULL, NULL));
    ck_assert_uint_eq(rtk_fields_hash(NULL, NULL), UINT64_C(0x2d06800538d394c2));
}

START_TEST(readers_and_writers_stay_in_bounds) {
    uint8_t bytes[6] = {0};
    byte_writer out = writer_of(bytes, 5);
    write_u32(&out, 0x04030201);
    ck_assert(writer_fits(&out));
    write_u16(&out, 0xffff);
    write_u8(&out, 0xff);
    ck_assert(!writer_fits(&out));
    ck_assert_uint_eq(out.size, 7);
    ck_assert_mem_eq(bytes, "\1\2\3\4\0\0", sizeof bytes);

    byte_reader in = reader_of(bytes, 4);
    ck_assert_uint_eq(read_u16(&in), 0x0201);
    ck_assert_uint_eq(read_u32(&in), 0);
    ck_assert_uint_eq(read_u8(&in), 0);
    ck_assert(in.failed && !reader_finished(&in));
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_encoding_is_little_endian_and_packed);
    tcase_add_test(tests, decoding_restores_the_fields_and_nothing_else);
    tcase_add_test(tests, bad_bytes_are_refused_and_change_nothing);
    tcase_add_test(tests, a_difference_names_the_field_and_both_values);
    tcase_add_test(tests, a_large_struct_hashes_as_its_encoding);
    tcase_add_test(tests, the_signature_follows_the_encoding_and_not_the_offsets);
    tcase_add_test(tests, a_table_that_does_not_fit_is_refused);
    tcase_add_test(tests, a_table_that_contains_itself_is_refused);
    tcase_add_test(tests, a_null_table_has_no_fields);
    tcase_add_test(tests, readers_and_writers_stay_in_bounds);
}
