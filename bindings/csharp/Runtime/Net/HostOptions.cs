using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>When a frame is confirmed although an input is missing.</summary>
    public enum Policy
    {
        /// <summary>When it is due. The input is predicted, and its owner corrected.</summary>
        Deadline,

        /// <summary>Never, so one slow player holds up everyone.</summary>
        Wait,
    }

    /// <summary>The choices for a host, with their defaults in brackets.</summary>
    public sealed class HostOptions
    {
        internal HostDef Def = Native.rtk_host_defaults();

        /// <summary>The frame to start at (0).</summary>
        public long FirstFrame { get => Def.FirstFrame; set => Def.FirstFrame = value; }

        /// <summary>The frame at which the match ends; 0 for never (0).</summary>
        public long LastFrame { get => Def.LastFrame; set => Def.LastFrame = value; }

        /// <summary>What a missing input does (deadline).</summary>
        public Policy Policy { get => Def.Policy; set => Def.Policy = value; }

        /// <summary>What travels (inputs).</summary>
        public NetMode Mode { get => Def.Mode; set => Def.Mode = value; }

        /// <summary>How many of the game's seats can be taken; 0 for all (0).</summary>
        public int OpenSeats { get => Def.OpenSeats; set => Def.OpenSeats = value; }

        /// <summary>Start once so many are ready; 0 waits to be started (0).</summary>
        public int StartPlayers { get => Def.StartPlayers; set => Def.StartPlayers = value; }

        /// <summary>Up to 1,024 (8).</summary>
        public int MaxSpectators { get => Def.MaxSpectators; set => Def.MaxSpectators = value; }

        /// <summary>In which the clients set their clocks (1 s).</summary>
        public TimeSpan Countdown
        {
            get => Micros.ToTime(Def.CountdownUs);
            set => Def.CountdownUs = Micros.Duration(value);
        }

        /// <summary>Of silence, until a client counts as lost (15 s).</summary>
        public TimeSpan Timeout
        {
            get => Micros.ToTime(Def.TimeoutUs);
            set => Def.TimeoutUs = Micros.Duration(value);
        }

        /// <summary>For which a lost client's seats wait for its ticket (60 s).</summary>
        public TimeSpan SeatHold
        {
            get => Micros.ToTime(Def.SeatHoldUs);
            set => Def.SeatHoldUs = Micros.Duration(value);
        }

        /// <summary>Bytes per second to each client that is loading (500,000).</summary>
        public int SnapshotRate { get => Def.SnapshotRate; set => Def.SnapshotRate = value; }

        /// <summary>Frames between checks, 1 to 1,024 (8).</summary>
        public int HashInterval { get => Def.HashInterval; set => Def.HashInterval = value; }

        /// <summary>In one update (0: 16, and more above 60 Hz).</summary>
        public int MaxSteps { get => Def.MaxSteps; set => Def.MaxSteps = value; }

        /// <summary>Frames to keep for look-ups (0).</summary>
        public int Past { get => Def.Past; set => Def.Past = value; }

        /// <summary>Pass each client's messages on to the others (true).</summary>
        public bool RelayMessages { get => Def.RelayMessages; set => Def.RelayMessages = value; }

        /// <summary>
        /// Each joiner raises <see cref="NetEventKind.JoinRequested"/>, and waits for the game to
        /// admit or refuse it (false).
        /// </summary>
        public bool ApproveJoins { get => Def.ApproveJoins; set => Def.ApproveJoins = value; }

        /// <summary>Until a request that has no answer is refused (30 s).</summary>
        public TimeSpan ApprovalTimeout
        {
            get => Micros.ToTime((long)Def.ApprovalTimeoutUs);
            set => Def.ApprovalTimeoutUs = Micros.Duration(value);
        }

        /// <summary>That may wait for an answer at once (1,024).</summary>
        public int MaxRequests { get => Def.MaxRequests; set => Def.MaxRequests = value; }

        /// <summary>
        /// A client that stands by takes over when this host leaves or is lost (false).
        /// </summary>
        public bool Migrate { get => Def.Migrate; set => Def.Migrate = value; }

        /// <summary>Of the host's silence, until it counts as lost (0: 1.25 s).</summary>
        public TimeSpan Takeover
        {
            get => Micros.ToTime(Def.TakeoverUs);
            set => Def.TakeoverUs = Micros.Duration(value);
        }

        /// <summary>
        /// State mode: how near to a seat's viewpoint a body must be to matter (25 m).
        /// </summary>
        public Fix16 Radius { get => Def.Interest.Radius; set => Def.Interest.Radius = value; }

        /// <summary>State mode: how much farther a body must go to leave again (2 m).</summary>
        public Fix16 Hysteresis
        {
            get => Def.Interest.Hysteresis;
            set => Def.Interest.Hysteresis = value;
        }

        /// <summary>State mode: bytes per second to each client (30,000).</summary>
        public int Budget { get => Def.Interest.Budget; set => Def.Interest.Budget = value; }

        /// <summary>State mode: updates per second (30).</summary>
        public int SendRate { get => Def.Interest.SendRate; set => Def.Interest.SendRate = value; }

        /// <summary>
        /// State mode: sends no physics events of these kinds, so clients never confirm them.
        /// </summary>
        public HostOptions Mute(params PhysicsEventKind[] kinds)
        {
            Def.Interest.MutedKinds |= Ledger.BitsOf(kinds);
            return this;
        }
    }

    /// <summary>Where a host stands.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct HostInfo
    {
        /// <summary>How far the match has come.</summary>
        public readonly Phase Phase;

        /// <summary>By a client that is connected.</summary>
        public readonly SeatSet Taken;

        /// <summary>By one that has the world.</summary>
        public readonly SeatSet Ready;

        /// <summary>The confirmed frame.</summary>
        public readonly long Frame;

        /// <summary>From anyone.</summary>
        public readonly long DroppedPackets;

        /// <summary>The latest hash that went out.</summary>
        public readonly CheckedFrame Checked;

        private Flag replacing;

        /// <summary>A new world is on its way to the clients.</summary>
        public bool Replacing => replacing;

        /// <summary>For the ticket of a client that was lost.</summary>
        public readonly SeatSet Held;

        /// <summary>Who is first in line to take over; 0 for nobody.</summary>
        public readonly uint Successor;

        private readonly uint unused;
        private Room2 reserved;
    }

    /// <summary>What a host knows of a client.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PeerInfo
    {
        /// <summary>Its name, which is never used again in the match.</summary>
        public readonly uint Peer;

        /// <summary>None for a spectator.</summary>
        public readonly SeatSet Seats;

        private Flag local;

        /// <summary>It is on the host's machine.</summary>
        public bool Local => local;

        private Flag ready;

        /// <summary>It has the world.</summary>
        public bool Ready => ready;

        /// <summary>That it holds in state mode.</summary>
        public readonly int Bodies;

        /// <summary>What it reported at the last frame.</summary>
        public readonly CheckedFrame Checked;

        /// <summary>Of its connection.</summary>
        public readonly NetStats Stats;

        /// <summary>The transport's name for it; 0 if it is local, or yet to come back.</summary>
        public readonly uint Connection;

        private readonly uint unused;
        private Room3 reserved;
    }
}
