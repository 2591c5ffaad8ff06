/* Endpoints in memory, the links between them, and what can go wrong with a whole machine. */
#include "net/transport/simnet.h"
#include "net/transport/transport.h"
#include "net/wire/bits.h"

enum {
    DIALLER = 0, /* the sides of a link */
    DIALLED = 1,
    CONTACT_SIZE = 4, /* an endpoint's number */
    UNANSWERED_DIAL_US = 500000,
};

/* Each array is indexed by the side that sends. */
typedef struct simulated_link {
    struct simulated_link *next;
    rtk_connection connection;
    endpoint *ends[2]; /* null once that side has closed it */
    path ways[2];
    delay_line parked[2]; /* what must arrive, and waits for the end of an outage */
    bool severed;         /* nothing will ever cross it again */
} simulated_link;

/* Links */

/* Of two machines with conditions of their own, the one with the worse decides. `a` may be null. */
static const rtk_conditions *conditions_between(const endpoint *a, const endpoint *b) {
    if (a == NULL || !a->has_conditions || !b->has_conditions) {
        return conditions_of(a != NULL && a->has_conditions ? a : b);
    }
    const rtk_conditions *first = &a->conditions;
    const rtk_conditions *second = &b->conditions;
    bool worse = first->loss != second->loss ? first->loss > second->loss
                                             : first->round_trip_us > second->round_trip_us;
    return worse ? first : second;
}

static bool is_out(const endpoint *end) {
    return end != NULL && end->fault != RTK_FAULT_NONE;
}

static bool is_down(const simulated_link *link) {
    return link->severed || is_out(link->ends[DIALLER]) || is_out(link->ends[DIALLED]);
}

static simulated_link *find_link(const endpoint *end, rtk_connection connection) {
    simulated_link *link = end->network->links;
    while (link != NULL && link->connection != connection) {
        link = link->next;
    }
    return link != NULL && (link->ends[DIALLER] == end || link->ends[DIALLED] == end) ? link : NULL;
}

static void free_link(rtk_simnet *network, simulated_link *link) {
    simulated_link **place = &network->links;
    while (*place != NULL && *place != link) {
        place = &(*place)->next;
    }
    *place = link->next;
    rtk_delay_line_free(&link->parked[DIALLER], &network->def.allocator);
    rtk_delay_line_free(&link->parked[DIALLED], &network->def.allocator);
    rtk_release(&network->def.allocator, link);
}

static rtk_status cross(simulated_link *link, uint32_t side, const rtk_transport_event *event) {
    endpoint *to = link->ends[1 - side];
    if (to == NULL || link->severed || (is_down(link) && !keeps_order(event))) {
        return RTK_OK;
    }
    if (is_down(link)) {
        return rtk_delay_line_push(&link->parked[side], &to->network->def.allocator, 0, event);
    }
    return rtk_simnet_travel(to->network, conditions_between(link->ends[side], to),
                             &link->ways[side], &to->inbox, event);
}

static rtk_status send_across(void *self, rtk_connection connection, rtk_channel channel,
                              const void *data, size_t size) {
    const endpoint *sender = self;
    rtk_status status = check_message(channel, data, size);
    if (status != RTK_OK) {
        return status;
    }
    simulated_link *link = find_link(sender, connection);
    if (link == NULL) {
        /* A sender cannot know of a close before it arrives, after the other side's last words. */
        return rtk_delay_line_holds_close(&sender->inbox, connection) ? RTK_OK : RTK_NOT_CONNECTED;
    }
    rtk_transport_event event = message_event(connection, channel, data, size);
    return cross(link, link->ends[DIALLED] == sender, &event);
}

static void close_link(void *self, rtk_connection connection) {
    endpoint *end = self;
    simulated_link *link = find_link(end, connection);
    if (link == NULL) {
        return;
    }
    uint32_t side = link->ends[DIALLED] == end;
    rtk_transport_event event = {.kind = RTK_TRANSPORT_DISCONNECTED, .connection = connection};
    (void)cross(link, side, &event); /* if this is lost, the other side times out */
    bool down = is_down(link);
    link->severed |= is_out(end); /* nobody is left to send its last words again */
    link->ends[side] = NULL;
    if (!down || link->ends[1 - side] == NULL) {
        free_link(end->network, link);
    }
}

