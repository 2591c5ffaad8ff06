using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Retick.Interop
{
    /// <summary>Between spans, structs, strings and C's memory.</summary>
    internal static unsafe class Bytes
    {
        public static Span<byte> Of<T>(ref T value) where T : struct =>
            MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value, 1));

        public static int SizeOf<T>() where T : struct
        {
            T value = default(T);
            return Of(ref value).Length;
        }

        /// <summary>What C takes as a pointer to a struct.</summary>
        public static ref byte First<T>(ref T value) where T : struct => ref Of(ref value)[0];

        /// <summary>What C takes as a pointer to an array, which may be empty.</summary>
        public static ref T Start<T>(this Span<T> span) => ref MemoryMarshal.GetReference(span);

        public static ref T Start<T>(this ReadOnlySpan<T> span) =>
            ref MemoryMarshal.GetReference(span);

        /// <summary>What C takes as a null pointer.</summary>
        public static ref byte Null => ref default(Span<byte>).Start();

        public static Span<T> At<T>(IntPtr address, int count) where T : struct =>
            new Span<T>((void*)address, count);

        public static ref T At<T>(IntPtr address) where T : struct => ref At<T>(address, 1)[0];

        /// <summary>A copy for <see cref="Marshal.FreeHGlobal"/> to release.</summary>
        public static IntPtr ToNative(ReadOnlySpan<byte> bytes)
        {
            IntPtr block = Marshal.AllocHGlobal(Math.Max(bytes.Length, 1));
            bytes.CopyTo(At<byte>(block, bytes.Length));
            return block;
        }

        /// <summary>Terminated UTF-8.</summary>
        public static byte[] Utf8(string text, string parameter) =>
            Encoding.UTF8.GetBytes((text ?? throw new ArgumentNullException(parameter)) + '\0');

        public static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8);

        public static string Text(byte* utf8) => Text((IntPtr)utf8);
    }
}
