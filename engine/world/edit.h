/* What the calls that change a body share. */
#ifndef RETICK_ENGINE_EDIT_H
#define RETICK_ENGINE_EDIT_H

#include "engine/world/motion.h"
#include "engine/world/world.h"

/* Within a transaction: a copy of the body's motion to write to, or null if memory runs out. */
motion_record *rtk_edit_motion(rtk_world *world, uint32_t slot);

/* Likewise its forces, which are zero if it had none. Its motion must then be derived again. */
forces_record *rtk_edit_forces(rtk_world *world, uint32_t slot);

/* Makes the next step look at a body that has changed. */
void rtk_rouse(motion_record *motion, const body_record *body);

/* Within a transaction: wakes the bodies that reach into the box, and those jointed to the body. */
bool rtk_wake_around(rtk_world *world, uint32_t slot, const bounds *box);

/* Replaces all but the contacts of a body's motion, as one whole change. A body that is left asleep
 * or not free loses its forces. Where `disturbs` is set, it wakes the neighbours at the old place
 * and the new. */
rtk_status rtk_put_motion(rtk_world *world, uint32_t slot, const motion_record *wanted,
                          bool disturbs);

/* Within a transaction: checks a body's edited record, and brings its motion and its neighbours
 * into line. */
rtk_status rtk_redefine(rtk_world *world, uint32_t slot, body_record *body);

/* Changes a copy of a body's record. */
typedef void body_change(body_record *body, const void *value);

/* Makes one whole change to a body. One that leaves it as it was wakes nothing. */
rtk_status rtk_change_body(rtk_world *world, rtk_id id, body_change *apply, const void *value);

/* Within a transaction: a copy of the settings to write to, or null if memory runs out. */
settings_record *rtk_edit_settings(rtk_world *world);

/* Within a transaction: checks the edited settings, which may be null, and brings the bodies into
 * line if they differ. */
rtk_status rtk_adopt_settings(rtk_world *world, settings_record *edited);

/* Finds a body's slot, and says whether it has a shape at that index. */
rtk_status rtk_find_shape(const rtk_world *world, rtk_id id, uint32_t index, uint32_t *slot);

/* Applies a dynamic body's inverse inertia, within its locks, to a torque or an angular impulse per
 * kilogram. */
rtk_fine3 rtk_angular_response(const body_entry *entry, rtk_fine3 twist);

/* Within a transaction: removes both of a joint's records. False if memory runs out. */
static inline bool remove_joint(rtk_world *world, rtk_id id) {
    return rtk_store_remove(&world->records, RECORD_JOINT_RESULT, id) &&
           rtk_store_remove(&world->records, RECORD_JOINT, id);
}

#endif
