// Generated from the public headers by `./dev bindings`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Retick.Interop
{
    internal enum FieldKind
    {
        U8 = 1,
        U16 = 2,
        U32 = 3,
        U64 = 4,
        I8 = 5,
        I16 = 6,
        I32 = 7,
        I64 = 8,
        Bool = 9,
        Id = 10,
        Fix16 = 11,
        Wide = 12,
        Vec3 = 13,
        Wide3 = 14,
        Fine3 = 15,
        Quat = 16,
        FineQuat = 17,
        Bytes = 18,
        Struct = 19,
    }

    internal enum TransportEventKind
    {
        Connected = 0,
        Disconnected = 1,
        Received = 2,
        Rejected = 3,
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct Allocator
    {
        public IntPtr Allocate;
        public IntPtr Release;
        public IntPtr User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct Error
    {
        public Status Status;
        public int Line;
        public fixed byte Message[512];
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct Tasks
    {
        public IntPtr Run;
        public IntPtr User;
        public int Threads;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct WorldDef
    {
        public WorldSettings Settings;
        public Allocator Allocator;
        public Tasks Tasks;
        public Simd Simd;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct Drawer
    {
        public IntPtr Shape;
        public IntPtr Line;
        public IntPtr Point;
        public IntPtr User;
        public uint Flags;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct Field
    {
        public IntPtr Name;
        public IntPtr Nested;
        public FieldKind Kind;
        public int Offset;
        public int Size;
        public int Length;
        public int FractionBits;
        private int reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct Fields
    {
        public IntPtr Items;
        public int Count;
        public int Size;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct FieldDifference
    {
        public fixed byte Path[128];
        public fixed byte A[32];
        public fixed byte B[32];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct DecimalText
    {
        public fixed byte Text[32];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct HullDef
    {
        public IntPtr Points;
        public int PointCount;
        public int MaxVertices;
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct HullReport
    {
        public int VertexCount;
        public Fix16 Shortfall;
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct MeshDef
    {
        public IntPtr Vertices;
        public IntPtr Indices;
        public IntPtr MaterialIndices;
        public IntPtr Materials;
        public int VertexCount;
        public int TriangleCount;
        public int MaterialCount;
        public Fix16 WeldDistance;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct HeightFieldDef
    {
        public IntPtr Heights;
        public IntPtr MaterialIndices;
        public IntPtr Materials;
        public int Columns;
        public int Rows;
        public int MaterialCount;
        public Fix16 SpacingX;
        public Fix16 SpacingZ;
        private int unused;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct SceneProperty
    {
        public IntPtr Key;
        public IntPtr Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct SceneItemData
    {
        public IntPtr Name;
        public IntPtr Properties;
        public Id Id;
        public Wide Drive;
        public Pose3 Pose;
        public int Player;
        public SceneItemKind Kind;
        public int Shape;
        public int Line;
        public int PropertyCount;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct SceneFiles
    {
        public IntPtr Find;
        public IntPtr User;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct Difference
    {
        public Flag Found;
        public int Kind;
        public ulong Key;
        public FieldDifference Field;
        public fixed byte Message[512];
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct GameDef
    {
        public ulong Id;
        public IntPtr Tick;
        public IntPtr AfterStep;
        public IntPtr Predict;
        public IntPtr State;
        public IntPtr Input;
        public int Seats;
        public IntPtr User;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct CommandData
    {
        public int Seat;
        public int Size;
        public fixed byte Bytes[256];
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct TimelineDef
    {
        public GameDef Game;
        public IntPtr World;
        public IntPtr State;
        public long Frame;
        public int Depth;
        public int Past;
        public IntPtr ByteLimit;
        public IntPtr Edit;
        public IntPtr EditUser;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct TransportEventData
    {
        public TransportEventKind Kind;
        public uint Connection;
        public Status Reason;
        public Channel Channel;
        public IntPtr Data;
        public IntPtr Size;
        public Flag Retrying;
        private fixed byte unused[7];
        private ulong reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct HostContact
    {
        public int Size;
        public fixed byte Bytes[512];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct Redialler
    {
        public IntPtr Self;
        public IntPtr Redial;
        public IntPtr StandBy;
        public IntPtr Endorse;
        public IntPtr TakeOver;
        public IntPtr StepDown;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct TransportTable
    {
        public IntPtr Self;
        public IntPtr Poll;
        public IntPtr Send;
        public IntPtr Disconnect;
        public IntPtr Flush;
        public IntPtr Random;
        public PaddedPointer Destroy;
        public IntPtr Redialler;
        private Room3 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct Sharing
    {
        public ulong Configuration;
        public IntPtr Kept;
        public IntPtr Shared;
        public IntPtr Body;
        public IntPtr FindBody;
        public Flag ShareSeed;
        private fixed byte unused[7];
        private Room3 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct NetEventData
    {
        public NetEventKind Kind;
        public uint Peer;
        public SeatSet Seats;
        public long Frame;
        public Id Body;
        public Status Reason;
        public int Size;
        public IntPtr Bytes;
        public int Players;
        public Flag Local;
        private ulong reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct TicketData
    {
        public fixed byte Bytes[16];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct ClientDef
    {
        public GameDef Game;
        public Sharing Sharing;
        public WorldDef World;
        public TransportTable Transport;
        public int Players;
        public TicketData Ticket;
        public int InputDelay;
        public int MaxPrediction;
        public int MaxSteps;
        public int Past;
        public uint ConnectTimeoutUs;
        public uint TimeoutUs;
        public int MaxSnapshotBytes;
        public IntPtr ReadInput;
        public Tolerance Tolerance;
        public IntPtr IsClose;
        public IntPtr Predicts;
        public IntPtr User;
        public PaddedPointer FindBaked;
        private Room3 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct Desync
    {
        public long Frame;
        public IntPtr Own;
        public IntPtr OwnSize;
        public IntPtr Host;
        public IntPtr HostSize;
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct EnetDef
    {
        public IntPtr Address;
        public ushort Port;
        public int MaxConnections;
        public Allocator Allocator;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct Interest
    {
        public Fix16 Radius;
        public Fix16 Hysteresis;
        public int Budget;
        public int SendRate;
        public IntPtr IsRelevant;
        public IntPtr User;
        public uint MutedKinds;
        private int unused;
        private Room3 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct HostDef
    {
        public GameDef Game;
        public Sharing Sharing;
        public IntPtr World;
        public IntPtr State;
        public TransportTable Transport;
        public long FirstFrame;
        public long LastFrame;
        public Policy Policy;
        public NetMode Mode;
        public Interest Interest;
        public int OpenSeats;
        public int StartPlayers;
        public int MaxSpectators;
        public uint CountdownUs;
        public uint TimeoutUs;
        public uint SeatHoldUs;
        public int SnapshotRate;
        public int HashInterval;
        public int MaxSteps;
        public int Past;
        public Flag RelayMessages;
        public ulong ApprovalTimeoutUs;
        public int MaxRequests;
        public Flag ApproveJoins;
        public uint TakeoverUs;
        public Flag Migrate;
        private fixed byte unused[3];
        private ulong reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct LedgerDef
    {
        public uint PhysicsKinds;
        public int Tolerance;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct SimnetDef
    {
        public Conditions Conditions;
        public ulong Seed;
        public Allocator Allocator;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct ViewDef
    {
        public uint SmoothingUs;
        public Fix16 SnapDistance;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct RecorderDef
    {
        public IntPtr Path;
        public IntPtr Write;
        public IntPtr User;
        public IntPtr Notes;
        public IntPtr NotesSize;
        public int KeyframeInterval;
        public int HashInterval;
        public int BlockFrames;
        public Flag Playable;
        public Flag Digests;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct RecordingHeader
    {
        public int Format;
        public int Revision;
        public ulong GameId;
        public int Seats;
        public int Keyframes;
        public long FirstFrame;
        public long LastFrame;
        public IntPtr Notes;
        public IntPtr NotesSize;
        public Flag Playable;
        public Flag Complete;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct ReplayDef
    {
        public IntPtr Path;
        public IntPtr Data;
        public IntPtr Size;
        public IntPtr Game;
        public WorldDef World;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct MismatchData
    {
        public Flag Found;
        public long Frame;
        public Id Body;
        public FieldDifference Field;
        public fixed byte Message[512];
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct CompareDef
    {
        public IntPtr A;
        public IntPtr ASize;
        public IntPtr B;
        public IntPtr BSize;
        public IntPtr Game;
        public Allocator Allocator;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct SyncTestDef
    {
        public int Depth;
        public IntPtr WrongInput;
        public IntPtr User;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct SyncTestReport
    {
        public long Frames;
        public long Mismatches;
        public MismatchData First;
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct JoinKey
    {
        public fixed byte Text[65];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct SecureDef
    {
        public IntPtr Identity;
        public int MaxConnections;
        public Allocator Allocator;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct InvitationText
    {
        public fixed byte Text[1024];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal partial struct WebRtcDef
    {
        public IntPtr Rendezvous;
        public IntPtr Page;
        public IntPtr Identity;
        public IntPtr Authorities;
        public IntPtr Address;
        public int MaxConnections;
        public Flag RelayOnly;
        public Allocator Allocator;
        private Room4 reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void ContactCallback(IntPtr self, IntPtr contact);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void DisconnectCallback(IntPtr self, uint connection);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void DrawLineCallback(IntPtr user, Vec3 from, Vec3 to, uint color);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void DrawPointCallback(IntPtr user, Vec3 at, uint color);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void DrawShapeCallback(
        IntPtr user, IntPtr shape, IntPtr geometry, Pose3 pose, uint color);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate Status EndorseCallback(IntPtr self, uint connection, IntPtr contact);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate IntPtr FindBodyCallback(IntPtr state, ulong body, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate Status FindFileCallback(IntPtr user, IntPtr path, IntPtr baked, IntPtr error);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate IntPtr FindBakedCallback(ContentName name, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void InputCallback(IntPtr input, long frame, int seat, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte IsCloseCallback(
        ulong body, IntPtr predicted, IntPtr confirmed, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte PollCallback(IntPtr self, ulong nowUs, IntPtr @event);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void PredictCallback(IntPtr input, int seat, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte PredictsCallback(ulong body, IntPtr properties, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void RandomCallback(IntPtr self, IntPtr bytes, IntPtr size);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate Status RedialCallback(IntPtr self, IntPtr contact, IntPtr connection);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte RelevanceCallback(
        IntPtr world, IntPtr state, ulong viewer, ulong body, byte byDefault, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate Status SendCallback(
        IntPtr self, uint connection, Channel channel, IntPtr data, IntPtr size);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate Status StandByCallback(IntPtr self, IntPtr contact);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void TickCallback(IntPtr world, IntPtr state, IntPtr frame, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void TransportCallback(IntPtr self);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte WriteCallback(IntPtr bytes, IntPtr size, IntPtr user);
}
