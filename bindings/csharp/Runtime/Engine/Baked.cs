using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>The hash that names baked geometry. It is the same on every platform.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ContentName : IEquatable<ContentName>
    {
        /// <summary>One half.</summary>
        public readonly ulong Low;

        /// <summary>The other.</summary>
        public readonly ulong High;

        /// <summary>Whether both name the same content.</summary>
        public bool Equals(ContentName other) => Low == other.Low && High == other.High;

        /// <summary>Whether both name the same content.</summary>
        public override bool Equals(object other) => other is ContentName name && Equals(name);

        /// <summary>For dictionaries.</summary>
        public override int GetHashCode() => (int)Low;

        /// <summary>32 hexadecimal digits, which suit a file's name.</summary>
        public override string ToString() => $"{High:x16}{Low:x16}";
    }

    /// <summary>
    /// A hull, a mesh or a height field, which any number of shapes and worlds may share.
    /// </summary>
    /// <remarks>
    /// A world keeps what its shapes need, so dispose this once the bodies are made. A
    /// <see cref="ShapeDef"/> only borrows it, and throws if it is used after that. For the sake of
    /// such shapes, the garbage collector never frees one that was not disposed.
    /// </remarks>
    public sealed partial class Baked : NativeObject
    {
        // How many references this binding holds to each geometry.
        private static readonly Dictionary<IntPtr, int> Held = new Dictionary<IntPtr, int>();

        private Baked(Status status, ref Error error, IntPtr baked)
        {
            Adopt(status, ref error, baked, LetGo);
            Owner.StayUntilDisposed();
            lock (Held)
            {
                Held.TryGetValue(baked, out int count);
                Held[baked] = count + 1;
            }
        }

        /// <summary>A hull, a mesh or a height field.</summary>
        public ShapeKind Kind => Native.rtk_baked_kind(Handle);

        /// <summary>Follows from its content.</summary>
        public ContentName Name => Native.rtk_baked_name(Handle);

        /// <summary>Reads a baked file's bytes, which need not be trusted.</summary>
        /// <exception cref="RetickException">Its message names the cause.</exception>
        public static Baked Load(ReadOnlySpan<byte> bytes)
        {
            Error error = default(Error);
            Status status = Native.rtk_baked_load(
                ref bytes.Start(), (IntPtr)bytes.Length, IntPtr.Zero, out IntPtr baked, ref error);
            return new Baked(status, ref error, baked);
        }

        /// <summary>The bytes of a baked file.</summary>
        public byte[] Save()
        {
            var bytes = new byte[(int)Native.rtk_baked_size(Handle)];
            return Native.rtk_baked_save(Handle, ref bytes[0], (IntPtr)bytes.Length).Then(bytes);
        }

        /// <summary>A shape of this geometry, at its own size.</summary>
        public ShapeDef Shape() => Shape(new Vec3(1, 1, 1));

        /// <summary>A shape of this geometry, at a scale that is above 0 on each axis.</summary>
        public ShapeDef Shape(Vec3 scale) => Native.rtk_baked_shape(Handle, scale);

        /// <summary>Takes a reference to what C lends. Null gives null.</summary>
        internal static Baked Share(IntPtr lent, Handle lender)
        {
            Error none = default(Error);
            Native.rtk_baked_retain(lent);
            GC.KeepAlive(lender);
            return lent == IntPtr.Zero ? null : new Baked(Status.Ok, ref none, lent);
        }

        /// <summary>Keeps a pointer that may be dangling from reaching C.</summary>
        internal static void Require(in Geometry geometry)
        {
            if (geometry.BakedPointer == IntPtr.Zero)
            {
                return;
            }
            lock (Held)
            {
                if (!Held.ContainsKey(geometry.BakedPointer))
                {
                    throw new ObjectDisposedException(nameof(Baked),
                        "The shape's geometry is disposed, or is a body's: call Body.GetBaked.");
                }
            }
        }

        private static void LetGo(IntPtr baked)
        {
            lock (Held)
            {
                if (Held.TryGetValue(baked, out int count) && count > 1)
                {
                    Held[baked] = count - 1;
                }
                else
                {
                    Held.Remove(baked);
                }
            }
            Native.rtk_baked_release(baked);
        }
    }
}
