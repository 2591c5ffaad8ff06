using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// The settings that are saved, hashed and rolled back. Start from <see cref="Default"/>.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct WorldSettings
    {
        /// <summary>Of the random streams.</summary>
        public ulong Seed;

        /// <summary>At most 1,000 on each axis (0, -10, 0).</summary>
        public Vec3 Gravity;

        /// <summary>Steps per second, 10 to 240 (60).</summary>
        public int Hz;

        /// <summary>Creation is refused beyond this (1,000,000).</summary>
        public int MaxBodies;

        /// <summary>An island slower than this for half a second sleeps (0.05).</summary>
        public Fix16 SleepSpeed;

        /// <summary>The least approach speed of a hit event (1).</summary>
        public Fix16 HitSpeed;

        private Flag sleep;

        /// <summary>Islands may sleep (true).</summary>
        public bool Sleep { get => sleep; set => sleep = value; }

        private Flag continuous;

        /// <summary>Fast bodies do not tunnel (true).</summary>
        public bool Continuous { get => continuous; set => continuous = value; }

        private Room4 reserved;

        /// <summary>The values in brackets.</summary>
        public static WorldSettings Default => Native.rtk_world_defaults().Settings;
    }

    /// <summary>The instruction set of the solver. It never changes a result.</summary>
    public enum Simd
    {
        /// <summary>The best that the processor has.</summary>
        Auto,

        /// <summary>Plain C.</summary>
        Scalar,

        /// <summary>x86 SSE4.1.</summary>
        Sse41,

        /// <summary>x86 AVX2.</summary>
        Avx2,

        /// <summary>Arm NEON.</summary>
        Neon,

        /// <summary>WebAssembly SIMD128.</summary>
        Wasm,

        /// <summary>x86 AVX-512, with VBMI.</summary>
        Avx512,
    }

    /// <summary>What the last step did. It differs between a step and its resimulation.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct StepStats
    {
        /// <summary>Bodies that were neither asleep nor reused.</summary>
        public readonly int SimulatedBodies;

        /// <summary>Bodies taken from the timeline that a rollback left.</summary>
        public readonly int ReusedBodies;

        /// <summary>Of the simulated bodies.</summary>
        public readonly int Contacts;

        /// <summary>Those that needed no new collision test.</summary>
        public readonly int RecycledContacts;

        /// <summary>Groups of bodies that were solved together.</summary>
        public readonly int Islands;

        private fixed uint reserved[7];
    }
}
