using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    // retick/body.h, joint.h and character.h.
    internal static partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern BodyDef rtk_body_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_sphere(int radius);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_capsule(int radius, int halfHeight);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_box(Vec3 halfExtents);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_cylinder(int radius, int halfHeight);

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
        public static extern Status rtk_body_contacts(
            Handle world, ulong id, ref Contact contacts, int capacity, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_sensor_visitors(
            Handle world, ulong id, int sensor, ref ShapeRef shapes, int capacity, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern JointDef rtk_joint_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_place(
            Handle world, Vec3 anchor, Vec3 axis, ref JointDef def);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_span(
            Handle world, Vec3 anchorA, Vec3 anchorB, ref JointDef def);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_joint_mesh(
            Handle world, Vec3 anchorA, Vec3 axisA, Vec3 anchorB, Vec3 axisB, ref JointDef def);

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
    }
}
