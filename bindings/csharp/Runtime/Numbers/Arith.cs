using System;

namespace Retick
{
    /// <summary>The integer arithmetic under every format. It follows fixed/arith.c.</summary>
    internal static class Arith
    {
        /// <summary>Clamps to ±int.MaxValue, so that the result can be negated.</summary>
        public static int Saturate(long value) =>
            (int)Math.Min(Math.Max(value, -int.MaxValue), int.MaxValue);

        public static ulong Magnitude(long value) => value < 0 ? 0 - (ulong)value : (ulong)value;

        /// <summary>value / 2^bits, with ties upward.</summary>
        public static long ShiftDown(long value, int bits) => (value + (1L << bits >> 1)) >> bits;

        /// <summary>a / b for a positive b, with ties away from zero.</summary>
        public static long DivideRounded(long a, long b) => (a < 0 ? a - b / 2 : a + b / 2) / b;

        public static int BitLength(ulong value)
        {
            int length = 0;
            for (int step = 32; step > 0; step /= 2)
            {
                if (value >> step != 0)
                {
                    value >>= step;
                    length += step;
                }
            }
            return length + (int)value;
        }

        /// <summary>a * b / 2^bits through 128 bits, with ties away from zero. Saturates.</summary>
        public static long MultiplyShift(long a, long b, int bits)
        {
            ulong low = MultiplyAdd(Magnitude(a), Magnitude(b), 1UL << bits >> 1, out ulong high);
            ulong shifted = low >> bits | high << 1 << (63 - bits);
            return WithSign(high >> bits != 0 ? ulong.MaxValue : shifted, (a < 0) != (b < 0));
        }

        /// <summary>a * b / c through 128 bits, with ties away from zero. Saturates.</summary>
        public static long MultiplyDivide(long a, long b, long c)
        {
            ulong low = MultiplyAdd(Magnitude(a), Magnitude(b), Magnitude(c) / 2, out ulong high);
            return WithSign(Divide(high, low, Magnitude(c)), (a < 0) ^ (b < 0) ^ (c < 0));
        }

        /// <summary>The square root, rounded down.</summary>
        public static ulong Sqrt(ulong value)
        {
            if (value == 0)
            {
                return 0;
            }
            // Newton's method falls from any start above the root, and stops falling on it.
            ulong root = 1UL << ((BitLength(value) + 1) / 2);
            for (;;)
            {
                ulong next = (root + value / root) / 2;
                if (next >= root)
                {
                    return root;
                }
                root = next;
            }
        }

        /// <summary>The nearest integer to the square root of high * 2^16 + low.</summary>
        public static long SplitSqrt(ulong high, ushort low)
        {
            ulong root = Sqrt(high);
            ulong remainder = high - root * root;
            for (int shift = 14; shift >= 0; shift -= 2)
            {
                remainder = remainder << 2 | ((ulong)low >> shift & 3);
                root <<= 1;
                if (remainder > 2 * root)
                {
                    remainder -= 2 * root + 1;
                    root++;
                }
            }
            return (long)(remainder > root ? root + 1 : root);
        }

        /// <summary>Rounds half away from zero. Saturates, and gives 0 for NaN.</summary>
        public static long Nearest(double value)
        {
            const double limit = 9223372036854775808.0;
            if (value > -limit && value < limit)
            {
                long whole = (long)value;
                double rest = value - whole;
                return whole + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0);
            }
            return double.IsNaN(value) ? 0 : Math.Sign(value) * long.MaxValue;
        }

        private static ulong MultiplyAdd(ulong a, ulong b, ulong addend, out ulong high)
        {
            const ulong half = uint.MaxValue;
            ulong first = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
            ulong second = (a & half) * (b >> 32) + (first & half);
            ulong low = a * b + addend;
            ulong carry = low < addend ? 1UL : 0UL;
            high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32) + carry;
            return low;
        }

        // Saturates. Takes as many bits at a time as the divisor leaves free.
        private static ulong Divide(ulong high, ulong low, ulong divisor)
        {
            if (high >= divisor)
            {
                return ulong.MaxValue;
            }
            if (high == 0)
            {
                return low / divisor;
            }
            int freeBits = Math.Min(Math.Max(64 - BitLength(divisor), 1), 32);
            ulong quotient = 0;
            for (int left = 64; left > 0; left -= freeBits)
            {
                int bits = Math.Min(left, freeBits);
                high = high << bits | low >> (64 - bits);
                low <<= bits;
                quotient = quotient << bits | high / divisor;
                high %= divisor;
            }
            return quotient;
        }

        private static long WithSign(ulong magnitude, bool negative)
        {
            long value = (long)Math.Min(magnitude, long.MaxValue);
            return negative ? -value : value;
        }
    }
}
