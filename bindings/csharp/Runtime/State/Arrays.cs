using System;
using System.Runtime.InteropServices;

// Arrays that lie within a game's state, and so roll back with it. Each is two of the one before.
namespace Retick
{
    /// <summary>2 elements within a struct.</summary>
    [FieldArray]
    [StructLayout(LayoutKind.Sequential)]
    public struct Array2<T> where T : struct
    {
        internal T Low, High;

        /// <summary>The elements. The span must not outlive the struct.</summary>
        public Span<T> Span => MemoryMarshal.CreateSpan(ref Low, 2);

        /// <summary>An element.</summary>
        public ref T this[int index] => ref Span[index];
    }

    /// <summary>4 elements within a struct.</summary>
    [FieldArray]
    [StructLayout(LayoutKind.Sequential)]
    public struct Array4<T> where T : struct
    {
        internal Array2<T> Low, High;

        /// <summary>The elements. The span must not outlive the struct.</summary>
        public Span<T> Span => MemoryMarshal.CreateSpan(ref Low.Low, 4);

        /// <summary>An element.</summary>
        public ref T this[int index] => ref Span[index];
    }

    /// <summary>8 elements within a struct.</summary>
    [FieldArray]
    [StructLayout(LayoutKind.Sequential)]
    public struct Array8<T> where T : struct
    {
        internal Array4<T> Low, High;

        /// <summary>The elements. The span must not outlive the struct.</summary>
        public Span<T> Span => MemoryMarshal.CreateSpan(ref Low.Low.Low, 8);

        /// <summary>An element.</summary>
        public ref T this[int index] => ref Span[index];
    }

    /// <summary>16 elements within a struct.</summary>
    [FieldArray]
    [StructLayout(LayoutKind.Sequential)]
    public struct Array16<T> where T : struct
    {
        internal Array8<T> Low, High;

        /// <summary>The elements. The span must not outlive the struct.</summary>
        public Span<T> Span => MemoryMarshal.CreateSpan(ref Low.Low.Low.Low, 16);

        /// <summary>An element.</summary>
        public ref T this[int index] => ref Span[index];
    }

    /// <summary>32 elements within a struct.</summary>
    [FieldArray]
    [StructLayout(LayoutKind.Sequential)]
    public struct Array32<T> where T : struct
    {
        internal Array16<T> Low, High;

        /// <summary>The elements. The span must not outlive the struct.</summary>
        public Span<T> Span => MemoryMarshal.CreateSpan(ref Low.Low.Low.Low.Low, 32);

        /// <summary>An element.</summary>
        public ref T this[int index] => ref Span[index];
    }

    /// <summary>64 elements within a struct.</summary>
    [FieldArray]
    [StructLayout(LayoutKind.Sequential)]
    public struct Array64<T> where T : struct
    {
        internal Array32<T> Low, High;

        /// <summary>The elements. The span must not outlive the struct.</summary>
        public Span<T> Span => MemoryMarshal.CreateSpan(ref Low.Low.Low.Low.Low.Low, 64);

        /// <summary>An element.</summary>
        public ref T this[int index] => ref Span[index];
    }
}