void rtk_endpoint_close_links(endpoint *end) {
    for (simulated_link *link = end->network->links; link != NULL;) {
        simulated_link *next = link->next;
        if (link->ends[DIALLER] == end || link->ends[DIALLED] == end) {
            close_link(end, link->connection);
        }
        link = next;
    }
}

/* Dialling */

static rtk_status refuse_dial(endpoint *from, rtk_connection connection, rtk_status reason,
                              uint64_t delay_us) {
    const rtk_simnet *network = from->network;
    rtk_transport_event event = {
        .kind = RTK_TRANSPORT_DISCONNECTED, .connection = connection, .reason = reason};
    return rtk_delay_line_push(&from->inbox, &network->def.allocator, network->now_us + delay_us,
                               &event);
}

/* The other side hears of it at once, so that no message can overtake the news. The dialler hears
 * after the way back, or after both ways. */
static rtk_status connect_link(endpoint *from, endpoint *to, rtk_connection connection,
                               bool both_ways) {
    rtk_simnet *network = from->network;
    const rtk_allocator *allocator = &network->def.allocator;
    simulated_link *link = rtk_allocate(allocator, 1, sizeof *link);
    if (link == NULL || !rtk_delay_line_reserve(&from->inbox, allocator) ||
        !rtk_delay_line_reserve(&to->inbox, allocator)) {
        rtk_release(allocator, link);
        return RTK_NO_MEMORY;
    }
    *link = (simulated_link){.next = network->links,
                             .connection = connection,
                             .ends = {from, to},
                             .ways = {path_numbered(network, connection, DIALLER),
                                      path_numbered(network, connection, DIALLED)}};
    network->links = link;
    const rtk_conditions *conditions = conditions_between(from, to);
    uint64_t due_us = network->now_us;
    for (uint32_t side = both_ways ? DIALLER : DIALLED; side <= DIALLED; side++) {
        due_us = rtk_path_ordered(&link->ways[side], conditions, due_us);
    }
    rtk_transport_event event = {.kind = RTK_TRANSPORT_CONNECTED, .connection = connection};
    /* A full inbox is one that nobody reads. */
    (void)rtk_delay_line_push(&from->inbox, allocator, due_us, &event);
    (void)rtk_delay_line_push(&to->inbox, allocator, network->now_us, &event);
    return RTK_OK;
}

/* Null if it has been destroyed, or has crashed. */
static endpoint *find_endpoint(const rtk_simnet *network, uint32_t number) {
    endpoint *end = network->endpoints;
    while (end != NULL && end->number != number) {
        end = end->next;
    }
    return end != NULL && end->fault != RTK_FAULT_CRASH ? end : NULL;
}

static endpoint *look_up(const endpoint *from, const rtk_host_contact *contact) {
    const rtk_simnet *network = from->network;
    if (contact == NULL) {
        return network->listener != from ? network->listener
                                         : find_endpoint(network, from->predecessor);
    }
    bit_reader reader = {.data = contact->bytes, .size = contact->size};
    return find_endpoint(network, (uint32_t)rtk_get_bits(&reader, 8 * CONTACT_SIZE));
}

/* The network itself is the witness that a machine has gone. */
static rtk_status redial(void *self, const rtk_host_contact *contact, rtk_connection *connection) {
    endpoint *from = self;
    endpoint *to = look_up(from, contact);
    const rtk_conditions *conditions = conditions_between(to, from);
    *connection = ++from->network->created;
    if (is_out(from) || is_out(to) || conditions->loss == 100 * RTK_PERCENT ||
        (to != NULL && (!to->accepting || to == from))) {
        return refuse_dial(from, *connection, RTK_UNREACHABLE, UNANSWERED_DIAL_US);
    }
    return to != NULL ? connect_link(from, to, *connection, true)
                      : refuse_dial(from, *connection, RTK_HOST_LOST, conditions->round_trip_us);
}

static rtk_status stand_by(void *self, rtk_host_contact *contact) {
    endpoint *end = self;
    end->accepting = true;
    contact->size = CONTACT_SIZE;
    rtk_put_bits(&(bit_writer){.data = contact->bytes, .capacity = CONTACT_SIZE}, end->number,
                 8 * CONTACT_SIZE);
    return RTK_OK;
}

