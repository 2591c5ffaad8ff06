using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// A Q15.16 number: steps of 1/65,536 up to ±32,768. Its operators saturate, as libfixmath's
    /// <c>fix16_sadd</c>, <c>_ssub</c>, <c>_smul</c> and <c>_sdiv</c> do. <see cref="FixMath"/> has
    /// the functions.
    /// </summary>
    [Serializable]
    public struct Fix16 : IEquatable<Fix16>, IComparable<Fix16>
    {
        internal const int Bits = 16;
        internal const int RawOne = 1 << Bits;

        /// <summary>The value times 65,536: C's <c>fix16_t</c>.</summary>
        public int Raw;

        /// <summary>0.</summary>
        public static Fix16 Zero => default(Fix16);

        /// <summary>0.5.</summary>
        public static Fix16 Half => FromRaw(RawOne / 2);

        /// <summary>1.</summary>
        public static Fix16 One => FromRaw(RawOne);

        /// <summary>π.</summary>
        public static Fix16 Pi => FromRaw(205887);

        /// <summary>π / 2.</summary>
        public static Fix16 HalfPi => FromRaw(102944);

        /// <summary>2π.</summary>
        public static Fix16 TwoPi => FromRaw(411775);

        /// <summary>-32,768.</summary>
        public static Fix16 MinValue => FromRaw(int.MinValue);

        /// <summary>One step below 32,768.</summary>
        public static Fix16 MaxValue => FromRaw(int.MaxValue);

        /// <summary>The number with these bits.</summary>
        public static Fix16 FromRaw(int raw) => new Fix16 { Raw = raw };

        /// <summary>The nearest value to a fraction.</summary>
        public static Fix16 Ratio(int numerator, int denominator) =>
            (Fix16)Wide.Ratio(numerator, denominator);

        /// <summary>The nearest value to so many thousandths: 9810 gives 9.81.</summary>
        public static Fix16 Milli(int thousandths) => Ratio(thousandths, 1000);

        /// <summary>Whole degrees as radians.</summary>
        public static Fix16 Degrees(int degrees) =>
            (Fix16)Wide.Ratio(104348L * degrees, 33215L * 180); // pi to ten digits

        /// <summary>The nearest value to decimal text, whatever the culture.</summary>
        /// <exception cref="RetickException">It is no number, or too large.</exception>
        public static Fix16 Parse(string text)
        {
            long raw = Wide.Parse(text).Raw;
            if (raw != (int)raw)
            {
                throw new RetickException(Status.NumberTooLarge);
            }
            return FromRaw((int)raw);
        }

        /// <summary>A whole number. One that does not fit saturates.</summary>
        public static implicit operator Fix16(int value) => Clamped((long)value << Bits);

        /// <summary>The whole part, rounded towards zero.</summary>
        public static explicit operator int(Fix16 value) => value.Raw / RawOne;

        /// <summary>
        /// The nearest value. Send the result as an input; never convert in a tick.
        /// </summary>
        public static explicit operator Fix16(double value) => (Fix16)(Wide)value;

        /// <summary>The same value, for drawing.</summary>
        public static explicit operator double(Fix16 value) => (double)value.Raw / RawOne;

        /// <summary>The nearest float, for drawing.</summary>
        public static explicit operator float(Fix16 value) => (float)(double)value;

        /// <summary>The sum. As in C, 0 + <see cref="MinValue"/> counts as an overflow.</summary>
        public static Fix16 operator +(Fix16 a, Fix16 b) =>
            Saturated(FixMath.AddOrOverflow(a, b), upward: a.Raw >= 0);

        /// <summary>The difference.</summary>
        public static Fix16 operator -(Fix16 a, Fix16 b) => Clamped((long)a.Raw - b.Raw);

        /// <summary>The negative.</summary>
        public static Fix16 operator -(Fix16 value) => Zero - value;

        /// <summary>The product, rounded to the nearest value.</summary>
        public static Fix16 operator *(Fix16 a, Fix16 b) =>
            Saturated(FixMath.MultiplyOrOverflow(a, b), upward: (a.Raw < 0) == (b.Raw < 0));

        /// <summary>The quotient. Division by zero saturates.</summary>
        public static Fix16 operator /(Fix16 a, Fix16 b) =>
            Saturated(FixMath.DivideOrOverflow(a, b), upward: (a.Raw < 0) == (b.Raw < 0));

        /// <summary>Compares two values.</summary>
        public static bool operator ==(Fix16 a, Fix16 b) => a.Raw == b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator !=(Fix16 a, Fix16 b) => a.Raw != b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator <(Fix16 a, Fix16 b) => a.Raw < b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator >(Fix16 a, Fix16 b) => a.Raw > b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator <=(Fix16 a, Fix16 b) => a.Raw <= b.Raw;

        /// <summary>Compares two values.</summary>
        public static bool operator >=(Fix16 a, Fix16 b) => a.Raw >= b.Raw;

        /// <inheritdoc/>
        public int CompareTo(Fix16 other) => Raw.CompareTo(other.Raw);

        /// <inheritdoc/>
        public bool Equals(Fix16 other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Fix16 && this == (Fix16)obj;

        /// <inheritdoc/>
        public override int GetHashCode() => Raw;

        /// <summary>The shortest text that parses back to this value.</summary>
        public override string ToString() => DecimalText.Print(Raw, Bits);

        private static Fix16 Clamped(long raw) =>
            FromRaw((int)Math.Min(Math.Max(raw, int.MinValue), int.MaxValue));

        private static Fix16 Saturated(Fix16 result, bool upward) =>
            result == FixMath.Overflow && upward ? MaxValue : result;
    }
}
