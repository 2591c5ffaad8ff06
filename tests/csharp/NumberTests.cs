using System;
using System.Runtime.InteropServices;

namespace Retick.Tests
{
    internal static class NumberTests
    {
        private static readonly long[] Answers = new long[256];

        // The last is one of the few whose root libfixmath does not round to the nearest value.
        private static readonly long[] Edges =
            { 0, 1, 32768, 65536, int.MaxValue, long.MaxValue, 1687634279 };

        private static readonly double[] Oddities =
            { double.NaN, double.PositiveInfinity, -1e300, 0.5 / 65536, -2.5 / 65536 };

        private static RandomStream dice = new RandomStream(seed: 1, purpose: 2);
        private static Operands given;
        private static int asked;

        public static void EveryFunctionGivesTheBitsOfC()
        {
            bool isLong = Environment.GetEnvironmentVariable("RETICK_LONG_TESTS") == "1";
            for (int round = 0; round < (isLong ? 2000000 : 100000); round++)
            {
                given = Draw();
                asked = 0;
                int count = (int)rtk_reference_answers(ref given, Answers);
                AskLibfixmath(given.A, given.B, given.T);
                AskScalars(given.A, given.B, given.T);
                AskWides(given.Wide, given.OtherWide, given.Real);
                AskVectors(given.P.Position, given.Q.Position, given.T, given.Wide);
                AskRotations(given.P, given.Q, given.T);
                AskRandom();
                Assert.Equal(count, asked);
            }
        }

        public static void TextIsExactAndChecked()
        {
            Assert.Equal(Fix16.Milli(-9810), Fix16.Parse("-9.81"));
            Assert.Equal("(0.1, -3, 0.5)", new Vec3(Fix16.Ratio(1, 10), -3, Fix16.Half).ToString());
            Assert.Equal((Wide)1000000, Wide.Parse("1e6"));
            Assert.Fails(Status.NumberTooLarge, () => Fix16.Parse("32768"));
            Assert.Fails(Status.BadNumber, () => Fix16.Parse("1,5"));
            Assert.Fails(Status.BadNumber, () => Fix16.Parse(""));
        }

        public static void WhatCLeavesUndefinedSaturates()
        {
            Wide most = Wide.FromRaw(long.MaxValue);
            Assert.Equal(most, most + 1);
            Assert.Equal(-most, -most - 1);
            Assert.Equal((Wide)(-1), (Wide)2 - 3);
            Assert.Equal(Fix16.MaxValue, (Fix16)40000);
            Assert.Equal(Fix16.MaxValue, -Fix16.MinValue);
            Assert.Equal(-1, (int)Fix16.Milli(-1999));
        }

        [DllImport("reference", CallingConvention = CallingConvention.Cdecl)]
        private static extern IntPtr rtk_reference_answers(
            ref Operands operands, [Out] long[] answers);

        // Of every size alike, and often at or beside an edge.
        private static long DrawRaw(int bits)
        {
            long any = (long)((ulong)dice.Next() << 32 | dice.Next()) >> (64 - bits);
            long edge = dice.Below(2) == 0
                ? Edges[dice.Below((uint)Edges.Length)]
                : 1L << dice.Between(0, bits - 1);
            return dice.Below(4) == 0
                ? (dice.Below(2) == 0 ? edge : -edge) + dice.Between(-1, 1)
                : any >> Math.Max(dice.Between(-4, bits - 1), 0);
        }

        private static Fix16 DrawFix() => Fix16.FromRaw((int)DrawRaw(32));

        private static Pose3 DrawPose() => dice.Below(50) == 0 ? default(Pose3) : new Pose3(
            new Vec3(DrawFix(), DrawFix(), DrawFix()),
            new Quat(DrawFix(), DrawFix(), DrawFix(), DrawFix()));

        private static Operands Draw() => new Operands
        {
            Wide = Wide.FromRaw(DrawRaw(64)),
            OtherWide = Wide.FromRaw(DrawRaw(64)),
            Real = dice.Below(10) == 0 ? Oddities[dice.Below(5)] : DrawRaw(64) / 262144.0,
            P = DrawPose(),
            Q = DrawPose(),
            A = DrawFix(),
            B = DrawFix(),
            T = DrawFix(),
        };

