using System;
using System.Collections.Generic;

namespace Retick.Tests
{
    /// <summary>
    /// A machine on a network in memory, with no delay or loss. Its contact is its number, and both
    /// ends give a connection the same name.
    /// </summary>
    internal sealed class Phone : MigratingTransport
    {
        private readonly Exchange exchange;
        private readonly byte number;
        private readonly Dictionary<uint, Phone> lines = new Dictionary<uint, Phone>();
        private readonly Queue<TransportEvent> inbox = new Queue<TransportEvent>();

        /// <summary>The first on an exchange is the host's, and the others call it.</summary>
        public Phone(Exchange exchange)
        {
            this.exchange = exchange;
            number = (byte)exchange.Phones.Count;
            exchange.Phones.Add(this);
            if (number == 0)
            {
                exchange.Host = this;
            }
            else
            {
                Call(exchange.Host);
            }
        }

        /// <summary>Breaks all its connections, and tells both ends.</summary>
        public void Cut()
        {
            foreach (uint connection in new List<uint>(lines.Keys))
            {
                Disconnect(connection);
                inbox.Enqueue(TransportEvent.Disconnected(connection));
            }
        }

        protected override bool Poll(TimeSpan now, out TransportEvent next)
        {
            bool any = inbox.Count > 0;
            next = any ? inbox.Dequeue() : default(TransportEvent);
            return any;
        }

        protected override Status Send(uint connection, Channel channel, ReadOnlySpan<byte> message)
        {
            if (!lines.TryGetValue(connection, out Phone other))
            {
                return Status.NotConnected;
            }
            other.inbox.Enqueue(TransportEvent.Received(connection, channel, message.ToArray()));
            return Status.Ok;
        }

        protected override void Disconnect(uint connection)
        {
            if (lines.TryGetValue(connection, out Phone other))
            {
                lines.Remove(connection);
                other.lines.Remove(connection);
                other.inbox.Enqueue(TransportEvent.Disconnected(connection));
            }
        }

        protected override Status Redial(ReadOnlySpan<byte> contact, out uint connection)
        {
            connection = Call(contact.IsEmpty ? exchange.Host : exchange.Phones[contact[0]]);
            return Status.Ok;
        }

        protected override Status StandBy(out byte[] contact)
        {
            contact = new[] { number };
            return Status.Ok;
        }

        protected override void TakeOver(ReadOnlySpan<byte> contact) =>
            exchange.Host = exchange.Phones[contact[0]];

        protected override void StepDown() => exchange.Host = null;

        private uint Call(Phone other)
        {
            uint connection = ++exchange.Calls;
            if (other == null || other == this)
            {
                inbox.Enqueue(TransportEvent.Disconnected(connection, Status.HostLost));
                return connection;
            }
            lines[connection] = other;
            other.lines[connection] = this;
            inbox.Enqueue(TransportEvent.Connected(connection));
            other.inbox.Enqueue(TransportEvent.Connected(connection));
            return connection;
        }

        internal sealed class Exchange
        {
            public readonly List<Phone> Phones = new List<Phone>();
            public Phone Host;
            public uint Calls;
        }
    }
}
