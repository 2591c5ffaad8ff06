using System;
using System.Linq;

namespace Retick.Tests
{
    internal static class MigrationTests
    {
        public static void AClientTakesOverFromAHostThatCrashes()
        {
            var game = new Tally();
            var options = new HostOptions { StartPlayers = 2, Migrate = true };
            using (var network = new SimulatedNetwork())
            using (var world = new World())
            using (Transport listener = network.Listen())
            using (Transport one = network.Dial(), two = network.Dial())
            using (var hostEnd = SecureTransport.Host(listener))
            using (var heirEnd = SecureTransport.Join(one, hostEnd.JoinKey))
            using (var otherEnd = SecureTransport.Join(two, hostEnd.JoinKey))
            using (var host =
                new Host<TallyState, int>(game, world, default(TallyState), hostEnd, options))
            using (var heir = new Client<TallyState, int>(game, heirEnd))
            using (var other = new Client<TallyState, int>(game, otherEnd))
            {
                TimeSpan now = TimeSpan.Zero;
                Action<Func<bool>> runUntil = done =>
                {
                    while (!done())
                    {
                        Assert.True(now.TotalMinutes < 1, "it happens within a minute");
                        network.Update(now += TimeSpan.FromMilliseconds(16));
                        host.Update(now);
                        heir.Update(now);
                        other.Update(now);
                    }
                };

                heir.StandBy();
                runUntil(() => host.Info.Frame >= 30);
                Assert.Equal(heir.Info.Peer, host.Info.Successor);
                Assert.True(heir.Host == null, "it does not host yet");

                network.SetFault(listener, MachineFault.Crash);
                other.SendCommand(new byte[] { 5 });
                runUntil(() => other.Info.Reconnecting);
                runUntil(() =>
                    other.Events.ToArray().Any(each => each.Kind == NetEventKind.HostChanged));
                Host<TallyState, int> successor = heir.Host;
                runUntil(() => successor.Timeline.State.CommandBytes == 5);
                successor.End();
                runUntil(() => successor.Info.Phase == Phase.Ended);
                Assert.Equal(successor.Info.Checked.Hash, other.Info.Checked.Hash);
                Assert.Equal(1, other.Stats.Migrations);
                Assert.True(other.Stats.MigrationPause.TotalSeconds < 3, "the pause is short");
                Assert.True(heirEnd.GetOwnKey() != hostEnd.JoinKey, "it has a key of its own");

                heir.Dispose();
                Assert.Throws<ObjectDisposedException>(successor.End);
                Assert.Throws<ObjectDisposedException>(() => heir.Timeline.Hash(0));
            }
        }

        public static void ATransportInCSharpReconnectsAndMigrates()
        {
            var game = new Tally();
            var options = new HostOptions { StartPlayers = 2, Migrate = true };
            var exchange = new Phone.Exchange();
            using (var world = new World())
            using (Phone first = new Phone(exchange), second = new Phone(exchange))
            using (var third = new Phone(exchange))
            using (var host =
                new Host<TallyState, int>(game, world, default(TallyState), first, options))
            using (var heir = new Client<TallyState, int>(game, second))
            using (var other = new Client<TallyState, int>(game, third))
            {
                TimeSpan now = TimeSpan.Zero;
                Host<TallyState, int> founder = host;
                Action<Func<bool>> runUntil = done =>
                {
                    while (!done())
                    {
                        Assert.True(now.TotalMinutes < 1, "it happens within a minute");
                        now += TimeSpan.FromMilliseconds(16);
                        founder?.Update(now);
                        heir.Update(now);
                        other.Update(now);
                    }
                };

                heir.StandBy();
                runUntil(() => host.Info.Frame >= 30);
                third.Cut();
                runUntil(() => other.Stats.Reconnections == 1);

                founder = null;
                host.Dispose();
                Assert.True(exchange.Host == null, "the host has stepped down");
                runUntil(() => other.Stats.Migrations == 1);
                Assert.True(exchange.Host == second, "its heir has taken over");
                heir.Host.End();
                runUntil(() => heir.Host.Info.Phase == Phase.Ended);
                Assert.Equal(heir.Host.Info.Checked.Hash, other.Info.Checked.Hash);
            }
        }
    }
}
