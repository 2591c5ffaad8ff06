using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>The form of a shape.</summary>
    public enum ShapeKind
    {
        /// <summary>The gap that a removed shape leaves.</summary>
        None,

        /// <summary>Has a radius.</summary>
        Sphere,

        /// <summary>Has a radius and a half height.</summary>
        Capsule,

        /// <summary>Has half extents.</summary>
        Box,

        /// <summary>Has a radius and a half height.</summary>
        Cylinder,

        /// <summary>Has <see cref="Baked"/> geometry and a scale.</summary>
        Hull,

        /// <summary>Likewise. Not for a dynamic body, a sensor or a query.</summary>
        Mesh,

        /// <summary>Likewise.</summary>
        HeightField,
    }

    /// <summary>
    /// A form and a size. Radii and half extents are 0.005 to 50 m, or to 16,000 m on a static
    /// body.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Geometry
    {
        /// <summary>Says which of the other fields count.</summary>
        public ShapeKind Kind;

        /// <summary>Of a sphere, a capsule or a cylinder.</summary>
        public Fix16 Radius;

        /// <summary>Along y, from the centre to the centre of a cap.</summary>
        public Fix16 HalfHeight;

        /// <summary>Of a box. For baked geometry it is the scale along each axis.</summary>
        public Vec3 HalfExtents;

        // A pointer, which C pads to 64 bits.
        private readonly ulong baked;
        private readonly ulong reserved;

        internal unsafe IntPtr BakedPointer => (IntPtr)(void*)baked;

        /// <summary>A sphere.</summary>
        public static Geometry Sphere(Fix16 radius) => ShapeDef.Sphere(radius).Geometry;

        /// <summary>An upright capsule.</summary>
        public static Geometry Capsule(Fix16 radius, Fix16 halfHeight) =>
            ShapeDef.Capsule(radius, halfHeight).Geometry;

        /// <summary>A box.</summary>
        public static Geometry Box(Vec3 halfExtents) => ShapeDef.Box(halfExtents).Geometry;

        /// <summary>An upright cylinder.</summary>
        public static Geometry Cylinder(Fix16 radius, Fix16 halfHeight) =>
            ShapeDef.Cylinder(radius, halfHeight).Geometry;
    }

    /// <summary>
    /// A shape on a body. Start from <see cref="Sphere"/>, <see cref="Capsule"/>,
    /// <see cref="Box"/>, <see cref="Cylinder"/> or <see cref="Baked.Shape()"/>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ShapeDef
    {
        /// <summary>Its form and size.</summary>
        public Geometry Geometry;

        /// <summary>On the body.</summary>
        public Pose3 Pose;

        /// <summary>0 to 4 (0.6). A pair takes the geometric mean.</summary>
        public Fix16 Friction;

        /// <summary>0 to 1 (0). A pair takes the larger.</summary>
        public Fix16 Restitution;

        /// <summary>0 to 1 (0), for shapes that roll. A pair takes the larger.</summary>
        public Fix16 RollingResistance;

        /// <summary>In kg/m³, above 0 (1,000).</summary>
        public Fix16 Density;

        /// <summary>That the shape is in (1).</summary>
        public uint Layers;

        /// <summary>The layers that it meets (all). Both shapes of a pair must agree.</summary>
        public uint Mask;

        private Flag sensor;

        /// <summary>It reports overlaps, and has no mass and no collisions.</summary>
        public bool Sensor { get => sensor; set => sensor = value; }

        /// <summary>The game's. Events and queries give it back.</summary>
        public ulong Tag;

        private Room2 reserved;

        /// <summary>A sphere with the values in brackets.</summary>
        public static ShapeDef Sphere(Fix16 radius) => Native.rtk_sphere(radius.Raw);

        /// <summary>An upright capsule with the values in brackets.</summary>
        public static ShapeDef Capsule(Fix16 radius, Fix16 halfHeight) =>
            Native.rtk_capsule(radius.Raw, halfHeight.Raw);

        /// <summary>A box with the values in brackets.</summary>
        public static ShapeDef Box(Vec3 halfExtents) => Native.rtk_box(halfExtents);

        /// <summary>An upright cylinder with the values in brackets.</summary>
        public static ShapeDef Cylinder(Fix16 radius, Fix16 halfHeight) =>
            Native.rtk_cylinder(radius.Raw, halfHeight.Raw);
    }

    /// <summary>Names a shape in events and queries.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ShapeRef
    {
        /// <summary>The body that has it.</summary>
        public readonly Id Body;

        /// <summary>That body's tag.</summary>
        public readonly ulong BodyTag;

        /// <summary>Its own tag.</summary>
        public readonly ulong ShapeTag;

        /// <summary>Its index on the body.</summary>
        public readonly int Shape;

        /// <summary>The triangle of a mesh or a height field; otherwise 0.</summary>
        public readonly int Part;
    }
}
