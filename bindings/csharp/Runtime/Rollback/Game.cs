using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>A game's rules. Derive from <see cref="Game{TState, TInput}"/>.</summary>
    public abstract class Game
    {
        internal Game(ulong id, int seats, FieldTable state, FieldTable input)
        {
            GameId = id;
            Seats = seats;
            StateTable = state;
            InputTable = input;
        }

        /// <summary>Tells this game and its version from others.</summary>
        public ulong GameId { get; }

        /// <summary>How many players it can have.</summary>
        public int Seats { get; }

        /// <summary>
        /// Any number that sums up options on which a host and its clients must agree.
        /// </summary>
        public virtual ulong Configuration => 0;

        /// <summary>
        /// Whether state mode tells every client all of the state. Otherwise, mark the public
        /// fields with <see cref="SharedAttribute"/>.
        /// </summary>
        public virtual bool SharesWholeState => false;

        /// <summary>
        /// Whether state mode tells every client the world's seed, so that it can foretell draws.
        /// </summary>
        public virtual bool SharesSeed => false;

        internal FieldTable StateTable { get; }

        internal FieldTable InputTable { get; }

        internal virtual IntPtr BodyTable => IntPtr.Zero;

        internal abstract void Run(World world, IntPtr state, IntPtr frame, bool afterStep);

        internal abstract void Predict(IntPtr input, int seat);

        internal virtual IntPtr FindBody(IntPtr state, Id body) => IntPtr.Zero;
    }

    /// <summary>
    /// A game's rules, the same offline, under the sync test, as host, as client and in a replay.
    /// </summary>
    /// <remarks>
    /// A frame is <see cref="Tick"/>, the physics step, then <see cref="AfterStep"/>. It may run
    /// many times, so both must depend only on their arguments and on what never changes, and
    /// change nothing but the world and the state. The world that they get is theirs only until
    /// they return.
    /// </remarks>
    /// <typeparam name="TState">A struct of all that rolls back with the world.</typeparam>
    /// <typeparam name="TInput">A struct of one seat's input for one frame.</typeparam>
    public abstract class Game<TState, TInput> : Game where TState : struct where TInput : struct
    {
        private TState noState;

        /// <summary>Rules for 0 to 64 seats, with an id that changes whenever they do.</summary>
        /// <exception cref="RetickException">A struct holds a float or a reference.</exception>
        protected Game(ulong id, int seats)
            : base(id, seats, FieldTable.Of<TState>(), FieldTable.Of<TInput>())
        {
        }

        internal ref TState StateAt(IntPtr state)
        {
            if (StateTable.All == IntPtr.Zero)
            {
                return ref noState;
            }
            return ref Bytes.At<TState>(state);
        }

        internal void WriteInput(IntPtr target, TInput input)
        {
            if (InputTable.All != IntPtr.Zero)
            {
                Bytes.At<TInput>(target) = input;
            }
        }

        internal sealed override void Run(World world, IntPtr state, IntPtr frame, bool afterStep)
        {
            var inputs = new Frame<TInput>(frame, InputTable.All != IntPtr.Zero);
            if (afterStep)
            {
                AfterStep(world, ref StateAt(state), inputs);
            }
            else
            {
                Tick(world, ref StateAt(state), inputs);
            }
        }

        internal sealed override void Predict(IntPtr input, int seat) =>
            Predict(ref Bytes.At<TInput>(input), seat);

        /// <summary>Runs before each step.</summary>
        protected abstract void Tick(World world, ref TState state, Frame<TInput> frame);

        /// <summary>Runs after each step, to read <see cref="World.Events"/>.</summary>
        protected virtual void AfterStep(World world, ref TState state, Frame<TInput> frame)
        {
        }

        /// <summary>
        /// Turns a seat's previous input into the guess at its next, for instance by releasing a
        /// one-shot button.
        /// </summary>
        protected virtual void Predict(ref TInput input, int seat)
        {
        }
    }

    /// <summary>Rules for state mode, in which a struct travels with each body.</summary>
    /// <typeparam name="TState">A struct of all that rolls back with the world.</typeparam>
    /// <typeparam name="TInput">A struct of one seat's input for one frame.</typeparam>
    /// <typeparam name="TBody">A struct of up to 32 bytes within the state.</typeparam>
    public abstract class Game<TState, TInput, TBody> : Game<TState, TInput>
        where TState : struct where TInput : struct where TBody : struct
    {
        /// <summary>Rules for 0 to 64 seats, with an id that changes whenever they do.</summary>
        protected Game(ulong id, int seats) : base(id, seats)
        {
        }

        internal sealed override IntPtr BodyTable { get; } = FieldTable.Of<TBody>().All;

        internal sealed override unsafe IntPtr FindBody(IntPtr state, Id body)
        {
            Span<byte> found = MemoryMarshal.AsBytes(FindBody(ref StateAt(state), body));
            if (found.IsEmpty)
            {
                return IntPtr.Zero;
            }
            fixed (byte* start = &found.Start())
            {
                long offset = start - (byte*)state;
                return offset >= 0 && offset + found.Length <= Bytes.SizeOf<TState>()
                    ? (IntPtr)start
                    : throw new InvalidOperationException(
                        "A body's struct must be within the state.");
            }
        }

        /// <summary>
        /// A span that starts with a body's struct in the state, or an empty one if it has none.
        /// </summary>
        protected abstract Span<TBody> FindBody(ref TState state, Id body);
    }
}
