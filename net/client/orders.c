/* Commands, repairs and changes of level, kept until the timeline reaches them. */
#include <string.h>

#include "net/client/client.h"

enum {
    MAX_ORDERS = 65536
};

static bool read_command(rtk_client *client, bit_reader *reader, order *entry) {
    entry->kind = ORDER_COMMAND;
    entry->seat = (rtk_seat)get_value(reader, client->def.game.seats) - 1;
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(reader, &size);
    if (reader->failed || size > RTK_MAX_COMMAND_SIZE) {
        return false;
    }
    if (has_seat(client->info.seats, (uint32_t)entry->seat) && client->waiting_commands > 0) {
        client->waiting_commands--;
    }
    if (!rtk_blob_append(&entry->bytes, &client->allocator, bytes, size)) {
        rtk_client_close(client, RTK_NO_MEMORY);
    }
    return true;
}

static bool read_switch(rtk_client *client, bit_reader *reader, order *entry) {
    bool has_level = get_flag(reader);
    if (!read_exactly(reader)) {
        return false;
    }
    entry->kind = has_level ? ORDER_LEVEL : ORDER_WAIT;
    entry->bytes = blob_take(&client->level);
    client->changing_level |= !has_level;
    return true;
}

void rtk_orders_add(rtk_client *client, order entry) {
    bool too_many =
        client->orders.count == MAX_ORDERS || client->order_bytes > client->def.max_snapshot_bytes;
    if (too_many || !array_push(&client->allocator, &client->orders, entry)) {
        rtk_blob_free(&entry.bytes, &client->allocator);
        rtk_client_close(client, too_many ? RTK_LIMIT_REACHED : RTK_NO_MEMORY);
        return;
    }
    client->order_bytes += entry.bytes.count;
    note_order(client, entry.frame);
}

bool rtk_orders_read(rtk_client *client, message_kind kind, bit_reader *reader) {
    order entry = {.frame = get_frame(reader)};
    if (reader->failed || entry.frame < client->horizon ||
        !(kind == MESSAGE_COMMAND ? read_command(client, reader, &entry)
                                  : read_switch(client, reader, &entry))) {
        return false;
    }
    rtk_orders_add(client, entry);
    return true;
}

static void drop_orders(rtk_client *client, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        client->order_bytes -= client->orders.items[i].bytes.count;
        rtk_blob_free(&client->orders.items[i].bytes, &client->allocator);
    }
    if (count > 0) {
        client->orders.count -= count;
        memmove(client->orders.items, client->orders.items + count,
                client->orders.count * sizeof *client->orders.items);
    }
}

void rtk_orders_clear(rtk_client *client) {
    drop_orders(client, client->orders.count);
}

static bool is_ripe(const rtk_client *client, const order *entry) {
    uint64_t confirmed = client_frames(client).confirmed;
    if (entry->kind == ORDER_COMMAND) {
        return entry->frame <= confirmed + client->def.max_prediction;
    }
    bool downloaded =
        client->download.purpose == TRANSFER_REPAIR && download_is_whole(&client->download);
    return entry->frame == confirmed &&
           (entry->kind == ORDER_LEVEL || (entry->kind == ORDER_REPAIR && downloaded));
}

static rtk_status carry_out(rtk_client *client, const order *entry) {
    if (entry->kind == ORDER_COMMAND) {
        return rtk_timeline_add_command(client->timeline, entry->frame, entry->seat,
                                        entry->bytes.items, entry->bytes.count);
    }
    if (entry->kind == ORDER_REPAIR) {
        return rtk_agree_take_checkpoint(client);
    }
    rtk_status status =
        rtk_enter_level(&entry->bytes, client->timeline, &client->def.game, &client->def.sharing);
    if (status == RTK_OK) {
        client_raise(client,
                     (rtk_net_event){.kind = RTK_NET_WORLD_REPLACED, .frame = entry->frame});
    }
    return status;
}

rtk_status rtk_orders_carry_out(rtk_client *client) {
    rtk_status status = RTK_OK;
    uint32_t done = 0;
    while (status == RTK_OK && done < client->orders.count &&
           is_ripe(client, &client->orders.items[done])) {
        status = carry_out(client, &client->orders.items[done]);
        done += status == RTK_OK;
    }
    drop_orders(client, done);
    return status;
}
