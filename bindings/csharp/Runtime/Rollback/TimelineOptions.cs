using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>The choices for a timeline, with their defaults in brackets.</summary>
    public sealed class TimelineOptions
    {
        internal TimelineDef Def = Native.rtk_timeline_defaults();

        /// <summary>The frame to start at (0).</summary>
        public long FirstFrame { get => Def.Frame; set => Def.Frame = value; }

        /// <summary>
        /// How far the present may run ahead of what is confirmed (32). With 0 each frame is
        /// confirmed as it runs, which is all that offline play needs.
        /// </summary>
        public int Depth { get => Def.Depth; set => Def.Depth = value; }

        /// <summary>Confirmed frames to keep for look-ups (0).</summary>
        public int Past { get => Def.Past; set => Def.Past = value; }

        /// <summary>
        /// Of the history (256 MiB). At it the past goes, then prediction stalls.
        /// </summary>
        public int ByteLimit { get => (int)Def.ByteLimit; set => Def.ByteLimit = (IntPtr)value; }
    }

    /// <summary>Where a timeline stands. Each of these is at most the next.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TimelineFrames
    {
        /// <summary>The first frame that can be looked up.</summary>
        public readonly long Oldest;

        /// <summary>The last frame whose state is final.</summary>
        public readonly long Confirmed;

        /// <summary>The last frame that no changed input has put in doubt.</summary>
        public readonly long Settled;

        /// <summary>The frame that it has run to.</summary>
        public readonly long Present;
    }

    /// <summary>What a timeline's corrections have cost.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct TimelineStats
    {
        /// <summary>How many there were.</summary>
        public readonly long Rollbacks;

        /// <summary>Frames that ran again.</summary>
        public readonly long ResimulatedFrames;

        /// <summary>Summed over those frames.</summary>
        public readonly long SimulatedBodies;

        /// <summary>Likewise, those that a correction did not reach.</summary>
        public readonly long ReusedBodies;

        private readonly IntPtr historyBytes;

        /// <summary>What the history holds now.</summary>
        public long HistoryBytes => (long)historyBytes;

        /// <summary>How far the latest one went back from the present.</summary>
        public readonly int LastRollback;

        /// <summary>How far the longest went.</summary>
        public readonly int MaxRollback;

        private Room4 reserved;
    }

    /// <summary>How sure a timeline is of an input.</summary>
    public enum InputStatus
    {
        /// <summary>Nobody is in the seat, or so it is predicted.</summary>
        Absent,

        /// <summary>It is a guess from the frame before.</summary>
        Predicted,

        /// <summary>It was set, though it may yet be overridden.</summary>
        Given,

        /// <summary>It is final.</summary>
        Confirmed,
    }
}
