using System;

namespace Retick.Tests
{
    internal static class WorldTests
    {
        public static void ABallFallsHitsAndRests()
        {
            using (World world = WithFloor())
            {
                Body ball = Ball(world, new Vec3(0, Fix16.Milli(5500), 0));
                PhysicsEvent hit = StepUntil(world, PhysicsEventKind.Hit);
                Assert.Equal(ball.Id, hit.B.Body);
                Assert.Near(10, hit.Speed, 0.3); // sqrt(2 g h)
                Step(world, 120);
                var contacts = new Contact[2];
                Assert.Equal(1, ball.GetContacts(contacts));
                Assert.Near(10, contacts[0].Force, 0.1);
                Assert.Near(0.5, ball.Pose.Position.Y, 0.01);
                Assert.True(ball.State.Asleep, "it sleeps");
            }
        }

        public static void ForcesAndImpulsesFollowNewton()
        {
            WorldSettings settings = WorldSettings.Default;
            settings.Gravity = Vec3.Zero;
            using (var world = new World(settings))
            {
                Body ball = Ball(world, Vec3.Zero);
                BodyProperties properties = ball.Properties;
                properties.Mass = 4;
                ball.SetProperties(properties);
                ball.AddImpulse(Vec3.UnitX * 8);
                ball.AddAngularImpulse(Vec3.UnitY * 2); // I = 0.4 m r^2 = 0.4
                ball.AddForce(Vec3.UnitZ * ball.Mass * 60);
                world.Step();
                Assert.Near(2, ball.Velocity.X, 0.001);
                Assert.Near(1, ball.Velocity.Z, 0.001);
                Assert.Near(5, ball.Spin.Y, 0.01);
                Assert.Near(7, ball.VelocityAt(ball.Pose.Position + Vec3.UnitZ).X, 0.01);
            }
        }

        public static void ListsGrowWithTheWorld()
        {
            using (var world = new World())
            {
                Assert.Equal(0, world.Bodies.Length + world.Events.Length);
                for (int i = 1; i <= 40; i++)
                {
                    Id next = world.NextId();
                    Assert.Equal(next, Ball(world, new Vec3(2 * i, 0, 0)).Id);
                    Assert.Equal(next, world.Bodies[i - 1]);
                }
                world.GetBody(new Id(1)).Destroy();
                Assert.Equal(39, world.Bodies.Length);
            }
        }

        public static void ShapesAndSensorsKeepTheirTags()
        {
            using (World world = WithFloor())
            {
                ShapeDef zone = ShapeDef.Box(Vec3.One);
                zone.Sensor = true;
                zone.Tag = ulong.MaxValue;
                Body gate = world.CreateBody(
                    BodyDef.At(new Vec3(0, 3, 0), BodyType.Static), ReadOnlySpan<ShapeDef>.Empty);
                int index = gate.AddShape(zone);
                Body ball = Ball(world, new Vec3(0, 6, 0));
                Assert.Equal(zone.Tag, StepUntil(world, PhysicsEventKind.SensorEnter).A.ShapeTag);
                var visitors = new ShapeRef[1];
                Assert.Equal(1, gate.GetVisitors(index, visitors));
                Assert.Equal(ball.Id, visitors[0].Body);
                Assert.True(gate.GetShape(index).Sensor, "it reads back as a sensor");
                gate.RemoveShape(index);
                Assert.Equal(0, gate.ShapeCount);
            }
        }

        public static void QueriesFindTheNearestAndCountTheRest()
        {
            using (World world = WithFloor())
            {
                Body ball = Ball(world, new Vec3(0, 2, 0));
                var down = new Ray3(new Vec3(0, 5, 0), -Vec3.UnitY, 10);
                Assert.True(world.CastRay(down, out CastHit hit), "the ray hits");
                Assert.Near(2.5, hit.Distance, 0.001);
                world.CastShape(
                    Geometry.Sphere(1), Quat.Identity, down, out hit, Filter.AllBut(ball.Id));
                Assert.Near(4, hit.Distance, 0.01);
                Assert.Equal(2, world.CastRayAll(down, new CastHit[1]));
                Assert.Equal(
                    2, world.CastShapeAll(Geometry.Box(Vec3.One), Quat.Identity, down, null));
                Assert.Equal(1, world.Overlap(Geometry.Capsule(1, 0), ball.Pose, new ShapeRef[4]));
                Assert.True(
                    !world.CastRay(new Ray3(down.Origin, Vec3.UnitY, 10), out hit), "it misses");
            }
        }

        public static void ARodBearsAWeightUntilItBreaks()
        {
            using (World world = WithFloor())
            {
                Body ball = Ball(world, new Vec3(0, 3, 0));
                BodyJoint rod = world.CreateJoint(
                    JointDef.Rod(
                        world.GetBody(new Id(1)), ball, new Vec3(0, 5, 0), ball.Pose.Position));
                Step(world, 20);
                Assert.Near(10, rod.State.Force.Y, 0.1);
                Assert.Near(2, rod.State.Position, 0.01);
                JointDef weak = rod.Def;
                weak.BreakForce = 5;
                rod.SetDef(weak);
                Assert.Equal(rod.Id, StepUntil(world, PhysicsEventKind.JointBroke).Joint);
                Assert.True(!rod.Exists && world.Joints.IsEmpty, "it is gone");
            }
        }

        public static void AMotorTurnsAHinge()
        {
            using (World world = WithFloor())
            {
                Body wheel = Ball(world, new Vec3(0, 3, 0));
                Body floor = world.GetBody(new Id(1));
                JointDef def = JointDef.Between(
                    JointKind.Hinge, floor, wheel, wheel.Pose.Position, Vec3.UnitZ);
                def.Motor = new MotorDef { MaxForce = 100, Speed = 2 };
                world.CreateJoint(def);
                Step(world, 30);
                Assert.Near(2, wheel.Spin.Z, 0.01);
            }
        }

