// Two players each roll a ball, and score when the other's falls off the platform. Here a playing
// host and a client share one process, over a simulated network with 100 ms of lag.
using System;

namespace Retick.Samples
{
    internal struct DuelState
    {
        public Array2<Id> Balls;
        public Array2<int> Scores;
    }

    internal struct Stick
    {
        public Vec3 Push;
    }

    // The rules. They know nothing of the network.
    internal sealed class Duel : Game<DuelState, Stick>
    {
        public Duel() : base(id: 0xD0E1, seats: 2)
        {
        }

        public static DuelState BuildLevel(World world)
        {
            world.CreateBody(
                BodyDef.At(Vec3.Zero, BodyType.Static), ShapeDef.Box(new Vec3(4, 1, 4)));
            var state = new DuelState();
            for (int seat = 0; seat < 2; seat++)
            {
                ShapeDef ball = ShapeDef.Sphere(Fix16.Half);
                state.Balls[seat] = world.CreateBody(BodyDef.At(StartOf(seat)), ball).Id;
            }
            return state;
        }

        protected override void Tick(World world, ref DuelState state, Frame<Stick> frame)
        {
            for (int seat = 0; seat < 2; seat++)
            {
                Body ball = world.GetBody(state.Balls[seat]);
                ball.AddForce(frame.Input(seat).Push.Normalized * 8); // trust no input's size
                if (ball.Pose.Position.Y < 0)
                {
                    state.Scores[1 - seat]++;
                    ball.Teleport(new Pose3(StartOf(seat)));
                    ball.SetVelocity(Vec3.Zero, Vec3.Zero);
                }
            }
        }

        private static Vec3 StartOf(int seat) => new Vec3(seat == 0 ? -2 : 2, 2, 0);
    }

    internal static class Program
    {
        private static int Main()
        {
            var game = new Duel();
            var lag = new Conditions { RoundTrip = TimeSpan.FromMilliseconds(100), Loss = 0.05 };
            var options = new HostOptions { StartPlayers = 2, LastFrame = 600 };
            using (var world = new World())
            using (var network = new SimulatedNetwork(lag))
            using (Transport listener = network.Listen(), line = network.Dial())
            using (var host = new Host<DuelState, Stick>(
                game, world, Duel.BuildLevel(world), listener, options))
            using (var here = host.Join(readInput: ReadStick))
            using (var there = new Client<DuelState, Stick>(game, line, readInput: ReadStick))
            {
                for (TimeSpan now = TimeSpan.Zero; there.Info.Phase < Phase.Ended;)
                {
                    now += TimeSpan.FromMilliseconds(16);
                    network.Update(now);
                    host.Update(now);
                    here.Update(now);
                    there.Update(now);
                }
                DuelState end = there.Timeline.State;
                Console.WriteLine($"{end.Scores[0]} : {end.Scores[1]}");
                return there.Timeline.Hash(600) == host.Timeline.Hash(600) ? 0 : 1;
            }
        }

        // A real game reads a controller here.
        private static Stick ReadStick(long frame, int seat) =>
            new Stick { Push = new RandomStream((ulong)frame / 60, (ulong)seat).Direction() };
    }
}
