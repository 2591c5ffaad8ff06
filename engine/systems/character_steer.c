/* Steering. Each frame a character gets the velocity that it should have, and the solver does the
 * rest: pushing, being pushed and sliding along walls. Only a step moves it directly, up or down.
 *
 * The index shows every character the world from before any was steered, so their order cannot
 * matter. */
#include "engine/systems/character.h"
#include "engine/systems/ground_probe.h"
#include "engine/world/edit.h"
#include "engine/world/motion.h"
#include "fixed/trig.h"

#define LAUNCH_SPEED FINE_MILLI(1000) /* a push that adds this much upward ends a foothold */
#define LANDING_SPEED FINE_MILLI(250) /* ground that it leaves faster than this is no foothold */

enum {
    FORESIGHT = UNIT_ONE / 160,      /* seconds: a substep and a half */
    MAX_BARRIERS = 2,                /* to slide along in one frame */
    SLOPE_TOLERANCE = UNIT_ONE >> 12 /* lets it walk a slope of just the limit */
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
} stride;

static bool is_steerable(const body_entry *entry) {
    const body_record *body = entry->body;
    return is_free(body) && body->shape_count > 0 && body->shapes[0].kind == RTK_SHAPE_CAPSULE &&
           !body->shapes[0].sensor;
}

static bool is_idle(const character_record *record) {
    return (record->walk_x | record->walk_z | record->jump) == 0;
}

static walker walker_of(const rtk_world *world, const body_entry *entry,
                        const character_record *record) {
    int32_t sine = 0;
    int32_t cosine = 0;
    rtk_sin_cos_fine(fine_from_fix16(record->max_slope), &sine, &cosine);
    return (walker){world, entry, solid_of(&entry->body->shapes[0], entry->motion),
                    fine_from_fix16(record->step_height),
                    (cosine >> (QUAT_BITS - UNIT_BITS)) - SLOPE_TOLERANCE};
}

static rtk_fine3 per_frame(rtk_fine3 rate, int64_t hz) {
    return (rtk_fine3){divide_rounded(rate.x, hz), divide_rounded(rate.y, hz),
                       divide_rounded(rate.z, hz)};
}

/* Along the chord of the coming frame's turn. The tangent would spiral outward. */
static rtk_fine3 velocity_under(const foothold *hold, int64_t hz) {
    const motion_record *ground = hold->ground->motion;
    rtk_fine3 velocity = ground->velocity;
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
    rtk_fine expected = max64(s->record.climb, s->record.ground_velocity.y);
    bool clings = s->record.footing == RTK_FOOTING_GROUND &&
                  s->who.entry->motion->velocity.y <= expected + LAUNCH_SPEED;
    foothold hold = rtk_find_foothold(&s->who);
    if (clings) {
        foothold below =
            hold.footing != RTK_FOOTING_GROUND ? rtk_find_foothold_below(&s->who) : hold;
        return below.footing == RTK_FOOTING_GROUND ? below : hold;
    }
    bool parts = hold.footing != RTK_FOOTING_AIR && parting_speed(s, &hold) > LANDING_SPEED;
    return parts ? (foothold){.footing = RTK_FOOTING_AIR} : hold;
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
        record->ground_spin = fine_to_fix16(hold->ground->motion->spin.y);
    }
}

static rtk_fine3 without_approach(rtk_fine3 v, vec3 normal) {
    return fine3_sub(v, fine3_along(normal, min64(fine3_dot(v, normal), 0)));
}

static void accelerate(stride *s) {
    const character_record *record = &s->record;
    rtk_fine3 gain = {fine_from_fix16(record->walk_x) - s->velocity.x, 0,
                      fine_from_fix16(record->walk_z) - s->velocity.z};
    if (s->hold.footing == RTK_FOOTING_STEEP) {
        gain = without_approach(gain, level_direction(s->hold.normal));
    }
    bool grounded = s->hold.footing == RTK_FOOTING_GROUND;
    rtk_fine most = fine_from_fix16(grounded ? record->acceleration : record->air_acceleration);
    most /= s->hz;
    rtk_fine size = 0;
    vec3 direction = rtk_direction_of(gain, &size);
    s->velocity = fine3_add(s->velocity, size > most ? fine3_along(direction, most) : gain);
}

/* Keeps the horizontal velocity, and on the ground climbs or descends to match. */
static void follow_surface(stride *s) {
    if (s->hold.footing == RTK_FOOTING_GROUND) {
        s->velocity.y = 0;
        rtk_fine into = fine3_dot(s->velocity, s->hold.surface);
        s->velocity.y = -rtk_mul_div(into, UNIT_ONE, s->hold.surface.y);
    }
}

