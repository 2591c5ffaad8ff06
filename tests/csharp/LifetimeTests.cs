using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;

namespace Retick.Tests
{
    internal static class LifetimeTests
    {
        public static void AnyOrderOfDisposalDestroysEverythingOnce()
        {
            var dice = new RandomStream(seed: 3, purpose: 0);
            for (int round = 0; round < 200; round++)
            {
                var calls = new List<string>();
                NativeObject[] family = Family(calls.Add);
                foreach (NativeObject member in family.Concat(family).OrderBy(_ => dice.Next()))
                {
                    member.Dispose();
                }
                Assert.True(
                    family.All(member => member.Owner.IsClosed), "every handle is released");
                Assert.Equal(calls.Count - 1, calls.IndexOf("Close"));
            }
        }

        public static void AChildKeepsItsParentsAlive()
        {
            var timeline = Party.Start(depth: 0);
            using (var view = new View(timeline))
            {
                Party.Play(timeline, 3);
                int bodies = timeline.World.Bodies.Length;
                timeline.Dispose();
                Collect();
                view.Update(0, TimeSpan.Zero);
                Assert.Equal(bodies, view.Bodies.Length);
            }
            Assert.True(timeline.Owner.IsClosed, "the last child took the timeline with it");
        }

        public static void WhatIsDisposedThrows()
        {
            World kept = null;
            var timeline = new Tally { OnAfterStep = world => kept = world }.Start();
            timeline.Advance();
            Assert.Throws<ObjectDisposedException>(kept.Step);
            timeline.World.Dispose();
            Assert.Equal(1, timeline.World.Frame);
            timeline.Dispose();
            Assert.Throws<ObjectDisposedException>(timeline.Advance);
            Assert.Throws<ObjectDisposedException>(timeline.World.GetBody(new Id(1)).Wake);
            Assert.Throws<ObjectDisposedException>(() => new View(timeline));
        }

        public static void ATickMayDisposeItsTimeline()
        {
            var game = new Tally();
            var timeline = game.Start();
            game.OnTick = world =>
            {
                timeline.Dispose();
                return 0;
            };
            long frame = 0;
            game.OnAfterStep = world => frame = world.Frame;
            timeline.Advance();
            Assert.Equal(1, frame);
            Assert.True(timeline.Owner.IsClosed, "it is released once the call is over");
        }

        public static void AFailedConstructorHoldsNoParent()
        {
            var timeline = new Tally().Start();
            Assert.Fails(Status.BadArgument, () => new SyncTest(timeline, depth: -1));
            timeline.Dispose();
            Assert.True(timeline.Owner.IsClosed, "the timeline is released");
        }

        public static void ForgottenFamiliesAreFinalizedWithoutCallingTheGame()
        {
            var handles = new List<WeakReference>();
            int calls = 0;
            OnAnotherThread(() =>
            {
                for (int round = 0; round < 20; round++)
                {
                    NativeObject[] family = null;
                    family = Family(_ => calls += family?.Length ?? 0); // refers back to them all
                    handles.AddRange(
                        family.Select(member => new WeakReference(member.Owner, true)));
                }
            });
            Collect();
            Assert.Equal(0, calls);

            // Mono scans stacks conservatively, and so may keep the odd family.
            int left = handles.Count(handle => handle.IsAlive);
            Assert.True(left <= handles.Count / 10, $"few are left, and not {left}");
        }

        public static void AForgottenSocketIsClosed()
        {
            ushort port = 0;
            OnAnotherThread(() => port = UdpTransport.Listen("127.0.0.1").Port);
            Collect();
            using (UdpTransport again = UdpTransport.Listen("127.0.0.1", port))
            {
                Assert.Fails(
                    Status.AddressInUse, () => UdpTransport.Listen("127.0.0.1", again.Port));
            }
        }

        public static void AForgottenChildIsNotFinalizedUnderItsParent()
        {
            using (var timeline = new Tally().Start())
            {
                var stream = new MemoryStream();
                OnAnotherThread(
                    () => new Recorder(timeline, stream, new RecorderOptions { BlockFrames = 1 }));
                Collect();
                Array.ForEach(new int[5], _ => timeline.Advance());
                Assert.True(Recording.Inspect(stream.ToArray()).LastFrame >= 4, "it still records");
            }
        }

        public static void ATickMakesNoGarbage()
        {
            World world = Party.Load(out PartyState state);
            using (var net = new Session<PartyState, Stick>(
                new Party(), world, state, new HostOptions(), Party.Script))
            using (var view = new View(net.Client.Timeline))
            using (var ledger = new Ledger(net.Client.Timeline))
            using (new Recorder(net.Host.Timeline, Stream.Null))
            {
                net.RunTo(1);
                int seen = 0;
                Action picture = () => seen += Picture(net, view, ledger);
                GarbageOf(picture, 300);
                Assert.Equal(0, GarbageOf(picture, 300));
                Assert.True(seen > 0 && GarbageOf(() => new Tally(), 1) > 0, "garbage would show");
            }
        }

        private static int Picture(Session<PartyState, Stick> net, View view, Ledger ledger)
        {
            Span<byte> message = stackalloc byte[4];
            net.Client.SendMessage(message);
            net.Update();
            net.Update();
            view.Update(net.Client.Info.Fraction, net.Now);
            foreach (Id body in view.Bodies)
            {
                view.GetPose(body).ToWorld(Vec3.One);
            }
            World world = net.Host.Timeline.World;
            world.CastRay(new Ray3(Vec3.UnitY, Vec3.UnitZ, 20), out CastHit _);
            return ledger.Update().Length + view.Changes.Length + world.Events.Length +
                net.Host.Events.Length + net.Host.Peers.Length + net.Client.Events.Length +
                net.Client.Stats.Rollback + (int)net.Client.Timeline.State.Seats;
        }

        private static long GarbageOf(Action action, int times)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < times; i++)
            {
                action();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        // One of nearly everything, each made from the ones before it.
        private static NativeObject[] Family(Action<string> onCall)
        {
            Pipe.Connect(out Pipe pipe, out Pipe far);
            pipe.OnCall = onCall;
            var pool = new WorkerPool(2);
            var world = new World(WorldSettings.Default, pool);
            var network = new SimulatedNetwork();
            Transport troubled = network.Wrap(pipe);
            var secure = SecureTransport.Host(troubled);
            var host = new Host<TallyState, int>(new Tally(), world, default(TallyState), secure);
            var local = host.Join(new ClientOptions { Pool = pool });
            var family = new NativeObject[]
            {
                pipe, far, pool, world, network, troubled, secure, host, local, host.Timeline,
                local.Timeline.World, new View(local.Timeline), new Ledger(local.Timeline),
                new Recorder(host.Timeline, Stream.Null), new SyncTest(host.Timeline),
            };
            local.Update(TimeSpan.Zero);
            host.Update(TimeSpan.Zero);
            return family;
        }

        // No stack keeps what was made there.
        private static void OnAnotherThread(ThreadStart work)
        {
            var thread = new Thread(work);
            thread.Start();
            thread.Join();
        }

        private static void Collect()
        {
            for (int i = 0; i < 3; i++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
    }
}
