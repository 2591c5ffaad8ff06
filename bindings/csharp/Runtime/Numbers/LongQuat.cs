namespace Retick
{
    /// <summary>A quaternion with room for products. It follows fixed/rotation.c.</summary>
    internal readonly struct LongQuat
    {
        public const int Bits = 30;
        public const long One = 1L << Bits;

        public readonly long X, Y, Z, W;

        public LongQuat(long x, long y, long z, long w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        public LongQuat(Quat q) : this(q.X.Raw, q.Y.Raw, q.Z.Raw, q.W.Raw)
        {
        }

        public LongQuat Conjugate => new LongQuat(-X, -Y, -Z, W);

        public static LongQuat Unit(Quat q) => new LongQuat(q).Unit();

        /// <summary>Rounds a Q1.30 value.</summary>
        public static Fix16 Round(long unit) =>
            Fix16.FromRaw((int)Arith.ShiftDown(unit, Bits - Fix16.Bits));

        /// <summary>
        /// From any length and format to unit length in Q1.30. Zero is no rotation.
        /// </summary>
        public LongQuat Unit()
        {
            int bits = Arith.BitLength(
                Arith.Magnitude(X) | Arith.Magnitude(Y) | Arith.Magnitude(Z) | Arith.Magnitude(W));
            if (bits == 0)
            {
                return new LongQuat(0, 0, 0, One);
            }
            long x = Fill(X, bits);
            long y = Fill(Y, bits);
            long z = Fill(Z, bits);
            long w = Fill(W, bits);
            long length = (long)Arith.Sqrt((ulong)(x * x + y * y + z * z + w * w));
            return new LongQuat(Over(x, length), Over(y, length), Over(z, length), Over(w, length));
        }

        public Quat Narrow()
        {
            LongQuat unit = Unit();
            return new Quat(Round(unit.X), Round(unit.Y), Round(unit.Z), Round(unit.W));
        }

        /// <summary>For a unit quaternion, and raw components below 2^32.</summary>
        public Wide3 Rotate(Wide3 v)
        {
            long xx = X * X;
            long yy = Y * Y;
            long zz = Z * Z;
            long ww = W * W;
            return new Wide3(
                ApplyRow(ww + xx - yy - zz, 2 * (X * Y - W * Z), 2 * (X * Z + W * Y), v),
                ApplyRow(2 * (X * Y + W * Z), ww - xx + yy - zz, 2 * (Y * Z - W * X), v),
                ApplyRow(2 * (X * Z - W * Y), 2 * (Y * Z + W * X), ww - xx - yy + zz, v));
        }

        private static long Fill(long part, int bits)
        {
            const int working = 31; // the most that lets four squares add up in 64 bits
            return bits > working ? part / (1L << (bits - working)) : part << (working - bits);
        }

        private static long Over(long part, long length) =>
            Arith.DivideRounded(part << Bits, length);

        private static long Down(long value) => Arith.ShiftDown(value, Bits);

        private static Wide ApplyRow(long x, long y, long z, Wide3 v) =>
            Wide.FromRaw(Down(Down(x) * v.X.Raw + Down(y) * v.Y.Raw + Down(z) * v.Z.Raw));
    }
}
