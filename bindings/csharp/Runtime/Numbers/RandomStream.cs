namespace Retick
{
    /// <summary>
    /// A seeded stream of random numbers, for games and not for secrets. Keep it in the game's
    /// state, so that it rolls back. It is a struct: a copy draws the same numbers again.
    /// </summary>
    public struct RandomStream
    {
        private const ulong GoldenGamma = 0x9E3779B97F4A7C15;

        /// <summary>All that there is to save.</summary>
        public ulong State;

        /// <summary>The stream for one purpose under one seed. All are independent.</summary>
        public RandomStream(ulong seed, ulong purpose)
        {
            ulong key = Scramble(seed + GoldenGamma);
            State = Scramble(key + Scramble(purpose + GoldenGamma) * GoldenGamma);
        }

        /// <summary>32 random bits.</summary>
        public uint Next()
        {
            State += GoldenGamma;
            return (uint)(Scramble(State) >> 32);
        }

        /// <summary>A value from 0 to bound - 1, or 0 if the bound is 0.</summary>
        public uint Below(uint bound)
        {
            ulong scaled = (ulong)Next() * bound;
            if ((uint)scaled < bound)
            {
                uint surplus = (0 - bound) % bound; // the draws that would bias it
                while ((uint)scaled < surplus)
                {
                    scaled = (ulong)Next() * bound;
                }
            }
            return (uint)(scaled >> 32);
        }

        /// <summary>A value from low to high inclusive, or low if high is below it.</summary>
        public int Between(int low, int high)
        {
            long count = high < low ? 1 : (long)high - low + 1;
            return (int)(low + (count > uint.MaxValue ? Next() : Below((uint)count)));
        }

        /// <summary>A value from low to high inclusive, or low if high is below it.</summary>
        public Fix16 Between(Fix16 low, Fix16 high) => Fix16.FromRaw(Between(low.Raw, high.Raw));

        /// <summary>A unit vector, each direction equally likely.</summary>
        public Vec3 Direction()
        {
            Fix16 r = 1024; // large, so that the grid of points does not show
            for (;;)
            {
                var point = new Vec3(Between(-r, r), Between(-r, r), Between(-r, r));
                if (point != Vec3.Zero && point.Length <= r)
                {
                    return point.Normalized;
                }
            }
        }

        // SplitMix64, by Steele, Lea and Flood, with David Stafford's multipliers.
        private static ulong Scramble(ulong bits)
        {
            bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
            bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
            return bits ^ bits >> 31;
        }
    }
}
