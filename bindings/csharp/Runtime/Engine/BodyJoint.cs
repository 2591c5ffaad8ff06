using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// A joint: a world and an id. Members throw a <see cref="RetickException"/> if it does not
    /// exist.
    /// </summary>
    public readonly struct BodyJoint
    {
        /// <summary>The world that it is in.</summary>
        public readonly World World;

        /// <summary>Its name there.</summary>
        public readonly Id Id;

        internal BodyJoint(World world, Id id)
        {
            World = world;
            Id = id;
        }

        /// <summary>Whether the world has it now.</summary>
        public bool Exists => Native.rtk_joint_exists(World.Handle, Id.Value) != 0;

        /// <summary>Its definition, as it was set.</summary>
        public JointDef Def =>
            Native.rtk_joint_get(World.Handle, Id.Value, out JointDef def).Then(def);

        /// <summary>Its position and its reaction.</summary>
        public JointState State =>
            Native.rtk_joint_get_state(World.Handle, Id.Value, out JointState state).Then(state);

        /// <summary>Changes anything but the kind and the bodies.</summary>
        public void SetDef(JointDef def) =>
            Native.rtk_joint_set(World.Handle, Id.Value, ref def).Check();

        /// <summary>What acts on one axis of a general joint.</summary>
        public AxisDef GetAxis(JointAxis axis) =>
            Native.rtk_joint_get_axis(World.Handle, Id.Value, axis, out AxisDef def).Then(def);

        /// <summary>Changes what acts on one axis of a general joint.</summary>
        public void SetAxis(JointAxis axis, AxisDef def) =>
            Native.rtk_joint_set_axis(World.Handle, Id.Value, axis, ref def).Check();

        /// <summary>Where a joint of any kind stands on one axis.</summary>
        public Fix16 GetPosition(JointAxis axis) =>
            Native.rtk_joint_measure_axis(World.Handle, Id.Value, axis, out Fix16 position, out _)
                .Then(position);

        /// <summary>How fast a joint of any kind moves along one axis.</summary>
        public Fix16 GetSpeed(JointAxis axis) =>
            Native.rtk_joint_measure_axis(World.Handle, Id.Value, axis, out _, out Fix16 speed)
                .Then(speed);

        /// <summary>Removes it.</summary>
        public void Destroy() => Native.rtk_joint_destroy(World.Handle, Id.Value).Check();
    }

    /// <summary>
    /// A joint's position, and the mean of what it did to body B in the last step.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct JointState
    {
        /// <summary>In world axes, at B's anchor.</summary>
        public readonly Wide3 Force;

        /// <summary>In world axes, about B's anchor.</summary>
        public readonly Wide3 Torque;

        /// <summary>In the world.</summary>
        public readonly Vec3 AnchorA;

        /// <summary>In the world.</summary>
        public readonly Vec3 AnchorB;

        /// <summary>A length, or an angle: from -π to π, unless it counts turns.</summary>
        public readonly Fix16 Position;

        /// <summary>Of the position, per second.</summary>
        public readonly Fix16 Speed;

        /// <summary>The angle between the two axes.</summary>
        public readonly Fix16 Swing;

        /// <summary>Of a hinge that counts them, to the nearest whole one.</summary>
        public readonly long Turns;

        private ulong reserved;
    }
}
