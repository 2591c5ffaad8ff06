using System;

namespace Retick
{
    /// <summary>A vector of <see cref="Wide"/> numbers: a force, an impulse or a torque.</summary>
    [Serializable]
    public struct Wide3 : IEquatable<Wide3>
    {
        /// <summary>The x component.</summary>
        public Wide X;

        /// <summary>The y component.</summary>
        public Wide Y;

        /// <summary>The z component.</summary>
        public Wide Z;

        /// <summary>A vector of three components.</summary>
        public Wide3(Wide x, Wide y, Wide z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The same vector.</summary>
        public static implicit operator Wide3(Vec3 v) => new Wide3(v.X, v.Y, v.Z);

        /// <summary>The same vector, with components that do not fit saturated.</summary>
        public static explicit operator Vec3(Wide3 v) =>
            new Vec3((Fix16)v.X, (Fix16)v.Y, (Fix16)v.Z);

        /// <summary>The sum.</summary>
        public static Wide3 operator +(Wide3 a, Wide3 b) =>
            new Wide3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The difference.</summary>
        public static Wide3 operator -(Wide3 a, Wide3 b) =>
            new Wide3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>The opposite vector.</summary>
        public static Wide3 operator -(Wide3 v) => new Wide3(-v.X, -v.Y, -v.Z);

        /// <summary>The scaled vector.</summary>
        public static Wide3 operator *(Wide3 v, Wide factor) =>
            new Wide3(v.X * factor, v.Y * factor, v.Z * factor);

        /// <summary>Compares two vectors exactly.</summary>
        public static bool operator ==(Wide3 a, Wide3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;

        /// <summary>Compares two vectors exactly.</summary>
        public static bool operator !=(Wide3 a, Wide3 b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Wide3 other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Wide3 && this == (Wide3)obj;

        /// <inheritdoc/>
        public override int GetHashCode() => ((X.Raw * 397 + Y.Raw) * 397 + Z.Raw).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z})";
    }
}
