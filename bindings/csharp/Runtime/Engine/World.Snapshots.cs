using System;
using Retick.Interop;

namespace Retick
{
    public sealed partial class World
    {
        /// <summary>A hash of the whole state, the same on every platform.</summary>
        public ulong Hash => Native.rtk_world_hash(Handle);

        /// <summary>The length of the snapshot that would be written now.</summary>
        public int SnapshotSize => (int)Native.rtk_world_snapshot_size(Handle);

        /// <summary>Makes a snapshot. Equal states give equal bytes.</summary>
        public byte[] Save()
        {
            var snapshot = new byte[SnapshotSize];
            Save(snapshot);
            return snapshot;
        }

        /// <summary>Writes a snapshot, and returns its length.</summary>
        public int Save(Span<byte> buffer)
        {
            Native.rtk_world_save(
                Handle, ref buffer.Start(), (IntPtr)buffer.Length, out IntPtr size)
                .Check();
            return (int)size;
        }

        /// <summary>
        /// Replaces the whole state, settings included. The data need not be trusted.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            Error error = default(Error);
            error.Check(Native.rtk_world_restore(
                Handle, ref snapshot.Start(), (IntPtr)snapshot.Length, ref error));
        }

        /// <summary>
        /// A sentence on where two worlds first differ, or null if they are equal.
        /// </summary>
        public unsafe string FindDifference(World other)
        {
            Difference found = default(Difference);
            bool differ =
                Native.rtk_worlds_differ(Handle, Of(other, nameof(other)), ref found) != 0;
            return differ ? Bytes.Text(found.Message) : null;
        }
    }
}
