#include "rollback/record/digests.h"

#include <inttypes.h>

#include "rollback/mismatch.h"

static const rtk_field motion_fields[] = {
    RTK_FIELD(rtk_body_state, center, RTK_FIELD_FINE3),
    RTK_FIELD(rtk_body_state, rotation, RTK_FIELD_FINE_QUAT),
    RTK_FIELD(rtk_body_state, velocity, RTK_FIELD_FINE3),
    RTK_FIELD(rtk_body_state, spin, RTK_FIELD_FINE3),
    RTK_FIELD(rtk_body_state, asleep, RTK_FIELD_BOOL),
    RTK_FIELD(rtk_body_state, still_substeps, RTK_FIELD_U32),
};

enum {
    MOTION_FIELDS = COUNT_OF(motion_fields)
};

void rtk_digester_release(digester *work) {
    RELEASE_ALL(work->out.allocator, work->previous.items, work->current.items, work->changed.items,
                work->out.bytes);
}

static uint8_t digest_field(const rtk_field *field, const void *object) {
    const rtk_fields alone = {field, 1, 0};
    return (uint8_t)rtk_fields_hash(&alone, object);
}

static bool precedes(const record_info *a, const record_info *b) {
    return a->kind != b->kind ? a->kind < b->kind : a->key < b->key;
}

/* A record that is gone is listed with the hash 0. */
static void find_changed(digester *work) {
    const record_array *before = &work->previous;
    const record_array *now = &work->current;
    uint32_t i = 0;
    uint32_t k = 0;
    work->changed.count = 0;
    while (i < before->count || k < now->count) {
        if (k == now->count || (i < before->count && precedes(&before->items[i], &now->items[k]))) {
            record_info gone = before->items[i++];
            gone.hash = 0;
            array_append(&work->changed, gone);
            continue;
        }
        const record_info *record = &now->items[k++];
        bool existed = i < before->count && !precedes(record, &before->items[i]);
        if (!existed || before->items[i++].hash != record->hash) {
            array_append(&work->changed, *record);
        }
    }
}

static bool list_records(digester *work, const rtk_world *world) {
    const rtk_allocator *allocator = work->out.allocator;
    uint32_t count = rtk_world_records(world, NULL, 0);
    if (!array_reserve(allocator, &work->current, count) ||
        !array_reserve(allocator, &work->changed, (size_t)count + work->previous.count)) {
        return false;
    }
    work->current.count = rtk_world_records(world, work->current.items, count);
    find_changed(work);
    record_array spare = work->previous;
    work->previous = work->current;
    work->current = spare;
    return true;
}

static void write_motion_digests(digester *work, const rtk_world *world) {
    uint8_t sums[MOTION_FIELDS] = {0};
    for (uint32_t i = 0; i < work->changed.count; i++) {
        const record_info *record = &work->changed.items[i];
        rtk_body_state state;
        if (record->kind != RECORD_MOTION ||
            rtk_body_get_state(world, record->key, &state) != RTK_OK) {
            continue;
        }
        for (uint32_t k = 0; k < MOTION_FIELDS; k++) {
            sums[k] = (uint8_t)(sums[k] + digest_field(&motion_fields[k], &state));
        }
    }
    write_bytes(&work->out, sums, sizeof sums);
}

/* Records of one kind with consecutive keys. */
static uint32_t run_length(const record_array *records, uint32_t first) {
    const record_info *start = &records->items[first];
    uint32_t length = 1;
    while (first + length < records->count && start[length].kind == start->kind &&
           start[length].key == start->key + length) {
        length++;
    }
    return length;
}

static void write_record_digests(digester *work) {
    uint64_t last_key = 0;
    for (uint32_t first = 0; first < work->changed.count;) {
        const record_info *run = &work->changed.items[first];
        uint32_t length = run_length(&work->changed, first);
        bool same_kind = first > 0 && run[-1].kind == run->kind;
        write_u8(&work->out, (uint8_t)run->kind);
        write_varint(&work->out, run->key - (same_kind ? last_key : 0));
        write_varint(&work->out, length);
        for (uint32_t i = 0; i < length; i++) {
            write_u8(&work->out, (uint8_t)run[i].hash);
        }
        last_key = run[length - 1].key;
        first += length;
    }
}

static uint32_t count_fields(const rtk_fields *fields) {
    return fields != NULL ? fields->count : 0;
}

bool rtk_digester_run(digester *work, const rtk_timeline *timeline) {
    const rtk_fields *state = timeline->def.game.state;
    work->out.size = 0;
    if (!list_records(work, timeline->def.world)) {
        return false;
    }
    write_motion_digests(work, timeline->def.world);
    write_varint(&work->out, count_fields(state));
    for (uint32_t i = 0; i < count_fields(state); i++) {
        write_u8(&work->out, digest_field(&state->items[i], timeline->def.state));
    }
    write_record_digests(work);
    return writer_fits(&work->out);
}

