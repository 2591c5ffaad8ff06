namespace Retick
{
    /// <summary>Functions of fixed-point numbers, with C's bits. Angles are radians.</summary>
    public static class FixMath
    {
        /// <summary>What the <c>OrOverflow</c> functions give when a result does not fit.</summary>
        public static Fix16 Overflow => Fix16.MinValue;

        /// <summary>The smaller of two values.</summary>
        public static Fix16 Min(Fix16 a, Fix16 b) => a < b ? a : b;

        /// <summary>The larger of two values.</summary>
        public static Fix16 Max(Fix16 a, Fix16 b) => a > b ? a : b;

        /// <summary>
        /// The nearest value from <paramref name="low"/> to <paramref name="high"/>.
        /// </summary>
        public static Fix16 Clamp(Fix16 value, Fix16 low, Fix16 high) => Min(Max(value, low), high);

        /// <summary>The magnitude. <see cref="Fix16.MinValue"/> has none, and stays.</summary>
        public static Fix16 Abs(Fix16 value) => Fix16.FromRaw((int)Arith.Magnitude(value.Raw));

        /// <summary>The whole number at or below a value.</summary>
        public static Fix16 Floor(Fix16 value) => Fix16.FromRaw(value.Raw & -Fix16.RawOne);

        /// <summary>The whole number at or above a value. Above 32,767 it overflows.</summary>
        public static Fix16 Ceiling(Fix16 value) =>
            Floor(Fix16.FromRaw(value.Raw + (Fix16.RawOne - 1)));

        /// <summary>from + (to - from) * t. A t outside 0 to 1 extrapolates.</summary>
        public static Fix16 Lerp(Fix16 from, Fix16 to, Fix16 t)
        {
            long change = Arith.ShiftDown(((long)to.Raw - from.Raw) * t.Raw, Fix16.Bits);
            return (Fix16)Wide.FromRaw(from.Raw + change);
        }

        /// <summary>
        /// The square root. That of a negative value is minus that of its magnitude.
        /// </summary>
        public static Fix16 Sqrt(Fix16 value)
        {
            ulong size = Arith.Magnitude(value.Raw);
            ulong whole = Arith.Sqrt(size);

            // libfixmath takes a quarter off where the remainder outgrows 16 bits.
            long root = size - whole * whole > ushort.MaxValue
                ? Arith.SplitSqrt(size - 1, 3 * Fix16.RawOne / 4)
                : Arith.SplitSqrt(size, 0);
            return Fix16.FromRaw((int)(value.Raw < 0 ? -root : root));
        }

        /// <summary>The square root, or 0 for a negative value.</summary>
        public static Wide Sqrt(Wide value) =>
            Wide.FromRaw(value.Raw < 0 ? 0 : Arith.SplitSqrt((ulong)value.Raw, 0));

        /// <summary>The sine of any angle.</summary>
        public static Fix16 Sin(Fix16 angle)
        {
            Trig.SinCos(((Fine)angle).Raw, out long sine, out long _);
            return angle.Raw < 0 ? -LongQuat.Round(-sine) : LongQuat.Round(sine);
        }

        /// <summary>The cosine of any angle.</summary>
        public static Fix16 Cos(Fix16 angle)
        {
            Trig.SinCos(((Fine)angle).Raw, out long _, out long cosine);
            return LongQuat.Round(cosine);
        }

        /// <summary>The angle of the point (x, y), from -π to π. The origin gives 0.</summary>
        public static Fix16 Atan2(Fix16 y, Fix16 x) => AngleOf(y.Raw, x.Raw);

        /// <summary>The angle from -π/2 to π/2 with a sine, which is first clamped.</summary>
        public static Fix16 Asin(Fix16 sine) => AngleOf(GivenSide(sine), OtherSide(sine));

        /// <summary>The angle from 0 to π with a cosine, which is first clamped.</summary>
        public static Fix16 Acos(Fix16 cosine) => AngleOf(OtherSide(cosine), GivenSide(cosine));

        /// <summary>libfixmath's <c>fix16_add</c>.</summary>
        public static Fix16 AddOrOverflow(Fix16 a, Fix16 b) => OrOverflow((long)a.Raw + b.Raw);

        /// <summary>libfixmath's <c>fix16_sub</c>.</summary>
        public static Fix16 SubtractOrOverflow(Fix16 a, Fix16 b) => OrOverflow((long)a.Raw - b.Raw);

        /// <summary>libfixmath's <c>fix16_mul</c>.</summary>
        public static Fix16 MultiplyOrOverflow(Fix16 a, Fix16 b)
        {
            long product = (long)a.Raw * b.Raw;
            return OrOverflow(Arith.ShiftDown(product < 0 ? product - 1 : product, Fix16.Bits));
        }

        /// <summary>libfixmath's <c>fix16_div</c>. Division by zero overflows.</summary>
        public static Fix16 DivideOrOverflow(Fix16 a, Fix16 b)
        {
            const int bits = Fix16.Bits + 1; // one more, to round with
            const ulong largeDivisor = 16 * Fix16.RawOne;
            if (b.Raw == 0)
            {
                return Overflow;
            }
            ulong dividend = Arith.Magnitude(a.Raw);
            ulong divisor = Arith.Magnitude(b.Raw);

            // libfixmath starts from a guess and truncates its product, which can show.
            ulong guess = divisor >= largeDivisor ? dividend / ((divisor >> bits) + 1) : 0;
            ulong rest = dividend - (guess * divisor >> bits);
            long size = (long)(guess + (rest << bits) / divisor + 1) / 2;
            return OrOverflow((a.Raw < 0) == (b.Raw < 0) ? size : -size);
        }

        private static Fix16 OrOverflow(long raw) =>
            raw == (int)raw ? Fix16.FromRaw((int)raw) : Overflow;

        // Rounds ties away from zero, so that mirrored arguments give mirrored results.
        private static Fix16 AngleOf(long y, long x) =>
            Fix16.FromRaw((int)Arith.DivideRounded(Trig.Atan2(y, x), 1 << Fine.ExtraBits));

        // The sides of a right triangle whose hypotenuse is 1, in Q30.
        private static long GivenSide(Fix16 value) =>
            (long)Clamp(value, -1, 1).Raw << (LongQuat.Bits - Fix16.Bits);

        private static long OtherSide(Fix16 value)
        {
            long side = GivenSide(value);
            return (long)Arith.Sqrt((ulong)((LongQuat.One - side) * (LongQuat.One + side)));
        }
    }
}
