#include "demo/play/names.h"

#include <string.h>

enum {
    NAME_TAG = 'N',        /* the first byte of a message, before the name */
    RETELLING_US = 2000000 /* for those who missed it while they were cut off */
};

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void copy_name(char name[NAME_LIMIT + 1], const char *text, size_t size) {
    size_t kept = size < NAME_LIMIT ? size : NAME_LIMIT;
    while (kept > 0 && kept < size && continues_character(text[kept])) {
        kept--;
    }
    memcpy(name, text, kept);
    name[kept] = '\0';
}

static void name_seats(struct names *names, rtk_seats seats, const char *text, size_t size) {
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if ((seats & RTK_SEAT_BIT(seat)) != 0) {
            copy_name(names->of_seat[seat], text, size);
        }
    }
}

void names_set_own(struct names *names, const char *name) {
    copy_name(names->own, name, strlen(name));
    names->next_telling_us = 0;
}

static void listen_for_names(struct names *names, const rtk_client *client) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(client, &count);
    for (uint32_t i = 0; i < count; i++) {
        const rtk_net_event *event = &events[i];
        if (event->kind == RTK_NET_MESSAGE && event->size > 0 && event->bytes[0] == NAME_TAG) {
            name_seats(names, event->seats, (const char *)event->bytes + 1, event->size - 1);
        }
    }
}

static bool tell_name(const struct names *names, rtk_client *client) {
    char message[1 + NAME_LIMIT] = {NAME_TAG};
    size_t size = strlen(names->own);
    memcpy(message + 1, names->own, size);
    return rtk_client_send_message(client, message, 1 + size) == RTK_OK;
}

void names_update(struct names *names, rtk_client *client, uint64_t now_us) {
    rtk_client_info info = rtk_client_get_info(client);
    listen_for_names(names, client);
    name_seats(names, names->taken & ~info.taken, "", 0);
    name_seats(names, info.seats, names->own, strlen(names->own));

    bool has_newcomer = (info.taken & ~names->taken) != 0;
    bool is_due = has_newcomer || now_us >= names->next_telling_us;
    if (info.seats != 0 && is_due && tell_name(names, client)) {
        names->next_telling_us = now_us + RETELLING_US;
    }
    names->taken = info.taken;
}

const char *names_of(const struct names *names, rtk_seat seat) {
    return is_seat(seat) && names->of_seat[seat][0] != '\0' ? names->of_seat[seat] : NULL;
}
