using System;

namespace Retick.Tests
{
    internal struct TallyState
    {
        public int Sum;
        public int CommandBytes;

        [Kept]
        public int Joins;
    }

    /// <summary>A game that adds up its inputs, and lets a test step into its callbacks.</summary>
    internal sealed class Tally : Game<TallyState, int>
    {
        public Tally() : base(id: 7, seats: 2)
        {
        }

        public Func<World, int> OnTick { get; set; }

        public Action<World> OnAfterStep { get; set; }

        public Func<int, int> OnPredict { get; set; }

        public ulong Options { get; set; }

        public override ulong Configuration => Options;

        public Timeline<TallyState, int> Start(int depth = 0)
        {
            using (var world = new World())
            {
                var options = new TimelineOptions { Depth = depth, Past = 16 };
                return new Timeline<TallyState, int>(this, world, default(TallyState), options);
            }
        }

        protected override void Tick(World world, ref TallyState state, Frame<int> frame)
        {
            foreach (int seat in frame.Seats)
            {
                state.Sum += frame.Input(seat);
                state.Joins += frame.Joined(seat) ? 1 : 0;
                if (frame.Input(seat) < 0 || frame.Left(1 - seat))
                {
                    frame.Emit(new GameEvent { Key = (ulong)seat, Value = frame.Input(seat) });
                }
            }
            for (int i = 0; i < frame.CommandCount; i++)
            {
                state.CommandBytes += frame.Command(i, out int _)[0];
            }
            state.Sum += OnTick?.Invoke(world) ?? 0;
        }

        protected override void AfterStep(World world, ref TallyState state, Frame<int> frame) =>
            OnAfterStep?.Invoke(world);

        protected override void Predict(ref int input, int seat) =>
            input = OnPredict?.Invoke(input) ?? input;
    }
}
