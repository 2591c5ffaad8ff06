using System;
using System.IO;
using System.Linq;

namespace Retick.Tests
{
    internal static class TimelineTests
    {
        public static void PredictsCorrectsAndLooksBack()
        {
            using (var timeline = new Tally { OnPredict = input => input + 1 }.Start(depth: 3))
            {
                timeline.Submit(0, 10);
                while (timeline.TryAdvance())
                {
                }
                Assert.Equal(10 + 11 + 12, timeline.State.Sum);
                Assert.Equal(InputStatus.Predicted, timeline.GetInput(2, 0, out int guess));
                Assert.Equal(12, guess);
                timeline.SetEmpty(1, 0);
                timeline.AddCommand(2, Seat.None, new byte[] { 42 });
                Assert.Equal(2, timeline.Resimulate());
                Assert.Equal(10, timeline.State.Sum);
                using (timeline.Visit(2))
                {
                    Assert.Equal(0, timeline.State.CommandBytes);
                }
                Assert.Equal(42, timeline.State.CommandBytes);
                Assert.Fails(Status.HistoryFull, timeline.Advance);
                Assert.Fails(Status.UnknownSeat, () => timeline.SetInput(3, 2, 0));
            }
        }

        public static void ACheckpointCarriesTheState()
        {
            using (var first = new Tally().Start())
            using (var second = new Tally().Start())
            using (var level = new World())
            {
                first.Submit(1, 5);
                first.Advance();
                second.Restore(first.Save(1));
                Assert.Equal(first.Hash(1), second.Hash(1));
                second.Replace(level, new TallyState { Sum = 6 });
                Assert.Equal(6, second.State.Sum);
            }
        }

        public static void TheLedgerTellsEachEventOnce()
        {
            using (var timeline = new Tally { OnPredict = _ => 0 }.Start(depth: 8))
            using (var ledger = new Ledger(timeline, tolerance: 0))
            {
                timeline.SetInput(0, 0, -1);
                timeline.SetInput(0, 1, -2);
                timeline.Advance();
                Assert.Equal("Predicted -1, Predicted -2", News(ledger));
                timeline.SetInput(0, 0, 0);
                timeline.Advance();
                timeline.Confirm(2);
                Assert.Equal("Cancelled -1, Confirmed -2", News(ledger));
            }
        }

        public static void AViewShowsPosesBetweenFrames()
        {
            using (var timeline = Party.Start(depth: 0))
            using (var view = new View(timeline) { Smoothing = TimeSpan.Zero })
            {
                view.Update(0, TimeSpan.Zero);
                Assert.Equal(timeline.World.Bodies.Length, view.Bodies.Length);
                Assert.Equal(ViewFlags.Appeared, view.Changes[1].Flags);
                Assert.Equal(view.Bodies[1], view.Changes[1].Body);
                Body ball = timeline.World.GetBody(timeline.State.Players[0].Body);
                Party.Play(timeline, 15);
                Vec3 before = ball.Pose.Position;
                Party.Play(timeline, 1);
                view.Update(Fix16.Half, TimeSpan.Zero);
                Vec3 halfway = Vec3.Lerp(before, ball.Pose.Position, Fix16.Half);
                Assert.Near(0, Vec3.Distance(halfway, view.GetPose(ball.Id).Position), 0.0001);
                Assert.True(!view.TryGetPose(new Id(999), out Pose3 _), "it lacks an unknown body");
            }
        }

        public static void TheSyncTestNamesAFieldThatDoesNotRollBack()
        {
            int calls = 0;
            using (var timeline = new Tally { OnTick = _ => ++calls }.Start())
            using (var test = new SyncTest(timeline))
            {
                for (int i = 0; i < 12; i++)
                {
                    timeline.Advance();
                }
                Assert.True(test.Mismatches > 0, "it finds a mismatch");
                Assert.Equal("state.sum", test.FirstMismatch.Path);
            }
        }

        public static void AReplayInAStreamStepsSeeksAndCompares()
        {
            byte[] data = Record(seed: 1);
            Assert.Equal(9, Recording.Inspect(data).Notes.Single());
            Assert.Equal(null, Recording.Compare(data, Record(seed: 1)));
            Mismatch parted = Recording.Compare(data, Record(seed: 2), new Party());
            Assert.Equal("1 motion.center.x", $"{parted.Frame} {parted.Path}");
            Assert.Fails(Status.GameDiffers, () => new Replay<TallyState, int>(new Tally(), data));
            Assert.Fails(Status.ForeignData, () => Recording.Inspect(new byte[100]));
            using (var replay = new Replay<PartyState, Stick>(new Party(), data))
            {
                replay.Seek(replay.Recording.LastFrame - 1);
                Assert.True(replay.Step() && !replay.Step(), "one frame was left");
                Assert.Equal(replay.Progress.RecordedHash, replay.Timeline.Hash(30));
            }
        }

        public static void AnInstantReplayPlaysTheLastFrames()
        {
            var options = new TimelineOptions { Depth = 0, Past = 5 };
            using (var world = new World())
            using (var timeline = new Timeline<TallyState, int>(
                new Tally { OnTick = _ => 3 }, world, default(TallyState), options))
            {
                for (int i = 0; i < 12; i++)
                {
                    timeline.Advance();
                }
                using (var replay = new Replay<TallyState, int>(timeline, 60))
                {
                    Assert.Equal(7, replay.Recording.FirstFrame);
                    replay.Seek(12);
                    Assert.Equal(timeline.Hash(12), replay.Timeline.Hash(12));
                }
            }
        }

        private static string News(Ledger ledger) => string.Join(", ",
            ledger.Update().ToArray().Select(notice => $"{notice.Verdict} {notice.Game.Value}"));

        private static byte[] Record(uint seed)
        {
            var stream = new MemoryStream();
            var options = new RecorderOptions { Notes = new byte[] { 9 }, KeyframeInterval = 10 };
            using (var timeline = Party.Start(depth: 0))
            using (var recorder = new Recorder(timeline, stream, options))
            {
                Party.Play(timeline, 30, seed);
                recorder.Finish();
            }
            return stream.ToArray();
        }
    }
}
