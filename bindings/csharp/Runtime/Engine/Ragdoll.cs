using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>Names a ragdoll. It may be kept in the game's state, and sent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct RagdollId
    {
        /// <summary>The body of bone 0.</summary>
        public readonly Id Root;

        /// <summary>How many bones it was made with.</summary>
        public readonly int BoneCount;

        /// <summary>The ragdoll with that root, such as the id of a scene's item.</summary>
        public RagdollId(Id root, int boneCount = Humanoid.BoneCount)
        {
            Root = root;
            BoneCount = boneCount;
        }
    }

    /// <summary>How hard a powered ragdoll holds a posture.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Muscle
    {
        /// <summary>About how fast each whole limb springs back, 0.05 to 120 (5).</summary>
        public Fix16 Hertz;

        /// <summary>0 to 100; 1 is critical (1).</summary>
        public Fix16 DampingRatio;

        /// <summary>Of any one joint about each axis; 0 is no bound.</summary>
        public Wide MaxTorque;

        private Room4 reserved;

        /// <summary>The defaults.</summary>
        public static Muscle Default => Native.rtk_muscle_defaults();
    }

    /// <summary>
    /// A tree of bodies and joints that is moved as a whole. A posture is one pose in the world for
    /// each bone. Members throw a <see cref="RetickException"/> if bone 0 is gone.
    /// </summary>
    public readonly struct Ragdoll
    {
        /// <summary>The world that it is in.</summary>
        public readonly World World;

        /// <summary>Its name there.</summary>
        public readonly RagdollId Id;

        internal Ragdoll(World world, RagdollId id)
        {
            World = world;
            Id = id;
        }

        /// <summary>The body of a bone.</summary>
        public Body GetBody(int bone) => World.GetBody(new Id(Native.rtk_ragdoll_body(Id, bone)));

        /// <summary>The body of a bone of the humanoid.</summary>
        public Body GetBody(HumanoidBone bone) => GetBody((int)bone);

        /// <summary>The joint between a bone and its parent.</summary>
        public BodyJoint GetJoint(int bone) =>
            World.GetJoint(new Id(Native.rtk_ragdoll_joint(Id, bone)));

        /// <summary>The joint between a bone of the humanoid and its parent.</summary>
        public BodyJoint GetJoint(HumanoidBone bone) => GetJoint((int)bone);

        /// <summary>Writes where each bone is.</summary>
        public void GetPosture(Span<Pose3> poses) =>
            Native.rtk_ragdoll_get_posture(World.Handle, Id, ref Whole(poses, nameof(poses)))
                .Check();

        /// <summary>
        /// Moves the whole at once, so that bone 0 has this pose. Its velocities turn with it.
        /// </summary>
        public void Teleport(Pose3 root) =>
            Native.rtk_ragdoll_teleport(World.Handle, Id, root).Check();

        /// <summary>Makes it move like one rigid body.</summary>
        public void SetVelocity(Vec3 velocity, Vec3 spin) =>
            Native.rtk_ragdoll_set_velocity(World.Handle, Id, velocity, spin).Check();

        /// <summary>Teleports it into a posture, as nearly as its joints allow, at rest.</summary>
        public void SetPosture(ReadOnlySpan<Pose3> poses) => SetPosture(poses, poses);

        /// <summary>The same, moving as if it had come from another posture in one step.</summary>
        public void SetPosture(ReadOnlySpan<Pose3> poses, ReadOnlySpan<Pose3> previous) =>
            Native.rtk_ragdoll_set_posture(World.Handle, Id, ref Whole(poses, nameof(poses)),
                ref Whole(previous, nameof(previous))).Check();

        /// <summary>
        /// Mixes two postures joint by joint. The result may overwrite either, and nothing in the
        /// world changes.
        /// </summary>
        public void Blend(
            ReadOnlySpan<Pose3> from, ReadOnlySpan<Pose3> to, Fix16 t, Span<Pose3> blended) =>
            Native.rtk_ragdoll_blend(World.Handle, Id, ref Whole(from, nameof(from)),
                ref Whole(to, nameof(to)), t.Raw, ref Whole(blended, nameof(blended))).Check();

        /// <summary>
        /// From now on its joints' springs draw the bones to a posture. Nothing holds the root.
        /// </summary>
        public void Drive(ReadOnlySpan<Pose3> poses, Muscle muscle) =>
            Native.rtk_ragdoll_drive(World.Handle, Id, ref Whole(poses, nameof(poses)), ref muscle)
                .Check();

        /// <summary>Removes the springs, so that it is limp again.</summary>
        public void Relax() => Native.rtk_ragdoll_relax(World.Handle, Id).Check();

        /// <summary>Removes whichever bones are left, and their joints.</summary>
        public void Destroy() => Native.rtk_ragdoll_destroy(World.Handle, Id).Check();

        // C takes a posture without its length.
        private ref Pose3 Whole(ReadOnlySpan<Pose3> poses, string parameter)
        {
            if (poses.Length < Id.BoneCount)
            {
                throw new ArgumentException("It needs a pose for each bone.", parameter);
            }
            return ref poses.Start();
        }
    }

    public sealed partial class World
    {
        /// <summary>Creates the humanoid, of 1.8 m and 75 kg.</summary>
        public Ragdoll CreateRagdoll(BodyDef def) => CreateRagdoll(def, default(Span<BoneDef>));

        /// <summary>
        /// Creates a ragdoll from a table of bones. The definition gives the pose and motion of the
        /// whole, and every bone's properties but for its mass.
        /// </summary>
        public Ragdoll CreateRagdoll(BodyDef def, ReadOnlySpan<BoneDef> bones)
        {
            for (int i = 0; i < bones.Length; i++)
            {
                Baked.Require(bones[i].Shape.Geometry);
            }
            Native.rtk_ragdoll_create(
                Handle, ref def, ref bones.Start(), bones.Length, out RagdollId id).Check();
            return GetRagdoll(id);
        }

        /// <summary>The ragdoll with an id, whether or not it exists.</summary>
        public Ragdoll GetRagdoll(RagdollId id) => new Ragdoll(this, id);
    }
}
