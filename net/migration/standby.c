/* A client that stands by. It answers the other clients' lines, and once they back it, it fetches
 * the frames that it lacks and takes over. From then on it runs the host. */
#include <retick/migration.h>

#include "net/client/client.h"
#include "net/host/host.h"
#include "net/migration/takeover.h"
#include "net/transport/transport.h"

enum {
    /* With a majority, the rest are waited for until the search is this old, and at least a little
     * while: one of them may have confirmed a later frame. */
    STRAGGLERS_US = 1400000,
    LAST_CALL_US = 300000,

    FETCH_TIMEOUT_US = 1500000, /* of silence */
    SPARE_CALLERS = 128,        /* beyond one for each member */
};

typedef struct standby {
    client_standby hooks;
    estate members;
    caller_list callers;
    owned_host *hosts;

    /* These start afresh with each welcome. */
    uint32_t welcomes; /* so far */
    bool offered;
    bool unfit; /* it cannot reach the latest confirmed frame */
    bool has_majority;
    uint64_t majority_us;
    rtk_connection donor; /* whose frames it is fetching */
    uint64_t donor_heard_us;
} standby;

static standby *standby_of(const rtk_client *client) {
    return (standby *)client->standby;
}

static bool is_able(const rtk_client *client) {
    const standby *self = standby_of(client);
    return !self->unfit && client_has_point(client) && client->desync.state == SYNC_AGREES &&
           !rtk_schedule_has(&client->schedule, ACTION_AWAIT_CHECKPOINT) && self->members.known &&
           rtk_estate_find(&self->members, client->welcome.peer) != NULL;
}

static bool is_candidate(const rtk_client *client) {
    return client->search.backed != 0 && client->search.backed == client->welcome.peer;
}

static rtk_status read_briefing(rtk_client *client, uint32_t kind, bit_reader *message) {
    standby *self = standby_of(client);
    return rtk_estate_read(&self->members, &client->allocator, kind, message, client->time.now_us);
}

/* Callers */

static void hang_up(const rtk_client *client, caller *one) {
    standby *self = standby_of(client);
    client->def.transport.disconnect(client->def.transport.self, one->connection);
    self->donor = self->donor == one->connection ? 0 : self->donor;
    *one = self->callers.items[--self->callers.count];
}

static void hang_up_all(const rtk_client *client) {
    caller_list *callers = &standby_of(client)->callers;
    while (callers->count > 0) {
        hang_up(client, callers->items);
    }
}

/* Null for an unknown one. */
static caller *find_caller(const caller_list *callers, rtk_connection connection) {
    for (uint32_t i = 0; i < callers->count; i++) {
        if (callers->items[i].connection == connection) {
            return &callers->items[i];
        }
    }
    return NULL;
}

static bool add_caller(const rtk_client *client, rtk_connection connection) {
    standby *self = standby_of(client);
    caller_list *callers = &self->callers;
    if (callers->count >= self->members.entries.count + SPARE_CALLERS) {
        caller *quietest = callers->items;
        for (caller *one = callers->items; one < callers->items + callers->count; one++) {
            quietest = one->heard_us < quietest->heard_us ? one : quietest;
        }
        hang_up(client, quietest);
    }
    caller added = {.connection = connection, .heard_us = client->search.now_us};
    return array_push(&client->allocator, callers, added);
}

static void answer_knock(const rtk_client *client, const caller *one) {
    presence own = {.able = is_able(client),
                    .bereft = client->search.bereft,
                    .order = rtk_search_order(&client->search)};
    packet message;
    rtk_write_presence(&own, &message);
    rtk_send_on(&client->def.transport, one->connection, &message);
}

/* False if the caller is to be hung up on. */
static bool hear_donor(rtk_client *client, caller *one, uint32_t kind, bit_reader *message) {
    standby *self = standby_of(client);
    self->donor_heard_us = client->search.now_us;
    self->unfit |= kind == MESSAGE_NO_HISTORY;
    if (kind == MESSAGE_NO_HISTORY || kind == MESSAGE_LAST_FRAME) {
        one->fetched = true;
        self->donor = 0;
    }
    return kind == MESSAGE_NO_HISTORY || rtk_client_read_history(client, kind, message) == RTK_OK;
}

/* Likewise. */
static bool hear_caller(rtk_client *client, caller *one, bit_reader *message) {
    uint32_t kind = (uint32_t)rtk_get_bits(message, 8);
    one->heard_us = client->search.now_us;
    if (kind == MESSAGE_KNOCK) {
        answer_knock(client, one);
        return true;
    }
    if (kind == MESSAGE_COMEBACK) {
        return one->pledge.peer == 0 && rtk_read_comeback(message, &one->pledge);
    }
    /* To hang up after MESSAGE_RECANT is what frees a caller from its pledge. */
    return kind != MESSAGE_RECANT && one->connection == standby_of(client)->donor &&
           !connection_is_open(&client->connection) && hear_donor(client, one, kind, message);
}

static bool take_event(rtk_client *client, const rtk_transport_event *event) {
    caller *one = find_caller(&standby_of(client)->callers, event->connection);
    if (one == NULL) {
        return event->kind == RTK_TRANSPORT_CONNECTED && add_caller(client, event->connection);
    }
    bit_reader message = {.data = event->data, .size = event->size};
    bool reliable = event->kind == RTK_TRANSPORT_RECEIVED && event->channel == RTK_CHANNEL_RELIABLE;
    if (event->kind == RTK_TRANSPORT_DISCONNECTED ||
        (reliable && !hear_caller(client, one, &message))) {
        hang_up(client, one);
    }
    return true;
}

/* Offering */

