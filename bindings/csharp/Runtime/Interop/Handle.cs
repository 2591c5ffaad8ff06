using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    /// <summary>A C object, with the memory and the callback targets that it points to.</summary>
    /// <remarks>
    /// A child holds a count on each parent, so C objects are destroyed children first, in whatever
    /// order handles are disposed or finalized. A parent also refers to its children: otherwise the
    /// finalizer thread could detach a forgotten view from a timeline that is running.
    /// </remarks>
    internal sealed class Handle : SafeHandle
    {
        private readonly List<Handle> parents = new List<Handle>();
        private readonly List<Handle> children = new List<Handle>();
        private readonly List<IntPtr> blocks = new List<IntPtr>();
        private readonly List<GCHandle> users = new List<GCHandle>();
        private readonly List<object> targets = new List<object>();
        private Action<IntPtr> destroy;

        public Handle() : base(IntPtr.Zero, ownsHandle: true)
        {
            Library.CheckVersion();
        }

        /// <summary>Never: the memory must be released even if the object was not made.</summary>
        public override bool IsInvalid => false;

        public IntPtr Pointer
        {
            get => handle;
            set => SetHandle(value);
        }

        /// <summary>
        /// Takes over a C object. Without <paramref name="destroyer"/> it is borrowed.
        /// </summary>
        public void Adopt(IntPtr pointer, Action<IntPtr> destroyer, params Handle[] needs)
        {
            Pointer = pointer;
            destroy = destroyer;
            foreach (Handle parent in Array.FindAll(needs, need => need != null))
            {
                bool counted = false;
                parent.DangerousAddRef(ref counted);
                parents.Add(parent);
                lock (parent.children)
                {
                    parent.children.Add(this);
                }
            }
        }

        /// <summary>Keeps the C object from the garbage collector.</summary>
        public void StayUntilDisposed() => users.Add(GCHandle.Alloc(this));

        /// <summary>A copy that stays in place as long as the C object.</summary>
        public IntPtr Keep(ReadOnlySpan<byte> bytes)
        {
            blocks.Add(Bytes.ToNative(bytes));
            return blocks[blocks.Count - 1];
        }

        /// <summary>
        /// The user pointer for callbacks on a target. It is weak, since a target that refers back
        /// to this handle would else keep both for ever.
        /// </summary>
        public IntPtr UserPointer(object target)
        {
            targets.Add(target);
            users.Add(GCHandle.Alloc(target, GCHandleType.Weak));
            return GCHandle.ToIntPtr(users[users.Count - 1]);
        }

        protected override void Dispose(bool disposing)
        {
            if (disposing)
            {
                base.Dispose(disposing: true);
                return;
            }
            using (Callback.Silence())
            {
                base.Dispose(disposing: false);
            }
        }

        protected override bool ReleaseHandle()
        {
            destroy?.Invoke(handle);
            blocks.ForEach(Marshal.FreeHGlobal);
            users.ForEach(user => user.Free());
            foreach (Handle parent in parents)
            {
                lock (parent.children)
                {
                    parent.children.Remove(this);
                }
                parent.DangerousRelease();
            }
            parents.Clear();
            targets.Clear();
            return true;
        }
    }
}
