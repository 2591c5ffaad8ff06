using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>What a replay or a trace says of itself.</summary>
    public sealed class Recording
    {
        private readonly RecordingHeader header;

        internal Recording(RecordingHeader header)
        {
            this.header = header;
            Notes = Bytes.At<byte>(header.Notes, (int)header.NotesSize).ToArray();
        }

        /// <summary>Of the game that was recorded.</summary>
        public ulong GameId => header.GameId;

        /// <summary>That the game has.</summary>
        public int Seats => header.Seats;

        /// <summary>The writer's <see cref="Library.SimulationRevision"/>.</summary>
        public int Revision => header.Revision;

        /// <summary>Where it starts.</summary>
        public long FirstFrame => header.FirstFrame;

        /// <summary>Where it ends.</summary>
        public long LastFrame => header.LastFrame;

        /// <summary>How many whole states it holds.</summary>
        public int Keyframes => header.Keyframes;

        /// <summary>False for a trace.</summary>
        public bool Playable => header.Playable;

        /// <summary>False if it was cut short. It then ends with its last whole block.</summary>
        public bool Complete => header.Complete;

        /// <summary>What the game gave the recorder.</summary>
        public byte[] Notes { get; }

        /// <summary>Describes a replay or a trace, which need not be trusted.</summary>
        public static unsafe Recording Inspect(ReadOnlySpan<byte> data)
        {
            fixed (byte* start = &data.Start())
            {
                Error error = default(Error);
                error.Check(Native.rtk_recording_inspect(
                    ref *start, (IntPtr)data.Length, out RecordingHeader header, ref error));
                return new Recording(header);
            }
        }

        /// <summary>
        /// Where two recordings, or two snapshots or checkpoints, first differ; null if they do
        /// not. With the game, replays are played and its fields are named.
        /// </summary>
        public static Mismatch Compare(ReadOnlySpan<byte> a, ReadOnlySpan<byte> b, Game game = null)
        {
            using (var memory = new Handle())
            {
                CompareDef def = Native.rtk_compare_defaults();
                def.A = memory.Keep(a);
                def.ASize = (IntPtr)a.Length;
                def.B = memory.Keep(b);
                def.BSize = (IntPtr)b.Length;
                def.Game = game == null ? IntPtr.Zero : GameLink.Keep(game, memory);
                Error error = default(Error);
                Callback.Finish(
                    Native.rtk_compare(ref def, out MismatchData found, ref error), ref error);
                return Mismatch.From(found);
            }
        }
    }
}
