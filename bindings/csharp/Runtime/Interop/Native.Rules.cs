using System.Runtime.InteropServices;

namespace Retick.Interop
{
    // retick/contact_rules.h and retick/shortcuts.h.
    internal static partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_surface(
            Handle world, ulong id, int shape, out Surface surface);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_surface(
            Handle world, ulong id, int shape, ref Surface surface);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_set_material_pair(
            Handle world, ref MaterialPair pair);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_get_material_pair(
            Handle world, int a, int b, out MaterialPair pair);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_remove_material_pair(Handle world, int a, int b);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_set_combine(
            Handle world, Combine friction, Combine restitution);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_world_get_combine(
            Handle world, out Combine friction, out Combine restitution);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_ignored(
            Handle world, ulong a, ulong b, byte ignored);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_body_ignores(Handle world, ulong a, ulong b);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_dominance(Handle world, ulong id, int dominance);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_get_dominance(
            Handle world, ulong id, out int dominance);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_spawn(
            Handle world, BodyType type, ShapeDef shape, Vec3 position, out ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_enabled(Handle world, ulong id, byte enabled);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_body_set_filter(
            Handle world, ulong id, uint layers, uint mask);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_blast(
            Handle world, ref Blast blast, ref Filter filter);
    }
}
