using System.Runtime.InteropServices;

#pragma warning disable 649 // some structs are here only to be refused
namespace Retick.Tests
{
    /// <summary>The tables that the binding makes from a game's structs.</summary>
    internal static class StateTests
    {
        private enum Mood : short
        {
            Calm,
            Cross,
        }

        public static unsafe void EveryKindOfFieldIsFoundAndNamed()
        {
            Assert.Equal("state.is_open 1", Differs(new Mixed { IsOpen = true }));
            Assert.Equal("state.small -3", Differs(new Mixed { Small = -3 }));
            Assert.Equal("state.mood 1", Differs(new Mixed { Mood = Mood.Cross }));
            Assert.Equal("state.mass 2", Differs(new Mixed { Mass = 2 }));
            Assert.Equal("state.lives 4", Differs(new Mixed { Lives = 4 }));
            Assert.Equal(
                "state.at.position.z 1", Differs(new Mixed { At = { Position = Vec3.UnitZ } }));
            Assert.Equal("state.tight.large 8", Differs(new Mixed { Tight = { Large = 8 } }));
            Assert.Equal("state.dice.state 5", Differs(new Mixed { Dice = { State = 5 } }));
            Mixed withArray = default(Mixed);
            withArray.Grid[1][3].Large = 6;
            Assert.Equal("state.grid[7].large 6", Differs(withArray));
            Mixed withBuffer = default(Mixed);
            withBuffer.Name[2] = 7;
            Assert.Equal("state.name[2] 7", Differs(withBuffer));
        }

        public static void WhatCannotRollBackIsRefusedByName()
        {
            Assert.Contains("Holder`1.Value is a Single", Refusal<Holder<float>>());
            Assert.Contains("Value is a String", Refusal<Holder<string>>());
            Assert.Contains("Value is a Int32[]", Refusal<Holder<int[]>>());
            Assert.Contains("Value.Low.Low is a Double", Refusal<Holder<Array4<double>>>());
            Assert.Contains("sequential", Refusal<Union>());
            Assert.Contains("one type", Refusal<Uneven>());
        }

        public static void AGameNeedsNeitherStateNorInput()
        {
            using (var session = new Session<Nothing, Nothing>(new Idle<Nothing>(), new World(),
                default(Nothing), new HostOptions { LastFrame = 20 }, (frame, seat) => default(
                    Nothing)))
            {
                session.RunTo(20);
                Assert.Equal(default(Nothing), session.Client.Timeline.State);
                Assert.Equal(session.Host.Timeline.World.Hash, session.Client.Timeline.Hash(20));
            }
        }

        private static string Refusal<T>() where T : struct =>
            Assert.Fails(Status.BadFields, () => new Idle<T>()).Message;

        private static string Differs(Mixed state)
        {
            Mismatch found =
                Recording.Compare(Save(default(Mixed)), Save(state), new Idle<Mixed>());
            return $"{found?.Path} {found?.B.Replace("true", "1")}";
        }

        private static byte[] Save(Mixed state)
        {
            using (var world = new World())
            using (var timeline = new Timeline<Mixed, Nothing>(new Idle<Mixed>(), world, state))
            {
                return timeline.Save(0);
            }
        }

        private unsafe struct Mixed
        {
            public bool IsOpen;
            public sbyte Small;
            public Mood Mood;
            public fixed byte Name[5];
            public Wide Mass;
            public Packed Tight;
            public Pose3 At;
            public Array2<Array4<Packed>> Grid;
            public RandomStream Dice;

            public int Lives { get; set; }
        }

        [StructLayout(LayoutKind.Sequential, Pack = 1)]
        private struct Packed
        {
            public bool Small;
            public long Large;
        }

        private struct Holder<T>
        {
            public T Value;
        }

        [StructLayout(LayoutKind.Explicit)]
        private struct Union
        {
            [FieldOffset(0)]
            public int A, B;
        }

        [FieldArray]
        private struct Uneven
        {
            public int A;
            public Fix16 B;
        }

        private sealed class Idle<T> : Game<T, Nothing> where T : struct
        {
            public Idle() : base(id: 1, seats: 1)
            {
            }

            protected override void Tick(World world, ref T state, Frame<Nothing> frame) =>
                frame.Input(0);
        }
    }
}
