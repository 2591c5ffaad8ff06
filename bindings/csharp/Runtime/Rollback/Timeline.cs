using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// Runs a game ahead on predicted inputs, and goes back to correct what was wrong.
    /// <see cref="Timeline{TState, TInput}"/> has the state and the inputs.
    /// </summary>
    /// <remarks>
    /// If the game throws, the frames still run, and the call then throws the first exception.
    /// </remarks>
    public abstract class Timeline : NativeObject
    {
        internal Timeline()
        {
        }

        /// <summary>
        /// The world at the present frame. Read it here, and change it only in the tick.
        /// </summary>
        public World World { get; private set; }

        /// <summary>Where it stands.</summary>
        public TimelineFrames Frames => Native.rtk_timeline_get_frames(Handle);

        /// <summary>What its corrections have cost.</summary>
        public TimelineStats Stats => Native.rtk_timeline_get_stats(Handle);

        /// <summary>Says that nobody is in a seat from a frame on.</summary>
        public void SetEmpty(long frame, int seat) =>
            Callback.Finish(Native.rtk_timeline_set_input(Handle, frame, seat, ref Bytes.Null));

        /// <summary>
        /// Sets by how many frames, up to 64, a seat's submitted inputs are delayed.
        /// </summary>
        public void SetDelay(int seat, int frames) =>
            Native.rtk_timeline_set_delay(Handle, seat, frames).Check();

        /// <summary>
        /// Adds something that happens once, from a seat or from <see cref="Seat.None"/>.
        /// </summary>
        public void AddCommand(long frame, int seat, ReadOnlySpan<byte> bytes) =>
            Callback.Finish(Native.rtk_timeline_add_command(
                Handle, frame, seat, ref bytes.Start(), (IntPtr)bytes.Length));

        /// <summary>Finishes any correction, then runs one new frame.</summary>
        public void Advance() => Callback.Finish(Native.rtk_timeline_advance(Handle));

        /// <summary>The same, but false if the history is full: confirm something first.</summary>
        public bool TryAdvance()
        {
            Status status = Native.rtk_timeline_advance(Handle);
            Callback.Rethrow();
            return status.Unless(Status.HistoryFull);
        }

        /// <summary>
        /// Runs at most so many frames of a correction, and returns how many it ran.
        /// </summary>
        public int Resimulate(int maxSteps = int.MaxValue)
        {
            Callback.Finish(
                Native.rtk_timeline_resimulate(Handle, Math.Max(maxSteps, 0), out int steps));
            return steps;
        }

        /// <summary>
        /// Makes the state at a settled frame final, and with it the inputs before it.
        /// </summary>
        public void Confirm(long frame) =>
            Callback.Finish(Native.rtk_timeline_confirm(Handle, frame));

        /// <summary>
        /// Takes the present back to a frame that is not before the confirmed one.
        /// </summary>
        public void Rewind(long frame) =>
            Callback.Finish(Native.rtk_timeline_rewind(Handle, frame));

        /// <summary>
        /// Says that the match is over. The present goes back to the confirmed frame, and a ledger
        /// cancels every event that is still in doubt.
        /// </summary>
        public void Finish() => Callback.Finish(Native.rtk_timeline_finish(Handle));

        /// <summary>
        /// Puts the world and the state as they were, for reading only, until the result is
        /// disposed.
        /// </summary>
        public Visiting Visit(long frame)
        {
            Native.rtk_timeline_visit(Handle, frame).Check();
            return new Visiting(this);
        }

        /// <summary>The hash of the world and the state at a frame.</summary>
        public ulong Hash(long frame) =>
            Native.rtk_timeline_hash(Handle, frame, out ulong hash).Then(hash);

        /// <summary>Makes a checkpoint: a frame's number, seats, state and world.</summary>
        public byte[] Save(long frame)
        {
            Native.rtk_timeline_save(Handle, frame, ref Bytes.Null, IntPtr.Zero, out IntPtr size)
                .Unless(Status.BufferTooSmall);
            var checkpoint = new byte[(int)size];
            Native.rtk_timeline_save(Handle, frame, ref checkpoint[0], size, out size).Check();
            return checkpoint;
        }

        /// <summary>Starts afresh from a checkpoint, which need not be trusted.</summary>
        public void Restore(ReadOnlySpan<byte> checkpoint)
        {
            Error error = default(Error);
            Status status = Native.rtk_timeline_restore(
                Handle, ref checkpoint.Start(), (IntPtr)checkpoint.Length, ref error);
            Callback.Finish(status, ref error);
        }

        /// <summary>
        /// Copies another world in at the confirmed frame, and keeps the game's state.
        /// </summary>
        public void Replace(World world) =>
            Callback.Finish(
                Native.rtk_timeline_replace(Handle, Of(world, nameof(world)), ref Bytes.Null));

        internal void LendWorld() => World = new World(Native.rtk_timeline_world(Handle), this);

        /// <summary>A visit to a past frame, for a <c>using</c> statement.</summary>
        public readonly struct Visiting : IDisposable
        {
            private readonly Timeline timeline;

            internal Visiting(Timeline timeline)
            {
                this.timeline = timeline;
            }

            /// <summary>Returns to the present.</summary>
            public void Dispose() => Native.rtk_timeline_end_visit(timeline.Handle);
        }
    }

    /// <summary>A timeline of one game.</summary>
    public sealed class Timeline<TState, TInput> : Timeline
        where TState : struct where TInput : struct
    {
        /// <summary>Runs a game in a world, from a first state. Every seat starts empty.</summary>
        public Timeline(
            Game<TState, TInput> game, World world, TState state, TimelineOptions options = null)
        {
            Game = game;
            TimelineDef def = (options ?? new TimelineOptions()).Def;
            def.World = Of(world, nameof(world)).Pointer;
            def.Game = GameLink.Define(game, Owner);
            def.State = Owner.Keep(Bytes.Of(ref state));
            Status status = Native.rtk_timeline_create(ref def, out IntPtr timeline);
            Adopt(status, timeline, Native.rtk_timeline_destroy, world.Handle);
            LendWorld();
        }

        internal Timeline(Game<TState, TInput> game, IntPtr timeline, NativeObject lender)
        {
            Game = game;
            Borrow(timeline, lender);
            LendWorld();
        }

        /// <summary>The rules.</summary>
        public Game<TState, TInput> Game { get; }

        /// <summary>A copy of the game's state at the present frame.</summary>
        public TState State
        {
            get
            {
                TState state = Game.StateAt(Native.rtk_timeline_state(Handle));
                GC.KeepAlive(this);
                return state;
            }
        }

        /// <summary>
        /// Sets or overrides a seat's input. Later frames with nothing set follow it, and only a
        /// real change causes a correction.
        /// </summary>
        public void SetInput(long frame, int seat, TInput input) =>
            Callback.Finish(
                Native.rtk_timeline_set_input(Handle, frame, seat, ref Bytes.First(ref input)));

        /// <summary>
        /// Sets a local player's input for the present frame plus the seat's delay. Returns the
        /// seat's first frame that is not submitted yet.
        /// </summary>
        public long Submit(int seat, TInput input)
        {
            Callback.Finish(
                Native.rtk_timeline_submit(
                    Handle, seat, ref Bytes.First(ref input), out long next));
            return next;
        }

        /// <summary>Reads the input that a frame has, or would have if it ran now.</summary>
        public InputStatus GetInput(long frame, int seat, out TInput input)
        {
            input = default(TInput);
            Callback.Finish(Native.rtk_timeline_get_input(
                Handle, frame, seat, ref Bytes.First(ref input), out InputStatus status));
            return status;
        }

        /// <summary>
        /// Copies another world and state in at the confirmed frame, for a new level.
        /// </summary>
        public void Replace(World world, TState state) =>
            Callback.Finish(Native.rtk_timeline_replace(
                Handle, Of(world, nameof(world)), ref Bytes.First(ref state)));
    }
}
