#include "net/replica/event_codec.h"

#include <string.h>

#include <retick/scalar.h>

#include "net/replica/record.h"
#include "net/wire/protocol.h"

enum {
    KIND_ORDER = 2,
    MAX_KIND = 31, /* a ledger has a bit for each */
    WIDTH_ORDER = 4,
    COMMON_BITS = 2,
};

/* The components that a level or upright normal has. */
static const fix16_t common_components[] = {0, RTK_ONE, -RTK_ONE};

/* Numbers */

/* A flag for zero, then a width and that many bits, without the leading one. */
static void put_word(bit_writer *writer, uint64_t value) {
    put_flag(writer, value != 0);
    if (value != 0) {
        uint32_t width = (uint32_t)bit_length(value) - 1;
        rtk_put_number(writer, width, WIDTH_ORDER);
        rtk_put_bits(writer, value, width);
    }
}

static uint64_t get_word(bit_reader *reader) {
    if (!get_flag(reader)) {
        return 0;
    }
    uint32_t width = get_count(reader, WIDTH_ORDER, 63);
    return UINT64_C(1) << width | rtk_get_bits(reader, width);
}

static uint32_t get_short_word(bit_reader *reader) {
    uint64_t value = get_word(reader);
    reader->failed |= value > UINT32_MAX;
    return (uint32_t)value;
}

static fix16_t get_fix16(bit_reader *reader) {
    return (fix16_t)unzigzag(get_short_word(reader));
}

static void put_point(bit_writer *writer, rtk_vec3 point) {
    const uint64_t codes[] = {zigzag(point.x), zigzag(point.y), zigzag(point.z)};
    uint32_t width = (uint32_t)bit_length(codes[0] | codes[1] | codes[2]);
    rtk_put_number(writer, width, WIDTH_ORDER);
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        rtk_put_bits(writer, codes[i], width);
    }
}

static rtk_vec3 get_point(bit_reader *reader) {
    uint32_t width = get_count(reader, WIDTH_ORDER, 32);
    rtk_vec3 point = {.x = (fix16_t)unzigzag(rtk_get_bits(reader, width))};
    point.y = (fix16_t)unzigzag(rtk_get_bits(reader, width));
    point.z = (fix16_t)unzigzag(rtk_get_bits(reader, width));
    return point;
}

static void put_component(bit_writer *writer, fix16_t value) {
    uint32_t place = 0;
    while (place < COUNT_OF(common_components) && common_components[place] != value) {
        place++;
    }
    rtk_put_bits(writer, place, COMMON_BITS);
    if (place == COUNT_OF(common_components)) {
        rtk_put_number(writer, zigzag(value), FIX16_BITS);
    }
}

static fix16_t get_component(bit_reader *reader) {
    uint64_t place = rtk_get_bits(reader, COMMON_BITS);
    return place < COUNT_OF(common_components) ? common_components[place]
                                               : (fix16_t)get_signed(reader, FIX16_BITS, INT32_MAX);
}

static void put_optional_id(bit_writer *writer, rtk_id id) {
    put_flag(writer, id != 0);
    if (id != 0) {
        rtk_put_id(writer, id);
    }
}

static rtk_id get_optional_id(bit_reader *reader) {
    return get_flag(reader) ? rtk_get_id(reader) : 0;
}

/* What a physics event is about */

static void put_shape_ref(bit_writer *writer, const rtk_shape_ref *ref) {
    put_optional_id(writer, ref->body);
    bool has_more = (ref->body_tag | ref->shape_tag | ref->shape | ref->part) != 0;
    put_flag(writer, has_more);
    if (has_more) {
        put_word(writer, ref->body_tag);
        put_word(writer, ref->shape_tag);
        put_word(writer, ref->shape);
        put_word(writer, ref->part);
    }
}

static rtk_shape_ref get_shape_ref(bit_reader *reader) {
    rtk_shape_ref ref = {.body = get_optional_id(reader)};
    if (get_flag(reader)) {
        ref.body_tag = get_word(reader);
        ref.shape_tag = get_word(reader);
        ref.shape = get_short_word(reader);
        ref.part = get_short_word(reader);
    }
    return ref;
}

static bool have_same_subject(const rtk_event *x, const rtk_event *y) {
    return memcmp(&x->a, &y->a, sizeof x->a) == 0 && memcmp(&x->b, &y->b, sizeof x->b) == 0 &&
           x->joint == y->joint && x->joint_tag == y->joint_tag;
}

