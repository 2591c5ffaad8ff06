using Retick.Interop;

namespace Retick
{
    /// <summary>A Q35.28 number: the full precision of a body's position and speed.</summary>
    public struct Fine
    {
        internal const int Bits = 28;
        internal const int ExtraBits = Bits - Fix16.Bits;

        /// <summary>The value times 2^28: C's <c>rtk_fine</c>.</summary>
        public long Raw;

        /// <summary>The number with these bits.</summary>
        public static Fine FromRaw(long raw) => new Fine { Raw = raw };

        /// <summary>The same value.</summary>
        public static implicit operator Fine(Fix16 value) => FromRaw((long)value.Raw << ExtraBits);

        /// <summary>The same value, or the nearest that fits.</summary>
        public static explicit operator Fine(Wide value) =>
            FromRaw(Arith.MultiplyShift(value.Raw, 1 << ExtraBits, 0));

        /// <summary>The nearest value.</summary>
        public static explicit operator Wide(Fine value) =>
            Wide.FromRaw(Arith.ShiftDown(value.Raw >> (ExtraBits - 1), 1));

        /// <summary>The nearest value that fits.</summary>
        public static explicit operator Fix16(Fine value) => (Fix16)(Wide)value;

        /// <summary>The nearest double, for drawing.</summary>
        public static explicit operator double(Fine value) => (double)value.Raw / (1 << Bits);

        /// <summary>The shortest text that names this value.</summary>
        public override string ToString() => DecimalText.Print(Raw, Bits);
    }

    /// <summary>A vector at a body's full precision.</summary>
    public struct Fine3
    {
        /// <summary>The x component.</summary>
        public Fine X;

        /// <summary>The y component.</summary>
        public Fine Y;

        /// <summary>The z component.</summary>
        public Fine Z;

        /// <summary>The same vector.</summary>
        public static implicit operator Fine3(Vec3 v) => new Fine3 { X = v.X, Y = v.Y, Z = v.Z };

        /// <summary>The nearest vector that fits.</summary>
        public static explicit operator Vec3(Fine3 v) =>
            new Vec3((Fix16)v.X, (Fix16)v.Y, (Fix16)v.Z);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    /// <summary>A unit quaternion at a body's full precision.</summary>
    public struct FineQuat
    {
        /// <summary>The x component, times 2^30.</summary>
        public int X;

        /// <summary>The y component, times 2^30.</summary>
        public int Y;

        /// <summary>The z component, times 2^30.</summary>
        public int Z;

        /// <summary>The w component, times 2^30.</summary>
        public int W;

        /// <summary>The same rotation.</summary>
        public static explicit operator FineQuat(Quat q)
        {
            LongQuat u = LongQuat.Unit(q);
            return new FineQuat { X = (int)u.X, Y = (int)u.Y, Z = (int)u.Z, W = (int)u.W };
        }

        /// <summary>The nearest rotation.</summary>
        public static explicit operator Quat(FineQuat q) =>
            new LongQuat(q.X, q.Y, q.Z, q.W).Narrow();
    }
}
