namespace Retick
{
    /// <summary>A seat is a player's place in a match, from 0 to 63.</summary>
    public static class Seat
    {
        /// <summary>The match itself, or its host.</summary>
        public const int None = -1;

        /// <summary>In place of a seat whose view a client is given: all of the world.</summary>
        public const int WholeWorld = -2;
    }

    /// <summary>A set of seats. <c>foreach</c> gives them in order.</summary>
    public readonly struct SeatSet
    {
        /// <summary>Bit s is seat s.</summary>
        public readonly ulong Bits;

        /// <summary>The set with these bits.</summary>
        public SeatSet(ulong bits)
        {
            Bits = bits;
        }

        /// <summary>How many seats it has.</summary>
        public int Count
        {
            get
            {
                int count = 0;
                for (ulong rest = Bits; rest != 0; rest &= rest - 1)
                {
                    count++;
                }
                return count;
            }
        }

        /// <summary>Whether it has a seat.</summary>
        public bool Contains(int seat) => (uint)seat < Limits.MaxSeats && (Bits >> seat & 1) != 0;

        /// <summary>For <c>foreach</c>.</summary>
        public Enumerator GetEnumerator() => new Enumerator(Bits);

        /// <summary>Goes through the seats without making garbage.</summary>
        public struct Enumerator
        {
            private ulong rest;

            internal Enumerator(ulong bits)
            {
                rest = bits;
                Current = Seat.None;
            }

            /// <summary>The seat that was reached.</summary>
            public int Current { get; private set; }

            /// <summary>Goes to the next seat, if there is one.</summary>
            public bool MoveNext()
            {
                Current = Arith.BitLength(rest & (0 - rest)) - 1;
                rest &= rest - 1;
                return Current != Seat.None;
            }
        }
    }
}
