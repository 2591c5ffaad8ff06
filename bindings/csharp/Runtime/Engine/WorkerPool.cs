using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// Threads for the step. They never change a result, and never run C#. Worlds may share a pool
    /// if they do not step at the same time.
    /// </summary>
    public sealed class WorkerPool : NativeObject
    {
        /// <summary>Starts a pool of 1 to 64 threads, counting the caller's.</summary>
        public WorkerPool(int threads)
        {
            Status status = Native.rtk_thread_pool_create(threads, IntPtr.Zero, out IntPtr pool);
            Adopt(status, pool, Native.rtk_thread_pool_destroy);
        }

        internal static Tasks TasksOf(WorkerPool pool) =>
            pool == null ? default(Tasks) : Native.rtk_thread_pool_get_tasks(pool.Handle);
    }
}
