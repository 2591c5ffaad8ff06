namespace Retick.Tests
{
    internal static class GameplayTests
    {
        private static Body Floor(World world) =>
            world.Spawn(BodyType.Static, ShapeDef.Box(new Vec3(99, 1, 99)), new Vec3(0, -1, 0));

        private static void Run(World world, int frames)
        {
            for (int i = 0; i < frames; i++)
            {
                world.Step();
            }
        }

        public static void ContactRulesAreSetAndRead()
        {
            using (var world = new World())
            {
                Body belt = Floor(world);
                Body crate = world.Spawn(BodyType.Dynamic, ShapeDef.Box(new Vec3(1, 1, 1)), Vec3.UnitY);
                belt.SetSurface(0, new Surface { Velocity = new Vec3(9, 0, 0), Material = 3 });
                world.SetMaterialPair(new MaterialPair { A = 3, Friction = Fix16.Half });
                crate.SetDominance(2);
                Run(world, 60);
                Assert.Near(5, crate.Velocity.X, 0.1);
                Assert.Equal(5, belt.GetSurface(0).Material + crate.Dominance);
                Assert.True(world.TryGetMaterialPair(0, 3, out MaterialPair _), "it is a pair");
                Assert.True(world.RemoveMaterialPair(0, 3) && !world.RemoveMaterialPair(0, 3), "once");
                Assert.Fails(
                    Status.BadDirection, () => belt.SetSurface(0, new Surface { OneWay = true }));

                crate.SetIgnored(belt.Id, true);
                Run(world, 60);
                Assert.True(belt.Ignores(crate.Id), "both know");
                Assert.Near(-10, crate.Velocity.Y, 0.01);
                world.Explode(new Blast { Center = crate.Pose.Position, Radius = 5, Speed = 10 });
                Assert.Near(10, (crate.Velocity - new Vec3(5, -10, 0)).Length, 0.2);
            }
        }

        public static void ACarDrives()
        {
            using (var world = new World())
            {
                Body road = Floor(world);
                var half = new Vec3(1, Fix16.One / 4, 2);
                Vehicle car = world.Spawn(BodyType.Dynamic, ShapeDef.Box(half), Vec3.UnitY)
                    .AttachWheels(Wheel.OfCar(half));
                Run(world, 120);
                car.SetControls(new VehicleControls { Throttle = Fix16.Half });
                Run(world, 120);
                Assert.Near(7, car.Body.Velocity.Z, 0.35);
                Assert.Equal(road.Id, car.GetWheelState(3).Ground.Body);
                Assert.True(car.GetWheel(3).Handbrake && car.Settings.Assisted, "the defaults");
                car.Detach();
                Assert.Equal(0, car.WheelCount);
            }
        }

        public static void ACharacterIsKnockedAndCrouches()
        {
            using (var world = new World())
            {
                Floor(world);
                CharacterDef def = CharacterDef.Default;
                def.Body.Pose = new Pose3(Vec3.UnitY, Quat.Identity);
                Character hero = world.CreateCharacter(def);
                Run(world, 30);
                Assert.True(hero.TrySetHeight(1), "it crouches");
                hero.Knock(new Vec3(4, 0, 0), 2);
                Run(world, 60);
                Assert.Equal(60, hero.State.KnockedFrames);
                Assert.Near(4, hero.Body.Pose.Position.X, 0.01);
                Assert.Near(0.5, hero.Body.Pose.Position.Y, 0.01);
            }
        }
    }
}
