using System;
using System.Security.Cryptography;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// A transport written in C#, for Steam, WebRTC or a relay. Its methods are called from within
    /// the calls of its host or client, and must not block.
    /// </summary>
    public abstract class CustomTransport : Transport
    {
        private static readonly TransportTable Functions = new TransportTable
        {
            Poll = Callback.Pointer((PollCallback)OnPoll),
            Send = Callback.Pointer((SendCallback)OnSend),
            Disconnect = Callback.Pointer((DisconnectCallback)OnDisconnect),
            Flush = Callback.Pointer((TransportCallback)OnFlush),
            Random = Callback.Pointer((RandomCallback)OnRandom),
            Destroy = Callback.Pointer((TransportCallback)OnDestroy),
        };

        private readonly IntPtr received;

        /// <summary>Makes the transport ready for one host or one client.</summary>
        protected CustomTransport() : this(null)
        {
        }

        internal CustomTransport(Redialler? functions)
        {
            received = Owner.Keep(new byte[Limits.TransportMessageLimit]);
            TransportTable table = Functions;
            table.Self = Owner.UserPointer(this);
            if (functions.HasValue)
            {
                Redialler redialler = functions.Value;
                redialler.Self = table.Self;
                table.Redialler = Owner.Keep(Bytes.Of(ref redialler));
            }
            Adopt(Status.Ok, table);
        }

        /// <summary>Gives the next event, or false if there is none.</summary>
        protected abstract bool Poll(TimeSpan now, out TransportEvent next);

        /// <summary>
        /// Copies a message of 1 to 1,200 bytes for sending. A failure on the reliable channel ends
        /// the connection.
        /// </summary>
        protected abstract Status Send(
            uint connection, Channel channel, ReadOnlySpan<byte> message);

        /// <summary>
        /// Closes a connection once its reliable messages are out. No event need follow.
        /// </summary>
        protected abstract void Disconnect(uint connection);

        /// <summary>Puts queued messages on the wire, at the end of each update.</summary>
        protected virtual void Flush()
        {
        }

        /// <summary>
        /// Releases sockets and the like, once the transport and all that uses it are disposed.
        /// </summary>
        protected virtual void Close()
        {
        }

        [MonoPInvokeCallback(typeof(PollCallback))]
        private static byte OnPoll(IntPtr self, ulong nowUs, IntPtr next)
        {
            try
            {
                return Flag.Byte(
                    Callback.Target<CustomTransport>(self)?.Poll(nowUs, next) ?? false);
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(SendCallback))]
        private static Status OnSend(
            IntPtr self, uint connection, Channel channel, IntPtr data, IntPtr size)
        {
            try
            {
                return Callback.Target<CustomTransport>(self)?.Send(
                    connection, channel, Bytes.At<byte>(data, (int)size)) ?? Status.NotConnected;
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return Status.NotConnected;
            }
        }

        [MonoPInvokeCallback(typeof(DisconnectCallback))]
        private static void OnDisconnect(IntPtr self, uint connection)
        {
            try
            {
                Callback.Target<CustomTransport>(self)?.Disconnect(connection);
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(TransportCallback))]
        private static void OnFlush(IntPtr self)
        {
            try
            {
                Callback.Target<CustomTransport>(self)?.Flush();
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(RandomCallback))]
        private static void OnRandom(IntPtr self, IntPtr bytes, IntPtr size)
        {
            try
            {
                RandomNumberGenerator.Fill(Bytes.At<byte>(bytes, (int)size));
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(TransportCallback))]
        private static void OnDestroy(IntPtr self)
        {
            try
            {
                Callback.Target<CustomTransport>(self)?.Close();
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        private bool Poll(ulong nowUs, IntPtr target)
        {
            if (!Poll(Micros.ToTime((long)nowUs), out TransportEvent next))
            {
                return false;
            }
            next.Message.Span.CopyTo(Bytes.At<byte>(received, Limits.TransportMessageLimit));
            next.Header.Data = received;
            next.Header.Size = (IntPtr)next.Message.Length;
            Bytes.At<TransportEventData>(target) = next.Header;
            return true;
        }
    }
}
