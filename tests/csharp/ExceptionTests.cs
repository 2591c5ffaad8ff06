using System;
using System.IO;

namespace Retick.Tests
{
    /// <summary>
    /// An exception in a callback comes out of the call, and leaves C in good order.
    /// </summary>
    internal static class ExceptionTests
    {
        public static void TheFirstOfACorrectionIsThrownWithItsTrace()
        {
            var game = new Tally();
            using (var timeline = game.Start(depth: 8))
            {
                timeline.Advance();
                timeline.Advance();
                timeline.SetInput(0, 0, 1);
                game.OnTick = Explode;
                var thrown = Assert.Throws<InvalidDataException>(timeline.Advance);
                Assert.Equal("frame 0", thrown.Message);
                Assert.Contains(nameof(Explode), thrown.StackTrace);
                game.OnTick = null;
                timeline.Advance();
                Assert.Equal(4, timeline.State.Sum);
            }
        }

        public static void AfterStepAndPredictMayThrow()
        {
            using (var timeline = new Tally { OnAfterStep = world => Explode(world) }.Start())
            {
                Assert.Equal(
                    "frame 1", Assert.Throws<InvalidDataException>(timeline.Advance).Message);
            }
            using (var timeline = new Tally { OnPredict = input => 1 / input }.Start(depth: 8))
            {
                timeline.SetInput(0, 0, 0);
                timeline.Advance();
                Assert.Throws<DivideByZeroException>(timeline.Advance);
            }
        }

        public static void ATickCannotDriveItsTimeline()
        {
            var game = new Tally();
            using (var timeline = game.Start())
            {
                game.OnAfterStep = _ => timeline.Advance();
                Assert.Fails(Status.BadState, timeline.Advance);
            }
        }

        public static void AStreamThatFailsStopsOnlyTheRecording()
        {
            using (var timeline = new Tally().Start())
            {
                Assert.Throws<NotSupportedException>(
                    () => new Recorder(timeline, new MemoryStream(new byte[1])));
                var stream = new MemoryStream();
                using (var recorder = new Recorder(
                    timeline, stream, new RecorderOptions { BlockFrames = 1 }))
                {
                    stream.Dispose();
                    Assert.Throws<ObjectDisposedException>(() => Array.ForEach(
                        new int[3], _ => timeline.Advance()));
                    Assert.Equal(Status.IoFailed, recorder.Status);
                    timeline.Advance();
                }
            }
        }

        public static void AFileThatCannotBeRecordedToIsNamed()
        {
            using (var timeline = new Tally().Start())
            {
                Assert.Contains("absent/José.replay", Assert.Fails(
                    Status.IoFailed, () => new Recorder(timeline, "absent/José.replay")).Message);
            }
        }

        public static void AMatchSurvivesAThrowingTransportOrInput()
        {
            string fault = null;
            Action<string> call = name =>
            {
                if (name == fault)
                {
                    throw new InvalidDataException(name);
                }
            };
            using (var net = new Session<TallyState, int>(
                new Tally(), new World(), default(TallyState), new HostOptions(), (frame, seat) =>
                {
                    call("Input");
                    return 1;
                }))
            {
                net.RunTo(10);
                net.ClientEnd.OnCall = call;
                foreach (string name in new[] { "Poll", "Send", "Flush", "Input" })
                {
                    fault = name;
                    Assert.Equal(
                        name, Assert.Throws<InvalidDataException>(() => net.RunTo(999)).Message);
                }
                fault = "Disconnect";
                net.RunTo(60);
                Assert.Equal(0, net.Client.Stats.Desyncs);
                Assert.Throws<InvalidDataException>(net.Client.Dispose);
                fault = "Close";
                Assert.Throws<InvalidDataException>(net.ClientEnd.Dispose);
            }
        }

        private static int Explode(World world) =>
            throw new InvalidDataException($"frame {world.Frame}");
    }
}
