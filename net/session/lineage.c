#include "net/session/lineage.h"

#include "rollback/frames.h"

bool rtk_lineage_has(const lineage *history, reign name, match_point point) {
    for (uint32_t i = 0; i < history->count; i++) {
        if (history->past[i].name == name) {
            return point_is_within(point, history->past[i].end);
        }
    }
    return name == history->current;
}

void rtk_lineage_fork(lineage *history, match_point point, rtk_peer successor) {
    history->count = (uint32_t)earlier(history->count + 1, MAX_FORKS);
    for (uint32_t i = history->count - 1; i > 0; i--) {
        past_reign older = history->past[i - 1];
        older.end = point_is_within(older.end, point) ? older.end : point;
        history->past[i] = older;
    }
    history->past[0] = (past_reign){history->current, point};
    history->current = ((history->current >> PEER_BITS) + 1) << PEER_BITS | successor;
}

void rtk_put_point(bit_writer *writer, match_point point) {
    put_value(writer, point.frame);
    put_value(writer, point.levels);
}

match_point rtk_get_point(bit_reader *reader) {
    uint64_t frame = get_frame(reader);
    return (match_point){frame, get_value(reader, UINT32_MAX)};
}

void rtk_put_lineage(bit_writer *writer, const lineage *history) {
    rtk_put_bits(writer, history->current, 64);
    put_value(writer, history->count);
    for (uint32_t i = 0; i < history->count; i++) {
        rtk_put_bits(writer, history->past[i].name, 64);
        rtk_put_point(writer, history->past[i].end);
    }
}

lineage rtk_get_lineage(bit_reader *reader) {
    lineage history = {.current = rtk_get_bits(reader, 64)};
    history.count = get_value(reader, MAX_FORKS);
    for (uint32_t i = 0; i < history.count; i++) {
        history.past[i].name = rtk_get_bits(reader, 64);
        history.past[i].end = rtk_get_point(reader);
    }
    return history;
}
