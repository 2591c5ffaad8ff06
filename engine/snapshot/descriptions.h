/* The descriptions of the kinds of record that belong to no joint or system. */
#ifndef RETICK_ENGINE_DESCRIPTIONS_H
#define RETICK_ENGINE_DESCRIPTIONS_H

#include "engine/state/describe.h"

extern const record_description rtk_settings_description;
extern const record_description rtk_body_description;
extern const record_description rtk_motion_description;
extern const record_description rtk_forces_description;
extern const record_description rtk_frame_description;
extern const record_description rtk_counter_description;
extern const record_description rtk_random_description;
extern const record_description rtk_retired_body_description;
extern const record_description rtk_retired_motion_description;
extern const record_description rtk_manifolds_description;
extern const record_description rtk_ignored_description;

enum {
    MAX_OWNED_CONTACTS = MAX_CONTACTS * RTK_MAX_SHAPES
};

extern const record_part rtk_contact_part;

/* A contact may name a body or a shape that is gone: the next step ends it. */
record_fault rtk_check_contacts(uint64_t owner, const motion_record *motion);

#endif
