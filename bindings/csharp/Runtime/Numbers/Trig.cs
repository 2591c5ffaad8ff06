using System;

namespace Retick
{
    /// <summary>Taylor series in unsigned Q32. It follows fixed/trig.c.</summary>
    internal static class Trig
    {
        private const ulong One = 1UL << 32;
        private const ulong Pi = 13493037705;
        private const ulong HalfPi = 6746518852;
        private const ulong QuarterPi = 3373259426;
        private const ulong TanEighthPi = 1779033704;

        // The coefficients after the leading 1, from the highest power down.
        private static readonly ulong[] SineTerms = Inverses(39916800, 362880, 5040, 120, 6);
        private static readonly ulong[] CosineTerms = Inverses(3628800, 40320, 720, 24, 2);
        private static readonly ulong[] ArctangentTerms =
            Inverses(21, 19, 17, 15, 13, 11, 9, 7, 5, 3);

        /// <summary>The sine and cosine, in Q1.30, of a Q28 angle.</summary>
        public static void SinCos(long angle, out long sine, out long cosine)
        {
            ulong turns = ToTurns(Arith.Magnitude(angle));
            ulong octant = turns >> 61;
            ulong along = turns >> 29 & uint.MaxValue;

            // x is the angle to the nearest axis, which is the y axis in octants 1, 2, 5 and 6.
            ulong x = Multiply(octant % 2 == 0 ? along : One - along, QuarterPi);
            ulong minor = Multiply(x, EvenSeries(x, SineTerms));
            ulong major = EvenSeries(x, CosineTerms);
            bool steep = (octant + 1) % 4 >= 2;
            sine = ToUnit(steep ? major : minor, (octant >= 4) != (angle < 0));
            cosine = ToUnit(steep ? minor : major, octant >= 2 && octant < 6);
        }

        /// <summary>The Q28 angle of a point whose coordinates share any one format.</summary>
        public static long Atan2(long y, long x)
        {
            ulong rise = Arith.Magnitude(y);
            ulong run = Arith.Magnitude(x);
            ulong acute = rise <= run ? OctantAngle(rise, run) : HalfPi - OctantAngle(run, rise);
            long angle = Arith.ShiftDown((long)(x < 0 ? Pi - acute : acute), 32 - Fine.Bits);
            return y < 0 ? -angle : angle;
        }

        private static ulong[] Inverses(params ulong[] divisors) =>
            Array.ConvertAll(divisors, divisor => (One + divisor / 2) / divisor);

        private static ulong Multiply(ulong a, ulong b) => (a * b + One / 2) >> 32;

        // 1 - a x^2 + b x^4 - ..., for x below 1.
        private static ulong EvenSeries(ulong x, ulong[] terms)
        {
            ulong square = Multiply(x, x);
            ulong sum = 0;
            foreach (ulong term in terms)
            {
                sum = term - Multiply(square, sum);
            }
            return One - Multiply(square, sum);
        }

        // A Q28 angle as a Q64 fraction of a turn: whole turns wrap away.
        private static ulong ToTurns(ulong angle)
        {
            const ulong whole = 10937044409;
            const ulong upper = 0x391054A7;
            const ulong lower = 0xF09D5F47;
            ulong high = angle >> 32;
            ulong low = angle & uint.MaxValue;
            return angle * whole + high * upper + (high * lower >> 32) + (low * upper >> 32);
        }

        private static long ToUnit(ulong value, bool negative)
        {
            long size = Arith.ShiftDown((long)value, 32 - LongQuat.Bits);
            return negative ? -size : size;
        }

        // For a ratio of at most tan(pi / 8). 0 / 0 counts as 0.
        private static ulong SmallArctangent(ulong rise, ulong run)
        {
            ulong x = run == 0 ? 0 : (rise << 32) / run;
            return Multiply(x, EvenSeries(x, ArctangentTerms));
        }

        // For rise <= run.
        private static ulong OctantAngle(ulong rise, ulong run)
        {
            int excess = Math.Max(Arith.BitLength(run) - 32, 0);
            rise >>= excess;
            run >>= excess;
            return rise << 32 <= run * TanEighthPi
                ? SmallArctangent(rise, run)
                : QuarterPi - SmallArctangent(run - rise, run + rise);
        }
    }
}
