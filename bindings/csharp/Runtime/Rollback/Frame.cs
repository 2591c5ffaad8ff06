using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// What a frame gives the game. It does not say whether an input is predicted, or whether the
    /// frame has run before: a tick that knew could desync.
    /// </summary>
    public readonly ref struct Frame<TInput> where TInput : struct
    {
        private readonly IntPtr frame;
        private readonly bool hasInputs;

        internal Frame(IntPtr frame, bool hasInputs)
        {
            this.frame = frame;
            this.hasInputs = hasInputs;
        }

        /// <summary>Its number in the match, which runs on when the world is replaced.</summary>
        public long Number => Native.rtk_frame_number(frame);

        /// <summary>The seats that are taken.</summary>
        public SeatSet Seats => new SeatSet(Native.rtk_frame_seats(frame));

        /// <summary>How many commands it has.</summary>
        public int CommandCount
        {
            get
            {
                Native.rtk_frame_commands(frame, out int count);
                return count;
            }
        }

        /// <summary>A seat's input, or all zero if nobody is in it.</summary>
        public TInput Input(int seat)
        {
            IntPtr input = hasInputs ? Native.rtk_frame_input(frame, seat) : IntPtr.Zero;
            return input == IntPtr.Zero ? default(TInput) : Bytes.At<TInput>(input);
        }

        /// <summary>Whether a seat was empty in the frame before, and is taken now.</summary>
        public bool Joined(int seat) => Native.rtk_frame_joined(frame, seat) != 0;

        /// <summary>Whether a seat was taken in the frame before, and is empty now.</summary>
        public bool Left(int seat) => Native.rtk_frame_left(frame, seat) != 0;

        /// <summary>
        /// The bytes of a command, and the seat that sent it, or <see cref="Seat.None"/> for the
        /// host.
        /// </summary>
        public unsafe ReadOnlySpan<byte> Command(int index, out int seat)
        {
            var commands = (CommandData*)Native.rtk_frame_commands(frame, out int count);
            if (index < 0 || index >= count)
            {
                throw new ArgumentOutOfRangeException(nameof(index));
            }
            CommandData* command = commands + index;
            seat = command->Seat;
            return new ReadOnlySpan<byte>(command->Bytes, command->Size);
        }

        /// <summary>Hands an event to the <see cref="Ledger"/>, if there is one.</summary>
        public void Emit(GameEvent gameEvent) => Native.rtk_frame_emit(frame, gameEvent);
    }

    /// <summary>
    /// Something for the presentation, such as a sound. Its kind and key say which event it is when
    /// a correction moves or changes it.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct GameEvent
    {
        /// <summary>Tells it from other events of its kind.</summary>
        public ulong Key;

        /// <summary>Free for the game.</summary>
        public Id Body;

        /// <summary>Free for the game.</summary>
        public long Value;

        /// <summary>Free for the game.</summary>
        public Vec3 Point;

        /// <summary>The game's own number for what happened.</summary>
        public uint Kind;

        private Room2 reserved;
    }
}
