/* Steering. Each frame a character gets the velocity that it should have, and the solver does the
 * rest: pushing, being pushed and sliding along walls. Only a step moves it directly, up or down.
 *
 * On a dynamic body its feet act through a force, whose opposite goes to that body: see traction.h.
 *
 * The index shows every character the world from before any was steered, and each only adds to the
 * motions, so their order cannot matter. */
#include "engine/systems/character.h"
#include "engine/systems/reactions.h"
#include "engine/systems/traction.h"
#include "engine/world/edit.h"
#include "engine/world/materials.h"
#include "engine/world/surface.h"

#define LAUNCH_SPEED FINE_MILLI(1000) /* a push that adds this much upward ends a foothold */
#define LANDING_SPEED FINE_MILLI(250) /* ground that it leaves faster than this is no foothold */

enum {
    FORESIGHT = UNIT_ONE / 160, /* seconds: a substep and a half */
    MAX_BARRIERS = 2,           /* to slide along in one frame */
};

/* One character's frame, as it is worked out. */
typedef struct stride {
    walker who;
    character_record record;
    foothold hold;
    int64_t hz;
    rtk_fine3 velocity; /* over the ground */
    rtk_fine drop;      /* onto the ground */
    rtk_fine lift;      /* from there onto a step */

    /* Only on a dynamic body; `feet.ground` is null otherwise. */
    stance feet;
    rtk_fine recoil; /* of a jump */
} stride;

static bool is_idle(const character_record *record) {
    return (record->walk_x | record->walk_y | record->walk_z | record->jump) == 0 &&
           record->knocked_frames == 0;
}

/* Along the chord of the coming frame's turn. The tangent would spiral outward. */
static rtk_fine3 velocity_under(const foothold *hold, int64_t hz) {
    const motion_record *ground = hold->ground->motion;
    rtk_fine3 velocity = fine3_add(
        ground->velocity, rtk_surface_velocity_across(hold->ground, hold->shape, hold->surface));
    if (!fine3_is_zero(ground->spin)) {
        mat3 turn = mat3_from_quat(rtk_rotation_from_turn(per_frame(ground->spin, hz)));
        rtk_fine3 arm = fine3_sub(hold->point, ground->center);
        rtk_fine3 chord = fine3_sub(fine3_to_world(&turn, arm), arm);
        velocity = fine3_add(velocity, (rtk_fine3){chord.x * hz, chord.y * hz, chord.z * hz});
    }
    return fine3_clamp(velocity, MAX_SPEED);
}

static rtk_fine parting_speed(const stride *s, const foothold *hold) {
    rtk_fine3 relative = fine3_sub(s->who.entry->motion->velocity, velocity_under(hold, s->hz));
    return fine3_dot(relative, hold->surface);
}

/* Once on the ground it follows it over crests and down steps, unless something throws it off. */
static foothold choose_foothold(const stride *s) {
    rtk_fine expected = max64(s->record.climb, height_of(&s->who, s->record.ground_velocity));
    bool clings = s->record.footing == RTK_FOOTING_GROUND &&
                  height_of(&s->who, s->who.entry->motion->velocity) <= expected + LAUNCH_SPEED;
    foothold hold = rtk_find_foothold(&s->who);
    if (clings && hold.footing != RTK_FOOTING_GROUND) {
        foothold below = rtk_find_foothold_below(&s->who);
        hold = below.footing == RTK_FOOTING_GROUND ? below : hold;
    }
    bool may_part = hold.footing != RTK_FOOTING_AIR && (!clings || is_on_dynamic_body(&hold));
    if (may_part && parting_speed(s, &hold) > (clings ? LAUNCH_SPEED : LANDING_SPEED)) {
        return (foothold){.footing = RTK_FOOTING_AIR};
    }
    if (is_on_dynamic_body(&hold) && rtk_tie_to(&s->who, hold.ground) == TIE_RIGID) {
        hold.drop = 0; /* the joint would only pull the two apart again */
    }
    return hold;
}

