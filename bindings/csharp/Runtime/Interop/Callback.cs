using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    /// <summary>IL2CPP knows this attribute by its name alone, so Unity's is not needed.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type)
        {
            Type = type;
        }

        public Type Type { get; }
    }

    /// <summary>
    /// What calls from C share. Each is a static method of a class that is not generic, finds its
    /// target through a user pointer, and defers every exception until C has returned.
    /// </summary>
    internal static class Callback
    {
        private static readonly List<Delegate> Roots = new List<Delegate>();

        [ThreadStatic]
        private static ExceptionDispatchInfo deferred;

        [ThreadStatic]
        private static bool silenced;

        public static IntPtr Pointer(Delegate method)
        {
            lock (Roots)
            {
                Roots.Add(method);
            }
            return Marshal.GetFunctionPointerForDelegate(method);
        }

        /// <summary>The target, or null in a finalizer, where no game expects a call.</summary>
        public static T Target<T>(IntPtr user) where T : class =>
            silenced ? null : (T)GCHandle.FromIntPtr(user).Target;

        /// <summary>
        /// Keeps callbacks from the game until the result is disposed. The thread is then as it was
        /// before, because on WebGL finalizers run on the game's own.
        /// </summary>
        public static Silent Silence()
        {
            var scope = new Silent(silenced, deferred);
            silenced = true;
            return scope;
        }

        public static void Defer(Exception exception) =>
            deferred = deferred ?? ExceptionDispatchInfo.Capture(exception);

        /// <summary>Throws the first exception that was deferred, with its stack trace.</summary>
        public static void Rethrow()
        {
            ExceptionDispatchInfo first = deferred;
            deferred = null;
            first?.Throw();
        }

        /// <summary>Ends a call that may have called back.</summary>
        public static void Finish(Status status)
        {
            Rethrow();
            status.Check();
        }

        public static void Finish(Status status, ref Error error)
        {
            Rethrow();
            error.Check(status);
        }

        public readonly struct Silent : IDisposable
        {
            private readonly bool wasSilenced;
            private readonly ExceptionDispatchInfo wasDeferred;

            public Silent(bool silenced, ExceptionDispatchInfo deferred)
            {
                wasSilenced = silenced;
                wasDeferred = deferred;
            }

            public void Dispose()
            {
                silenced = wasSilenced;
                deferred = wasDeferred;
            }
        }
    }
}
