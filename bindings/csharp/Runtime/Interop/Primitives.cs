using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    /// <summary>C's bool. A struct with C#'s own is not blittable.</summary>
    internal readonly struct Flag
    {
        private readonly byte value;

        private Flag(bool set)
        {
            value = Byte(set);
        }

        /// <summary>A bool as a parameter or a result.</summary>
        public static byte Byte(bool set) => set ? (byte)1 : (byte)0;

        public static implicit operator Flag(bool set) => new Flag(set);

        public static implicit operator bool(Flag flag) => flag.value != 0;
    }

    /// <summary>A pointer that C follows with padding where it has only 32 bits.</summary>
    internal readonly struct PaddedPointer
    {
        private readonly long value;

        private PaddedPointer(IntPtr pointer)
        {
            value = (long)pointer;
        }

        public static implicit operator PaddedPointer(IntPtr pointer) => new PaddedPointer(pointer);

        public static implicit operator IntPtr(PaddedPointer padded) => (IntPtr)padded.value;
    }

    /// <summary>A struct's room to grow.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct Room2
    {
        private ulong first, second;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Room3
    {
        private ulong first, second, third;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Room4
    {
        private Room2 first, second;
    }

    /// <summary>Between time spans and C's microseconds.</summary>
    internal static class Micros
    {
        private const long Ticks = TimeSpan.TicksPerMillisecond / 1000;

        public static TimeSpan ToTime(long micros) => new TimeSpan(micros * Ticks);

        /// <summary>A reading of a clock.</summary>
        public static ulong Instant(TimeSpan now) => now >= TimeSpan.Zero
            ? (ulong)(now.Ticks / Ticks)
            : throw new ArgumentOutOfRangeException(nameof(now), "A clock cannot be negative.");

        public static uint Duration(TimeSpan value) =>
            value >= TimeSpan.Zero && value.Ticks / Ticks <= uint.MaxValue
                ? (uint)(value.Ticks / Ticks)
                : throw new ArgumentOutOfRangeException(
                    nameof(value), "It must be 0 to 71 minutes.");
    }
}
