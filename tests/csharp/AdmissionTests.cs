using System;
using System.Linq;
using System.Text;

namespace Retick.Tests
{
    /// <summary>Who gets into a match, and where they sit.</summary>
    internal static class AdmissionTests
    {
        public static void TheGameReadsThePayloadAndChoosesTheSeatLater()
        {
            using (var net = Knock(new HostOptions(), out NetEvent request))
            {
                Assert.Equal("José", Encoding.UTF8.GetString(request.Message));
                Assert.True(request.Players == 1 && !request.Local, "one remote player asks");
                net.RunUntil(() => net.Now > TimeSpan.FromSeconds(20));
                Assert.True(net.Client.Info.AwaitingApproval, "it is still waiting");
                Assert.Throws<RetickException>(() => net.Host.Admit(request.Peer, new SeatSet(3)));
                Assert.True(net.Host.Admit(request.Peer, new SeatSet(2)), "it is admitted");
                net.RunTo(5);
                Assert.Equal(1, net.Client.SeatOf());
                Assert.Equal(32, net.Client.Info.MaxPrediction);
                Assert.Equal(0, net.Host.Info.Held.Count);
            }
        }

        public static void ARefusalBringsItsReason()
        {
            using (var net = Knock(new HostOptions(), out NetEvent request))
            {
                net.Host.Refuse(request.Peer, Encoding.UTF8.GetBytes("banned"));
                net.RunUntil(() => net.Client.Info.Phase == Phase.Closed);
                NetEvent closed = net.Client.Events.ToArray().Single();
                Assert.Equal(Status.Refused, closed.Reason);
                Assert.Equal("banned", Encoding.UTF8.GetString(closed.Message));
            }
        }

        public static void AnAnswerThatComesTooLateIsNoException()
        {
            var options = new HostOptions { ApprovalTimeout = TimeSpan.FromSeconds(1) };
            using (var net = Knock(options, out NetEvent request))
            {
                net.RunUntil(() => net.Client.Info.Reason == Status.NotAnswered);
                Assert.True(!net.Host.Admit(request.Peer), "it has gone");
                Assert.True(!net.Host.Refuse(request.Peer), "it has gone");
            }
        }

        public static void APayloadHasALimit() => Assert.Throws<ArgumentOutOfRangeException>(
            () => new ClientOptions().JoinPayload = new byte[Limits.MaxJoinPayloadSize + 1]);

        private static Session<PartyState, Stick> Knock(HostOptions options, out NetEvent request)
        {
            options.ApproveJoins = true;
            World world = Party.Load(out PartyState state);
            var net = new Session<PartyState, Stick>(new Party(), world, state, options,
                Party.Script, new ClientOptions { JoinPayload = Encoding.UTF8.GetBytes("José") });
            net.RunUntil(() => net.Host.Events.Length > 0);
            request = net.Host.Events[0];
            Assert.Equal(NetEventKind.JoinRequested, request.Kind);
            return net;
        }
    }
}
