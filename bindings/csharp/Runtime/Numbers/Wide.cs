using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// A Q47.16 number, for masses, forces, impulses, torques and lengths. Results are rounded to
    /// the nearest value, and saturate.
    /// </summary>
    [Serializable]
    public struct Wide : IEquatable<Wide>, IComparable<Wide>
    {
        /// <summary>The value times 65,536: C's <c>rtk_wide</c>.</summary>
        public long Raw;

        /// <summary>0.</summary>
        public static Wide Zero => default(Wide);

        /// <summary>The number with these bits.</summary>
        public static Wide FromRaw(long raw) => new Wide { Raw = raw };

        /// <summary>The nearest value to a fraction.</summary>
        public static Wide Ratio(long numerator, long denominator) =>
            FromRaw(numerator) / FromRaw(denominator);

        /// <summary>The nearest value to decimal text, whatever the culture.</summary>
        /// <exception cref="RetickException">It is no number, or too large.</exception>
        public static Wide Parse(string text) => FromRaw(DecimalText.Parse(text, Fix16.Bits));

        /// <summary>A whole number.</summary>
        public static implicit operator Wide(int value) => FromRaw((long)value << Fix16.Bits);

        /// <summary>The same value.</summary>
        public static implicit operator Wide(Fix16 value) => FromRaw(value.Raw);

        /// <summary>The same value, or the nearest that fits.</summary>
        public static explicit operator Fix16(Wide value) =>
            Fix16.FromRaw(Arith.Saturate(value.Raw));

        /// <summary>
        /// The nearest value. Send the result as an input; never convert in a tick.
        /// </summary>
        public static explicit operator Wide(double value) =>
            FromRaw(Arith.Nearest(value * Fix16.RawOne));

        /// <summary>The nearest double, for drawing.</summary>
        public static explicit operator double(Wide value) => (double)value.Raw / Fix16.RawOne;

        /// <summary>The sum.</summary>
        public static Wide operator +(Wide a, Wide b)
        {
            long sum = a.Raw + b.Raw;
            return ((sum ^ a.Raw) & (sum ^ b.Raw)) < 0 ? LimitTowards(a) : FromRaw(sum);
        }

        /// <summary>The difference.</summary>
        public static Wide operator -(Wide a, Wide b)
        {
            long rest = a.Raw - b.Raw;
            return ((rest ^ a.Raw) & (a.Raw ^ b.Raw)) < 0 ? LimitTowards(a) : FromRaw(rest);
        }

        /// <summary>The negative.</summary>
        public static Wide operator -(Wide value) => Zero - value;

        /// <summary>The product.</summary>
        public static Wide operator *(Wide a, Wide b) =>
            FromRaw(Arith.MultiplyShift(a.Raw, b.Raw, Fix16.Bits));

        /// <summary>The quotient. Division by zero saturates, and 0 / 0 is 0.</summary>
        public static Wide operator /(Wide a, Wide b) =>
            a.Raw == 0 ? Zero : FromRaw(Arith.MultiplyDivide(a.Raw, Fix16.RawOne, b.Raw));

        /// <summary>Compares two values.</summary>
        public static bool operator ==(Wide a, Wide b) => a.Raw == b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator !=(Wide a, Wide b) => a.Raw != b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator <(Wide a, Wide b) => a.Raw < b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator >(Wide a, Wide b) => a.Raw > b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator <=(Wide a, Wide b) => a.Raw <= b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator >=(Wide a, Wide b) => a.Raw >= b.Raw;

        /// <inheritdoc/>
        public int CompareTo(Wide other) => Raw.CompareTo(other.Raw);

        /// <inheritdoc/>
        public bool Equals(Wide other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Wide && this == (Wide)obj;

        /// <inheritdoc/>
        public override int GetHashCode() => Raw.GetHashCode();

        /// <summary>The shortest text that parses back to this value.</summary>
        public override string ToString() => DecimalText.Print(Raw, Fix16.Bits);

        private static Wide LimitTowards(Wide side) =>
            FromRaw(side.Raw < 0 ? -long.MaxValue : long.MaxValue);
    }
}
