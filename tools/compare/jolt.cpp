/* Jolt with its default solver, on one thread and without locks. */
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

#include "tools/compare/peer.h"

namespace {

enum : JPH::ObjectLayer {
    FIXED,
    MOVING,
    LAYER_COUNT
};

constexpr uint32_t PAIRS_PER_BODY = 8;
constexpr uint32_t CONTACTS_PER_BODY = 5;
constexpr uint32_t SPARE_BODIES = 64;
constexpr size_t SCRATCH_PER_BODY = 8192;

struct layer_pairs final : JPH::ObjectLayerPairFilter {
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return a == MOVING || b == MOVING;
    }
};

/* Jolt's own recorder writes to a stringstream, which no game that rolls back would use. */
class flat_recorder final : public JPH::StateRecorder {
  public:
    void rewind() {
        used = 0;
    }
    size_t size() const {
        return used;
    }
    void WriteBytes(const void *data, size_t count) override {
        if (used + count > bytes.size()) {
            bytes.resize(2 * (used + count));
        }
        std::memcpy(bytes.data() + used, data, count);
        used += count;
    }
    void ReadBytes(void *data, size_t count) override {
        std::memcpy(data, bytes.data() + used, count);
        used += count;
    }
    bool IsEOF() const override {
        return false;
    }
    bool IsFailed() const override {
        return false;
    }

  private:
    std::vector<uint8_t> bytes;
    size_t used = 0;
};

struct jolt_world {
    const peer_scene *scene = nullptr;
    std::unique_ptr<JPH::TempAllocatorImpl> scratch;
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::BroadPhaseLayerInterfaceTable trees{LAYER_COUNT, LAYER_COUNT};
    JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    layer_pairs pairs;
    JPH::PhysicsSystem physics;
    std::vector<JPH::BodyID> bodies;
    std::array<flat_recorder, PEER_SAVE_SLOTS> saved;
};

using shape_cache = std::map<std::tuple<bool, float, float, float>, JPH::Ref<JPH::Shape>>;

jolt_world &world_of(void *handle) {
    return *static_cast<jolt_world *>(handle);
}

JPH::BodyInterface &bodies_of(void *handle) {
    return world_of(handle).physics.GetBodyInterfaceNoLock();
}

JPH::Vec3 vector_of(float3 v) {
    return {v.x, v.y, v.z};
}

JPH::Quat rotation_of(float4 q) {
    return JPH::Quat(q.x, q.y, q.z, q.w).Normalized();
}

JPH::Shape *shared_shape(shape_cache &shapes, const peer_body &body) {
    float3 half = body.half_extents;
    auto &shape = shapes[std::make_tuple(body.sphere, half.x, half.y, half.z)];
    if (shape == nullptr && body.sphere) {
        shape = new JPH::SphereShape(half.x);
    } else if (shape == nullptr) {
        shape = new JPH::BoxShape(vector_of(half));
    }
    return shape;
}

JPH::BodyCreationSettings definition_of(const peer_body &body, JPH::Shape *shape) {
    bool moves = body.mass > 0;
    JPH::BodyCreationSettings def(shape, vector_of(body.position), rotation_of(body.rotation),
                                  moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                  moves ? MOVING : FIXED);
    def.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    def.mMassPropertiesOverride.mMass = body.mass;
    def.mLinearVelocity = vector_of(body.velocity);
    def.mAngularVelocity = vector_of(body.spin);
    def.mFriction = body.friction;
    def.mRestitution = body.restitution;
    def.mLinearDamping = body.linear_damping;
    def.mAngularDamping = body.angular_damping;
    def.mMotionQuality =
        body.fast ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
    return def;
}

void register_once() {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
}

void *create(const peer_scene *scene) {
    register_once();
    auto *world = new jolt_world;
    world->scene = scene;
    world->trees.MapObjectToBroadPhaseLayer(FIXED, JPH::BroadPhaseLayer(FIXED));
    world->trees.MapObjectToBroadPhaseLayer(MOVING, JPH::BroadPhaseLayer(MOVING));
    uint32_t room = scene->body_count + SPARE_BODIES;
    world->scratch = std::make_unique<JPH::TempAllocatorImpl>(SCRATCH_PER_BODY * room);
    world->physics.Init(room, 0, room * PAIRS_PER_BODY, room * CONTACTS_PER_BODY, world->trees,
                        world->any_tree, world->pairs);
    world->physics.SetGravity(vector_of(scene->gravity));
    JPH::PhysicsSettings settings = world->physics.GetPhysicsSettings();
    settings.mAllowSleeping = scene->sleep;
    world->physics.SetPhysicsSettings(settings);
    shape_cache shapes;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const peer_body &body = scene->bodies[i];
        world->bodies.push_back(
            bodies_of(world).CreateBody(definition_of(body, shared_shape(shapes, body)))->GetID());
    }
    std::vector<JPH::BodyID> batch = world->bodies; /* which Jolt reorders */
    int count = static_cast<int>(batch.size());
    bodies_of(world).AddBodiesFinalize(batch.data(), count,
                                       bodies_of(world).AddBodiesPrepare(batch.data(), count),
                                       JPH::EActivation::Activate);
    world->physics.OptimizeBroadPhase();
    return world;
}

void destroy(void *handle) {
    delete &world_of(handle);
}

/* A step that ran out of room has skipped work, and its time would mean nothing. */
void step(void *handle) {
    jolt_world &world = world_of(handle);
    if (world.physics.Update(world.scene->step_seconds, 1, world.scratch.get(), &world.jobs) !=
        JPH::EPhysicsUpdateError::None) {
        std::fputs("retick: the scene has more contacts than Jolt was given room for\n", stderr);
        std::exit(2);
    }
}

void push(void *handle, uint32_t body, float3 force) {
    bodies_of(handle).AddForce(world_of(handle).bodies[body], vector_of(force));
}

void respawn(void *handle, uint32_t body) {
    const peer_body &start = world_of(handle).scene->bodies[body];
    bodies_of(handle).SetPositionRotationAndVelocity(
        world_of(handle).bodies[body], vector_of(start.position), rotation_of(start.rotation),
        JPH::Vec3::sZero(), JPH::Vec3::sZero());
}

float3 position(void *handle, uint32_t body) {
    JPH::RVec3 p = bodies_of(handle).GetPosition(world_of(handle).bodies[body]);
    return {p.GetX(), p.GetY(), p.GetZ()};
}

bool cast_ray(void *handle, float3 origin, float3 travel) {
    JPH::RayCastResult closest;
    return world_of(handle).physics.GetNarrowPhaseQueryNoLock().CastRay(
        JPH::RRayCast(vector_of(origin), vector_of(travel)), closest);
}

size_t save(void *handle, uint32_t slot) {
    flat_recorder &recorder = world_of(handle).saved[slot];
    recorder.rewind();
    world_of(handle).physics.SaveState(recorder);
    return recorder.size();
}

void restore(void *handle, uint32_t slot) {
    flat_recorder &recorder = world_of(handle).saved[slot];
    recorder.rewind();
    if (!world_of(handle).physics.RestoreState(recorder)) {
        std::abort();
    }
}

} // namespace

const peer jolt_peer = {"Jolt",  create,   destroy,  step, push,
                        respawn, position, cast_ray, save, restore};
