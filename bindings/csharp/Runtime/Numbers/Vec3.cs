using System;

namespace Retick
{
    /// <summary>
    /// A vector. Nothing overflows on the way to a result, which is rounded to the nearest value
    /// and saturates.
    /// </summary>
    [Serializable]
    public struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>The x component.</summary>
        public Fix16 X;

        /// <summary>The y component.</summary>
        public Fix16 Y;

        /// <summary>The z component.</summary>
        public Fix16 Z;

        /// <summary>A vector of three components.</summary>
        public Vec3(Fix16 x, Fix16 y, Fix16 z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>(0, 0, 0).</summary>
        public static Vec3 Zero => default(Vec3);

        /// <summary>(1, 1, 1).</summary>
        public static Vec3 One => new Vec3(1, 1, 1);

        /// <summary>(1, 0, 0).</summary>
        public static Vec3 UnitX => new Vec3(1, 0, 0);

        /// <summary>(0, 1, 0), which is up.</summary>
        public static Vec3 UnitY => new Vec3(0, 1, 0);

        /// <summary>(0, 0, 1).</summary>
        public static Vec3 UnitZ => new Vec3(0, 0, 1);

        /// <summary>The length, which always fits.</summary>
        public Wide Length => Distance(this, Zero);

        /// <summary>The square of the length.</summary>
        public Wide LengthSquared => DistanceSquared(this, Zero);

        /// <summary>The unit vector along this one, however short it is, or zero.</summary>
        public Vec3 Normalized => Direction(Zero, this);

        /// <summary>The dot product, which always fits.</summary>
        public static Wide Dot(Vec3 a, Vec3 b)
        {
            long x = Product(a.X, b.X);
            long y = Product(a.Y, b.Y);
            long z = Product(a.Z, b.Z);
            long low = (long)(ushort)x + (ushort)y + (ushort)z;
            return Wide.FromRaw((x >> 16) + (y >> 16) + (z >> 16) + Arith.ShiftDown(low, 16));
        }

        /// <summary>The cross product: that of x and y is z.</summary>
        public static Vec3 Cross(Vec3 a, Vec3 b) => new Vec3(
            Round(Product(a.Y, b.Z) - Product(a.Z, b.Y)),
            Round(Product(a.Z, b.X) - Product(a.X, b.Z)),
            Round(Product(a.X, b.Y) - Product(a.Y, b.X)));

        /// <summary>from + (to - from) * t. A t outside 0 to 1 extrapolates.</summary>
        public static Vec3 Lerp(Vec3 from, Vec3 to, Fix16 t) => new Vec3(
            FixMath.Lerp(from.X, to.X, t),
            FixMath.Lerp(from.Y, to.Y, t),
            FixMath.Lerp(from.Z, to.Z, t));

        /// <summary>The distance between two points, which always fits.</summary>
        public static Wide Distance(Vec3 a, Vec3 b)
        {
            ulong high = SumSquares((Wide3)a - b, out ushort low);
            return Wide.FromRaw(Arith.SplitSqrt(high, low));
        }

        /// <summary>The square of the distance between two points.</summary>
        public static Wide DistanceSquared(Vec3 a, Vec3 b)
        {
            ulong high = SumSquares((Wide3)a - b, out ushort low);
            return Wide.FromRaw((long)high + Arith.ShiftDown(low, 16));
        }

        /// <summary>
        /// The unit vector from one point to another, or zero if they are the same.
        /// </summary>
        public static Vec3 Direction(Vec3 from, Vec3 to)
        {
            Wide3 way = (Wide3)to - from;
            LongQuat unit = new LongQuat(way.X.Raw, way.Y.Raw, way.Z.Raw, 0).Unit();
            return new Vec3(LongQuat.Round(unit.X), LongQuat.Round(unit.Y), LongQuat.Round(unit.Z));
        }

        /// <summary>The sum.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(
            Saturate((long)a.X.Raw + b.X.Raw),
            Saturate((long)a.Y.Raw + b.Y.Raw),
            Saturate((long)a.Z.Raw + b.Z.Raw));

        /// <summary>The difference.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(
            Saturate((long)a.X.Raw - b.X.Raw),
            Saturate((long)a.Y.Raw - b.Y.Raw),
            Saturate((long)a.Z.Raw - b.Z.Raw));

        /// <summary>The opposite vector.</summary>
        public static Vec3 operator -(Vec3 v) => Zero - v;

        /// <summary>The scaled vector.</summary>
        public static Vec3 operator *(Vec3 v, Fix16 factor) => new Vec3(
            Round(Product(v.X, factor)),
            Round(Product(v.Y, factor)),
            Round(Product(v.Z, factor)));

        /// <summary>The scaled vector.</summary>
        public static Vec3 operator *(Fix16 factor, Vec3 v) => v * factor;

        /// <summary>A direction times a force, or a velocity times a mass.</summary>
        public static Wide3 operator *(Vec3 v, Wide factor) => (Wide3)v * factor;

        /// <summary>Compares two vectors exactly.</summary>
        public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;

        /// <summary>Compares two vectors exactly.</summary>
        public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Vec3 && this == (Vec3)obj;

        /// <inheritdoc/>
        public override int GetHashCode() => (X.Raw * 397 + Y.Raw) * 397 + Z.Raw;

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z})";

        private static long Product(Fix16 a, Fix16 b) => (long)a.Raw * b.Raw;

        private static Fix16 Saturate(long raw) => Fix16.FromRaw(Arith.Saturate(raw));

        private static Fix16 Round(long product) => Saturate(Arith.ShiftDown(product, Fix16.Bits));

        // The sum of Q32 squares, as the result * 2^16 + low.
        private static ulong SumSquares(Wide3 v, out ushort low)
        {
            ulong x = (ulong)(v.X.Raw * v.X.Raw);
            ulong y = (ulong)(v.Y.Raw * v.Y.Raw);
            ulong z = (ulong)(v.Z.Raw * v.Z.Raw);
            ulong fractions = (ulong)(ushort)x + (ushort)y + (ushort)z;
            low = (ushort)fractions;
            return (x >> 16) + (y >> 16) + (z >> 16) + (fractions >> 16);
        }
    }
}