static void note_foothold(stride *s) {
    const foothold *hold = &s->hold;
    character_record *record = &s->record;
    record->footing = (uint16_t)hold->footing;
    record->ground = hold->ground != NULL ? hold->ground->id : 0;
    record->ground_shape = (uint16_t)hold->shape;
    record->ground_normal = hold->surface;
    record->ground_spin = 0;
    if (hold->ground != NULL) {
        record->ground_velocity = velocity_under(hold, s->hz);
        record->ground_spin = fine_to_fix16(height_of(&s->who, hold->ground->motion->spin));
    }
}

static rtk_fine3 no_longer_than(rtk_fine3 v, rtk_fine most) {
    rtk_fine size = 0;
    vec3 direction = rtk_direction_of(v, &size);
    return size > most ? fine3_along(direction, most) : v;
}

static rtk_fine3 without_approach(rtk_fine3 v, vec3 normal) {
    return fine3_sub(v, fine3_along(normal, min64(fine3_dot(v, normal), 0)));
}

/* The share of its acceleration that it can use, in Q15.16. A pair of materials takes the place of
 * the ground's own friction. */
static fix16_t grip_of(const stride *s) {
    if (s->record.knocked_frames > 0) {
        return 0;
    }
    if (s->record.full_grip == 0 || s->hold.footing != RTK_FOOTING_GROUND) {
        return RTK_ONE;
    }
    material ground = material_of_part(&s->hold.ground->body->shapes[s->hold.shape], s->hold.part);
    fix16_t friction = rtk_friction_underfoot(
        s->who.world->index.settings, material_of_part(&s->who.entry->body->shapes[0], 0), ground);
    return (fix16_t)min64(rtk_mul_div(friction, RTK_ONE, s->record.full_grip), RTK_ONE);
}

static rtk_fine usable_acceleration(const stride *s) {
    bool grounded = s->hold.footing == RTK_FOOTING_GROUND;
    fix16_t most = grounded ? s->record.acceleration : s->record.air_acceleration;
    return fine_multiply(fine_from_fix16(most), grip_of(s), FIX16_BITS);
}

/* The part of gravity that would slide it down the ground, as far as its feet can hold that. */
static rtk_fine3 sliding_pull(const stride *s) {
    if (s->hold.footing != RTK_FOOTING_GROUND) {
        return (rtk_fine3){0, 0, 0};
    }
    rtk_fine3 pull = s->who.gravity;
    pull = fine3_sub(pull, fine3_along(s->hold.normal, fine3_dot(pull, s->hold.normal)));
    return grip_of(s) < RTK_ONE ? no_longer_than(pull, usable_acceleration(s)) : pull;
}

/* Keeps the horizontal part of a velocity, and on a face of the ground climbs or descends to match.
 * An edge is crossed level, since the face behind it may be a sliver, or buried. */
static rtk_fine3 along_surface(const stride *s, rtk_fine3 v) {
    if (s->hold.footing == RTK_FOOTING_GROUND) {
        v = levelled(&s->who, v);
        if (is_on_face(&s->hold)) {
            vec3 surface = s->hold.surface;
            v = raised(&s->who, v,
                       -rtk_mul_div(fine3_dot(v, surface), UNIT_ONE, upness(&s->who, surface)));
        }
    }
    return v;
}

/* How far its velocity is from its walk. It does not try to climb a steep slope. */
static rtk_fine3 shortfall(const stride *s) {
    rtk_vec3 walk = {s->record.walk_x, s->record.walk_y, s->record.walk_z};
    rtk_fine3 gain = levelled(&s->who, fine3_sub(fine3_from_fix16(walk), s->velocity));
    bool steep = s->hold.footing == RTK_FOOTING_STEEP;
    return steep ? without_approach(gain, level_direction(&s->who, s->hold.normal)) : gain;
}

/* On slippery ground, holding a slope leaves it less to walk with. */
static rtk_fine top_acceleration(const stride *s) {
    rtk_fine holding = grip_of(s) < RTK_ONE ? rtk_length_of(sliding_pull(s)) : 0;
    return max64(usable_acceleration(s) - holding, 0);
}

static void accelerate(stride *s) {
    s->velocity = fine3_add(s->velocity, no_longer_than(shortfall(s), top_acceleration(s) / s->hz));
}

/* Over an edge it is lifted or lowered, and does not lean on what it stands on. */
static bool is_carried(const stride *s) {
    bool steps_down = s->feet.ground != NULL && s->drop > 0 && !is_on_face(&s->hold);
    return s->hold.footing == RTK_FOOTING_GROUND && (s->lift > 0 || steps_down);
}

