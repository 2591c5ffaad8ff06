/* That every field of every kind of record travels in state mode, or is marked as local. */
#include <string.h>

#include <retick/snapshot.h>

#include "engine/snapshot/field_kinds.h"
#include "engine/snapshot/walk.h"
#include "engine/world/world.h"
#include "net/replica/record.h"
#include "net/wire/protocol.h"
#include "tests/net/park.h"

static const rtk_allocator heap = {0};
static const rtk_sharing open_sharing = {.share_seed = true};

static bool is_listed(const char *const *names, const rtk_field *field) {
    bool listed = false;
    for (uint32_t i = 0; i < MAX_LISTED_FIELDS; i++) {
        listed |= rtk_names_field(names[i], field);
    }
    return listed;
}

static bool part_has_field(const record_part *part, const char *name) {
    bool found = false;
    for (uint32_t i = 0; part != NULL && i < part->fields.count; i++) {
        found |= rtk_names_field(name, &part->fields.items[i]);
    }
    return found;
}

static void assert_names_a_field(record_kind kind, const char *name) {
    const record_part *head = &rtk_describe(kind)->head;
    ck_assert_msg(name == NULL || part_has_field(head, name) || part_has_field(head->item, name),
                  "net/replica/schema.c lists '%s', which a %s lacks", name,
                  rtk_describe(kind)->name);
}

START_TEST(every_kind_has_a_route_and_every_exception_names_a_field) {
    record_kind kind = (record_kind)_i;
    const record_policy *policy = rtk_record_policy(kind);
    schema layout;
    assert_ok(rtk_schema_init(&layout, &open_sharing, &heap));
    record_route route = layout.kinds[kind].route;
    ck_assert_msg(route != ROUTE_UNDECIDED && (route != ROUTE_LOCAL || policy->route == route),
                  "give the kind '%s' a route in net/replica/schema.c", rtk_describe(kind)->name);
    for (uint32_t i = 0; i < MAX_LISTED_FIELDS; i++) {
        assert_names_a_field(kind, policy->local[i]);
        assert_names_a_field(kind, policy->quantized[i]);
    }
    assert_names_a_field(kind, policy->secret);
    assert_names_a_field(kind, policy->item_count);
    rtk_schema_release(&layout, &heap);
}
END_TEST

static void assert_fields_arrived(record_kind kind, const rtk_fields *fields, const uint8_t *sent,
                                  const uint8_t *arrived) {
    const record_policy *policy = rtk_record_policy(kind);
    for (const rtk_field *field = fields->items; field < fields->items + fields->count; field++) {
        bool same = memcmp(sent + field->offset, arrived + field->offset, member_size(field)) == 0;
        ck_assert_msg(same || is_listed(policy->local, field) ||
                          is_listed(policy->quantized, field),
                      "%s.%s does not travel", rtk_describe(kind)->name, field->name);
    }
}

/* No byte of the head is zero, so none can arrive by chance. */
START_TEST(every_field_of_a_head_survives_the_wire) {
    record_kind kind = (record_kind)_i;
    schema layout;
    assert_ok(rtk_schema_init(&layout, &open_sharing, &heap));
    kind_schema plan = layout.kinds[kind];
    plan.head = &(record_part){.fields = plan.head->fields};
    plan.item = NULL;
    uint8_t head[MAX_PART_SIZE];
    for (size_t i = 0; i < sizeof head; i++) {
        head[i] = (uint8_t)(i % 255 + 1);
    }
    record_buffer copy = {.allocator = &heap};
    ck_assert(rtk_project_record(&plan, head, (id_filter){0}, &copy));
    uint8_t bytes[2 * MAX_PART_SIZE];
    bit_writer writer = {.data = bytes, .capacity = sizeof bytes};
    rtk_put_record(&writer, &(part_memory){0}, &plan, &copy);
    bit_reader reader = {.data = bytes, .size = rtk_finish_writing(&writer)};
    ck_assert(rtk_get_record(&reader, &(part_memory){0}, &plan, MAX_PART_SIZE, &copy));
    ck_assert(read_exactly(&reader));
    assert_fields_arrived(kind, &plan.head->fields, head, (const uint8_t *)copy.words.items);
    rtk_release(&heap, copy.words.items);
    rtk_schema_release(&layout, &heap);
}
END_TEST

static void assert_record_arrived(record_cursor at, const rtk_world *client) {
    const record_description *kind = rtk_describe(at.name.kind);
    const uint8_t *arrived = store_find(&client->records, at.name.kind, at.name.key);
    if (arrived == NULL) {
        ck_abort_msg("the client lacks the %s", rtk_record_label(at.name).text);
        return;
    }
    const uint8_t *sent = at.record;
    assert_fields_arrived(at.name.kind, &kind->head.fields, sent, arrived);
    uint32_t items = kind->items_are_solver_state ? 0 : item_count(&kind->head, sent);
    for (size_t i = 0; i < items; i++) {
        const rtk_fields *fields = &kind->head.item->fields;
        size_t offset = kind->head.fields.size + i * fields->size;
        assert_fields_arrived(at.name.kind, fields, sent + offset, arrived + offset);
    }
}

