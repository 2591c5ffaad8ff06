using System.Runtime.InteropServices;

namespace Retick.Interop
{
    // retick/ragdoll.h.
    internal static partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern BoneDef rtk_bone_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_humanoid(int height, long mass, ref BoneDef bones);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_create(
            Handle world, ref BodyDef def, ref BoneDef bones, int boneCount, out RagdollId ragdoll);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_destroy(Handle world, RagdollId ragdoll);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_ragdoll_body(RagdollId ragdoll, int bone);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_ragdoll_joint(RagdollId ragdoll, int bone);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_get_pose(
            Handle world, RagdollId ragdoll, ref Pose3 poses);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_teleport(
            Handle world, RagdollId ragdoll, Pose3 root);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_set_velocity(
            Handle world, RagdollId ragdoll, Vec3 velocity, Vec3 spin);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_set_pose(
            Handle world, RagdollId ragdoll, ref Pose3 poses, ref Pose3 previous);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_blend(Handle world, RagdollId ragdoll,
            ref Pose3 from, ref Pose3 to, int t, ref Pose3 blended);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Muscle rtk_muscle_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_drive(
            Handle world, RagdollId ragdoll, ref Pose3 poses, ref Muscle muscle);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_ragdoll_relax(Handle world, RagdollId ragdoll);
    }
}
