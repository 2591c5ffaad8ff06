using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>An object of the C library. Dispose each one that you make, in any order.</summary>
    /// <remarks>
    /// The C object lives on until everything that was made from it is disposed too. An object that
    /// another one lends you, such as a client's timeline, ends with the lender, and disposing it
    /// does nothing.
    /// </remarks>
    public abstract class NativeObject : IDisposable
    {
        private NativeObject loan; // the latest, which leads to the others
        private NativeObject earlierLoan;
        private bool borrowed;
        private bool disposed;

        internal NativeObject()
        {
        }

        /// <summary>For a constructor, while there is no C object yet.</summary>
        internal Handle Owner { get; } = new Handle();

        internal Handle Handle => disposed || Owner.Pointer == IntPtr.Zero
            ? throw new ObjectDisposedException(GetType().Name)
            : Owner;

        /// <summary>Gives the object up. Later calls on it throw.</summary>
        public void Dispose()
        {
            if (!borrowed)
            {
                Release();
                Callback.Rethrow();
            }
        }

        /// <summary>The handle of an argument.</summary>
        internal static Handle Of(NativeObject argument, string name) =>
            (argument ?? throw new ArgumentNullException(name)).Handle;

        /// <summary>
        /// Ends a constructor, with the outcome of the C call that made the object.
        /// </summary>
        internal void Adopt(
            Status status, IntPtr pointer, Action<IntPtr> destroy, params Handle[] parents)
        {
            Error none = default(Error);
            Adopt(status, ref none, pointer, destroy, parents);
        }

        internal void Adopt(Status status, ref Error error, IntPtr pointer, Action<IntPtr> destroy,
            params Handle[] parents)
        {
            try
            {
                if (status == Status.Ok)
                {
                    Owner.Adopt(pointer, destroy, parents);
                }
                Callback.Finish(status, ref error);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        /// <summary>Makes this a view of a C object that the lender, if any, owns.</summary>
        internal void Borrow(IntPtr pointer, NativeObject lender)
        {
            borrowed = true;
            Owner.Adopt(pointer, null, lender?.Owner);
            if (lender != null)
            {
                earlierLoan = lender.loan;
                lender.loan = this;
            }
        }

        private void Release()
        {
            disposed = true;
            loan?.Release();
            earlierLoan?.Release();
            Owner.Dispose();
        }
    }
}
