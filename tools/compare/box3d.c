/* Box3D with its default solver and four substeps.
 *
 * Its snapshot is not public. It is used if the headers of its src/ folder, from the same version,
 * have been copied to PREFIX/src. */
#include <stdlib.h>

#include <box3d/box3d.h>

#ifdef BOX3D_SNAPSHOTS
#include <physics_world.h>
#include <world_snapshot.h>
#endif

#include "tools/cli/failure.h"
#include "tools/compare/peer.h"

enum {
    SUBSTEPS = 4
};

typedef struct box3d_world {
    const peer_scene *scene;
    b3WorldId id;
    b3BodyId *bodies;
    b3HullData **hulls;
    b3MeshData **meshes;
#ifdef BOX3D_SNAPSHOTS
    b3Recording *geometry; /* it is kept apart from the snapshots that name it */
    b3RecReader reader;
    b3RecBuffer saved[PEER_SAVE_SLOTS];
#endif
} box3d_world;

static b3Vec3 vector_of(float3 v) {
    return (b3Vec3){v.x, v.y, v.z};
}

static b3Quat rotation_of(float4 q) {
    return b3NormalizeQuat((b3Quat){{q.x, q.y, q.z}, q.w});
}

static b3HullData *make_hull(const peer_hull *hull) {
    b3Vec3 points[PEER_MAX_HULL_POINTS];
    for (uint32_t i = 0; i < hull->count; i++) {
        points[i] = vector_of(hull->points[i]);
    }
    b3HullData *made = b3CreateHull(points, (int)hull->count, (int)hull->count);
    if (made == NULL) {
        exit(cli_fail("Box3D cannot build one of the scene's hulls"));
    }
    return made;
}

/* With its quickest options that find the internal edges, as its own benchmark has them. */
static b3MeshData *make_mesh(const peer_mesh *mesh) {
    b3MeshDef def = {.vertices = (b3Vec3 *)(void *)mesh->vertices,
                     .indices = (int32_t *)mesh->indices,
                     .vertexCount = (int)mesh->vertex_count,
                     .triangleCount = (int)mesh->triangle_count,
                     .useMedianSplit = true,
                     .identifyEdges = true};
    b3MeshData *made = b3CreateMesh(&def, NULL, 0);
    if (made == NULL) {
        exit(cli_fail("Box3D cannot build one of the scene's meshes"));
    }
    return made;
}

static size_t bake(const peer_mesh *mesh) {
    b3MeshData *made = make_mesh(mesh);
    size_t bytes = (size_t)made->byteCount;
    b3DestroyMesh(made);
    return bytes;
}

static float volume_of(const box3d_world *world, const peer_shape *shape) {
    float3 half = shape->half_extents;
    switch (shape->kind) {
    case PEER_HULL:
        return world->hulls[shape->geometry]->volume;
    case PEER_BOX:
    case PEER_MESH:
        return 8 * half.x * half.y * half.z;
    default:
        return B3_PI * half.x * half.x * (4 * half.x / 3 + 2 * (half.y - half.x));
    }
}

static void add_shape(const box3d_world *world, b3BodyId id, const b3ShapeDef *def,
                      const peer_shape *shape, bool is_first) {
    float3 half = shape->half_extents;
    b3Transform pose = {vector_of(shape->pose.position), rotation_of(shape->pose.rotation)};
    if (shape->kind == PEER_SPHERE) {
        b3CreateSphereShape(id, def, &(b3Sphere){pose.p, half.x});
    } else if (shape->kind == PEER_CAPSULE) {
        b3Vec3 cap = b3RotateVector(pose.q, (b3Vec3){0, half.y - half.x, 0});
        b3CreateCapsuleShape(id, def, &(b3Capsule){b3Sub(pose.p, cap), b3Add(pose.p, cap), half.x});
    } else if (shape->kind == PEER_BOX) {
        b3BoxHull box = b3MakeTransformedBoxHull(half.x, half.y, half.z, pose);
        b3CreateHullShape(id, def, &box.base);
    } else if (shape->kind == PEER_MESH) {
        b3CreateMeshShape(id, def, world->meshes[shape->geometry], b3Vec3_one);
    } else if (is_first) {
        b3CreateHullShape(id, def, world->hulls[shape->geometry]);
    } else {
        b3CreateTransformedHullShape(id, def, world->hulls[shape->geometry], pose,
                                     (b3Vec3){1, 1, 1});
    }
}