/* Returns the recent event that it named, or a blank one. */
static rtk_event put_subject(bit_writer *writer, const event_codec *codec, const rtk_event *event) {
    for (uint32_t age = 1; age <= RECENT_EVENTS; age++) {
        uint32_t place = (codec->next_place - age) % RECENT_EVENTS;
        if (have_same_subject(&codec->recent[place], event)) {
            put_flag(writer, true);
            rtk_put_bits(writer, place, RECENT_EVENT_BITS);
            return codec->recent[place];
        }
    }
    put_flag(writer, false);
    put_shape_ref(writer, &event->a);
    put_shape_ref(writer, &event->b);
    put_optional_id(writer, event->joint);
    put_word(writer, event->joint_tag);
    return (rtk_event){0};
}

static rtk_event get_subject(bit_reader *reader, const event_codec *codec) {
    if (get_flag(reader)) {
        return codec->recent[rtk_get_bits(reader, RECENT_EVENT_BITS)];
    }
    rtk_event event = {.a = get_shape_ref(reader)};
    event.b = get_shape_ref(reader);
    event.joint = get_optional_id(reader);
    event.joint_tag = get_word(reader);
    return event;
}

/* Where it happened */

static bool have_same_place(const rtk_event *x, const rtk_event *y) {
    return memcmp(&x->point, &y->point, sizeof x->point) == 0 &&
           memcmp(&x->normal, &y->normal, sizeof x->normal) == 0;
}

static void put_place(bit_writer *writer, const rtk_event *named, const rtk_event *event) {
    bool has_place = !have_same_place(event, &(rtk_event){0});
    put_flag(writer, has_place);
    if (!has_place) {
        return;
    }
    bool moved = !have_same_place(event, named);
    put_flag(writer, moved);
    if (moved) {
        put_point(writer, event->point);
        put_component(writer, event->normal.x);
        put_component(writer, event->normal.y);
        put_component(writer, event->normal.z);
    }
}

/* `event` starts with the place of the recent one that it named. */
static void get_place(bit_reader *reader, rtk_event *event) {
    if (!get_flag(reader)) {
        event->point = (rtk_vec3){0, 0, 0};
        event->normal = (rtk_vec3){0, 0, 0};
    } else if (get_flag(reader)) {
        event->point = get_point(reader);
        event->normal.x = get_component(reader);
        event->normal.y = get_component(reader);
        event->normal.z = get_component(reader);
    }
}

/* Whole events */

static void remember(event_codec *codec, const rtk_event *event) {
    codec->recent[codec->next_place++ % RECENT_EVENTS] = *event;
}

static void put_physics_event(bit_writer *writer, event_codec *codec, const rtk_event *event) {
    rtk_event named = put_subject(writer, codec, event);
    rtk_put_number(writer, (uint32_t)event->kind, KIND_ORDER);
    put_place(writer, &named, event);
    put_word(writer, zigzag(event->speed));
    put_word(writer, zigzag(event->impulse));
    remember(codec, event);
}

static rtk_event get_physics_event(bit_reader *reader, event_codec *codec) {
    rtk_event event = get_subject(reader, codec);
    event.kind = (rtk_event_kind)get_count(reader, KIND_ORDER, MAX_KIND);
    get_place(reader, &event);
    event.speed = get_fix16(reader);
    event.impulse = unzigzag(get_word(reader));
    remember(codec, &event);
    return event;
}

static void put_game_event(bit_writer *writer, const rtk_game_event *event) {
    put_word(writer, event->kind);
    put_word(writer, event->key);
    put_optional_id(writer, event->body);
    put_word(writer, zigzag(event->value));
    put_point(writer, event->point);
}

static rtk_game_event get_game_event(bit_reader *reader) {
    rtk_game_event event = {.kind = get_short_word(reader)};
    event.key = get_word(reader);
    event.body = get_optional_id(reader);
    event.value = unzigzag(get_word(reader));
    event.point = get_point(reader);
    return event;
}

void rtk_put_event(bit_writer *writer, event_codec *codec, const rtk_notice *event) {
    uint64_t *frame = &codec->frames[source_of(event)];
    rtk_put_number(writer, event->frame - *frame, 0);
    *frame = event->frame;
    if (event->from_game) {
        put_game_event(writer, &event->game);
    } else {
        put_physics_event(writer, codec, &event->physics);
    }
}

rtk_notice rtk_get_event(bit_reader *reader, event_codec *codec, event_source source) {
    uint64_t frames = rtk_get_number(reader, 0);
    reader->failed |= frames > FRAME_LIMIT - codec->frames[source];
    codec->frames[source] += reader->failed ? 0 : frames;
    rtk_notice event = {.frame = codec->frames[source], .from_game = source == GAME_EVENTS};
    if (event.from_game) {
        event.game = get_game_event(reader);
    } else {
        event.physics = get_physics_event(reader, codec);
    }
    return event;
}
