/* A thrust t moves a free ground back by `give` times t, where give is the character's mass over
 * the ground's effective mass at the feet. So t = wanted / (1 + give) is exact for a raft.
 *
 * A crate on a floor does not give at all, but only the solver knows that. So the part of the last
 * frame's thrust that did not move the ground is taken to be borne again, as in a warm start. */
#include "engine/systems/traction.h"

#include <retick/joint.h>

#include "engine/systems/reactions.h"
#include "engine/world/edit.h"

/* Feet pull on a loose body with at most the two masses times this: half of the usual gravity,
 * which the usual friction under it can hold. */
#define LOOSE_GRIP FINE_MILLI(5000)

/* Less than the API can show. Correcting it would only keep both bodies from resting. */
#define LEAST_SLIP (FINE_ONE >> FIX16_BITS)

/* A give is in Q47.16. Below this, even a crowd cannot overshoot. */
#define SLIGHT_GIVE (RTK_ONE / 256)
#define MOST_GIVE (INT64_C(1) << 44)

enum {
    MAX_SUPPORTS = 16, /* contacts of the ground that are looked at */
    FIRM_SHARE = 64, /* ground is firm if it gives less than this share of what a free body would */
};

static rtk_wide mass_of(const body_entry *entry) {
    return entry->body->cache.mass;
}

static bool is_on_dominant_ground(const stance *feet) {
    return feet->ground->body->dominance > feet->who->entry->body->dominance;
}

static int64_t give_along(const stance *feet, vec3 direction) {
    if (is_on_dominant_ground(feet)) {
        return 0;
    }
    fix16_t mobility = fine_to_fix16(rtk_mobility_at(feet->ground, feet->point, direction));
    return min64(rtk_mul_div(mobility, mass_of(feet->who->entry), mass_of(feet->ground)),
                 MOST_GIVE);
}

typedef struct head_count {
    const rtk_world *world;
    const body_entry *ground;
    int64_t count;
} head_count;

static bool count_character(void *context, uint32_t slot) {
    head_count *heads = context;
    if (store_at(&heads->world->records, RECORD_CHARACTER, slot) != NULL &&
        body_at(heads->world, slot) != heads->ground) {
        heads->count++;
    }
    return true;
}

/* Mass splitting: each of the characters that may stand on a body counts on its share of it. */
static int64_t shared_give(const stance *feet, vec3 direction) {
    int64_t give = give_along(feet, direction);
    head_count heads = {feet->who->world, feet->ground, 0};
    if (give > SLIGHT_GIVE) {
        rtk_index_query(&heads.world->index, &feet->ground->swept_bounds, count_character, &heads);
    }
    return give * max64(heads.count, 1);
}

static rtk_fine own_share(rtk_fine gain, int64_t give) {
    return rtk_mul_div(gain, RTK_ONE, RTK_ONE + give);
}

rtk_fine rtk_grip_limit(const stance *feet, rtk_fine acceleration) {
    rtk_wide mass = mass_of(feet->who->entry);
    rtk_fine loose = rtk_mul_div(LOOSE_GRIP, mass + mass_of(feet->ground), mass);
    bool is_held = feet->ground->joint_count > 0 || is_on_dominant_ground(feet);
    return is_held ? acceleration : min64(acceleration, loose);
}

rtk_fine3 rtk_find_thrust(const stance *feet, rtk_fine3 wanted, rtk_fine most, past_thrust past) {
    rtk_fine size = 0;
    vec3 direction = rtk_direction_of(without_locked(wanted, feet->who->entry->body->locks), &size);
    int64_t give = shared_give(feet, direction);
    rtk_fine pushed = max64(fine3_dot(past.thrust, direction), 0);
    rtk_fine yielded = rtk_mul_div(-fine3_dot(past.ground_change, direction), RTK_ONE, give + 1);
    rtk_fine borne = pushed - clamp64(yielded, 0, pushed);
    /* Ground that held firm is trusted with more, or a very light one would feel like ice. */
    borne = min64(yielded < pushed / FIRM_SHARE ? borne + borne / 2 : borne, size);
    rtk_fine thrust = min64(borne + own_share(size - borne, give), most);
    return fine3_along(direction, size > LEAST_SLIP ? thrust : 0);
}

