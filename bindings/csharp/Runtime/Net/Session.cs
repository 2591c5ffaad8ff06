using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>What travels between a host and its clients.</summary>
    public enum NetMode
    {
        /// <summary>Inputs and hashes. Every machine has the whole world.</summary>
        Inputs,

        /// <summary>
        /// Each client gets the confirmed states of the bodies that matter to it.
        /// </summary>
        State,
    }

    /// <summary>How far a match has come, in order.</summary>
    public enum Phase
    {
        /// <summary>A client that is not yet admitted.</summary>
        Connecting,

        /// <summary>A client that does not have the world yet.</summary>
        Loading,

        /// <summary>Waiting for players.</summary>
        Lobby,

        /// <summary>The clients set their clocks.</summary>
        Countdown,

        /// <summary>Frames run.</summary>
        Playing,

        /// <summary>A host at its last frame, until every client is there too.</summary>
        Ending,

        /// <summary>At the last frame, which is confirmed.</summary>
        Ended,

        /// <summary>Cut off before the end. The world is at its last confirmed frame.</summary>
        Closed,
    }

    /// <summary>
    /// The latest confirmed frame whose hash was checked. All zero before there is one.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct CheckedFrame
    {
        /// <summary>Its number.</summary>
        public readonly long Frame;

        /// <summary>Its hash.</summary>
        public readonly ulong Hash;
    }

    /// <summary>
    /// One connection, from either end. Counts are totals, and leave out the overhead of the
    /// transport.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct NetStats
    {
        private readonly uint roundTripUs;

        /// <summary>There and back.</summary>
        public TimeSpan RoundTrip => Micros.ToTime(roundTripUs);

        private readonly uint jitterUs;

        /// <summary>The mean deviation of the round trip.</summary>
        public TimeSpan Jitter => Micros.ToTime(jitterUs);

        private readonly uint loss;

        /// <summary>The share of recent packets coming this way that was lost, 0 to 1.</summary>
        public double Loss => loss / Conditions.PartsInAll;

        private readonly int leadUs;

        /// <summary>By how much inputs beat their deadline.</summary>
        public TimeSpan Lead => Micros.ToTime(leadUs);

        /// <summary>The frames of the client's latest correction.</summary>
        public readonly int Rollback;

        /// <summary>The frames of its longest.</summary>
        public readonly int MaxRollback;

        /// <summary>Bytes that went out.</summary>
        public readonly long SentBytes;

        /// <summary>Bytes that came in.</summary>
        public readonly long ReceivedBytes;

        /// <summary>Packets that went out.</summary>
        public readonly long SentPackets;

        /// <summary>Packets that came in.</summary>
        public readonly long ReceivedPackets;

        /// <summary>Garbage, repeats, and whatever else was refused.</summary>
        public readonly long DroppedPackets;

        /// <summary>Frames played, summed over the client's seats.</summary>
        public readonly long Inputs;

        /// <summary>Those that the host confirmed without the input.</summary>
        public readonly long LateInputs;

        /// <summary>That the client could not run when due; known only to itself.</summary>
        public readonly long StalledTicks;

        /// <summary>Hashes that differed from the host's.</summary>
        public readonly int Desyncs;

        /// <summary>States sent after a desync, or after falling too far behind.</summary>
        public readonly int Repairs;

        /// <summary>New connections to the same host; known only to the client.</summary>
        public readonly int Reconnections;

        /// <summary>Changes of host; likewise.</summary>
        public readonly int Migrations;

        private readonly uint migrationPauseUs;

        /// <summary>The longest wait for a new confirmed frame in one of those.</summary>
        public TimeSpan MigrationPause => Micros.ToTime(migrationPauseUs);

        private readonly uint unused;
        private Room2 reserved;
    }
}
