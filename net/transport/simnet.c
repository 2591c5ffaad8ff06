/* The simulated network's life and clock, and what all its endpoints have in common. */
#include "net/transport/simnet.h"

#include "net/checks.h"

rtk_status rtk_simnet_travel(const rtk_simnet *network, const rtk_conditions *conditions, path *way,
                             delay_line *line, const rtk_transport_event *event) {
    const rtk_allocator *allocator = &network->def.allocator;
    if (keeps_order(event)) {
        uint64_t due_us = rtk_path_ordered(way, conditions, network->now_us);
        return rtk_delay_line_push(line, allocator, due_us, event);
    }
    uint64_t due_us[PATH_MAX_COPIES];
    uint32_t copies = rtk_path_unreliable(way, conditions, network->now_us, due_us);
    for (uint32_t i = 0; i < copies; i++) {
        (void)rtk_delay_line_push(line, allocator, due_us[i], event); /* no room: one more loss */
    }
    return RTK_OK;
}

/* Endpoints */

bool rtk_endpoint_poll(void *self, uint64_t now_us, rtk_transport_event *event) {
    (void)now_us;
    endpoint *end = self;
    if (!rtk_delay_line_pop(&end->inbox, end->network->now_us, &end->delivered)) {
        return false;
    }
    *event = end->delivered.event;
    return true;
}

void rtk_endpoint_destroy(void *self) {
    endpoint *end = self;
    rtk_simnet *network = end->network;
    rtk_endpoint_close_links(end);
    rtk_endpoint_unwrap(end);
    if (network->listener == end) {
        network->listener = NULL;
    }
    endpoint **place = &network->endpoints;
    while (*place != NULL && *place != end) {
        place = &(*place)->next;
    }
    *place = end->next;
    rtk_delay_line_free(&end->inbox, &network->def.allocator);
    rtk_delay_line_free(&end->outbox, &network->def.allocator);
    rtk_release(&network->def.allocator, end);
}

endpoint *rtk_endpoint_add(rtk_simnet *network) {
    endpoint *end = rtk_allocate(&network->def.allocator, 1, sizeof *end);
    if (end != NULL) {
        end->number = ++network->created;
        end->network = network;
        end->next = network->endpoints;
        network->endpoints = end;
    }
    return end;
}

/* The network */

rtk_simnet_def rtk_simnet_defaults(void) {
    return (rtk_simnet_def){.seed = 1};
}

rtk_status rtk_simnet_create(const rtk_simnet_def *def, rtk_simnet **network) {
    const rtk_simnet_def usual = rtk_simnet_defaults();
    def = def != NULL ? def : &usual;
    if (!is_definition(def) || network == NULL || !rtk_conditions_are_valid(&def->conditions)) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_simnet *created = rtk_allocate(&def->allocator, 1, sizeof *created);
    if (created == NULL) {
        return RTK_NO_MEMORY;
    }
    created->def = *def;
    *network = created;
    return RTK_OK;
}

void rtk_simnet_destroy(rtk_simnet *network) {
    if (network == NULL) {
        return;
    }
    while (network->endpoints != NULL) {
        rtk_endpoint_destroy(network->endpoints);
    }
    rtk_allocator allocator = network->def.allocator;
    rtk_release(&allocator, network);
}

void rtk_simnet_update(rtk_simnet *network, uint64_t now_us) {
    if (now_us > network->now_us) {
        network->now_us = now_us;
    }
}

rtk_status rtk_simnet_set_conditions(rtk_simnet *network, const rtk_conditions *conditions) {
    if (network == NULL || conditions == NULL || !rtk_conditions_are_valid(conditions)) {
        return RTK_BAD_ARGUMENT;
    }
    network->def.conditions = *conditions;
    return RTK_OK;
}

rtk_status rtk_simnet_set_link(rtk_simnet *network, const rtk_transport *transport,
                               const rtk_conditions *conditions) {
    if (network == NULL || transport == NULL || transport->destroy != rtk_endpoint_destroy ||
        (conditions != NULL && !rtk_conditions_are_valid(conditions))) {
        return RTK_BAD_ARGUMENT;
    }
    endpoint *link = transport->self;
    link->has_conditions = conditions != NULL;
    if (conditions != NULL) {
        link->conditions = *conditions;
    }
    return RTK_OK;
}
