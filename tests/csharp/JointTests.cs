using System;

namespace Retick.Tests
{
    internal static class JointTests
    {
        public static void AGeneralJointSlidesToItsOneLimit()
        {
            using (var world = new World())
            {
                Body ball = Ball(world, Vec3.Zero);
                BodyJoint joint = world.CreateJoint(
                    JointDef.Between(JointKind.General, Ground(world), ball, Vec3.Zero, Vec3.UnitX));
                joint.SetAxis(JointAxis.X, AxisDef.Locked);
                AxisDef drop = AxisDef.Locked;
                drop.Limit.Lower = -1;
                joint.SetAxis(JointAxis.Y, drop);
                Assert.Equal(drop.Limit.Lower, joint.GetAxis(JointAxis.Y).Limit.Lower);
                ball.SetVelocity(new Vec3(1, 0, 1), Vec3.Zero);
                Play(world, 1);
                Assert.Near(0, joint.GetPosition(JointAxis.X), 0.01);
                Assert.Near(-1, joint.GetPosition(JointAxis.Y), 0.01);
                Assert.Near(1, joint.GetSpeed(JointAxis.Z), 0.01);
            }
        }

        public static void AGearTurnsAWheelWhoseHingeCountsTurns()
        {
            using (var world = new World())
            {
                Body ground = Ground(world);
                var aside = new Vec3(3, 0, 0);
                Body driver = Ball(world, Vec3.Zero);
                Body wheel = Ball(world, aside);
                JointDef axle =
                    JointDef.Between(JointKind.Hinge, ground, driver, Vec3.Zero, Vec3.UnitZ);
                axle.Motor = new MotorDef { MaxForce = 1000, Speed = Fix16.TwoPi };
                world.CreateJoint(axle);
                axle = JointDef.Between(JointKind.Hinge, ground, wheel, aside, Vec3.UnitZ);
                axle.CountTurns = true;
                BodyJoint counter = world.CreateJoint(axle);
                world.CreateJoint(
                    JointDef.Gear(driver, wheel, Vec3.Zero, Vec3.UnitZ, aside, Vec3.UnitZ, -3));
                Play(world, 2);
                Assert.Equal(-6L, counter.State.Turns);
                Assert.Near(-12 * Math.PI, counter.State.Position, 0.2);
                Assert.Fails(Status.BadJointSetting, () => counter.GetAxis(JointAxis.X));
            }
        }

        public static void ABallJointIsDrivenToItsTarget()
        {
            using (var world = new World())
            {
                Body ball = Ball(world, Vec3.Zero);
                JointDef def =
                    JointDef.Between(JointKind.Ball, Ground(world), ball, Vec3.Zero, Vec3.UnitX);
                def.Spring = new SpringDef { Hertz = 3, DampingRatio = 1 };
                def.Target = Quat.FromAxisAngle(Vec3.UnitZ, 1);
                BodyJoint joint = world.CreateJoint(def);
                Play(world, 2);
                Assert.Near(1, joint.GetPosition(JointAxis.SwingZ), 0.01);
            }
        }

        private static Body Ground(World world)
        {
            BodyDef def = BodyDef.Default;
            def.Properties.Type = BodyType.Static;
            return world.CreateBody(def, ReadOnlySpan<ShapeDef>.Empty);
        }

        private static Body Ball(World world, Vec3 position)
        {
            BodyDef def = BodyDef.Default;
            def.Pose.Position = position;
            return world.CreateBody(def, ShapeDef.Sphere(1));
        }

        private static void Play(World world, int seconds)
        {
            for (int frame = 0; frame < 60 * seconds; frame++)
            {
                world.Step();
            }
        }
    }
}
