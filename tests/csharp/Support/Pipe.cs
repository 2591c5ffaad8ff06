using System;
using System.Collections.Generic;

namespace Retick.Tests
{
    /// <summary>
    /// One end of a connection in memory, which takes 40 ms and loses every tenth unreliable
    /// message. It makes no garbage.
    /// </summary>
    internal sealed class Pipe : CustomTransport
    {
        private const uint Connection = 5;
        private const int Slots = 256;
        private static readonly TimeSpan Delay = TimeSpan.FromMilliseconds(40);

        private readonly Queue<KeyValuePair<TimeSpan, TransportEvent>> inbox =
            new Queue<KeyValuePair<TimeSpan, TransportEvent>>(Slots);

        private readonly byte[] outbox = new byte[Slots * Limits.TransportMessageLimit];
        private Pipe other;
        private TimeSpan clock;
        private int sent;

        /// <summary>Is told the name of each method that is called.</summary>
        public Action<string> OnCall { get; set; }

        public static void Connect(out Pipe a, out Pipe b)
        {
            a = new Pipe();
            b = new Pipe { other = a };
            a.other = b;
            a.Deliver(TransportEvent.Connected(Connection));
            b.Deliver(TransportEvent.Connected(Connection));
        }

        public void Inject(byte[] message) =>
            Deliver(TransportEvent.Received(Connection, Channel.Unreliable, message));

        protected override bool Poll(TimeSpan now, out TransportEvent next)
        {
            OnCall?.Invoke(nameof(Poll));
            clock = now;
            bool due = inbox.Count > 0 && inbox.Peek().Key <= now;
            next = due ? inbox.Dequeue().Value : default(TransportEvent);
            return due;
        }

        protected override Status Send(uint connection, Channel channel, ReadOnlySpan<byte> message)
        {
            OnCall?.Invoke(nameof(Send));
            if (++sent % 10 != 0 || channel == Channel.Reliable)
            {
                int start = sent % Slots * Limits.TransportMessageLimit;
                var copy = new Memory<byte>(outbox, start, message.Length);
                message.CopyTo(copy.Span);
                other.Deliver(TransportEvent.Received(connection, channel, copy));
            }
            return Status.Ok;
        }

        protected override void Disconnect(uint connection)
        {
            other.Deliver(TransportEvent.Disconnected(connection));
            OnCall?.Invoke(nameof(Disconnect));
        }

        protected override void Flush() => OnCall?.Invoke(nameof(Flush));

        protected override void Close() => OnCall?.Invoke(nameof(Close));

        private void Deliver(TransportEvent news) =>
            inbox.Enqueue(new KeyValuePair<TimeSpan, TransportEvent>(clock + Delay, news));
    }
}
