using System;
using System.Runtime.InteropServices;

// The types of retick/rollback.h that a game does not see. An IntPtr is a pointer or a size_t.
namespace Retick.Interop
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct GameDef
    {
        public ulong Id;
        public IntPtr Tick, AfterStep, Predict, State, Input;
        public int Seats;
        public IntPtr User;
        private Room4 reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void TickCallback(IntPtr world, IntPtr state, IntPtr frame, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void PredictCallback(IntPtr input, int seat, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void InputCallback(IntPtr input, long frame, int seat, IntPtr user);

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct CommandData
    {
        public int Seat, Size;
        public fixed byte Bytes[Limits.MaxCommandSize];
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct TimelineDef
    {
        public GameDef Game;
        public IntPtr World, State;
        public long Frame;
        public int Depth, Past;
        public IntPtr ByteLimit, Edit, EditUser;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct ViewDef
    {
        public uint SmoothingUs;
        public Fix16 SnapDistance;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct LedgerDef
    {
        public uint PhysicsKinds;
        public int Tolerance;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SyncTestDef
    {
        public int Depth;
        public IntPtr WrongInput, User;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SyncTestReport
    {
        public long Frames, Mismatches;
        public MismatchData First;
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct MismatchData
    {
        public Flag Found;
        public long Frame;
        public Id Body;
        public FieldDifference Field;
        public fixed byte Message[Error.Capacity];
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RecorderDef
    {
        public IntPtr Path, Write, User, Notes, NotesSize;
        public int KeyframeInterval, HashInterval, BlockFrames;
        public Flag Playable, Digests;
        private Room4 reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte WriteCallback(IntPtr bytes, IntPtr size, IntPtr user);

    [StructLayout(LayoutKind.Sequential)]
    internal struct RecordingHeader
    {
        public int Format, Revision;
        public ulong GameId;
        public int Seats, Keyframes;
        public long FirstFrame, LastFrame;
        public IntPtr Notes, NotesSize;
        public Flag Playable, Complete;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct ReplayDef
    {
        public IntPtr Path, Data, Size, Game;
        public WorldDef World;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct CompareDef
    {
        public IntPtr A, ASize, B, BSize, Game;
        public Allocator Allocator;
        private Room4 reserved;
    }
}
