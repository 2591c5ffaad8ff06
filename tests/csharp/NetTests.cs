using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Retick.Tests
{
    internal static class NetTests
    {
        public static void APlayingHostAndAClientAgreeOverATransportInCSharp()
        {
            World world = Party.Load(out PartyState state);
            var options = new HostOptions { StartPlayers = 2, LastFrame = 300 };
            using (var net = new Session<PartyState, Stick>(
                new Party(), world, state, options, Party.Script))
            using (var local = net.Host.Join(readInput: Party.Script))
            {
                net.RunUntil(() =>
                {
                    local.Update(net.Now);
                    return net.Host.Info.Phase == Phase.Ended;
                });
                Assert.Equal(net.Host.Timeline.Hash(300), net.Client.Timeline.Hash(300));
                Assert.Equal(net.Host.Timeline.Hash(300), local.Timeline.Hash(300));
                Assert.Equal(Role.Host, local.Info.Role);
                NetStats stats = net.Client.Stats;
                Assert.True(
                    stats.Desyncs == 0 && stats.MaxRollback > 0, "it was corrected in sync");
                Assert.True(
                    stats.Loss > 0.02 && stats.Loss < 0.3, $"{stats.Loss} is the pipe's loss");
            }
        }

        public static void CommandsMessagesAndLevelsArrive()
        {
            using (var net = new Session<TallyState, int>(
                new Tally(), new World(), default(TallyState), new HostOptions()))
            using (var level = new World())
            {
                net.RunTo(5);
                net.Client.SetInput(1);
                net.Client.SendCommand(new byte[] { 3 });
                net.Host.SendCommand(new byte[] { 4 });
                net.Host.SendMessage(Encoding.UTF8.GetBytes("one"));
                net.Host.SendMessage(
                    Encoding.UTF8.GetBytes("and a longer one"), net.Host.Peers[0].Peer);
                net.RunUntil(() => net.Client.Events.Length > 0);
                Assert.Equal("one, and a longer one", string.Join(", ",
                    net.Client.Events.ToArray().Select(
                        each => Encoding.UTF8.GetString(each.Message))));
                net.RunTo(40);
                Assert.Equal(7, net.Client.Timeline.State.CommandBytes);
                Assert.True(net.Host.Timeline.State.Sum > 0, "the input arrived");
                net.Host.ReplaceWorld(level, new TallyState { CommandBytes = 100, Joins = 50 });
                net.RunUntil(() => net.Client.Timeline.State.CommandBytes == 100);
                Assert.Equal(1, net.Client.Timeline.State.Joins);
                net.Host.Kick(net.Client.Info.Peer);
                net.RunUntil(() => net.Client.Info.Reason == Status.Kicked);
            }
        }

        public static void ADesyncIsRepairedAndExplained()
        {
            int extra = 0;
            using (var net = new Session<TallyState, int>(new Tally { OnTick = _ => extra },
                new World(), default(TallyState), new HostOptions()))
            {
                net.RunTo(5);
                Assert.True(
                    !net.Client.TryGetDesync(out byte[] own, out byte[] host), "there is none");
                extra = 1;
                net.Host.Update(net.Now + TimeSpan.FromMilliseconds(20));
                extra = 0;
                net.RunUntil(() => net.Client.TryGetDesync(out own, out host));
                Assert.Equal("state.sum", Recording.Compare(own, host, new Tally()).Path);
            }
        }

        public static void StateModeAsksTheGame()
        {
            var world = new World();
            var state = new Herd { Secret = 9 };
            for (int i = 0; i < 2; i++)
            {
                world.CreateBody(BodyDef.At(new Vec3(3 * i, 0, 0)), ShapeDef.Sphere(1));
                state.Health[i] = 10 + i;
            }
            var asked = new HashSet<string>();
            var options = new ClientOptions
            {
                IsClose = (body, predicted, confirmed) => asked.Add($"close {body}"),
                Predicts = (body, properties) => asked.Add($"{properties.Type} {body}") || true,
            };
            Relevance<Herd> rule = (World seen, ref Herd herd, SeatSet viewer, Id body, bool _) =>
                herd.Secret == 9 && viewer.Count == 1 && seen.GetBody(body).Pose.Position.X > 1;
            var inStateMode = new HostOptions { Mode = NetMode.State };
            using (var net = new Session<Herd, int>(
                new Herding(), world, state, inStateMode, null, options, rule))
            {
                net.RunTo(30);
                Herd known = net.Client.Timeline.State;
                Assert.Equal("2", string.Join(" ", net.Client.Timeline.World.Bodies.ToArray()));
                Assert.Equal("0 11 0", $"{known.Health[0]} {known.Health[1]} {known.Secret}");
                Assert.True(
                    asked.SetEquals(new[] { "close 2", "Dynamic 2" }), string.Join(", ", asked));
            }
        }

        public static void ASimulatedNetworkCarriesEncryptionAndTickets()
        {
            var game = new Tally();
            var conditions = new Conditions { RoundTrip = TimeSpan.FromMilliseconds(100) };
            var options = new HostOptions { StartPlayers = 1, OpenSeats = 1 };
            using (var world = new World())
            using (var network = new SimulatedNetwork(conditions))
            using (Transport listener = network.Listen())
            using (var door = SecureTransport.Host(
                listener, new byte[SecureTransport.IdentitySize]))
            using (var host = new Host<TallyState, int>(
                game, world, default(TallyState), door, options))
            {
                TimeSpan now = TimeSpan.Zero;
                var clients = new List<Client<TallyState, int>>();
                Func<Game<TallyState, int>, Guid, ClientInfo> join = (rules, ticket) =>
                {
                    using (Transport line = network.Dial())
                    using (var secure = SecureTransport.Join(line, door.JoinKey))
                    {
                        clients.Add(new Client<TallyState, int>(
                            rules, secure, new ClientOptions { Ticket = ticket }));
                    }
                    for (int i = 0; i < 200; i++)
                    {
                        network.Update(now += TimeSpan.FromMilliseconds(10));
                        host.Update(now);
                        clients.Last().Update(now);
                    }
                    return clients.Last().Info;
                };
                Guid first = join(game, Guid.Empty).Ticket;
                Assert.True(
                    Math.Abs(clients[0].Stats.RoundTrip.TotalMilliseconds - 100) < 25, "it lags");
                Assert.Equal(
                    Status.ConfigurationDiffers, join(new Tally { Options = 1 }, first).Reason);
                Assert.Equal(Status.MatchFull, join(game, Guid.Empty).Reason);
                Assert.Equal(Phase.Playing, join(game, first).Phase);
                clients.ForEach(client => client.Dispose());
            }
        }

        public static void AnOversizedMessageIsDropped()
        {
            using (var net = new Session<TallyState, int>(
                new Tally(), new World(), default(TallyState), new HostOptions()))
            {
                net.RunTo(5);
                long before = net.Host.Info.DroppedPackets;
                net.HostEnd.Inject(new byte[Limits.TransportMessageLimit + 1]);
                net.RunTo(20);
                Assert.Equal(before + 1, net.Host.Info.DroppedPackets);
            }
        }

        public static void StateModeMustBeToldWhatIsShared()
        {
            using (var world = new World())
            {
                var options = new HostOptions { Mode = NetMode.State };
                RetickException refusal = Assert.Throws<RetickException>(() =>
                    new Host<TallyState, int>(
                        new Tally(), world, default(TallyState), null, options));
                Assert.Equal(Status.SharingMissing, refusal.Status);
                Assert.Contains("[Shared]", refusal.Message);
            }
        }

        public static void AClientSeesWhatIsSharedAndWhatItsViewpointsShow()
        {
            var world = new World();
            var bodies = new Id[2];
            for (int i = 0; i < 2; i++)
            {
                BodyDef post = BodyDef.At(new Vec3(100 * i, 0, 0));
                post.Properties.Type = BodyType.Static;
                bodies[i] = world.CreateBody(post, ShapeDef.Sphere(1)).Id;
            }
            HostOptions options =
                new HostOptions { Mode = NetMode.State }.Mute(PhysicsEventKind.Hit);
            using (var net = new Session<Cards, int>(
                new Dealing(), world, new Cards { Table = 3, Hand = 4 }, options))
            {
                net.Host.SetViewpoint(0, bodies[1], true);
                net.RunTo(10);
                Cards known = net.Client.Timeline.State;
                Assert.Equal("3 0", $"{known.Table} {known.Hand}");
                Assert.Equal("2", string.Join(" ", net.Client.Timeline.World.Bodies.ToArray()));
                net.Host.SetWatchedSeat(net.Client.Info.Peer, Seat.WholeWorld);
                net.RunTo(30);
                Assert.Equal("1 2", string.Join(" ", net.Client.Timeline.World.Bodies.ToArray()));
            }
        }

        private struct Cards
        {
            [Shared]
            public int Table;

            public int Hand;
        }

        private sealed class Dealing : Game<Cards, int>
        {
            public Dealing() : base(id: 9, seats: 1)
            {
            }

            public override bool SharesSeed => true;

            protected override void Tick(World world, ref Cards state, Frame<int> frame)
            {
            }
        }

        private struct Herd
        {
            [NotShared]
            public Array2<int> Health;

            [NotShared]
            public int Secret;

            public int Ticks;
        }

        private sealed class Herding : Game<Herd, int, int>
        {
            public Herding() : base(id: 8, seats: 1)
            {
            }

            protected override void Tick(World world, ref Herd state, Frame<int> frame) =>
                state.Ticks++;

            protected override Span<int> FindBody(ref Herd state, Id body) =>
                state.Health.Span.Slice((int)body.Value - 1);
        }
    }
}