/* The spectator joins late, and runs no rules, so it has only what travelled. */
START_TEST(a_client_that_sees_everything_ends_with_every_record) {
    static rig test;
    park_state park;
    uint64_t seed = (uint64_t)_i;
    park_init(&test, &park, rough, &seed);
    test.def.sharing.share_seed = test.client_def.sharing.share_seed = true;
    test.def.last_frame = 100 + 7 * seed;
    rig_start(&test);
    test.client_def.players = 0;
    test.client_def.game.tick = test.client_def.game.after_step = NULL;
    const guest *spectator = rig_join(&test);
    rig_run(&test, 0.8);
    assert_ok(rtk_host_set_watched_seat(test.host, guest_info(spectator).peer, RTK_WHOLE_WORLD));
    rig_run_to(&test, test.def.last_frame);
    rig_finish(&test);

    uint32_t seen[RECORD_KINDS] = {0};
    FOR_EACH_RECORD(at, &test.def.world->records) {
        record_route route = rtk_record_policy(at.name.kind)->route;
        if (route != ROUTE_LOCAL && route != ROUTE_HEADER) {
            assert_record_arrived(at, guest_world(spectator));
        }
        seen[at.name.kind]++;
    }
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        ck_assert_msg(seen[kind] > 0 || rtk_record_policy((record_kind)kind)->route == ROUTE_LOCAL,
                      "add a %s to tests/net/park.c", rtk_describe(kind)->name);
    }
    rig_assert_converged(&test, spectator);
    assert_ok(rtk_world_validate(guest_world(spectator), NULL));
    rig_destroy(&test);
}
END_TEST

static bool flip_a_bit(tapped_message *message, void *user) {
    rtk_random *random = user;
    bool is_news = message->channel == RTK_CHANNEL_RELIABLE && message->data[0] == MESSAGE_NEWS;
    bool is_long = message->size > 24; /* an update, or news with records */
    if ((is_news || message->channel == RTK_CHANNEL_UNRELIABLE) && is_long &&
        rtk_random_below(random, 3) == 0) {
        uint32_t at = 12 + rtk_random_below(random, (uint32_t)message->size - 12);
        message->data[at] ^= (uint8_t)(1U << rtk_random_below(random, 8));
        reseal(message);
    }
    return false;
}

START_TEST(damaged_records_leave_a_clients_world_sound) {
    static rig test;
    park_state park;
    uint64_t seed = (uint64_t)_i;
    rtk_random random = rtk_random_stream(seed, 0);
    park_init(&test, &park, perfect, &seed);
    test.def.interest.radius = RTK_INT(12);
    test.def.start_players = 1;
    test.def.countdown_us = 200000;
    rig_host(&test);
    guest *one = rig_join(&test);
    one->tap.inspect = flip_a_bit;
    one->tap.user = &random;
    for (int round = 0; round < 10; round++) {
        rig_run(&test, 0.15);
        assert_ok(rtk_world_validate(guest_world(one), NULL));
    }
    rig_destroy(&test);
}
END_TEST

static uint64_t digest_of(const schema *layout, record_kind kind, const void *record) {
    record_buffer copy = {.allocator = &heap};
    ck_assert(rtk_project_record(&layout->kinds[kind], record, (id_filter){0}, &copy));
    uint64_t digest = rtk_projection_digest(kind, &copy);
    rtk_release(&heap, copy.words.items);
    return digest;
}

/* Or the whole record would be sent reliably in every update. */
START_TEST(what_a_step_writes_to_a_structural_record_is_local) {
    static rig tests[2];
    park_state park;
    for (int i = 0; i < 2; i++) {
        park_init(&tests[i], &park, perfect, &(uint64_t){0});
    }
    for (int frame = 0; frame < RIG_FPS / 2; frame++) {
        assert_ok(rtk_world_step(tests[1].def.world));
    }
    schema layout;
    assert_ok(rtk_schema_init(&layout, &open_sharing, &heap));
    FOR_EACH_RECORD(at, &tests[1].def.world->records) {
        record_kind kind = at.name.kind;
        const void *before = store_find(&tests[0].def.world->records, kind, at.name.key);
        ck_assert_msg(!is_structural(&layout, kind) ||
                          digest_of(&layout, kind, at.record) == digest_of(&layout, kind, before),
                      "a step changes the %s: mark the field in net/replica/schema.c",
                      rtk_record_label(at.name).text);
    }
    rtk_schema_release(&layout, &heap);
    rig_destroy(&tests[0]);
    rig_destroy(&tests[1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, damaged_records_leave_a_clients_world_sound, 0,
                        long_tests() ? 400 : 40);
    tcase_add_test(tests, what_a_step_writes_to_a_structural_record_is_local);
    tcase_add_loop_test(tests, every_kind_has_a_route_and_every_exception_names_a_field, 0,
                        RECORD_KINDS);
    tcase_add_loop_test(tests, every_field_of_a_head_survives_the_wire, 0, RECORD_KINDS);
    tcase_add_loop_test(tests, a_client_that_sees_everything_ends_with_every_record, 0, 4);
}