static void take_over(void *self, const rtk_host_contact *contact) {
    (void)contact;
    endpoint *end = self;
    rtk_simnet *network = end->network;
    end->predecessor = network->listener != NULL ? network->listener->number : 0;
    network->listener = end;
}

static void step_down(void *self) {
    const endpoint *end = self;
    if (end->network->listener == end) {
        end->network->listener = find_endpoint(end->network, end->predecessor);
    }
}

static rtk_transport memory_transport(endpoint *end) {
    end->redialler = (rtk_redialler){.self = end,
                                     .redial = redial,
                                     .stand_by = stand_by,
                                     .take_over = take_over,
                                     .step_down = step_down};
    return (rtk_transport){.self = end,
                           .poll = rtk_endpoint_poll,
                           .send = send_across,
                           .disconnect = close_link,
                           .destroy = rtk_endpoint_destroy,
                           .redialler = &end->redialler};
}

rtk_status rtk_simnet_listen(rtk_simnet *network, rtk_transport *transport) {
    if (network == NULL || transport == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (network->listener != NULL) {
        return RTK_ADDRESS_IN_USE;
    }
    network->listener = rtk_endpoint_add(network);
    if (network->listener == NULL) {
        return RTK_NO_MEMORY;
    }
    network->listener->accepting = true;
    *transport = memory_transport(network->listener);
    return RTK_OK;
}

rtk_status rtk_simnet_dial(rtk_simnet *network, rtk_transport *transport) {
    if (network == NULL || transport == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    endpoint *end = rtk_endpoint_add(network);
    if (end == NULL) {
        return RTK_NO_MEMORY;
    }
    rtk_status status =
        network->listener != NULL && !is_out(network->listener)
            ? connect_link(end, network->listener, end->number, false)
            : refuse_dial(end, end->number, RTK_UNREACHABLE, conditions_of(end)->round_trip_us / 2);
    if (status != RTK_OK) {
        rtk_endpoint_destroy(end);
        return status;
    }
    *transport = memory_transport(end);
    return RTK_OK;
}

/* Faults */

/* What is on the wire still arrives, but nothing that would have had to be sent again. */
static void sever(const endpoint *end, simulated_link *link) {
    const endpoint *other = link->ends[link->ends[DIALLER] == end ? DIALLED : DIALLER];
    const rtk_conditions *conditions = conditions_between(other, end);
    uint64_t last_us = end->network->now_us + conditions->round_trip_us / 2 + conditions->jitter_us;
    link->severed = true;
    for (uint32_t side = DIALLER; side <= DIALLED; side++) {
        if (link->ends[side] != NULL) {
            rtk_delay_line_drop_after(&link->ends[side]->inbox, link->connection, last_us);
        }
    }
}

static void send_parked(rtk_simnet *network, simulated_link *link) {
    delayed_event parked;
    for (uint32_t side = DIALLER; side <= DIALLED; side++) {
        while (rtk_delay_line_pop(&link->parked[side], 0, &parked)) {
            link->severed |= cross(link, side, &parked.event) != RTK_OK;
        }
    }
    if (!link->severed && (link->ends[DIALLER] == NULL || link->ends[DIALLED] == NULL)) {
        free_link(network, link);
    }
}

rtk_status rtk_simnet_set_fault(rtk_simnet *network, const rtk_transport *transport,
                                rtk_simnet_fault fault) {
    if (network == NULL || transport == NULL || transport->send != send_across ||
        (uint32_t)fault > RTK_FAULT_CRASH) {
        return RTK_BAD_ARGUMENT;
    }
    endpoint *end = transport->self;
    if (end->fault == RTK_FAULT_CRASH) {
        return RTK_BAD_STATE;
    }
    end->fault = fault == RTK_FAULT_NEW_ADDRESS ? RTK_FAULT_NONE : fault;
    if (fault == RTK_FAULT_CRASH && network->listener == end) {
        network->listener = NULL;
    }
    for (simulated_link *link = network->links; link != NULL;) {
        simulated_link *next = link->next;
        bool own = link->ends[DIALLER] == end || link->ends[DIALLED] == end;
        if (own && fault >= RTK_FAULT_NEW_ADDRESS) {
            sever(end, link);
        } else if (own && !is_down(link)) {
            send_parked(network, link);
        }
        link = next;
    }
    return RTK_OK;
}
