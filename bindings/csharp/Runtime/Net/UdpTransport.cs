#if !RETICK_NO_ENET && (!UNITY_WEBGL || UNITY_EDITOR)
using System;
using System.Runtime.InteropServices;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// UDP through ENet: IPv4 only, and not encrypted until a secure transport wraps it. An address
    /// is a name or dotted numbers, with an optional ":port". Looking up a name may block.
    /// </summary>
    public sealed class UdpTransport : Transport
    {
        private UdpTransport(string address, ushort port, int? maxConnections, bool listen)
        {
            EnetDef def = Native.rtk_enet_defaults();
            def.Address = Owner.Keep(Bytes.Utf8(address, nameof(address)));
            def.Port = port;
            def.MaxConnections = maxConnections ?? def.MaxConnections;
            TransportTable table;
            Status status = listen
                ? Native.rtk_enet_listen(ref def, out table)
                : Native.rtk_enet_dial(ref def, out table);
            Adopt(status, table);
        }

        /// <summary>The local port.</summary>
        public ushort Port => Native.rtk_enet_port(Handle);

        /// <summary>What it has sent and received.</summary>
        public UdpTraffic Traffic => Native.rtk_enet_get_traffic(Handle);

        /// <summary>
        /// A host's end, for up to 4,095 connections (256). "0.0.0.0" is every interface, and port
        /// 0 any free one.
        /// </summary>
        public static UdpTransport Listen(
            string address = "127.0.0.1", ushort port = 0, int? maxConnections = null) =>
            new UdpTransport(address, port, maxConnections, listen: true);

        /// <summary>A client's end.</summary>
        public static UdpTransport Dial(string address, ushort port = 0) =>
            new UdpTransport(address, port, null, listen: false);

        /// <summary>Sleeps until a datagram or a signal arrives, or the time is up.</summary>
        public void Wait(TimeSpan timeout) =>
            Native.rtk_enet_wait(Handle, Micros.Duration(timeout) / 1000);
    }

    /// <summary>Datagrams, with ENet's headers and without those of UDP and IP.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct UdpTraffic
    {
        /// <summary>Bytes that went out.</summary>
        public readonly long SentBytes;

        /// <summary>Packets that went out.</summary>
        public readonly long SentPackets;

        /// <summary>Bytes that came in.</summary>
        public readonly long ReceivedBytes;

        /// <summary>Packets that came in.</summary>
        public readonly long ReceivedPackets;

        private Room4 reserved;
    }
}
#endif