/* The thrust that brings it to its walk over a dynamic body, and holds it there on a slope. */
static rtk_fine3 thrust_for(const stride *s, const character_record *before) {
    past_thrust past = {{0, 0, 0}, {0, 0, 0}};
    if (before->ground == s->record.ground) {
        past = (past_thrust){before->thrust,
                             fine3_sub(s->record.ground_velocity, before->ground_velocity)};
    }
    rtk_fine3 slide = is_carried(s) ? (rtk_fine3){0, 0, 0} : per_frame(sliding_pull(s), s->hz);
    rtk_fine3 wanted = fine3_sub(along_surface(s, shortfall(s)), slide);
    rtk_fine most = rtk_grip_limit(&s->feet, top_acceleration(s)) / s->hz + rtk_length_of(slide);
    return rtk_find_thrust(&s->feet, wanted, min64(most, MAX_SPEED / 2), past);
}

/* A frame's travel and a little more, since the solver turns a body aside a substep before it hits.
 */
static rtk_fine3 next_travel(const stride *s) {
    return fine3_scale(s->velocity, (unit)(UNIT_ONE / s->hz + FORESIGHT));
}

/* Climbs the steps in its way, and slides along the slopes that it must not run up. */
static void negotiate(stride *s) {
    s->velocity = along_surface(s, s->velocity);
    for (int i = 0; i <= MAX_BARRIERS && !fine3_is_zero(levelled(&s->who, s->velocity)); i++) {
        way_ahead way = rtk_look_ahead(&s->who, s->hold, next_travel(s));
        s->lift = way.lift;
        if (fine3_dot(s->velocity, way.barrier) >= -FINE_MILLI(1)) {
            return;
        }
        s->velocity = i < MAX_BARRIERS ? without_approach(s->velocity, way.barrier)
                                       : fine3_along(s->who.up, height_of(&s->who, s->velocity));
        s->velocity = along_surface(s, s->velocity);
    }
}

static void take_off(stride *s) {
    rtk_fine speed = fine_from_fix16(s->record.jump) - height_of(&s->who, s->velocity);
    leap made =
        s->feet.ground != NULL ? rtk_find_leap(&s->feet, max64(speed, 0)) : (leap){speed, 0};
    s->velocity = raised(&s->who, s->velocity, made.rise);
    s->recoil = made.recoil;
    s->hold = (foothold){.footing = RTK_FOOTING_AIR};
    note_foothold(s);
}

/* In the air it steers against the velocity of the ground that it left. It would chase a body that
 * it tows ever faster, so it does not keep that one's. */
static void leave_towed_ground(stride *s, const body_entry *ground) {
    if (s->hold.footing == RTK_FOOTING_AIR && ground != NULL && ground->type == RTK_BODY_DYNAMIC &&
        rtk_tie_to(&s->who, ground) != TIE_NONE) {
        s->velocity = fine3_add(s->velocity, s->record.ground_velocity);
        s->record.ground_velocity = (rtk_fine3){0, 0, 0};
    }
}

/* It looks ahead with the velocity that it has, since the thrust acts only during the frame. */
static void walk_on_dynamic_body(stride *s, const character_record *before) {
    s->feet = (stance){&s->who, s->hold.ground, s->hold.point};
    /* Only the contact may change how fast it sinks into the surface or leaves it. */
    rtk_fine rise = height_of(&s->who, fine3_sub(s->velocity, along_surface(s, s->velocity)));
    negotiate(s);
    s->velocity = raised(&s->who, s->velocity, rise);
    s->record.thrust = thrust_for(s, before);
    if (s->hold.footing == RTK_FOOTING_GROUND && s->record.jump > 0) {
        take_off(s);
        leave_towed_ground(s, s->feet.ground);
    }
}

static void walk_or_fly(stride *s, const character_record *before) {
    bool grounded = s->hold.footing == RTK_FOOTING_GROUND;
    bool lands = grounded && before->footing != RTK_FOOTING_GROUND;
    rtk_fine fall = lands ? min64(height_of(&s->who, s->velocity), 0) : 0;
    accelerate(s);
    if (grounded && s->record.jump > 0) {
        take_off(s);
    }
    negotiate(s);
    /* A landing keeps its blow, for the solver to report. */
    vec3 normal = s->hold.normal;
    s->velocity =
        fine3_add(s->velocity, fine3_along(normal, fine_scale(fall, upness(&s->who, normal))));
}

