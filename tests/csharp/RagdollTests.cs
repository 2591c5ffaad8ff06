using System;
using System.Linq;

namespace Retick.Tests
{
    internal static class RagdollTests
    {
        public static void TheHumanoidIsMadeMovedAndDestroyed()
        {
            using (var world = new World())
            {
                Ragdoll doll = world.CreateRagdoll(BodyDef.Default);
                Assert.Near(75, Enumerable.Range(0, Humanoid.BoneCount)
                    .Aggregate((Wide)0, (sum, bone) => sum + doll.GetBody(bone).Mass), 0.001);
                Assert.Equal(JointKind.Hinge, doll.GetJoint(HumanoidBone.LeftShin).Def.Kind);

                doll.SetVelocity(Vec3.UnitZ, Vec3.Zero);
                Quat quarter = Quat.FromAxisAngle(Vec3.UnitY, Fix16.HalfPi);
                doll.Teleport(new Pose3(new Vec3(10, 0, 0), quarter));
                Body head = doll.GetBody(HumanoidBone.Head);
                Assert.Near(10, head.Pose.Position.X, 0.001);
                Assert.Near(1, head.Velocity.X, 0.001);

                doll.Destroy();
                Assert.Equal(0, world.Bodies.Length + world.Joints.Length);
                Assert.Fails(Status.UnknownBody, doll.Destroy);
            }
        }

        public static void PosturesAreReadBlendedAndSet()
        {
            using (var world = new World())
            {
                Ragdoll doll = world.CreateRagdoll(BodyDef.Default, Humanoid.Bones(1, 14));
                var rest = new Pose3[Humanoid.BoneCount];
                doll.GetPosture(rest);
                Pose3[] poses = rest.ToArray();
                int head = (int)HumanoidBone.Head;
                poses[head] = new Pose3(rest[head].Position, Quat.FromAxisAngle(Vec3.UnitY, 1));
                doll.Blend(rest, poses, Fix16.Half, poses);
                doll.SetPosture(poses, rest);
                Assert.Near(0.5, doll.GetJoint(head).State.Position, 0.001);
                Assert.Near(30, doll.GetBody(head).Spin.Y, 0.01);
                Assert.Throws<ArgumentException>(() => doll.GetPosture(new Pose3[3]));
            }
        }

        public static void MusclesBendAnElbow()
        {
            WorldSettings settings = WorldSettings.Default;
            settings.Gravity = Vec3.Zero;
            using (var world = new World(settings))
            {
                Ragdoll doll = world.CreateRagdoll(BodyDef.Default);
                var poses = new Pose3[Humanoid.BoneCount];
                doll.GetPosture(poses);
                poses[(int)HumanoidBone.RightForearm].Rotation = Quat.FromAxisAngle(Vec3.UnitY, 1);
                doll.Drive(poses, Muscle.Default);
                for (int frame = 0; frame < 60; frame++)
                {
                    world.Step();
                }
                BodyJoint elbow = doll.GetJoint(HumanoidBone.RightForearm);
                Assert.Near(1, elbow.State.Position, 0.02);
                doll.Relax();
                Assert.Equal(0, elbow.Def.Spring.Hertz.Raw);
            }
        }

        public static void ABadTableIsRefused()
        {
            using (var world = new World())
            {
                BoneDef bone = BoneDef.Default;
                bone.Shape = ShapeDef.Sphere(1);
                BoneDef[] bones = { bone, bone };
                bones[1].Parent = 1;
                Assert.Fails(
                    Status.BadJointBodies, () => world.CreateRagdoll(BodyDef.Default, bones));
                Assert.Equal(0, world.Bodies.Length);
                Assert.Fails(Status.BadSize, () => Humanoid.Bones(0, 75));
            }
        }
    }
}
