/* Bullet with its default solver of ten iterations. It cannot restore its contact caches, and this
 * driver is a basic one. */
#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include <btBulletDynamicsCommon.h>

#include "tools/compare/peer.h"

namespace {

btVector3 vector_of(float3 v) {
    return {v.x, v.y, v.z};
}

btTransform pose_of(const peer_body &body) {
    float4 q = body.pose.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w).normalized(),
                       vector_of(body.pose.position));
}

btScalar mean_friction(const btCollisionObject *a, const btCollisionObject *b) {
    return std::sqrt(a->getFriction() * b->getFriction());
}

btScalar larger_restitution(const btCollisionObject *a, const btCollisionObject *b) {
    return std::max(a->getRestitution(), b->getRestitution());
}

/* The physics world refers to the members above it, so it is declared last and goes first. */
struct bullet_world {
    const peer_scene *scene = nullptr;
    std::map<std::tuple<peer_shape_kind, float, float, float>, std::unique_ptr<btCollisionShape>>
        shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics{&dispatcher, &broadphase, &solver, &configuration};
};

bullet_world &world_of(void *handle) {
    return *static_cast<bullet_world *>(handle);
}

btCollisionShape *shared_shape(bullet_world &world, const peer_body &body) {
    const peer_shape &only = world.scene->shapes[body.first_shape];
    float3 half = only.half_extents;
    auto &shape = world.shapes[std::make_tuple(only.kind, half.x, half.y, half.z)];
    if (!shape && only.kind == PEER_SPHERE) {
        shape = std::make_unique<btSphereShape>(half.x);
    } else if (!shape && only.kind == PEER_CAPSULE) {
        shape = std::make_unique<btCapsuleShape>(half.x, 2 * (half.y - half.x));
    } else if (!shape) {
        shape = std::make_unique<btBoxShape>(vector_of(half));
    }
    return shape.get();
}

void add_body(bullet_world &world, const peer_body &body) {
    btRigidBody::btRigidBodyConstructionInfo def(body.mass, nullptr, shared_shape(world, body));
    def.m_collisionShape->calculateLocalInertia(body.mass, def.m_localInertia);
    def.m_startWorldTransform = pose_of(body);
    def.m_friction = body.friction;
    def.m_restitution = body.restitution;
    def.m_linearDamping = 1 - std::exp(-body.linear_damping);
    def.m_angularDamping = 1 - std::exp(-body.angular_damping);
    auto made = std::make_unique<btRigidBody>(def);
    made->setLinearVelocity(vector_of(body.velocity));
    made->setAngularVelocity(vector_of(body.spin));
    if (body.mass > 0 && !world.scene->sleep) {
        made->setActivationState(DISABLE_DEACTIVATION);
    }
    if (body.fast) {
        float radius = world.scene->shapes[body.first_shape].half_extents.x;
        made->setCcdMotionThreshold(radius);
        made->setCcdSweptSphereRadius(radius / 2);
    }
    if (body.ghost) {
        world.physics.addRigidBody(made.get(), btBroadphaseProxy::DefaultFilter, 0);
    } else {
        world.physics.addRigidBody(made.get());
    }
    world.bodies.push_back(std::move(made));
}

void *create(const peer_scene *scene) {
    gCalculateCombinedFrictionCallback = mean_friction;
    gCalculateCombinedRestitutionCallback = larger_restitution;
    auto *world = new bullet_world;
    world->scene = scene;
    world->physics.setGravity(vector_of(scene->gravity));
    world->physics.setForceUpdateAllAabbs(
        false); /* or sleeping bodies cost as much as waking ones */
    for (uint32_t i = 0; i < scene->body_count; i++) {
        add_body(*world, scene->bodies[i]);
    }
    world->broadphase.optimize();
    return world;
}

void destroy(void *handle) {
    delete &world_of(handle);
}

void step(void *handle) {
    world_of(handle).physics.stepSimulation(world_of(handle).scene->step_seconds, 0);
}

void push(void *handle, uint32_t body, float3 force) {
    world_of(handle).bodies[body]->activate();
    world_of(handle).bodies[body]->applyCentralForce(vector_of(force));
}

void respawn(void *handle, uint32_t body) {
    btRigidBody &fallen = *world_of(handle).bodies[body];
    fallen.setCenterOfMassTransform(pose_of(world_of(handle).scene->bodies[body]));
    fallen.setLinearVelocity({0, 0, 0});
    fallen.setAngularVelocity({0, 0, 0});
}

peer_pose pose(void *handle, uint32_t body) {
    const btVector3 &p = world_of(handle).bodies[body]->getCenterOfMassPosition();
    btQuaternion q = world_of(handle).bodies[body]->getOrientation();
    return {{p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}};
}

bool cast_ray(void *handle, float3 origin, float3 travel) {
    btVector3 from = vector_of(origin);
    btVector3 to = from + vector_of(travel);
    btCollisionWorld::ClosestRayResultCallback closest(from, to);
    world_of(handle).physics.rayTest(from, to, closest);
    return closest.hasHit();
}

} // namespace

const peer bullet_peer = {"Bullet", true, false,    create,  destroy, step,   push,
                          respawn,  pose, cast_ray, nullptr, nullptr, nullptr};
