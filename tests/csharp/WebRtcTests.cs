using System;
using System.Diagnostics;

namespace Retick.Tests
{
    internal static class WebRtcTests
    {
        private static readonly WebRtcOptions OnLoopback = new WebRtcOptions { Address = "127.0.0.1" };

        public static void AnInvitationIsEnoughToPlayToOneHash()
        {
            var options = new HostOptions { StartPlayers = 1, LastFrame = 60 };
            using (var rendezvous = new Tool(Tool.Retick, "rendezvous --port 0"))
            using (var room = WebRtcTransport.Host(rendezvous.Output.ReadLine(), options: OnLoopback))
            using (World world = Party.Load(out PartyState state))
            using (var host = new Host<PartyState, Stick>(new Party(), world, state, room, options))
            {
                RunUntil(room, now => room.RoomStatus == Status.Ok);
                using (var line = WebRtcTransport.Join(room.Invitation, OnLoopback))
                using (var client = new Client<PartyState, Stick>(new Party(), line))
                {
                    RunUntil(room, now =>
                    {
                        host.Update(now);
                        client.Update(now);
                        return client.Info.Phase >= Phase.Ended;
                    });
                    Assert.Equal(Phase.Ended, client.Info.Phase);
                    Assert.Equal(host.Timeline.Hash(60), client.Timeline.Hash(60));
                    Assert.True(line.Paths.Length == 1 && !line.Paths[0].Relayed, "it is direct");
                    Assert.True(line.Traffic.SentBytes > client.Stats.SentBytes, "headers count");
                }
            }
        }

        public static void BadTextHasItsOwnStatus()
        {
            Assert.Equal(Status.InvitationCut, WebRtcTransport.CheckInvitation("ws://127.0.0.1#r1."));
            Assert.Equal(Status.InvitationMistyped,
                Assert.Throws<RetickException>(() => WebRtcTransport.Join("hello")).Status);
            Assert.Equal(Status.BadAddress,
                Assert.Throws<RetickException>(() => WebRtcTransport.Host("nowhere")).Status);
        }

        private static void RunUntil(WebRtcTransport transport, Func<TimeSpan, bool> isDone)
        {
            for (var clock = Stopwatch.StartNew(); !isDone(clock.Elapsed);)
            {
                Assert.True(clock.Elapsed < TimeSpan.FromMinutes(2), "it is done in time");
                transport.Wait(TimeSpan.FromMilliseconds(2));
            }
        }
    }
}