        public static void ACharacterWalksAndJumps()
        {
            using (World world = WithFloor())
            {
                CharacterDef def = CharacterDef.Default;
                def.Body.Pose.Position = Vec3.UnitY;
                Character hero = world.CreateCharacter(def);
                hero.Walk(Vec3.UnitX * 3);
                Step(world, 40);
                Assert.Equal(Footing.Ground, hero.State.Footing);
                Assert.Near(3, hero.Body.Velocity.X, 0.01);
                hero.Jump(5);
                Step(world, 12);
                Assert.Equal(Footing.Air, hero.State.Footing);
                Assert.Near(3, hero.Body.Velocity.Y, 0.2);
            }
        }

        public static void ASnapshotContinuesExactly()
        {
            using (World world = Party.Load(out PartyState _))
            using (var copy = new World())
            {
                Step(world, 5);
                byte[] snapshot = world.Save();
                copy.Restore(snapshot);
                Assert.Equal(world.Random(purpose: 3), copy.Random(purpose: 3));
                Step(world, 5);
                Step(copy, 5);
                Assert.Equal(world.Hash, copy.Hash);
                Assert.Equal(null, world.FindDifference(copy));
                copy.GetBody(new Id(7)).Teleport(new Pose3(Vec3.UnitY * 9));
                Assert.Contains("7", world.FindDifference(copy));
                snapshot[snapshot.Length / 2] ^= 1;
                Assert.Fails(Status.DamagedData, () => copy.Restore(snapshot));
                Assert.Fails(Status.BufferTooSmall, () => copy.Save(new byte[8]));
            }
        }

        public static void BadArgumentsThrow()
        {
            using (World world = WithFloor())
            {
                Assert.Fails(Status.UnknownBody, () => world.GetBody(new Id(9)).Wake());
                Assert.Fails(Status.UnknownShape, () => world.GetBody(new Id(1)).GetShape(-1));
                Assert.Contains("0.005", Assert.Fails(Status.BadSize,
                    () => world.CreateBody(BodyDef.Default, ShapeDef.Sphere(0))).Message);
                Assert.Fails(Status.BadTickRate, () => new World(default(WorldSettings)));
                Assert.Throws<RetickException>(() => world.Restore(null));
                Assert.Throws<ArgumentNullException>(() => new View(null));
            }
        }

        public static void AScenesItemsAndMistakesAreReported()
        {
            const string text =
                "sphere name=ball radius=1 pos=0,2,0 game.tint=1,0.5,0 game.who=Zoë";
            using (Scene scene = Scene.Parse(text))
            using (World world = WithFloor())
            {
                SceneItem item = scene.Find("BALL");
                var tint = new Fix16[3];
                Assert.Equal("Zoë", item.Properties["Game.Who"]);
                Assert.True(item.TryGetNumbers("game.tint", tint), "it has a tint");
                Assert.Equal(Fix16.Half, tint[1]);
                Assert.True(!item.TryGetNumbers("game.size", tint), "it has no size");
                Assert.Fails(Status.BadScene, () => item.TryGetNumbers("game.who", tint));
                Assert.Equal(
                    item.Pose, world.GetBody(new Id(item.Id.Value + scene.AddTo(world))).Pose);
            }
            RetickException mistake =
                Assert.Fails(
                    Status.BadScene, () => Scene.Parse("\nsphere radius=1 mas=2", "lévél"));
            Assert.Equal(2, mistake.Line);
            Assert.Contains("lévél:2", mistake.Message);
            Assert.Fails(Status.IoFailed, () => Scene.Load("scenes/absent.scene"));
        }

        public static void ADrawerSeesEveryShapeAndMayThrow()
        {
            using (World world = WithFloor())
            {
                Body ball = Ball(world, new Vec3(1, Fix16.Half, 2));
                world.Step();
                var drawer = new Drawer();
                world.Draw(drawer);
                Assert.Equal(ball.Pose, drawer.Ball);
                Assert.Near(2, drawer.Contact.Z, 0.01);
                Assert.True(drawer.Lines > 0, "it drew lines");
                Assert.Throws<DivideByZeroException>(() => world.Draw(new Drawer { Divisor = 0 }));
            }
        }

        private static World WithFloor()
        {
            var world = new World();
            world.CreateBody(
                BodyDef.At(-Vec3.UnitY, BodyType.Static), ShapeDef.Box(new Vec3(50, 1, 50)));
            return world;
        }

        private static Body Ball(World world, Vec3 position) =>
            world.CreateBody(BodyDef.At(position), ShapeDef.Sphere(Fix16.Half));

        private static void Step(World world, int frames)
        {
            for (int i = 0; i < frames; i++)
            {
                world.Step();
            }
        }

        private static PhysicsEvent StepUntil(World world, PhysicsEventKind kind)
        {
            while (world.Frame < 600)
            {
                world.Step();
                foreach (PhysicsEvent happened in world.Events)
                {
                    if (happened.Kind == kind)
                    {
                        return happened;
                    }
                }
            }
            throw new Exception($"There was no {kind}");
        }

        private sealed class Drawer : IDrawer
        {
            public int Divisor = 1;
            public int Lines;
            public Pose3 Ball;
            public Vec3 Contact;

            public void Shape(ShapeRef shape, Geometry geometry, Pose3 pose, uint color) =>
                Ball = geometry.Kind == ShapeKind.Sphere ? pose : Ball;

            public void Line(Vec3 from, Vec3 to, uint color) => Lines += 1 / Divisor;

            public void Point(Vec3 at, uint color) => Contact = at;
        }
    }
}
