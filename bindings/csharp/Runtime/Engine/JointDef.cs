using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>How a joint holds its bodies, and what its position is.</summary>
    public enum JointKind
    {
        /// <summary>The anchors meet. The position is B's twist about the axis.</summary>
        Ball,

        /// <summary>The axes meet too. The position is B's angle about the axis.</summary>
        Hinge,

        /// <summary>The frames stay parallel. The position is B's offset along the axis.</summary>
        Slider,

        /// <summary>The position is the distance between the anchors.</summary>
        Distance,

        /// <summary>The frames meet. It has no position, limit, motor or spring.</summary>
        Weld,

        /// <summary>Holds nothing until its axes are set. It has no position.</summary>
        General,

        /// <summary>B spins about its axis at a ratio to A's spin. It has no position.</summary>
        Gear,
    }

    /// <summary>
    /// Bounds on a joint's position. Angles lie within -π to π, unless a hinge counts turns.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct LimitDef
    {
        /// <summary>The least position.</summary>
        public Fix16 Lower;

        /// <summary>The greatest position.</summary>
        public Fix16 Upper;

        private Flag enabled;

        /// <summary>Whether the bounds hold.</summary>
        public bool Enabled { get => enabled; set => enabled = value; }
    }

    /// <summary>Drives a joint's position. At speed 0 it is friction.</summary>
    public struct MotorDef
    {
        /// <summary>A torque if the position is an angle; 0 is no motor.</summary>
        public Wide MaxForce;

        /// <summary>Per second.</summary>
        public Fix16 Speed;
    }

    /// <summary>Draws a joint's position towards a rest, whatever the masses.</summary>
    public struct SpringDef
    {
        /// <summary>0.05 to 120, or 0 for no spring.</summary>
        public Fix16 Hertz;

        /// <summary>0 to 100; 1 is critical.</summary>
        public Fix16 DampingRatio;

        /// <summary>The position that it draws towards.</summary>
        public Fix16 Rest;
    }

    /// <summary>
    /// A joint to create. Start from <see cref="Default"/>, <see cref="Between"/>,
    /// <see cref="Rod"/> or <see cref="Gear"/>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct JointDef
    {
        /// <summary>None takes the next id of the owner.</summary>
        public Id Id;

        /// <summary>One body.</summary>
        public Id BodyA;

        /// <summary>The other.</summary>
        public Id BodyB;

        /// <summary>The game's. Events give it back.</summary>
        public ulong Tag;

        /// <summary>How it holds them.</summary>
        public JointKind Kind;

        /// <summary>A seat (<see cref="Seat.None"/>).</summary>
        public int Owner;

        /// <summary>On body A. Its origin is the anchor, and its x the axis.</summary>
        public Pose3 FrameA;

        /// <summary>Likewise on body B.</summary>
        public Pose3 FrameB;

        /// <summary>Bounds on the position.</summary>
        public LimitDef Limit;

        /// <summary>A drive of the position.</summary>
        public MotorDef Motor;

        /// <summary>A spring on the position.</summary>
        public SpringDef Spring;

        /// <summary>How far a ball or general joint's axes may swing apart; 0 is free.</summary>
        public Fix16 Cone;

        /// <summary>A greater reaction removes the joint, with an event; 0 is never.</summary>
        public Wide BreakForce;

        /// <summary>Likewise.</summary>
        public Wide BreakTorque;

        private Flag collide;

        /// <summary>The two bodies still collide with each other.</summary>
        public bool Collide { get => collide; set => collide = value; }

        /// <summary>The most force, or torque, that the spring gives; 0 is no bound.</summary>
        public Wide MaxSpringForce;

        /// <summary>
        /// Unless it is all zero, a ball joint's spring draws B's frame to this rotation in A's.
        /// </summary>
        public Quat Target;

        /// <summary>Of a gear: from 1/64 to 64 either way.</summary>
        public Fix16 Ratio;

        private Flag countTurns;

        /// <summary>A hinge's position, limits and rest go on past half a turn.</summary>
        public bool CountTurns { get => countTurns; set => countTurns = value; }

        /// <summary>A ball joint between no bodies.</summary>
        public static JointDef Default => Native.rtk_joint_defaults();

        /// <summary>
        /// A joint at a point and about an axis of the world, whose position is 0 as the bodies
        /// stand now.
        /// </summary>
        public static JointDef Between(JointKind kind, Body a, Body b, Vec3 anchor, Vec3 axis)
        {
            JointDef def = Joining(a, b);
            def.Kind = kind;
            return Native.rtk_joint_place(a.Handle, anchor, axis, ref def).Then(def);
        }

        /// <summary>
        /// A rod between two points of the world, as the bodies stand now. For a rope, then set the
        /// lower limit to 0.
        /// </summary>
        public static JointDef Rod(Body a, Body b, Vec3 anchorA, Vec3 anchorB)
        {
            JointDef def = Joining(a, b);
            return Native.rtk_joint_span(a.Handle, anchorA, anchorB, ref def).Then(def);
        }

        /// <summary>
        /// A gear between two wheels that other joints hold, from a point on each axle and its
        /// direction in the world. Wheels that mesh on parallel axles have a negative ratio.
        /// </summary>
        public static JointDef Gear(
            Body a, Body b, Vec3 anchorA, Vec3 axisA, Vec3 anchorB, Vec3 axisB, Fix16 ratio)
        {
            JointDef def = Joining(a, b);
            def.Ratio = ratio;
            return Native.rtk_joint_place_gear(a.Handle, anchorA, axisA, anchorB, axisB, ref def)
                .Then(def);
        }

        private static JointDef Joining(Body a, Body b)
        {
            JointDef def = Default;
            def.BodyA = a.Id;
            def.BodyB = b.Id;
            return def;
        }
    }
}
