using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>Where a cast starts, and how far it looks.</summary>
    public struct Ray3
    {
        /// <summary>In the world.</summary>
        public Vec3 Origin;

        /// <summary>Of any length but zero.</summary>
        public Vec3 Direction;

        /// <summary>In metres.</summary>
        public Fix16 Length;

        /// <summary>A ray of all three parts.</summary>
        public Ray3(Vec3 origin, Vec3 direction, Fix16 length)
        {
            Origin = origin;
            Direction = direction;
            Length = length;
        }
    }

    /// <summary>Which shapes a query sees. Start from <see cref="Default"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Filter
    {
        /// <summary>A body to pass through (none).</summary>
        public Id Ignore;

        /// <summary>That the query is in (all).</summary>
        public uint Layers;

        /// <summary>The layers that it meets (all).</summary>
        public uint Mask;

        private Flag solids;

        /// <summary>It sees ordinary shapes (true).</summary>
        public bool Solids { get => solids; set => solids = value; }

        private Flag sensors;

        /// <summary>It sees sensors (false).</summary>
        public bool Sensors { get => sensors; set => sensors = value; }

        private Room2 reserved;

        /// <summary>The values in brackets.</summary>
        public static Filter Default => Native.rtk_filter_defaults();

        /// <summary>The default filter, passing through one body.</summary>
        public static Filter AllBut(Id body)
        {
            Filter filter = Default;
            filter.Ignore = body;
            return filter;
        }
    }

    /// <summary>What a cast met.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CastHit
    {
        /// <summary>The shape that was hit.</summary>
        public readonly ShapeRef Shape;

        /// <summary>On that shape.</summary>
        public readonly Vec3 Point;

        /// <summary>Out of that shape.</summary>
        public readonly Vec3 Normal;

        /// <summary>Travelled from the origin.</summary>
        public readonly Fix16 Distance;

        private Flag inside;

        /// <summary>The cast started inside the shape, and the distance is 0.</summary>
        public bool Inside => inside;

        /// <summary>How deep a cast shape started in the shape, along the normal.</summary>
        public readonly Fix16 Depth;

        private uint unused;
        private ulong reserved;
    }
}
