using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// One body of a ragdoll, and the joint at its origin that holds it to its parent. Bone 0 is
    /// the root, which has none. Start from <see cref="Default"/> or <see cref="Humanoid.Bones"/>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BoneDef
    {
        /// <summary>Its pose is on the bone.</summary>
        public ShapeDef Shape;

        /// <summary>0 takes it from the shape's density.</summary>
        public Wide Mass;

        /// <summary>At rest, in the ragdoll's own frame.</summary>
        public Pose3 Pose;

        /// <summary>The index of an earlier bone.</summary>
        public int Parent;

        /// <summary>A ball joint, a hinge or a weld.</summary>
        public JointKind Joint;

        /// <summary>Of the hinge, or of a ball joint's twist, on the bone (x).</summary>
        public Vec3 Axis;

        /// <summary>The middle of a ball joint's cone, at rest; zero is the axis.</summary>
        public Vec3 ConeAxis;

        /// <summary>How far the axis may swing from there; 0 is free.</summary>
        public Fix16 Cone;

        /// <summary>Of the angle about the axis, which is 0 at rest.</summary>
        public LimitDef Limit;

        /// <summary>The torque that it takes to turn the joint.</summary>
        public Wide Friction;

        /// <summary>A greater reaction removes the joint, with an event; 0 is never.</summary>
        public Wide BreakForce;

        private Room4 reserved;

        /// <summary>A bone at the origin, on a free ball joint. Give it a shape.</summary>
        public static BoneDef Default => Native.rtk_bone_defaults();
    }

    /// <summary>The bones of the humanoid, by their index.</summary>
    public enum HumanoidBone
    {
        /// <summary>The root.</summary>
        Pelvis,

        /// <summary>On the pelvis.</summary>
        Belly,

        /// <summary>On the belly.</summary>
        Chest,

        /// <summary>On the chest.</summary>
        Head,

        /// <summary>On the chest.</summary>
        LeftArm,

        /// <summary>With the hand.</summary>
        LeftForearm,

        /// <summary>On the pelvis.</summary>
        LeftThigh,

        /// <summary>On the thigh.</summary>
        LeftShin,

        /// <summary>On the shin.</summary>
        LeftFoot,

        /// <summary>On the chest.</summary>
        RightArm,

        /// <summary>With the hand.</summary>
        RightForearm,

        /// <summary>On the pelvis.</summary>
        RightThigh,

        /// <summary>On the thigh.</summary>
        RightShin,

        /// <summary>On the shin.</summary>
        RightFoot,
    }

    /// <summary>A person who stands on the origin and faces +z, with arms stretched out.</summary>
    public static class Humanoid
    {
        /// <summary>How many bones it has.</summary>
        public const int BoneCount = (int)HumanoidBone.RightFoot + 1;

        /// <summary>Its table of bones, for 0.3 to 30 m and 0.1 to 1,000,000 kg.</summary>
        public static BoneDef[] Bones(Fix16 height, Wide mass)
        {
            var bones = new BoneDef[BoneCount];
            return Native.rtk_humanoid(height.Raw, mass.Raw, ref bones[0]).Then(bones);
        }
    }
}
