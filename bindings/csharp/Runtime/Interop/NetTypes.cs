using System;
using System.Runtime.InteropServices;

// The types of retick/net.h that a game does not see. An IntPtr is a pointer or a size_t.
namespace Retick.Interop
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct Sharing
    {
        public ulong Configuration;
        public IntPtr Kept, Shared, Body, FindBody;
        public Flag ShareSeed;
        private fixed byte unused[7];
        private Room3 reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate IntPtr FindBodyCallback(IntPtr state, ulong body, IntPtr user);

    [StructLayout(LayoutKind.Sequential)]
    internal struct Interest
    {
        public Fix16 Radius, Hysteresis;
        public int Budget, SendRate;
        public IntPtr IsRelevant, User;
        public uint MutedKinds;
        private uint unused;
        private Room3 reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte RelevanceCallback(
        IntPtr world, IntPtr state, ulong viewer, ulong body, byte byDefault, IntPtr user);

    [StructLayout(LayoutKind.Sequential)]
    internal struct HostDef
    {
        public GameDef Game;
        public Sharing Sharing;
        public IntPtr World, State;
        public TransportTable Transport;
        public long FirstFrame, LastFrame;
        public Policy Policy;
        public NetMode Mode;
        public Interest Interest;
        public int OpenSeats, StartPlayers, MaxSpectators;
        public uint CountdownUs, TimeoutUs, SeatHoldUs;
        public int SnapshotRate, HashInterval, MaxSteps, Past;
        public Flag RelayMessages;
        public ulong ApprovalTimeoutUs;
        public int MaxRequests;
        public Flag ApproveJoins;
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct TicketData
    {
        private fixed byte bytes[16];

        public static implicit operator TicketData(Guid ticket) =>
            MemoryMarshal.Read<TicketData>(ticket.ToByteArray());

        public static implicit operator Guid(TicketData ticket) => new Guid(Bytes.Of(ref ticket));
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct ClientDef
    {
        public GameDef Game;
        public Sharing Sharing;
        public WorldDef World;
        public TransportTable Transport;
        public int Players;
        public TicketData Ticket;
        public int InputDelay, MaxPrediction, MaxSteps, Past;
        public uint ConnectTimeoutUs, TimeoutUs;
        public int MaxSnapshotBytes;
        public IntPtr ReadInput;
        public Tolerance Tolerance;
        public IntPtr IsClose, Predicts, User;
        public ulong FindGeometry; // a pointer, which C pads to 64 bits
        private Room3 reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate IntPtr FindGeometryCallback(ContentName name, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte IsCloseCallback(
        ulong body, IntPtr predicted, IntPtr confirmed, IntPtr user);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte PredictsCallback(ulong body, IntPtr properties, IntPtr user);

    [StructLayout(LayoutKind.Sequential)]
    internal struct NetEventData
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
    internal struct Desync
    {
        public long Frame;
        public IntPtr Own, OwnSize, Host, HostSize;
        private Room2 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct TransportTable
    {
        public IntPtr Self, Poll, Send, Disconnect, Flush, Random, Destroy;
        private Room4 reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate byte PollCallback(IntPtr self, ulong nowUs, IntPtr next);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate Status SendCallback(
        IntPtr self, uint connection, Channel channel, IntPtr data, IntPtr size);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void DisconnectCallback(IntPtr self, uint connection);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void RandomCallback(IntPtr self, IntPtr bytes, IntPtr size);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void TransportCallback(IntPtr self);

    [StructLayout(LayoutKind.Sequential)]
    internal struct TransportEventData
    {
        public TransportEventKind Kind;
        public uint Connection;
        public Status Reason;
        public Channel Channel;
        public IntPtr Data, Size;
        public ulong Retrying;
        private ulong reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SimnetDef
    {
        public Conditions Conditions;
        public ulong Seed;
        public Allocator Allocator;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct EnetDef
    {
        public IntPtr Address;
        public ushort Port;
        public int MaxConnections;
        public Allocator Allocator;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SecureDef
    {
        public IntPtr Identity;
        public int MaxConnections;
        public Allocator Allocator;
        private Room4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct JoinKey
    {
        public fixed byte Text[65];
    }
}
