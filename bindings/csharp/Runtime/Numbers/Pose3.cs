using System;

namespace Retick
{
    /// <summary>A rigid transform: rotate, then translate.</summary>
    [Serializable]
    public struct Pose3 : IEquatable<Pose3>
    {
        /// <summary>Where the origin goes.</summary>
        public Vec3 Position;

        /// <summary>How the axes turn.</summary>
        public Quat Rotation;

        /// <summary>A pose with no rotation.</summary>
        public Pose3(Vec3 position) : this(position, Quat.Identity)
        {
        }

        /// <summary>A pose of both parts.</summary>
        public Pose3(Vec3 position, Quat rotation)
        {
            Position = position;
            Rotation = rotation;
        }

        /// <summary>At the origin, with no rotation.</summary>
        public static Pose3 Identity => new Pose3(Vec3.Zero);

        /// <summary>The transform that undoes this one.</summary>
        public Pose3 Inverse => new Pose3(ToLocal(Vec3.Zero), Rotation.Inverse);

        /// <summary>A blend of position and rotation. t is clamped to 0 to 1.</summary>
        public static Pose3 Lerp(Pose3 from, Pose3 to, Fix16 t) => new Pose3(
            Vec3.Lerp(from.Position, to.Position, FixMath.Clamp(t, 0, 1)),
            Quat.Lerp(from.Rotation, to.Rotation, t));

        /// <summary>A child's pose within its parent's.</summary>
        public static Pose3 operator *(Pose3 parent, Pose3 child) =>
            new Pose3(parent.ToWorld(child.Position), parent.Rotation * child.Rotation);

        /// <summary>Compares two poses exactly.</summary>
        public static bool operator ==(Pose3 a, Pose3 b) =>
            a.Position == b.Position && a.Rotation == b.Rotation;

        /// <summary>Compares two poses exactly.</summary>
        public static bool operator !=(Pose3 a, Pose3 b) => !(a == b);

        /// <summary>A point of this pose's own frame in the world's.</summary>
        public Vec3 ToWorld(Vec3 point) => (Vec3)(LongQuat.Unit(Rotation).Rotate(point) + Position);

        /// <summary>A point of the world's frame in this pose's own.</summary>
        public Vec3 ToLocal(Vec3 point) =>
            (Vec3)LongQuat.Unit(Rotation).Conjugate.Rotate((Wide3)point - Position);

        /// <inheritdoc/>
        public bool Equals(Pose3 other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Pose3 && this == (Pose3)obj;

        /// <inheritdoc/>
        public override int GetHashCode() => Position.GetHashCode() * 397 + Rotation.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"{Position} {Rotation}";
    }
}
