using System;

namespace Retick.Tests
{
    /// <summary>A host and a client at the ends of a pipe, in virtual time.</summary>
    internal sealed class Session<TState, TInput> : IDisposable
        where TState : struct where TInput : struct
    {
        public readonly Pipe HostEnd, ClientEnd;
        public readonly Host<TState, TInput> Host;
        public readonly Client<TState, TInput> Client;

        /// <summary>Takes over the world.</summary>
        public Session(Game<TState, TInput> game, World world, TState state, HostOptions options,
            InputReader<TInput> readInput = null, ClientOptions clientOptions = null,
            Relevance<TState> isRelevant = null)
        {
            Pipe.Connect(out HostEnd, out ClientEnd);
            options.StartPlayers = Math.Max(options.StartPlayers, 1);
            Host = new Host<TState, TInput>(game, world, state, HostEnd, options, isRelevant);
            Client = new Client<TState, TInput>(game, ClientEnd, clientOptions, readInput);
            world.Dispose();
        }

        public TimeSpan Now { get; private set; }

        public void Update()
        {
            Now += TimeSpan.FromTicks(TimeSpan.TicksPerSecond / 60);
            Host.Update(Now);
            Client.Update(Now);
        }

        public void RunUntil(Func<bool> done)
        {
            for (int i = 0; !done(); i++)
            {
                Assert.True(i < 3600, "it happens within a minute");
                Update();
            }
        }

        public void RunTo(long frame) => RunUntil(() => Client.Timeline.Frames.Confirmed >= frame);

        public void Dispose()
        {
            Client.Dispose();
            Host.Dispose();
            ClientEnd.Dispose();
            HostEnd.Dispose();
        }
    }
}
