#include "net/session/chronicle.h"

#include "rollback/frames.h"

bool rtk_chronicle_reserve(chronicle *story, const rtk_allocator *allocator) {
    return array_reserve(allocator, &story->entries, (size_t)story->entries.count + 1);
}

const chronicle_entry *rtk_chronicle_add_command(chronicle *story, uint64_t frame,
                                                 const rtk_command *command) {
    if (command->seat != RTK_NO_SEAT) {
        story->total.commands[command->seat]++;
    }
    array_append(&story->entries, ((chronicle_entry){.frame = frame, .command = *command}));
    return &story->entries.items[story->entries.count - 1];
}

void rtk_chronicle_add_level(chronicle *story, uint64_t frame, uint64_t level_name) {
    chronicle_entry entry = {.frame = frame,
                             .level = ++story->total.levels,
                             .level_name = level_name,
                             .command.seat = RTK_NO_SEAT};
    array_append(&story->entries, entry);
}

static bool lies_before(const chronicle_entry *entry, match_point point) {
    return entry->level != 0 ? entry->level <= point.levels : entry->frame < point.frame;
}

uint32_t rtk_chronicle_place(const chronicle *story, match_point point) {
    uint32_t place = story->entries.count;
    while (place > 0 && !lies_before(&story->entries.items[place - 1], point)) {
        place--;
    }
    return place;
}

match_tally rtk_chronicle_tally(const chronicle *story, match_point point) {
    match_tally tally = story->total;
    tally.levels = point.levels;
    for (uint32_t i = rtk_chronicle_place(story, point); i < story->entries.count; i++) {
        rtk_seat seat = story->entries.items[i].command.seat;
        if (seat != RTK_NO_SEAT) {
            tally.commands[seat]--;
        }
    }
    return tally;
}

void rtk_chronicle_cut(chronicle *story, match_point point) {
    story->total = rtk_chronicle_tally(story, point);
    story->entries.count = rtk_chronicle_place(story, point);
}

void rtk_chronicle_forget(chronicle *story, uint64_t needed, uint64_t span) {
    const chronicle_entry *entries = story->entries.items;
    uint32_t count = story->entries.count;
    uint64_t first = needed - earlier(needed, span);
    if (count > MAX_RETOLD_ENTRIES) {
        first = later(first, earlier(entries[count - MAX_RETOLD_ENTRIES - 1].frame + 1, needed));
    }
    story->first_frame = later(story->first_frame, first);
    uint32_t old = 0;
    while (old < count && entries[old].frame < first) {
        old++;
    }
    array_remove_first(&story->entries, old);
}

bool rtk_chronicle_leads(const chronicle *story, match_point from, match_point to,
                         uint64_t level_name) {
    if (from.frame < story->first_frame || !point_is_within(from, to)) {
        return false;
    }
    uint32_t start = rtk_chronicle_place(story, from);
    uint32_t end = rtk_chronicle_place(story, to);
    bool has_next_level = false;
    for (uint32_t i = start; i < end; i++) {
        has_next_level |= level_name != 0 && story->entries.items[i].level_name == level_name;
    }
    return end - start <= MAX_RETOLD_ENTRIES && to.levels - from.levels == (uint32_t)has_next_level;
}

void rtk_write_entry(const chronicle_entry *entry, packet *message) {
    rtk_begin_message(entry->level != 0 ? MESSAGE_LEVEL : MESSAGE_COMMAND, message);
    put_value(&message->bits, entry->frame);
    if (entry->level != 0) {
        put_flag(&message->bits, true);
    } else {
        put_value(&message->bits, (uint32_t)(entry->command.seat + 1));
        put_rest(&message->bits, entry->command.bytes, entry->command.size);
    }
}

void rtk_put_counts(bit_writer *writer, const uint32_t *counts, rtk_seats seats) {
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (has_seat(seats, seat)) {
            put_value(writer, counts[seat]);
        }
    }
}

void rtk_get_counts(bit_reader *reader, uint32_t *counts, rtk_seats seats) {
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (has_seat(seats, seat)) {
            counts[seat] = get_value(reader, UINT32_MAX);
        }
    }
}
