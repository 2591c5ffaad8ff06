using System;

namespace Retick
{
    /// <summary>
    /// A rotation. Each operation normalises what it is given, reads zero as no rotation, and
    /// rounds once.
    /// </summary>
    [Serializable]
    public struct Quat : IEquatable<Quat>
    {
        /// <summary>The x component.</summary>
        public Fix16 X;

        /// <summary>The y component.</summary>
        public Fix16 Y;

        /// <summary>The z component.</summary>
        public Fix16 Z;

        /// <summary>The w component.</summary>
        public Fix16 W;

        /// <summary>A quaternion of four components.</summary>
        public Quat(Fix16 x, Fix16 y, Fix16 z, Fix16 w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        /// <summary>No rotation.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);

        /// <summary>The same rotation at unit length.</summary>
        public Quat Normalized => new LongQuat(this).Narrow();

        /// <summary>The rotation that undoes this one.</summary>
        public Quat Inverse => new LongQuat(this).Conjugate.Narrow();

        /// <summary>The angle, from 0 to π.</summary>
        public Fix16 Angle
        {
            get
            {
                LongQuat q = LongQuat.Unit(this);
                long sine = (long)Arith.Sqrt((ulong)(q.X * q.X + q.Y * q.Y + q.Z * q.Z));
                return (Fix16)Fine.FromRaw(2 * Trig.Atan2(sine, Math.Abs(q.W)));
            }
        }

        /// <summary>The unit axis, or zero for no rotation.</summary>
        public Vec3 Axis
        {
            get
            {
                Vec3 axis = new Vec3(X, Y, Z).Normalized;
                return W.Raw < 0 ? -axis : axis;
            }
        }

        /// <summary>A rotation about an axis of any length. A zero axis gives none.</summary>
        public static Quat FromAxisAngle(Vec3 axis, Fix16 angle)
        {
            if (axis == Vec3.Zero)
            {
                return Identity;
            }
            Trig.SinCos(((Fine)angle).Raw / 2, out long sine, out long cosine);
            LongQuat unit = LongQuat.Unit(new Quat(axis.X, axis.Y, axis.Z, 0));
            return new LongQuat(unit.X * sine, unit.Y * sine, unit.Z * sine, cosine * LongQuat.One)
                .Narrow();
        }

        /// <summary>A normalised blend along the shorter arc. t is clamped to 0 to 1.</summary>
        public static Quat Lerp(Quat from, Quat to, Fix16 t)
        {
            LongQuat p = LongQuat.Unit(from);
            LongQuat q = LongQuat.Unit(to);
            long taken = FixMath.Clamp(t, 0, 1).Raw;
            long kept = Fix16.RawOne - taken;
            if (p.X * q.X + p.Y * q.Y + p.Z * q.Z + p.W * q.W < 0)
            {
                taken = -taken;
            }
            return new LongQuat(
                p.X * kept + q.X * taken,
                p.Y * kept + q.Y * taken,
                p.Z * kept + q.Z * taken,
                p.W * kept + q.W * taken).Narrow();
        }

        /// <summary>The rotation b followed by the rotation a.</summary>
        public static Quat operator *(Quat a, Quat b)
        {
            LongQuat p = LongQuat.Unit(a);
            LongQuat q = LongQuat.Unit(b);
            return new LongQuat(
                p.W * q.X + p.X * q.W + p.Y * q.Z - p.Z * q.Y,
                p.W * q.Y + p.Y * q.W + p.Z * q.X - p.X * q.Z,
                p.W * q.Z + p.Z * q.W + p.X * q.Y - p.Y * q.X,
                p.W * q.W - p.X * q.X - p.Y * q.Y - p.Z * q.Z).Narrow();
        }

        /// <summary>The turned vector.</summary>
        public static Vec3 operator *(Quat q, Vec3 v) => new Pose3(Vec3.Zero, q).ToWorld(v);

        /// <summary>Compares the components exactly, so q and -q differ.</summary>
        public static bool operator ==(Quat a, Quat b) =>
            a.X == b.X && a.Y == b.Y && a.Z == b.Z && a.W == b.W;

        /// <summary>Compares the components exactly.</summary>
        public static bool operator !=(Quat a, Quat b) => !(a == b);

        /// <summary>A vector turned by the inverse of this rotation.</summary>
        public Vec3 Unrotate(Vec3 v) => new Pose3(Vec3.Zero, this).ToLocal(v);

        /// <inheritdoc/>
        public bool Equals(Quat other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Quat && this == (Quat)obj;

        /// <inheritdoc/>
        public override int GetHashCode() => new Vec3(X, Y, Z).GetHashCode() * 397 + W.Raw;

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z}, {W})";
    }
}
