using System;
using System.IO;
using Retick.Interop;

namespace Retick
{
    /// <summary>Writes the confirmed frames of a timeline as a replay or a trace.</summary>
    public sealed class Recorder : NativeObject
    {
        private static readonly IntPtr WritePointer = Callback.Pointer((WriteCallback)Write);

        /// <summary>
        /// Records to a file, from the confirmed frame on. An earlier file is replaced only when
        /// the recording is finished.
        /// </summary>
        public Recorder(Timeline timeline, string path, RecorderOptions options = null)
        {
            RecorderDef def = Define(options);
            def.Path = Owner.Keep(Bytes.Utf8(path, nameof(path)));
            Start(Of(timeline, nameof(timeline)), def);
        }

        /// <summary>
        /// Records to a stream, and leaves it open. If the stream throws, recording stops and the
        /// call that confirmed the frame throws.
        /// </summary>
        public Recorder(Timeline timeline, Stream stream, RecorderOptions options = null)
        {
            RecorderDef def = Define(options);
            def.Write = WritePointer;
            def.User = Owner.UserPointer(stream ?? throw new ArgumentNullException(nameof(stream)));
            Start(Of(timeline, nameof(timeline)), def);
        }

        /// <summary>Why recording has stopped, if it has. What was written still plays.</summary>
        public Status Status => Native.rtk_recorder_status(Handle);

        /// <summary>
        /// Ends the recording at the confirmed frame, and throws with the cause if any of it
        /// failed. Disposing ends it too.
        /// </summary>
        public void Finish()
        {
            Status status = Native.rtk_recorder_finish(Handle);
            Error error = default(Error);
            Native.rtk_recorder_get_error(Handle, ref error);
            Callback.Finish(status, ref error);
        }

        [MonoPInvokeCallback(typeof(WriteCallback))]
        private static byte Write(IntPtr bytes, IntPtr size, IntPtr user)
        {
            try
            {
                Stream stream = Callback.Target<Stream>(user);
                stream?.Write(Bytes.At<byte>(bytes, (int)size));
                return Flag.Byte(stream != null);
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return 0;
            }
        }

        private RecorderDef Define(RecorderOptions options)
        {
            RecorderDef def = (options ?? new RecorderOptions()).Def;
            if (options?.Notes != null)
            {
                def.Notes = Owner.Keep(options.Notes);
                def.NotesSize = (IntPtr)options.Notes.Length;
            }
            return def;
        }

        private void Start(Handle timeline, RecorderDef def)
        {
            Error error = default(Error);
            Status status = Native.rtk_recorder_open(
                timeline, ref def, out IntPtr recorder, ref error);
            Adopt(status, ref error, recorder, Native.rtk_recorder_destroy, timeline);
        }
    }

    /// <summary>The choices for a recorder, with their defaults in brackets.</summary>
    public sealed class RecorderOptions
    {
        internal RecorderDef Def = Native.rtk_recorder_defaults();

        /// <summary>Whatever the game needs to play it, such as the level's name.</summary>
        public byte[] Notes { get; set; }

        /// <summary>In frames; 0 for only the first and the last (600).</summary>
        public int KeyframeInterval
        {
            get => Def.KeyframeInterval;
            set => Def.KeyframeInterval = value;
        }

        /// <summary>In frames; at least 1 (1).</summary>
        public int HashInterval { get => Def.HashInterval; set => Def.HashInterval = value; }

        /// <summary>
        /// Frames written at once, and so the most that a crash loses; to 4,096 (60).
        /// </summary>
        public int BlockFrames { get => Def.BlockFrames; set => Def.BlockFrames = value; }

        /// <summary>It holds inputs and keyframes (true). Without them it is a trace.</summary>
        public bool Playable { get => Def.Playable; set => Def.Playable = value; }

        /// <summary>Each hash comes with a byte for each changed body (false).</summary>
        public bool Digests { get => Def.Digests; set => Def.Digests = value; }

        /// <summary>
        /// The choices for a trace that names the frame, body and field of a mismatch.
        /// </summary>
        public static RecorderOptions Trace() =>
            new RecorderOptions { Def = Native.rtk_trace_defaults() };
    }
}
