// Generated from the public headers by `./dev bindings`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    internal static partial class Native
    {
        public const uint HeaderVersion = 1001000;

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_status_message(Status status);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint rtk_simulation_revision();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern WorldDef rtk_world_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_create(ref WorldDef def, out IntPtr world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_world_destroy(IntPtr world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_step(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long rtk_world_frame(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern WorldSettings rtk_world_get_settings(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_set_settings(
            Handle world, ref WorldSettings settings);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern StepStats rtk_world_get_stats(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Simd rtk_world_simd(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_world_next_id(Handle world, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_set_next_id(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_random(
            Handle world, ulong purpose, uint bound, out uint value);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern BodyDef rtk_body_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_sphere(int radius);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_capsule(int radius, int halfHeight);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_cylinder(int radius, int halfHeight);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_box(Vec3 halfExtents);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_create(
            Handle world, ref BodyDef def, ref ShapeDef shapes, int shapeCount, out ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_destroy(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_body_exists(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_world_bodies(Handle world, ref Id ids, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_properties(
            Handle world, ulong id, out BodyProperties properties);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_properties(
            Handle world, ulong id, ref BodyProperties properties);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_mass(Handle world, ulong id, out Wide mass);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_shape_count(Handle world, ulong id, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_shape(
            Handle world, ulong id, int index, out ShapeDef shape);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_shape(
            Handle world, ulong id, int index, ref ShapeDef shape);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_add_shape(
            Handle world, ulong id, ref ShapeDef shape, out int index);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_remove_shape(Handle world, ulong id, int index);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_pose(Handle world, ulong id, out Pose3 pose);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_teleport(Handle world, ulong id, Pose3 pose);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_move_to(
            Handle world, ulong id, Pose3 target, int frames);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_velocity(
            Handle world, ulong id, out Vec3 velocity, out Vec3 spin);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_velocity_at(
            Handle world, ulong id, Vec3 point, out Vec3 velocity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_velocity(
            Handle world, ulong id, Vec3 velocity, Vec3 spin);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_state(Handle world, ulong id, out BodyState state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_state(Handle world, ulong id, ref BodyState state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_wake(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_add_force(Handle world, ulong id, Wide3 force);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_add_force_at(
            Handle world, ulong id, Wide3 force, Vec3 point);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_add_torque(Handle world, ulong id, Wide3 torque);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_add_impulse(Handle world, ulong id, Wide3 impulse);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_add_impulse_at(
            Handle world, ulong id, Wide3 impulse, Vec3 point);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_add_angular_impulse(
            Handle world, ulong id, Wide3 impulse);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_baked_retain(IntPtr baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_baked_release(IntPtr baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeKind rtk_baked_kind(Handle baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ContentName rtk_baked_name(Handle baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_baked_shape(Handle baked, Vec3 scale);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_baked_size(Handle baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_baked_save(Handle baked, ref byte buffer, IntPtr capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_baked_load(
            ref byte data, IntPtr size, IntPtr allocator, out IntPtr baked, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_points_from_floats(
            ref float vertices, IntPtr stride, int count, ref Vec3 points, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern CharacterDef rtk_character_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_create(
            Handle world, ref CharacterDef def, out ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_character_exists(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_get_settings(
            Handle world, ulong id, out CharacterSettings settings);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_set_settings(
            Handle world, ulong id, ref CharacterSettings settings);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_walk(Handle world, ulong id, Vec3 velocity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_jump(Handle world, ulong id, int speed);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_knock(
            Handle world, ulong id, Vec3 velocity, int seconds);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_set_up(Handle world, ulong id, Vec3 up);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_set_height(Handle world, ulong id, int height);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_character_get_state(
            Handle world, ulong id, out CharacterState state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_surface(
            Handle world, ulong id, int shape, out Surface surface);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_surface(
            Handle world, ulong id, int shape, ref Surface surface);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_set_material_pair(
            Handle world, ref MaterialPair pair);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_get_material_pair(
            Handle world, int a, int b, out MaterialPair pair);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_remove_material_pair(Handle world, int a, int b);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_set_combine(
            Handle world, Combine friction, Combine restitution);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_world_get_combine(
            Handle world, out Combine friction, out Combine restitution);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_ignored(
            Handle world, ulong a, ulong b, byte ignored);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_body_ignores(Handle world, ulong a, ulong b);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_dominance(Handle world, ulong id, int dominance);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_dominance(
            Handle world, ulong id, out int dominance);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Drawer rtk_drawer_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_draw(Handle world, ref Drawer drawer);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_world_events(Handle world, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_contacts(
            Handle world, ulong id, ref Contact contacts, int capacity, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_fields_check(IntPtr fields, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_decimal_parse(
            ref byte text, IntPtr length, int fractionBits, out long value);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern DecimalText rtk_decimal_print(long value, int fractionBits);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_version_string();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_version_check(uint headerVersion);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern HullDef rtk_hull_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_bake_hull(
            ref HullDef def, IntPtr allocator, out IntPtr baked, out HullReport report,
            ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_hull_vertices(Handle hull, ref Vec3 vertices, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_hull_triangles(Handle hull, ref int indices, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern JointDef rtk_joint_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_place(
            Handle world, Vec3 anchor, Vec3 axis, ref JointDef def);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_span(
            Handle world, Vec3 anchorA, Vec3 anchorB, ref JointDef def);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_place_gear(
            Handle world, Vec3 anchorA, Vec3 axisA, Vec3 anchorB, Vec3 axisB, ref JointDef def);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_create(Handle world, ref JointDef def, out ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_destroy(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_joint_exists(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_world_joints(Handle world, ref Id ids, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_get(Handle world, ulong id, out JointDef def);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_set(Handle world, ulong id, ref JointDef def);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_get_state(
            Handle world, ulong id, out JointState state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_get_axis(
            Handle world, ulong id, JointAxis axis, out AxisDef settings);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_set_axis(
            Handle world, ulong id, JointAxis axis, ref AxisDef settings);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_measure_axis(
            Handle world, ulong id, JointAxis axis, out Fix16 position, out Fix16 speed);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern MeshDef rtk_mesh_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern HeightFieldDef rtk_height_field_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern SurfaceMaterial rtk_numbered_material(int number);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_bake_mesh(
            ref MeshDef def, IntPtr allocator, out IntPtr baked, out MeshReport report,
            ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_bake_height_field(
            ref HeightFieldDef def, IntPtr allocator, out IntPtr baked, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_baked_triangle_count(Handle baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_baked_get_triangle(
            Handle baked, int part, out Triangle triangle);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_get_material(
            Handle world, ShapeRef @ref, out SurfaceMaterial found);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Filter rtk_filter_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_cast_ray(
            Handle world, Ray3 ray, ref Filter filter, out CastHit hit);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_cast_ray_all(
            Handle world, Ray3 ray, ref Filter filter, ref CastHit hits, int capacity,
            out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_cast_shape(
            Handle world, ref Geometry geometry, Quat rotation, Ray3 ray, ref Filter filter,
            out CastHit hit);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_cast_shape_all(
            Handle world, ref Geometry geometry, Quat rotation, Ray3 ray, ref Filter filter,
            ref CastHit hits, int capacity, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_overlap(
            Handle world, ref Geometry geometry, Pose3 pose, ref Filter filter, ref ShapeRef shapes,
            int capacity, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_sensor_visitors(
            Handle world, ulong id, int sensor, ref ShapeRef shapes, int capacity, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern BoneDef rtk_bone_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_humanoid(int height, long mass, ref BoneDef bones);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_create(
            Handle world, ref BodyDef def, ref BoneDef bones, int boneCount, out RagdollId ragdoll);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_destroy(Handle world, RagdollId ragdoll);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_ragdoll_body(RagdollId ragdoll, int bone);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_ragdoll_joint(RagdollId ragdoll, int bone);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_get_posture(
            Handle world, RagdollId ragdoll, ref Pose3 poses);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_teleport(
            Handle world, RagdollId ragdoll, Pose3 root);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_set_velocity(
            Handle world, RagdollId ragdoll, Vec3 velocity, Vec3 spin);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_set_posture(
            Handle world, RagdollId ragdoll, ref Pose3 poses, ref Pose3 previous);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_blend(
            Handle world, RagdollId ragdoll, ref Pose3 from, ref Pose3 to, int t,
            ref Pose3 blended);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Muscle rtk_muscle_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_drive(
            Handle world, RagdollId ragdoll, ref Pose3 poses, ref Muscle muscle);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_relax(Handle world, RagdollId ragdoll);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_parse(
            ref byte text, IntPtr size, byte[] name, IntPtr allocator, out IntPtr scene,
            ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_parse_with_files(
            ref byte text, IntPtr size, byte[] name, SceneFiles files, IntPtr allocator,
            out IntPtr scene, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_load(
            byte[] path, IntPtr allocator, out IntPtr scene, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_scene_destroy(IntPtr scene);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern WorldDef rtk_scene_world_def(Handle scene);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_create_world(
            Handle scene, ref WorldDef def, out IntPtr world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_fill(Handle scene, Handle world, out ulong idOffset);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_scene_items(Handle scene, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_scene_find_baked(Handle scene, ContentName name);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_numbers(
            Handle scene, IntPtr item, byte[] key, ref Fix16 values, int count, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_spawn(
            Handle world, BodyType type, ShapeDef shape, Vec3 position, out ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_enabled(Handle world, ulong id, byte enabled);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_filter(
            Handle world, ulong id, uint layers, uint mask);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_blast(
            Handle world, ref Blast blast, ref Filter filter);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_world_hash(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_world_find_baked(Handle world, ContentName name);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_world_snapshot_size(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_save(
            Handle world, ref byte buffer, IntPtr capacity, out IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_restore(
            Handle world, ref byte data, IntPtr size, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_worlds_differ(Handle a, Handle b, ref Difference difference);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_thread_pool_create(
            int threads, IntPtr allocator, out IntPtr pool);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_thread_pool_destroy(IntPtr pool);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Tasks rtk_thread_pool_get_tasks(Handle pool);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Wheel rtk_wheel_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern VehicleSettings rtk_vehicle_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_car_wheels(Vec3 halfExtents, ref Wheel wheels);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_attach(
            Handle world, ulong id, ref VehicleSettings settings, ref Wheel wheels, int wheelCount);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_detach(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_vehicle_wheel_count(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_get_settings(
            Handle world, ulong id, out VehicleSettings settings);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_get_wheel(
            Handle world, ulong id, int index, out Wheel wheel);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_set_controls(
            Handle world, ulong id, ref VehicleControls controls);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_get_controls(
            Handle world, ulong id, out VehicleControls controls);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_vehicle_get_wheel_state(
            Handle world, ulong id, int index, out WheelState state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern GameDef rtk_game_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long rtk_frame_number(IntPtr frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_frame_input(IntPtr frame, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_frame_seats(IntPtr frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_frame_joined(IntPtr frame, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_frame_left(IntPtr frame, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_frame_commands(IntPtr frame, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_frame_emit(IntPtr frame, GameEvent @event);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern TimelineDef rtk_timeline_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_create(ref TimelineDef def, out IntPtr timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_timeline_destroy(IntPtr timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_timeline_world(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_timeline_state(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern TimelineFrames rtk_timeline_get_frames(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern TimelineStats rtk_timeline_get_stats(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_set_input(
            Handle timeline, long frame, int seat, ref byte input);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_set_delay(Handle timeline, int seat, int frames);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_submit(
            Handle timeline, int seat, ref byte input, out long next);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_get_input(
            Handle timeline, long frame, int seat, ref byte input, out InputStatus status);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_add_command(
            Handle timeline, long frame, int seat, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_resimulate(
            Handle timeline, int maxSteps, out int steps);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_advance(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_confirm(Handle timeline, long frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_rewind(Handle timeline, long frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_finish(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_visit(Handle timeline, long frame);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_timeline_end_visit(Handle timeline);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_hash(Handle timeline, long frame, out ulong hash);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_save(
            Handle timeline, long frame, ref byte buffer, IntPtr capacity, out IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_restore(
            Handle timeline, ref byte data, IntPtr size, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_timeline_replace(
            Handle timeline, Handle world, ref byte state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_transport_destroy(IntPtr transport);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ClientDef rtk_client_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_create(ref ClientDef def, out IntPtr client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_set_join_payload(
            Handle client, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_client_destroy(IntPtr client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_client_leave(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_update(Handle client, ulong nowUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_client_events(Handle client, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_set_input(Handle client, int player, ref byte input);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_client_seat(Handle client, int player);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_send_command(
            Handle client, int player, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_send_message(
            Handle client, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_client_timeline(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ClientInfo rtk_client_get_info(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern NetStats rtk_client_get_stats(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_get_desync(Handle client, out Desync desync);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_set_input_delay(Handle client, int inputDelay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_client_set_prediction(Handle client, byte predict);

#if !RETICK_NO_ENET && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern EnetDef rtk_enet_defaults();
#endif

#if !RETICK_NO_ENET && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern Status rtk_enet_listen(ref EnetDef def, out TransportTable transport);
#endif

#if !RETICK_NO_ENET && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern Status rtk_enet_dial(ref EnetDef def, out TransportTable transport);
#endif

#if !RETICK_NO_ENET && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern ushort rtk_enet_port(Handle transport);
#endif

#if !RETICK_NO_ENET && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern UdpTraffic rtk_enet_get_traffic(Handle transport);
#endif

#if !RETICK_NO_ENET && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Enet, CallingConvention = Cdecl)]
        public static extern void rtk_enet_wait(Handle transport, uint timeoutMs);
#endif

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern HostDef rtk_host_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_create(ref HostDef def, out IntPtr host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_host_destroy(IntPtr host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_join(
            Handle host, ref ClientDef def, out IntPtr client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_update(Handle host, ulong nowUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_host_events(Handle host, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_start(Handle host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_host_end(Handle host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_admit(Handle host, uint id, ulong seats);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_refuse(
            Handle host, uint id, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_kick(Handle host, uint id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_send_command(Handle host, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_send_message(
            Handle host, uint id, ref byte bytes, IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_replace_world(
            Handle host, Handle world, ref byte state);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_set_always_relevant(
            Handle host, ulong body, byte always);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_set_viewpoint(
            Handle host, int seat, ulong body, byte isViewpoint);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_host_set_watched_seat(Handle host, uint id, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_host_timeline(Handle host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern HostInfo rtk_host_get_info(Handle host);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_host_peers(Handle host, ref PeerInfo peers, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_client_stand_by(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_client_host(Handle client);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern LedgerDef rtk_ledger_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ledger_create(
            Handle timeline, ref LedgerDef def, out IntPtr ledger);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_ledger_destroy(IntPtr ledger);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ledger_update(
            Handle ledger, out IntPtr notices, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern SimnetDef rtk_simnet_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_create(ref SimnetDef def, out IntPtr network);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_simnet_destroy(IntPtr network);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_simnet_update(Handle network, ulong nowUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_set_conditions(
            Handle network, ref Conditions conditions);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_set_link(
            Handle network, Handle transport, ref Conditions conditions);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_set_fault(
            Handle network, Handle transport, MachineFault fault);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_listen(Handle network, out TransportTable transport);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_dial(Handle network, out TransportTable transport);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_simnet_wrap(Handle network, ref TransportTable transport);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ViewDef rtk_view_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_view_create(
            Handle timeline, ref ViewDef def, out IntPtr view);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_view_destroy(IntPtr view);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_view_set_smoothing(Handle view, uint smoothingUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_view_update(Handle view, int fraction, ulong nowUs);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_view_get_pose(Handle view, ulong id, out Pose3 pose);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_view_get_wheel_pose(
            Handle view, ulong id, int wheel, out Pose3 pose);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_view_bodies(Handle view, ref Id ids, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_view_changes(Handle view, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern RecorderDef rtk_recorder_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recorder_open(
            Handle timeline, ref RecorderDef def, out IntPtr recorder, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recorder_status(Handle recorder);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recorder_get_error(Handle recorder, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recorder_finish(Handle recorder);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_recorder_destroy(IntPtr recorder);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_recording_inspect(
            ref byte data, IntPtr size, out RecordingHeader info, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ReplayDef rtk_replay_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_create(
            ref ReplayDef def, out IntPtr replay, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_create_instant(
            Handle timeline, int frames, out IntPtr replay, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_replay_destroy(IntPtr replay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern RecordingHeader rtk_replay_get_info(Handle replay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ReplayProgress rtk_replay_get_progress(Handle replay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_replay_timeline(Handle replay);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_step(Handle replay, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_seek(Handle replay, long frame, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_replay_verify(Handle replay, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern RecorderDef rtk_trace_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern CompareDef rtk_compare_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_compare(
            ref CompareDef def, out MismatchData mismatch, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern SyncTestDef rtk_sync_test_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_sync_test_create(
            Handle timeline, ref SyncTestDef def, out IntPtr test);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_sync_test_destroy(IntPtr test);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_sync_test_result(Handle test, out SyncTestReport report);

#if !RETICK_NO_SODIUM && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Secure, CallingConvention = Cdecl)]
        public static extern SecureDef rtk_secure_defaults();
#endif

#if !RETICK_NO_SODIUM && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Secure, CallingConvention = Cdecl)]
        public static extern Status rtk_secure_host(
            ref SecureDef def, ref TransportTable transport, out JoinKey key);
#endif

#if !RETICK_NO_SODIUM && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Secure, CallingConvention = Cdecl)]
        public static extern Status rtk_secure_join(
            ref SecureDef def, byte[] key, ref TransportTable transport);
#endif

#if !RETICK_NO_SODIUM && (!UNITY_WEBGL || UNITY_EDITOR)
        [DllImport(Secure, CallingConvention = Cdecl)]
        public static extern Status rtk_secure_get_key(Handle transport, out JoinKey key);
#endif

#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        [DllImport(WebRtc, CallingConvention = Cdecl)]
        public static extern WebRtcDef rtk_webrtc_defaults();
#endif

#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        [DllImport(WebRtc, CallingConvention = Cdecl)]
        public static extern Status rtk_webrtc_host(
            ref WebRtcDef def, out TransportTable transport, out InvitationText invitation);
#endif

#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        [DllImport(WebRtc, CallingConvention = Cdecl)]
        public static extern Status rtk_webrtc_join(
            ref WebRtcDef def, byte[] invitation, out TransportTable transport);
#endif

#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        [DllImport(WebRtc, CallingConvention = Cdecl)]
        public static extern Status rtk_invitation_check(byte[] invitation);
#endif

#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        [DllImport(WebRtc, CallingConvention = Cdecl)]
        public static extern Status rtk_webrtc_room_status(Handle transport);
#endif

#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        [DllImport(WebRtc, CallingConvention = Cdecl)]
        public static extern int rtk_webrtc_paths(
            Handle transport, ref WebRtcPath paths, int capacity);
#endif

#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        [DllImport(WebRtc, CallingConvention = Cdecl)]
        public static extern WebRtcTraffic rtk_webrtc_get_traffic(Handle transport);
#endif

#if !RETICK_NO_WEBRTC && !RETICK_STATIC && (UNITY_EDITOR || !(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        [DllImport(WebRtc, CallingConvention = Cdecl)]
        public static extern void rtk_webrtc_wait(Handle transport, uint timeoutMs);
#endif
    }
}
