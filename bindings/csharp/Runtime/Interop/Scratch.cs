using System;

namespace Retick.Interop
{
    /// <summary>
    /// An array that is used again for each answer. A span of it makes no garbage, and unlike one
    /// of C's memory it cannot dangle.
    /// </summary>
    internal sealed class Scratch<T> where T : struct
    {
        private T[] items = new T[1];

        /// <summary>
        /// Writes the first entries of a list, and returns how many it has in all.
        /// </summary>
        public delegate int Lister(Handle owner, ref T first, int capacity);

        public T[] Reserve(int count)
        {
            if (count > items.Length)
            {
                items = new T[Math.Max(count, 2 * items.Length)];
            }
            return items;
        }

        public ReadOnlySpan<T> Copy(Handle owner, IntPtr first, int count)
        {
            Bytes.At<T>(first, count).CopyTo(Reserve(count));
            GC.KeepAlive(owner);
            return new ReadOnlySpan<T>(items, 0, count);
        }

        public ReadOnlySpan<T> List(Handle owner, Lister list)
        {
            int count = list(owner, ref items[0], items.Length);
            if (count > items.Length)
            {
                list(owner, ref Reserve(count)[0], count);
            }
            return new ReadOnlySpan<T>(items, 0, count);
        }
    }
}
