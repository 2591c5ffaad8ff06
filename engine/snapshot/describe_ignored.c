/* The bodies that one body ignores. */
#include <retick/contact_rules.h>

#include "engine/snapshot/descriptions.h"
#include "engine/world/ignored.h"

/* An id that names no body is harmless, so the others are not looked up. */
static record_fault check_ignored(const store *records, uint64_t key, void *record) {
    const ignored_record *list = record;
    if (store_find(records, RECORD_BODY, key) == NULL) {
        return damaged("its body does not exist");
    }
    if (list->count == 0 || list->unused != 0) {
        return damaged("it is empty");
    }
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->others[i] == key || list->others[i] <= (i > 0 ? list->others[i - 1] : 0)) {
            return damaged("its ids are out of order, or name the body itself");
        }
    }
    return no_fault();
}

static uint32_t count_others(const void *record) {
    return ((const ignored_record *)record)->count;
}

typedef struct ignored_item {
    rtk_id body;
} ignored_item;

static const rtk_field item_members[] = {RTK_FIELD(ignored_item, body, RTK_FIELD_ID)};
static const record_part item_part = {.fields = RTK_FIELDS(ignored_item, item_members)};

static const rtk_field members[] = {
    RTK_FIELD(ignored_record, count, RTK_FIELD_U32),
    RTK_FIELD(ignored_record, unused, RTK_FIELD_U32),
};

const record_description rtk_ignored_description = {
    .name = "ignored",
    .key_name = "body",
    .head = {RTK_FIELDS(ignored_record, members), &item_part, "others", count_others,
             RTK_MAX_IGNORED},
    .check = check_ignored,
};
