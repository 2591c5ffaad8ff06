using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    // retick/world.h, snapshot.h, scene.h, query.h and the small headers beside them.
    internal static partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_status_message(Status status);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_version_check(uint headerVersion);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_version_string();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern uint rtk_simulation_revision();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_decimal_parse(
            ref byte text, IntPtr length, uint fractionBits, out long value);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern DecimalText rtk_decimal_print(long value, uint fractionBits);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_fields_check(IntPtr fields, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_thread_pool_create(
            int threads, IntPtr allocator, out IntPtr pool);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_thread_pool_destroy(IntPtr pool);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Tasks rtk_thread_pool_get_tasks(Handle pool);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern WorldDef rtk_world_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_create(ref WorldDef def, out IntPtr world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_world_destroy(IntPtr world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_step(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern long rtk_world_frame(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern WorldSettings rtk_world_get_settings(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_set_settings(
            Handle world, ref WorldSettings settings);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern StepStats rtk_world_get_stats(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Simd rtk_world_simd(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_world_next_id(Handle world, int seat);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_set_next_id(Handle world, ulong id);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_random(
            Handle world, ulong purpose, uint bound, out uint value);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_world_events(Handle world, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Drawer rtk_drawer_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_draw(Handle world, ref Drawer drawer);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ulong rtk_world_hash(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_world_snapshot_size(Handle world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_save(
            Handle world, ref byte buffer, IntPtr capacity, out IntPtr size);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_restore(
            Handle world, ref byte data, IntPtr size, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern byte rtk_worlds_differ(Handle a, Handle b, ref Difference difference);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Filter rtk_filter_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_cast_ray(
            Handle world, Ray3 ray, ref Filter filter, out CastHit hit);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_cast_ray_all(
            Handle world, Ray3 ray, ref Filter filter, ref CastHit hits, int capacity,
            out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_cast_shape(
            Handle world, ref Geometry geometry, Quat rotation, Ray3 ray, ref Filter filter,
            out CastHit hit);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_cast_shape_all(
            Handle world, ref Geometry geometry, Quat rotation, Ray3 ray, ref Filter filter,
            ref CastHit hits, int capacity, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_overlap(
            Handle world, ref Geometry geometry, Pose3 pose, ref Filter filter, ref ShapeRef shapes,
            int capacity, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_parse(
            ref byte text, IntPtr size, byte[] name, IntPtr allocator, out IntPtr scene,
            ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_load(
            byte[] path, IntPtr allocator, out IntPtr scene, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_scene_destroy(IntPtr scene);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern WorldDef rtk_scene_world_def(Handle scene);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_create_world(
            Handle scene, ref WorldDef def, out IntPtr world);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_fill(Handle scene, Handle world, out ulong idOffset);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_scene_items(Handle scene, out int count);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_numbers(
            Handle scene, IntPtr item, byte[] key, ref Fix16 values, int count, ref Error error);
    }
}
