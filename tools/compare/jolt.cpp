/* Jolt with its default solver, on one thread and without locks. */
#include <algorithm>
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
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include "tools/compare/peer.h"

namespace {

enum : JPH::ObjectLayer {
    FIXED,
    MOVING,
    GHOST,
    LAYER_COUNT
};

constexpr uint32_t PAIRS_PER_BODY = 8;
constexpr uint32_t CONTACTS_PER_BODY = 5;
constexpr uint32_t SPARE_BODIES = 64;
constexpr size_t SCRATCH_PER_BODY = 8192;

struct layer_pairs final : JPH::ObjectLayerPairFilter {
    bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
        return (a == MOVING || b == MOVING) && a != GHOST && b != GHOST;
    }
};

struct searched_trees final : JPH::ObjectVsBroadPhaseLayerFilter {
    bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override {
        return layer != GHOST && tree != JPH::BroadPhaseLayer(GHOST);
    }
};

/* In Jolt jointed bodies collide, unless a filter says otherwise. A subgroup is a body's index. */
class jointed_pairs final : public JPH::GroupFilter {
  public:
    explicit jointed_pairs(uint32_t body_count) : lower_partners(body_count) {
    }
    void add(uint32_t a, uint32_t b) {
        lower_partners[std::max(a, b)].push_back(std::min(a, b));
    }
    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override {
        if (a.GetGroupFilter() != b.GetGroupFilter()) {
            return true;
        }
        const auto &partners = lower_partners[std::max(a.GetSubGroupID(), b.GetSubGroupID())];
        uint32_t lower = std::min(a.GetSubGroupID(), b.GetSubGroupID());
        return std::find(partners.begin(), partners.end(), lower) == partners.end();
    }

  private:
    std::vector<std::vector<uint32_t>> lower_partners;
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
    searched_trees searched;
    layer_pairs pairs;
    JPH::PhysicsSystem physics;
    std::vector<JPH::BodyID> bodies;
    std::array<flat_recorder, PEER_SAVE_SLOTS> saved;
};

using shape_cache =
    std::map<std::tuple<peer_shape_kind, uint32_t, float, float, float>, JPH::Ref<JPH::Shape>>;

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

JPH::Ref<JPH::Shape> new_mesh(const peer_mesh &mesh) {
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const float3 *at = mesh.vertices; at < mesh.vertices + mesh.vertex_count; at++) {
        vertices.emplace_back(at->x, at->y, at->z);
    }
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        triangles.emplace_back(mesh.indices[3 * i], mesh.indices[3 * i + 1],
                               mesh.indices[3 * i + 2]);
    }
    return JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)).Create().Get();
}

JPH::Ref<JPH::Shape> new_shape(const peer_scene &scene, const peer_shape &shape) {
    float3 half = shape.half_extents;
    switch (shape.kind) {
    case PEER_SPHERE:
        return new JPH::SphereShape(half.x);
    case PEER_CAPSULE:
        return new JPH::CapsuleShape(half.y - half.x, half.x);
    case PEER_BOX:
        return new JPH::BoxShape(vector_of(half));
    case PEER_MESH:
        return new_mesh(scene.meshes[shape.geometry]);
    default:
        const peer_hull &hull = scene.hulls[shape.geometry];
        JPH::Array<JPH::Vec3> points;
        for (uint32_t i = 0; i < hull.count; i++) {
            points.push_back(vector_of(hull.points[i]));
        }
        return JPH::ConvexHullShapeSettings(points).Create().Get();
    }
}

JPH::Shape *shared_shape(shape_cache &shapes, const peer_scene &scene, const peer_shape &shape) {
    float3 half = shape.half_extents;
    auto &made = shapes[std::make_tuple(shape.kind, shape.geometry, half.x, half.y, half.z)];
    if (made == nullptr) {
        made = new_shape(scene, shape);
    }
    return made;
}

JPH::Ref<JPH::Shape> shape_of(shape_cache &shapes, const peer_scene &scene, const peer_body &body) {
    const peer_shape *first = &scene.shapes[body.first_shape];
    if (body.shape_count == 1) {
        return shared_shape(shapes, scene, *first);
    }
    JPH::StaticCompoundShapeSettings compound;
    for (const peer_shape *shape = first; shape < first + body.shape_count; shape++) {
        compound.AddShape(vector_of(shape->pose.position), rotation_of(shape->pose.rotation),
                          shared_shape(shapes, scene, *shape));
    }
    return compound.Create().Get();
}

