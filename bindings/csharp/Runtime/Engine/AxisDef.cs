using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>The six ways in which a joint's frame B can move in its frame A.</summary>
    public enum JointAxis
    {
        /// <summary>B's anchor along A's x, in metres.</summary>
        X,

        /// <summary>Likewise along y.</summary>
        Y,

        /// <summary>Likewise along z.</summary>
        Z,

        /// <summary>B's angle about the x axis, as on a ball joint.</summary>
        Twist,

        /// <summary>Of the turn that takes A's x axis to B's, the part about A's y.</summary>
        SwingY,

        /// <summary>Likewise about A's z.</summary>
        SwingZ,
    }

    /// <summary>What acts on one axis of a general joint. The default leaves it free.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AxisDef
    {
        /// <summary>Bounds on the position. Equal ones lock it.</summary>
        public LimitDef Limit;

        /// <summary>A drive of the position.</summary>
        public MotorDef Motor;

        /// <summary>A spring on the position.</summary>
        public SpringDef Spring;

        /// <summary>A torque on an angle; 0 is no bound.</summary>
        public Wide MaxSpringForce;

        private Room2 reserved;

        /// <summary>An axis that is held at position 0.</summary>
        public static AxisDef Locked => new AxisDef { Limit = new LimitDef { Enabled = true } };
    }
}
