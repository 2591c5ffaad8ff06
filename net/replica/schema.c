#include "net/replica/schema.h"

#include <string.h>

#include "engine/snapshot/field_kinds.h"

static const record_policy policies[RECORD_KINDS] = {
    [RECORD_SETTINGS] = {.secret = "seed"},

    /* Contacts are a cache of the solver, and the host's word on sleep replaces the timer. */
    [RECORD_MOTION] = {.local = {"contact_count", "spare", "still_substeps"},
                       .quantized = {"center", "rotation", "velocity", "spin", "teleports"}},
    [RECORD_MANIFOLDS] = {.route = ROUTE_LOCAL},
    [RECORD_JOINT_RESULT] = {.route = ROUTE_LOCAL},
    [RECORD_SENSOR] = {.item_count = "count"},
    [RECORD_IGNORED] = {.item_count = "count", .is_definition = true},
    [RECORD_VEHICLE] = {.is_definition = true},
    [RECORD_DRIVING] = {.local = {"wheel_count"}},
    [RECORD_FRAME] = {.route = ROUTE_CHECKPOINT},

    /* Only those of the client's own seats, since the others count hidden bodies too. */
    [RECORD_COUNTER] = {.route = ROUTE_HEADER},
    [RECORD_RANDOM] = {.route = ROUTE_NEWS, .secret = "value"},

    /* A client retires a body itself, when it hears that the body has gone. */
    [RECORD_RETIRED_BODY] = {.route = ROUTE_LOCAL},
    [RECORD_RETIRED_MOTION] = {.route = ROUTE_LOCAL},
};

const record_policy *rtk_record_policy(record_kind kind) {
    return &policies[kind];
}

bool rtk_names_field(const char *name, const rtk_field *field) {
    size_t length = name != NULL ? strlen(name) : 0;
    return length > 0 && strncmp(name, field->name, length) == 0 &&
           (field->name[length] == '\0' || field->name[length] == '.');
}

static bool travels_as_it_is(const record_policy *policy, const rtk_field *field, bool share_seed) {
    bool listed = !share_seed && rtk_names_field(policy->secret, field);
    for (uint32_t i = 0; i < MAX_LISTED_FIELDS; i++) {
        listed = listed || rtk_names_field(policy->local[i], field) ||
                 rtk_names_field(policy->quantized[i], field);
    }
    return !listed;
}

static record_scope scope_of(const record_description *description) {
    const char *key = description->key_name != NULL ? description->key_name : "";
    if (strcmp(key, "body") == 0) {
        return SCOPE_BODY;
    }
    return strcmp(key, "joint") == 0 ? SCOPE_JOINT : SCOPE_WORLD;
}

static record_route route_of(record_kind kind, const kind_schema *plan) {
    if (plan->fields.count == 0) {
        return ROUTE_LOCAL;
    }
    if (policies[kind].route != ROUTE_UNDECIDED) {
        return policies[kind].route;
    }
    if (plan->scope == SCOPE_BODY) {
        return plan->item == NULL ? ROUTE_SAMPLE : ROUTE_NEWS;
    }
    bool is_known = plan->scope == SCOPE_JOINT || rtk_describe(kind)->key_name == NULL;
    return is_known ? ROUTE_NEWS : ROUTE_UNDECIDED;
}

/* Copies the fields that travel to `*storage`, and moves that on. */
static rtk_fields select_fields(const rtk_fields *all, const record_policy *policy, bool share_seed,
                                rtk_field **storage) {
    rtk_fields chosen = {*storage, 0, all->size};
    for (uint32_t i = 0; i < all->count; i++) {
        if (travels_as_it_is(policy, &all->items[i], share_seed)) {
            (*storage)[chosen.count++] = all->items[i];
        }
    }
    *storage += chosen.count;
    return chosen;
}

static kind_schema plan_kind(record_kind kind, bool share_seed, rtk_field **storage) {
    const record_description *description = rtk_describe(kind);
    const record_policy *policy = &policies[kind];
    const rtk_fields *all = &description->head.fields;
    kind_schema plan = {.scope = scope_of(description),
                        .head = &description->head,
                        .fields = select_fields(all, policy, share_seed, storage)};
    if (description->head.item != NULL && !description->items_are_solver_state) {
        plan.item = description->head.item;
        plan.item_fields = select_fields(&plan.item->fields, policy, share_seed, storage);
    }
    for (uint32_t i = 0; i < all->count; i++) {
        if (rtk_names_field(policy->item_count, &all->items[i])) {
            plan.item_count = &all->items[i];
        }
    }
    plan.encoded_size = (uint32_t)rtk_fields_encoded_size(&plan.fields);
    plan.route = route_of(kind, &plan);
    return plan;
}

static bool is_fine_grained(const rtk_field *field) {
    return field->fraction_bits > FIX16_BITS || format_of(field).fraction_bits > FIX16_BITS;
}

/* False if there is no room for it. */
static bool add_to_extras(schema *layout, kind_schema *plan) {
    if (layout->extras_size + 1 + plan->encoded_size > MAX_EXTRAS_SIZE) {
        return false;
    }
    plan->extras_offset = layout->extras_size;
    layout->must_match[layout->extras_size++] = true;
    for (uint32_t i = 0; i < plan->fields.count; i++) {
        const rtk_field *field = &plan->fields.items[i];
        size_t size = rtk_fields_encoded_size(&(rtk_fields){field, 1, plan->fields.size});
        for (; size > 0; size--) {
            layout->must_match[layout->extras_size++] = !is_fine_grained(field);
        }
    }
    return true;
}

rtk_status rtk_schema_init(schema *layout, const rtk_sharing *sharing,
                           const rtk_allocator *allocator) {
    size_t field_total = 0;
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        const record_part *head = &rtk_describe(kind)->head;
        field_total += head->fields.count + (head->item != NULL ? head->item->fields.count : 0);
    }
    *layout = (schema){.field_storage = rtk_allocate(allocator, field_total, sizeof(rtk_field)),
                       .sharing = sharing,
                       .data_size = (uint32_t)rtk_fields_encoded_size(sharing->body)};
    if (layout->field_storage == NULL) {
        return RTK_NO_MEMORY;
    }
    layout->extras_size = 1 + layout->data_size;
    rtk_field *storage = layout->field_storage;
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        kind_schema *plan = &layout->kinds[kind];
        *plan = plan_kind((record_kind)kind, sharing->share_seed, &storage);
        if (plan->route == ROUTE_SAMPLE && !add_to_extras(layout, plan)) {
            return RTK_UNSUPPORTED;
        }
    }
    return RTK_OK;
}

void rtk_schema_release(schema *layout, const rtk_allocator *allocator) {
    rtk_release(allocator, layout->field_storage);
}