/* The greatest upward force on the ground in the last step, from anything but the character. */
static rtk_wide support_of(const stance *feet) {
    const rtk_world *world = feet->who->world;
    rtk_contact contacts[MAX_SUPPORTS];
    uint32_t count = 0;
    rtk_body_contacts(world, feet->ground->id, contacts, MAX_SUPPORTS, &count);
    rtk_wide force = 0;
    for (uint32_t i = 0; i < count && i < MAX_SUPPORTS; i++) {
        fix16_t upward = fine_to_fix16(height_of(feet->who, fine3_from_fix16(contacts[i].normal)));
        if (contacts[i].other.body != feet->who->entry->id && upward > 0) {
            force = max64(force, rtk_mul_shift(contacts[i].force, upward, FIX16_BITS));
        }
    }
    FOR_EACH_JOINT_END (end, &world->index, feet->ground) {
        rtk_joint_state joint;
        if (body_at(world, joint_partner(&world->index, end)) != feet->who->entry &&
            rtk_joint_get_state(world, store_key(&world->records, end / 2), &joint) == RTK_OK) {
            rtk_wide lift =
                height_of(feet->who, (rtk_fine3){joint.force.x, joint.force.y, joint.force.z});
            force = max64(force, end % 2 == 1 ? lift : -lift);
        }
    }
    return force;
}

/* Whether something holds the ground up against gravity, and so will bear a jump too. */
static bool is_supported(const stance *feet) {
    rtk_fine gravity = -height_of(feet->who, feet->who->gravity);
    rtk_wide weight =
        rtk_mul_shift(min64(mass_of(feet->ground), mass_of(feet->who->entry)), gravity, FINE_BITS);
    return gravity > 0 && support_of(feet) > weight / MAX_SUPPORTS;
}

leap rtk_find_leap(const stance *feet, rtk_fine speed) {
    if (fine3_is_zero(without_locked(vec3_widen(feet->who->up), feet->who->entry->body->locks))) {
        return (leap){0, 0};
    }
    int64_t give = give_along(feet, feet->who->up);
    if (rtk_tie_to(feet->who, feet->ground) == TIE_RIGID || !is_supported(feet)) {
        return (leap){own_share(speed, give), own_share(speed, give)};
    }
    /* All of the blow would drive a light body through its support, which takes the rest instead.
     */
    return (leap){speed, rtk_mul_div(speed, RTK_ONE, max64(give, RTK_ONE))};
}

static void add_reaction(const stance *feet, rtk_fine3 gain, rtk_fine3 *linear,
                         rtk_fine3 *angular) {
    rtk_wide mass = mass_of(feet->who->entry);
    rtk_wide ground = mass_of(feet->ground);
    rtk_fine3 reaction = {rtk_mul_div(-gain.x, mass, ground), rtk_mul_div(-gain.y, mass, ground),
                          rtk_mul_div(-gain.z, mass, ground)};
    rtk_add_gain_at(feet->ground, feet->point, reaction, linear, angular);
}

bool rtk_push_ground(rtk_world *world, const stance *feet, rtk_fine3 acceleration,
                     rtk_fine recoil) {
    if (is_on_dominant_ground(feet)) {
        return true;
    }
    uint32_t slot = slot_of_entry(&world->index, feet->ground);
    motion_record *motion = rtk_edit_motion(world, slot);
    if (motion == NULL) {
        return false;
    }
    forces_record reaction = {0};
    add_reaction(feet, acceleration, &reaction.acceleration, &reaction.angular_acceleration);
    add_reaction(feet, fine3_along(feet->who->up, recoil), &motion->velocity, &motion->spin);
    rtk_rouse(motion, feet->ground->body);
    return rtk_add_forces(world, slot, reaction);
}
