using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>What happened in a step.</summary>
    public enum PhysicsEventKind
    {
        /// <summary>A and B began to touch, at a point and with a normal.</summary>
        ContactBegin,

        /// <summary>A and B parted. Either may be destroyed by now.</summary>
        ContactEnd,

        /// <summary>A and B collided, with a point, normal, speed and impulse.</summary>
        Hit,

        /// <summary>B entered the sensor A.</summary>
        SensorEnter,

        /// <summary>B left the sensor A. Either may be destroyed by now.</summary>
        SensorExit,

        /// <summary>A woke.</summary>
        BodyWoke,

        /// <summary>A fell asleep.</summary>
        BodySlept,

        /// <summary>A reached the edge of the world, and was stopped and disabled there.</summary>
        BodyLeft,

        /// <summary>The joint between A and B is gone.</summary>
        JointBroke,
    }

    /// <summary>An event of a step. Fields that its kind does not name are zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PhysicsEvent
    {
        /// <summary>In contacts and hits, the one with the lower id.</summary>
        public readonly ShapeRef A;

        /// <summary>The other.</summary>
        public readonly ShapeRef B;

        /// <summary>The joint that broke.</summary>
        public readonly Id Joint;

        /// <summary>Its tag.</summary>
        public readonly ulong JointTag;

        /// <summary>Along the normal, over the step.</summary>
        public readonly Wide Impulse;

        /// <summary>In the world.</summary>
        public readonly Vec3 Point;

        /// <summary>From A to B.</summary>
        public readonly Vec3 Normal;

        /// <summary>Of approach.</summary>
        public readonly Fix16 Speed;

        /// <summary>What happened.</summary>
        public readonly PhysicsEventKind Kind;

        private Room2 reserved;
    }

    /// <summary>A shape that the last step left touching a body.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Contact
    {
        /// <summary>The shape that touches.</summary>
        public readonly ShapeRef Other;

        /// <summary>Along the normal, at the end of the step.</summary>
        public readonly Wide Force;

        /// <summary>In the world.</summary>
        public readonly Vec3 Point;

        /// <summary>Towards the body: up, when it stands on the ground.</summary>
        public readonly Vec3 Normal;

        /// <summary>The body's own shape.</summary>
        public readonly int Shape;

        private fixed uint reserved[5];
    }
}
