#include "net/replica/update.h"

#include "net/wire/serial.h"
#include "net/wire/tick_packet.h"

enum {
    SERIAL_BITS = 16,
    ID_COUNTER_ORDER = 8
};

static int64_t get_serial(bit_reader *reader, int64_t near) {
    return nearest_serial(near, rtk_get_bits(reader, SERIAL_BITS), SERIAL_BITS);
}

void rtk_put_update_header(bit_writer *writer, const update_header *header) {
    rtk_put_bits(writer, (uint64_t)header->number, SERIAL_BITS);
    rtk_put_short_frame(writer, header->frame);
    rtk_put_bits(writer, (uint64_t)header->news, SERIAL_BITS);
    put_flag(writer, header->news_is_out);
    put_flag(writer, header->shared_is_out);
}

update_header rtk_get_update_header(bit_reader *reader, const receipt *near, uint64_t near_frame) {
    update_header header = {.number = get_serial(reader, near->newest)};
    header.frame = rtk_get_short_frame(reader, near_frame);
    header.news = get_serial(reader, near->news);
    header.news_is_out = get_flag(reader);
    header.shared_is_out = get_flag(reader);
    return header;
}

void rtk_put_receipt(bit_writer *writer, const receipt *taken) {
    rtk_put_bits(writer, (uint64_t)taken->newest, SERIAL_BITS);
    rtk_put_bits(writer, taken->taken, RECEIPT_SPAN);
    rtk_put_bits(writer, (uint64_t)taken->news, SERIAL_BITS);
}

receipt rtk_get_receipt(bit_reader *reader, const receipt *near) {
    receipt taken = {.newest = get_serial(reader, near->newest)};
    taken.taken = (uint32_t)rtk_get_bits(reader, RECEIPT_SPAN);
    taken.news = get_serial(reader, near->news);
    return taken;
}

void rtk_put_id(bit_writer *writer, rtk_id id) {
    rtk_put_number(writer, id >> RTK_ID_COUNTER_BITS, 0);
    rtk_put_number(writer, id & ID_COUNTER_MASK, ID_COUNTER_ORDER);
}

rtk_id rtk_get_id(bit_reader *reader) {
    uint64_t creator = get_count(reader, 0, UINT16_MAX);
    uint64_t counter = rtk_get_number(reader, ID_COUNTER_ORDER);
    reader->failed |= counter > ID_COUNTER_MASK || (creator | counter) == 0;
    return creator << RTK_ID_COUNTER_BITS | (counter & ID_COUNTER_MASK);
}
