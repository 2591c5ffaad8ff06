/* The table of the kinds of record. */
#include <retick/snapshot.h>

#include "engine/joint/result.h"
#include "engine/snapshot/descriptions.h"
#include "engine/snapshot/inventory.h"
#include "engine/systems/systems.h"

static const record_description *const descriptions[RECORD_KINDS] = {
    [RECORD_SETTINGS] = &rtk_settings_description,
    [RECORD_BODY] = &rtk_body_description,
    [RECORD_MOTION] = &rtk_motion_description,
    [RECORD_JOINT] = &rtk_joint_description,
    [RECORD_FRAME] = &rtk_frame_description,
    [RECORD_COUNTER] = &rtk_counter_description,
    [RECORD_RANDOM] = &rtk_random_description,
    [RECORD_RETIRED_BODY] = &rtk_retired_body_description,
    [RECORD_RETIRED_MOTION] = &rtk_retired_motion_description,
    [RECORD_MANIFOLDS] = &rtk_manifolds_description,
    [RECORD_IGNORED] = &rtk_ignored_description,
    [RECORD_JOINT_RESULT] = &rtk_joint_result_description,
    [RECORD_FORCES] = &rtk_forces_description,
};

const record_description *rtk_describe(uint32_t kind) {
    if (kind < RECORD_KINDS && descriptions[kind] != NULL) {
        return descriptions[kind];
    }
    FOR_EACH_SYSTEM (each, rtk_systems) {
        if ((uint32_t)each->kind == kind) {
            return each->description;
        }
    }
    return NULL;
}

const char *rtk_record_kind_name(uint32_t kind) {
    const record_description *description = rtk_describe(kind);
    return description != NULL ? description->name : "unknown";
}
