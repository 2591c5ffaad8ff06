using System;
using System.Diagnostics;
using System.IO;

namespace Retick.Tests
{
    /// <summary>The party match, written again in C#, against the `retick` command.</summary>
    internal static class PartyTests
    {
        private const int Frames = 600;
        private const string NativeReplay = Tool.Scratch + "/native.replay";

        private static readonly ulong NativeHash = Tool.HashIn(Tool.Run(
            Tool.Retick,
            $"run {Party.ScenePath} --frames {Frames} --record {NativeReplay} --json"));

        public static void PlaysToTheHashOfC()
        {
            using (var pool = new WorkerPool(2))
            using (var timeline = Party.Start(depth: 0, pool: pool))
            {
                Party.Play(timeline, Frames);
                Assert.Equal(NativeHash, timeline.Hash(Frames));
            }
        }

        public static void PlaysToTheHashOfCThroughRollbacks()
        {
            const int lag = 6;
            using (var timeline = Party.Start(depth: 8))
            {
                for (long start = 0; start < Frames; start += lag)
                {
                    Party.Play(timeline, lag, seed: 1001);
                    for (long frame = start; frame < start + lag; frame++)
                    {
                        Party.SetInputs(timeline, frame);
                    }
                    Assert.Equal(lag, timeline.Resimulate());
                    timeline.Confirm(start + lag);
                }
                Assert.Equal(Frames / lag, timeline.Stats.Rollbacks);
                Assert.Equal(NativeHash, timeline.Hash(Frames));
            }
        }

        public static void PlaysAReplayThatCWrote()
        {
            ulong hash = NativeHash;
            using (var replay = new Replay<PartyState, Stick>(
                new Party(), File.ReadAllBytes(NativeReplay)))
            {
                replay.Verify();
                Assert.True(replay.Progress.Checked >= Frames, "every frame was checked");
                Assert.Equal(hash, replay.Timeline.Hash(Frames));
            }
        }

        public static void WritesAReplayThatCPlays()
        {
            const string path = Tool.Scratch + "/managed.replay";
            using (var timeline = Party.Start(depth: 0))
            using (new Recorder(timeline, path))
            {
                Party.Play(timeline, Frames);
            }
            Assert.Equal(NativeHash, Tool.HashIn(Tool.Run(Tool.Retick, $"replay {path} --json")));
        }

        public static void PassesTheSyncTest()
        {
            using (var timeline = Party.Start(depth: 0))
            using (var test = new SyncTest(timeline))
            {
                Party.Play(timeline, 90);
                Assert.Equal(90, test.Frames);
                Assert.Equal(null, test.FirstMismatch);
            }
        }

        public static void JoinsACHostOverEncryptedUdp()
        {
            const int last = 180;
            using (var host = new Tool(Tool.Retick, $"host {Party.ScenePath} --bind 127.0.0.1 " +
                $"--port 0 --players 2 --play --frames {last} --rtt 40 --json"))
            using (var udp = UdpTransport.Dial(host.Log.ReadLine().Replace("listening on ", "")))
            using (var secure = SecureTransport.Join(udp, host.Log.ReadLine().Replace("key ", "")))
            using (var client = new Client<PartyState, Stick>(
                new Party(Limits.MaxSeats), secure, readInput: Party.Script))
            {
                Stopwatch clock = Stopwatch.StartNew();
                while (client.Info.Phase < Phase.Ended || client.Info.Connected)
                {
                    Assert.True(clock.Elapsed.TotalSeconds < 60, "the match ends within a minute");
                    udp.Wait(TimeSpan.FromMilliseconds(5));
                    client.Update(clock.Elapsed);
                }
                Assert.Equal(Phase.Ended, client.Info.Phase);
                Assert.Equal(0, client.Stats.Desyncs);
                Assert.True(client.Stats.MaxRollback > 0, "it was corrected");
                Assert.True(udp.Traffic.SentPackets > 0, "it sent packets");
                Assert.Equal(Tool.HashIn(host.Finish()), client.Timeline.Hash(last));
            }
        }
    }
}
