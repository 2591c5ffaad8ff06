using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// What a <see cref="CustomTransport"/> has to tell. A connection is any number of the
    /// transport's own but 0.
    /// </summary>
    public struct TransportEvent
    {
        internal TransportEventData Header;
        internal ReadOnlyMemory<byte> Message;

        private TransportEvent(TransportEventKind kind, uint connection) : this()
        {
            Header.Kind = kind;
            Header.Connection = connection;
        }

        /// <summary>A connection was made. A client takes its first to be the host.</summary>
        public static TransportEvent Connected(uint connection) =>
            new TransportEvent(TransportEventKind.Connected, connection);

        /// <summary>A connection ended, or could not be made.</summary>
        public static TransportEvent Disconnected(uint connection, Status reason = Status.Ok)
        {
            var news = new TransportEvent(TransportEventKind.Disconnected, connection);
            news.Header.Reason = reason;
            return news;
        }

        /// <summary>A message came. Its bytes are copied as soon as the poll returns.</summary>
        public static TransportEvent Received(
            uint connection, Channel channel, ReadOnlyMemory<byte> message)
        {
            if (message.Length == 0 || message.Length > Limits.TransportMessageLimit)
            {
                return Rejected(connection);
            }
            var news = new TransportEvent(TransportEventKind.Received, connection);
            news.Header.Channel = channel;
            news.Message = message;
            return news;
        }

        /// <summary>The transport threw a bad message away. The match counts it.</summary>
        public static TransportEvent Rejected(uint connection) =>
            new TransportEvent(TransportEventKind.Rejected, connection);
    }
}
