using System.Linq;

namespace Retick.Tests
{
    internal struct Stick
    {
        public sbyte X, Z;
    }

    internal struct Player
    {
        public Id Body;
        public Wide Drive;
        public Pose3 Start;
    }

#pragma warning disable 649 // the party has no drivers, but they are part of the match's state
    [FieldArray]
    internal struct DriverValues
    {
        public Fix16 First, Second, Third;
    }

    internal struct Driver
    {
        public Id Body;
        public Pose3 Start;
        public DriverValues Values;
        public uint Period, Kind;
    }

    internal struct PartyState
    {
        public Array64<Player> Players;
        public Array32<Driver> Drivers;
        public uint DriverCount, Seats;
    }
#pragma warning restore 649

    /// <summary>The scripted match of match/, for scenes without drivers or characters.</summary>
    internal sealed class Party : Game<PartyState, Stick>
    {
        public const string ScenePath = "scenes/party.scene";
        public const int Players = 4;

        private const int StickRange = 127;

        public Party(int seats = Players) : base(0x52544B4D41544301, seats)
        {
        }

        public static World Load(out PartyState state, WorkerPool pool = null)
        {
            using (Scene scene = Scene.Load(ScenePath))
            {
                state = new PartyState { Seats = Players };
                foreach (SceneItem item in scene.Items.Where(each => each.Player != Seat.None))
                {
                    state.Players[item.Player] =
                        new Player { Body = item.Id, Drive = item.Drive, Start = item.Pose };
                }
                return new World(scene, pool);
            }
        }

        public static Timeline<PartyState, Stick> Start(int depth, WorkerPool pool = null)
        {
            using (World world = Load(out PartyState state, pool))
            {
                return new Timeline<PartyState, Stick>(
                    new Party(), world, state, new TimelineOptions { Depth = depth });
            }
        }

        public static Stick Script(long frame, int seat) => Script(frame, seat, seed: 1);

        public static Stick Script(long frame, int seat, uint seed)
        {
            uint turn = (uint)(frame + 7 * seat) / 20;
            uint h = seed + 0x9E3779B9 * (uint)(seat + 1) + 0x85EBCA6B * turn;
            h = (h ^ h >> 16) * 0x7FEB352D;
            h = (h ^ h >> 15) * 0x846CA68B;
            h ^= h >> 16;
            return new Stick { X = Axis(h & 0xFFFF), Z = Axis(h >> 16) };
        }

        public static void SetInputs(
            Timeline<PartyState, Stick> timeline, long frame, uint seed = 1)
        {
            for (int seat = 0; seat < Players; seat++)
            {
                timeline.SetInput(frame, seat, Script(frame, seat, seed));
            }
        }

        public static void Play(Timeline<PartyState, Stick> timeline, int frames, uint seed = 1)
        {
            for (int i = 0; i < frames; i++)
            {
                SetInputs(timeline, timeline.Frames.Present, seed);
                timeline.Advance();
            }
        }

        protected override void Tick(World world, ref PartyState state, Frame<Stick> frame)
        {
            for (int seat = 0; seat < state.Seats; seat++)
            {
                Player player = state.Players[seat];
                if (player.Body != Id.None && world.GetBody(player.Body).Exists)
                {
                    Steer(world.GetBody(player.Body), player, frame.Input(seat));
                }
            }
        }

        private static sbyte Axis(uint bits) => (sbyte)(bits % (2 * StickRange + 1) - StickRange);

        private static void Steer(Body ball, Player player, Stick stick)
        {
            if (ball.Pose.Position.Y < -10)
            {
                ball.Teleport(player.Start);
                ball.SetVelocity(Vec3.Zero, Vec3.Zero);
            }
            ball.AddForce(
                new Wide3(
                    player.Drive * stick.X / StickRange, 0, player.Drive * stick.Z / StickRange));
        }
    }
}