static void plan(stride *s, const character_record *before) {
    s->hold = choose_foothold(s);
    note_foothold(s);
    s->velocity = fine3_sub(s->who.entry->motion->velocity, s->record.ground_velocity);
    leave_towed_ground(s, find_body(s->who.world, before->ground));
    s->drop = s->hold.drop;
    s->who.capsule.center = raised(&s->who, s->who.capsule.center, -s->drop);
    if (is_on_dynamic_body(&s->hold)) {
        walk_on_dynamic_body(s, before);
    } else {
        walk_or_fly(s, before);
    }
}

/* Its thrust, less what of gravity would drop it short of a step, or slide it down ground that does
 * not need a thrust. */
static rtk_fine3 own_acceleration(const stride *s) {
    rtk_fine3 thrust = fine3_times(s->record.thrust, s->hz);
    if (is_carried(s)) {
        return fine3_sub(thrust, s->who.gravity);
    }
    return s->feet.ground != NULL ? thrust : fine3_negate(sliding_pull(s));
}

/* Unlike the public calls, this leaves the sleep timers running. */
static bool apply(rtk_world *world, uint32_t slot, const stride *s, rtk_fine3 velocity) {
    motion_record *motion = rtk_edit_motion(world, slot);
    if (motion == NULL) {
        return false;
    }
    motion->center = fine3_clamp(raised(&s->who, motion->center, s->lift - s->drop), MAX_POSITION);
    motion->velocity =
        fine3_add(motion->velocity, fine3_sub(velocity, s->who.entry->motion->velocity));
    /* Its own gravity takes the place of the world's. */
    rtk_fine3 usual = acceleration_of(NULL, s->who.entry->body, world->index.settings);
    rtk_fine3 own = fine3_add(own_acceleration(s), fine3_sub(s->who.gravity, usual));
    bool pushes = !fine3_is_zero(s->record.thrust) || s->recoil != 0;
    return rtk_add_forces(world, slot, (forces_record){.acceleration = own}) &&
           (!pushes ||
            rtk_push_ground(world, &s->feet, fine3_times(s->record.thrust, s->hz), s->recoil));
}

static bool steer(rtk_world *world, uint32_t slot) {
    const body_entry *entry = body_at(world, slot);
    const character_record *stored = store_at(&world->records, RECORD_CHARACTER, slot);
    stride s = {.record = *stored, .hz = world->index.settings->hz};
    rtk_fine3 velocity = {0, 0, 0};
    s.record.thrust = velocity;
    if (!rtk_is_steerable(entry->body)) {
        note_foothold(&s);
        s.record.ground_velocity = velocity;
    } else if (is_idle(stored) && is_asleep(entry->motion)) {
        return true;
    } else {
        s.record.jump = stored->knocked_frames > 0 ? 0 : stored->jump;
        s.who = rtk_walker_of(world, entry, stored);
        plan(&s, stored);
        velocity = fine3_clamp(fine3_add(s.velocity, s.record.ground_velocity), MAX_SPEED);
        if ((!is_idle(stored) && !rtk_wake(world, slot)) || !apply(world, slot, &s, velocity)) {
            return false;
        }
    }
    s.record.climb = s.record.footing == RTK_FOOTING_GROUND
                         ? clamp64(height_of(&s.who, velocity), -MAX_SPEED, MAX_SPEED)
                         : 0;
    s.record.knocked_frames -= stored->knocked_frames > 0;
    s.record.jump = 0;
    return rtk_character_write(world, entry->id, &s.record);
}

bool rtk_steer_characters(rtk_world *world) {
    const column *characters = &world->records.columns[RECORD_CHARACTER];
    if (characters->count == 0) {
        return true;
    }
    transaction work = rtk_begin(world);
    bool done = true;
    FOR_EACH_SLOT (slot, &characters->live) {
        done = done && steer(world, slot);
    }
    rtk_finish_motions(world, work.begin);
    return rtk_finish(world, work, done_if(done)) == RTK_OK;
}