        private static void Same(long raw)
        {
            if (raw != Answers[asked++])
            {
                Assert.True(false, $"answer {asked}, {raw}, is C's {Answers[asked - 1]} for " +
                    $"{given.A.Raw}, {given.B.Raw}, {given.T.Raw}, {given.Wide.Raw}, " +
                    $"{given.OtherWide.Raw}, {given.Real}, {given.P} and {given.Q}");
            }
        }

        private static void Same(params Wide[] values) =>
            Array.ForEach(values, each => Same(each.Raw));

        private static void Same(params Vec3[] vectors) =>
            Array.ForEach(vectors, v => Same(v.X, v.Y, v.Z));

        private static void Same(Quat q) => Same(q.X, q.Y, q.Z, q.W);

        private static void Same(Pose3 pose)
        {
            Same(pose.Position);
            Same(pose.Rotation);
        }

        private static void AskLibfixmath(Fix16 a, Fix16 b, Fix16 t)
        {
            Same(FixMath.AddOrOverflow(a, b), FixMath.SubtractOrOverflow(a, b));
            Same(FixMath.MultiplyOrOverflow(a, b), FixMath.DivideOrOverflow(a, b));
            Same(a + b, a - b, a * b, a / b, FixMath.Sqrt(a));
            Same(FixMath.Min(a, b), FixMath.Max(a, b), FixMath.Clamp(t, a, b));
            Same(FixMath.Abs(a), FixMath.Floor(a), FixMath.Ceiling(a));
        }

        private static void AskScalars(Fix16 a, Fix16 b, Fix16 t)
        {
            Same(FixMath.Lerp(a, b, t), FixMath.Sin(a), FixMath.Cos(a));
            Same(FixMath.Atan2(a, b), FixMath.Asin(t), FixMath.Acos(t));
            Same(((Fine)a).Raw);
            Same(Wide.Ratio(a.Raw, Math.Max(b.Raw, 1)));
            Same(Fix16.Milli(a.Raw / 128), Fix16.Degrees(a.Raw % 3600));
        }

        private static void AskWides(Wide a, Wide b, double real)
        {
            Same(a * b, a / b, FixMath.Sqrt(a), (Fix16)a);
            Same((Fix16)Fine.FromRaw(a.Raw), (Wide)Fine.FromRaw(a.Raw));
            Same(((Fine)a).Raw);
            Same((Fix16)real, (Wide)real);
        }

        private static void AskVectors(Vec3 u, Vec3 v, Fix16 t, Wide wide)
        {
            Same(u + v, u - v, -u, u * t, Vec3.Lerp(u, v, t));
            Same(Vec3.Cross(u, v), u.Normalized, Vec3.Direction(u, v));
            Same(Vec3.Dot(u, v), u.Length, u.LengthSquared);
            Same(Vec3.Distance(u, v), Vec3.DistanceSquared(u, v));
            Wide3 scaled = u * wide;
            Same(scaled.X, scaled.Y, scaled.Z);
            Same((Vec3)scaled, (Vec3)(Fine3)u);
        }

        private static void AskRotations(Pose3 p, Pose3 q, Fix16 t)
        {
            Same(Quat.FromAxisAngle(p.Position, t));
            Same(p.Rotation.Angle);
            Same(p.Rotation.Axis);
            Same(p.Rotation.Normalized);
            Same(p.Rotation * q.Position, p.Rotation.Unrotate(q.Position));
            var fine = (FineQuat)p.Rotation;
            Array.ForEach(new long[] { fine.X, fine.Y, fine.Z, fine.W }, Same);
            Same((Quat)fine);
            Same(p.ToLocal(q.Position));
            Same(p * q);
            Same(p.Inverse);
            Same(Pose3.Lerp(p, q, t));
        }

        private static void AskRandom()
        {
            var random = new RandomStream((ulong)given.Wide.Raw, (ulong)given.OtherWide.Raw);
            Same((long)random.Next());
            Same((long)random.Below((uint)given.A.Raw));
            Same(random.Between(given.A, given.B));
            Same(random.Direction());
            Same((long)random.State);
        }

        private struct Operands
        {
            public Wide Wide, OtherWide;
            public double Real;
            public Pose3 P, Q;
            public Fix16 A, B, T;
        }
    }
}