static void add_shapes(const box3d_world *world, b3BodyId id, const peer_body *body) {
    const peer_shape *shapes = &world->scene->shapes[body->first_shape];
    float volume = 0;
    for (uint32_t i = 0; i < body->shape_count; i++) {
        volume += volume_of(world, &shapes[i]);
    }
    b3ShapeDef def = b3DefaultShapeDef();
    def.density = body->mass / volume;
    def.baseMaterial.friction = body->friction;
    def.baseMaterial.restitution = body->restitution;
    def.filter.maskBits = body->ghost ? 0 : def.filter.maskBits;
    for (uint32_t i = 0; i < body->shape_count; i++) {
        add_shape(world, id, &def, &shapes[i], i == 0);
    }
}

static b3BodyId add_body(const box3d_world *world, const peer_body *body) {
    b3BodyDef def = b3DefaultBodyDef();
    def.type = body->kinematic ? b3_kinematicBody : b3_staticBody;
    def.type = body->mass > 0 ? b3_dynamicBody : def.type;
    def.position = vector_of(body->pose.position);
    def.rotation = rotation_of(body->pose.rotation);
    def.linearVelocity = vector_of(body->velocity);
    def.angularVelocity = vector_of(body->spin);
    def.linearDamping = body->linear_damping;
    def.angularDamping = body->angular_damping;
    def.sleepThreshold *= world->scene->sleep_leniency;
    def.isAwake = body->wakes_at == 0;
    b3BodyId id = b3CreateBody(world->id, &def);
    add_shapes(world, id, body);
    return id;
}

/* Box3D's joints turn about z, so each frame is turned to put its z where its x was. */
static b3Transform frame_of(peer_pose frame) {
    b3Quat z_onto_x = b3MakeQuatFromAxisAngle(b3Vec3_axisY, B3_PI / 2);
    return (b3Transform){vector_of(frame.position),
                         b3MulQuat(rotation_of(frame.rotation), z_onto_x)};
}

static void attach(const box3d_world *world, const peer_joint *joint, b3JointDef *def) {
    def->bodyIdA = world->bodies[joint->body_a];
    def->bodyIdB = world->bodies[joint->body_b];
    def->localFrameA = frame_of(joint->frame_a);
    def->localFrameB = frame_of(joint->frame_b);
}

static void add_ball(const box3d_world *world, const peer_joint *joint) {
    b3SphericalJointDef def = b3DefaultSphericalJointDef();
    attach(world, joint, &def.base);
    def.enableConeLimit = joint->cone > 0;
    def.coneAngle = joint->cone;
    def.enableTwistLimit = joint->limited;
    def.lowerTwistAngle = joint->lower;
    def.upperTwistAngle = joint->upper;
    def.enableMotor = joint->friction > 0;
    def.maxMotorTorque = joint->friction;
    b3CreateSphericalJoint(world->id, &def);
}

static void add_hinge(const box3d_world *world, const peer_joint *joint) {
    b3RevoluteJointDef def = b3DefaultRevoluteJointDef();
    attach(world, joint, &def.base);
    def.enableLimit = joint->limited;
    def.lowerAngle = joint->lower;
    def.upperAngle = joint->upper;
    def.enableMotor = joint->friction > 0;
    def.maxMotorTorque = joint->friction;
    b3CreateRevoluteJoint(world->id, &def);
}

static void add_weld(const box3d_world *world, const peer_joint *joint) {
    b3WeldJointDef def = b3DefaultWeldJointDef();
    attach(world, joint, &def.base);
    b3CreateWeldJoint(world->id, &def);
}

static void (*const add_joint[])(const box3d_world *world, const peer_joint *joint) = {
    [PEER_BALL] = add_ball, [PEER_HINGE] = add_hinge, [PEER_WELD] = add_weld};

/* Each joint is added as soon as its bodies are, as in Box3D's own benchmarks: with all the bodies
 * first, its peak memory is higher. */
static void populate(const box3d_world *world) {
    const peer_scene *scene = world->scene;
    const peer_joint *joint = scene->joints;
    const peer_joint *end = joint + scene->joint_count;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        world->bodies[i] = add_body(world, &scene->bodies[i]);
        for (; joint < end && joint->body_a <= i && joint->body_b <= i; joint++) {
            add_joint[joint->kind](world, joint);
        }
    }
}

