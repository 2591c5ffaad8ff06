using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    public sealed unsafe partial class Baked
    {
        /// <summary>As the material index of a height field's cell: it has no triangles.</summary>
        public const byte Hole = 255;

        /// <summary>One more than the highest part of a mesh or a height field.</summary>
        public int TriangleCount => Native.rtk_baked_triangle_count(Handle);

        /// <summary>
        /// Converts vertices of three floats each. Equal floats give equal points everywhere.
        /// </summary>
        /// <exception cref="RetickException">Names a vertex that is NaN or too far out.</exception>
        public static Vec3[] Points(ReadOnlySpan<float> coordinates)
        {
            if (coordinates.Length % 3 != 0)
            {
                throw new ArgumentException("A vertex is three numbers.", nameof(coordinates));
            }
            Error error = default(Error);
            var points = new Vec3[coordinates.Length / 3];
            error.Check(Native.rtk_points_from_floats(ref coordinates.Start(), IntPtr.Zero,
                points.Length, ref points.AsSpan().Start(), ref error));
            return points;
        }

        /// <summary>The convex hull of some points, reduced to that many vertices.</summary>
        /// <exception cref="RetickException">Its message names the cause.</exception>
        public static Baked Hull(
            ReadOnlySpan<Vec3> points, int maxVertices = Limits.MaxHullVertices)
        {
            Error error = default(Error);
            HullDef def = Native.rtk_hull_defaults();
            def.PointCount = points.Length;
            def.MaxVertices = maxVertices;
            fixed (Vec3* first = &points.Start())
            {
                def.Points = (IntPtr)first;
                Status status = Native.rtk_bake_hull(
                    ref def, IntPtr.Zero, out IntPtr hull, out _, ref error);
                return new Baked(status, ref error, hull);
            }
        }

        /// <summary>A mesh of triangles, which are anticlockwise from the front.</summary>
        /// <exception cref="RetickException">Its message names the cause.</exception>
        public static Baked Mesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices) =>
            Mesh(vertices, indices, null, null, out MeshReport _);

        /// <summary>
        /// A mesh with an index for each triangle into a table of materials; both may be empty.
        /// Vertices within <paramref name="weldDistance"/> (0.25 mm) become one.
        /// </summary>
        /// <exception cref="RetickException">Its message names the cause.</exception>
        public static Baked Mesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices,
            ReadOnlySpan<byte> materialIndices, ReadOnlySpan<SurfaceMaterial> materials,
            out MeshReport report, Fix16? weldDistance = null)
        {
            Error error = default(Error);
            MeshDef def = Native.rtk_mesh_defaults();
            def.VertexCount = vertices.Length;
            def.TriangleCount = indices.Length / 3;
            def.MaterialCount = materials.Length;
            def.WeldDistance = weldDistance ?? def.WeldDistance;
            RequireLength(indices.Length, 3 * def.TriangleCount, nameof(indices));
            RequireNoneOr(materialIndices, def.TriangleCount);
            fixed (void* corners = &vertices.Start(), triangles = &indices.Start(),
                choices = &materialIndices.Start(), table = &materials.Start())
            {
                def.Vertices = (IntPtr)corners;
                def.Indices = (IntPtr)triangles;
                def.MaterialIndices = materialIndices.IsEmpty ? IntPtr.Zero : (IntPtr)choices;
                def.Materials = (IntPtr)table;
                Status status = Native.rtk_bake_mesh(
                    ref def, IntPtr.Zero, out IntPtr mesh, out report, ref error);
                return new Baked(status, ref error, mesh);
            }
        }

        /// <summary>
        /// A grid of heights, row by row, with columns along x and rows along z. Each cell may have
        /// an index into a table of materials, or be a <see cref="Hole"/>.
        /// </summary>
        /// <exception cref="RetickException">Its message names the cause.</exception>
        public static Baked HeightField(ReadOnlySpan<Fix16> heights, int columns, int rows,
            Fix16 spacingX, Fix16 spacingZ,
            ReadOnlySpan<byte> materialIndices = default(ReadOnlySpan<byte>),
            ReadOnlySpan<SurfaceMaterial> materials = default(ReadOnlySpan<SurfaceMaterial>))
        {
            Error error = default(Error);
            HeightFieldDef def = Native.rtk_height_field_defaults();
            def.Columns = columns;
            def.Rows = rows;
            def.SpacingX = spacingX;
            def.SpacingZ = spacingZ;
            def.MaterialCount = materials.Length;
            RequireLength(heights.Length, (long)columns * rows, nameof(heights));
            RequireNoneOr(materialIndices, (columns - 1L) * (rows - 1L));
            fixed (void* samples = &heights.Start(), choices = &materialIndices.Start(),
                table = &materials.Start())
            {
                def.Heights = (IntPtr)samples;
                def.MaterialIndices = materialIndices.IsEmpty ? IntPtr.Zero : (IntPtr)choices;
                def.Materials = (IntPtr)table;
                Status status =
                    Native.rtk_bake_height_field(ref def, IntPtr.Zero, out IntPtr field, ref error);
                return new Baked(status, ref error, field);
            }
        }

        /// <summary>A hull's vertices, unscaled. Other geometry gives none.</summary>
        public Vec3[] GetHullVertices()
        {
            var vertices = new Vec3[Limits.MaxHullVertices];
            Array.Resize(
                ref vertices, Native.rtk_hull_vertices(Handle, ref vertices[0], vertices.Length));
            return vertices;
        }

        /// <summary>Three indices for each of a hull's triangles, anticlockwise.</summary>
        public int[] GetHullTriangles()
        {
            var indices = new int[3 * Limits.MaxHullTriangles];
            Array.Resize(ref indices,
                3 * Native.rtk_hull_triangles(Handle, ref indices[0], Limits.MaxHullTriangles));
            return indices;
        }

        /// <summary>A part of a mesh or a height field. False if there is none.</summary>
        public bool TryGetTriangle(int part, out Triangle triangle) =>
            Native.rtk_baked_get_triangle(Handle, part, out triangle) == Status.Ok;

        private static void RequireLength(int length, long expected, string name)
        {
            if (length != expected)
            {
                throw new ArgumentException($"It should have {expected} items.", name);
            }
        }

        private static void RequireNoneOr(ReadOnlySpan<byte> materialIndices, long count) =>
            RequireLength(materialIndices.Length, materialIndices.IsEmpty ? 0 : count,
                nameof(materialIndices));
    }

    /// <summary>An entry of a mesh's or a height field's table. Start from
    /// <see cref="Numbered"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct SurfaceMaterial
    {
        /// <summary>0 to 4 (that of the shape).</summary>
        public Fix16 Friction;

        /// <summary>0 to 1 (that of the shape).</summary>
        public Fix16 Restitution;

        /// <summary>0 to 255: the game's name for it.</summary>
        public int Number;

        private readonly uint unused;
        private readonly ulong reserved;

        /// <summary>A material with the values in brackets.</summary>
        public static SurfaceMaterial Numbered(int number) => Native.rtk_numbered_material(number);
    }

    /// <summary>One part of a mesh or a height field.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Triangle
    {
        private readonly Corners corners;
        private readonly Numbers vertices;

        /// <summary>The index of the triangle or the cell that it was baked from.</summary>
        public readonly int Source;

        private readonly uint unused;

        /// <summary>As it was given.</summary>
        public readonly SurfaceMaterial Material;

        private Room2 reserved;

        /// <summary>The first corner, unscaled.</summary>
        public Vec3 A => corners.A;

        /// <summary>The second, anticlockwise from the front.</summary>
        public Vec3 B => corners.B;

        /// <summary>The third.</summary>
        public Vec3 C => corners.C;

        /// <summary>The number of corner A, which the triangles that meet there share.</summary>
        public int VertexA => vertices.A;

        /// <summary>That of B.</summary>
        public int VertexB => vertices.B;

        /// <summary>That of C.</summary>
        public int VertexC => vertices.C;

        [StructLayout(LayoutKind.Sequential)]
        private struct Numbers
        {
            public int A, B, C;
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct Corners
        {
            public Vec3 A, B, C;
        }
    }

    /// <summary>What became of a mesh's input. None of it is an error.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct MeshReport
    {
        /// <summary>Kept.</summary>
        public readonly int VertexCount;

        /// <summary>Kept.</summary>
        public readonly int TriangleCount;

        /// <summary>Merged into others.</summary>
        public readonly int WeldedVertices;

        /// <summary>Dropped, since they have no area.</summary>
        public readonly int DegenerateTriangles;

        /// <summary>Dropped, since an earlier one has their corners and side.</summary>
        public readonly int DuplicateTriangles;

        /// <summary>Kept for rays, but too thin for bodies to meet.</summary>
        public readonly int Slivers;

        /// <summary>That have one triangle.</summary>
        public readonly int OpenEdges;

        /// <summary>That have more than two, or two that face opposite ways.</summary>
        public readonly int NonManifoldEdges;

        private Room2 reserved;
    }
}
