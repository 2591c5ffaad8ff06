using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>A transport written in C#, over which a client can reconnect.</summary>
    public abstract class RediallingTransport : CustomTransport
    {
        internal static readonly Redialler Redialling = new Redialler
        {
            Redial = Callback.Pointer((RedialCallback)OnRedial),
        };

        /// <summary>Makes the transport ready for one host or one client.</summary>
        protected RediallingTransport() : base(Redialling)
        {
        }

        internal RediallingTransport(Redialler functions) : base(functions)
        {
        }

        /// <summary>
        /// Starts one more connection, and names it at once. An event that it was made or not
        /// follows. Give <see cref="Status.HostLost"/> as that event's reason only when a third
        /// party says that nobody is there.
        /// </summary>
        /// <param name="contact">Empty for whoever now hosts at the first address.</param>
        /// <param name="connection">The new connection.</param>
        protected abstract Status Redial(ReadOnlySpan<byte> contact, out uint connection);

        [MonoPInvokeCallback(typeof(RedialCallback))]
        private static Status OnRedial(IntPtr self, IntPtr contact, IntPtr connection)
        {
            try
            {
                RediallingTransport target = Callback.Target<RediallingTransport>(self);
                return target == null
                    ? Status.NotConnected
                    : target.Redial(HostContact.Read(contact), out Bytes.At<uint>(connection));
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return Status.NotConnected;
            }
        }
    }
}