static void *create(const peer_scene *scene) {
    box3d_world *world = cli_allocate(1, sizeof *world);
    b3BodyId *bodies = cli_allocate(scene->body_count, sizeof *bodies);
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = vector_of(scene->gravity);
    def.enableSleep = scene->sleep;
    *world = (box3d_world){.scene = scene, .id = b3CreateWorld(&def), .bodies = bodies};
    world->hulls = cli_allocate(scene->hull_count, sizeof(b3HullData *));
    for (uint32_t i = 0; i < scene->hull_count; i++) {
        world->hulls[i] = make_hull(&scene->hulls[i]);
    }
    world->meshes = cli_allocate(scene->mesh_count, sizeof(b3MeshData *));
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        world->meshes[i] = make_mesh(&scene->meshes[i]);
    }
    populate(world);
    b3World_RebuildStaticTree(world->id);
    return world;
}

static void destroy(void *handle) {
    box3d_world *world = handle;
    b3DestroyWorld(world->id);
#ifdef BOX3D_SNAPSHOTS
    for (int i = 0; i < PEER_SAVE_SLOTS; i++) {
        b3RecBufFree(&world->saved[i]);
    }
    if (world->geometry != NULL) {
        b3DestroyRecording(world->geometry);
    }
    free(world->reader.slots);
#endif
    for (uint32_t i = 0; i < world->scene->hull_count; i++) {
        b3DestroyHull(world->hulls[i]);
    }
    for (uint32_t i = 0; i < world->scene->mesh_count; i++) {
        b3DestroyMesh(world->meshes[i]);
    }
    free(world->meshes);
    free(world->hulls);
    free(world->bodies);
    free(world);
}

static void step(void *handle) {
    box3d_world *world = handle;
    b3World_Step(world->id, world->scene->step_seconds, SUBSTEPS);
}

static void push(void *handle, uint32_t body, float3 force) {
    box3d_world *world = handle;
    b3Body_ApplyForceToCenter(world->bodies[body], vector_of(force), true);
}

static void respawn(void *handle, uint32_t body) {
    box3d_world *world = handle;
    const peer_body *start = &world->scene->bodies[body];
    b3Body_SetTransform(world->bodies[body], vector_of(start->pose.position),
                        rotation_of(start->pose.rotation));
    b3Body_SetLinearVelocity(world->bodies[body], b3Vec3_zero);
    b3Body_SetAngularVelocity(world->bodies[body], b3Vec3_zero);
}

static peer_pose pose(void *handle, uint32_t body) {
    box3d_world *world = handle;
    b3Pos p = b3Body_GetPosition(world->bodies[body]);
    b3Quat q = b3Body_GetRotation(world->bodies[body]);
    return (peer_pose){{p.x, p.y, p.z}, {q.v.x, q.v.y, q.v.z, q.s}};
}

static bool cast_ray(void *handle, float3 origin, float3 travel) {
    box3d_world *world = handle;
    return b3World_CastRayClosest(world->id, vector_of(origin), vector_of(travel),
                                  b3DefaultQueryFilter())
        .hit;
}

#ifdef BOX3D_SNAPSHOTS
/* No shape is made later, so the first snapshot names all the geometry. */
static void index_geometry(box3d_world *world) {
    int count = world->geometry->registry.entries.count;
    world->reader.slotCount = count;
    world->reader.slots = cli_allocate((size_t)count, sizeof *world->reader.slots);
    for (int i = 0; i < count; i++) {
        const b3GeometryEntry *entry = &world->geometry->registry.entries.data[i];
        world->reader.slots[i] =
            (b3RegistrySlot){entry->kind, entry->byteCount, entry->bytes, NULL};
    }
}

static size_t save(void *handle, uint32_t slot) {
    box3d_world *world = handle;
    bool first = world->geometry == NULL;
    if (first) {
        world->geometry = b3CreateRecording(0);
    }
    world->saved[slot].size = 0;
    int size = b3SerializeWorld(b3GetWorldFromId(world->id), &world->saved[slot], world->geometry);
    if (first) {
        index_geometry(world);
    }
    return (size_t)size;
}

static void restore(void *handle, uint32_t slot) {
    box3d_world *world = handle;
    const b3RecBuffer *saved = &world->saved[slot];
    if (!b3DeserializeIntoShell(saved->data, saved->size, b3GetWorldFromId(world->id),
                                &world->reader)) {
        abort();
    }
}
#endif

const peer box3d_peer = {
    .name = "Box3D",
    .create = create,
    .destroy = destroy,
    .step = step,
    .push = push,
    .respawn = respawn,
    .pose = pose,
    .cast_ray = cast_ray,
    .bake = bake,
#ifdef BOX3D_SNAPSHOTS
    .save = save,
    .restore = restore,
#endif
};
