using System;
using System.Runtime.InteropServices;

// The types of retick/engine.h that a game does not see. An IntPtr is a pointer or a size_t.
namespace Retick.Interop
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct Allocator
    {
        public IntPtr Allocate, Release, User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Tasks
    {
        public IntPtr Run, User;
        public int Threads;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct WorldDef
    {
        public WorldSettings Settings;
        public Allocator Allocator;
        public Tasks Tasks;
        public Simd Simd;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Drawer
    {
        public IntPtr Shape, Line, Point, User;
        public DrawFlags Flags;
        private Room4 reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void DrawShapeCallback(
        IntPtr user, IntPtr shape, IntPtr geometry, Pose3 pose, uint color);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void DrawLineCallback(IntPtr user, Vec3 from, Vec3 to, uint color);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void DrawPointCallback(IntPtr user, Vec3 at, uint color);

    [StructLayout(LayoutKind.Sequential)]
    internal struct Field
    {
        public IntPtr Name, Nested;
        public FieldKind Kind;
        public int Offset, Size, Length, FractionBits;
        private uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Fields
    {
        public IntPtr Items;
        public int Count, Size;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct FieldDifference
    {
        public fixed byte Path[128];
        public fixed byte A[32];
        public fixed byte B[32];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Difference
    {
        public Flag Found;
        public uint Kind;
        public ulong Key;
        public FieldDifference Field;
        public fixed byte Message[Error.Capacity];
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SceneProperty
    {
        public IntPtr Key, Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SceneItemData
    {
        public IntPtr Name, Properties;
        public Id Id;
        public Wide Drive;
        public Pose3 Pose;
        public int Player;
        public SceneItemKind Kind;
        public int Shape, Line, PropertyCount;
        private Room4 reserved;
    }
}
