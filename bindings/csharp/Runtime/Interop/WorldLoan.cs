using System;

namespace Retick.Interop
{
    /// <summary>
    /// The world that a callback gets. It need not be the timeline's: the sync test has its own.
    /// Outside a callback it counts as disposed, so a game that keeps it gets an exception.
    /// </summary>
    internal sealed class WorldLoan
    {
        public World World { get; } = new World(IntPtr.Zero, null);

        public Term Begin(IntPtr world) => new Term(World.Owner, world);

        public readonly struct Term : IDisposable
        {
            private readonly Handle handle;
            private readonly IntPtr outer;

            public Term(Handle handle, IntPtr world)
            {
                this.handle = handle;
                outer = handle.Pointer;
                handle.Pointer = world;
            }

            public void Dispose() => handle.Pointer = outer;
        }
    }
}
