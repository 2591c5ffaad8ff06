#include "net/session/estate.h"

#include "rollback/frames.h"

void rtk_write_briefing(const rtk_host_def *settings, packet *message) {
    bit_writer *writer = &message->bits;
    rtk_begin_message(MESSAGE_BRIEFING, message);
    put_value(writer, settings->first_frame);
    put_value(writer, settings->policy);
    put_value(writer, settings->start_players);
    put_value(writer, settings->max_spectators);
    put_value(writer, settings->countdown_us);
    put_value(writer, settings->timeout_us);
    put_value(writer, settings->seat_hold_us);
    put_value(writer, settings->snapshot_rate);
    put_value(writer, settings->max_steps);
    put_value(writer, settings->past);
    put_flag(writer, settings->relay_messages);
    put_flag(writer, settings->approve_joins);
    rtk_put_bits(writer, settings->approval_timeout_us, 64);
    put_value(writer, settings->max_requests);
}

static rtk_host_def get_settings(bit_reader *reader) {
    rtk_host_def settings = {.first_frame = get_frame(reader)};
    settings.policy = (rtk_policy)get_value(reader, RTK_POLICY_WAIT);
    settings.start_players = get_value(reader, RTK_MAX_SEATS);
    settings.max_spectators = get_value(reader, MAX_SPECTATORS);
    settings.countdown_us = get_value(reader, UINT32_MAX);
    settings.timeout_us = get_value(reader, UINT32_MAX);
    settings.seat_hold_us = get_value(reader, UINT32_MAX);
    settings.snapshot_rate = get_value(reader, UINT32_MAX);
    settings.max_steps = get_value(reader, UINT32_MAX);
    settings.past = get_value(reader, RTK_MAX_DEPTH);
    settings.relay_messages = get_flag(reader);
    settings.approve_joins = get_flag(reader);
    settings.approval_timeout_us = rtk_get_bits(reader, 64);
    settings.max_requests = get_value(reader, UINT32_MAX);
    return settings;
}

void rtk_write_member(const member_record *member, packet *message) {
    bit_writer *writer = &message->bits;
    rtk_begin_message(MESSAGE_MEMBER, message);
    put_value(writer, member->peer);
    put_value(writer, member->standing);
    put_flag(writer, member->ready);
    put_value(writer, member->seats);
    rtk_put_bytes(writer, member->seal.bytes, sizeof member->seal.bytes);
    put_value(writer, member->hold_us);
}

static member_record get_member(bit_reader *reader) {
    member_record member = {.peer = get_value(reader, UINT32_MAX)};
    member.standing = (member_standing)get_value(reader, MEMBER_REMOTE);
    member.ready = get_flag(reader);
    member.seats = get_wide_value(reader);
    rtk_get_bytes(reader, member.seal.bytes, sizeof member.seal.bytes);
    member.hold_us = get_value(reader, UINT32_MAX);
    reader->failed |= member.peer == 0;
    return member;
}

static void remove_entry(estate *held, uint32_t place) {
    held->entries.items[place] = held->entries.items[--held->entries.count];
}

/* A record replaces any other of the same client, or of the same seats. */
static rtk_status take_member(estate *held, const rtk_allocator *allocator, estate_entry entry) {
    for (uint32_t i = held->entries.count; i-- > 0;) {
        const member_record *other = &held->entries.items[i].member;
        if (other->peer == entry.member.peer || (other->seats & entry.member.seats) != 0) {
            remove_entry(held, i);
        }
    }
    held->last_peer = (rtk_peer)later(held->last_peer, entry.member.peer);
    if (entry.member.standing == MEMBER_GONE) {
        return RTK_OK;
    }
    if (held->entries.count == MAX_MEMBERS) {
        return RTK_LIMIT_REACHED;
    }
    return array_push(allocator, &held->entries, entry) ? RTK_OK : RTK_NO_MEMORY;
}

/* What was known stays until the briefing is whole, in case this host is lost before then. */
static rtk_status begin_briefing(estate *held, bit_reader *message) {
    rtk_host_def settings = get_settings(message);
    if (!read_exactly(message)) {
        return RTK_PROTOCOL_VIOLATION;
    }
    held->settings = settings;
    for (uint32_t i = 0; i < held->entries.count; i++) {
        held->entries.items[i].stale = true;
    }
    return RTK_OK;
}

static rtk_status end_briefing(estate *held, bit_reader *message) {
    reign name = rtk_get_bits(message, 64);
    rtk_peer last_peer = get_value(message, UINT32_MAX);
    if (!read_exactly(message)) {
        return RTK_PROTOCOL_VIOLATION;
    }
    for (uint32_t i = held->entries.count; i-- > 0;) {
        if (held->entries.items[i].stale) {
            remove_entry(held, i);
        }
    }
    held->known = true;
    held->name = name;
    held->last_peer = (rtk_peer)later(held->last_peer, last_peer);
    return RTK_OK;
}

rtk_status rtk_estate_read(estate *held, const rtk_allocator *allocator, uint32_t kind,
                           bit_reader *message, uint64_t now_us) {
    if (kind != MESSAGE_MEMBER) {
        return kind == MESSAGE_BRIEFING ? begin_briefing(held, message)
                                        : end_briefing(held, message);
    }
    estate_entry entry = {.member = get_member(message), .heard_us = now_us};
    return read_exactly(message) ? take_member(held, allocator, entry) : RTK_PROTOCOL_VIOLATION;
}

const member_record *rtk_estate_find(const estate *held, rtk_peer id) {
    for (uint32_t i = 0; i < held->entries.count; i++) {
        if (held->entries.items[i].member.peer == id) {
            return &held->entries.items[i].member;
        }
    }
    return NULL;
}