void rtk_write_state_names(byte_writer *out, const rtk_fields *state) {
    size_t size = 0;
    for (uint32_t i = 0; i < count_fields(state); i++) {
        size += strlen(state->items[i].name) + 1;
    }
    write_varint(out, size);
    for (uint32_t i = 0; i < count_fields(state); i++) {
        write_bytes(out, state->items[i].name, strlen(state->items[i].name) + 1);
    }
}

typedef struct digest_reader {
    uint8_t motion[MOTION_FIELDS];
    byte_reader state;
    byte_reader records;
    record_info record; /* the one last read */
    uint64_t left_in_run;
} digest_reader;

static digest_reader open_digests(byte_reader in) {
    digest_reader reader = {.record.kind = UINT32_MAX};
    read_bytes(&in, reader.motion, sizeof reader.motion);
    reader.state = read_sized(&in);
    reader.records = in;
    return reader;
}

static bool next_record(digest_reader *reader) {
    byte_reader *in = &reader->records;
    record_info *record = &reader->record;
    if (reader->left_in_run == 0) {
        uint32_t kind = read_u8(in);
        record->key = (kind == record->kind ? record->key : 0) + read_varint(in);
        record->kind = kind;
        reader->left_in_run = read_varint(in);
    } else {
        record->key++;
    }
    reader->left_in_run--;
    record->hash = read_u8(in);
    return !in->failed;
}

static const record_info *first_unlike_record(digest_reader *a, digest_reader *b) {
    for (;;) {
        bool in_a = next_record(a);
        bool in_b = next_record(b);
        if (!in_a || !in_b) {
            const record_info *rest = in_a ? &a->record : &b->record;
            return in_a || in_b ? rest : NULL;
        }
        if (precedes(&b->record, &a->record)) {
            return &b->record;
        }
        if (precedes(&a->record, &b->record) || a->record.hash != b->record.hash) {
            return &a->record;
        }
    }
}

/* Takes copies of readers that are at their first record. */
static uint32_t count_unlike_motions(digest_reader a, digest_reader b) {
    uint32_t count = 0;
    bool in_a = next_record(&a);
    bool in_b = next_record(&b);
    while (in_a || in_b) {
        bool only_a = !in_b || (in_a && precedes(&a.record, &b.record));
        bool only_b = !in_a || (in_b && precedes(&b.record, &a.record));
        uint32_t kind = only_b ? b.record.kind : a.record.kind;
        count += kind == RECORD_MOTION && (only_a || only_b || a.record.hash != b.record.hash);
        in_a = only_b ? in_a : next_record(&a);
        in_b = only_a ? in_b : next_record(&b);
    }
    return count;
}

/* The digests of the fields are sums over the bodies, so with several at fault the field is that of
 * any of them. It is empty if only contacts or pending forces differ. */
static const char *unlike_motion_field(const digest_reader *a, const digest_reader *b) {
    for (uint32_t i = 0; i < MOTION_FIELDS; i++) {
        if (a->motion[i] != b->motion[i]) {
            return motion_fields[i].name;
        }
    }
    return "";
}

static bool explain_state(digest_reader *a, digest_reader *b, byte_reader names,
                          rtk_mismatch *mismatch) {
    while (reader_left(&a->state) > 0 && reader_left(&b->state) > 0 && reader_left(&names) > 0) {
        const uint8_t *name = names.bytes + names.position;
        const uint8_t *end = memchr(name, 0, reader_left(&names));
        if (end == NULL) {
            return false;
        }
        (void)read_span(&names, (size_t)(end - name) + 1);
        uint8_t digest = read_u8(&a->state);
        if (digest != read_u8(&b->state)) {
            rtk_mismatch_place(mismatch, "state", (const char *)name, NULL);
            return true;
        }
    }
    return false;
}

bool rtk_digests_explain(const byte_reader first[2], const byte_reader next[2],
                         byte_reader state_names, rtk_mismatch *mismatch) {
    digest_reader a = open_digests(first[0]);
    digest_reader b = open_digests(first[1]);
    digest_reader next_a = open_digests(next[0]);
    digest_reader next_b = open_digests(next[1]);
    uint32_t unlike_motions = count_unlike_motions(a, b);
    const record_info *record = first_unlike_record(&a, &b);
    if (record == NULL && explain_state(&a, &b, state_names, mismatch)) {
        return true;
    }
    bool is_guess = record == NULL;
    record = is_guess ? first_unlike_record(&next_a, &next_b) : record;
    const char *field = unlike_motion_field(&a, &b);
    if (record != NULL) {
        field = record->kind == RECORD_MOTION ? field : "";
        rtk_mismatch_in_record(mismatch, record->kind, record->key, field, NULL);
        if (is_guess) {
            rtk_mismatch_remark(mismatch, ", judging by the frame after");
        } else if (field[0] != '\0' && unlike_motions > 1) {
            rtk_mismatch_remark(mismatch,
                                ", or that field of another of the %" PRIu32 " bodies that differ",
                                unlike_motions);
        }
    } else if (field[0] != '\0') {
        rtk_mismatch_place(mismatch, rtk_record_kind_name(RECORD_MOTION), field, NULL);
    }
    return mismatch->found;
}
