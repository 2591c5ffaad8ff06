using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// Plays a recording again. A call that reaches another hash than the recorded one throws with
    /// <see cref="Status.Desync"/>; the frame did play, and the next keyframe puts it right.
    /// </summary>
    public sealed class Replay<TState, TInput> : NativeObject
        where TState : struct where TInput : struct
    {
        /// <summary>
        /// Opens a copy of a recording, which need not be trusted, at its first frame.
        /// </summary>
        public Replay(Game<TState, TInput> game, ReadOnlySpan<byte> data, WorkerPool pool = null)
        {
            ReplayDef def = Native.rtk_replay_defaults();
            def.Game = GameLink.Keep(game, Owner);
            def.Data = Owner.Keep(data);
            def.Size = (IntPtr)data.Length;
            def.World.Tasks = WorkerPool.TasksOf(pool);
            Error error = default(Error);
            Status status = Native.rtk_replay_create(ref def, out IntPtr replay, ref error);
            Adopt(status, ref error, replay, Native.rtk_replay_destroy, pool?.Handle);
            Recording = new Recording(Native.rtk_replay_get_info(Handle));
            Timeline = new Timeline<TState, TInput>(game, Native.rtk_replay_timeline(Handle), this);
        }

        /// <summary>
        /// An instant replay of a running timeline's last confirmed frames, or of as many as its
        /// past has kept.
        /// </summary>
        public Replay(Timeline<TState, TInput> running, int frames)
        {
            Handle source = Of(running, nameof(running));
            Error error = default(Error);
            Status status =
                Native.rtk_replay_create_instant(source, frames, out IntPtr replay, ref error);
            Adopt(status, ref error, replay, Native.rtk_replay_destroy, source);
            Recording = new Recording(Native.rtk_replay_get_info(Handle));
            Timeline = new Timeline<TState, TInput>(
                running.Game, Native.rtk_replay_timeline(Handle), this);
        }

        /// <summary>What the recording says of itself.</summary>
        public Recording Recording { get; }

        /// <summary>For its world, state and hash, and to attach a view or a ledger.</summary>
        public Timeline<TState, TInput> Timeline { get; }

        /// <summary>How far it has come.</summary>
        public ReplayProgress Progress => Native.rtk_replay_get_progress(Handle);

        /// <summary>Plays one frame, or returns false at the end.</summary>
        public bool Step()
        {
            Error error = default(Error);
            Status status = Native.rtk_replay_step(Handle, ref error);
            Callback.Finish(status == Status.EndOfReplay ? Status.Ok : status, ref error);
            return status == Status.Ok;
        }

        /// <summary>Goes to a frame by way of the keyframe before it.</summary>
        public void Seek(long frame)
        {
            Error error = default(Error);
            Callback.Finish(Native.rtk_replay_seek(Handle, frame, ref error), ref error);
        }

        /// <summary>Plays from the first frame to the last, and checks every hash.</summary>
        public void Verify()
        {
            Error error = default(Error);
            Callback.Finish(Native.rtk_replay_verify(Handle, ref error), ref error);
        }
    }

    /// <summary>How far a replay has come.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ReplayProgress
    {
        /// <summary>The frame that it shows.</summary>
        public readonly long Frame;

        /// <summary>The latest one up to that frame.</summary>
        public readonly ulong RecordedHash;

        /// <summary>Hashes compared so far.</summary>
        public readonly long Checked;

        /// <summary>Those that differed.</summary>
        public readonly long Mismatches;

        /// <summary>The frame of the first, if there was one.</summary>
        public readonly long FirstMismatch;

        private Flag approximate;

        /// <summary>
        /// Another revision wrote it: no hash is compared, and each keyframe resets it.
        /// </summary>
        public bool Approximate => approximate;

        private Room4 reserved;
    }
}