JPH::BodyCreationSettings definition_of(const peer_body &body, JPH::Shape *shape) {
    JPH::EMotionType type = body.kinematic ? JPH::EMotionType::Kinematic : JPH::EMotionType::Static;
    type = body.mass > 0 ? JPH::EMotionType::Dynamic : type;
    JPH::BodyCreationSettings def(shape, vector_of(body.pose.position),
                                  rotation_of(body.pose.rotation), type,
                                  type == JPH::EMotionType::Static ? FIXED : MOVING);
    def.mObjectLayer = body.ghost ? JPH::ObjectLayer{GHOST} : def.mObjectLayer;
    def.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    def.mMassPropertiesOverride.mMass = body.kinematic ? 1 : body.mass;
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

JPH::Vec3 axis_of(peer_pose frame) {
    return rotation_of(frame.rotation).RotateAxisX();
}

JPH::Vec3 normal_of(peer_pose frame) {
    return rotation_of(frame.rotation).RotateAxisY();
}

template <typename Settings> Settings *anchored(const peer_joint &joint) {
    auto *def = new Settings;
    def->mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    def->mPoint1 = vector_of(joint.frame_a.position);
    def->mPoint2 = vector_of(joint.frame_b.position);
    return def;
}

JPH::TwoBodyConstraintSettings *limited_ball_of(const peer_joint &joint) {
    auto *def = new JPH::SwingTwistConstraintSettings;
    def->mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    def->mPosition1 = vector_of(joint.frame_a.position);
    def->mPosition2 = vector_of(joint.frame_b.position);
    def->mTwistAxis1 = axis_of(joint.frame_a);
    def->mTwistAxis2 = axis_of(joint.frame_b);
    def->mPlaneAxis1 = normal_of(joint.frame_a);
    def->mPlaneAxis2 = normal_of(joint.frame_b);
    def->mNormalHalfConeAngle = joint.cone > 0 ? joint.cone : JPH::JPH_PI;
    def->mPlaneHalfConeAngle = def->mNormalHalfConeAngle;
    def->mTwistMinAngle = joint.limited ? joint.lower : -JPH::JPH_PI;
    def->mTwistMaxAngle = joint.limited ? joint.upper : JPH::JPH_PI;
    def->mMaxFrictionTorque = joint.friction;
    return def;
}

JPH::TwoBodyConstraintSettings *hinge_of(const peer_joint &joint) {
    auto *def = anchored<JPH::HingeConstraintSettings>(joint);
    def->mHingeAxis1 = axis_of(joint.frame_a);
    def->mHingeAxis2 = axis_of(joint.frame_b);
    def->mNormalAxis1 = normal_of(joint.frame_a);
    def->mNormalAxis2 = normal_of(joint.frame_b);
    def->mLimitsMin = joint.limited ? joint.lower : -JPH::JPH_PI;
    def->mLimitsMax = joint.limited ? joint.upper : JPH::JPH_PI;
    def->mMaxFrictionTorque = joint.friction;
    return def;
}

JPH::TwoBodyConstraintSettings *weld_of(const peer_joint &joint) {
    auto *def = anchored<JPH::FixedConstraintSettings>(joint);
    def->mAxisX1 = axis_of(joint.frame_a);
    def->mAxisX2 = axis_of(joint.frame_b);
    def->mAxisY1 = normal_of(joint.frame_a);
    def->mAxisY2 = normal_of(joint.frame_b);
    return def;
}

JPH::TwoBodyConstraintSettings *definition_of(const peer_joint &joint) {
    if (joint.kind != PEER_BALL) {
        return joint.kind == PEER_HINGE ? hinge_of(joint) : weld_of(joint);
    }
    bool is_free = !joint.limited && joint.cone == 0 && joint.friction == 0;
    return is_free ? anchored<JPH::PointConstraintSettings>(joint) : limited_ball_of(joint);
}

/* Jolt measures a joint's frames from the centres of mass. */
void center_frame(jolt_world &world, uint32_t body, peer_pose &frame) {
    JPH::Vec3 center = bodies_of(&world).GetShape(world.bodies[body])->GetCenterOfMass();
    float3 &at = frame.position;
    at = {at.x - center.GetX(), at.y - center.GetY(), at.z - center.GetZ()};
}

void add_joints(jolt_world &world) {
    const peer_scene &scene = *world.scene;
    JPH::Ref<jointed_pairs> filter = new jointed_pairs(scene.body_count);
    JPH::BodyInterface &bodies = bodies_of(&world);
    for (uint32_t i = 0; i < scene.joint_count; i++) {
        peer_joint joint = scene.joints[i];
        center_frame(world, joint.body_a, joint.frame_a);
        center_frame(world, joint.body_b, joint.frame_b);
        JPH::Ref<JPH::TwoBodyConstraintSettings> def = definition_of(joint);
        world.physics.AddConstraint(
            bodies.CreateConstraint(def, world.bodies[joint.body_a], world.bodies[joint.body_b]));
        if (!scene.bodies[joint.body_a].ghost && !scene.bodies[joint.body_b].ghost) {
            filter->add(joint.body_a, joint.body_b);
            for (uint32_t body : {joint.body_a, joint.body_b}) {
                bodies.SetCollisionGroup(world.bodies[body], JPH::CollisionGroup(filter, 0, body));
            }
        }
    }
}

JPH::WheelSettings *definition_of(const peer_wheel &wheel) {
    auto *def = new JPH::WheelSettingsWV;
    def->mPosition = vector_of(wheel.mount);
    def->mRadius = wheel.radius;
    def->mSuspensionMinLength = 0;
    def->mSuspensionMaxLength = wheel.travel;
    def->mSuspensionSpring.mFrequency = wheel.hertz;
    def->mSuspensionSpring.mDamping = wheel.damping_ratio;
    def->mMaxSteerAngle = wheel.steering;
    return def;
}

/* Like Retick's, it has two driven axles with anti-roll bars, and casts a ball for each wheel. Its
 * engine and tyres are Jolt's defaults. */
void add_car(jolt_world &world, const peer_car &car) {
    JPH::VehicleConstraintSettings def;
    auto *drive = new JPH::WheeledVehicleControllerSettings;
    def.mController = drive;
    for (int left = 0; left < PEER_CAR_WHEELS; left += 2) {
        def.mWheels.push_back(definition_of(car.wheels[left]));
        def.mWheels.push_back(definition_of(car.wheels[left + 1]));
        def.mAntiRollBars.emplace_back();
        drive->mDifferentials.emplace_back();
        def.mAntiRollBars.back().mLeftWheel = drive->mDifferentials.back().mLeftWheel = left;
        def.mAntiRollBars.back().mRightWheel = drive->mDifferentials.back().mRightWheel = left + 1;
        drive->mDifferentials.back().mEngineTorqueRatio = 0.5F;
    }
    JPH::Body *chassis =
        world.physics.GetBodyLockInterfaceNoLock().TryGetBody(world.bodies[car.body]);
    auto *made = new JPH::VehicleConstraint(*chassis, def);
    made->SetVehicleCollisionTester(
        new JPH::VehicleCollisionTesterCastSphere(MOVING, car.wheels[0].radius));
    static_cast<JPH::WheeledVehicleController *>(made->GetController())
        ->SetDriverInput(car.throttle, -car.steering, 0, 0);
    world.physics.AddConstraint(made);
    world.physics.AddStepListener(made);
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
    for (JPH::ObjectLayer layer : {FIXED, MOVING, GHOST}) {
        world->trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
    }
    uint32_t room = scene->body_count + SPARE_BODIES;
    world->scratch = std::make_unique<JPH::TempAllocatorImpl>(SCRATCH_PER_BODY * room);
    world->physics.Init(room, 0, room * PAIRS_PER_BODY, room * CONTACTS_PER_BODY, world->trees,
                        world->searched, world->pairs);
    world->physics.SetGravity(vector_of(scene->gravity));
    JPH::PhysicsSettings settings = world->physics.GetPhysicsSettings();
    settings.mAllowSleeping = scene->sleep;
    settings.mPointVelocitySleepThreshold *= scene->sleep_leniency;
    world->physics.SetPhysicsSettings(settings);
    shape_cache shapes;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const peer_body &body = scene->bodies[i];
        world->bodies.push_back(bodies_of(world)
                                    .CreateBody(definition_of(body, shape_of(shapes, *scene, body)))
                                    ->GetID());
    }
    std::vector<JPH::BodyID> batch = world->bodies; /* which Jolt reorders */
    int count = static_cast<int>(batch.size());
    bodies_of(world).AddBodiesFinalize(batch.data(), count,
                                       bodies_of(world).AddBodiesPrepare(batch.data(), count),
                                       JPH::EActivation::Activate);
    for (uint32_t i = 0; i < scene->body_count; i++) {
        if (scene->bodies[i].wakes_at > 0) {
            bodies_of(world).DeactivateBody(world->bodies[i]);
        }
    }
    if (scene->joint_count > 0) {
        add_joints(*world);
    }
    for (uint32_t i = 0; i < scene->car_count; i++) {
        add_car(*world, scene->cars[i]);
    }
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
        world_of(handle).bodies[body], vector_of(start.pose.position),
        rotation_of(start.pose.rotation), JPH::Vec3::sZero(), JPH::Vec3::sZero());
}

peer_pose pose(void *handle, uint32_t body) {
    JPH::RVec3 p = bodies_of(handle).GetPosition(world_of(handle).bodies[body]);
    JPH::Quat q = bodies_of(handle).GetRotation(world_of(handle).bodies[body]);
    return {{p.GetX(), p.GetY(), p.GetZ()}, {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}};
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

size_t bake(const peer_mesh *mesh) {
    register_once();
    return new_mesh(*mesh)->GetStats().mSizeBytes;
}

} // namespace

const peer jolt_peer = {"Jolt",  false, true,     create, destroy, step, push,
                        respawn, pose,  cast_ray, save,   restore, bake};
