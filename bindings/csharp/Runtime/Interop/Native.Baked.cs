using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct HullDef
    {
        public IntPtr Points;
        public int PointCount, MaxVertices;
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct MeshDef
    {
        public IntPtr Vertices, Indices, MaterialIndices, Materials;
        public int VertexCount, TriangleCount, MaterialCount;
        public Fix16 WeldDistance;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct HeightFieldDef
    {
        public IntPtr Heights, MaterialIndices, Materials;
        public int Columns, Rows, MaterialCount;
        public Fix16 SpacingX, SpacingZ;
        private uint unused;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SceneFiles
    {
        public IntPtr Find, User;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate Status FindFileCallback(IntPtr path, IntPtr baked, IntPtr error, IntPtr user);

    internal static partial class Native
    {
        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeKind rtk_baked_kind(Handle baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ContentName rtk_baked_name(Handle baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_baked_retain(IntPtr baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern void rtk_baked_release(IntPtr baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern ShapeDef rtk_baked_shape(Handle baked, Vec3 scale);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_baked_size(Handle baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_baked_save(Handle baked, ref byte buffer, IntPtr capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_baked_load(
            ref byte data, IntPtr size, IntPtr allocator, out IntPtr baked, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_points_from_floats(
            ref float vertices, IntPtr stride, int count, ref Vec3 points, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern HullDef rtk_hull_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_bake_hull(
            ref HullDef def, IntPtr allocator, out IntPtr baked, IntPtr report, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_hull_vertices(Handle hull, ref Vec3 vertices, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_hull_triangles(Handle hull, ref int indices, int capacity);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern MeshDef rtk_mesh_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern HeightFieldDef rtk_height_field_defaults();

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern SurfaceMaterial rtk_numbered_material(int number);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_bake_mesh(
            ref MeshDef def, IntPtr allocator, out IntPtr mesh, out MeshReport report,
            ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_bake_height_field(
            ref HeightFieldDef def, IntPtr allocator, out IntPtr field, ref Error error);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern int rtk_baked_triangle_count(Handle baked);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_baked_triangle(
            Handle baked, int part, out Triangle triangle);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_world_get_material(
            Handle world, ShapeRef shape, out SurfaceMaterial material);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_world_find_baked(Handle world, ContentName name);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern IntPtr rtk_scene_find_baked(Handle scene, ContentName name);

        [DllImport(Core, CallingConvention = Cdecl)]
        public static extern Status rtk_scene_parse_with_files(
            ref byte text, IntPtr size, byte[] name, SceneFiles files, IntPtr allocator,
            out IntPtr scene, ref Error error);
    }
}