static void offer(rtk_client *client) {
    standby *self = standby_of(client);
    uint32_t welcomes = client->stats.reconnections + client->stats.migrations;
    if (welcomes != self->welcomes) {
        *self =
            (standby){self->hooks, self->members, self->callers, self->hosts, .welcomes = welcomes};
    }
    if (self->offered || !client->connection.welcomed || !client_may_migrate(client) ||
        !transport_can_stand_by(&client->def.transport)) {
        return;
    }
    const rtk_redialler *redialler = client->def.transport.redialler;
    rtk_host_contact contact = {0};
    rtk_status status = redialler->stand_by(redialler->self, &contact);
    self->offered = status != RTK_NOT_ANSWERED && status != RTK_NO_MEMORY;
    if (status == RTK_OK && contact.size <= sizeof contact.bytes) {
        packet message;
        rtk_begin_message(MESSAGE_STAND_BY, &message);
        put_rest(&message.bits, contact.bytes, contact.size);
        rtk_link_send_message(&client->connection.link, &message);
    }
}

/* Succeeding */

/* The old host's word must not mix with the donor's, so this is where the client leaves it. */
static void fetch(rtk_client *client, const caller *donor) {
    standby *self = standby_of(client);
    rtk_link_cut(&client->connection.link);
    rtk_client_forget_unconfirmed(client);
    self->donor = donor->connection;
    self->donor_heard_us = client->search.now_us;
    packet message;
    rtk_begin_message(MESSAGE_FETCH, &message);
    rtk_put_point(&message.bits, client_point(client));
    rtk_put_bits(&message.bits, rtk_level_name(&client->next_level), 64);
    rtk_send_on(&client->def.transport, donor->connection, &message);
}

static bool is_catching_up(const rtk_client *client) {
    const standby *self = standby_of(client);
    if (self->donor != 0 && client->search.now_us - self->donor_heard_us > FETCH_TIMEOUT_US) {
        hang_up(client, find_caller(&self->callers, self->donor));
    }
    return self->donor != 0 || (client->match.final_frame != NO_FRAME &&
                                (client_frames(client).confirmed < client->match.final_frame ||
                                 rtk_schedule_has(&client->schedule, ACTION_CHANGE_LEVEL)));
}

/* The host has picked this client a moment ago, and given it every frame that there is. */
static bool was_handed_all(const rtk_client *client) {
    return client->search.host_left && client->match.final_frame != NO_FRAME &&
           client->search.heir == client->welcome.peer;
}

static bool has_won(const rtk_client *client, const outcome *result) {
    standby *self = standby_of(client);
    const host_search *search = &client->search;
    self->majority_us = self->has_majority ? self->majority_us : search->now_us;
    self->has_majority = result->majority;
    bool waited = search->now_us - search->changed_us >= STRAGGLERS_US &&
                  search->now_us - self->majority_us >= LAST_CALL_US;
    return was_handed_all(client) || (result->majority && (result->everyone || waited));
}

static rtk_status stand_for_election(rtk_client *client) {
    standby *self = standby_of(client);
    ballot votes = {&client->search, &self->members, &self->callers, rtk_client_comeback(client)};
    outcome result = rtk_count_votes(&votes);
    self->unfit |= !result.on_course;
    bool won = has_won(client, &result);
    if (self->unfit || is_catching_up(client) || !(won || result.majority)) {
        return RTK_OK;
    }
    if (result.ahead != NULL) {
        fetch(client, result.ahead);
        return RTK_OK;
    }
    rtk_status status = won ? rtk_take_over(client, &votes, &result, &self->hosts) : RTK_OK;
    if (won && status == RTK_OK) {
        self->callers.count = 0;
    }
    self->unfit |= status != RTK_OK && status != RTK_NO_MEMORY;
    return status == RTK_NO_MEMORY ? status : RTK_OK;
}

/* The hooks */

static rtk_status begin_update(rtk_client *client, uint64_t now_us) {
    const owned_host *latest = standby_of(client)->hosts;
    return latest != NULL ? rtk_host_update(latest->host, now_us) : RTK_OK;
}

static rtk_status end_update(rtk_client *client) {
    if (client->connection.closed) {
        hang_up_all(client);
    } else if (!client->connection.local) {
        offer(client);
        if (is_candidate(client)) {
            return stand_for_election(client);
        }
    }
    standby_of(client)->has_majority = false;
    return RTK_OK;
}

static void leave(rtk_client *client) {
    const owned_host *latest = standby_of(client)->hosts;
    hang_up_all(client);
    if (latest != NULL) {
        rtk_host_close(latest->host);
    }
}

static void destroy(rtk_client *client) {
    standby *self = standby_of(client);
    rtk_owned_hosts_destroy(self->hosts, &client->allocator);
    RELEASE_ALL(&client->allocator, self->members.entries.items, self->callers.items, self);
}

rtk_status rtk_client_stand_by(rtk_client *client) {
    if (client == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (!transport_can_stand_by(&client->def.transport)) {
        return RTK_CANNOT_MIGRATE;
    }
    if (client->standby != NULL) {
        return RTK_OK;
    }
    standby *self = rtk_allocate(&client->allocator, 1, sizeof *self);
    if (self == NULL) {
        return RTK_NO_MEMORY;
    }
    self->hooks = (client_standby){begin_update, take_event, read_briefing, is_able,
                                   end_update,   leave,      destroy};
    client->standby = &self->hooks;
    return RTK_OK;
}

rtk_host *rtk_client_host(const rtk_client *client) {
    const owned_host *latest = client->standby != NULL ? standby_of(client)->hosts : NULL;
    return latest != NULL && client->ties == &latest->host->loopback.ties ? latest->host : NULL;
}
