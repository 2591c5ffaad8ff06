#include "net/replica/update.h"

#include "net/wire/serial.h"
#include "net/wire/tick_packet.h"

enum {
    SERIAL_BITS = 16
};

static int64_t get_serial(bit_reader *reader, int64_t near) {
    return nearest_serial(near, rtk_get_bits(reader, SERIAL_BITS), SERIAL_BITS);
}

void rtk_put_update_header(bit_writer *writer, const update_header *header) {
    rtk_put_bits(writer, (uint64_t)header->number, SERIAL_BITS);
    rtk_put_short_frame(writer, header->frame);
    rtk_put_bits(writer, (uint64_t)header->news, SERIAL_BITS);
    rtk_put_bits(writer, header->held_back, TOPIC_BITS);
}

update_header rtk_get_update_header(bit_reader *reader, const receipt *near, uint64_t near_frame) {
    update_header header = {.number = get_serial(reader, near->newest)};
    header.frame = rtk_get_short_frame(reader, near_frame);
    header.news = get_serial(reader, near->news);
    header.held_back = (uint32_t)rtk_get_bits(reader, TOPIC_BITS);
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
