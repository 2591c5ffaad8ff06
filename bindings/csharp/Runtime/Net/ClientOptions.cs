using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>The choices for a client, with their defaults in brackets.</summary>
    public sealed class ClientOptions
    {
        /// <summary>An input delay of half the round trip, up to four frames.</summary>
        public const int DelayAuto = -1;

        /// <summary>
        /// For a playing host, an input delay of the one-way trip of its farthest player.
        /// </summary>
        public const int DelayMatching = -2;

        internal ClientDef Def = Native.rtk_client_defaults();

        private byte[] joinPayload;

        /// <summary>On this machine; 0 for a spectator (1).</summary>
        public int Players { get => Def.Players; set => Def.Players = value; }

        /// <summary>From an earlier client with as many players, to get its seats back.</summary>
        public Guid Ticket { get => Def.Ticket; set => Def.Ticket = value; }

        /// <summary>
        /// For the host's game, such as a name or an account token: up to
        /// <see cref="Limits.MaxJoinPayloadSize"/> bytes (none).
        /// </summary>
        public byte[] JoinPayload
        {
            get => joinPayload;
            set => joinPayload = value == null || value.Length <= Limits.MaxJoinPayloadSize
                ? value
                : throw new ArgumentOutOfRangeException(nameof(value), "It is too long.");
        }

        /// <summary>
        /// 0 to 64 frames, <see cref="DelayAuto"/> or <see cref="DelayMatching"/> (0).
        /// </summary>
        public int InputDelay { get => Def.InputDelay; set => Def.InputDelay = value; }

        /// <summary>In frames, up to 128 (0: 32, and more above 60 Hz).</summary>
        public int MaxPrediction { get => Def.MaxPrediction; set => Def.MaxPrediction = value; }

        /// <summary>In one update, corrections included; not 1 (0: 48, likewise).</summary>
        public int MaxSteps { get => Def.MaxSteps; set => Def.MaxSteps = value; }

        /// <summary>Confirmed frames to keep for look-ups (0).</summary>
        public int Past { get => Def.Past; set => Def.Past = value; }

        /// <summary>Until the host counts as unreachable (4.5 s).</summary>
        public TimeSpan ConnectTimeout
        {
            get => Micros.ToTime(Def.ConnectTimeoutUs);
            set => Def.ConnectTimeoutUs = Micros.Duration(value);
        }

        /// <summary>Of silence, until the host counts as lost (10 s).</summary>
        public TimeSpan Timeout
        {
            get => Micros.ToTime(Def.TimeoutUs);
            set => Def.TimeoutUs = Micros.Duration(value);
        }

        /// <summary>The most of a world, or of its geometry, to download (256 MiB).</summary>
        public int MaxSnapshotBytes
        {
            get => Def.MaxSnapshotBytes;
            set => Def.MaxSnapshotBytes = value;
        }

        /// <summary>Threads for the step (none).</summary>
        public WorkerPool Pool { get; set; }

        /// <summary>State mode: when a prediction is close enough to be left alone.</summary>
        public Tolerance Tolerance { get => Def.Tolerance; set => Def.Tolerance = value; }

        /// <summary>
        /// State mode: replaces the tolerance. It gets a body, its predicted state and its
        /// confirmed one.
        /// </summary>
        public Func<Id, BodyState, BodyState, bool> IsClose { get; set; }

        /// <summary>
        /// State mode: a dynamic body for which this gives false is only interpolated between
        /// confirmed states.
        /// </summary>
        public Func<Id, BodyProperties, bool> Predicts { get; set; }

        /// <summary>
        /// Asked before baked geometry is downloaded. It gives the game's own of that name, which
        /// the client then disposes, or null. <see cref="Scene.FindBaked"/> fits it.
        /// </summary>
        public Func<ContentName, Baked> FindBaked { get; set; }
    }

    /// <summary>How far a prediction may be off, on each axis.</summary>
    public struct Tolerance
    {
        /// <summary>In metres (0.01).</summary>
        public Fix16 Distance;

        /// <summary>In radians (0.02).</summary>
        public Fix16 Angle;

        /// <summary>In metres per second (0.02).</summary>
        public Fix16 Speed;

        /// <summary>In radians per second (0.05).</summary>
        public Fix16 Spin;
    }

    /// <summary>What a client is to the match.</summary>
    public enum Role
    {
        /// <summary>It has seats.</summary>
        Player,

        /// <summary>It has none.</summary>
        Spectator,

        /// <summary>It is on the host's machine.</summary>
        Host,
    }

    /// <summary>Where a client stands.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ClientInfo
    {
        /// <summary>How far the match has come.</summary>
        public readonly Phase Phase;

        /// <summary>Why it is closed; OK if it left.</summary>
        public readonly Status Reason;

        private Flag connected;

        /// <summary>It may still be after the end, for messages.</summary>
        public bool Connected => connected;

        /// <summary>What it is to the match.</summary>
        public readonly Role Role;

        /// <summary>What travels.</summary>
        public readonly NetMode Mode;

        /// <summary>The host's name for it.</summary>
        public readonly uint Peer;

        /// <summary>Of the local players, in order.</summary>
        public readonly SeatSet Seats;

        /// <summary>By anyone.</summary>
        public readonly SeatSet Taken;

        private readonly TicketData ticket;

        /// <summary>
        /// The secret with which it gets its seats back after losing its connection.
        /// </summary>
        public Guid Ticket => ticket;

        /// <summary>Frames per second.</summary>
        public readonly int Hz;

        /// <summary>What has come of a world or geometry on its way; else zero.</summary>
        public readonly int LoadedBytes;

        /// <summary>The size of all that; else zero.</summary>
        public readonly int TotalBytes;

        private readonly uint countdownUs;

        /// <summary>Until the first frame.</summary>
        public TimeSpan Countdown => Micros.ToTime(countdownUs);

        /// <summary>For <see cref="View.Update"/>.</summary>
        public readonly Fix16 Fraction;

        /// <summary>In frames.</summary>
        public readonly Fix16 InputDelay;

        /// <summary>That the last update ran.</summary>
        public readonly int Steps;

        /// <summary>In input mode, the latest hash that was compared.</summary>
        public readonly CheckedFrame Checked;

        /// <summary>In force, once it is admitted.</summary>
        public readonly int MaxPrediction;

        /// <summary>Likewise.</summary>
        public readonly int MaxSteps;

        /// <summary>That the host has confirmed, and it has yet to run.</summary>
        public readonly int FramesBehind;

        private Flag awaitingApproval;

        /// <summary>The host's game has yet to answer.</summary>
        public bool AwaitingApproval => awaitingApproval;

        /// <summary>Who is first in line to take over from the host; 0 for nobody.</summary>
        public readonly uint Successor;

        /// <summary>Its transport's name for the connection to the host; 0 for none.</summary>
        public readonly uint Connection;

        private Flag reconnecting;

        /// <summary>It has lost touch with the host, and looks for it or a successor.</summary>
        public bool Reconnecting => reconnecting;

        private fixed byte unused[3];
        private readonly uint reserved;
    }
}
