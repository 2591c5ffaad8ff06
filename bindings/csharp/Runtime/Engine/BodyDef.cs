using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>What moves a body.</summary>
    public enum BodyType
    {
        /// <summary>It never moves by itself.</summary>
        Static,

        /// <summary>It moves at its velocity, whatever is in the way.</summary>
        Kinematic,

        /// <summary>Forces and contacts move it.</summary>
        Dynamic,
    }

    /// <summary>The world axes along or about which a dynamic body cannot move.</summary>
    [Flags]
    public enum Locks
    {
        /// <summary>Along x.</summary>
        X = 1,

        /// <summary>Along y.</summary>
        Y = 2,

        /// <summary>Along z.</summary>
        Z = 4,

        /// <summary>About x.</summary>
        SpinX = 8,

        /// <summary>About y.</summary>
        SpinY = 16,

        /// <summary>About z.</summary>
        SpinZ = 32,

        /// <summary>About every axis.</summary>
        Spin = SpinX | SpinY | SpinZ,

        /// <summary>Along and about every axis.</summary>
        All = X | Y | Z | Spin,
    }

    /// <summary>How a body's mass is spread, in the body's axes.</summary>
    public struct Inertia
    {
        /// <summary>Of mass.</summary>
        public Vec3 Center;

        /// <summary>The principal axes.</summary>
        public Quat Axes;

        /// <summary>Of gyration about those axes: √(I / m).</summary>
        public Vec3 Radii;
    }

    /// <summary>All about a body that a step does not change.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BodyProperties
    {
        /// <summary>What moves it (dynamic).</summary>
        public BodyType Type;

        /// <summary>A seat (<see cref="Seat.None"/>).</summary>
        public int Owner;

        /// <summary>The game's. Events and queries give it back.</summary>
        public ulong Tag;

        /// <summary>0.001 to 10⁷ kg (1), or 0 to take it from the shapes' densities.</summary>
        public Wide Mass;

        /// <summary>Ignored on input unless <see cref="CustomInertia"/> is set.</summary>
        public Inertia Inertia;

        /// <summary>Per second, 0 to 1,000 (0).</summary>
        public Fix16 LinearDamping;

        /// <summary>Per second, 0 to 1,000 (0).</summary>
        public Fix16 AngularDamping;

        /// <summary>-100 to 100 (1).</summary>
        public Fix16 GravityScale;

        /// <summary>How it cannot move (none).</summary>
        public Locks Locks;

        private Flag customInertia;

        /// <summary>The inertia is given, and not derived from the shapes (false).</summary>
        public bool CustomInertia { get => customInertia; set => customInertia = value; }

        private Flag enabled;

        /// <summary>
        /// A body that is not keeps its id and state, but neither moves nor meets anything (true).
        /// </summary>
        public bool Enabled { get => enabled; set => enabled = value; }

        private Flag canSleep;

        /// <summary>It may sleep (true).</summary>
        public bool CanSleep { get => canSleep; set => canSleep = value; }

        private Room4 reserved;
    }

    /// <summary>A body to create. Start from <see cref="Default"/> or <see cref="At"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BodyDef
    {
        /// <summary>None takes the next id of the owner.</summary>
        public Id Id;

        /// <summary>Its type, mass and the like.</summary>
        public BodyProperties Properties;

        /// <summary>In the world.</summary>
        public Pose3 Pose;

        /// <summary>Of the centre of mass.</summary>
        public Vec3 Velocity;

        /// <summary>In radians per second.</summary>
        public Vec3 Spin;

        private Flag asleep;

        /// <summary>It starts asleep.</summary>
        public bool Asleep { get => asleep; set => asleep = value; }

        private Room2 reserved;

        /// <summary>A dynamic body of 1 kg at the origin.</summary>
        public static BodyDef Default => Native.rtk_body_defaults();

        /// <summary>The default body at a position.</summary>
        public static BodyDef At(Vec3 position, BodyType type = BodyType.Dynamic)
        {
            BodyDef def = Default;
            def.Pose.Position = position;
            def.Properties.Type = type;
            return def;
        }
    }

    /// <summary>
    /// How a body moves, at full precision. Writing back what was read changes nothing.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct BodyState
    {
        /// <summary>Of mass.</summary>
        public Fine3 Center;

        /// <summary>Of the principal axes.</summary>
        public FineQuat Rotation;

        /// <summary>Of the centre of mass.</summary>
        public Fine3 Velocity;

        /// <summary>In radians per second.</summary>
        public Fine3 Spin;

        /// <summary>How long it has been slow enough to sleep.</summary>
        public uint StillSubsteps;

        /// <summary>Counts its teleports, so that a view can snap.</summary>
        public uint Teleports;

        private Flag asleep;

        /// <summary>Also true of a static body, and of a kinematic one at rest.</summary>
        public bool Asleep { get => asleep; set => asleep = value; }

        private Room2 reserved;
    }
}