/* A frame's travel and a little more, since the solver turns a body aside a substep before it hits.
 */
static rtk_fine3 next_travel(const stride *s) {
    return fine3_scale(s->velocity, (unit)(UNIT_ONE / s->hz + FORESIGHT));
}

/* Climbs the steps in its way, and slides along the slopes that it must not run up. */
static void negotiate(stride *s) {
    follow_surface(s);
    for (int i = 0; i <= MAX_BARRIERS && (s->velocity.x | s->velocity.z) != 0; i++) {
        way_ahead way = rtk_look_ahead(&s->who, s->hold, next_travel(s));
        s->lift = way.lift;
        if (fine3_dot(s->velocity, way.barrier) >= -FINE_MILLI(1)) {
            return;
        }
        s->velocity = i < MAX_BARRIERS ? without_approach(s->velocity, way.barrier)
                                       : (rtk_fine3){0, s->velocity.y, 0};
        follow_surface(s);
    }
}

static void take_off(stride *s) {
    s->velocity.y = fine_from_fix16(s->record.jump);
    s->hold = (foothold){.footing = RTK_FOOTING_AIR};
    note_foothold(s);
}

static void plan(stride *s) {
    s->hold = choose_foothold(s);
    bool grounded = s->hold.footing == RTK_FOOTING_GROUND;
    bool lands = grounded && s->record.footing != RTK_FOOTING_GROUND;
    note_foothold(s);
    s->velocity = fine3_sub(s->who.entry->motion->velocity, s->record.ground_velocity);
    rtk_fine fall = lands ? min64(s->velocity.y, 0) : 0;
    s->drop = s->hold.drop;
    s->who.capsule.center.y -= s->drop;
    accelerate(s);
    if (grounded && s->record.jump > 0) {
        take_off(s);
    }
    negotiate(s);
    /* A landing keeps its blow, for the solver to pass on to the ground. */
    vec3 normal = s->hold.normal;
    s->velocity = fine3_add(s->velocity, fine3_along(normal, fine_scale(fall, normal.y)));
}

/* The part of gravity that would slide it down what it stands on, or drop it short of a step. */
static rtk_fine3 unwanted_pull(const stride *s) {
    if (s->hold.footing != RTK_FOOTING_GROUND) {
        return (rtk_fine3){0, 0, 0};
    }
    const motion_record unforced = {0};
    rtk_fine3 pull = acceleration_of(&unforced, s->who.entry->body, s->who.world->index.settings);
    rtk_fine borne = s->lift > 0 ? 0 : fine3_dot(pull, s->hold.normal);
    return fine3_sub(pull, fine3_along(s->hold.normal, borne));
}

/* Unlike the public calls, this leaves the sleep timer running. */
static bool apply(rtk_world *world, uint32_t slot, const stride *s, rtk_fine3 velocity) {
    const body_entry *entry = s->who.entry;
    motion_record *motion = rtk_edit_motion(world, slot);
    if (motion == NULL) {
        return false;
    }
    rtk_fine rise = s->lift - s->drop;
    motion->center.y = clamp64(motion->center.y + rise, -MAX_POSITION, MAX_POSITION);
    motion->velocity = without_locked(velocity, entry->body->locks);
    motion->acceleration =
        fine3_clamp(fine3_sub(motion->acceleration, unwanted_pull(s)), MAX_ACCELERATION);
    rtk_motion_derive(motion, entry->body, world->index.settings);
    return true;
}

static bool steer(rtk_world *world, uint32_t slot) {
    const body_entry *entry = body_at(world, slot);
    const character_record *stored = store_at(&world->records, RECORD_CHARACTER, slot);
    stride s = {.record = *stored, .hz = world->index.settings->hz};
    rtk_fine3 velocity = {0, 0, 0};
    if (!is_steerable(entry)) {
        note_foothold(&s);
        s.record.ground_velocity = velocity;
    } else if (is_idle(stored) && is_asleep(entry->motion)) {
        return true;
    } else {
        s.who = walker_of(world, entry, stored);
        plan(&s);
        velocity = fine3_clamp(fine3_add(s.velocity, s.record.ground_velocity), MAX_SPEED);
        if ((!is_idle(stored) && !rtk_wake(world, slot)) || !apply(world, slot, &s, velocity)) {
            return false;
        }
    }
    s.record.climb = s.record.footing == RTK_FOOTING_GROUND ? velocity.y : 0;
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
    return rtk_finish(world, work, done_if(done)) == RTK_OK;
}
