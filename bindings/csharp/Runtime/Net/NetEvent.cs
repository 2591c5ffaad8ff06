using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>What happened in a match.</summary>
    public enum NetEventKind
    {
        /// <summary>A client has its seats. On a host, the message is its join payload.</summary>
        Admitted,

        /// <summary>A client has the world, at a frame.</summary>
        Ready,

        /// <summary>
        /// On a host: a client is gone, for a reason, which is OK if it chose to go.
        /// </summary>
        Left,

        /// <summary>On a host: someone was not admitted, for a reason.</summary>
        Refused,

        /// <summary>The countdown has begun.</summary>
        Started,

        /// <summary>Bytes came from the player of some seats, or of none for the host.</summary>
        Message,

        /// <summary>The hashes of a frame differ.</summary>
        Desync,

        /// <summary>A client has taken the host's state again.</summary>
        Repaired,

        /// <summary>The level changed at a frame.</summary>
        WorldReplaced,

        /// <summary>On a client in state mode: a body has begun to matter.</summary>
        BodyEntered,

        /// <summary>Likewise: it was destroyed, or no longer matters.</summary>
        BodyExited,

        /// <summary>The last frame is confirmed.</summary>
        Ended,

        /// <summary>
        /// On a client: it was cut off, for a reason. The message is what a refusal said.
        /// </summary>
        Closed,

        /// <summary>
        /// On a host that approves joins: a client waits for an answer. The message is its join
        /// payload, and the seats are those of its ticket.
        /// </summary>
        JoinRequested,

        /// <summary>A client is back, over a new connection.</summary>
        Reconnected,

        /// <summary>
        /// On a client: a peer has taken over from a frame on. It is local if it is this one.
        /// </summary>
        HostChanged,

        /// <summary>On a host: the match has gone on under another.</summary>
        Deposed,
    }

    /// <summary>Something that happened in a match. What its kind does not name is zero.</summary>
    public readonly struct NetEvent
    {
        private readonly NetEventData data;
        private readonly ReadOnlyMemory<byte> message;

        internal NetEvent(NetEventData data, ReadOnlyMemory<byte> message)
        {
            this.data = data;
            this.message = message;
        }

        /// <summary>What happened.</summary>
        public NetEventKind Kind => data.Kind;

        /// <summary>The host's name for the client.</summary>
        public uint Peer => data.Peer;

        /// <summary>The seats concerned.</summary>
        public SeatSet Seats => data.Seats;

        /// <summary>The frame concerned.</summary>
        public long Frame => data.Frame;

        /// <summary>The body that entered or exited.</summary>
        public Id Body => data.Body;

        /// <summary>Why someone left, was refused or was cut off.</summary>
        public Status Reason => data.Reason;

        /// <summary>How many seats a joiner asks for; 0 for a spectator.</summary>
        public int Players => data.Players;

        /// <summary>The joiner or the successor is on this machine.</summary>
        public bool Local => data.Local;

        /// <summary>The bytes of a message. The next update overwrites them.</summary>
        public ReadOnlySpan<byte> Message => message.Span;
    }

    /// <summary>A copy of an update's events, so that a game may answer them as it reads.</summary>
    internal sealed class NetEventList
    {
        private readonly Scratch<NetEvent> events = new Scratch<NetEvent>();
        private readonly Scratch<byte> messages = new Scratch<byte>();

        public ReadOnlySpan<NetEvent> Copy(Handle owner, IntPtr first, int count)
        {
            Span<NetEventData> source = Bytes.At<NetEventData>(first, count);
            NetEvent[] copies = events.Reserve(count);
            int used = 0;
            for (int i = 0; i < count; i++)
            {
                // Should the array be replaced, the earlier events keep the old one.
                int size = source[i].Size;
                var message = new Memory<byte>(messages.Reserve(used + size), used, size);
                Bytes.At<byte>(source[i].Bytes, size).CopyTo(message.Span);
                copies[i] = new NetEvent(source[i], message);
                used += size;
            }
            GC.KeepAlive(owner);
            return new ReadOnlySpan<NetEvent>(copies, 0, count);
        }
    }
}
